// Income tax: how an order is written off, and when the saving is cash.
#pragma once

#include "tco/model/portfolio.h"

// An order's age at some time. It stops at t₁.
LANES_INLINE lanes age_at(const holding *h, lanes time, int v) {
    return at_least_0(least(time, h->end[v]) - h->start[v]);
}

// Φ
LANES_INLINE lanes share_written_off(const portfolio *p, const holding *h, lanes age, int v) {
    const bg_value *schedule =
        bg_value_of(p->in.scenario, &p->in.option->terms, BG_F_TAX_DEPRECIATION);
    if (schedule->number == BG_STRAIGHT_LINE)
        return least(age / of_holding(p, h, BG_F_DEPRECIATION_MONTHS)[v], all(1));
    if (schedule->number == BG_IMMEDIATE)
        return when(is_positive(age), all(1));
    lanes share = all(0);
    lanes years = age * (1.0 / 12);
    for (size_t i = 0; i < schedule->count && any(is_positive(years)); i++) {
        share = fused(all(schedule->numbers[i]), least(years, all(1)), share);
        years = at_least_0(years - 1);
    }
    return share;
}

// Leaves in `left` the part of the basis that has not been deducted by t₁.
LANES_INLINE void write_off(const portfolio *p, const holding *h, bg_line line, const strip basis,
                            strip left) {
    window months;
    strip first_age, written_off, *rise = p->scratch[0];
    EACH (v) {
        first_age[v] = at_least_0(-of_holding(p, h, BG_F_DELIVERY_MONTH)[v]);
        written_off[v] = share_written_off(p, h, first_age[v], v);
    }
    fix_window(&months, h->service.first, h->service.end_of_all, p->world->months);
    for (int m = months.first; m < months.end_of_all; m++) {
        EACH (v) {
            const lanes share = share_written_off(p, h, first_age[v] + age_at(h, all(m + 1), v), v);
            rise[m][v] = share - written_off[v];
            written_off[v] = share;
        }
    }
    post(p->books, line, basis, times(during(&months), rise));
    EACH (v)
        left[v] = basis[v] * (1 - written_off[v]);
}

// Deductions are carried forward until the company pays tax. Where nothing follows the cash by
// month, only their total matters.
static void settle_tax(const portfolio *p) {
    const weights *tax = &p->world->weights;
    books *money = p->books;
    const int months = p->world->months;
    if (!money->cash) {
        EACH (v)
            post_once(money, BG_LINE_TAX, months - 1, v,
                      -tax_rate_in(tax, tax->first_taxed_month[v], v) * money->deducted[v], all(1));
        return;
    }
    strip carried = {0}, refund, *deducted = p->scratch[0];
    for (int m = 0; m < months; m++) {
        EACH (v) {
            money->cash[m][v] += money->bills[m][v];
            carried[v] += money->bills[m][v] + money->deductions[m][v];
            deducted[m][v] = when(at_most(tax->first_taxed_month[v], all(m)), carried[v]);
            carried[v] -= deducted[m][v];
        }
    }
    EACH (v)
        refund[v] = -tax->tax_rate[v];
    post(money, BG_LINE_TAX, refund, times(during(&p->world->horizon), deducted));
}
