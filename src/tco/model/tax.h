// Income tax: how an order is written off, and when the saving is cash.
#pragma once

#include "tco/model/portfolio.h"

// An order's age at some time. It stops at t₁.
LANES_INLINE lanes age_at(const holding *h, lanes time, int v) {
    return at_least_0(least(time, h->end[v]) - h->start[v]);
}

// Φ
LANES_INLINE void find_written_off(const portfolio *p, const holding *h, const strip age,
                                   strip share) {
    const bg_value *schedule =
        bg_value_of(p->in.scenario, &p->in.option->terms, BG_F_TAX_DEPRECIATION);
    if (schedule->number == BG_STRAIGHT_LINE) {
        EACH (v)
            share[v] = least(age[v] / of_holding(p, h, BG_F_DEPRECIATION_MONTHS)[v], all(1));
    } else if (schedule->number == BG_IMMEDIATE) {
        EACH (v)
            share[v] = when(is_positive(age[v]), all(1));
    } else {
        fill(share, 0);
        for (int year = 0; year < (int)schedule->count && any_above(age, 12 * year); year++)
            EACH (v)
                share[v] = fused(all(schedule->numbers[year] / 12),
                                 least(at_least_0(age[v] - 12 * year), all(12)), share[v]);
    }
}

// Leaves in `left` the part of the basis that has not been deducted by t₁.
LANES_INLINE void write_off(const portfolio *p, const holding *h, bg_line line, const strip basis,
                            strip left) {
    window months;
    strip first_age, written_off, *rise = p->scratch[0];
    EACH (v)
        first_age[v] = at_least_0(-of_holding(p, h, BG_F_DELIVERY_MONTH)[v]);
    find_written_off(p, h, first_age, written_off);
    fix_window(&months, h->service.first, h->service.end_of_all, p->world->months);
    for (int m = months.first; m < months.end_of_all; m++) {
        strip age, share;
        EACH (v)
            age[v] = first_age[v] + age_at(h, all(m + 1), v);
        find_written_off(p, h, age, share);
        EACH (v) {
            rise[m][v] = share[v] - written_off[v];
            written_off[v] = share[v];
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
