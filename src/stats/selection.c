#include "stats/selection.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

// Buckets only need to be in order, so their span comes from a few of the values.
enum { VALUES_LOOKED_AT = 64 };

void bg_selection_init(bg_selection *selection, const double *values, size_t count) {
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < count; i += count / VALUES_LOOKED_AT + 1) {
        low = MIN(low, values[i]);
        high = MAX(high, values[i]);
    }
    double scale = isnormal(high - low) ? BG_SELECTION_BUCKETS / (high - low) : 0;
    uint8_t *restrict buckets = g_new(uint8_t, count);
    for (size_t i = 0; i < count; i++) {
        double place = (values[i] - low) * scale;
        place = place > 0 ? place : 0;
        buckets[i] =
            (uint8_t)(int)(place < BG_SELECTION_BUCKETS - 1 ? place : BG_SELECTION_BUCKETS - 1);
    }
    *selection = (bg_selection){.values = values, .count = count, .buckets = buckets};
    size_t *starts = selection->starts;
    for (size_t i = 0; i < count; i++)
        starts[buckets[i] + 1]++;
    for (size_t bucket = 1; bucket <= BG_SELECTION_BUCKETS; bucket++)
        starts[bucket] += starts[bucket - 1];
}

void bg_selection_clear(bg_selection *selection) {
    g_free(selection->buckets);
    g_free(selection->taken);
}

static void take_bucket(bg_selection *self, size_t bucket, size_t size) {
    self->taken = g_renew(double, self->taken, size);
    self->taken_bucket = bucket;
    const uint8_t *at = self->buckets, *end = at + self->count;
    for (size_t i = 0; i < size; i++, at++) {
        at = memchr(at, (int)bucket, (size_t)(end - at));
        self->taken[i] = self->values[at - self->buckets];
    }
}

double bg_selection_at(bg_selection *selection, size_t rank) {
    size_t bucket = 0;
    while (selection->starts[bucket + 1] <= rank)
        bucket++;
    size_t start = selection->starts[bucket], size = selection->starts[bucket + 1] - start;
    if (!selection->taken || selection->taken_bucket != bucket)
        take_bucket(selection, bucket, size);
    return gsl_stats_select(selection->taken, 1, size, rank - start);
}
