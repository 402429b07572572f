// What the followed option has signed, as entries that every option has: orders as existing nodes,
// their loans and leases as extras, and contracts and reservations as signed contracts.
#include "review/draft.h"

#include "base/text.h"
#include "scenario/rewrite.h"

typedef struct {
    bg_draft *draft;
    const bg_holding_account *signing;
    const bg_record *fields;
    const char *path; // of the entry that stands for it
} carried;

static double base_of(const carried *it, bg_field_id id) {
    return bg_draft_base(it->draft, it->fields, id);
}

static double term_of(const carried *it, bg_field_id id) {
    return bg_draft_base(it->draft, &it->draft->review->option->terms, id);
}

static bool is_uncertain(const carried *it, bg_field_id id) {
    return bg_is_uncertain(it->draft->scenario, it->fields->at[id]);
}

static bool has_uncertain_price(const carried *it) {
    static const bg_field_id parts[] = {BG_F_NODE_PRICE, BG_F_FABRIC_PER_NODE, BG_F_SETUP_PER_NODE,
                                        BG_F_SALES_TAX,  BG_F_DOWN_PAYMENT,    BG_F_APR,
                                        BG_F_LEASE_RATE};
    bool uncertain = false;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        uncertain |= is_uncertain(it, parts[i]);
    return uncertain;
}

// Returns the new entry's path.
static const char *add_entry(bg_draft *draft, const char *list, const char *stem) {
    const char *name = bg_draft_new_name(draft, list, stem);
    bg_draft_append(draft, list, name, "");
    return bg_pool_printf(draft->pool, "%s.%s", list, name);
}

// An option with a `gpu` has moved the work, which the others have not.
static const char *add_nodes(bg_draft *draft, const char *list, const char *stem, size_t gpu_class,
                             size_t serves, double nodes) {
    const bg_option *followed = draft->review->option;
    const bg_row *work = bg_main_row(followed, serves, NULL);
    const char *path = add_entry(draft, list, stem);
    serves = work ? work->written_class : serves;
    bg_draft_set(draft, path, BG_F_HOLDING_GPU,
                 bg_yaml_text(followed->classes[gpu_class].name, draft->pool));
    if (serves != gpu_class)
        bg_draft_set(draft, path, BG_F_SERVES,
                     bg_yaml_text(followed->classes[serves].name, draft->pool));
    bg_draft_number(draft, path, BG_F_SIZE, nodes);
    return path;
}

// So much a month between two of the old scenario's times. NULL if none is left to pay.
static const char *add_payments(const carried *it, const char *what, double amount, double from,
                                double to) {
    bg_draft *draft = it->draft;
    from = fmax(from, draft->today);
    if (to - from <= BG_SLACK || amount == 0)
        return NULL;
    const char *path = add_entry(
        draft, "extras", bg_pool_printf(draft->pool, "%s %s", it->signing->holding->name, what));
    bg_draft_set(draft, path, BG_F_EXTRA_FOR, "all");
    bg_draft_number(draft, path, BG_F_EXTRA_AMOUNT, amount);
    if (from > draft->today)
        bg_draft_number(draft, path, BG_F_EXTRA_MONTH, from - draft->today);
    bg_draft_number(draft, path, BG_F_EXTRA_MONTHS, to - from);
    if (amount < 0)
        bg_draft_set(draft, path, BG_F_EXTRA_CASH, "true");
    return path;
}

static double leased_part(const carried *it) {
    return base_of(it, BG_F_PAYMENT) != BG_LEASED
               ? 0
               : it->signing->nodes * (it->signing->price + base_of(it, BG_F_FABRIC_PER_NODE)) *
                     (1 + base_of(it, BG_F_SALES_TAX));
}

