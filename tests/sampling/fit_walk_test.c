#include "sampling/fit_walk.h"
#include "support/suite.h"

#include <gsl/gsl_randist.h>

enum { TRIALS = 40, MOST_POINTS = 400 };
static const double DRIFT = -0.13, VOLATILITY = 0.25;

typedef struct {
    double volatility, naive; // on average
    int drift_covered, volatility_covered;
} tally;

// The gaps between dates are 1 to `longest_gap` days, and the noise lasts `memory` days.
static tally simulate(size_t count, unsigned longest_gap, double noise, double memory) {
    gsl_rng *generator =
        until_test_ends(gsl_rng_alloc(gsl_rng_mt19937), (GDestroyNotify)gsl_rng_free);
    tally sum = {0};
    for (int trial = 0; trial < TRIALS; trial++) {
        double years[MOST_POINTS], values[MOST_POINTS], now = 0, level = 1,
                                                        off = gsl_ran_gaussian(generator, noise);
        for (size_t i = 0; i < count; i++) {
            double days = 1 + (double)gsl_rng_uniform_int(generator, longest_gap),
                   gap = days / BG_DAYS_PER_YEAR, kept = exp(-days / memory);
            level += DRIFT * gap + gsl_ran_gaussian(generator, VOLATILITY * sqrt(gap));
            off = kept * off + gsl_ran_gaussian(generator, noise * sqrt(1 - kept * kept));
            years[i] = now += gap;
            values[i] = level + off;
        }
        bg_walk walk = bg_fit_walk(years, values, count);
        sum.volatility += walk.volatility.estimate.value / TRIALS;
        sum.naive += walk.naive_volatility / TRIALS;
        sum.drift_covered += walk.drift.estimate.low < DRIFT && DRIFT < walk.drift.estimate.high;
        sum.volatility_covered +=
            walk.volatility.estimate.low < VOLATILITY && VOLATILITY < walk.volatility.estimate.high;
    }
    return sum;
}

static void check_recovery(tally sum) {
    CHECK_NEAR(sum.volatility, VOLATILITY, 0.035);
    CHECK_NEAR(sum.drift_covered, 0.95 * TRIALS, 4);
    CHECK_NEAR(sum.volatility_covered, 0.95 * TRIALS, 4);
}

TEST(daily_noise_is_not_annualized) {
    tally sum = simulate(365, 1, 0.04, 0.01);
    CHECK(sum.naive > 1);
    check_recovery(sum);
}

TEST(noise_that_lasts_days_is_not_annualized) {
    tally sum = simulate(365, 3, 0.05, 4);
    CHECK(sum.naive > 0.5);
    check_recovery(sum);
}

TEST(a_pure_walk_on_irregular_dates_keeps_its_volatility) {
    check_recovery(simulate(60, 30, 0, 1));
}

TEST(a_straight_line_has_no_volatility) {
    double years[] = {0, 0.1, 0.25, 0.3, 0.7, 1.1}, values[6];
    for (int i = 0; i < 6; i++)
        values[i] = 1.3 + DRIFT * years[i];
    bg_walk walk = bg_fit_walk(years, values, 6);
    CHECK_NEAR(walk.drift.estimate.value, DRIFT, 1e-12);
    CHECK_EQUAL(walk.volatility.estimate.value, 0);
}
