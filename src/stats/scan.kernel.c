#include "stats/scan.h"

#include "base/lanes.h"

#include <glib.h>
#include <math.h>

static void scan_moments(const double *values, size_t count, bg_moments *moments,
                         double defined[BG_REPLICATES]) {
    // Summing distances from one of the values keeps a large mean from swamping a small spread.
    size_t first = 0;
    while (first < count && !isfinite(values[first]))
        first++;
    double origin = first < count ? values[first] : 0;

    lanes sums[BG_REPLICATES / LANES] = {0}, sums_of_squares[BG_REPLICATES / LANES] = {0};
    for (size_t i = 0; i < count; i += BG_REPLICATES) {
        for (size_t r = 0; r < BG_REPLICATES; r += LANES) {
            lanes distance = load(values + i + r) - origin;
            sums[r / LANES] += distance;
            sums_of_squares[r / LANES] += distance * distance;
        }
    }

    moments->undefined = moments->infinite = 0;
    for (size_t r = 0; r < BG_REPLICATES; r += LANES) {
        lanes finite = all(0), seen = all(0);
        lanes sum = sums[r / LANES], squares = sums_of_squares[r / LANES];
        // Sums that stay finite show that every value was. Otherwise they are taken again, with
        // care.
        if (failing(below(squares, all(INFINITY))))
            sum = squares = all(0);
        else
            finite = seen = all((double)count / BG_REPLICATES);
        for (size_t i = finite[0] > 0 ? count : r; i < count; i += BG_REPLICATES) {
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

// A pass over this many values counts, and marks the few that need more. It calls nothing.
enum { STRETCH = 4096, MARKS = STRETCH / LANES };
typedef uint8_t marks[MARKS + sizeof(uint64_t)];

LANES_INLINE void add_counts(double *counts, lane_bits more, lane_bits less) {
    for (int lane = 0; lane < LANES; lane++)
        counts[lane] += (double)(int64_t)(more[lane] - less[lane]);
}

// Values on the bounds are marked like those between them, unless they are many.
LANES_INLINE void count_and_mark(const double *values, size_t count, bg_window *window, bool tied,
                                 marks inside, marks under) {
    const lanes low = all(window->low), high = all(window->high);
    for (size_t r = 0; r < BG_REPLICATES; r += LANES) {
        lane_bits under_low = {0}, up_to_low = {0}, under_high = {0}, up_to_high = {0};
#pragma GCC unroll 4
        for (size_t i = r; i < count; i += BG_REPLICATES) {
            lanes x = load(values + i);
            lane_test is_under = below(x, low), is_up_to_high = at_most(x, high);
            under_low = count_when(is_under, under_low);
            if (under)
                under[i / LANES] = (uint8_t)holding(is_under);
            if (tied) {
                up_to_low = count_when(at_most(x, low), up_to_low);
                under_high = count_when(below(x, high), under_high);
                up_to_high = count_when(is_up_to_high, up_to_high);
            }
            inside[i / LANES] = (uint8_t)holding(tied ? below(x, high) & ~at_most(x, low)
                                                      : is_up_to_high ^ is_under);
        }
        add_counts(window->below + r, under_low, (lane_bits){0});
        if (tied)
            add_counts(window->at_low + r, up_to_low, under_low);
        if (tied && window->low < window->high)
            add_counts(window->at_high + r, up_to_high, under_high);
    }
}

static void take_inside(bg_window *window, double value, size_t replicate) {
    if (value == window->low)
        window->at_low[replicate]++;
    else if (value == window->high)
        window->at_high[replicate]++;
    else
        bg_window_keep(window, value, replicate);
}

LANES_INLINE void take_marked(const double *values, size_t count, marks marked, bg_window *window,
                              void (*take)(bg_window *, double, size_t)) {
    memset(marked + count / LANES, 0, sizeof(uint64_t));
    for (size_t first = 0; first < count / LANES; first += sizeof(uint64_t)) {
        uint64_t bits = 0;
        memcpy(&bits, marked + first, sizeof bits);
        for (bits = GUINT64_FROM_LE(bits); bits; bits &= bits - 1) {
            size_t bit = (size_t)__builtin_ctzll(bits), i = (first + bit / 8) * LANES + bit % 8;
            take(window, values[i], i % BG_REPLICATES);
        }
    }
}

static void scan_window(const double *values, size_t count, bg_window *window) {
    for (size_t first = 0; first < count; first += STRETCH) {
        size_t size = MIN(count - first, (size_t)STRETCH);
        marks inside, under;
        if (window->tied || window->sum_below)
            count_and_mark(values + first, size, window, true, inside, under);
        else
            count_and_mark(values + first, size, window, false, inside, NULL);
        take_marked(values + first, size, inside, window, take_inside);
        if (window->sum_below)
            take_marked(values + first, size, under, window, bg_window_add_below);
    }
}

const bg_scan_kernel BG_KERNEL(bg_scan) = {scan_moments, scan_window};
