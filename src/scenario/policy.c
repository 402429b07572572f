// The gate, and the rules that span several fields.
#include "scenario/reader.h"
#include "tco/sizing.h"

#include <string.h>

static void read_conditions(bg_reader *reader, const bg_node *map) {
    bg_gate *gate = &reader->scenario->gate;
    if (!map || !bg_expect_map(reader, map, "gate.attest"))
        return;
    gate->condition_count = map->count;
    gate->conditions = bg_pool_new(reader->pool, bg_attestation, map->count);
    for (size_t i = 0; i < map->count; i++) {
        const bg_node *entry = map->children[i];
        gate->conditions[i].text = entry->key;
        bg_read_flag(reader, entry, bg_join_path(reader, "gate.attest", entry->key),
                     &gate->conditions[i].holds);
    }
}

static void check_runway_line(bg_reader *reader) {
    const bg_scenario *scenario = reader->scenario;
    const bg_value *line = bg_value_of(scenario, &scenario->gate.fields, BG_F_MIN_RUNWAY);
    if (line->origin != BG_WRITTEN)
        return;
    if (!scenario->has_company)
        bg_refuse(reader->diag, line->place, line->path,
                  "there is no runway to check without `company`. Add it, with `cash` and "
                  "`burn_per_month`.");
    else if (line->number > scenario->months)
        bg_refuse(
            reader->diag, line->place, line->path,
            "cannot be checked past the horizon of %d months. Lower it, or raise horizon_months.",
            scenario->months);
}

static bool has_mixed(const bg_scenario *scenario) {
    return scenario->option_count > BG_LIKE_MIXED &&
           strcmp(scenario->options[BG_LIKE_MIXED].name, "mixed") == 0;
}

static bg_stake stake_of(const bg_scenario *scenario, const bg_node *root) {
    if (scenario->gate.fields.at[BG_F_RATIO_OF])
        return (bg_stake)bg_choice(scenario, &scenario->gate.fields, BG_F_RATIO_OF);
    for (bg_holding_kind kind = 0; kind < BG_HOLDING_KINDS; kind++)
        if (bg_holdings_in(root, kind))
            return BG_OF_PURCHASE;
    return BG_OF_PLAN;
}

void bg_read_gate(bg_reader *reader, const bg_node *root) {
    const bg_node *section = bg_node_get(root, "gate");
    bg_scenario *scenario = reader->scenario;
    bg_gate *gate = &scenario->gate;
    bg_context context = {.section = BG_IN_GATE, .path = "gate", .origin = BG_WRITTEN};
    bg_read_fields(reader, section, context, &gate->fields);
    bg_complete_fields(reader, section, context, &gate->fields, NULL);
    read_conditions(reader, bg_node_get(section, "attest"));
    check_runway_line(reader);
    gate->stake = stake_of(scenario, root);

    const bg_value *candidate = bg_value_of(scenario, &gate->fields, BG_F_CANDIDATE);
    const bg_value *baseline = bg_value_of(scenario, &gate->fields, BG_F_BASELINE);
    int chosen = candidate->text       ? bg_find_option(reader, candidate)
                 : has_mixed(scenario) ? BG_LIKE_MIXED
                                       : BG_LIKE_OWN;
    int rival = baseline->text ? bg_find_option(reader, baseline) : -1;
    if (rival >= 0 && rival == chosen)
        bg_refuse(reader->diag, baseline->place, baseline->path,
                  "is the candidate itself. Name the option that it must beat.");
    if (reader->has_keep && chosen == (int)scenario->option_count - 1)
        bg_refuse(
            reader->diag, candidate->place, candidate->path,
            "`keep` is the candidate without its orders, so it cannot be the candidate. Name an "
            "option that buys.");
    gate->candidate = (size_t)MAX(chosen, 0);
    gate->rivals[0] = (size_t)MAX(rival, 0);
    gate->rival_count = rival >= 0;
}

#define refuse_at(reader, value, ...)                                                              \
    bg_refuse((reader)->diag, (value)->place, (value)->path, __VA_ARGS__)

// `terms` are an order's, or own's.
static void check_payment(bg_reader *reader, const bg_record *terms) {
    const bg_scenario *scenario = reader->scenario;
    const bg_value *payment = bg_value_of(scenario, terms, BG_F_PAYMENT);
    const bg_value *length = bg_value_of(scenario, terms, BG_F_FINANCE_MONTHS);
    if (payment->number == BG_FINANCED && !terms->at[BG_F_APR])
        refuse_at(reader, payment,
                  "a financed fleet needs own.apr, the loan's yearly rate. Add it.");
    if (payment->number == BG_LEASED && !terms->at[BG_F_LEASE_RATE])
        refuse_at(reader, payment,
                  "a lease needs own.lease_rate, the monthly payment as a share of "
                  "the price, such as 3%%. Add it.");
    if (payment->number == BG_LEASED && length->number > scenario->months)
        refuse_at(reader, length->origin == BG_WRITTEN ? length : payment,
                  "a lease of %s months is longer than the horizon of %d, which would hide what it "
                  "costs. Shorten finance_months, or raise horizon_months.",
                  bg_count(length->number).s, scenario->months);
}

static void check_month(bg_reader *reader, const bg_value *month, const char *verb) {
    if (month->number >= reader->scenario->months)
        refuse_at(reader, month,
                  "must be below the horizon of %d months. %s earlier, or raise horizon_months.",
                  reader->scenario->months, verb);
}

