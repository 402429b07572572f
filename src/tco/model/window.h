// Stretches of time that start and end at different points in each plan.
#pragma once

#include "tco/model/desk.h"

// Months are skipped only where every plan's overlap is 0, and the overlap is left out only where
// every plan's is 1, so no plan's result depends on its neighbours.
typedef struct {
    strip start, end;
    month_range months;
} window;

static void take_in(const strip times, double *earliest, double *latest) {
    EACH (v) {
        *earliest = MIN(*earliest, least_lane(times[v]));
        *latest = MAX(*latest, greatest_lane(times[v]));
    }
    *earliest = MAX(floor(*earliest), 0);
    *latest = ceil(*latest);
}

static void widen(reach *self, const window *time) {
    take_in(time->start, &self->earliest_start, &self->latest_start);
    take_in(time->end, &self->earliest_end, &self->latest_end);
    month_range *months = &self->months;
    months->first = (long)self->earliest_start;
    months->end_of_all = MAX((long)self->latest_end, months->first);
    months->first_whole = MIN((long)self->latest_start, months->end_of_all);
    months->end_of_whole = MAX((long)self->earliest_end, months->first_whole);
}

// Both are kept within the horizon, so neither is a NaN.
LANES_INLINE void set_ends(const desk *d, window *time, int v, lanes start, lanes end) {
    time->start[v] = least(start, d->month[d->months]);
    time->end[v] = most(least(end, d->month[d->months]), time->start[v]);
}

LANES_INLINE unsigned lies_outside(const strip times, double earliest, double latest) {
    lanes low = times[0], high = times[0];
    for (int v = 1; v < VECTORS; v++) {
        low = least(low, times[v]);
        high = most(high, times[v]);
    }
    return failing(at_most(all(earliest), low) & at_most(high, all(latest)));
}

// Windows are asked for in the same order for all plans, and each keeps the months that it has
// needed so far. Loops of a steady length cost less than the months that shorter ones would skip.
LANES_INLINE void find_months(desk *d, window *time) {
    reach *self = d->next_reach++;
    if (lies_outside(time->start, self->earliest_start, self->latest_start) |
        lies_outside(time->end, self->earliest_end, self->latest_end))
        widen(self, time);
    time->months = self->months;
}

LANES_INLINE bool covers_whole(const window *time, long m) {
    return m >= time->months.first_whole && m < time->months.end_of_whole;
}

LANES_INLINE lanes overlap(const desk *d, lanes start, lanes end, long m) {
    return most_unsigned(least_unsigned(end, d->month[m + 1]) - most_unsigned(start, d->month[m]),
                         all(0));
}

// The start of month m, or the nearest time to it within the window. A month's overlap is the
// step from its own to the next one's.
LANES_INLINE lanes time_within(const desk *d, const window *time, long m, int v) {
    return least_unsigned(most_unsigned(time->start[v], d->month[m]), time->end[v]);
}

// A walk through a window's months, which remembers how far it has come.
LANES_INLINE void start_walk(const desk *d, const window *time, long first, strip reached) {
    EACH (v)
        reached[v] = time_within(d, time, first, v);
}

LANES_INLINE lanes next_overlap(const desk *d, const window *time, long m, int v, strip reached) {
    const lanes before = reached[v];
    reached[v] = time_within(d, time, m + 1, v);
    return reached[v] - before;
}

LANES_INLINE void clear_months(strip *by_month, long first, long end) {
    for (long m = first; m < end; m++)
        EACH (v)
            by_month[m][v] = all(0);
}

typedef enum { ADDING, REPLACING, ADDING_AT_MARKET } spreading; // the last, times the price index

LANES_INLINE void put_share(const desk *d, strip *by_month, long m, int v, lanes monthly,
                            lanes share, spreading how) {
    if (how == ADDING_AT_MARKET)
        share *= d->index.at[m][v];
    by_month[m][v] = how == REPLACING ? monthly * share : fused(monthly, share, by_month[m][v]);
}

LANES_INLINE void spread_in_part(const desk *d, strip *restrict by_month, const strip monthly,
                                 const window *time, long first, long end, spreading how) {
    if (first >= end)
        return;
    strip reached;
    start_walk(d, time, first, reached);
    for (long m = first; m < end; m++)
        EACH (v)
            put_share(d, by_month, m, v, monthly[v], next_overlap(d, time, m, v, reached), how);
}

// Puts `monthly` times the window's overlap into each month.
LANES_INLINE void spread(const desk *d, strip *restrict by_month, const strip monthly,
                         const window *time, spreading how) {
    const month_range months = time->months;
    if (how == REPLACING) {
        clear_months(by_month, 0, months.first);
        clear_months(by_month, months.end_of_all, d->months);
    }
    spread_in_part(d, by_month, monthly, time, months.first, months.first_whole, how);
    for (long m = months.first_whole; m < months.end_of_whole; m++)
        EACH (v)
            if (how == ADDING)
                by_month[m][v] += monthly[v];
            else
                put_share(d, by_month, m, v, monthly[v], all(1), how);
    spread_in_part(d, by_month, monthly, time, months.end_of_whole, months.end_of_all, how);
}

// The overlap in the plan that the ledger follows.
LANES_INLINE lanes booked_overlap(const desk *d, const window *time, long m) {
    return overlap(d, time->start[0], time->end[0], m);
}

// `scale` has a factor for each month, or is NULL.
LANES_INLINE void book_spread(const desk *d, bg_line line, lanes monthly, const window *time,
                              strip *scale) {
    if (!BG_ITEMIZE)
        return;
    for (long m = time->months.first; m < time->months.end_of_all; m++)
        book(d, line, m, monthly * booked_overlap(d, time, m) * (scale ? scale[m][0] : all(1)));
}

LANES_INLINE void find_present_value(const desk *d, strip *by_month, strip value) {
    strip sum = {0};
    for (long m = 0; m < d->months; m++)
        EACH (v)
            sum[v] = fused(by_month[m][v], month_weight(d, m, v), sum[v]);
    EACH (v)
        value[v] = sum[v];
}
