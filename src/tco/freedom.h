// An option's decisions as the variables of a search.
#pragma once

#include "analysis/search.h"
#include "tco/strategy.h"

// A search goes no further than this many times the nodes that the base plan could use.
enum { BG_FARTHEST_SIZE = 64 };

// What a search may change.
enum {
    BG_ONLY_OPEN_SIZES = 1 << 0, // limits the next two
    BG_FREE_ORDER_SIZES = 1 << 1,
    BG_FREE_CONTRACT_SIZES = 1 << 2,
    BG_FREE_ORDER_MONTHS = 1 << 3,
    BG_FREE_CONTRACT_MONTHS = 1 << 4,
    BG_FREE_TRIGGERS = 1 << 5,
    BG_FREE_PAYMENTS = 1 << 6,
    BG_FREE_TERMS = 1 << 7,
};

typedef enum { BG_NEED_NOT_ORDER, BG_MUST_ORDER, BG_MUST_ORDER_TODAY } bg_must_order;

typedef struct {
    size_t holding;
    enum { BG_ITS_SIZE, BG_ITS_MONTH, BG_ITS_TRIGGER, BG_ITS_PAYMENT, BG_THE_TERMS } what;
} bg_meaning;

// The strategies that differ from one in what is free. Implied orders differ in their sizes alone.
typedef struct {
    const bg_scenario *scenario;
    const bg_option *option;
    bg_strategy from;
    size_t count;
    bg_variable *variables;
    bg_meaning *meanings;
    // Buying has fixed costs, so a search that may drop all orders often cannot find its way back.
    bg_must_order must_order;
} bg_freedom;

// No order comes before `earliest_order`.
bg_freedom bg_freedom_of(const bg_scenario *scenario, const bg_option *option, bg_strategy from,
                         unsigned free, int earliest_order, bg_pool *pool);
bg_strategy bg_freedom_strategy(const bg_freedom *freedom, const double *values, bg_pool *pool);
// Where a search starts: `from`, and then each of the first few orders alone.
double *bg_freedom_starts(const bg_freedom *freedom, size_t *count, bg_pool *pool);
// As a bg_search_problem's.
bool bg_freedom_tidy(const bg_freedom *freedom, double *values);

// Its terms are given, and can be compared with those that it has.
bool bg_can_pay(const bg_scenario *scenario, const bg_option *option, const bg_holding *order,
                const bg_decision *decision);

// Nothing is moved to where it would gain from the horizon, or paid for on terms that are not
// given.
bool bg_is_allowed(const bg_scenario *scenario, const bg_option *option, bg_strategy strategy);
// It has work that it could do, and the figures to cost it.
bool bg_can_sign(const bg_scenario *scenario, const bg_option *option, const bg_holding *holding);
// The last month to which it may be moved.
int bg_last_month_for(const bg_scenario *scenario, const bg_holding *holding, bg_payment payment);
