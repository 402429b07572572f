// What a steady stream of payments over a window comes to, without going through the cash of each
// month.
#pragma once

#include "tco/model/window.h"

// Sums over the months of the window's overlap, times the discount, the price index, or both.
typedef struct {
    strip discounted, indexed, both;
} weights;

LANES_INLINE void weigh_month(const desk *d, long m, int v, lanes share, bool discounted,
                              weights *sums) {
    const lanes indexed = share * d->index.at[m][v];
    sums->indexed[v] += indexed;
    if (discounted) {
        sums->discounted[v] = fused(share, month_weight(d, m, v), sums->discounted[v]);
        sums->both[v] = fused(indexed, month_weight(d, m, v), sums->both[v]);
    }
}

LANES_INLINE void weigh_in_part(const desk *d, const window *time, long first, long end,
                                bool discounted, weights *sums) {
    if (first >= end)
        return;
    strip reached;
    start_walk(d, time, first, reached);
    for (long m = first; m < end; m++)
        EACH (v)
            weigh_month(d, m, v, next_overlap(d, time, m, v, reached), discounted, sums);
}

LANES_INLINE void weigh(const desk *d, const window *time, bool discounted, weights *sums) {
    const month_range months = time->months;
    EACH (v)
        sums->discounted[v] = sums->indexed[v] = sums->both[v] = all(0);
    weigh_in_part(d, time, months.first, months.first_whole, discounted, sums);
    for (long m = months.first_whole; m < months.end_of_whole; m++)
        EACH (v)
            weigh_month(d, m, v, all(1), discounted, sums);
    weigh_in_part(d, time, months.end_of_whole, months.end_of_all, discounted, sums);
    if (discounted)
        return;
    EACH (v) {
        sums->discounted[v] = time->end[v] - time->start[v];
        sums->both[v] = sums->indexed[v];
    }
}
