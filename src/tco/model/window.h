// Stretches of time that start and end at different points in each plan.
#pragma once

#include "tco/model/strip.h"

// The time that [start, end) and [from, to) have in common.
LANES_INLINE lanes overlap(lanes start, lanes end, lanes from, lanes to) {
    return at_least_0(least(end, to) - most(start, from));
}

LANES_INLINE lanes overlap_with_month(lanes start, lanes end, int m) {
    return overlap(start, end, all(m), all(m + 1));
}

// A month is skipped only where it would change nothing in any plan, so no plan's result depends on
// its neighbours.
typedef struct {
    strip start, end;
    strip share; // of the month in hand
    // The months that it touches in some plan, and those that it covers whole in every plan.
    int first, first_whole, end_of_whole, end_of_all;
} window;

LANES_INLINE void find_range(const strip times, int months, int *earliest, int *latest) {
    lanes low = times[0], high = times[0];
    for (int v = 1; v < VECTORS; v++) {
        low = least(low, times[v]);
        high = most(high, times[v]);
    }
    const double last = greatest_lane(least(high, all(months)));
    *earliest = (int)least_lane(least(low, all(months)));
    *latest = (int)last + ((int)last < last);
}

// Call it once the start and the end are set, no later than the window's first month.
static void begin_window(window *self, int months) {
    fill(self->share, 0);
    find_range(self->start, months, &self->first, &self->first_whole);
    find_range(self->end, months, &self->end_of_whole, &self->end_of_all);
}

LANES_INLINE bool is_open(const window *self, int m) {
    return m >= self->first && m < self->end_of_all;
}

LANES_INLINE bool covers_whole(const window *self, int m) {
    return m >= self->first_whole && m < self->end_of_whole;
}

// Moves on to month m. Returns false if its share is that of the month before.
LANES_INLINE bool advance_window(window *self, int m) {
    if ((m > self->first_whole && m < self->end_of_whole) || m < self->first ||
        m > self->end_of_all)
        return false;
    EACH (v)
        self->share[v] = overlap_with_month(self->start[v], self->end[v], m);
    return true;
}