static void carry_payments(const carried *it) {
    const bg_holding_account *order = it->signing;
    const double months = base_of(it, BG_F_FINANCE_MONTHS), rate = base_of(it, BG_F_APR) / 12;
    const bool financed = base_of(it, BG_F_PAYMENT) == BG_FINANCED;
    const double annuity = rate > 0 ? -expm1(-months * log1p(rate)) / rate : months;
    const char *path =
        financed ? add_payments(it, "loan",
                                order->capex * (1 - base_of(it, BG_F_DOWN_PAYMENT)) / annuity,
                                order->month, order->month + months)
                 : add_payments(it, "lease", leased_part(it) * base_of(it, BG_F_LEASE_RATE),
                                order->start, order->start + months);
    if (!path)
        return;
    if (financed)
        bg_draft_number(it->draft, path, BG_F_EXTRA_APR, 12 * rate);
    if (has_uncertain_price(it))
        bg_draft_ask(it->draft, path, BG_F_EXTRA_AMOUNT, "What is the monthly payment?");
    if (!financed && is_uncertain(it, BG_F_LEAD_MONTHS))
        bg_draft_ask(it->draft, path, BG_F_EXTRA_MONTHS, "How many payments are left?");
    bg_draft_note(it->draft, "Every option goes on paying %s.", path);
}

// The value falls at the one rate that leads to what the run expected of the sale.
static void carry_value(const carried *it, double value_today) {
    bg_draft *draft = it->draft;
    const bg_outturn *seen = &draft->review->outturn;
    const bg_holding_account *order = it->signing;
    const bool by_market = term_of(it, BG_F_RESALE) != BG_BOOK_VALUE;
    const double level = by_market ? bg_hardware_level_in(seen, draft->today) /
                                         bg_hardware_level_in(seen, order->month)
                                   : 1;
    bg_draft_number(draft, it->path, BG_F_VALUE, round(level * value_today / order->nodes));
    bg_draft_ask(draft, it->path, BG_F_VALUE, "What would one node sell for today?");
    if (value_today <= 0)
        return;
    const double years = (order->end - draft->today) / 12, steepest = -0.999999;
    const double trend = fmax(steepest, pow(order->value_left / value_today, 1 / years) - 1);
    if (!by_market ||
        !(is_uncertain(it, BG_F_RESIDUAL_VALUE) || is_uncertain(it, BG_F_USEFUL_LIFE))) {
        bg_draft_number(draft, it->path, BG_F_VALUE_TREND, trend);
        return;
    }
    const bg_forecast *plans = &draft->review->forecast;
    const double serving = fmax(0, order->end - fmax(order->start, draft->today));
    g_autofree double *trends = g_new(double, BG_REVIEW_PLANS);
    for (size_t plan = 0; plan < BG_REVIEW_PLANS; plan++) {
        const double residual = bg_forecast_value(plans, it->fields->at[BG_F_RESIDUAL_VALUE], plan),
                     life = bg_forecast_value(plans, it->fields->at[BG_F_USEFUL_LIFE], plan);
        trends[plan] = fmax(-0.9999, pow(residual, serving / life / years) - 1);
    }
    bg_draft_set(draft, it->path, BG_F_VALUE_TREND,
                 bg_draft_spread(draft, trends, BG_REVIEW_PLANS, trend, BG_F_VALUE_TREND));
}

// Existing nodes have one price for support, so the change when the warranty ends is an extra.
static void carry_support(const carried *it) {
    bg_draft *draft = it->draft;
    const bg_holding_account *order = it->signing;
    const bg_record *terms = &draft->review->option->terms;
    const double expiry = order->start + base_of(it, BG_F_WARRANTY_MONTHS),
                 monthly = order->capex / 12 * bg_grown(draft, terms, BG_F_INFLATION),
                 later = monthly * term_of(it, BG_F_LATER_SUPPORT),
                 now = expiry > draft->today ? monthly * term_of(it, BG_F_SUPPORT) : later;
    if (now > 0)
        bg_draft_number(draft, it->path, BG_F_NODE_SUPPORT, now / order->nodes);
    const char *step = add_payments(it, "after warranty", later - now, expiry, order->end);
    if (step)
        bg_draft_note(draft, "%s is the change in support when the warranty ends%s.", step,
                      bg_matters(draft->scenario, terms, BG_F_INFLATION)
                          ? ". Inflation from today on is not carried into it"
                          : "");
}