static void check_holding(bg_reader *reader, const bg_option *option, const bg_holding *holding) {
    const bg_scenario *scenario = reader->scenario;
    const bg_value *sale = bg_value_of(scenario, &holding->fields, BG_F_SELL_MONTH);
    const bg_value *term = bg_value_of(scenario, &holding->fields, BG_F_CONTRACT_MONTHS);
    const bg_class *gpu = &option->classes[holding->gpu_class];
    check_payment(reader, &holding->fields);
    check_month(reader, bg_value_of(scenario, &holding->fields, BG_F_HOLDING_MONTH),
                holding->kind == BG_ORDER ? "Order" : "Sign");
    if (holding->kind == BG_ORDER && sale->text && sale->number <= holding->month)
        refuse_at(reader, sale, "must be after the order's month, which is %d.", holding->month);
    if (holding->kind != BG_CONTRACT && bg_choice(scenario, &gpu->fields, BG_F_RENT_ONLY))
        bg_refuse(reader->diag, holding->place, holding->path,
                  "%s can only be rented. Name another `gpu`, or put it under rent.contracts.",
                  gpu->name);
    if (term->number > scenario->months)
        bg_refuse(
            reader->diag, term->origin == BG_WRITTEN ? term->place : holding->place, term->path,
            "a contract of %s months is longer than the horizon of %d, which would hide what it "
            "costs. Shorten it, or raise horizon_months.",
            bg_count(term->number).s, scenario->months);
}

static void check_tax(bg_reader *reader, const bg_record *terms) {
    const bg_scenario *scenario = reader->scenario;
    if (bg_matters(scenario, terms, BG_F_TAX_RATE) && bg_base(scenario, terms, BG_F_BURN) > 0 &&
        !bg_written(scenario, terms, BG_F_TAX_FROM))
        bg_refuse(
            reader->diag, bg_value_of(scenario, terms, BG_F_TAX_RATE)->place, "tax.from_month",
            "is needed, because the company burns cash and would otherwise live on tax refunds. "
            "Say in which month it starts to pay tax.");
}

void bg_check_terms(bg_reader *reader, const bg_option *option) {
    const bg_scenario *scenario = reader->scenario;
    const bg_record *terms = &option->terms;
    if (terms->at[BG_F_FISCAL_YEAR] && !terms->at[BG_F_START])
        refuse_at(reader, bg_value_of(scenario, terms, BG_F_FISCAL_YEAR),
                  "needs the date of month 0. Add it, as `start: 2027-01`.");
    if (bg_matters(scenario, terms, BG_F_DISCOUNT_RATE) &&
        bg_matters(scenario, terms, BG_F_COST_OF_CAPITAL))
        refuse_at(reader, bg_value_of(scenario, terms, BG_F_COST_OF_CAPITAL),
                  "prices the same thing as discount_rate, so the two would count it twice. Keep "
                  "discount_rate, and remove this.");
    if (!option->lists_orders)
        check_payment(reader, terms);
    check_month(reader, bg_value_of(scenario, terms, BG_F_ORDER_MONTH), "Order");
    for (size_t i = 0; i < option->holding_count; i++)
        check_holding(reader, option, &option->holdings[i]);
    check_tax(reader, terms);
}

// Only where the file says what is to be owned, and the gate does not name this option.
void bg_spare_rented_rows(const bg_reader *reader, bg_option *option) {
    const bg_scenario *scenario = reader->scenario;
    if (option == bg_candidate(scenario) ||
        (scenario->gate.rival_count > 0 && option == bg_baseline(scenario)) ||
        option->lists_orders || !has_mixed(scenario))
        return;
    for (bg_row *row = option->rows; row < option->rows + option->row_count; row++) {
        const bg_record *gpu = &option->classes[row->gpu_class].fields;
        const bool can_cost = gpu->at[BG_F_NODE_PRICE] &&
                              (gpu->at[BG_F_NODE_KW] || !bg_pays_for_power(scenario, option));
        if (!can_cost && row->gpu_class == row->written_class &&
            bg_choice(scenario, &row->fields, BG_F_SOURCING) != BG_SOURCE_OWN)
            row->marked = false;
    }
}

void bg_check_fleet(bg_reader *reader, const bg_option *option) {
    for (const bg_holding *owned = option->holdings;
         owned < option->holdings + option->holding_count; owned++) {
        const bg_class *gpu = &option->classes[owned->gpu_class];
        if (!owned->held || owned->kind == BG_CONTRACT)
            continue;
        if (owned->kind == BG_ORDER && !owned->fields.at[BG_F_NODE_PRICE])
            bg_require_figure(reader, gpu, BG_F_NODE_PRICE, owned->place, owned->path,
                              "costing its purchase");
        if (bg_pays_for_power(reader->scenario, option))
            bg_require_figure(reader, gpu, BG_F_NODE_KW, owned->place, owned->path,
                              "costing its hosting and power");
    }
}

void bg_choose_rivals(bg_reader *reader) {
    bg_scenario *scenario = reader->scenario;
    if (scenario->gate.rival_count == 0 && !bg_scenario_rank_rivals(scenario))
        bg_fail(reader->diag, "out of memory.");
    else if (scenario->gate.rival_count == 0)
        bg_refuse(reader->diag,
                  bg_value_of(scenario, &scenario->gate.fields, BG_F_CANDIDATE)->place,
                  "gate.candidate",
                  "there is no other way to rent for it to beat. Choose another candidate, or name "
                  "a gate.baseline.");
}
