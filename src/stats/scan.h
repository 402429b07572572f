// The vectorised passes over a column of values. The first value belongs to replicate 0, and
// `count` is a multiple of BG_REPLICATES: pad with NaN.
#pragma once

#include "base/isa.h"
#include "stats/moments.h"
#include "stats/window.h"

enum { BG_MOST_WINDOWS = 6 };

typedef struct {
    // Adds to `moments`, and to `defined` each replicate's number of values that are not NaN.
    void (*moments)(const double *values, size_t count, bg_moments *moments,
                    double defined[BG_REPLICATES]);
    void (*windows)(const double *values, size_t count, bg_window *const *windows,
                    size_t window_count);
} bg_scan_kernel;

BG_DECLARE_KERNEL(bg_scan_kernel, bg_scan);
