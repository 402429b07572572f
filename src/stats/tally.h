// Everything that is reported about one column of values, gathered a chunk at a time.
#pragma once

#include "stats/scan.h"

typedef enum { BG_P5, BG_P10, BG_P50, BG_P80, BG_P90, BG_P95, BG_PERCENTILE_COUNT } bg_percentile;
extern const double BG_PERCENTILE_LEVELS[BG_PERCENTILE_COUNT];

// The percentiles whose lower tails have their means taken.
enum { BG_TAIL_COUNT = BG_P10 + 1 };

typedef enum {
    BG_TALLY_NOTHING,
    BG_TALLY_EVENT, // values from 0 to 1, whose mean is a probability
    BG_TALLY_MEAN,
    BG_TALLY_PERCENTILES,
    BG_TALLY_DOWNSIDE, // percentiles and the means of the lower tails
} bg_tally_kind;

// Means and spreads are of the finite values. Percentiles rank infinite values too.
typedef struct {
    double finite, infinite, undefined;
    bg_estimate mean, sd;
    bg_estimate percentiles[BG_PERCENTILE_COUNT];
    bg_estimate tail_means[BG_TAIL_COUNT];
} bg_summary;

typedef struct {
    bg_tally_kind kind;
    bg_moment_tree tree;
    double defined[BG_REPLICATES];
    bg_window *windows;
    size_t window_count;
} bg_tally;

void bg_tally_init(bg_tally *tally, bg_tally_kind kind);
void bg_tally_clear(bg_tally *tally);

// Each thread scans values into a tally of its own. `values` is padded with NaN, in place, to a
// multiple of BG_REPLICATES. Their moments are added to `moments`, which gathers a chunk's for the
// whole's tree.
void bg_tally_scan(bg_tally *part, const bg_scan_kernel *kernel, double *values, size_t count,
                   bg_moments *moments);

// The same for the first values of all, which go straight into the whole and narrow its windows.
// Each would otherwise keep every value.
void bg_tally_start(bg_tally *whole, const bg_scan_kernel *kernel, double *values, size_t count,
                    bg_moments *moments);

// Between rounds, the whole absorbs each part's counts, and each of its windows the part's.
void bg_tally_absorb_counts(bg_tally *whole, bg_tally *part);

// Moves in a tally that was gathered apart, over the chunks that follow.
void bg_tally_join(bg_tally *whole, bg_tally *next);

// False if memory ran out or a percentile was lost.
bool bg_tally_summarise(const bg_tally *tally, bool independent, bg_summary *summary);
