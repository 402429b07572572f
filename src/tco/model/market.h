// What changes with time alone: compound growth, the random walks and the rental price index.
#pragma once

#include "tco/model/quantity.h"

LANES_INLINE lanes monthly_log_growth(lanes yearly_rate) {
    return logarithm(1 + yearly_rate) * (1.0 / 12);
}

// (1 + rate)^(months/12)
LANES_INLINE lanes growth_over(lanes months, lanes yearly_rate) {
    return exponential(months * monthly_log_growth(yearly_rate));
}

// Carries on from series[first] up to series[last], by one factor a month.
LANES_INLINE void compound(strip *restrict series, int first, int last, const strip step) {
    strip level;
    EACH (v)
        level[v] = series[first][v];
    for (int m = first + 1; m <= last; m++)
        EACH (v)
            series[m][v] = level[v] *= step[v];
}

// (1 + rate)^(direction · m/12), from month 0 to the horizon itself.
static void find_growth(strip *series, int months, const strip yearly_rate, double direction) {
    strip step;
    EACH (v)
        step[v] = growth_over(all(direction), yearly_rate[v]);
    fill(series[0], 1);
    compound(series, 0, months, step);
}

// A random walk's rise from month m to the next. `shocks` has a column for each half-year, and no
// data if nothing wanders.
LANES_INLINE lanes walk_step(bg_columns shocks, int m, int v) {
    if (!shocks.data)
        return all(0);
    const double *shock = bg_column(shocks, (size_t)m / BG_MONTHS_PER_SHOCK) + (size_t)v * LANES;
    return load(shock) * (G_SQRT2 / 2 / BG_MONTHS_PER_SHOCK);
}

// exp(drift · m + volatility · walk(m)), times what it is in month 0, up to month `last`. A walk is
// straight between half-year marks, so this grows by one factor for six months at a time.
static void follow_walk(strip *series, int last, const strip drift, const strip volatility,
                        bg_columns shocks) {
    strip steps[BG_MOST_PATH_STEPS];
    for (int mark = 0, k = 0; mark < last; mark += BG_MONTHS_PER_SHOCK, k++)
        EACH (v)
            steps[k][v] = exponential(drift[v] + volatility[v] * walk_step(shocks, mark, v));
    for (int mark = 0, k = 0; mark < last; mark += BG_MONTHS_PER_SHOCK, k++)
        compound(series, mark, MIN(mark + BG_MONTHS_PER_SHOCK, last), steps[k]);
}

// I(m), to the horizon itself.
static void find_index(strip *index, int months, const fields *in, bg_columns shocks) {
    strip trend;
    if (in->scenario->fixed_index) {
        for (int m = 0; m <= months; m++)
            fill(index[m], in->scenario->fixed_index[m]);
        return;
    }
    EACH (v)
        trend[v] = monthly_log_growth(term(in, BG_F_PRICE_TREND)[v]);
    fill(index[0], 1);
    follow_walk(index, months, trend, term(in, BG_F_PRICE_VOLATILITY), shocks);
}
