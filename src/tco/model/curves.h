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

// Monthly growth is seldom far from 0, where the series alone gives the same bits.
LANES_INLINE void exponentiate(strip x) {
    lanes widest = magnitude(x[0]);
    for (int v = 1; v < VECTORS; v++)
        widest = most(widest, magnitude(x[v]));
    if (failing(below(widest, all(EXP_SERIES_REACH))))
        EACH (v)
            x[v] = exponential(x[v]);
    else
        EACH (v)
            x[v] = exp_series(x[v]);
}

static void fill_growth(const desk *d, curve *self, bg_field_id rate, double direction) {
    if (curve_holds(self, d->option->terms.at[rate], BG_ABSENT))
        return;
    strip step, level;
    EACH (v) {
        step[v] = exponential(direction * monthly_log_growth(term(d, rate, v)));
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
        strip *at = d->index.at + m, step;
        const double *shocks = bg_column(d->shocks, (size_t)m / BG_MONTHS_PER_SHOCK);
        EACH (v)
            step[v] = fused(swing[v], load(shocks + (size_t)v * LANES), trend[v]);
        exponentiate(step);
        for (int k = 0; k < BG_MONTHS_PER_SHOCK; k++) {
            EACH (v) {
                at[k][v] = level[v];
                level[v] *= step[v];
            }
        }
    }
}
