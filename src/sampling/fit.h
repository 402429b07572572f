// Distributions from data, by maximum likelihood, with a test of each.
#pragma once

#include "sampling/dist.h"
#include "stats/estimate.h"

enum { BG_FITTED_FAMILIES = 5, BG_FEWEST_TO_FIT = 5, BG_FIT_LEVEL_COUNT = 3 };

// A family is rejected when its p-value is at most this.
#define BG_FIT_SIGNIFICANCE 0.05

// P10, the median and P90.
extern const double BG_FIT_LEVELS[BG_FIT_LEVEL_COUNT];

typedef struct {
    const char *name; // as a scenario writes it
    bg_dist *dist;
    double mean, sd;
    double log_likelihood;
    double distance; // Anderson and Darling's A²
    double p_value;  // allowing for the fitted parameters
    bg_estimate percentiles[BG_FIT_LEVEL_COUNT];
} bg_family_fit;

typedef struct {
    size_t count;
    double *sorted;
    bg_estimate mean;
    double sd;
    size_t family_count;
    bg_family_fit families[BG_FITTED_FAMILIES]; // the likeliest first
    int chosen;                                 // -1 if the data must stand for themselves
    // Of the chosen family, or else of the data. A bound that the data cannot give is NaN.
    bg_estimate percentiles[BG_FIT_LEVEL_COUNT];
} bg_fit;

// Tries the families that stay within [low, high], and a beta if that is [0, 1]. The same values
// always give the same result. There must be at least one.
void bg_fit_values(const double *values, size_t count, double low, double high, bg_fit *fit);
void bg_fit_clear(bg_fit *fit);

// fit_family.c

// Fills in all but the name, the p-value and the percentiles. False if the family cannot hold the
// values, or only with an extreme shape.
bool bg_fit_family(bg_family family, const double *sorted, size_t count, bg_family_fit *fit);
