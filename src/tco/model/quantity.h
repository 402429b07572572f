// Something that there is so much of in each month, and that can have a price: months in service,
// GPU-hours, hours at the market's rent.
#pragma once

#include "tco/model/window.h"

// What is posted has up to two. The third is for the weight that each month has in the cost.
enum { MOST_FACTORS = 3 };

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

// Where `rate` times each month's amount is added: a series that starts with month `origin`, or
// nowhere if that is NULL.
typedef struct {
    strip *series;
    int origin;
    const lanes *rate;
} destination;

// This is compiled for each number of factors, and for whole months apart.
LANES_INLINE void pass_months(quantity of, int factors, bool whole, int first, int end,
                              strip *restrict to, const strip rate, strip sum) {
    for (int m = first; m < end; m++) {
        EACH (v) {
            const lanes amount = amount_in(&of, factors, whole, m, v);
            if (factors > 0)
                sum[v] += amount;
            if (rate)
                to[m - first][v] = whole && factors == 0 ? to[m - first][v] + rate[v]
                                                         : fused(rate[v], amount, to[m - first][v]);
        }
    }
}

LANES_INLINE void pass_window(quantity of, int factors, destination to, strip total) {
    const window *time = of.time;
    const int ends[] = {time->first, time->first_whole, time->end_of_whole, time->end_of_all};
    strip sum = {0}, rate;
    EACH (v)
        rate[v] = to.series ? to.rate[v] : all(0);
#pragma GCC unroll 3
    for (int part = 0; part < 3; part++)
        pass_months(of, factors, part == 1, ends[part], ends[part + 1],
                    to.series ? to.series + (ends[part] - to.origin) : NULL,
                    to.series ? rate : NULL, sum);
    EACH (v)
        total[v] = factors > 0 ? sum[v] : time->end[v] - time->start[v];
}

// Adds to the destination, and finds the quantity's total over all the months.
__attribute__((nonnull)) static void spread(const quantity *of, strip *series, int origin,
                                            const strip rate, strip total) {
    const destination to = {series, origin, rate};
    if (of->factor_count == 0)
        pass_window(*of, 0, to, total);
    else if (of->factor_count == 1)
        pass_window(*of, 1, to, total);
    else
        pass_window(*of, 2, to, total);
}

LANES_INLINE void add_to_series(strip *series, const strip rate, quantity of) {
    strip total;
    spread(&of, series, 0, rate, total);
}

static void add_up(const quantity *of, strip total) {
    const destination nowhere = {0};
    if (of->factor_count == 0)
        pass_window(*of, 0, nowhere, total);
    else if (of->factor_count == 1)
        pass_window(*of, 1, nowhere, total);
    else if (of->factor_count == 2)
        pass_window(*of, 2, nowhere, total);
    else
        pass_window(*of, MOST_FACTORS, nowhere, total);
}

LANES_INLINE void find_total(quantity of, strip total) {
    add_up(&of, total);
}
