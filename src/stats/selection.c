#include "stats/selection.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdint.h>

// Buckets only need to be in order, so their span comes from a few of the values.
enum { VALUES_LOOKED_AT = 64 };

void bg_selection_init(bg_selection *selection, const double *values, size_t count) {
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < count; i += count / VALUES_LOOKED_AT + 1) {
        low = MIN(low, values[i]);
        high = MAX(high, values[i]);
    }
    double scale = isnormal(high - low) ? BG_SELECTION_BUCKETS / (high - low) : 0;
    g_autofree uint8_t *buckets = g_new(uint8_t, count);
    for (size_t i = 0; i < count; i++) {
        double place = (values[i] - low) * scale;
        place = place > 0 ? place : 0;
        buckets[i] =
            (uint8_t)(int)(place < BG_SELECTION_BUCKETS - 1 ? place : BG_SELECTION_BUCKETS - 1);
    }
    *selection = (bg_selection){.values = g_new(double, count)};
    size_t *starts = selection->starts;
    for (size_t i = 0; i < count; i++)
        starts[buckets[i]]++;
    for (size_t bucket = 1; bucket <= BG_SELECTION_BUCKETS; bucket++)
        starts[bucket] += starts[bucket - 1];
    for (size_t i = 0; i < count; i++)
        selection->values[--starts[buckets[i]]] = values[i];
}

void bg_selection_clear(bg_selection *selection) {
    g_free(selection->values);
}

double bg_selection_at(bg_selection *selection, size_t rank) {
    const size_t *start = selection->starts;
    while (start[1] <= rank)
        start++;
    return gsl_stats_select(selection->values + start[0], 1, start[1] - start[0], rank - start[0]);
}
