// The formulas of each family, before truncation. Private to dist.c and elicit.c.
#pragma once

#include "sampling/dist.h"

// Call it whenever a shape has changed.
void bg_family_prepare(bg_dist *dist);

void bg_family_support(const bg_dist *dist, double *low, double *high);
// Not for a mixture, which has no formula of its own.
double bg_family_tail(const bg_dist *dist, double x, bg_side side);

// NaN for a family with no closed form.
double bg_family_quantile(const bg_dist *dist, double p, bg_side side);

// The metalog's basis functions at the probability whose log-odds are given.
void bg_metalog_basis(double log_odds, double basis[BG_METALOG_TERMS]);
// Its sum before bounds are applied, and a value mapped to that same scale.
double bg_metalog_sum(const double *coefficients, double log_odds);
double bg_metalog_unbound(double x, double min, double max);
