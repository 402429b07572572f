// What the parts of bg_study_find share.
#pragma once

#include "study/findings.h"

// The sample's columns, after those of BG_SAMPLED_MONEY.
enum {
    BG_SAMPLED_PAYBACK = BG_SAMPLED_MONEY,
    BG_SAMPLED_PASSES,
    BG_SAMPLED_OUTCOME,
    BG_SAMPLED_OPTIONS
};

typedef struct {
    bg_study *study;
    const bg_questions *questions;
    bg_findings *findings;
    bg_diag *diag;
    bg_sample sample;
} bg_inquiry;

// With nothing uncertain, every plan is the base plan, and a few are enough. A short run is a quick
// look, so its analyses are short too.
static inline uint64_t bg_inquiry_plans(const bg_inquiry *inquiry, uint64_t usual) {
    enum { FEWEST_UNASKED = 256 };
    return !bg_study_is_uncertain(inquiry->study) ? 2 * BG_REPLICATES
           : inquiry->questions->plans
               ? inquiry->questions->plans
               : MIN(usual, MAX(inquiry->study->recipe.plans, FEWEST_UNASKED));
}

// For an analysis that costs the plans again at each of many points or choices. Where a plan is
// costly, they would otherwise take several times as long as the run.
static inline uint64_t bg_inquiry_plans_each(const bg_inquiry *inquiry, uint64_t usual) {
    enum { MANY_ROWS = 64 };
    return bg_inquiry_plans(
        inquiry, bg_candidate(inquiry->study->scenario)->row_count > MANY_ROWS ? usual / 4 : usual);
}

// sampled.c: what is worked out from the first plans.
bg_status bg_inquiry_sample(bg_inquiry *inquiry);
bg_status bg_find_drivers(bg_inquiry *inquiry);
bg_status bg_find_discovery(bg_inquiry *inquiry);
bg_status bg_find_spread(bg_inquiry *inquiry);

// Runs the finder of the part whose bit is 1 << `part`, as a phase that can be watched.
bg_status bg_inquiry_follow(bg_inquiry *inquiry, size_t part, bg_status (*find)(bg_inquiry *));
