// What an amount adds to the cost, given when it falls and whether it saves tax.
#pragma once

#include "tco/model/market.h"

typedef struct {
    strip first_taxed_month;
    const lanes *discount_rate, *tax_rate;
    int months;

    // Of 1 at the start of each month, and at its end, where a month's amounts fall. NULL if
    // nothing is discounted.
    strip *discount, *before_tax;
    // Of 1 in a month that is deductible, and that is only a deduction. NULL if there is no tax.
    strip *after_tax, *tax_alone;

    strip *room[3];
} weights;

// Of an amount at a time that differs between plans.
LANES_INLINE lanes weight_at(const weights *self, lanes time, int v) {
    return self->discount ? growth_over(-time, self->discount_rate[v]) : all(1);
}

LANES_INLINE lanes weight_at_start_of(const weights *self, int month, int v) {
    return self->discount ? self->discount[month][v] : all(1);
}

// The tax on an amount of `month` falls then, or once the company pays tax.
LANES_INLINE lanes tax_month_of(const weights *self, lanes month, int v) {
    return most(month, self->first_taxed_month[v]);
}

// What falls past the horizon is lost.
LANES_INLINE lanes tax_rate_in(const weights *self, lanes tax_month, int v) {
    return when(below(tax_month, all(self->months)), self->tax_rate[v]);
}

static void weigh_deductions(weights *self, const fields *in) {
    strip first_weight;
    EACH (v) {
        self->first_taxed_month[v] = rounded_up(term(in, BG_F_TAX_FROM)[v] - BG_SLACK);
        first_weight[v] = weight_at(self, self->first_taxed_month[v] + 1, v);
    }
    for (int m = 0; m < self->months; m++) {
        EACH (v) {
            const lanes weight = weight_at_start_of(self, m + 1, v),
                        due = tax_month_of(self, all(m), v);
            self->tax_alone[m][v] =
                -tax_rate_in(self, due, v) * choose(equal(due, all(m)), weight, first_weight[v]);
            self->after_tax[m][v] = weight + self->tax_alone[m][v];
        }
    }
}

LANES_INLINE void find_weights(weights *self, const fields *in, const bg_outline *outline) {
    self->months = in->scenario->months;
    self->discount_rate = term(in, BG_F_DISCOUNT_RATE);
    self->tax_rate = term(in, BG_F_TAX_RATE);
    self->discount = outline->discounted ? self->room[0] : NULL;
    self->before_tax = outline->discounted ? self->discount + 1 : NULL;
    self->after_tax = outline->taxed ? self->room[1] : NULL;
    self->tax_alone = outline->taxed ? self->room[2] : NULL;
    if (outline->discounted)
        find_growth(self->discount, self->months, self->discount_rate, -1);
    if (outline->taxed)
        weigh_deductions(self, in);
}
