// Whether an analysis has an answer, and the plans that stood in its way.
#pragma once

#include "analysis/subject.h"

// Unless it is BG_FOUND, every estimate by driver is 0 and is marked as noise.
typedef enum {
    BG_FOUND,
    BG_CONSTANT,      // the outcome moves by rounding at most, so nothing drives it
    BG_NOT_FINITE,    // the method cannot do with this many infinite or undefined outcomes
    BG_TOO_FEW_PLANS, // fewer than two
} bg_finding;

typedef struct {
    double plans;
    double infinite, undefined; // how many of those plans
} bg_census;

bg_census bg_census_of(const double *outcomes, size_t count);
void bg_census_add(bg_census *census, bg_census more);

// True if the subject's outcomes can differ by `spread`, at this size, through rounding alone.
bool bg_subject_is_rounding(const bg_subject *subject, double spread, double size);

// True if all outcomes but the undefined ones are equal, up to rounding.
bool bg_subject_is_constant(const bg_subject *subject, const double *outcomes, size_t count);

// True if the interval reaches 0, or is unknown because the plans were too few.
static inline bool bg_is_noise(bg_estimate estimate) {
    return !(estimate.low > 0 || estimate.high < 0);
}
