// Warnings about a scenario that is valid but may mislead.
#include "base/calendar.h"
#include "base/text.h"
#include "scenario/lint/lint.h"
#include "tco/gate.h"
#include "tco/review.h"
#include "tco/sizing.h"
#include "tco/vendors.h"

#include <math.h>
#include <string.h>

enum { MONTHS_UNTIL_STALE = 6, CATALOG_NODE_SIZE = 8 };
// An owned row has "much" work outside the fleet's service when it has this share there.
static const double MUCH = 0.2;

static void check_memory(bg_reader *reader, const bg_option *option, const bg_row *row) {
    const bg_scenario *scenario = reader->scenario;
    const bg_class *gpu = &option->classes[row->gpu_class];
    double needed = bg_gpus_to_hold(scenario, option, row);
    double planned = row->planned_nodes * bg_base(scenario, &gpu->fields, BG_F_GPUS_PER_NODE);
    if (row->width > 0 && planned < needed)
        bg_warn(reader->diag, row->place, row->path,
                "is planned on %s %s GPUs, but its training state needs %s to fit in memory. "
                "Shorten `days` to run it wider; the GPU-hours stay the same.",
                bg_count(planned).s, gpu->name, bg_count(needed).s);
}

static void check_horizon(bg_reader *reader, const bg_row *row) {
    int months = reader->scenario->months;
    double late = row->planned_end - fmax(row->planned_start, months);
    if (late > BG_SLACK && row->gpu_hours > 0)
        bg_warn(reader->diag, row->place, row->path,
                "runs to month %s, past the horizon of %d, so %s of its work is left out.%s",
                bg_plain(row->planned_end).s, months,
                bg_percent(bg_work_left_out(reader->scenario, row).share).s,
                row->fields.at[BG_F_START_MONTH] || row->planned_start == 0
                    ? ""
                    : " With no start_month it starts where the row above ends.");
}

// `own` owns every row whatever the file says, so beside `mixed` there is nothing to mend in it.
static bool is_bystander(const bg_scenario *scenario, const bg_option *option) {
    return option == &scenario->options[BG_LIKE_OWN] && option != bg_baseline(scenario) &&
           strcmp(bg_candidate(scenario)->name, "mixed") == 0;
}

static void check_overflow_term(bg_reader *reader, const bg_option *option, const bg_row *row) {
    double start = INFINITY, end = 0, last = fmin(row->planned_end, reader->scenario->months);
    for (const bg_holding *owned = option->holdings;
         owned < option->holdings + option->holding_count; owned++) {
        if (owned->held && owned->kind != BG_CONTRACT && owned->serves == row->gpu_class) {
            start = fmin(start, owned->planned_start);
            end = fmax(end, owned->planned_end);
        }
    }
    double outside = 1 - fmax(0, fmin(last, end) - fmax(row->planned_start, start)) /
                             (last - row->planned_start);
    if (row->owned && row->term != BG_ON_DEMAND && last > row->planned_start && outside > MUCH)
        bg_warn(reader->diag, row->place, row->path,
                "under '%s', %s of it falls outside the fleet's service and is costed on demand, "
                "not %s. Split that part into a rented row.",
                option->name, bg_percent(outside).s, BG_FIELDS[BG_F_TERM].choices[row->term]);
}

// An owned row's overflow is rented on demand whatever its term, while the baseline reserves it
// all.
static void check_overflow_width(bg_reader *reader, const bg_option *candidate, const bg_row *row) {
    const bg_option *baseline = bg_baseline(reader->scenario);
    const size_t index = (size_t)(row - candidate->rows);
    if (!row->owned || index >= baseline->row_count || baseline->rows[index].pooled ||
        baseline->rows[index].term != BG_RESERVED || candidate->holds[BG_CONTRACT])
        return;
    double held = 0, peak = 0;
    for (const bg_holding *it = candidate->holdings;
         it < candidate->holdings + candidate->holding_count; it++) {
        if (!it->held || it->serves != row->gpu_class)
            continue;
        held += it->by_cover ? INFINITY : it->nodes * it->planned_worth;
        peak = fmax(peak, bg_peak_width(candidate, it));
    }
    if (row->width - held > MUCH * peak)
        bg_warn(
            reader->diag, row->place, row->path,
            "'%s' reserves it, but '%s' owns %s of its %s nodes and rents the rest on demand, so "
            "the comparison is unfair to buying. To let both reserve, use rent.contracts%s.",
            baseline->name, candidate->name, bg_plain(held).s, bg_plain(row->width).s,
            row->term == BG_RESERVED ? " in place of the `reserved` term" : "");
}

