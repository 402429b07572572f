// How the rank correlation of two inputs follows from the correlation of their normal scores.
// Without tied values it is (6 / pi) asin(r / 2). Ties weaken it, by an amount worked out here.
#pragma once

#include "sampling/dist.h"

// An input's rank as a function of its normal score.
typedef struct bg_rank_curve bg_rank_curve;

bg_rank_curve *bg_rank_curve_create(const bg_dist *dist);
void bg_rank_curve_free(bg_rank_curve *curve);

double bg_spearman_from_normal(bg_rank_curve *a, bg_rank_curve *b, double normal);

// Gives -1 or 1 when the ties put `spearman` out of reach.
double bg_normal_from_spearman(bg_rank_curve *a, bg_rank_curve *b, double spearman);
