// Finds several order statistics of the same values, after one pass that sorts them into buckets.
#pragma once

#include <glib.h>

enum { BG_SELECTION_BUCKETS = 256 };

typedef struct {
    double *values; // a copy, bucket by bucket
    size_t starts[BG_SELECTION_BUCKETS + 1];
} bg_selection;

// No value may be a NaN or infinite.
void bg_selection_init(bg_selection *selection, const double *values, size_t count);
void bg_selection_clear(bg_selection *selection);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(bg_selection, bg_selection_clear)

// Ranks count from 0.
double bg_selection_at(bg_selection *selection, size_t rank);
