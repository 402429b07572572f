// What is the same for an option in every plan, worked out once so that the model need not.
#pragma once

#include "tco/scenario.h"

// The rows that take turns on one class's owned nodes.
typedef struct {
    size_t gpu_class, row_count;
    size_t *rows;
    bg_ref price; // that they all have, or BG_ABSENT if they differ
} bg_owned_class;

typedef struct {
    bool repeats_work;            // on demand, it would cost just what the option before it does
    bool only_on_demand;          // and with no extras
    bool some_rented, some_terms; // rows that are not owned; those among them not on demand
    bool discounted, metered, inflated;
    bool credited;     // one of its extras may be negative
    bool in_contest;   // the candidate, or one of its rivals
    bool counts_work;  // in its position: for a runway, or because contestants' work differs
    bool follows_work; // month by month, for that or for credits, here or where it is repeated
    // The first option with the same shared costs, if no input reaches them or their discounting.
    const bg_option *steady_shared;
    bg_ref price; // that all rows have, or BG_ABSENT if they differ
    size_t owned_count;
    bg_owned_class *owned;
} bg_outline;

// One for each option. `varies` says, for each value, whether an input reaches it.
bg_outline *bg_outlines_create(const bg_scenario *scenario, const bool *varies, bg_pool *pool);

static inline bool bg_has_term(const bg_row *row) {
    return !row->owned && row->term != BG_ON_DEMAND;
}
