// Income tax: what a deduction is worth, how an order is written off, and when the saving is cash.
#pragma once

#include "tco/model/portfolio.h"

// The tax on an amount of `month` falls then, or once the company pays tax, or past the horizon.
LANES_INLINE lanes tax_month_of(const portfolio *p, lanes month, int v) {
    return most(month, p->first_taxed_month[v]);
}

LANES_INLINE lanes tax_rate_in(const portfolio *p, lanes tax_month, int v) {
    return when(below(tax_month, all(p->world->months)), term(&p->in, BG_F_TAX_RATE)[v]);
}

static void begin_tax(portfolio *p) {
    EACH (v) {
        p->first_taxed_month[v] = rounded_up(term(&p->in, BG_F_TAX_FROM)[v] - BG_SLACK);
        p->deducted[v] = all(0);
    }
}

static void weigh_deductions(portfolio *p) {
    EACH (v) {
        const lanes month = tax_month_of(p, all(p->world->month), v);
        p->books.tax_weight[v] = tax_rate_in(p, month, v) * weight_at(p->world, month + 1, v);
    }
}

// An order's age at some time. It stops at t₁.
LANES_INLINE lanes age_at(const holding *h, lanes time, int v) {
    return at_least_0(least(time, h->service.end[v]) - h->service.start[v]);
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

static void write_off(portfolio *p, holding *h) {
    EACH (v) {
        const lanes share = share_written_off(p, h, age_at(h, all(p->world->month + 1), v), v);
        post(&p->books, BG_LINE_TAX_DEPRECIATION, v, h->basis[v] * (share - h->written_off[v]));
        h->written_off[v] = share;
    }
}

// Deductions are carried forward until the company pays tax.
static void settle_tax(portfolio *p) {
    books *money = &p->books;
    EACH (v) {
        const lanes deducted = choose(at_most(p->first_taxed_month[v], all(p->world->month)),
                                      money->bills[v] + money->write_offs[v], p->deducted[v]);
        post(money, BG_LINE_TAX, v, -term(&p->in, BG_F_TAX_RATE)[v] * (deducted - p->deducted[v]));
        p->deducted[v] = deducted;
    }
}
