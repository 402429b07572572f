// What changes with time alone: discounting, inflation and the rental price index.
#pragma once

#include "tco/model/desk.h"

LANES_INLINE bool curve_holds(curve *self, bg_ref first_field, bg_ref second_field) {
    if (self->filled && self->first_field == first_field && self->second_field == second_field)
        return true;
    *self = (curve){self->at, first_field, second_field, true};
    return false;
}

// A curve that no input reaches is worked out once for the whole run.
LANES_INLINE void forget_curves(desk *d) {
    const bool *varies = d->costing->varies;
    d->discount.filled &= !varies[d->discount.first_field];
    d->inflation.filled &= !varies[d->inflation.first_field];
    d->index.filled &= !varies[d->index.first_field] && d->scenario->space.path.count == 0;
}

LANES_INLINE lanes monthly_log_growth(lanes yearly_rate) {
    return logarithm(1 + yearly_rate) * (1.0 / 12);
}

static void fill_growth(const desk *d, curve *self, bg_field_id rate, double direction) {
    if (curve_holds(self, d->option->terms.at[rate], BG_ABSENT))
        return;
    lanes step = exponential_of_small(direction * monthly_log_growth(term(d, rate))),
          level = all(1);
    for (long m = 0; m <= d->months; m++) {
        self->at[m] = level;
        level *= step;
    }
}

// The walk is straight between shocks, so the index grows by one factor for six months at a time.
static void fill_index(desk *d) {
    const bg_record *terms = &d->option->terms;
    if (curve_holds(&d->index, terms->at[BG_F_PRICE_TREND], terms->at[BG_F_PRICE_VOLATILITY]))
        return;
    lanes trend = monthly_log_growth(term(d, BG_F_PRICE_TREND));
    lanes swing = term(d, BG_F_PRICE_VOLATILITY) * (G_SQRT2 / 2 / BG_MONTHS_PER_SHOCK);
    // Taking the shocks apart from the trend keeps them from waiting for its logarithm.
    for (long m = 0; m < d->months; m += BG_MONTHS_PER_SHOCK)
        d->index.at[m] = exponential_of_small(swing * d->shocks[m / BG_MONTHS_PER_SHOCK]);
    lanes level = all(1), drift = exponential_of_small(trend);
    for (long m = 0; m < d->months; m += BG_MONTHS_PER_SHOCK) {
        lanes *at = d->index.at + m, step = at[0] * drift, step2 = step * step,
              step3 = step2 * step;
        at[0] = level;
        at[1] = level * step;
        at[2] = level * step2;
        at[3] = level * step3;
        at[4] = at[3] * step;
        at[5] = at[3] * step2;
        level *= step3 * step3;
    }
}
