// The choices of a search, in words.
#include "base/text.h"
#include "report/sections/sections.h"

static const char *const PAID[] = {
    [BG_CASH] = "for cash", [BG_FINANCED] = "on a loan", [BG_LEASED] = "leased"};

const char *bg_decision_text(const bg_study *study, size_t index, const bg_decision *it) {
    const bg_option *candidate = bg_candidate(study->scenario);
    const bg_holding *holding = &candidate->holdings[index];
    const char *gpu = candidate->classes[holding->gpu_class].name;
    GString *text = g_string_new(bg_size_text(study, gpu, it->by_cover, it->size));
    if (it->size > 0 && it->by_cover && holding->kind == BG_ORDER)
        g_string_append_printf(text, " with %s nodes", gpu);
    if (it->size > 0)
        g_string_append_printf(text, " %s %s", holding->kind == BG_ORDER ? "in" : "from",
                               bg_scenario_month(study->scenario, it->month).s);
    if (it->size > 0 && it->if_rent_above > (it->month < BG_MONTHS_PER_SHOCK ? 1 : 0))
        g_string_append_printf(text, " if rents are at least %s of today's",
                               bg_percent(it->if_rent_above).s);
    if (it->size > 0 &&
        (it->payment != BG_CASH || bg_payment_of(study->scenario, holding) != BG_CASH))
        g_string_append_printf(text, " (%s)", PAID[it->payment]);
    return bg_pool_adopt(study->pool, g_string_free(text, FALSE));
}

// Before the first mark nothing can have moved: a cover is a number of nodes, and an order that
// waits for higher rents is never placed.
const char *bg_orders_text(const bg_study *study, const bg_choice_tried *choice) {
    const bg_option *candidate = bg_candidate(study->scenario);
    g_autoptr(GPtrArray) orders = g_ptr_array_new();
    for (int month = 0; month < study->scenario->months; month++) {
        for (size_t i = 0; i < candidate->holding_count; i++) {
            bg_decision it = choice->strategy.decisions[i];
            const bool is_known = month < BG_MONTHS_PER_SHOCK;
            if (candidate->holdings[i].kind != BG_ORDER || it.size == 0 || it.month != month ||
                (is_known && it.if_rent_above > 1))
                continue;
            if (is_known && it.by_cover && choice->nodes[i] > 0) {
                it.by_cover = false;
                it.size = choice->nodes[i];
            }
            g_ptr_array_add(orders, (char *)bg_decision_text(study, i, &it));
        }
    }
    return orders->len ? bg_pool_adopt(study->pool, bg_join_words(orders, "and")) : "no nodes";
}

bool bg_choice_is_simple(const bg_study *study, const bg_choice_tried *choice) {
    const bg_option *candidate = bg_candidate(study->scenario);
    for (size_t i = 0; i < candidate->holding_count; i++) {
        const bg_holding *holding = &candidate->holdings[i];
        const bg_decision *it = &choice->strategy.decisions[i];
        if (holding->kind == BG_CONTRACT ||
            (holding->kind == BG_ORDER && it->size > 0 &&
             (it->by_cover || it->month != choice->order_month || it->if_rent_above > 0)))
            return false;
    }
    return true;
}

const char *bg_choice_name(const bg_study *study, const bg_choice_tried *choice) {
    const bg_option *candidate = bg_candidate(study->scenario);
    if (choice->rental)
        return bg_option_phrase(study, choice->rental);
    if (!bg_choice_buys(choice))
        return choice->strategy.drops_terms ? "no nodes, and to rent on demand" : "no nodes";
    g_autofree double *nodes = g_new0(double, candidate->class_count);
    const char *paid = NULL;
    bool by_rule = false;
    for (size_t i = 0; i < candidate->holding_count; i++) {
        const bg_holding *order = &candidate->holdings[i];
        const bg_decision *it = &choice->strategy.decisions[i];
        if (order->kind != BG_ORDER || it->size == 0)
            continue;
        by_rule |= it->month >= BG_MONTHS_PER_SHOCK && (it->by_cover || it->if_rent_above > 0);
        nodes[order->gpu_class] += choice->nodes[i];
        paid = it->payment != bg_payment_of(study->scenario, order) ? PAID[it->payment] : paid;
    }
    const char *fleet = bg_nodes_phrase(study, candidate, nodes);
    return !fleet ? "nodes by a rule"
                  : bg_pool_printf(study->pool, "%s%s%s%s%s", by_rule ? "about " : "", fleet,
                                   paid ? " (" : "", paid ? paid : "", paid ? ")" : "");
}

