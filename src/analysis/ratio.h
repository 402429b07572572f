// Ratios of sums that were kept by replicate.
#pragma once

#include "stats/estimate.h"

#include <stdint.h>

double bg_sum_of(const double sums[BG_REPLICATES]);

// The ratio of the totals, with its error by the delta method. `plans` says how many replicates
// took part.
bg_estimate bg_ratio_of(const double above[BG_REPLICATES], const double below[BG_REPLICATES],
                        uint64_t plans);

// The mean over the first `plans` plans of a run.
bg_estimate bg_mean_of(const double sums[BG_REPLICATES], uint64_t plans);
