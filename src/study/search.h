// How many nodes to buy, and when.
#pragma once

#include "study/study.h"

typedef enum {
    BG_BY_EXPECTED_COST,
    BG_BY_WORST_TENTH,
    BG_BY_GATE,
    BG_OBJECTIVE_COUNT
} bg_objective;
extern const char *const BG_OBJECTIVE_NAMES[BG_OBJECTIVE_COUNT + 1];

enum { BG_SEARCH_PLANS = 8192, BG_MOST_SEARCHED_ORDERS = 8 };

// The candidate with other sizes and another month for its first orders, or else a rental option as
// it stands.
typedef struct {
    const bg_option *rental; // NULL for a fleet
    int order_month;
    double nodes[BG_MOST_SEARCHED_ORDERS];
    bg_estimate cost, worst_tenth; // the mean cost, and the mean of its highest tenth
    bg_estimate passes;            // the gate, against the hardest rival
    bool on_frontier;              // nothing tried is both cheaper and safer
} bg_choice_tried;

typedef struct {
    bg_objective objective;
    uint64_t plans, confirming_plans;
    bool exhaustive;
    size_t order_count;
    size_t orders[BG_MOST_SEARCHED_ORDERS]; // among the candidate's holdings
    int last_month;                         // in which they may be placed
    bool has_other_orders;                  // which stay as they are written

    size_t count;
    bg_choice_tried *tried; // the candidate as written comes first
    size_t best;            // under BG_BY_GATE, the fleet nearest to passing if none does
    size_t best_rental;     // by the same measure; `count` if there is none

    // The best one again, on fresh draws, and what it saves there over the candidate as written.
    bg_choice_tried confirmed;
    bg_estimate gain;
} bg_search;

// The choice's nodes for each of the candidate's classes, for g_free().
double *bg_choice_fleet(const bg_study *study, const bg_search *search,
                        const bg_choice_tried *choice);

// Tries every choice if there are at most `budget`, and otherwise moves one decision at a time.
// The study owns the result, which has no orders if the candidate has nothing to buy.
bg_status bg_study_search(bg_study *study, bg_objective objective, uint64_t plans, size_t budget,
                          bg_search *search, bg_diag *diag);

double bg_choice_nodes(const bg_choice_tried *choice);
