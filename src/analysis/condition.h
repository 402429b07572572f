// Redraws the inputs that are correlated with some given ones, given new values of those.
//
// A drawn plan's normal scores are moved by their regression on the change in the given scores.
// That is an exact conditional draw, and it keeps the plan's own noise, so neighbouring points of
// a sweep share their luck.
#pragma once

#include "base/pool.h"
#include "engine/model.h"

typedef struct bg_condition bg_condition;

// The pool owns it. Threads may share it.
bg_condition *bg_condition_create(const bg_space *space, const size_t *given, size_t given_count,
                                  bg_isa isa, bg_pool *pool);

enum { BG_CONDITION_SCRATCH = (BG_LARGEST_CLUSTER + 2) * BG_BLOCK }; // doubles

// `scores` has a column for each given input: the normal score that it is to have. `ranks` are the
// drawn ones, the path's included. Only the columns of `values` that must move are written.
void bg_condition_apply(const bg_condition *condition, bg_columns scores, bg_columns ranks,
                        bg_columns values, double *scratch);
