// The regularized incomplete gamma and beta functions.
//
// GSL's lose digits as the shapes grow. At shapes of 100,000, version 2.7.1 is off by 3e-7 for the
// gamma and 9e-11 for the beta, which leaves no room for a table that must be right to 1e-10.
#pragma once

#include "sampling/dist.h"

// Each function takes a factor that depends on its shapes alone, and costs more than all the rest.
double bg_gamma_factor(double shape);
double bg_beta_factor(double alpha, double beta);

double bg_incomplete_gamma(double shape, double factor, double x, bg_side side);

// `rest` is 1 - x, from a caller who may know it to more digits than the subtraction would give.
double bg_incomplete_beta(double alpha, double beta, double factor, double x, double rest,
                          bg_side side);
