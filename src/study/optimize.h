// What to sign: how much, when, on what trigger and how to pay, and what waiting is worth.
#pragma once

#include "study/choice.h"

enum { BG_SEARCH_PLANS = 8192 };

// By expected cost, and costed again on fresh draws.
typedef struct {
    bool found; // false if the horizon leaves no room for a later order
    bg_choice_tried today;
    bg_choice_tried later; // from month 6 on, by `cover` and perhaps `if_rent_above`
    bg_estimate worth;     // what `later` saves over `today`
    bg_estimate gain;      // and over the best strategy that buys nothing
} bg_waiting;

static inline bool bg_later_order_pays(const bg_waiting *waiting) {
    return waiting->found && waiting->gain.low > 0 && waiting->gain.value >= 1;
}

typedef struct bg_optimization {
    bg_objective objective;
    uint64_t plans, confirming_plans;
    // It varies contracts' months, triggers and payments too, and tries all of a few choices.
    bool thorough;

    bool exhaustive;
    unsigned varied; // a bit for each kind of bg_meaning

    size_t count;
    bg_choice_tried *tried; // the candidate as written comes first
    size_t neighbours;      // it and these, its orders smaller, larger or later, are so many
    size_t best;            // under BG_BY_GATE, the fleet nearest to passing if none does
    size_t best_rental;     // by the same measure; `count` if there is none
    size_t without_nodes;   // the best strategy that buys nothing

    // The best one again, on fresh draws, and what it saves there over the candidate as written.
    bg_choice_tried confirmed;
    bg_estimate gain;
    bg_waiting waiting;
    // The best order by a rule in the month of the next review, if it beats buying nothing.
    const bg_choice_tried *at_review;
} bg_optimization;

// By expected cost, among the choices tried that order in month 0. NULL if there is none.
const bg_choice_tried *bg_cheapest_today(const bg_optimization *search);

// Sets `search` in a simulated study, unless the candidate has nothing to decide.
bg_status bg_study_optimize(bg_study *study, bg_objective objective, uint64_t plans, bool thorough,
                            bg_diag *diag);
