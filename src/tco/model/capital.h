// Paying for the fleet, and getting something back for it.
#pragma once

#include "tco/model/fleet.h"

// What a payment of 1 a month is worth at the start. Doubling the term, unlike the closed form,
// loses nothing as the rate goes to 0.
LANES_INLINE lanes annuity(lanes rate, int months) {
    lanes factor = 1 / (1 + rate), sum = all(0), power = all(1);
    for (int bit = 31 - __builtin_clz((unsigned)months); bit >= 0; bit--) {
        sum *= 1 + power;
        power *= power;
        if ((months >> bit) & 1) {
            power *= factor;
            sum += power;
        }
    }
    return sum;
}

static void repay_loan(const desk *d, int order, lanes principal) {
    const int months = setting(d, BG_F_FINANCE_MONTHS);
    const lanes rate = term(d, BG_F_APR) * (1.0 / 12), payment = principal / annuity(rate, months);
    lanes owed = principal;
    clear_months(d->owed, 0, d->months);
    for (long m = order; m < order + months && m < d->months; m++) {
        lanes interest = owed * rate;
        owed = m + 1 == order + months ? all(0) : owed + interest - payment;
        d->owed[m] = owed;
        d->change[m] += payment;
        book(d, BG_LINE_LOAN, m, payment);
        if (BG_ITEMIZE)
            d->account->months[m].expense += interest[0];
    }
    d->sum->own_cost += owed * month_weight(d, d->months - 1);
    book(d, BG_LINE_LOAN, d->months - 1, owed);
}

static void pay_for(const desk *d, const fleet *owned) {
    const int order = owned->order;
    lanes paid = owned->capex, buildout = when(owned->placed, term(d, BG_F_BUILDOUT_LABOR));
    if (setting(d, BG_F_PAYMENT) == BG_FINANCED) {
        paid *= term(d, BG_F_DOWN_PAYMENT);
        repay_loan(d, order, owned->capex - paid);
    }
    // These fall at the start of their month, and its other cash at the end.
    d->change[order] += paid + buildout;
    d->sum->own_cost += (paid + buildout) * (d->discount.at[order] - month_weight(d, order));
    book_at(d, BG_LINE_PURCHASE, order, paid, d->discount.at[order]);
    book_at(d, BG_LINE_BUILDOUT, order, buildout, d->discount.at[order]);

    // A scenario with a capital charge has no discount rate, so the charge needs no weights.
    lanes charge = paid * term(d, BG_F_COST_OF_CAPITAL) * (1.0 / 12);
    d->sum->own_cost += charge * most(owned->end - d->month[order], all(0));
    if (!BG_ITEMIZE)
        return;
    for (long m = order; m < d->months; m++)
        book(d, BG_LINE_CAPITAL, m, charge * overlap(d, d->month[order], owned->end, m));
}

LANES_INLINE lanes book_value(const desk *d, const fleet *owned, lanes age) {
    lanes residual = term(d, BG_F_RESIDUAL_VALUE) * owned->hardware;
    return residual +
           (owned->capex - residual) * most(1 - age / term(d, BG_F_DEPRECIATION_MONTHS), all(0));
}

LANES_INLINE lanes market_value(const desk *d, const fleet *owned, lanes age) {
    lanes residual = term(d, BG_F_RESIDUAL_VALUE);
    lanes share = exponential(logarithm(residual) * (age / term(d, BG_F_USEFUL_LIFE)));
    return when(below(all(0), residual), owned->hardware * share);
}

// The P&L view spreads capex over the months in service, and takes the rest as a gain or loss.
static void book_sale(const desk *d, const fleet *owned, lanes weight) {
    lanes worth = owned->capex;
    int last = (int)ceil(owned->end[0]) - 1;
    for (long m = owned->order; m <= last; m++) {
        lanes age = most(least(d->month[m + 1], owned->end) - owned->start, all(0));
        lanes left = m == last ? d->sum->proceeds : book_value(d, owned, age);
        d->account->months[m].expense += (worth - left)[0];
        worth = left;
    }
    book_at(d, BG_LINE_RESALE, MAX(last, 0), -d->sum->proceeds, weight);
}

static void sell(const desk *d, const fleet *owned) {
    lanes age = most(owned->end - owned->start, all(0)), weight = all(1);
    lanes value = setting(d, BG_F_RESALE) == BG_BOOK_VALUE ? book_value(d, owned, age)
                                                           : market_value(d, owned, age);
    if (d->outline->discounted)
        weight = exponential(-owned->end * monthly_log_growth(term(d, BG_F_DISCOUNT_RATE)));
    d->sum->sold_at = owned->end;
    d->sum->proceeds = (1 - term(d, BG_F_SELLING_COST)) * value;
    d->sum->resale = d->sum->proceeds * weight;
    d->sum->own_cost -= d->sum->resale;
    if (BG_ITEMIZE)
        book_sale(d, owned, weight);
}

LANES_INLINE void buy(const desk *d, const fleet *owned) {
    d->sum->capex = owned->capex;
    pay_for(d, owned);
    if (BG_ITEMIZE) {
        d->account->capex = owned->capex[0];
        d->account->service_start = owned->start[0];
        d->account->service_end = owned->end[0];
    }
}