static void carry_dates(const carried *it, bool is_taxed) {
    bg_draft *draft = it->draft;
    const bg_holding_account *order = it->signing;
    const bool leased = base_of(it, BG_F_PAYMENT) == BG_LEASED,
               retires = base_of(it, BG_F_END_OF_LIFE) == BG_RETIRE,
               in_doubt = is_uncertain(it, BG_F_LEAD_MONTHS), awaited = order->start > draft->today;
    const char *delivery = awaited
                               ? bg_draft_shifted(draft, it->fields->at[BG_F_LEAD_MONTHS],
                                                  draft->today - order->month, BG_PAST_IS_RULED_OUT)
                               : NULL;
    if (delivery)
        bg_draft_set(draft, it->path, BG_F_DELIVERY_MONTH, delivery);
    else if (leased || retires || is_taxed || in_doubt || awaited)
        bg_draft_number(draft, it->path, BG_F_DELIVERY_MONTH, order->start - draft->today);
    if (in_doubt)
        bg_draft_ask(draft, it->path, BG_F_DELIVERY_MONTH,
                     "In how many months do they enter service, or how many ago, as a negative?");
    if (leased)
        bg_draft_number(draft, it->path, BG_F_SERVICE_MONTHS,
                        fmin(base_of(it, BG_F_FINANCE_MONTHS),
                             retires ? base_of(it, BG_F_USEFUL_LIFE) : INFINITY));
    else if (retires)
        bg_draft_set(draft, it->path, BG_F_SERVICE_MONTHS,
                     bg_draft_shifted(draft, it->fields->at[BG_F_USEFUL_LIFE], 0, BG_PAST_IS_NOW));
    if (it->fields->at[BG_F_SELL_MONTH])
        bg_draft_number(draft, it->path, BG_F_SELL_MONTH,
                        base_of(it, BG_F_SELL_MONTH) - draft->today);
}

static void note_rows_that_join(const carried *it) {
    const bg_option *followed = it->draft->review->option;
    for (const bg_row *row = followed->rows; row < followed->rows + followed->row_count; row++)
        if (row->gpu_class == it->signing->holding->serves && row->pooled && !row->owned &&
            row->planned_end > it->draft->today)
            bg_draft_note(it->draft,
                          "'%s' was only rented, but may use the nodes now: existing ones serve "
                          "all of their class's on-demand work.",
                          row->name);
}

static void carry_order(carried *it, double value_today) {
    bg_draft *draft = it->draft;
    const bg_holding_account *order = it->signing;
    const bg_holding *about = order->holding;
    const double basis = order->capex - leased_part(it);
    const bool is_taxed =
        basis > 0 && bg_matters(draft->scenario, &draft->review->option->terms, BG_F_TAX_RATE);
    if (order->end > draft->today) {
        it->path = add_nodes(draft, "existing", about->name, about->gpu_class, about->serves,
                             order->nodes);
        bg_draft_note(
            draft, "The order of %s is now %s: %s %s node%s, %s.",
            bg_scenario_month(draft->scenario, order->month).s, it->path, bg_plain(order->nodes).s,
            draft->review->option->classes[about->gpu_class].name, bg_plural(order->nodes),
            order->start > draft->today ? "still to be delivered" : "in service");
        if (order->month >= BG_MONTHS_PER_SHOCK && (about->by_cover || about->if_rent_above > 0))
            bg_draft_ask(draft, it->path, BG_F_SIZE, "How many nodes were ordered?");
        if (base_of(it, BG_F_PAYMENT) != BG_LEASED)
            carry_value(it, value_today);
        carry_support(it);
        carry_dates(it, is_taxed);
        note_rows_that_join(it);
    }
    if (it->path && is_taxed) {
        bg_draft_number(draft, it->path, BG_F_TAX_BASIS, basis / order->nodes);
        bg_draft_number(draft, it->path, BG_F_WRITE_OFF_MONTHS,
                        base_of(it, BG_F_DEPRECIATION_MONTHS));
        if (has_uncertain_price(it))
            bg_draft_ask(draft, it->path, BG_F_TAX_BASIS, "What did one node cost, all told?");
    }
    carry_payments(it);
}

// `price` is what the scenario quoted for month 0, and `share` the part of it that is paid.
static void add_contract(bg_draft *draft, const char *path, bg_ref price, double share, int locked,
                         double end) {
    const double left = ceil(fmin(end, draft->scenario->months) - BG_SLACK) - draft->today;
    const bg_outturn *seen = &draft->review->outturn;
    const bool was_seen =
        price == seen->priced->price && !isnan(seen->actuals->of[BG_RENT_SEEN][locked]);
    bg_draft_number(draft, path, BG_F_CONTRACT_MONTHS, left);
    bg_draft_number(draft, path, BG_F_CONTRACT_PRICE, share * bg_rent_in(seen, price, locked));
    if (!was_seen && (locked > 0 || bg_is_uncertain(draft->scenario, price)))
        bg_draft_ask(draft, path, BG_F_CONTRACT_PRICE, "At what price a GPU-hour was it signed?");
    bg_draft_note(draft, "Every option goes on paying %s, to the end of %s.", path,
                  bg_scenario_month(draft->scenario, draft->today + (int)left - 1).s);
}

