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
    strip step, level;
    EACH (v) {
        step[v] = exponential_of_small(direction * monthly_log_growth(term(d, rate, v)));
        level[v] = all(1);
    }
    for (long m = 0; m <= d->months; m++) {
        EACH (v) {
            self->at[m][v] = level[v];
            level[v] *= step[v];
        }
    }
}

// The walk is straight between shocks, so the index grows by one factor for six months at a time.
static void fill_index(desk *d) {
    const bg_record *terms = &d->option->terms;
    if (curve_holds(&d->index, terms->at[BG_F_PRICE_TREND], terms->at[BG_F_PRICE_VOLATILITY]))
        return;
    strip trend, swing, level;
    EACH (v) {
        trend[v] = monthly_log_growth(term(d, BG_F_PRICE_TREND, v));
        swing[v] = term(d, BG_F_PRICE_VOLATILITY, v) * (G_SQRT2 / 2 / BG_MONTHS_PER_SHOCK);
        level[v] = all(1);
    }
    for (long m = 0; m < d->months; m += BG_MONTHS_PER_SHOCK) {
        strip *at = d->index.at + m;
        const lanes *shock = d->shocks[m / BG_MONTHS_PER_SHOCK];
        EACH (v) {
            lanes step = exponential_of_small(fused(swing[v], shock[v], trend[v]));
            lanes two_steps = step * step;
            for (int k = 0; k < BG_MONTHS_PER_SHOCK; k += 2) {
                at[k][v] = level[v];
                at[k + 1][v] = level[v] * step;
                level[v] *= two_steps;
            }
        }
    }
}