const char *bg_choice_summary(const bg_study *study, const bg_choice_tried *choice) {
    const bg_option *candidate = bg_candidate(study->scenario);
    bool at_once = true;
    for (size_t i = 0; bg_choice_buys(choice) && i < candidate->holding_count; i++)
        at_once &= candidate->holdings[i].kind != BG_ORDER ||
                   choice->strategy.decisions[i].size == 0 ||
                   choice->strategy.decisions[i].month == choice->order_month;
    return !bg_choice_buys(choice)
               ? bg_choice_name(study, choice)
               : bg_pool_printf(study->pool, "%s, ordered %s %s", bg_choice_name(study, choice),
                                at_once ? "in" : "from",
                                bg_scenario_month(study->scenario, choice->order_month).s);
}

const char *bg_choice_phrase(const bg_study *study, const bg_choice_tried *choice) {
    const bg_option *candidate = bg_candidate(study->scenario);
    if (bg_choice_is_simple(study, choice))
        return bg_choice_summary(study, choice);
    const bg_strategy written = bg_strategy_of(study->scenario, candidate, study->pool);
    g_autoptr(GPtrArray) contracts = g_ptr_array_new();
    for (size_t i = 0; i < candidate->holding_count; i++) {
        const bg_holding *holding = &candidate->holdings[i];
        const bg_decision *it = &choice->strategy.decisions[i];
        if (holding->kind == BG_CONTRACT && !bg_same_decision(it, &written.decisions[i]))
            g_ptr_array_add(contracts,
                            bg_pool_printf(study->pool, "%s %s%s",
                                           bg_holding_name(study, candidate, holding),
                                           it->size > 0 ? "at " : "left out",
                                           it->size > 0 ? bg_decision_text(study, i, it) : ""));
    }
    g_autofree char *list = bg_join_words(contracts, "and");
    return bg_pool_printf(study->pool, "%s%s%s", bg_orders_text(study, choice),
                          contracts->len ? ", with " : "", list);
}

// A class that some row uses, or that is owned or under contract already, is taken to be on sale.
static int month_known_on_sale(const bg_option *candidate, size_t gpu_class) {
    int month = bg_main_row(candidate, gpu_class, NULL) ? 0 : BG_MOST_MONTHS;
    for (size_t i = 0; i < candidate->holding_count; i++)
        if (candidate->holdings[i].gpu_class == gpu_class)
            month = MIN(month, candidate->holdings[i].month);
    return month;
}

const char *bg_early_class_note(const bg_study *study, const bg_choice_tried *choice) {
    const bg_option *candidate = bg_candidate(study->scenario);
    g_autoptr(GPtrArray) early = g_ptr_array_new();
    for (size_t i = 0; bg_choice_buys(choice) && i < candidate->holding_count; i++) {
        const bg_holding *order = &candidate->holdings[i];
        const bg_decision *it = &choice->strategy.decisions[i];
        if (order->kind == BG_ORDER && it->size > 0 &&
            it->month < month_known_on_sale(candidate, order->gpu_class))
            g_ptr_array_add(early, bg_pool_printf(study->pool, "%s nodes by %s",
                                                  candidate->classes[order->gpu_class].name,
                                                  bg_scenario_month(study->scenario, it->month).s));
    }
    g_autofree char *list = bg_join_words(early, "and");
    return early->len == 0
               ? ""
               : bg_pool_printf(
                     study->pool,
                     " Check that you can order %s, which is sooner than the scenario does.", list);
}
