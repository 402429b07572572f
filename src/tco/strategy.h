// An option's decisions, and the variant of the scenario that follows them.
#pragma once

#include "tco/scenario.h"

// What is decided about one holding.
typedef struct {
    double size; // nodes, or a cover; 0 leaves the holding out
    double if_rent_above;
    int month;
    bg_payment payment;
    bool by_cover;
} bg_decision;

typedef struct {
    bg_decision *decisions; // for each holding
    // Marked rows that get no order are rented on demand, as they would be beside the least order.
    // Without this choice, a token node could win just by ending their reservations.
    bool drops_terms;
} bg_strategy;

bg_strategy bg_strategy_of(const bg_scenario *scenario, const bg_option *option, bg_pool *pool);
bg_strategy bg_strategy_copy(const bg_option *option, bg_strategy strategy, bg_pool *pool);
bool bg_same_decision(const bg_decision *a, const bg_decision *b);
bool bg_same_strategy(const bg_option *option, bg_strategy a, bg_strategy b);
// The month of its earliest order, or -1 if it has none.
int bg_first_order_month(const bg_option *option, bg_strategy strategy);

// A variant whose candidate is `option` under the first strategy, and whose alternatives are the
// same under the others, so that they share their draws, demand and rents. It has room for so many
// rivals. NULL when memory runs out.
bg_scenario *bg_variant_following_each(const bg_scenario *scenario, const bg_option *option,
                                       const bg_strategy *strategies, size_t count,
                                       size_t most_rivals, bg_pool *pool);

static inline bg_scenario *bg_variant_following(const bg_scenario *scenario,
                                                const bg_option *option, bg_strategy strategy,
                                                size_t most_rivals, bg_pool *pool) {
    return bg_variant_following_each(scenario, option, &strategy, 1, most_rivals, pool);
}
