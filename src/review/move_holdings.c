// The holdings that the file lists: what is over goes, and what was not signed can be signed now.
#include "review/draft.h"

#include "scenario/rewrite.h"

#include <string.h>

// The latest signing before today of the same holding, in the option that was followed.
static const bg_holding_account *as_signed(const bg_draft *draft, const bg_holding *holding) {
    const bg_account *account = draft->review->outturn.account;
    const bg_holding_account *found = NULL;
    for (const bg_holding_account *it = account->holdings;
         it < account->holdings + account->holding_count; it++)
        if (it->month < draft->today && strcmp(it->holding->path, holding->path) == 0)
            found = it;
    return found;
}

static void move_existing(bg_draft *draft, const bg_holding *nodes) {
    const bg_holding_account *held = as_signed(draft, nodes);
    const bg_ref *at = nodes->fields.at;
    if (held && held->end <= draft->today) {
        bg_draft_set(draft, nodes->path, BG_NO_FIELD, NULL);
        bg_draft_note(draft, "The nodes of '%s' are taken to be gone, as planned.", nodes->name);
        return;
    }
    bg_draft_scale(draft, at[BG_F_VALUE],
                   bg_grown(draft, &nodes->fields, BG_F_VALUE_TREND) *
                       bg_hardware_level_in(&draft->review->outturn, draft->today));
    if (bg_matters(draft->scenario, &nodes->fields, BG_F_VALUE))
        bg_draft_ask(draft, nodes->path, BG_F_VALUE, "What would one node sell for today?");
    bg_draft_shift(draft, at[BG_F_SELL_MONTH], draft->today, BG_PAST_IS_NOW);
    bg_draft_shift(draft, at[BG_F_DELIVERY_MONTH], draft->today, BG_PAST_IS_NEGATIVE);
    if (!at[BG_F_DELIVERY_MONTH] && (at[BG_F_TAX_BASIS] || at[BG_F_SERVICE_MONTHS]))
        bg_draft_number(draft, nodes->path, BG_F_DELIVERY_MONTH, -draft->today);
}

static void move_running(bg_draft *draft, const bg_holding *contract) {
    const int left =
        bg_choice(draft->scenario, &contract->fields, BG_F_CONTRACT_MONTHS) - draft->today;
    if (left > 0)
        bg_draft_number(draft, contract->path, BG_F_CONTRACT_MONTHS, left);
    else
        bg_draft_set(draft, contract->path, BG_NO_FIELD, NULL);
}

static void set_month(bg_draft *draft, const bg_holding *holding, int month) {
    const int from_today = MAX(0, month - draft->today);
    if (from_today != holding->month)
        bg_draft_number(draft, holding->path, BG_F_HOLDING_MONTH, from_today);
    if (draft->today % BG_MONTHS_PER_SHOCK != 0 &&
        (holding->by_cover || holding->if_rent_above > 0) && holding->size_from == BG_SIZE_STATED)
        bg_draft_note(draft, "Rules look at load and rents every six months from the new start, so "
                             "not in the months that they would have before.");
}

// The scenario could not be read with a term longer than its horizon.
static void fit_term(bg_draft *draft, const char *path, const bg_holding *holding, bg_field_id id) {
    const int months = bg_choice(draft->scenario, &holding->fields, id);
    if (months <= draft->months_left)
        return;
    bg_draft_number(draft, path, id, draft->months_left);
    bg_draft_note(draft,
                  "A new %s of %d months no longer fits the horizon, so '%s' is cut to %d at the "
                  "same monthly price, which flatters it. To weigh it fairly, lengthen "
                  "horizon_months and the demand, and restore its %s.",
                  holding->kind == BG_ORDER ? "lease" : "contract", months, holding->name,
                  draft->months_left, BG_FIELDS[id].key);
    if (holding->kind == BG_CONTRACT && holding->price_source == BG_VENDORS_PRICE)
        bg_draft_set(draft, path, BG_F_CONTRACT_PRICE,
                     bg_draft_scaled(draft, holding->price,
                                     bg_rent_index_in(&draft->review->outturn, draft->today)));
}

static void move_contract(bg_draft *draft, const bg_holding *contract) {
    const bg_holding_account *term = as_signed(draft, contract);
    if (term && (!bg_choice(draft->scenario, &contract->fields, BG_F_RENEW) ||
                 term->end >= draft->scenario->months)) {
        bg_draft_set(draft, contract->path, BG_NO_FIELD, NULL);
        return;
    }
    set_month(draft, contract, term ? (int)term->end : contract->month);
    fit_term(draft, contract->path, contract, BG_F_CONTRACT_MONTHS);
}

static void fit_lease(bg_draft *draft, const char *path, const bg_holding *order) {
    if (bg_payment_of(draft->scenario, order) == BG_LEASED)
        fit_term(draft, path, order, BG_F_FINANCE_MONTHS);
}

static bool has_later_order(const bg_draft *draft, const bg_holding *placed) {
    for (size_t i = 0; i < draft->review->later_count; i++) {
        const bg_later_signing *it = &draft->review->later[i];
        if (it->holding->kind == BG_ORDER && it->month >= draft->today &&
            it->holding->serves == placed->serves)
            return true;
    }
    return false;
}

