// Plans in the order of some value.
#pragma once

#include "stats/estimate.h"

#include <stdint.h>

// Fills `order` with the numbers from 0 to count - 1, by rising value. Undefined values come last.
void bg_order_by(const double *values, size_t count, uint32_t *order);

typedef struct {
    const uint32_t *plans;
    size_t count;
} bg_lineup;

// Lineups a power of two apart would all compete for the same cache sets.
enum { BG_DEALING_GAP = 16, BG_DEALING_ROOM = BG_DEALING_GAP * BG_REPLICATES };

// Deals the plans out to their replicates, keeping their order. `room` holds BG_DEALING_ROOM more
// than `whole`.
void bg_lineup_deal(bg_lineup whole, uint32_t *room, bg_lineup replicates[BG_REPLICATES]);

// The place just past the plans that tie with the one at `start`.
static inline size_t bg_lineup_tie_end(bg_lineup lineup, const double *values, size_t start) {
    size_t end = start + 1;
    while (end < lineup.count && values[lineup.plans[end]] == values[lineup.plans[start]])
        end++;
    return end;
}
