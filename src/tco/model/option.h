// One option, from its rows to its totals.
#pragma once

#include "tco/model/capital.h"
#include "tco/model/rental.h"
#include "tco/model/service.h"

// Credits never exceed the month's GPU rent.
static void take_credits(const desk *d, strip *credits) {
    for (long m = 0; m < d->months; m++) {
        EACH (v) {
            lanes rent = on_demand_rent(d, m, v) + d->rent_change[m][v];
            lanes credit = least(credits[m][v], most(rent, all(0)));
            d->change[m][v] -= credit;
            book(d, BG_LINE_CREDITS, m, -credit);
        }
    }
}

static void add_extra(desk *d, const bg_extra *extra, strip *credits) {
    window time;
    strip charge, credit;
    EACH (v) {
        const lanes order = term(d, BG_F_ORDER_MONTH, v);
        const lanes start = field(d, &extra->fields, BG_F_EXTRA_MONTH, v);
        lanes amount = field(d, &extra->fields, BG_F_EXTRA_AMOUNT, v);
        if (extra->payer == BG_FOR_OWNERS)
            amount = when(below(start, order) | below(order, d->work.exit[v]), amount);
        set_ends(d, &time, v, start, start + field(d, &extra->fields, BG_F_EXTRA_MONTHS, v));
        charge[v] = most(amount, all(0));
        credit[v] = most(-amount, all(0));
    }
    find_months(d, &time);
    spread(d, d->change, charge, &time, ADDING);
    book_spread(d, BG_LINE_EXTRAS, charge[0], &time, NULL);
    if (d->outline->credited)
        spread(d, credits, credit, &time, ADDING);
}

LANES_INLINE void add_extras(desk *d) {
    strip *credits = d->spare;
    if (d->outline->credited)
        clear_months(credits, 0, d->months);
    for (size_t i = 0; i < d->option->extra_count; i++)
        if (bg_extra_applies(&d->option->extras[i], d->option))
            add_extra(d, &d->option->extras[i], credits);
    if (d->outline->credited)
        take_credits(d, credits);
}

static void note_months(const desk *d, bool financed) {
    for (long m = 0; m < d->months; m++) {
        bg_month_account *month = &d->account->months[m];
        month->owed = financed ? d->owed[m][0][0] : 0;
        for (bg_line line = 0; line < BG_LINE_COUNT; line++)
            if (line != BG_LINE_PURCHASE && line != BG_LINE_LOAN && line != BG_LINE_RESALE)
                month->expense += month->lines[line];
    }
}

// Turns each month's change into the position at its end.
LANES_INLINE void add_up_changes(const desk *d) {
    const bool discounted = d->outline->discounted, counts_work = d->outline->counts_work;
    strip paid = {0}, cost = {0};
    for (long m = 0; m < d->months; m++) {
        lanes *change = d->change[m];
        book_cash(d, m, change[0]);
        if (discounted)
            EACH (v)
                cost[v] = fused(change[v], month_weight(d, m, v), cost[v]);
        EACH (v) {
            paid[v] += change[v];
            change[v] = counts_work ? d->work.paid[m][v] + paid[v] : paid[v];
        }
    }
    d->sum->position = d->change;
    EACH (v) {
        d->sum->own_cost[v] += discounted ? cost[v] : paid[v];
        d->sum->cash_out[v] += paid[v];
    }
}

static void find_runway(const desk *d, strip *position) {
    totals *sum = d->sum;
    strip cash, proceeds, first_short;
    EACH (v) {
        cash[v] = term(d, BG_F_CASH, v) + sum->noise[v];
        proceeds[v] = when(below(sum->sold_at[v], d->month[d->months]), sum->proceeds[v]);
        first_short[v] = all(INFINITY);
    }
    for (long m = d->months - 1; m >= 0; m--) {
        EACH (v) {
            lanes had = fused(-term(d, BG_F_BURN, v), d->month[m + 1], cash[v]);
            had = add_when(at_most(term(d, BG_F_RAISE_MONTH, v), d->month[m]), had,
                           term(d, BG_F_RAISE, v));
            if (d->option->has_fleet)
                had = add_when(at_most(sum->sold_at[v], d->month[m + 1]), had, proceeds[v]);
            first_short[v] = choose(below(had, position[m][v]), d->month[m], first_short[v]);
        }
    }
    EACH (v)
        sum->runway[v] = first_short[v];
}

static void cost_changes(desk *d) {
    const bg_option *option = d->option;
    d->change = d->outline->in_contest ? d->sum->own_position : d->spare_position;
    if (d->outline->credited)
        clear_months(d->rent_change, 0, d->months);
    if (option->has_fleet) {
        fleet owned;
        time_fleet(d, &owned);
        price_fleet(d, &owned);
        sell(d, &owned);
        run_fleet(d, &owned);
        buy(d, &owned);
    } else {
        clear_months(d->change, 0, d->months);
    }
    rent_the_rest(d);
    add_extras(d);
    add_up_changes(d);
}

// The figures of a fleet stay 0 in an option without one.
static void cost_option(desk *d, size_t index) {
    const bg_option *option = d->option = &d->scenario->options[index];
    d->outline = &d->costing->outlines[index];
    totals *sum = d->sum = &d->totals[index];
    const workload *work = &d->work;
    if (BG_ITEMIZE)
        d->account = &d->ledger->accounts[index];
    if (BG_ITEMIZE || !d->outline->repeats_work)
        cost_work(d);
    EACH (v) {
        sum->used_hours[v] = work->used_hours[v];
        sum->h100_hours[v] = work->h100_hours[v];
        sum->own_cost[v] = work->cost[v];
        sum->noise[v] = BG_ROUNDING * work->cost[v];
        sum->shared_cost[v] = work->shared_cost[v];
        sum->cash_out[v] = work->cash[v] + work->shared_cash[v];
    }
    sum->position = d->outline->counts_work ? work->paid : NULL;
    if (!d->outline->only_on_demand) {
        cost_changes(d);
        EACH (v) {
            sum->own_cost[v] = unless_noise(sum->own_cost[v], sum->noise[v]);
            sum->cash_out[v] = unless_noise(sum->cash_out[v], sum->noise[v]);
        }
    }

    bool financed = option->has_fleet && setting(d, BG_F_PAYMENT) == BG_FINANCED;
    if (BG_ITEMIZE)
        note_months(d, financed);
    if (d->scenario->has_company)
        find_runway(d, d->outline->only_on_demand ? work->paid : d->change);
    for (long m = 0; financed && m < d->months; m++)
        EACH (v)
            d->change[m][v] += d->owed[m][v];
}
