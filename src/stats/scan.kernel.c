#include "stats/scan.h"

#include "base/lanes_math.h"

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
                                 marks inside) {
    const lanes low = all(window->low), high = all(window->high);
    for (size_t r = 0; r < BG_REPLICATES; r += LANES) {
        lane_bits under_low = {0}, up_to_low = {0}, under_high = {0}, up_to_high = {0};
#pragma GCC unroll 4
        for (size_t i = r; i < count; i += BG_REPLICATES) {
            lanes x = load(values + i);
            lane_test is_under = below(x, low), is_up_to_high = at_most(x, high);
            under_low = count_when(is_under, under_low);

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

// Most words have a mark or none, so two are read from each, whatever it has, to spare a branch.
static size_t list_marked(marks marked, size_t count, uint16_t *places) {
    memset(marked + count / LANES, 0, sizeof(uint64_t));
    size_t found = 0;
    for (size_t first = 0; first < count / LANES; first += sizeof(uint64_t)) {
        uint64_t bits = 0;
        memcpy(&bits, marked + first, sizeof bits);
        bits = GUINT64_FROM_LE(bits);
        do {
            for (int twice = 0; twice < 2; twice++) {
                size_t bit = (size_t)__builtin_ctzll(bits | UINT64_C(1) << 63);
                places[found] =
                    (uint16_t)(LANES == 8 ? first * 8 + bit : (first + bit / 8) * LANES + bit % 8);
                found += bits != 0;
                bits &= bits - 1;
            }
        } while (bits);
    }
    return found;
}

static void take_marked(const double *values, size_t count, marks marked, bg_window *window) {
    uint16_t places[STRETCH + 1];
    size_t found = list_marked(marked, count, places), kept = window->count;
    if (found == 0 || !bg_window_make_room(window, found))
        return;
    const double low = window->low, high = window->high;
    double *kept_values = window->values;
    uint8_t *replicates = window->replicates;
    for (size_t i = 0; i < found; i++) {
        double value = values[places[i]];
        uint8_t replicate = places[i] % BG_REPLICATES;
        if (value > low && value < high) {
            kept_values[kept] = value + 0.0; // one zero, whichever thread saw it first
            replicates[kept++] = replicate;
        } else {
            (value == low ? window->at_low : window->at_high)[replicate]++;
        }
    }
    window->count = kept;
}

static void sum_below(const double *values, size_t count, bg_window *window) {
    _Static_assert(STRETCH / BG_REPLICATES <= 256, "the sums must be exact");
    const lanes low = all(window->low);
    lanes lowest = all(INFINITY);
    for (size_t r = 0; r < BG_REPLICATES; r += LANES) {
        lanes all_strides = all(0), all_steps = all(0);
        for (size_t i = r; i < count; i += BG_REPLICATES) {
            lanes x = load(values + i);
            lowest = least(x, lowest);
            x = least(most(when(below(x, low), x), all(-BG_SUM_LIMIT)), all(BG_SUM_LIMIT));
            lanes strides = (x * (1 / (BG_SUM_GRID * BG_SUM_STRIDE)) + ROUNDER) - ROUNDER;
            all_strides += strides;
            all_steps += ((x * (1 / BG_SUM_GRID) - strides * BG_SUM_STRIDE) + ROUNDER) - ROUNDER;
        }
        for (size_t lane = 0; lane < LANES; lane++)
            window->below_sum[r + lane] += bg_fixed_sum_of(all_strides[lane], all_steps[lane]);
    }
    if (least_lane(lowest) < window->low)
        window->least_below = MIN(window->least_below, least_lane(lowest));
}

static void scan_window(const double *values, size_t count, bg_window *window) {
    for (size_t first = 0; first < count; first += STRETCH) {
        size_t size = MIN(count - first, (size_t)STRETCH);
        marks inside;
        if (window->tied)
            count_and_mark(values + first, size, window, true, inside);
        else
            count_and_mark(values + first, size, window, false, inside);
        take_marked(values + first, size, inside, window);
        if (window->sum_below)
            sum_below(values + first, size, window);
    }
}

const bg_scan_kernel BG_KERNEL(bg_scan) = {scan_moments, scan_window};
