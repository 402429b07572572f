#include "stats/estimate.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

double bg_replicate_error(const double counts[BG_REPLICATES], const double means[BG_REPLICATES]) {
    double total = 0, used = 0, mean = 0;
    for (size_t r = 0; r < BG_REPLICATES; r++) {
        if (counts[r] > 0) {
            total += counts[r];
            mean += (means[r] - mean) * (counts[r] / total);
            used++;
        }
    }
    if (used < 2)
        return NAN;
    double squares = 0;
    for (size_t r = 0; r < BG_REPLICATES; r++) {
        double pull = counts[r] > 0 ? counts[r] * (means[r] - mean) : 0;
        squares += pull * pull;
    }
    return sqrt(squares * used / (used - 1)) / total;
}

double bg_margin_factor(double parts) {
    // Beyond a million, Student's t is the normal to six digits.
    return parts >= 2 ? gsl_cdf_tdist_Pinv(0.975, fmin(parts - 1, 1e6)) : NAN;
}

bg_estimate bg_estimate_of(double value, double se, double parts) {
    double margin = se * bg_margin_factor(parts);
    return (bg_estimate){value, se, value - margin, value + margin};
}

bg_estimate bg_estimate_over_replicates(double value, const double values[BG_REPLICATES]) {
    double counts[BG_REPLICATES], used = 0;
    for (size_t r = 0; r < BG_REPLICATES; r++) {
        counts[r] = isfinite(values[r]) ? 1 : 0;
        used += counts[r];
    }
    return bg_estimate_of(value, bg_replicate_error(counts, values), used);
}

bg_estimate bg_probability_of(double share, double se, double parts, double count) {
    if (share <= 0 || share >= 1) {
        double bound = -expm1(log(0.05) / count);
        return share <= 0 ? (bg_estimate){0, 0, 0, bound} : (bg_estimate){1, 0, 1 - bound, 1};
    }
    // Stratified replicates can agree exactly by luck; a count is never known to better than one.
    se = fmax(se, 1 / count);
    // Wilson's interval, for the number of independent plans that would give this error.
    double factor = bg_margin_factor(parts);
    double pull = factor * factor * se * se / (share * (1 - share));
    double centre = (share + pull / 2) / (1 + pull);
    double margin = sqrt(factor * factor * se * se + pull * pull / 4) / (1 + pull);
    return (bg_estimate){share, se, fmax(0, centre - margin), fmin(1, centre + margin)};
}
