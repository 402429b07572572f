// Income tax: what a deduction is worth, how an order is written off, and when the saving is cash.
#pragma once

#include "tco/model/portfolio.h"

// The tax on an amount of `month` falls then, or once the company pays tax.
LANES_INLINE lanes tax_month_of(const portfolio *p, lanes month, int v) {
    return most(month, p->first_taxed_month[v]);
}

// What falls past the horizon is lost.
LANES_INLINE lanes tax_rate_in(const portfolio *p, lanes tax_month, int v) {
    return when(below(tax_month, all(p->world->months)), term(&p->in, BG_F_TAX_RATE)[v]);
}

static void weigh_deductions(portfolio *p) {
    books *money = p->books;
    strip first_weight;
    EACH (v) {
        p->first_taxed_month[v] = rounded_up(term(&p->in, BG_F_TAX_FROM)[v] - BG_SLACK);
        first_weight[v] = weight_at(p->world, p->first_taxed_month[v] + 1, v);
    }
    for (int m = 0; m < p->world->months; m++) {
        EACH (v) {
            const lanes weight = money->before_tax ? money->before_tax[m][v] : all(1);
            const lanes due = tax_month_of(p, all(m), v);
            money->tax_alone[m][v] =
                -tax_rate_in(p, due, v) * choose(equal(due, all(m)), weight, first_weight[v]);
            money->after_tax[m][v] = weight + money->tax_alone[m][v];
        }
    }
}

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
    for (size_t year = 0; year < schedule->count; year++)
        share +=
            schedule->numbers[year] * least(at_least_0(age * (1.0 / 12) - (double)year), all(1));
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

// Deductions are carried forward until the company pays tax.
static void settle_tax(const portfolio *p) {
    strip carried = {0}, refund, *deducted = p->scratch[0];
    for (int m = 0; m < p->world->months; m++) {
        EACH (v) {
            carried[v] += p->books->deductions[m][v];
            deducted[m][v] = when(at_most(p->first_taxed_month[v], all(m)), carried[v]);
            carried[v] -= deducted[m][v];
        }
    }
    EACH (v)
        refund[v] = -term(&p->in, BG_F_TAX_RATE)[v];
    post(p->books, BG_LINE_TAX, refund, times(during(&p->world->horizon), deducted));
}
