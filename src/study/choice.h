// The candidate under another strategy, costed on the study's draws.
#pragma once

#include "study/study.h"
#include "tco/freedom.h"

typedef enum {
    BG_BY_EXPECTED_COST,
    BG_BY_WORST_TENTH,
    BG_BY_GATE,
    BG_OBJECTIVE_COUNT
} bg_objective;
extern const char *const BG_OBJECTIVE_NAMES[BG_OBJECTIVE_COUNT + 1];

// The candidate under a strategy, or else a rental option as it stands.
typedef struct {
    const bg_option *rental;
    bg_strategy strategy;
    double *nodes; // each holding's, at its first signing; for a rule, in the base plan
    bg_estimate cost, worst_tenth; // the mean cost, and the mean of its highest tenth
    bg_estimate passes;            // the gate, against the hardest rival
    int order_month;               // of its earliest order; -1 if it has none
    bool never_orders;             // though it has a rule to
    bool on_frontier;              // nothing tried is both cheaper and safer
} bg_choice_tried;

static inline bool bg_choice_buys(const bg_choice_tried *choice) {
    return choice->order_month >= 0;
}

// Its orders' nodes for each of the candidate's classes, for g_free().
double *bg_choice_fleet(const bg_study *study, const bg_choice_tried *choice);

// Under BG_BY_GATE, it falls short by the odds that it lacks.
bg_score bg_choice_score(const bg_study *study, const bg_choice_tried *choice,
                         bg_objective objective);

// Fills in the figures of a choice that has its `rental` or its `strategy`, and room for its nodes.
// It runs on the calling thread. These return false when memory runs out.
bool bg_choice_cost(const bg_study *study, bg_choice_tried *choice, uint64_t plans);
// The same on fresh draws and all threads, with what it saves there over another strategy.
bool bg_choice_confirm(const bg_study *study, bg_choice_tried *choice, bg_strategy other,
                       uint64_t plans, bg_estimate *gain);

typedef struct {
    bg_strategy from;
    unsigned free;
    int earliest_order;
    bg_must_order must_order;
    bg_objective objective;
    uint64_t plans;
    size_t exhaustive_up_to;
} bg_choice_search;

typedef struct {
    size_t count;
    bg_choice_tried *tried; // the best first; none if no strategy is allowed
    bool exhaustive;
} bg_choices;

// The study owns the result.
bool bg_choices_search(bg_study *study, bg_choice_search search, bg_choices *found);
