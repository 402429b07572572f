// What is the same for an option in every plan, worked out once so that the model need not.
#pragma once

#include "tco/scenario.h"

// One class's pooled rows, and the holdings that serve it, if any.
typedef struct {
    size_t gpu_class;
    size_t row_count, owned_count;
    size_t *rows; // the owned ones first, then by price, and then those with a profile first
    size_t signing_count;
    size_t *signings; // among the option's
    int bands;
    bool has_contracts;
} bg_pool_outline;

// Existing nodes, an order, or one term of a contract.
typedef struct {
    size_t holding, pool;
    int month;
    bool prepays;
    // For `cover`, from the base plan with no exit.
    double start, end;               // a and z: the planned window
    double foreseen_end;             // b
    double lasting_load, other_load; // the means of B and of C from a to b
    double recent_load;              // the sum of B over the months that the rule looks back on
} bg_signing;

// A rule looks back from a half-year mark over this many months.
enum { BG_MONTHS_LOOKED_BACK = 3 };

typedef struct {
    size_t world; // the first option that has the same
    size_t pool_count, signing_count;
    bg_pool_outline *pools;
    bg_signing *signings; // in the order of signing

    // A stage runs only if its fields can be other than 0.
    bool discounted, taxed, metered, inflated, linked, credited, charges_capital;
    bool has_overhead, has_storage;
    bool follows_cash;   // month by month: for a runway, or for payback in a contest
    bool follows_shared; // and its shared costs with it, unless they cancel in every contest
    bool defers;         // cash and cost part ways: a loan, a lease, a prepayment or a later order
} bg_outline;

// False only if the value is 0 in every plan. `varies` is as below.
static inline bool bg_in_play(const bg_scenario *scenario, const bool *varies, bg_ref ref) {
    return varies[ref] || scenario->values[ref].number != 0;
}

// One for each option. `varies` says, for each value, whether an input reaches it.
bg_outline *bg_outlines_create(const bg_scenario *scenario, const bool *varies, bg_pool *pool);