static void check_price(bg_reader *reader, bg_ref price_ref, bg_ref checked_ref) {
    const bg_scenario *scenario = reader->scenario;
    const bg_value *price = &scenario->values[price_ref], *checked = &scenario->values[checked_ref];
    bg_place place = price->origin == BG_WRITTEN ? price->place : whole_file(reader);
    if (checked->text && checked->origin == price->origin &&
        scenario->start - checked->number > MONTHS_UNTIL_STALE)
        bg_warn(reader->diag, place, price->path,
                "this price is from %s, more than six months older than the start in %s. Get a "
                "current quote, and set it.",
                bg_month_name((int)checked->number).s, bg_month_name(scenario->start).s);
    if (price->origin == BG_FROM_CATALOG && !bg_in_dollars(scenario))
        bg_warn(reader->diag, place, price->path,
                "this price is the catalog's, in dollars, and is not converted. Set it in your own "
                "currency.");
}

static void check_discount(bg_reader *reader, const bg_option *option, const bg_row *row) {
    const bg_scenario *scenario = reader->scenario;
    const bg_value *price = &scenario->values[row->price];
    const bg_value *quote = &scenario->values[row->reserved_price];
    bg_field_id id = row->term == BG_SPOT ? BG_F_SPOT_DISCOUNT : BG_F_RESERVED_DISCOUNT;
    if (row->pooled || row->term == BG_API)
        return;
    if (row->term == BG_RESERVED && row->reserved_price) {
        if (quote->number > price->number)
            bg_warn(reader->diag, quote->origin == BG_WRITTEN ? quote->place : whole_file(reader),
                    quote->path, "is above the on-demand price, %s. Check both.", price->path);
    } else if (!bg_written(scenario, &option->terms, id)) {
        bg_warn(reader->diag, whole_file(reader), bg_value_of(scenario, &option->terms, id)->path,
                "is not given, so %s rent is costed at the on-demand price. Set it.",
                BG_FIELDS[BG_F_TERM].choices[row->term]);
    }
}

static void check_vendor(bg_reader *reader, const bg_option *option, const bg_value *name) {
    const bg_vendor *vendor = bg_option_vendor(option, name->text);
    g_autofree char *objection =
        vendor ? bg_vendor_objection(reader->scenario, &option->terms, vendor) : NULL;
    if (objection)
        warn_at(reader, name,
                "%s does not meet the scenario's requirements: %s. Choose another, or record the "
                "facts under `vendors`.",
                name->text, objection);
}

static void check_purchase(bg_reader *reader, const bg_option *option, const bg_holding *order) {
    const bg_scenario *scenario = reader->scenario;
    const bg_class *gpu = &option->classes[order->gpu_class];
    const bg_record *fields = &gpu->fields;
    check_price(reader, order->fields.at[BG_F_NODE_PRICE], fields->at[BG_F_NODE_PRICE_CHECKED]);
    if (bg_choice(scenario, fields, BG_F_CONSUMER))
        bg_warn(reader->diag, whole_file(reader), NULL,
                "%s is a consumer card: its warranty and driver licence exclude use in a data "
                "centre. Check both before buying.",
                gpu->name);
    const bg_value *size = bg_value_of(scenario, fields, BG_F_GPUS_PER_NODE);
    const bg_value *figures[] = {bg_value_of(scenario, &order->fields, BG_F_NODE_PRICE),
                                 bg_value_of(scenario, fields, BG_F_NODE_KW)};
    for (size_t i = 0; i < (bg_pays_for_power(scenario, option) ? 2 : 1); i++)
        if (size->number != CATALOG_NODE_SIZE && figures[i]->origin == BG_FROM_CATALOG)
            warn_at(reader, size, "the catalog's %s is for a node of %d GPUs. Set yours.",
                    figures[i]->path, CATALOG_NODE_SIZE);
    const bg_value *payment = bg_value_of(scenario, &order->fields, BG_F_PAYMENT);
    const char *debt = payment->number == BG_LEASED ? "lease" : "loan";
    if (payment->number != BG_CASH && !bg_matters(scenario, &option->terms, BG_F_DISCOUNT_RATE) &&
        (bg_matters(scenario, &option->terms, BG_F_COST_OF_CAPITAL) ||
         bg_matters(scenario, &scenario->options[BG_LIKE_OWN].terms, BG_F_COST_OF_CAPITAL)))
        warn_at(reader, payment,
                "cost_of_capital cannot compare a %s with cash fairly, because the %s's "
                "interest replaces it. Use discount_rate instead.",
                debt, debt);
}

static void check_option(bg_reader *reader, const bg_option *option) {
    const bg_scenario *scenario = reader->scenario;
    for (const bg_row *row = option->rows; row < option->rows + option->row_count; row++) {
        check_memory(reader, option, row);
        check_horizon(reader, row);
        if (!is_bystander(scenario, option))
            check_overflow_term(reader, option, row);
        check_price(reader, row->price, row->price_checked);
        check_vendor(reader, option, bg_value_of(scenario, &row->fields, BG_F_ROW_VENDOR));
        check_discount(reader, option, row);
    }
    for (const bg_holding *holding = option->holdings;
         holding < option->holdings + option->holding_count; holding++) {
        if (holding->held && holding->kind == BG_ORDER)
            check_purchase(reader, option, holding);
        if (holding->held && holding->kind == BG_CONTRACT)
            check_price(reader, holding->price, holding->price_checked);
    }
    const bg_record *terms = &option->terms;
    check_vendor(reader, option, bg_value_of(scenario, terms, BG_F_VENDOR));
    if (option->has_fleet && bg_matters(scenario, terms, BG_F_ELECTRICITY) &&
        bg_matters(scenario, terms, BG_F_HOSTING) &&
        bg_choice(scenario, terms, BG_F_HOSTING_COVERS) != BG_SPACE_ONLY)
        warn_at(reader, bg_value_of(scenario, terms, BG_F_ELECTRICITY),
                "all-in hosting includes power, so electricity may be counted twice. If hosting is "
                "for space alone, set `hosting_covers: space`.");
}

