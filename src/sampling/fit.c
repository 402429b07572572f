#include "sampling/fit.h"

#include <glib.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>
#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdlib.h>

// The distance's distribution hardly changes with the size of the sample, so resamples stay small.
enum { RESAMPLES = 999, LARGEST_RESAMPLE = 200 };
// Half of what a scenario cuts off without a warning, which leaves room for rounding.
static const double MOST_OUTSIDE = 0.0005;
// A scenario takes no larger number.
static const double GREATEST_SD = 1e17;

const double BG_FIT_LEVELS[BG_FIT_LEVEL_COUNT] = {0.1, 0.5, 0.9};

static double draw(const bg_dist *dist, const gsl_rng *generator) {
    const double *p = dist->parameters;
    if (dist->family == BG_GAMMA)
        return gsl_ran_gamma(generator, p[0], p[1]);
    if (dist->family == BG_BETA)
        return gsl_ran_beta(generator, p[2], p[3]);
    return bg_dist_quantile(dist, gsl_rng_uniform_pos(generator));
}

// Draws samples from the fit and fits each afresh, since a fit is always closer to its own data
// than the truth is.
static void resample(bg_family_fit *fit, size_t count) {
    size_t size = MIN(count, LARGEST_RESAMPLE);
    double values[LARGEST_RESAMPLE], squares[BG_FIT_LEVEL_COUNT] = {0}, refitted = 0, further = 0;
    for (int k = 0; k < BG_FIT_LEVEL_COUNT; k++)
        fit->percentiles[k].value = bg_dist_quantile(fit->dist, BG_FIT_LEVELS[k]);
    gsl_rng *generator = gsl_rng_alloc(gsl_rng_mt19937);
    for (int r = 0; r < RESAMPLES; r++) {
        for (size_t i = 0; i < size; i++)
            values[i] = draw(fit->dist, generator);
        gsl_sort(values, 1, size);
        bg_family_fit again;
        if (!bg_fit_family(fit->dist->family, values, size, &again))
            continue;
        refitted++;
        further += again.distance >= fit->distance;
        for (int k = 0; k < BG_FIT_LEVEL_COUNT; k++)
            squares[k] +=
                pow(bg_dist_quantile(again.dist, BG_FIT_LEVELS[k]) - fit->percentiles[k].value, 2);
        bg_dist_free(again.dist);
    }
    gsl_rng_free(generator);
    fit->p_value = refitted > RESAMPLES / 10.0 ? (further + 1) / (refitted + 1) : NAN;
    for (int k = 0; k < BG_FIT_LEVEL_COUNT; k++)
        fit->percentiles[k] = bg_estimate_of(
            fit->percentiles[k].value, sqrt(squares[k] / refitted * (double)size / (double)count),
            (double)count);
}

// The interval lies between two of the values, and holds whatever their distribution.
static bg_estimate percentile_of_data(const bg_fit *fit, double level) {
    double n = (double)fit->count, z = gsl_cdf_ugaussian_Pinv(0.975),
           reach = z * sqrt(n * level * (1 - level));
    double first = floor(n * level - reach + 0.5), last = ceil(n * level + reach + 0.5);
    double low = first >= 1 ? fit->sorted[(size_t)first - 1] : NAN,
           high = last <= n ? fit->sorted[(size_t)last - 1] : NAN;
    return (bg_estimate){gsl_stats_quantile_from_sorted_data(fit->sorted, 1, fit->count, level),
                         (high - low) / (2 * z), low, high};
}

static int by_likelihood(const void *a, const void *b) {
    double gap =
        ((const bg_family_fit *)b)->log_likelihood - ((const bg_family_fit *)a)->log_likelihood;
    return (gap > 0) - (gap < 0);
}

static void try_families(bg_fit *fit, double low, double high) {
    static const struct {
        bg_family family;
        const char *name;
    } families[BG_FITTED_FAMILIES] = {{BG_NORMAL, "normal"},
                                      {BG_LOGNORMAL, "lognormal"},
                                      {BG_GAMMA, "gamma"},
                                      {BG_WEIBULL, "weibull"},
                                      {BG_BETA, "beta"}};
    for (size_t i = 0; i < BG_FITTED_FAMILIES; i++) {
        bg_family_fit tried;
        if ((families[i].family == BG_BETA && (low != 0 || high != 1)) ||
            !bg_fit_family(families[i].family, fit->sorted, fit->count, &tried))
            continue;
        if (bg_dist_outside(tried.dist, low, high) > MOST_OUTSIDE || !(tried.sd < GREATEST_SD)) {
            bg_dist_free(tried.dist);
            continue;
        }
        tried.name = families[i].name;
        resample(&tried, fit->count);
        fit->families[fit->family_count++] = tried;
    }
    qsort(fit->families, fit->family_count, sizeof *fit->families, by_likelihood);
}

void bg_fit_values(const double *values, size_t count, double low, double high, bg_fit *fit) {
    *fit = (bg_fit){count, g_memdup2(values, count * sizeof *values), .chosen = -1};
    gsl_sort(fit->sorted, 1, count);
    fit->sd = count > 1 ? gsl_stats_sd(fit->sorted, 1, count) : NAN;
    fit->mean = bg_estimate_of(gsl_stats_mean(fit->sorted, 1, count), fit->sd / sqrt((double)count),
                               (double)count);
    if (count >= BG_FEWEST_TO_FIT && fit->sorted[0] < fit->sorted[count - 1])
        try_families(fit, low, high);
    // A beta that passes wins, because it alone can never leave a share's range.
    for (size_t i = 0; i < fit->family_count; i++)
        if (fit->families[i].p_value > BG_FIT_SIGNIFICANCE &&
            (fit->chosen < 0 || fit->families[i].dist->family == BG_BETA))
            fit->chosen = (int)i;
    for (int k = 0; k < BG_FIT_LEVEL_COUNT; k++) {
        bg_estimate *percentile = &fit->percentiles[k];
        *percentile = fit->chosen < 0 ? percentile_of_data(fit, BG_FIT_LEVELS[k])
                                      : fit->families[fit->chosen].percentiles[k];
        percentile->low = percentile->low < low ? low : percentile->low;
        percentile->high = percentile->high > high ? high : percentile->high;
    }
}

void bg_fit_clear(bg_fit *fit) {
    for (size_t i = 0; i < fit->family_count; i++)
        bg_dist_free(fit->families[i].dist);
    g_free(fit->sorted);
    *fit = (bg_fit){0};
}
