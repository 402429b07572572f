// What hardware is worth, new and used, and what its sale brings in.
#pragma once

#include "tco/model/tax.h"

// J(t): how far hardware prices have followed rents away from the base plan's.
LANES_INLINE lanes market_factor(const portfolio *p, lanes time, int v) {
    if (!p->outline->linked)
        return all(1);
    const lanes month = rounded_down(time + BG_SLACK);
    const lanes base_trend = all(bg_base(p->in.scenario, &p->in.option->terms, BG_F_PRICE_TREND));
    return exponential(term(&p->in, BG_F_MARKET_LINK)[v] *
                       (log_index_of(&p->world->rents, month, p->world->months, v) -
                        month * monthly_log_growth(base_trend)));
}

LANES_INLINE lanes book_value(const portfolio *p, const holding *h, lanes age, int v) {
    return h->residual[v] + (h->basis[v] - h->residual[v]) *
                                at_least_0(1 - age / of_holding(p, h, BG_F_DEPRECIATION_MONTHS)[v]);
}

// Of an order, at t₁.
static void find_value_left(const portfolio *p, const holding *h, const strip hardware,
                            strip value) {
    const lanes *residual = of_holding(p, h, BG_F_RESIDUAL_VALUE);
    if (payment_of(p, h) == BG_LEASED) {
        fill(value, 0);
    } else if (setting(&p->in, &p->in.option->terms, BG_F_RESALE) == BG_BOOK_VALUE) {
        EACH (v)
            value[v] = book_value(p, h, age_at(h, h->service.end[v], v), v);
    } else {
        // In steps, so that the vectors' long chains of operations overlap.
        EACH (v)
            value[v] = logarithm(residual[v]) *
                       (age_at(h, h->service.end[v], v) / of_holding(p, h, BG_F_USEFUL_LIFE)[v]);
        EACH (v)
            value[v] = when(is_positive(residual[v]), hardware[v] * exponential(value[v]));
        for (int v = 0; p->outline->linked && v < VECTORS; v++)
            value[v] *= market_factor(p, h->service.end[v], v) /
                        market_factor(p, all(h->signing->month), v);
    }
}

LANES_INLINE lanes month_of_sale(const holding *h, int v) {
    return at_least_0(rounded_up(h->service.end[v] - BG_SLACK) - 1);
}

// The sale is posted when the holding is signed, since t₁ and the plan's prices are known by then.
// No decision sees it.
LANES_INLINE void sell(portfolio *p, holding *h, bg_line line, const strip value) {
    const int month = BG_ITEMIZE ? (int)month_of_sale(h, 0)[0] : 0;
    if (BG_ITEMIZE)
        h->account->value_left = followed(value);
    EACH (v) {
        h->proceeds[v] = (1 - term(&p->in, BG_F_SELLING_COST)[v]) * value[v];
        post_weighted(&p->books, line, v, -h->proceeds[v],
                      weight_at(p->world, h->service.end[v], v), month);
    }
    for (int v = 0; p->outline->taxed && v < VECTORS; v++) {
        const lanes age = age_at(h, h->service.end[v], v);
        const lanes basis_left = h->about->kind == BG_ORDER
                                     ? h->basis[v] * (1 - share_written_off(p, h, age, v))
                                     : all(0);
        const lanes due = tax_month_of(p, month_of_sale(h, v), v);
        post_weighted(&p->books, line, v, tax_rate_in(p, due, v) * (h->proceeds[v] - basis_left),
                      weight_at(p->world, due + 1, v), month);
    }
}

// For the P&L view, which spreads the basis over the months in service and takes the rest at the
// sale.
static void depreciate_in_books(portfolio *p, const holding *h) {
    const int m = p->world->month, last = MAX((int)month_of_sale(h, 0)[0], h->signing->month);
    const lanes left = m < last ? book_value(p, h, age_at(h, all(m + 1), 0), 0) : all(0);
    if (m <= last)
        post(&p->books, BG_LINE_BOOK_DEPRECIATION, 0,
             book_value(p, h, age_at(h, all(m), 0), 0) - left);
}
