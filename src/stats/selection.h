// Finds several order statistics of the same values, after one pass that counts them into buckets.
#pragma once

#include <glib.h>
#include <stdint.h>

enum { BG_SELECTION_BUCKETS = 256 };

typedef struct {
    const double *values;
    size_t count;
    uint8_t *buckets; // of each value
    size_t starts[BG_SELECTION_BUCKETS + 1];
    double *taken; // a copy of one bucket's values
    size_t taken_bucket;
} bg_selection;

// No value may be a NaN or infinite, or change while the selection is in use.
void bg_selection_init(bg_selection *selection, const double *values, size_t count);
void bg_selection_clear(bg_selection *selection);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(bg_selection, bg_selection_clear)

// Ranks count from 0.
double bg_selection_at(bg_selection *selection, size_t rank);
