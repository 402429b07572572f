#include "stats/window.h"

#include <glib.h>
#include <math.h>

typedef struct {
    double value;
    uint8_t replicate;
} entry;

// Buckets of up to this many entries are quicker to sort by insertion.
enum { FEW_ENTRIES = 24 };

static int compare(const void *first, const void *second) {
    const entry *a = first, *b = second;
    return a->value == b->value ? a->replicate - b->replicate : (a->value < b->value ? -1 : 1);
}

static void sort_bucket(entry *entries, size_t count) {
    if (count > FEW_ENTRIES) {
        qsort(entries, count, sizeof *entries, compare);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        entry moving = entries[i];
        size_t place = i;
        for (; place > 0 && compare(&moving, &entries[place - 1]) < 0; place--)
            entries[place] = entries[place - 1];
        entries[place] = moving;
    }
}

static size_t bucket_of(const bg_window *window, size_t index, double scale) {
    double place = (window->values[index] - window->low) * scale;
    return place > 0 ? (size_t)MIN(place, (double)(window->count - 1)) : 0;
}

// Values lie almost evenly over a narrow window, so one pass into buckets does most of the work.
void bg_window_sort(bg_window *window) {
    size_t count = window->count;
    g_autofree entry *entries = g_try_new0(entry, count + 1);
    g_autofree size_t *starts = g_try_new0(size_t, count + 1);
    if (!entries || !starts) {
        window->lost = true;
        return;
    }
    double scale = (double)count / (window->high - window->low);
    scale = isfinite(scale) ? scale : 0;
    for (size_t i = 0; i < count; i++)
        starts[bucket_of(window, i, scale)]++;
    for (size_t bucket = 1; bucket <= count; bucket++)
        starts[bucket] += starts[bucket - 1];
    for (size_t i = 0; i < count; i++)
        entries[--starts[bucket_of(window, i, scale)]] =
            (entry){window->values[i], window->replicates[i]};
    for (size_t bucket = 0; bucket < count; bucket++)
        sort_bucket(entries + starts[bucket], starts[bucket + 1] - starts[bucket]);
    for (size_t i = 0; i < count; i++) {
        window->values[i] = entries[i].value;
        window->replicates[i] = entries[i].replicate;
    }
}
