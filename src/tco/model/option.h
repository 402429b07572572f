// One option, from its rows to its totals.
#pragma once

#include "tco/model/capital.h"
#include "tco/model/rental.h"
#include "tco/model/service.h"

// Credits never exceed the month's GPU rent.
static void take_credits(const desk *d) {
    const desk own = *d;
    for (long m = 0; m < own.months; m++) {
        lanes rent = on_demand_rent(&own, m, own.outline->price) + own.rent_change[m];
        lanes credit = least(own.credits[m], most(rent, all(0)));
        own.change[m] -= credit;
        book(d, BG_LINE_CREDITS, m, -credit);
    }
}

static void add_extras(desk *d) {
    const lanes order = term(d, BG_F_ORDER_MONTH);
    bool credited = false;
    for (size_t i = 0; i < d->option->extra_count; i++) {
        const bg_extra *extra = &d->option->extras[i];
        if (!bg_extra_applies(extra, d->option))
            continue;
        lanes amount = field(d, &extra->fields, BG_F_EXTRA_AMOUNT);
        lanes start = field(d, &extra->fields, BG_F_EXTRA_MONTH);
        const window time =
            window_of(d, start, start + field(d, &extra->fields, BG_F_EXTRA_MONTHS));
        if (extra->payer == BG_FOR_OWNERS)
            amount = when(below(start, order) | below(order, d->work.exit), amount);
        spread(d, d->change, most(amount, all(0)), &time, ADDING);
        book_spread(d, BG_LINE_EXTRAS, most(amount, all(0)), &time, NULL);
        if (!any(below(amount, all(0))))
            continue;
        clear_months(d->credits, 0, credited ? 0 : d->months);
        spread(d, d->credits, most(-amount, all(0)), &time, ADDING);
        credited = true;
    }
    if (credited)
        take_credits(d);
}

static void note_months(const desk *d, bool financed) {
    for (long m = 0; m < d->months; m++) {
        bg_month_account *month = &d->account->months[m];
        month->cash = d->sum->position[m][0] - (m > 0 ? d->sum->position[m - 1][0] : 0);
        month->owed = financed ? d->owed[m][0] : 0;
        for (bg_line line = 0; line < BG_LINE_COUNT; line++)
            if (line != BG_LINE_PURCHASE && line != BG_LINE_LOAN && line != BG_LINE_RESALE)
                month->expense += month->lines[line];
    }
}

// Leaves the cash paid so far in each month's position.
LANES_INLINE void add_up_changes(const desk *d, bool discounted) {
    lanes paid = all(0), cost = all(0), *restrict position = d->sum->own_position;
    const lanes *change = d->change, *work_paid = d->work.paid, *weights = d->discount.at + 1;
    const long months = d->months;
#pragma GCC unroll 4
    for (long m = 0; m < months; m++) {
        paid += change[m];
        cost += change[m] * weights[m];
        position[m] = work_paid[m] + paid;
    }
    d->sum->position = position;
    d->sum->own_cost += discounted ? cost : paid;
}

static lanes runway(const desk *d) {
    const totals *sum = d->sum;
    const lanes cash = term(d, BG_F_CASH) + sum->noise, burn = term(d, BG_F_BURN);
    const lanes raise = term(d, BG_F_RAISE), raise_month = term(d, BG_F_RAISE_MONTH);
    const lanes proceeds = when(below(sum->sold_at, d->month[d->months]), sum->proceeds);
    lanes first_short = all(INFINITY);
    for (long m = d->months - 1; m >= 0; m--) {
        lanes balance = cash - burn * d->month[m + 1] - sum->position[m] +
                        when(at_most(raise_month, d->month[m]), raise) +
                        when(at_most(sum->sold_at, d->month[m + 1]), proceeds);
        first_short = choose(below(balance, all(0)), d->month[m], first_short);
    }
    return first_short;
}

static void cost_changes(desk *d) {
    const bg_option *option = d->option;
    if (option->extra_count > 0)
        clear_months(d->rent_change, 0, d->months);
    if (option->has_fleet) {
        const fleet owned = fleet_of(d);
        sell(d, &owned);
        run_fleet(d, &owned);
        buy(d, &owned);
    } else {
        clear_months(d->change, 0, d->months);
    }
    rent_the_rest(d);
    if (option->extra_count > 0)
        add_extras(d);
    d->outline->discounted ? add_up_changes(d, true) : add_up_changes(d, false);
}

static void cost_option(desk *d, size_t index) {
    const bg_option *option = d->option = &d->scenario->options[index];
    d->outline = &d->costing->outlines[index];
    totals *sum = d->sum = &d->totals[index];
    if (BG_ITEMIZE)
        d->account = &d->ledger->accounts[index];
    if (BG_ITEMIZE || !d->outline->repeats_work)
        cost_work(d);
    sum->used_hours = d->work.used_hours;
    sum->h100_hours = d->work.h100_hours;
    sum->own_cost = d->work.cost;
    sum->noise = BG_ROUNDING * d->work.cost;
    sum->shared_cost = d->work.shared_cost;
    // The other figures of a fleet stay 0 in an option without one.
    sum->served = sum->capacity = sum->rented_rows = all(0);

    sum->position = d->work.paid;
    if (!d->outline->only_on_demand)
        cost_changes(d);
    sum->own_cost = unless_noise(sum->own_cost, sum->noise);
    sum->cash_out = unless_noise(sum->position[d->months - 1], sum->noise);

    bool financed = option->has_fleet && setting(d, BG_F_PAYMENT) == BG_FINANCED;
    if (BG_ITEMIZE)
        note_months(d, financed);
    if (d->scenario->has_company)
        sum->runway = runway(d);
    for (long m = 0; financed && m < d->months; m++)
        sum->own_position[m] += d->owed[m];
}
