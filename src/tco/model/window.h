// Stretches of time that start and end at different points in each lane.
#pragma once

#include "tco/model/desk.h"

// Months are skipped only where every lane's overlap is 0, and the overlap is left out only where
// every lane's is 1, so no plan's result depends on its neighbours.
typedef struct {
    lanes start, end;
    int first, first_whole, end_of_whole, end_of_all;
} window;

typedef struct {
    int floor_of_least, ceiling_of_greatest;
} extent;

LANES_INLINE extent extent_of(const desk *d, lanes time) {
    time = least(time, d->month[d->months]);
    bool differ = failing(equal(time, all(time[0])));
    double low = differ ? least_lane(time) : time[0], high = differ ? greatest_lane(time) : time[0];
    return (extent){(int)low, (int)high + (high > (int)high)};
}

LANES_INLINE window window_of(const desk *d, lanes start, lanes end) {
    extent starts = extent_of(d, start), ends = extent_of(d, end);
    int first = starts.floor_of_least, last = MAX(ends.ceiling_of_greatest, first);
    int first_whole = MIN(starts.ceiling_of_greatest, last);
    return (window){start, end, first, first_whole, MAX(ends.floor_of_least, first_whole), last};
}

LANES_INLINE lanes overlap(const desk *d, lanes start, lanes end, int m) {
    return most(least(end, d->month[m + 1]) - most(start, d->month[m]), all(0));
}

LANES_INLINE void clear_months(lanes *by_month, int first, int end) {
    for (int m = first; m < end; m++)
        by_month[m] = all(0);
}

typedef enum { ADDING, REPLACING } spreading;

// Puts `monthly` times the window's overlap into each month.
LANES_INLINE void spread(const desk *d, lanes *restrict by_month, lanes monthly, const window *time,
                         spreading how) {
    const window w = *time;
    if (how == REPLACING) {
        clear_months(by_month, 0, w.first);
        clear_months(by_month, w.end_of_all, d->months);
    }
    for (int m = w.first; m < w.first_whole; m++) {
        lanes amount = monthly * overlap(d, w.start, w.end, m);
        by_month[m] = how == ADDING ? by_month[m] + amount : amount;
    }
#pragma GCC unroll 4
    for (int m = w.first_whole; m < w.end_of_whole; m++)
        by_month[m] = how == ADDING ? by_month[m] + monthly : monthly;
    for (int m = w.end_of_whole; m < w.end_of_all; m++) {
        lanes amount = monthly * overlap(d, w.start, w.end, m);
        by_month[m] = how == ADDING ? by_month[m] + amount : amount;
    }
}

// `scale` has a factor for each month, or is NULL.
LANES_INLINE void book_spread(const desk *d, bg_line line, lanes monthly, const window *time,
                              const lanes *scale) {
    for (int m = time->first; BG_ITEMIZE && m < time->end_of_all; m++)
        book(d, line, m,
             monthly * overlap(d, time->start, time->end, m) * (scale ? scale[m] : all(1)));
}

LANES_INLINE lanes present_value(const desk *d, const lanes *by_month) {
    lanes sum = all(0);
    for (int m = 0; m < d->months; m++)
        sum += by_month[m] * month_weight(d, m);
    return sum;
}
