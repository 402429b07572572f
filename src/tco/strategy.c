#include "tco/strategy.h"

#include "tco/sizing.h"
#include "tco/variant.h"

#include <string.h>

bg_strategy bg_strategy_of(const bg_scenario *scenario, const bg_option *option, bg_pool *pool) {
    bg_strategy strategy = {bg_pool_new(pool, bg_decision, option->holding_count + 1), false};
    for (size_t i = 0; i < option->holding_count; i++) {
        const bg_holding *it = &option->holdings[i];
        strategy.decisions[i] = (bg_decision){it->held ? bg_size_of(it) : 0, it->if_rent_above,
                                              it->month, bg_payment_of(scenario, it), it->by_cover};
    }
    return strategy;
}

bg_strategy bg_strategy_copy(const bg_option *option, bg_strategy strategy, bg_pool *pool) {
    strategy.decisions = bg_pool_adopt(
        pool, g_memdup2(strategy.decisions, (option->holding_count + 1) * sizeof(bg_decision)));
    return strategy;
}

bool bg_same_decision(const bg_decision *a, const bg_decision *b) {
    return a->size == b->size &&
           (a->size == 0 || (a->by_cover == b->by_cover && a->month == b->month &&
                             a->if_rent_above == b->if_rent_above && a->payment == b->payment));
}

bool bg_same_strategy(const bg_option *option, bg_strategy a, bg_strategy b) {
    bool same = a.drops_terms == b.drops_terms;
    for (size_t i = 0; same && i < option->holding_count; i++)
        same = bg_same_decision(&a.decisions[i], &b.decisions[i]);
    return same;
}

int bg_first_order_month(const bg_option *option, bg_strategy strategy) {
    int first = -1;
    for (size_t i = 0; i < option->holding_count; i++) {
        const bg_decision *order = &strategy.decisions[i];
        if (option->holdings[i].kind == BG_ORDER && order->size > 0 &&
            (first < 0 || order->month < first))
            first = order->month;
    }
    return first;
}

// True if that changes when it serves, or what a rule must foresee.
static bool decide(bg_scenario *variant, bg_holding *holding, const bg_decision *decision) {
    const bool repaid = decision->payment != bg_payment_of(variant, holding),
               moved = decision->month != holding->month || decision->by_cover > holding->by_cover;
    if (repaid)
        holding->fields.at[BG_F_PAYMENT] = bg_variant_constant(variant, decision->payment);
    holding->month = decision->month;
    holding->if_rent_above = decision->if_rent_above;
    bg_choose_size(holding, decision->by_cover, decision->size);
    return repaid || moved;
}

// True if it must be planned again.
static bool follow(bg_scenario *variant, bg_option *option, bg_strategy strategy) {
    bool replanned = false;
    for (size_t i = 0; i < option->holding_count; i++)
        if (!bg_is_sunk(&option->holdings[i]))
            replanned |= decide(variant, &option->holdings[i], &strategy.decisions[i]);
    for (size_t i = 0; strategy.drops_terms && i < option->row_count; i++)
        if (option->rows[i].marked)
            option->rows[i].term = BG_ON_DEMAND;
    // For the count of nodes bought among its outputs.
    option->lists_orders = true;
    bg_option_commit(option);
    return replanned;
}

bg_scenario *bg_variant_following_each(const bg_scenario *scenario, const bg_option *option,
                                       const bg_strategy *strategies, size_t count,
                                       size_t most_rivals, bg_pool *pool) {
    bg_scenario *variant = bg_variant_of(scenario, option, count - 1 + most_rivals, pool);
    bool replanned = follow(variant, variant->options, strategies[0]);
    for (size_t i = 1; i < count; i++)
        replanned |= follow(variant, bg_variant_add_alternative(variant, option), strategies[i]);
    return !replanned || bg_scenario_commit(variant) ? variant : NULL;
}
