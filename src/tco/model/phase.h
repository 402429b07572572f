// A phase is a stretch of time in which no holding starts or ends. The part of it that lies in one
// month is a slice.
#pragma once

#include "tco/model/portfolio.h"

typedef struct {
    window time; // its months are found by whoever uses it
    strip owned; // A
} phase;

// In place of a pool's number.
#define EVERY_POOL SIZE_MAX

LANES_INLINE lane_test serves_in(const holding *h, const window *time, int v) {
    return at_most(h->service.start[v], time->start[v]) & below(time->start[v], h->service.end[v]);
}

LANES_INLINE void start_phases(phase *self, int month) {
    fill(self->time.end, month);
}

// Moves on to a pool's next phase of owned nodes. False once every plan has come to `end`.
static bool next_phase(const portfolio *p, size_t pool, int end, phase *self) {
    window *time = &self->time;
    lane_test unfinished = below(time->end[0], all(end));
    EACH (v) {
        unfinished |= below(time->start[v] = time->end[v], all(end));
        time->end[v] = all(end);
        self->owned[v] = all(0);
    }
    if (!any(unfinished))
        return false;
    for (const holding *h = p->holdings; h < end_of_holdings(p); h++) {
        if (h->about->kind == BG_CONTRACT || (pool != EVERY_POOL && h->signing->pool != pool))
            continue;
        EACH (v) {
            const lanes from = h->service.start[v], to = h->service.end[v], now = time->start[v];
            const lanes next = choose(below(now, from), from, to);
            const lane_test cuts = is_positive(h->nodes[v]) & below(from, to) & below(now, next);
            time->end[v] = choose(cuts, least(next, time->end[v]), time->end[v]);
            self->owned[v] = add_when(serves_in(h, time, v), self->owned[v], h->capacity[v]);
        }
    }
    return true;
}

// Whether any plan has some of this capacity in the phase.
LANES_INLINE bool has_any(const phase *self, const strip capacity) {
    lane_test some = is_positive(capacity[0]) & below(self->time.start[0], self->time.end[0]);
    for (int v = 1; v < VECTORS; v++)
        some |= is_positive(capacity[v]) & below(self->time.start[v], self->time.end[v]);
    return any(some);
}
