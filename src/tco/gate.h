// The buy gate's lines, and the verdict that their odds give.
#pragma once

#include "stats/estimate.h"
#include "tco/scenario.h"

// The first two compare the candidate with a rival; the rest concern the candidate alone.
typedef enum {
    BG_RATIO_LINE,
    BG_PAYBACK_LINE,
    BG_UTILIZATION_LINE,
    BG_RUNWAY_LINE,
    BG_CAPEX_LINE,
    BG_COST_LINE,
    BG_GATE_LINE_COUNT
} bg_gate_line;
enum { BG_COMPARING_LINES = BG_PAYBACK_LINE + 1 };

typedef struct {
    bg_field_id field;
    bool applies, is_floor, defaulted;
    double limit;
    double edge; // the limit, eased so that a value that is on it but for rounding holds
} bg_threshold;

bg_threshold bg_gate_threshold_for(const bg_scenario *scenario, const bg_option *candidate,
                                   bg_gate_line line);

static inline bg_threshold bg_gate_threshold(const bg_scenario *scenario, bg_gate_line line) {
    return bg_gate_threshold_for(scenario, bg_candidate(scenario), line);
}

// NULL if nobody is named. A placeholder such as "TBD" names nobody.
const char *bg_gate_owner(const bg_scenario *scenario);

typedef struct {
    bool buy;
    bool odds_pass, owner_named, conditions_hold;
    bool needs_more_plans; // the odds are within their error of the confidence required
    size_t hardest;        // the rival against which the odds are lowest
    bg_estimate odds;      // against that rival
} bg_verdict;

// `odds` has, for each rival, the chance that all lines hold against it.
bg_verdict bg_gate_verdict(const bg_scenario *scenario, const bg_estimate *odds);
