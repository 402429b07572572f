#include "analysis/order.h"

#include <glib.h>
#include <math.h>
#include <string.h>

enum { HALF_BITS = 32, DIGIT_BITS = 11, DIGITS = 3, RADIX = 1 << DIGIT_BITS, FEW = 64 };

typedef struct {
    uint32_t key, plan;
} entry;

// An integer that sorts as the value does.
static uint64_t key_of(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    if (isnan(value))
        return UINT64_MAX;
    return bits >> 63 ? ~bits : bits | (uint64_t)1 << 63;
}

static size_t digit_of(entry item, size_t place) {
    return (item.key >> (place * DIGIT_BITS)) % RADIX;
}

static void insertion_sort(const entry *from, size_t count, entry *to) {
    for (size_t i = 0; i < count; i++) {
        size_t at = i;
        for (; at > 0 && to[at - 1].key > from[i].key; at--)
            to[at] = to[at - 1];
        to[at] = from[i];
    }
}

// Spoils `from`.
static void radix_sort(entry *from, size_t count, entry *to) {
    _Static_assert(DIGITS % 2 == 1, "the last pass must end in `to`");
    uint32_t tallies[DIGITS][RADIX] = {0};
    for (size_t i = 0; i < count; i++)
        for (size_t place = 0; place < DIGITS; place++)
            tallies[place][digit_of(from[i], place)]++;
    for (size_t place = 0; place < DIGITS; place++) {
        uint32_t *next = tallies[place], start = 0;
        for (size_t digit = 0; digit < RADIX; digit++) {
            uint32_t tally = next[digit];
            next[digit] = start;
            start += tally;
        }
        const entry *source = place % 2 ? to : from;
        entry *target = place % 2 ? from : to;
        for (size_t i = 0; i < count; i++)
            target[next[digit_of(source[i], place)]++] = source[i];
    }
}

// Sorts the plans by the half of their keys that starts at bit `shift`. Ties keep their order.
static void sort_by_half(const double *values, int shift, entry *entries, size_t count,
                         entry *spare) {
    for (size_t i = 0; i < count; i++)
        spare[i] = (entry){(uint32_t)(key_of(values[entries[i].plan]) >> shift), entries[i].plan};
    if (count <= FEW)
        insertion_sort(spare, count, entries);
    else
        radix_sort(spare, count, entries);
}

// The time is linear, whatever the ties and however wide the values range. The upper halves of the
// keys tell most plans apart.
void bg_order_by(const double *values, size_t count, uint32_t *order) {
    g_autofree entry *entries = g_new(entry, count), *spare = g_new(entry, count);
    for (size_t i = 0; i < count; i++)
        entries[i].plan = (uint32_t)i;
    sort_by_half(values, HALF_BITS, entries, count, spare);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && entries[end].key == entries[start].key)
            end++;
        if (end - start > 1)
            sort_by_half(values, 0, entries + start, end - start, spare);
    }
    for (size_t i = 0; i < count; i++)
        order[i] = entries[i].plan;
}

void bg_lineup_deal(bg_lineup whole, uint32_t *room, bg_lineup replicates[BG_REPLICATES]) {
    size_t counts[BG_REPLICATES] = {0};
    uint32_t *next[BG_REPLICATES];
    for (size_t i = 0; i < whole.count; i++)
        counts[whole.plans[i] % BG_REPLICATES]++;
    for (size_t r = 0; r < BG_REPLICATES; r++) {
        next[r] = r > 0 ? next[r - 1] + counts[r - 1] + BG_DEALING_GAP : room;
        replicates[r] = (bg_lineup){next[r], counts[r]};
    }
    for (size_t i = 0; i < whole.count; i++)
        *next[whole.plans[i] % BG_REPLICATES]++ = whole.plans[i];
}