static void carry_contract(const carried *it) {
    bg_draft *draft = it->draft;
    const bg_holding_account *term = it->signing;
    const bg_holding *about = term->holding;
    const char *path =
        add_nodes(draft, "rent.signed", bg_pool_printf(draft->pool, "current %s", about->name),
                  about->gpu_class, about->serves, term->nodes);
    add_contract(draft, path, about->price, 1 - draft->scenario->values[about->discount].number,
                 term->month, term->end);
    if (bg_is_uncertain(draft->scenario, about->discount))
        bg_draft_ask(draft, path, BG_F_CONTRACT_PRICE, "At what price a GPU-hour was it signed?");
    if (base_of(it, BG_F_PREPAY) > 0)
        bg_draft_number(draft, path, BG_F_PREPAY, base_of(it, BG_F_PREPAY));
    if (is_uncertain(it, BG_F_PREPAY))
        bg_draft_ask(draft, path, BG_F_PREPAY, "What share of it was paid on signing?");
    if (about->by_cover && term->month >= BG_MONTHS_PER_SHOCK)
        bg_draft_ask(draft, path, BG_F_SIZE, "How many nodes were reserved?");
}

// The row goes on demand, above a contract for the reserved nodes.
static void carry_reservation(bg_draft *draft, const bg_row *row) {
    const bg_record *terms = &draft->review->option->terms;
    const int step = bg_choice(draft->scenario, terms, BG_F_REPRICE_MONTHS),
              first = (int)(row->planned_start + BG_SLACK),
              locked = step > 0 ? first + (draft->today - 1 - first) / step * step : first;
    const double end = step > 0 ? fmin(row->planned_end, locked + step) : row->planned_end;
    const bg_ref price = row->reserved_price ? row->reserved_price : row->price;
    const double share =
        row->reserved_price ? 1 : 1 - bg_draft_base(draft, terms, BG_F_RESERVED_DISCOUNT);
    const char *whole = bg_whole_row_path(draft, row);
    if (end <= draft->today || !bg_node_at(draft->root, whole))
        return;
    add_contract(draft,
                 add_nodes(draft, "rent.signed", row->name, row->gpu_class, row->gpu_class,
                           row->planned_nodes),
                 price, share, locked, end);
    bg_draft_set(draft, whole, BG_F_ROW_TERM, BG_FIELDS[BG_F_TERM].choices[BG_ON_DEMAND]);
    bg_draft_note(
        draft,
        "%s is on demand now, over the nodes reserved for it, which count in whole months "
        "and which other work may use too.%s",
        whole,
        end < fmin(row->planned_end, draft->scenario->months) || row->kind == BG_RUN
            ? " Later reservations for it are not carried over: to weigh them, add an "
              "entry to rent.contracts."
            : "");
}

void bg_carry_commitments(bg_draft *draft) {
    const guint earlier_edits = draft->edits->len;
    const bg_outturn *seen = &draft->review->outturn;
    const bg_option *followed = seen->option;
    for (size_t i = 0; i < seen->account->holding_count; i++) {
        const bg_holding_account *signing = &seen->account->holdings[i];
        const bg_holding *written =
            bg_account_of(draft->review->study, followed)->holdings[i].holding;
        carried it = {draft, signing, &written->fields, NULL};
        if (signing->month >= draft->today || signing->nodes == 0 || bg_is_sunk(written))
            continue;
        if (written->kind == BG_ORDER)
            carry_order(&it, seen->if_sold->holdings[i].value_left);
        else if (signing->end > draft->today)
            carry_contract(&it);
    }
    for (const bg_row *row = followed->rows; row < followed->rows + followed->row_count; row++)
        if (!row->pooled && row->term == BG_RESERVED && row->planned_nodes > 0 &&
            row->planned_start < draft->today - BG_SLACK)
            carry_reservation(draft, row);
    bg_draft_join_edits(draft, earlier_edits, "existing");
    bg_draft_join_edits(draft, earlier_edits, "rent.signed");
    bg_draft_join_edits(draft, earlier_edits, "extras");
}
