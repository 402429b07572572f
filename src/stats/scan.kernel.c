#include "stats/scan.h"

#include "base/lanes_math.h"

#include <glib.h>
#include <math.h>

// Chan, Golub and LeVeque's update, for the replicates from r on.
LANES_INLINE void add_moments(bg_moments *moments, size_t r, lanes count, lanes mean,
                              lanes squares) {
    const lanes before = load(moments->count + r), weight = count / most(before + count, all(1));
    const lanes gap = mean - load(moments->mean + r);
    store(moments->count + r, before + count);
    store(moments->mean + r, load(moments->mean + r) + gap * weight);
    store(moments->squares + r,
          load(moments->squares + r) + squares + gap * (gap * (before * weight)));
}

// Sums over one vector's replicates. Those of distances are of the finite values.
typedef struct {
    lanes finite, defined, distances, squares;
} sums;

static sums sum_with_care(const double *values, size_t first, size_t count, double origin,
                          bg_moments *moments) {
    sums self = {0};
    for (size_t i = first; i < count; i += BG_REPLICATES) {
        lanes x = load(values + i);
        lane_test is_finite = below(magnitude(x), all(INFINITY));
        lanes distance = when(is_finite, x - origin);
        self.finite = add_when(is_finite, self.finite, all(1));
        self.defined = add_when(equal(x, x), self.defined, all(1));
        self.distances += distance;
        self.squares = fused(distance, distance, self.squares);
    }
    for (int lane = 0; lane < LANES; lane++) {
        moments->infinite += self.defined[lane] - self.finite[lane];
        moments->undefined += (double)count / BG_REPLICATES - self.defined[lane];
    }
    return self;
}

static void scan_moments(const double *values, size_t count, bg_moments *moments,
                         double defined[BG_REPLICATES]) {
    // Summing distances from one of the values keeps a large mean from swamping a small spread.
    size_t first = 0;
    while (first < count && !isfinite(values[first]))
        first++;
    double origin = first < count ? values[first] : 0;

    lanes distances[BG_REPLICATES / LANES] = {0}, squares[BG_REPLICATES / LANES] = {0};
    for (size_t i = 0; i < count; i += BG_REPLICATES) {
        for (size_t r = 0; r < BG_REPLICATES; r += LANES) {
            lanes distance = load(values + i + r) - origin;
            distances[r / LANES] += distance;
            squares[r / LANES] = fused(distance, distance, squares[r / LANES]);
        }
    }
    const lanes each = all((double)count / BG_REPLICATES);
    for (size_t r = 0; r < BG_REPLICATES; r += LANES) {
        sums found = {each, each, distances[r / LANES], squares[r / LANES]};
        // Sums that stay finite show that every value was.
        if (failing(below(found.squares, all(INFINITY))))
            found = sum_with_care(values, r, count, origin, moments);
        const lanes shift = found.distances / most(found.finite, all(1));
        add_moments(moments, r, found.finite, origin + shift,
                    most(found.squares - found.distances * shift, all(0)));
        store(defined + r, load(defined + r) + found.defined);
    }
}

// A pass over this many values counts, and marks the few that need more. It calls nothing.
enum { STRETCH = 4096, MARKS = STRETCH / LANES };
typedef uint8_t marks[MARKS + sizeof(uint64_t)];

LANES_INLINE void add_counts(double *counts, lane_bits more, lane_bits less) {
    // Small whole numbers become doubles by taking the place of a large one's last digits.
    lanes added = (lanes)((more - less) | (lane_bits)all(0x1p52)) - 0x1p52;
    store(counts, load(counts) + added);
}

// The windows that one pass serves. A spare place is an empty window.
typedef struct {
    size_t count;
    bg_window *windows[BG_MOST_WINDOWS];
    double lows[BG_WIDEST_LANES], highs[BG_WIDEST_LANES];
} window_set;

static window_set set_of(bg_window *const *windows, size_t count) {
    window_set set = {.count = count};
    for (size_t w = 0; w < BG_WIDEST_LANES; w++) {
        set.lows[w] = w < count ? windows[w]->low : INFINITY;
        set.highs[w] = w < count ? windows[w]->high : -INFINITY;
    }
    memcpy(set.windows, windows, count * sizeof *windows);
    return set;
}

