// What changes with time alone: compound growth, the random walks and the rental price index.
#pragma once

#include "tco/model/strip.h"

LANES_INLINE lanes monthly_log_growth(lanes yearly_rate) {
    return logarithm(1 + yearly_rate) * (1.0 / 12);
}

// (1 + rate)^(months/12)
LANES_INLINE lanes growth_over(lanes months, lanes yearly_rate) {
    return exponential(months * monthly_log_growth(yearly_rate));
}

// A level that starts at 1, and is multiplied by `step` each month.
typedef struct {
    strip level, step;
} compounding;

static void begin_compounding(compounding *self, const strip yearly_rate, double direction) {
    fill(self->level, 1);
    EACH (v)
        self->step[v] = growth_over(all(direction), yearly_rate[v]);
}

LANES_INLINE void compound(compounding *self) {
    EACH (v)
        self->level[v] *= self->step[v];
}

// A random walk's rise from month m to the next. `shocks` has a column for each half-year, and no
// data if nothing wanders.
LANES_INLINE lanes walk_step(bg_columns shocks, int m, int v) {
    if (!shocks.data)
        return all(0);
    const double *shock = bg_column(shocks, (size_t)m / BG_MONTHS_PER_SHOCK) + (size_t)v * LANES;
    return load(shock) * (G_SQRT2 / 2 / BG_MONTHS_PER_SHOCK);
}

// I(m)
typedef struct {
    strip level, step;
    strip at_mark; // at the last half-year mark
    strip trend;   // its logarithm's, a month
    const lanes *volatility;
    bg_columns shocks;
} rent_index;

static void begin_index(rent_index *self, const fields *in, bg_columns shocks) {
    self->shocks = shocks;
    self->volatility = term(in, BG_F_PRICE_VOLATILITY);
    EACH (v) {
        self->trend[v] = monthly_log_growth(term(in, BG_F_PRICE_TREND)[v]);
        self->level[v] = self->step[v] = all(1);
    }
}

// The rise of ln I from month m to the next.
LANES_INLINE lanes index_log_step(const rent_index *self, int m, int v) {
    return fused(self->volatility[v], walk_step(self->shocks, m, v), self->trend[v]);
}

// The walk is straight between marks, so the index grows by one factor for six months at a time.
LANES_INLINE void advance_index(rent_index *self, int m) {
    EACH (v)
        self->level[v] *= self->step[v];
    if (m % BG_MONTHS_PER_SHOCK != 0)
        return;
    EACH (v) {
        self->at_mark[v] = self->level[v];
        self->step[v] = exponential(index_log_step(self, m, v));
    }
}

// ln I of a month that differs between plans, up to the horizon.
LANES_INLINE lanes log_index_of(const rent_index *self, lanes month, int months, int v) {
    lanes sum = all(0);
    for (int mark = 0; mark < months; mark += BG_MONTHS_PER_SHOCK)
        sum += index_log_step(self, mark, v) *
               least(at_least_0(month - mark), all(BG_MONTHS_PER_SHOCK));
    return sum;
}
