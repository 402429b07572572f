// Subjects made from a formula over a few distributions. All belong to the running test.
#pragma once

#include "analysis/sample.h"
#include "base/pool.h"
#include "support/suite.h"

typedef double formula(const double *x);

// Inputs are named x1, x2 and so on, and labelled X1, X2.
bg_space *empty_space(void);
void add_uniforms(bg_space *space, size_t count, double min, double max);
void add_normal(bg_space *space, double mean, double sd);
void add_discrete(bg_space *space, const double *values, const double *weights, size_t count);
void add_path(bg_space *space, size_t steps);
bg_space *uniform_space(size_t count, double min, double max);

// Gives every pair of `count` inputs in a row this correlation between their normal scores.
void correlate(bg_space *space, size_t first, size_t count, double pearson);

// Sobol points, seed 1.
bg_subject subject_of(bg_space *space, formula *outcome);
bg_subject subject_of_several(bg_space *space, formula *const *outcomes, size_t count);

bg_subject ishigami(void);
// X1 + X2 + X3, normal with sd 1, 1 and 2, where X2 and X3 have a correlation of 0.9.
bg_subject correlated_sum(void);
// Infinite where X1 > 0.9, else undefined where X2 > 0.8, else X1. Both are uniform from 0 to 1.
bg_subject sometimes_not_finite(void);
// 1,000 by a way that rounds.
bg_subject constant_but_for_rounding(void);
bg_subject without_inputs(void);

const bg_sample *sample_of(const bg_subject *subject, size_t plans);
bg_pool *test_pool(void);
bg_diag *test_diag(void);

bool covers(bg_estimate estimate, double truth);

// Within 4 errors of the truth, which may itself be rounded, and with an error no larger than this.
#define CHECK_ESTIMATE(estimate, truth, largest_error)                                             \
    (CHECK_NEAR((estimate).value, truth, 4 * (estimate).se + 1e-8),                                \
     CHECK_NEAR((estimate).se, 0, largest_error))
