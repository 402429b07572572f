#include "analysis/order.h"

#include <glib.h>
#include <math.h>
#include <string.h>

enum { DIGIT_BITS = 11, DIGITS = 6, RADIX = 1 << DIGIT_BITS };

// An integer that sorts as the value does.
static uint64_t key_of(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    if (isnan(value))
        return UINT64_MAX;
    return bits >> 63 ? ~bits : bits | (uint64_t)1 << 63;
}

static size_t digit_of(uint64_t key, size_t place) {
    return (key >> (place * DIGIT_BITS)) % RADIX;
}

// A radix sort: its time is linear, whatever the ties and however wide the values range.
void bg_order_by(const double *values, size_t count, uint32_t *order) {
    _Static_assert(DIGITS % 2 == 0, "the last pass must end in `order`");
    g_autofree uint64_t *keys = g_new(uint64_t, count);
    g_autofree uint32_t *spare = g_new(uint32_t, count);
    g_autofree uint32_t *tallies = g_new0(uint32_t, (size_t)DIGITS * RADIX);
    for (size_t i = 0; i < count; i++) {
        order[i] = (uint32_t)i;
        keys[i] = key_of(values[i]);
        for (size_t place = 0; place < DIGITS; place++)
            tallies[place * RADIX + digit_of(keys[i], place)]++;
    }
    for (size_t place = 0; place < DIGITS; place++) {
        uint32_t *next = tallies + place * RADIX, start = 0;
        for (size_t digit = 0; digit < RADIX; digit++) {
            uint32_t tally = next[digit];
            next[digit] = start;
            start += tally;
        }
        const uint32_t *from = place % 2 ? spare : order;
        uint32_t *to = place % 2 ? order : spare;
        for (size_t i = 0; i < count; i++)
            to[next[digit_of(keys[from[i]], place)]++] = from[i];
    }
}

void bg_lineup_deal(bg_lineup whole, uint32_t *room, bg_lineup replicates[BG_REPLICATES]) {
    size_t counts[BG_REPLICATES] = {0};
    uint32_t *next[BG_REPLICATES];
    for (size_t i = 0; i < whole.count; i++)
        counts[whole.plans[i] % BG_REPLICATES]++;
    for (size_t r = 0; r < BG_REPLICATES; r++) {
        next[r] = r > 0 ? next[r - 1] + counts[r - 1] : room;
        replicates[r] = (bg_lineup){next[r], counts[r]};
    }
    for (size_t i = 0; i < whole.count; i++)
        *next[whole.plans[i] % BG_REPLICATES]++ = whole.plans[i];
}
