// One option, from its rows to its totals.
#pragma once

#include "tco/model/capital.h"
#include "tco/model/rental.h"

static void add_extras(const desk *d) {
    const lanes order = term(d, BG_F_ORDER_MONTH);
    lanes *charges = d->weighted;
    clear_months(d->credits, 0, d->months);
    clear_months(charges, 0, d->months);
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
        spread(d, charges, most(amount, all(0)), &time, ADDING);
        spread(d, d->credits, most(-amount, all(0)), &time, ADDING);
    }
    for (int m = 0; m < d->months; m++) {
        lanes credit = least(d->credits[m],
                             most(on_demand_rent(d, m, d->work.price) + d->rent_change[m], all(0)));
        d->change[m] += charges[m] - credit;
        book(d, BG_LINE_EXTRAS, m, charges[m]);
        book(d, BG_LINE_CREDITS, m, -credit);
    }
}

static void note_months(const desk *d, bool financed) {
    for (int m = 0; m < d->months; m++) {
        bg_month_account *month = &d->account->months[m];
        month->cash = d->sum->position[m][0] - (m > 0 ? d->sum->position[m - 1][0] : 0);
        month->owed = financed ? d->owed[m][0] : 0;
        for (bg_line line = 0; line < BG_LINE_COUNT; line++)
            if (line != BG_LINE_PURCHASE && line != BG_LINE_LOAN && line != BG_LINE_RESALE)
                month->expense += month->lines[line];
    }
}

// Leaves the cash paid so far in each month's position.
LANES_INLINE void add_up_changes(const desk *d) {
    lanes paid = all(0), *restrict position = d->sum->own_position;
    for (int m = 0; m < d->months; m++) {
        paid += d->change[m];
        position[m] = d->work.paid[m] + paid;
    }
    d->sum->position = position;
    d->sum->own_cost += in_play(d, BG_F_DISCOUNT_RATE) ? present_value(d, d->change) : paid;
}

static lanes runway(const desk *d) {
    const totals *sum = d->sum;
    const lanes cash = term(d, BG_F_CASH) + sum->noise, burn = term(d, BG_F_BURN);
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

static void cost_changes(desk *d) {
    const bg_option *option = d->option;
    if (option->extra_count > 0)
        clear_months(d->rent_change, 0, d->months);
    if (option->has_fleet) {
        const fleet owned = fleet_of(d);
        start_with_standing_costs(d, &owned);
        buy_and_sell(d, &owned);
        for (size_t i = 0; i < option->class_count; i++)
            if (option->classes[i].nodes > 0)
                serve(d, &owned, i);
    } else {
        clear_months(d->change, 0, d->months);
    }
    apply_terms(d);
    if (option->extra_count > 0)
        add_extras(d);
    add_up_changes(d);
}

LANES_INLINE bool changes_nothing(const bg_option *option) {
    for (size_t i = 0; i < option->row_count; i++)
        if (option->rows[i].term != BG_ON_DEMAND)
            return false;
    return !option->has_fleet && option->extra_count == 0;
}

static void cost_option(desk *d, size_t index) {
    const bg_option *option = d->option = &d->scenario->options[index];
    totals *sum = d->sum = &d->totals[index];
    if (BG_ITEMIZE)
        d->account = &d->ledger->accounts[index];
    if (BG_ITEMIZE || !d->costing->repeats_work[index])
        cost_work(d);
    sum->used_hours = d->work.used_hours;
    sum->h100_hours = d->work.h100_hours;
    sum->own_cost = d->work.cost;
    sum->noise = BG_ROUNDING * d->work.cost;
    sum->shared_cost = d->work.shared_cost;
    // The other figures of a fleet stay 0 in an option without one.
    sum->served = sum->capacity = sum->rented_rows = all(0);

    sum->position = d->work.paid;
    if (!changes_nothing(option))
        cost_changes(d);
    sum->own_cost = unless_noise(sum->own_cost, sum->noise);
    sum->cash_out = unless_noise(sum->position[d->months - 1], sum->noise);

    bool financed = option->has_fleet && setting(d, BG_F_PAYMENT) == BG_FINANCED;
    if (BG_ITEMIZE)
        note_months(d, financed);
    if (d->scenario->has_company)
        sum->runway = runway(d);
    for (int m = 0; financed && m < d->months; m++)
        sum->own_position[m] += d->owed[m];
}
