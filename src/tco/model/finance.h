// Paying for an order: in cash, with a loan or on a lease.
#pragma once

#include "tco/model/resale.h"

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

static void repay_loan(const portfolio *p, const holding *h, const strip borrowed) {
    const int first = h->signing->month, months = p->world->months;
    const int payments = setting(&p->in, &h->about->fields, BG_F_FINANCE_MONTHS);
    window term;
    strip rate, payment, owed, *owed_at_start = p->scratch[0];
    fix_window(&term, first, first + payments, months);
    EACH (v) {
        rate[v] = of_holding(p, h, BG_F_APR)[v] * (1.0 / 12);
        payment[v] = borrowed[v] / annuity(rate[v], payments);
        owed[v] = borrowed[v];
    }
    for (int m = first; m < term.end_of_all; m++) {
        EACH (v) {
            owed_at_start[m][v] = owed[v];
            owed[v] = m + 1 == first + payments ? all(0) : owed[v] + owed[v] * rate[v] - payment[v];
            if (p->sum->deferred)
                p->sum->deferred[m][v] += owed[v];
        }
        if (BG_ITEMIZE)
            p->books->account->months[m].owed += followed(owed);
    }
    post(p->books, BG_LINE_LOAN, payment, during(&term));
    post(p->books, BG_LINE_INTEREST, rate, times(during(&term), owed_at_start));
    EACH (v)
        post_once(p->books, BG_LINE_PRINCIPAL_OWED, months - 1, v, owed[v],
                  weight_at_start_of(&p->world->weights, months, v));
}

// It runs on after an exit or a sale.
static void pay_lease(const portfolio *p, const holding *h, const strip leased) {
    window term;
    strip payment;
    EACH (v) {
        payment[v] = leased[v] * of_holding(p, h, BG_F_LEASE_RATE)[v];
        set_ends(&term, v, h->start[v], h->start[v] + of_holding(p, h, BG_F_FINANCE_MONTHS)[v],
                 p->world->months);
    }
    find_months(&term);
    post(p->books, BG_LINE_LEASE, payment, during(&term));
    note_signed_for(p, h->signing->month, payment, followed(of_holding(p, h, BG_F_FINANCE_MONTHS)));
    // Payback counts all of today's lease from the order.
    for (int m = h->signing->month;
         p->sum->deferred && h->signing->month == p->in.option->order_month && m < term.end_of_all;
         m++)
        EACH (v)
            p->sum->deferred[m][v] +=
                payment[v] * at_least_0(term.end[v] - most(term.start[v], all(m + 1)));
}

// Payback asks when today's order is earned back, so a later one counts only as it is written down.
static void defer_later_order(const portfolio *p, const holding *h, const strip basis) {
    strip monthly, *deferred = p->sum->deferred;
    EACH (v)
        monthly[v] = 1 / of_holding(p, h, BG_F_DEPRECIATION_MONTHS)[v];
    for (int m = h->signing->month; m < p->world->months; m++)
        EACH (v)
            deferred[m][v] -=
                basis[v] * least(at_least_0(1 - (m + 1 - h->start[v]) * monthly[v]), all(1));
}

LANES_INLINE void charge_for_capital(const portfolio *p, const holding *h, const strip paid) {
    window tied_up;
    strip monthly;
    EACH (v) {
        monthly[v] = paid[v] * term(&p->in, BG_F_COST_OF_CAPITAL)[v] * (1.0 / 12);
        set_ends(&tied_up, v, all(h->signing->month), h->end[v], p->world->months);
    }
    find_months(&tied_up);
    post(p->books, BG_LINE_CAPITAL, monthly, during(&tied_up));
}

LANES_INLINE void pay_for(const portfolio *p, const holding *h, const order_price *price) {
    const bg_payment payment = payment_of(p, h);
    strip paid, borrowed;
    EACH (v) {
        paid[v] = payment == BG_FINANCED ? price->basis[v] * of_holding(p, h, BG_F_DOWN_PAYMENT)[v]
                                         : price->basis[v];
        borrowed[v] = price->basis[v] - paid[v];
        post_once(p->books, BG_LINE_PURCHASE, h->signing->month, v, paid[v],
                  signing_weight(p, h, v));
    }
    if (payment == BG_FINANCED)
        repay_loan(p, h, borrowed);
    if (payment == BG_LEASED)
        pay_lease(p, h, price->leased);
    if (p->outline->charges_capital)
        charge_for_capital(p, h, paid);
    if (p->sum->deferred && h->signing->month > p->in.option->order_month)
        defer_later_order(p, h, price->basis);
}