static void compare_terms(bg_reader *reader, const bg_option *candidate,
                          const bg_option *baseline) {
    for (size_t i = 0; candidate->has_fleet && i < MIN(candidate->row_count, baseline->row_count);
         i++) {
        const bg_row *ours = &candidate->rows[i], *theirs = &baseline->rows[i];
        if (!ours->owned && !theirs->owned && ours->term != theirs->term &&
            strcmp(ours->name, theirs->name) == 0)
            bg_warn(reader->diag, ours->place, ours->path,
                    "'%s' rents it %s and '%s' rents it %s, so part of the saving is the term's, "
                    "not the fleet's. Give the row its own `term`.",
                    candidate->name, BG_FIELDS[BG_F_TERM].choices[ours->term], baseline->name,
                    BG_FIELDS[BG_F_TERM].choices[theirs->term]);
    }
}

static void check_comparison(bg_reader *reader) {
    const bg_scenario *scenario = reader->scenario;
    const bg_option *candidate = bg_candidate(scenario);
    bool only_on_demand = true, only_reserved = true;
    for (const bg_option *option = scenario->options;
         option < scenario->options + scenario->option_count; option++) {
        g_autofree char *unequal = bg_unequal_work(scenario, candidate, option);
        if (unequal)
            bg_warn(reader->diag, option->place.file ? option->place : whole_file(reader), NULL,
                    "%s", unequal);
        only_on_demand &= option->has_fleet ||
                          !(option->holds[BG_CONTRACT] || bg_leaves_out(option, BG_CONTRACT));
        for (size_t i = 0; !option->has_fleet && i < option->row_count; i++) {
            only_on_demand &= option->rows[i].term == BG_ON_DEMAND;
            only_reserved &= option->rows[i].term == BG_RESERVED;
        }
    }
    compare_terms(reader, candidate, bg_baseline(scenario));
    for (size_t i = 0; i < candidate->row_count; i++)
        check_overflow_width(reader, candidate, &candidate->rows[i]);
    if (only_on_demand && candidate->has_fleet)
        bg_warn(reader->diag, whole_file(reader), NULL,
                "on demand is the only way to rent here, which flatters buying. Add a contract to "
                "beat, with your own discount or price: `rent: {contracts: [{name: yearly, months: "
                "12, renew: true, discount: 20%%}]}`.");
    if (only_reserved && candidate->has_fleet)
        bg_warn(reader->diag, whole_file(reader), NULL,
                "reserving is the only way to rent here. It pays for idle hours, so on demand may "
                "be harder to beat. Add it: `options: {on-demand: {like: rent, set: {rent.term: "
                "on-demand}}}`.");
    if (!candidate->has_fleet && !bg_leaves_out(candidate, BG_ORDER) &&
        !scenario->gate.fields.at[BG_F_CANDIDATE])
        bg_warn(reader->diag, whole_file(reader), NULL,
                "the candidate, '%s', owns no nodes, so there is no purchase to judge. Check "
                "`sourcing` and %s.",
                candidate->name, candidate->lists_orders ? "own.orders" : "own.nodes");

    double order = candidate->order_month;
    double longest = bg_gate_threshold(scenario, BG_PAYBACK_LINE).limit;
    if (order + longest > scenario->months)
        bg_warn(
            reader->diag, whole_file(reader), "gate.max_payback_months",
            "the horizon is too short to tell: it ends %s month%s after the order, so a payback "
            "between then and %s months cannot be seen, and fails. "
            "Lengthen the horizon, or lower this line.",
            bg_plain(scenario->months - order).s, bg_plural(scenario->months - order),
            bg_plain(longest).s);
}

void bg_advise(bg_reader *reader) {
    const bg_scenario *scenario = reader->scenario;
    for (size_t i = 0; i < scenario->option_count; i++)
        check_option(reader, &scenario->options[i]);
    check_comparison(reader);
    g_autoptr(GPtrArray) forgotten = bg_costs_left_at_zero(scenario);
    g_autofree char *list = bg_join_words(forgotten, "and");
    if (forgotten->len > 0)
        bg_warn(reader->diag, whole_file(reader), NULL,
                "these costs of owning were left at 0: %s. Fill them in, or write 0 where that is "
                "true.",
                list);
}
