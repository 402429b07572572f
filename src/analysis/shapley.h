// Shapley effects: the outcome's variance shared among the drivers, correlated or not.
#pragma once

#include "analysis/sobol_indices.h"

typedef struct {
    bg_estimate share; // not clipped, so that the shares sum to 1
    bool is_noise;
    bool pooled;
} bg_shapley_effect;

// One infinite or undefined outcome makes the finding BG_NOT_FINITE; cap.h is the way around. The
// census is of all the plans that were costed, several for each one asked for.
typedef struct {
    bg_finding finding;
    bg_census census;
    uint64_t plans;
    bg_estimate variance;
    size_t count, pooled_count;
    bg_shapley_effect *drivers;
} bg_shapley;

uint64_t bg_shapley_default_plans(size_t driver_count);

// Costs each plan twice for each driver, and twice more. The uncorrelated drivers that `screened`
// left out are pooled as one, whose effect is divided by their total indices. It may be NULL.
bg_status bg_shapley_find(const bg_subject *subject, const bg_sobol_indices *screened,
                          uint64_t plans, bg_shapley *shapley, bg_diag *diag);
void bg_shapley_clear(bg_shapley *shapley);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(bg_shapley, bg_shapley_clear)
