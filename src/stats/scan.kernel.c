#include "stats/scan.h"

#include "base/lanes.h"

#include <math.h>

static void scan_moments(const double *values, size_t count, bg_moments *moments,
                         double defined[BG_REPLICATES]) {
    // Summing distances from one of the values keeps a large mean from swamping a small spread.
    size_t first = 0;
    while (first < count && !isfinite(values[first]))
        first++;
    double origin = first < count ? values[first] : 0;

    moments->undefined = moments->infinite = 0;
    for (size_t r = 0; r < BG_REPLICATES; r += LANES) {
        lanes finite = all(0), seen = all(0), sum = all(0), squares = all(0);
        for (size_t i = r; i < count; i += BG_REPLICATES) {
            lanes x = load(values + i);
            lane_test is_finite = below(magnitude(x), all(INFINITY));
            lanes distance = when(is_finite, x - origin);
            finite = add_when(is_finite, finite, all(1));
            seen = add_when(equal(x, x), seen, all(1));
            sum += distance;
            squares += distance * distance;
        }
        lanes shift = sum / most(finite, all(1));
        store(moments->count + r, finite);
        store(moments->mean + r, origin + shift);
        store(moments->squares + r, most(squares - sum * shift, all(0)));
        store(defined + r, load(defined + r) + seen);
        for (int lane = 0; lane < LANES; lane++) {
            moments->infinite += seen[lane] - finite[lane];
            moments->undefined += (double)count / BG_REPLICATES - seen[lane];
        }
    }
}

LANES_INLINE void for_lanes(unsigned chosen, void (*take)(bg_window *, double, size_t),
                            bg_window *window, const double *values, size_t first_replicate) {
    for (; chosen; chosen &= chosen - 1) {
        size_t lane = (size_t)__builtin_ctz(chosen);
        take(window, values[lane], first_replicate + lane);
    }
}

static void scan_window(const double *values, size_t count, bg_window *window) {
    const lanes low = all(window->low), high = all(window->high), one = all(1);
    const lanes one_if_distinct = when(below(low, high), one);
    const bool sum_below = window->sum_below;
    for (size_t r = 0; r < BG_REPLICATES; r += LANES) {
        lanes under = all(0), at_low = all(0), at_high = all(0);
        for (size_t i = r; i < count; i += BG_REPLICATES) {
            lanes x = load(values + i);
            under = add_when(below(x, low), under, one);
            if (sum_below)
                for_lanes(holding(below(x, low)), bg_window_add_below, window, values + i, r);
            if (!any(at_most(low, x) & at_most(x, high)))
                continue;
            at_low = add_when(equal(x, low), at_low, one);
            at_high = add_when(equal(x, high), at_high, one_if_distinct);
            for_lanes(holding(below(low, x) & below(x, high)), bg_window_keep, window, values + i,
                      r);
        }
        store(window->below + r, load(window->below + r) + under);
        store(window->at_low + r, load(window->at_low + r) + at_low);
        store(window->at_high + r, load(window->at_high + r) + at_high);
    }
}

const bg_scan_kernel BG_KERNEL(bg_scan) = {scan_moments, scan_window};
