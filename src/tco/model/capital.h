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

static void repay_loan(const desk *d, int order, const strip principal) {
    const int months = setting(d, BG_F_FINANCE_MONTHS);
    strip rate, payment, owed;
    EACH (v) {
        rate[v] = term(d, BG_F_APR, v) * (1.0 / 12);
        payment[v] = principal[v] / annuity(rate[v], months);
        owed[v] = principal[v];
    }
    clear_months(d->owed, 0, d->months);
    for (long m = order; m < order + months && m < d->months; m++) {
        book(d, BG_LINE_LOAN, m, payment[0]);
        if (BG_ITEMIZE)
            d->account->months[m].expense += (owed[0] * rate[0])[0];
        EACH (v) {
            owed[v] = m + 1 == order + months ? all(0) : owed[v] + owed[v] * rate[v] - payment[v];
            d->owed[m][v] = owed[v];
            d->change[m][v] += payment[v];
        }
    }
    EACH (v)
        d->sum->own_cost[v] += owed[v] * month_weight(d, d->months - 1, v);
    book(d, BG_LINE_LOAN, d->months - 1, owed[0]);
}

LANES_INLINE void pay_for(const desk *d, const fleet *owned) {
    const int order = owned->order;
    const bool financed = setting(d, BG_F_PAYMENT) == BG_FINANCED;
    strip borrowed;
    EACH (v) {
        const lanes capex = owned->capex[v], weight = d->discount.at[order][v];
        const lanes paid = financed ? capex * term(d, BG_F_DOWN_PAYMENT, v) : capex;
        const lanes buildout = when(is_placed(d, owned, v), term(d, BG_F_BUILDOUT_LABOR, v));
        borrowed[v] = capex - paid;
        // These fall at the start of their month, and its other cash at the end.
        d->change[order][v] += paid + buildout;
        d->sum->own_cost[v] += (paid + buildout) * (weight - month_weight(d, order, v));
        book_at(d, BG_LINE_PURCHASE, order, paid, weight);
        book_at(d, BG_LINE_BUILDOUT, order, buildout, weight);

        // A scenario with a capital charge has no discount rate, so the charge needs no weights.
        const lanes charge = paid * term(d, BG_F_COST_OF_CAPITAL, v) * (1.0 / 12);
        d->sum->own_cost[v] += charge * most(owned->end[v] - d->month[order], all(0));
        if (BG_ITEMIZE)
            for (long m = order; m < d->months; m++)
                book(d, BG_LINE_CAPITAL, m, charge * overlap(d, d->month[order], owned->end[v], m));
    }
    if (financed)
        repay_loan(d, order, borrowed);
}

LANES_INLINE lanes book_value(const desk *d, const fleet *owned, lanes age, int v) {
    lanes residual = term(d, BG_F_RESIDUAL_VALUE, v) * owned->hardware[v];
    return residual + (owned->capex[v] - residual) *
                          most(1 - age / term(d, BG_F_DEPRECIATION_MONTHS, v), all(0));
}

// In two steps, so that the vectors' long chains of operations overlap.
LANES_INLINE void find_market_value(const desk *d, const fleet *owned, const strip age,
                                    strip value) {
    EACH (v)
        value[v] =
            logarithm(term(d, BG_F_RESIDUAL_VALUE, v)) * (age[v] / term(d, BG_F_USEFUL_LIFE, v));
    EACH (v)
        value[v] = when(below(all(0), term(d, BG_F_RESIDUAL_VALUE, v)),
                        owned->hardware[v] * exponential(value[v]));
}

// The P&L view spreads capex over the months in service, and takes the rest as a gain or loss.
static void book_sale(const desk *d, const fleet *owned, lanes weight) {
    const lanes proceeds = d->sum->proceeds[0];
    lanes worth = owned->capex[0];
    int last = (int)ceil(owned->end[0][0]) - 1;
    for (long m = owned->order; m <= last; m++) {
        lanes age = most(least(d->month[m + 1], owned->end[0]) - owned->start[0], all(0));
        lanes left = m == last ? proceeds : book_value(d, owned, age, 0);
        d->account->months[m].expense += (worth - left)[0];
        worth = left;
    }
    book_at(d, BG_LINE_RESALE, MAX(last, 0), -proceeds, weight);
}

static void sell(const desk *d, const fleet *owned) {
    totals *sum = d->sum;
    strip age, value;
    EACH (v)
        age[v] = most(owned->end[v] - owned->start[v], all(0));
    if (setting(d, BG_F_RESALE) == BG_BOOK_VALUE)
        EACH (v)
            value[v] = book_value(d, owned, age[v], v);
    else
        find_market_value(d, owned, age, value);
    EACH (v) {
        lanes weight = all(1);
        if (d->outline->discounted)
            weight =
                exponential(-owned->end[v] * monthly_log_growth(term(d, BG_F_DISCOUNT_RATE, v)));
        sum->sold_at[v] = owned->end[v];
        sum->proceeds[v] = (1 - term(d, BG_F_SELLING_COST, v)) * value[v];
        sum->resale[v] = sum->proceeds[v] * weight;
        sum->own_cost[v] -= sum->resale[v];
        if (BG_ITEMIZE)
            book_sale(d, owned, weight);
    }
}

LANES_INLINE void buy(const desk *d, const fleet *owned) {
    EACH (v)
        d->sum->capex[v] = owned->capex[v];
    pay_for(d, owned);
    if (BG_ITEMIZE) {
        d->account->capex = owned->capex[0][0];
        d->account->service_start = owned->start[0][0];
        d->account->service_end = owned->end[0][0];
    }
}
