// Distributions from what people know: a mean and a spread, or a few percentiles.
// Each returns NULL when no member of the family fits.
#pragma once

#include "sampling/dist.h"

typedef struct {
    double level; // 0.1 for P10
    double value;
} bg_point;

// `min` and `max` are a beta's ends; the other families ignore them.
bg_dist *bg_dist_from_moments(bg_family family, double mean, double sd, double min, double max);

// `first` is below `second` in both level and value.
bg_dist *bg_dist_from_percentiles(bg_family family, bg_point first, bg_point second, double min,
                                  double max);

bg_dist *bg_dist_beta(double alpha, double beta, double min, double max);
bg_dist *bg_dist_pert(double min, double mode, double max);

// Passes through every point. `min` and `max` may be infinite.
bg_dist *bg_dist_metalog(const bg_point *points, size_t count, double min, double max);
