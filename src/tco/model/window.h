// Stretches of time that start and end at different points in each lane.
#pragma once

#include "tco/model/desk.h"

// Months are skipped only where every lane's overlap is 0, and the overlap is left out only where
// every lane's is 1, so no plan's result depends on its neighbours.
typedef struct {
    lanes start, end;
    month_range months;
} window;

// Whole months are taken so many at a time. Those left over count as partial.
enum { MONTHS_AT_ONCE = 4 };

static void widen(const desk *d, reach *self, lanes start, lanes end) {
    self->earliest_start = fmin(self->earliest_start, floor(least_lane(start)));
    self->latest_start = fmax(self->latest_start, ceil(greatest_lane(start)));
    self->earliest_end = fmin(self->earliest_end, floor(least_lane(end)));
    self->latest_end = fmax(self->latest_end, ceil(greatest_lane(end)));
    month_range *months = &self->months;
    months->first = (int)fmin(self->earliest_start, d->months);
    months->end_of_all = MAX((int)self->latest_end, months->first);
    months->first_whole = MIN((int)self->latest_start, months->end_of_all);
    long whole = MAX((long)fmin(self->earliest_end, d->months) - months->first_whole, 0);
    months->end_of_whole = months->first_whole + whole - whole % MONTHS_AT_ONCE;
}

// Windows are asked for in the same order for all plans, and each keeps the months that it has
// needed so far. Loops of a steady length cost less than the months that shorter ones would skip.
LANES_INLINE window window_of(desk *d, lanes start, lanes end) {
    reach *self = d->next_reach++;
    start = least(start, d->month[d->months]);
    end = most(least(end, d->month[d->months]), start);
    if (failing(at_most(all(self->earliest_start), start) &
                at_most(start, all(self->latest_start)) & at_most(all(self->earliest_end), end) &
                at_most(end, all(self->latest_end))))
        widen(d, self, start, end);
    return (window){start, end, self->months};
}

LANES_INLINE lanes overlap(const desk *d, lanes start, lanes end, long m) {
    return most(least(end, d->month[m + 1]) - most(start, d->month[m]), all(0));
}

// The start of month m, or the nearest time to it within the window. A month's overlap is the
// step from its own to the next one's.
LANES_INLINE lanes time_within(const desk *d, const window *time, long m) {
    return least(most(time->start, d->month[m]), time->end);
}

LANES_INLINE void clear_months(lanes *by_month, long first, long end) {
    for (long m = first; m < end; m++)
        by_month[m] = all(0);
}

typedef enum { ADDING, REPLACING } spreading;

LANES_INLINE void spread_in_part(const desk *d, lanes *restrict by_month, lanes monthly,
                                 const window *time, long first, long end, spreading how) {
    if (first >= end)
        return;
    lanes before = time_within(d, time, first);
    for (long m = first; m < end; m++) {
        lanes after = time_within(d, time, m + 1), amount = monthly * (after - before);
        by_month[m] = how == ADDING ? by_month[m] + amount : amount;
        before = after;
    }
}

// Puts `monthly` times the window's overlap into each month.
LANES_INLINE void spread(const desk *d, lanes *restrict by_month, lanes monthly, const window *time,
                         spreading how) {
    const month_range months = time->months;
    if (how == REPLACING) {
        clear_months(by_month, 0, months.first);
        clear_months(by_month, months.end_of_all, d->months);
    }
    spread_in_part(d, by_month, monthly, time, months.first, months.first_whole, how);
    for (lanes *at = by_month + months.first_whole; at < by_month + months.end_of_whole;
         at += MONTHS_AT_ONCE)
        for (int k = 0; k < MONTHS_AT_ONCE; k++)
            at[k] = how == ADDING ? at[k] + monthly : monthly;
    spread_in_part(d, by_month, monthly, time, months.end_of_whole, months.end_of_all, how);
}

// `scale` has a factor for each month, or is NULL.
LANES_INLINE void book_spread(const desk *d, bg_line line, lanes monthly, const window *time,
                              const lanes *scale) {
    if (!BG_ITEMIZE)
        return;
    for (long m = time->months.first; m < time->months.end_of_all; m++)
        book(d, line, m,
             monthly * overlap(d, time->start, time->end, m) * (scale ? scale[m] : all(1)));
}

LANES_INLINE lanes present_value(const desk *d, const lanes *by_month) {
    lanes sum = all(0);
#pragma GCC unroll 4
    for (long m = 0; m < d->months; m++)
        sum += by_month[m] * month_weight(d, m);
    return sum;
}
