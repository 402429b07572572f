// Stretches of time that start and end at different points in each plan.
#pragma once

#include "tco/model/strip.h"

// A month is skipped only where no plan has any of it, and taken whole only where every plan has
// all of it, so no plan's result depends on its neighbours.
typedef struct {
    strip start, end; // within the horizon
    // The months that it touches in some plan, and those among them that it covers in every plan.
    int first, first_whole, end_of_whole, end_of_all;
} window;

LANES_INLINE void set_ends(window *self, int v, lanes start, lanes end, int months) {
    self->start[v] = least(start, all(months));
    self->end[v] = most(least(end, all(months)), self->start[v]);
}

LANES_INLINE void find_range(const strip times, int *earliest, int *latest) {
    lanes low = times[0], high = times[0];
    for (int v = 1; v < VECTORS; v++) {
        low = least(low, times[v]);
        high = most(high, times[v]);
    }
    const double last = greatest_lane(high);
    *earliest = (int)least_lane(low);
    *latest = (int)last + ((int)last < last);
}

// Call it once the ends are set.
static void find_months(window *self) {
    find_range(self->start, &self->first, &self->first_whole);
    find_range(self->end, &self->end_of_whole, &self->end_of_all);
    self->end_of_whole = MAX(self->end_of_whole, self->first_whole);
}

// A window that is the same in every plan.
LANES_INLINE void fix_window(window *self, double start, double end, int months) {
    start = MIN(start, months);
    end = CLAMP(end, start, months);
    fill(self->start, start);
    fill(self->end, end);
    self->first = (int)start;
    self->first_whole = self->first + (self->first < start);
    self->end_of_whole = MAX((int)end, self->first_whole);
    self->end_of_all = (int)end + ((int)end < end);
}

// Where they do not meet, its months are still none but those that both touch.
LANES_INLINE const window *intersect(window *both, const window *a, const window *b) {
    EACH (v) {
        both->start[v] = most(a->start[v], b->start[v]);
        both->end[v] = most(least(a->end[v], b->end[v]), both->start[v]);
    }
    find_months(both);
    const int first = CLAMP(a->first, b->first, b->end_of_all),
              end = CLAMP(a->end_of_all, first, b->end_of_all);
    both->first = CLAMP(both->first, first, end);
    both->first_whole = CLAMP(both->first_whole, first, end);
    both->end_of_whole = CLAMP(both->end_of_whole, first, end);
    both->end_of_all = CLAMP(both->end_of_all, first, end);
    return both;
}

// In every plan.
LANES_INLINE bool lies_within(const window *inner, const window *outer) {
    return inner->first >= outer->first_whole && inner->end_of_all <= outer->end_of_whole;
}

LANES_INLINE bool may_meet(const window *a, const window *b) {
    return a->first < b->end_of_all && b->first < a->end_of_all;
}

LANES_INLINE bool is_open(const window *self, int m) {
    return m >= self->first && m < self->end_of_all;
}

LANES_INLINE bool covers_whole(const window *self, int m) {
    return m >= self->first_whole && m < self->end_of_whole;
}

// ⟨start, end⟩: the part of month m that lies in the window.
LANES_INLINE lanes overlap(const window *self, int m, int v) {
    return at_least_0(least(self->end[v], all(m + 1)) - most(self->start[v], all(m)));
}

// A series has a strip for each month.
LANES_INLINE void clear_series(strip *series, int first, int end) {
    for (int m = first; m < end; m++)
        fill(series[m], 0);
}
