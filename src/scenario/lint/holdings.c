// Warnings about holdings, credits and tax, some of which take the base plan to see.
#include "base/text.h"
#include "scenario/lint/lint.h"
#include "tco/costing.h"

#include <math.h>

// An implied order has no lines of its own, so a field of `own` stands for it.
static bg_value place_of(const bg_scenario *scenario, const bg_holding *holding, bg_field_id id) {
    return holding->implied && bg_written(scenario, &holding->fields, id)
               ? *bg_value_of(scenario, &holding->fields, id)
               : (bg_value){.place = holding->place, .path = holding->path};
}

static void check_horizon(bg_reader *reader, const bg_holding *holding) {
    const bg_scenario *scenario = reader->scenario;
    const bool leased = bg_payment_of(scenario, holding) == BG_LEASED;
    const int length =
        bg_choice(scenario, &holding->fields, leased ? BG_F_FINANCE_MONTHS : BG_F_CONTRACT_MONTHS);
    int last = holding->month;
    for (int m = -1; (m = bg_next_signing(scenario, holding, m)) >= 0;)
        last = m;
    const double end = last + holding->planned_start - holding->month + length;
    const bg_value at = place_of(scenario, holding, BG_F_PAYMENT);
    // A lease's lead time is let pass.
    if (last + length > scenario->months)
        warn_at(
            reader, &at,
            "the horizon cuts its %s from month %d short, so that %s of its %d payments are left "
            "out. Make horizon_months %s, or shorten it.",
            leased ? "lease" : "term", last, bg_plain(fmin(length, end - scenario->months)).s,
            length, bg_plain(ceil(end - BG_SLACK)).s);
}

static void check_sale(bg_reader *reader, const bg_holding *order) {
    const bg_value *sale = bg_value_of(reader->scenario, &order->fields, BG_F_SELL_MONTH);
    if (bg_written(reader->scenario, &order->fields, BG_F_SELL_MONTH) &&
        sale->number <= order->planned_start)
        warn_at(reader, sale,
                "the nodes are sold before they serve, since they arrive in month %s. This counts "
                "from the scenario's start.",
                bg_plain(order->planned_start).s);
}

static void check_idle(bg_reader *reader, const bg_option *option, const bg_holding *existing) {
    bool has_work = false, serves = false;
    for (const bg_row *row = option->rows; row < option->rows + option->row_count; row++) {
        has_work |= row->gpu_class == existing->serves;
        serves |= row->gpu_class == existing->serves && row->owned;
    }
    const bool sold_at_once = bg_written(reader->scenario, &existing->fields, BG_F_SELL_MONTH) &&
                              bg_base(reader->scenario, &existing->fields, BG_F_SELL_MONTH) == 0;
    if (serves || sold_at_once)
        return;
    if (has_work)
        bg_warn(reader->diag, existing->place, existing->path,
                "under '%s' these nodes stand idle and are still paid for, because only rows that "
                "are owned or rented on demand use them. Check the rows' terms, or give that "
                "option a `sell_month`.",
                option->name);
    else
        bg_warn(reader->diag, existing->place, existing->path,
                "these nodes stand idle and are still paid for where no row runs on %s. Check "
                "`gpu` and `serves`.",
                option->classes[existing->serves].name);
}

static void check_lease_rate(bg_reader *reader, const bg_holding *order) {
    const bg_scenario *scenario = reader->scenario;
    const bg_value *rate = bg_value_of(scenario, &order->fields, BG_F_LEASE_RATE);
    const double months = bg_base(scenario, &order->fields, BG_F_FINANCE_MONTHS),
                 paid = rate->number * months;
    if (bg_payment_of(scenario, order) == BG_LEASED && (paid < 0.2 || paid > 2))
        warn_at(
            reader, rate,
            "%s payments of %s come to %s of the price. It is one month's payment over the price, "
            "such as 3%%, and not a yearly interest rate.",
            bg_count(months).s, bg_percent(rate->number).s, bg_percent(paid).s);
}

static bool buys_for(const bg_option *option, size_t gpu_class) {
    for (const bg_holding *order = option->holdings;
         order < option->holdings + option->holding_count; order++)
        if (order->held && order->kind == BG_ORDER && order->serves == gpu_class)
            return true;
    return false;
}

static void check_inherited(bg_reader *reader, const bg_option *option,
                            const bg_holding *contract) {
    const bg_value *nodes = bg_value_of(reader->scenario, &contract->fields, BG_F_SIZE);
    if (nodes->number > 0 && !g_str_has_prefix(nodes->path, "options.") &&
        buys_for(option, contract->serves))
        warn_at(
            reader, nodes,
            "options that buy nodes sign for these too, and so pay twice for the same work. Leave "
            "its size out, to be chosen for each option, or move it to an option of its own.");
}

static void check_contract_price(bg_reader *reader, const bg_option *option,
                                 const bg_holding *contract) {
    const bg_scenario *scenario = reader->scenario;
    const bg_value *price = bg_value_of(scenario, &contract->fields, BG_F_CONTRACT_PRICE);
    double dearest = 0;
    for (const bg_row *row = option->rows; row < option->rows + option->row_count; row++)
        if (row->pooled && row->gpu_class == contract->gpu_class)
            dearest = fmax(dearest, scenario->values[row->price].number);
    if (dearest > 0 && price->number > dearest)
        warn_at(reader, price, "is above the on-demand price of %s. Check both.",
                bg_amount(dearest, BG_MONEY, scenario->currency).s);
}