// Marks every value that may be in a window or on its bounds: one that is no higher than the
// windows reach, up to the last that starts at or under it.
static void count_and_mark(const double *values, size_t count, const window_set *set,
                           uint8_t *restrict inside) {
    double reached[BG_MOST_WINDOWS];
    for (size_t w = 0; w < BG_MOST_WINDOWS; w++)
        reached[w] = w > 0 ? MAX(reached[w - 1], set->highs[w]) : set->highs[w];
    for (size_t r = 0; r < BG_REPLICATES; r += LANES) {
        lane_bits under[BG_MOST_WINDOWS] = {0};
        for (size_t i = r; i < count; i += BG_REPLICATES) {
            const lanes x = load(values + i);
            lanes limit = all(NAN);
#pragma GCC unroll 6
            for (size_t w = 0; w < BG_MOST_WINDOWS; w++) {
                const lane_test is_under = below(x, all(set->lows[w]));
                under[w] = count_when(is_under, under[w]);
                limit = choose(is_under, limit, all(reached[w]));
            }
            inside[i / LANES] = (uint8_t)passing(at_most(x, limit));
        }
#pragma GCC unroll 6
        for (size_t w = 0; w < BG_MOST_WINDOWS; w++)
            if (w < set->count)
                add_counts(set->windows[w]->below + r, under[w], (lane_bits){0});
    }
}

// For a window with many values on its bounds, which are then counted and not marked. One that has
// closed on a single value needs only half the work.
LANES_INLINE void count_ties(const double *values, size_t count, bg_window *window, bool single,
                             uint8_t *restrict inside) {
    const lanes low = all(window->low), high = all(window->high);
    for (size_t r = 0; r < BG_REPLICATES; r += LANES) {
        lane_bits under_low = {0}, up_to_low = {0}, under_high = {0}, up_to_high = {0};
#pragma GCC unroll 4
        for (size_t i = r; i < count; i += BG_REPLICATES) {
            const lanes x = load(values + i);
            under_low = count_when(below(x, low), under_low);
            up_to_low = count_when(at_most(x, low), up_to_low);
            if (single)
                continue;
            under_high = count_when(below(x, high), under_high);
            up_to_high = count_when(at_most(x, high), up_to_high);
            inside[i / LANES] = (uint8_t)passing(below(x, high) ^ at_most(x, low));
        }
        add_counts(window->below + r, under_low, (lane_bits){0});
        add_counts(window->at_low + r, up_to_low, under_low);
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

LANES_INLINE unsigned windows_around(const window_set *set, double value) {
    unsigned found = 0;
    for (size_t w = 0; w < BG_MOST_WINDOWS; w += LANES)
        found |= passing(at_most(load(set->lows + w), all(value)) &
                         at_most(all(value), load(set->highs + w)))
                 << w;
    return found;
}

static void take_marked(const double *values, size_t count, marks marked, const window_set *set) {
    uint16_t places[STRETCH + 1];
    size_t found = list_marked(marked, count, places);
    for (size_t w = 0; w < set->count; w++)
        if (found == 0 || !bg_window_make_room(set->windows[w], found))
            return;
    for (size_t i = 0; i < found; i++) {
        const double value = values[places[i]];
        const uint8_t replicate = places[i] % BG_REPLICATES;
        for (unsigned around = windows_around(set, value); around; around &= around - 1) {
            bg_window *window = set->windows[__builtin_ctz(around)];
            if (value > window->low && value < window->high) {
                size_t kept = window->count++;
                window->values[kept] = value + 0.0; // one zero, whichever thread saw it first
                window->replicates[kept] = replicate;
            } else {
                (value == window->low ? window->at_low : window->at_high)[replicate]++;
            }
        }
    }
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

static void scan_stretch(const double *values, size_t count, bg_window *const *windows,
                         size_t window_count) {
    bg_window *untied[BG_MOST_WINDOWS];
    size_t untied_count = 0;
    marks inside;
    for (size_t w = 0; w < window_count; w++) {
        bg_window *window = windows[w];
        if (window->sum_below)
            sum_below(values, count, window);
        if (!window->tied) {
            untied[untied_count++] = window;
        } else if (window->low == window->high) {
            count_ties(values, count, window, true, inside);
        } else {
            const window_set alone = set_of(&window, 1);
            count_ties(values, count, window, false, inside);
            take_marked(values, count, inside, &alone);
        }
    }
    if (untied_count == 0)
        return;
    const window_set set = set_of(untied, untied_count);
    count_and_mark(values, count, &set, inside);
    take_marked(values, count, inside, &set);
}

static void scan_windows(const double *values, size_t count, bg_window *const *windows,
                         size_t window_count) {
    for (size_t first = 0; first < count; first += STRETCH)
        scan_stretch(values + first, MIN(count - first, (size_t)STRETCH), windows, window_count);
}

const bg_scan_kernel BG_KERNEL(bg_scan) = {scan_moments, scan_windows};
