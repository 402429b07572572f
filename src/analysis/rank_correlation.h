// Spearman's rank correlation of each driver with the outcome. Ties take the middle of their ranks.
#pragma once

#include "analysis/finding.h"
#include "analysis/sample.h"

typedef struct {
    bg_estimate rho;
    bool is_noise;
} bg_rank_correlation;

// Infinite outcomes are ranked like any other. Undefined ones are left out, and BG_NOT_FINITE means
// that fewer than two others remain.
typedef struct {
    bg_finding finding;
    bg_census census;
    size_t count;
    bg_rank_correlation *drivers;
} bg_rank_correlations;

bg_rank_correlations bg_rank_correlations_find(const bg_subject *subject, const bg_sample *sample);
void bg_rank_correlations_clear(bg_rank_correlations *correlations);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(bg_rank_correlations, bg_rank_correlations_clear)
