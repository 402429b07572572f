// A series as a random walk with a drift, seen through noise that reverts within days or weeks.
// Only the walk builds up over the years, so only the walk counts as volatility.
#pragma once

#include "stats/estimate.h"

#define BG_DAYS_PER_YEAR 365.25

enum { BG_FEWEST_FOR_WALK = 6 };

// The levels at which what is known of each quantity is given.
enum { BG_WALK_LEAST, BG_WALK_P10, BG_WALK_MEDIAN, BG_WALK_P90, BG_WALK_MOST, BG_WALK_LEVELS };

typedef struct {
    bg_estimate estimate;      // the median
    double at[BG_WALK_LEVELS]; // the ends are P0.1 and P99.9
} bg_walk_quantity;

typedef struct {
    bg_walk_quantity drift;      // a year
    bg_walk_quantity volatility; // the standard deviation of a year's walk
    bg_walk_quantity last;       // of averages: the walk as the last period ends, less its value
    double noise;                // the standard deviation of what reverts
    double naive_volatility;     // if every change were a step of the walk
} bg_walk;

// `years` rise strictly, and there are at least BG_FEWEST_FOR_WALK of them.
bg_walk bg_fit_walk(const double *years, const double *values, size_t count);
// The same where each value is the average of a period `width` years long, centred on its time.
bg_walk bg_fit_averaged_walk(const double *years, const double *values, size_t count, double width);
