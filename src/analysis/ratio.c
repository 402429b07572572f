#include "analysis/ratio.h"

#include <math.h>

double bg_sum_of(const double sums[BG_REPLICATES]) {
    double total = 0;
    for (size_t r = 0; r < BG_REPLICATES; r++)
        total += sums[r];
    return total;
}

bg_estimate bg_ratio_of(const double above[BG_REPLICATES], const double below[BG_REPLICATES],
                        uint64_t plans) {
    double total = bg_sum_of(below), ratio = bg_sum_of(above) / total, squares = 0;
    for (size_t r = 0; r < BG_REPLICATES; r++) {
        double pull = (above[r] - ratio * below[r]) / total;
        squares += pull * pull;
    }
    double parts = fmin((double)plans, BG_REPLICATES);
    return bg_estimate_of(ratio, parts > 1 ? sqrt(squares * parts / (parts - 1)) : NAN, parts);
}

bg_estimate bg_mean_of(const double sums[BG_REPLICATES], uint64_t plans) {
    double counts[BG_REPLICATES];
    for (size_t r = 0; r < BG_REPLICATES; r++) {
        uint64_t count = plans / BG_REPLICATES + (r < plans % BG_REPLICATES);
        counts[r] = (double)count;
    }
    return bg_ratio_of(sums, counts, plans);
}
