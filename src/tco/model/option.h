// One option, from its rows to its totals.
#pragma once

#include "tco/model/capital.h"

LANES_INLINE void spread(const desk *d, lanes *by_month, lanes monthly, lanes start, lanes end,
                         bg_line line) {
    span months = span_of(d, start, end);
    for (int m = months.first; m < months.end; m++) {
        lanes amount = monthly * overlap(d, start, end, m);
        by_month[m] += amount;
        if (line != BG_LINE_CREDITS)
            book(d, line, m, amount);
    }
}

static void add_extras(const desk *d) {
    const lanes order = term(d, BG_F_ORDER_MONTH);
    clear_months(d, d->credits);
    for (size_t i = 0; i < d->option->extra_count; i++) {
        const bg_extra *extra = &d->option->extras[i];
        if (!bg_extra_applies(extra, d->option))
            continue;
        lanes amount = field(d, &extra->fields, BG_F_EXTRA_AMOUNT);
        lanes start = field(d, &extra->fields, BG_F_EXTRA_MONTH);
        lanes end = start + field(d, &extra->fields, BG_F_EXTRA_MONTHS);
        if (extra->payer == BG_FOR_OWNERS)
            amount = when(below(start, order) | below(order, d->sum->exit), amount);
        if (any(below(all(0), amount)))
            spread(d, d->cash, most(amount, all(0)), start, end, BG_LINE_EXTRAS);
        if (any(below(amount, all(0))))
            spread(d, d->credits, most(-amount, all(0)), start, end, BG_LINE_CREDITS);
    }
    for (int m = 0; m < d->months; m++) {
        lanes credit = least(d->credits[m], most(d->rent[m], all(0)));
        d->rent[m] -= credit;
        book(d, BG_LINE_CREDITS, m, -credit);
    }
}

static void fill_shared(const desk *d) {
    const lanes exit = d->sum->exit;
    const lanes storage = term(d, BG_F_HOT_TB) * term(d, BG_F_HOT_PRICE) +
                          term(d, BG_F_OBJECT_TB) * term(d, BG_F_OBJECT_PRICE);
    clear_months(d, d->shared);
    spread(d, d->shared, storage, all(0), exit, BG_LINE_STORAGE);
    for (size_t i = 0; i < d->option->row_count; i++) {
        const bg_row *row = &d->option->rows[i];
        if (row->kind != BG_PREPROCESSING)
            continue;
        lanes bill = stream_hours(d, row) * field(d, &row->fields, BG_F_CORE_HOURS) *
                     field(d, &row->fields, BG_F_CORE_PRICE);
        lanes months = field(d, &row->fields, BG_F_DAYS) * (24 / BG_HOURS_PER_MONTH);
        spread(d, d->shared, bill / months, d->shapes[i].start, least(d->shapes[i].end, exit),
               BG_LINE_CPU);
    }
}

static void note_month(const desk *d, int m, lanes cash, bool financed) {
    bg_month_account *month = &d->account->months[m];
    month->cash = cash[0];
    month->owed = financed ? d->owed[m][0] : 0;
    for (bg_line line = 0; line < BG_LINE_COUNT; line++)
        if (line != BG_LINE_PURCHASE && line != BG_LINE_LOAN && line != BG_LINE_RESALE)
            month->expense += month->lines[line];
}

// Leaves the cash paid so far in each month's position.
static void add_up_months(const desk *d, bool financed) {
    const double usual_hours = d->option->usual_hours;
    const lanes overhead_per_hour =
        (term(d, BG_F_EGRESS_TB) * term(d, BG_F_EGRESS_PRICE) + term(d, BG_F_RENT_LABOR)) *
        (usual_hours > 0 ? 1 / usual_hours : 0);
    lanes own_cost = all(0), shared_cost = all(0), paid = all(0), *position = d->sum->position;
    for (int m = 0; m < d->months; m++) {
        lanes overhead = overhead_per_hour * d->rented_hours[m];
        lanes own = d->rent[m] + overhead + d->cash[m], shared = d->shared[m];
        own_cost += own * month_weight(d, m);
        shared_cost += shared * month_weight(d, m);
        position[m] = paid += own + shared;
        book(d, BG_LINE_OVERHEAD, m, overhead);
        if (BG_ITEMIZE)
            note_month(d, m, own + shared, financed);
    }
    d->sum->own_cost += own_cost;
    d->sum->shared_cost = shared_cost;
    d->sum->cash_out = paid;
}

static lanes runway(const desk *d) {
    const totals *sum = d->sum;
    const lanes cash = term(d, BG_F_CASH), burn = term(d, BG_F_BURN);
    const lanes raise = term(d, BG_F_RAISE), raise_month = term(d, BG_F_RAISE_MONTH);
    const lanes proceeds = when(below(sum->sold_at, d->month[d->months]), sum->proceeds);
    lanes first_short = all(INFINITY);
    for (int m = d->months - 1; m >= 0; m--) {
        lanes balance = cash - burn * d->month[m + 1] - sum->position[m] +
                        when(at_most(raise_month, d->month[m]), raise) +
                        when(at_most(sum->sold_at, d->month[m + 1]), proceeds);
        first_short = choose(below(balance, all(0)), d->month[m], first_short);
    }
    return first_short;
}

static void cost_option(desk *d, size_t index) {
    const bg_option *option = d->option = &d->scenario->options[index];
    totals *sum = d->sum = &d->totals[index];
    *sum = (totals){.exit = d->month[d->months], .position = sum->position};
    if (option->terms.at[BG_F_EXIT_MONTH])
        sum->exit = least(sum->exit, term(d, BG_F_EXIT_MONTH));
    fill_growth(d, &d->discount, BG_F_DISCOUNT_RATE, -1);
    fill_index(d);
    shape_rows(d);
    if (BG_ITEMIZE) {
        d->account = &d->ledger->accounts[index];
        note_shapes(d, d->account->rows);
    }

    rent_rows(d);
    clear_months(d, d->cash);
    if (option->has_fleet)
        own_fleet(d);
    if (option->extra_count > 0)
        add_extras(d);
    fill_shared(d);

    bool financed = option->has_fleet && setting(d, BG_F_PAYMENT) == BG_FINANCED;
    add_up_months(d, financed);
    if (d->scenario->has_company)
        sum->runway = runway(d);
    for (int m = 0; financed && m < d->months; m++)
        sum->position[m] += d->owed[m];
}
