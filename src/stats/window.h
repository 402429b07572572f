// One exact percentile in one pass (after Munro and Paterson, 1980). Only the values near the
// percentile are kept; the rest are counted. Plans come in random order, so the window can close
// in as they arrive, and it holds a few times sqrt(n) of n values. The answer does not depend on
// when it closed in.
#pragma once

#include "stats/estimate.h"

#include <stdint.h>

// Sums on a fixed grid are exact, so their order does not matter.
__extension__ typedef __int128 bg_fixed_sum;
// The grid's step, and the largest value that 2^37 plans can add up without overflow.
#define BG_SUM_GRID 0x1p-30
#define BG_SUM_LIMIT 0x1p59
// A value is so many strides and so many steps. Doubles hold the sum of 256 of either exactly.
#define BG_SUM_STRIDE 0x1p45

static inline bg_fixed_sum bg_fixed_sum_of(double strides, double steps) {
    return (bg_fixed_sum)(int64_t)strides * (int64_t)BG_SUM_STRIDE + (int64_t)steps;
}

typedef struct {
    double level;   // 0.05 for P5
    bool sum_below; // needed for the mean of the tail under the percentile
    double low, high;
    bool tied; // many values fall on the bounds

    double below[BG_REPLICATES], at_low[BG_REPLICATES], at_high[BG_REPLICATES];
    bg_fixed_sum below_sum[BG_REPLICATES];
    double least_below; // only with sum_below

    // The values strictly between low and high.
    double *values;
    uint8_t *replicates;
    size_t count, capacity;
    bool lost; // memory ran out, or joined windows did not meet
} bg_window;

bg_window bg_window_open(double level, bool sum_below);
void bg_window_clear(bg_window *window);

// For the scan, which adds values itself. False if memory ran out.
bool bg_window_make_room(bg_window *window, size_t more);

// Moves what `part` has seen into `whole`. Both must have the same bounds.
void bg_window_absorb(bg_window *whole, bg_window *part);

// Gives an absorbed part the bounds that the whole has now.
void bg_window_follow(bg_window *part, const bg_window *whole);

// Absorbing, for windows with any bounds: `whole` keeps what lies within both.
void bg_window_join(bg_window *whole, bg_window *other);

// Puts the kept values in order. No result depends on it.
void bg_window_sort(bg_window *window);

// `defined` is the number of values seen by each replicate, NaNs left out.
void bg_window_narrow(bg_window *window, const double defined[BG_REPLICATES]);

// Narrows empty windows around the values that `open`, which has no bounds yet, has taken for all.
void bg_windows_start(bg_window *windows, size_t count, const bg_window *open,
                      const double defined[BG_REPLICATES]);

// Interpolates between neighbouring values, as R and NumPy do by default. NaN if there are no
// values, or if the window has lost the percentile, which takes a freak of chance.
bg_estimate bg_window_percentile(const bg_window *window, const double defined[BG_REPLICATES],
                                 bool independent);

// The mean of the lowest `level` share of the values, to 1e-9. NaN if they pass 5e17 in size.
bg_estimate bg_window_tail_mean(const bg_window *window, const double defined[BG_REPLICATES]);