static void check_resale(bg_reader *reader, const bg_option *option,
                         const bg_holding_account *sold) {
    const bg_scenario *scenario = reader->scenario;
    const bg_holding *holding = sold->holding;
    const bool existing = holding->kind == BG_EXISTING;
    const bg_record *priced =
        existing ? &option->classes[holding->gpu_class].fields : &holding->fields;
    const double trend = bg_base(scenario, &option->terms, BG_F_NODE_PRICE_TREND);
    const double fresh =
        bg_base(scenario, priced, BG_F_NODE_PRICE) * pow(1 + trend, sold->end / 12) +
        bg_base(scenario, existing ? &option->terms : priced, BG_F_FABRIC_PER_NODE);
    const bg_value at = place_of(scenario, holding, BG_F_RESIDUAL_VALUE);
    if (priced->at[BG_F_NODE_PRICE] && sold->value_left > sold->nodes * fresh * (1 + BG_SLACK))
        warn_at(
            reader, &at,
            "in the base plan a used %s node sells for %s in month %s, when a new one costs %s. "
            "Check %s and own.node_price_trend.",
            option->classes[holding->gpu_class].name,
            bg_amount(sold->value_left / sold->nodes, BG_MONEY, scenario->currency).s,
            bg_plain(sold->end).s, bg_amount(fresh, BG_MONEY, scenario->currency).s,
            existing ? "its `value`, its `value_trend`" : "`residual_value`, own.resale");
}

// Then more is always better, and the search stops only at its limit.
static void check_free_money(bg_reader *reader, const bg_holding_account *signing) {
    const bg_holding *holding = signing->holding;
    if (holding->size_from == BG_SIZE_CHOSEN && signing->cost < 0)
        bg_warn(reader->diag, holding->place, holding->path,
                "in the base plan these nodes sell for more than all that they cost, so the size "
                "chosen means little. Check their price and resale, or state a size.");
}

static bool is_credit(const bg_scenario *scenario, const bg_option *option, const bg_extra *extra) {
    return bg_extra_applies(extra, option) &&
           bg_base(scenario, &extra->fields, BG_F_EXTRA_AMOUNT) < 0 &&
           !bg_choice(scenario, &extra->fields, BG_F_EXTRA_CASH);
}

static void check_credits(bg_reader *reader, const bg_option *option, double lost) {
    const bg_scenario *scenario = reader->scenario;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    bg_place place = whole_file(reader);
    for (const bg_extra *extra = option->extras; extra < option->extras + option->extra_count;
         extra++) {
        if (!is_credit(scenario, option, extra))
            continue;
        place =
            names->len ? place : bg_value_of(scenario, &extra->fields, BG_F_EXTRA_AMOUNT)->place;
        g_ptr_array_add(names, g_strdup_printf("'%s'", extra->name));
    }
    g_autofree char *list = bg_join_words(names, "and");
    if (lost >= 0.5)
        bg_warn(
            reader->diag, place, "extras",
            "under '%s', %s of %s is lost in the base plan, because a cloud credit never exceeds "
            "the month's GPU rent. For a grant, a rebate or a sale, add `cash: true`.",
            option->name, bg_amount(lost, BG_MONEY, scenario->currency).s, list);
}

static void check_tax(bg_reader *reader, const bg_option *option) {
    const bg_value *from = bg_value_of(reader->scenario, &option->terms, BG_F_TAX_FROM);
    if (from->number >= reader->scenario->months)
        warn_at(reader, from,
                "the horizon ends before this, so no deduction is ever used. It counts months "
                "from the scenario's start.");
}

static void check_option(bg_reader *reader, const bg_option *option, const bg_account *account) {
    for (const bg_holding *holding = option->holdings;
         holding < option->holdings + option->holding_count; holding++) {
        if (!holding->held)
            continue;
        check_horizon(reader, holding);
        check_lease_rate(reader, holding);
        if (holding->kind == BG_EXISTING)
            check_idle(reader, option, holding);
        if (holding->kind == BG_ORDER)
            check_sale(reader, holding);
        if (holding->kind == BG_CONTRACT && !holding->running) {
            check_inherited(reader, option, holding);
            check_contract_price(reader, option, holding);
        }
    }
    for (size_t i = 0; i < account->holding_count; i++) {
        if (account->holdings[i].holding->kind != BG_CONTRACT)
            check_resale(reader, option, &account->holdings[i]);
        check_free_money(reader, &account->holdings[i]);
    }
    check_credits(reader, option, account->lost_credits);
    check_tax(reader, option);
}

void bg_advise_on_holdings(bg_reader *reader) {
    const bg_scenario *scenario = reader->scenario;
    g_autoptr(bg_costing) costing = bg_costing_create(scenario, NULL, 0);
    g_autoptr(bg_itemizer) itemizer = bg_itemizer_create(costing);
    if (!itemizer) {
        bg_fail(reader->diag, "out of memory.");
        return;
    }
    const bg_ledger *base = bg_itemize(itemizer, NULL);
    for (size_t i = 0; i < scenario->option_count; i++)
        check_option(reader, &scenario->options[i], &base->accounts[i]);
}