static const char *name_for_more(const bg_draft *draft, const bg_option *option,
                                 const bg_holding *order) {
    const char *gpu = option->classes[order->gpu_class].name;
    bg_draft_note(draft,
                  "A new order on the old terms, with its size left open, asks whether to buy "
                  "more now.");
    return bg_draft_new_name(draft, "own.orders", bg_pool_printf(draft->pool, "more %s", gpu));
}

static void reopen_order(bg_draft *draft, const bg_holding *order) {
    static const bg_field_id spent[] = {BG_F_HOLDING_MONTH, BG_F_SIZE,          BG_F_COVER,
                                        BG_F_MAX_NODES,     BG_F_IF_RENT_ABOVE, BG_F_SELL_MONTH};
    for (size_t i = 0; i < G_N_ELEMENTS(spent); i++)
        bg_draft_set(draft, order->path, spent[i], NULL);
    bg_draft_set(draft, order->path, BG_F_HOLDING_NAME,
                 bg_yaml_text(name_for_more(draft, draft->option, order), draft->pool));
}

static void move_order(bg_draft *draft, const bg_holding *order) {
    const bg_holding_account *placed = as_signed(draft, order);
    const bg_ref sale = order->fields.at[BG_F_SELL_MONTH];
    placed = placed && placed->nodes > 0 ? placed : NULL;
    if (placed ? has_later_order(draft, placed->holding)
               : sale && draft->scenario->values[sale].number <= draft->today) {
        bg_draft_set(draft, order->path, BG_NO_FIELD, NULL);
        return;
    }
    fit_lease(draft, order->path, order);
    if (placed) {
        reopen_order(draft, order);
        return;
    }
    if (order->month < draft->today && (order->held || bg_is_left_out(order)))
        bg_draft_note(draft, "Order '%s' was not placed in its month, so it is open to decide now.",
                      order->name);
    set_month(draft, order, order->month);
    bg_draft_shift(draft, sale, draft->today, BG_PAST_IS_NOW);
    const double trigger =
        order->if_rent_above / bg_rent_index_in(&draft->review->outturn, draft->today);
    if (order->month - draft->today < BG_MONTHS_PER_SHOCK && trigger <= 1 + BG_SLACK)
        bg_draft_set(draft, order->path, BG_F_IF_RENT_ABOVE, NULL);
    else if (trigger > 0)
        bg_draft_number(draft, order->path, BG_F_IF_RENT_ABOVE, trigger);
}

// An implied order takes no account of existing nodes, so once there are some it is listed.
static void move_implied_orders(bg_draft *draft) {
    const bg_option *buyer = &draft->scenario->options[BG_LIKE_OWN];
    for (size_t i = 0; i < draft->option->holding_count; i++)
        buyer = draft->option->holdings[i].implied ? draft->option : buyer;
    if (draft->has_bought) {
        bg_draft_set(draft, "own", BG_F_FLEET, NULL);
        bg_draft_set(draft, "own", BG_F_BURST_SHARE, NULL);
        bg_draft_set(draft, "own", BG_F_ORDER_MONTH, NULL);
    } else {
        bg_draft_shift(draft, draft->option->terms.at[BG_F_ORDER_MONTH], draft->today,
                       BG_PAST_IS_NOW);
    }
    const int month = bg_choice(draft->scenario, &draft->option->terms, BG_F_ORDER_MONTH);
    for (const bg_holding *it = buyer->holdings; it < buyer->holdings + buyer->holding_count;
         it++) {
        if (!it->implied)
            continue;
        fit_lease(draft, "own", it);
        if (draft->has_bought && (it->held || bg_is_left_out(it)))
            bg_draft_append(
                draft, "own.orders", name_for_more(draft, buyer, it),
                bg_pool_printf(draft->pool, ", gpu: %s%s", bg_yaml_text(it->name, draft->pool),
                               month > draft->today ? bg_pool_printf(draft->pool, ", month: %d",
                                                                     month - draft->today)
                                                    : ""));
    }
    if (draft->has_bought && !bg_node_at(draft->root, "own.orders"))
        bg_draft_set(draft, "own", BG_F_ORDERS, "[]");
}

void bg_move_holdings(bg_draft *draft) {
    static void (*const by_kind[])(bg_draft *, const bg_holding *) = {move_existing, move_order,
                                                                      move_contract};
    const bg_option *option = draft->option;
    for (const bg_holding *it = option->holdings; it < option->holdings + option->holding_count;
         it++) {
        if (it->implied)
            continue;
        // An option's `set` leaves the kind of size that it replaces in the text.
        if (it->kind != BG_EXISTING)
            bg_draft_set(draft, it->path, it->fields.at[BG_F_COVER] ? BG_F_SIZE : BG_F_COVER, NULL);
        (it->running ? move_running : by_kind[it->kind])(draft, it);
    }
    if (option->lists_orders)
        bg_draft_set(draft, "own", BG_F_ORDER_MONTH, NULL);
    else
        move_implied_orders(draft);
    static const bg_field_id paid_once[] = {BG_F_SITE_SETUP, BG_F_BUILDOUT_LABOR};
    for (size_t i = 0; draft->has_bought && i < G_N_ELEMENTS(paid_once); i++)
        bg_draft_set(draft, "own", paid_once[i], "0");
}
