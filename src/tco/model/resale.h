// What hardware is worth, new and used, and what its sale brings in.
#pragma once

#include "tco/model/tax.h"

// J(t): how far hardware prices have followed rents away from the base plan's.
LANES_INLINE lanes market_factor(const portfolio *p, lanes time, int v) {
    if (!p->outline->linked)
        return all(1);
    const lanes month = rounded_down(time + BG_SLACK);
    const lanes base_trend = all(p->in.option->usual_trend);
    lanes index = {0};
    for (int lane = 0; lane < LANES; lane++)
        index[lane] = p->world->index[(int)month[lane]][v][lane];
    return exponential(term(&p->in, BG_F_MARKET_LINK)[v] *
                       (logarithm(index) - month * monthly_log_growth(base_trend)));
}

// What an order costs.
typedef struct {
    strip hardware, capex;
    strip leased; // the part of capex that a lease pays for
    strip basis;  // the rest
} order_price;

LANES_INLINE lanes book_value(const portfolio *p, const holding *h, const order_price *price,
                              lanes age, int v) {
    const lanes residual = payment_of(p, h) == BG_LEASED
                               ? all(0)
                               : price->hardware[v] * of_holding(p, h, BG_F_RESIDUAL_VALUE)[v];
    return residual + (price->basis[v] - residual) *
                          at_least_0(1 - age / of_holding(p, h, BG_F_DEPRECIATION_MONTHS)[v]);
}

// Of an order, at t₁.
LANES_INLINE void find_value_left(const portfolio *p, const holding *h, const order_price *price,
                                  strip value) {
    const lanes *residual = of_holding(p, h, BG_F_RESIDUAL_VALUE);
    if (payment_of(p, h) == BG_LEASED) {
        fill(value, 0);
    } else if (setting(&p->in, &p->in.option->terms, BG_F_RESALE) == BG_BOOK_VALUE) {
        EACH (v)
            value[v] = book_value(p, h, price, age_at(h, h->end[v], v), v);
    } else {
        // In steps, so that the vectors' long chains of operations overlap.
        EACH (v)
            value[v] = logarithm(residual[v]) *
                       (age_at(h, h->end[v], v) / of_holding(p, h, BG_F_USEFUL_LIFE)[v]);
        EACH (v)
            value[v] = when(is_positive(residual[v]), price->hardware[v] * exponential(value[v]));
        for (int v = 0; p->outline->linked && v < VECTORS; v++)
            value[v] *=
                market_factor(p, h->end[v], v) / market_factor(p, all(h->signing->month), v);
    }
}

LANES_INLINE lanes month_of_sale(const holding *h, int v) {
    return at_least_0(rounded_up(h->end[v] - BG_SLACK) - 1);
}

// The gain over the basis left is taxed, and a loss saves tax.
LANES_INLINE void sell(const portfolio *p, holding *h, bg_line line, const strip value,
                       const strip basis_left) {
    const weights *worth = &p->world->weights;
    const int month = BG_ITEMIZE ? (int)month_of_sale(h, 0)[0] : 0;
    EACH (v) {
        h->proceeds[v] = (1 - term(&p->in, BG_F_SELLING_COST)[v]) * value[v];
        post_once(p->books, line, month, v, -h->proceeds[v], weight_at(worth, h->end[v], v));
    }
    for (int v = 0; p->outline->taxed && v < VECTORS; v++) {
        const lanes due = tax_month_of(worth, month_of_sale(h, v), v);
        const lanes tax = tax_rate_in(worth, due, v) * (h->proceeds[v] - basis_left[v]);
        const lanes weight = weight_at(worth, due + 1, v);
        post_once(p->books, line, month, v, tax, weight);
        if (BG_ITEMIZE) {
            h->account->sale.tax = tax[0];
            h->account->sale.discounted_tax = tax[0] * weight[0];
            h->account->sale.tax_month = (int)MIN(due[0], p->world->months - 1);
        }
    }
    if (BG_ITEMIZE) {
        h->account->value_left = followed(value);
        h->account->sale.proceeds = followed(h->proceeds);
        h->account->sale.month = MAX(month, h->signing->month);
    }
}

// For the P&L view, which spreads the basis over the months in service and takes the rest at the
// sale.
static void depreciate_in_books(const portfolio *p, const holding *h, const order_price *price) {
    const int last = h->account->sale.month;
    window months;
    strip *fall = p->scratch[0];
    fix_window(&months, h->signing->month, last + 1, p->world->months);
    for (int m = months.first; m <= last; m++)
        fall[m][0] = book_value(p, h, price, age_at(h, all(m), 0), 0) -
                     (m < last ? book_value(p, h, price, age_at(h, all(m + 1), 0), 0) : all(0));
    post(p->books, BG_LINE_BOOK_DEPRECIATION, p->in.values[BG_ONE], times(during(&months), fall));
    h->account->sale.book_value = book_value(p, h, price, age_at(h, h->end[0], 0), 0)[0];
}
