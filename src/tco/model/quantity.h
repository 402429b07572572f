// Something that there is so much of in each month, and that can have a price: months in service,
// GPU-hours, hours at the market's rent.
#pragma once

#include "tco/model/window.h"

enum { MOST_FACTORS = 2 };

// In month m it is the window's overlap, times each factor's month m.
typedef struct {
    const window *time;
    int factor_count;
    strip *factors[MOST_FACTORS];
} quantity;

LANES_INLINE quantity during(const window *time) {
    return (quantity){.time = time};
}

// A series that is NULL is 1 in every month.
LANES_INLINE quantity times(quantity self, strip *series) {
    if (series)
        self.factors[self.factor_count++] = series;
    return self;
}

LANES_INLINE lanes amount_in(const quantity *self, int factors, bool whole, int m, int v) {
    lanes amount = whole ? all(1) : overlap(self->time, m, v);
    for (int i = 0; i < factors; i++)
        amount *= self->factors[i][m][v];
    return amount;
}

// In the plan that the ledger follows.
static double followed_in(const quantity *self, int m) {
    return is_open(self->time, m) ? amount_in(self, self->factor_count, false, m, 0)[0] : 0;
}

// What one pass over a quantity's months does. Either series may be NULL.
typedef struct {
    const lanes *rate;
    strip *series; // gains `rate` times each month's amount
    int origin;    // the month with which that series starts
    strip *weights;
} pass;

typedef struct {
    strip plain, weighted;
} sums;

LANES_INLINE void pass_months(quantity of, int factors, bool whole, int first, int end, pass with,
                              sums *sum) {
    strip *restrict to = with.series;
    for (int m = first; m < end; m++) {
        EACH (v) {
            const lanes amount = amount_in(&of, factors, whole, m, v);
            if (factors > 0)
                sum->plain[v] += amount;
            if (with.weights)
                sum->weighted[v] = fused(amount, with.weights[m][v], sum->weighted[v]);
            if (with.rate)
                to[m - with.origin][v] = fused(with.rate[v], amount, to[m - with.origin][v]);
        }
    }
}

// This is compiled for each number of factors, with and without each series, and for whole months
// apart.
LANES_INLINE void pass_window(quantity of, int factors, bool adds, bool weighs, pass with,
                              sums *found) {
    const window *time = of.time;
    const int ends[] = {time->first, time->first_whole, time->end_of_whole, time->end_of_all};
    sums sum = {0};
    strip rate;
    EACH (v)
        rate[v] = adds ? with.rate[v] : all(0);
    with.rate = adds ? rate : NULL;
    with.weights = weighs ? with.weights : NULL;
#pragma GCC unroll 3
    for (int part = 0; part < 3; part++)
        pass_months(of, factors, part == 1, ends[part], ends[part + 1], with, &sum);
    EACH (v) {
        found->plain[v] = factors > 0 ? sum.plain[v] : time->end[v] - time->start[v];
        found->weighted[v] = weighs ? sum.weighted[v] : found->plain[v];
    }
}

LANES_INLINE void pass_with(const quantity *of, bool adds, bool weighs, pass with, sums *found) {
    if (of->factor_count == 0)
        pass_window(*of, 0, adds, weighs, with, found);
    else if (of->factor_count == 1)
        pass_window(*of, 1, adds, weighs, with, found);
    else
        pass_window(*of, MOST_FACTORS, adds, weighs, with, found);
}

// Goes through the months once, and finds the quantity's totals on the way.
static void spread(const quantity *of, const pass *with, sums *found) {
    if (with->series && with->weights)
        pass_with(of, true, true, *with, found);
    else if (with->series)
        pass_with(of, true, false, *with, found);
    else if (with->weights)
        pass_with(of, false, true, *with, found);
    else
        pass_with(of, false, false, *with, found);
}

LANES_INLINE void add_to_series(strip *series, const strip rate, quantity of) {
    sums unused;
    spread(&of, &(pass){rate, series, 0, NULL}, &unused);
}

LANES_INLINE void find_total(quantity of, strip total) {
    sums found;
    spread(&of, &(pass){0}, &found);
    EACH (v)
        total[v] = found.plain[v];
}
