// An estimate with its error.
//
// Plan i belongs to replicate i mod BG_REPLICATES. Replicates are independent of each other under
// every sampler, so their spread measures the error even where the plans within one are not.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { BG_REPLICATES = 32 };

typedef struct {
    double value;
    double se;
    double low, high; // the 95% interval
} bg_estimate;

static inline bg_estimate bg_negated(bg_estimate x) {
    return (bg_estimate){-x.value, x.se, -x.high, -x.low};
}

// The standard error of the overall mean, from each replicate's size and mean. NaN unless two
// replicates have values.
double bg_replicate_error(const double counts[BG_REPLICATES], const double means[BG_REPLICATES]);

// How many standard errors make a 95% margin, for an error measured on this many independent parts.
double bg_margin_factor(double parts);

bg_estimate bg_estimate_of(double value, double se, double parts);

// The overall value, with the error that the same statistic's value in each replicate implies.
bg_estimate bg_estimate_over_replicates(double value, const double values[BG_REPLICATES]);

// A share of `count` plans. The interval stays within 0 and 1, and is a one-sided bound at either.
bg_estimate bg_probability_of(double share, double se, double parts, double count);
