// What is the same for an option in every plan, worked out once so that the model need not.
#pragma once

#include "tco/scenario.h"

// The holdings that serve one class, and the rows that they may serve.
typedef struct {
    size_t gpu_class;
    size_t row_count, owned_count; // the owned rows come first
    size_t *rows;
    size_t holding_count;
    size_t *holdings;
    int bands;
    bool has_owned_nodes, has_contracts, has_rules;
} bg_pool_outline;

// Existing nodes, an order, or one term of a contract.
typedef struct {
    size_t holding, pool;
    int month;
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
    bool has_owned_rows, has_rented_rows; // the second, on demand or under contracts
    bool has_terms;                       // rows that are reserved or spot, or on an API
    bool has_cpu_bills;
    bool defers;      // cash and cost part ways: a loan, a lease, a prepayment or a later order
    bool looks_ahead; // an extra hangs on whether an order will be placed after it starts
} bg_outline;

// One for each option. `varies` says, for each value, whether an input reaches it.
bg_outline *bg_outlines_create(const bg_scenario *scenario, const bool *varies, bg_pool *pool);
