// Loads are made from known values, which the fit must find again as often as it says.
#include "records.h"

#include <gsl/gsl_randist.h>

enum { TRIALS = 40, GPUS = 80 };
static const double GROWTH = 0.35, VOLATILITY = 0.2;
// In order, they are their own bands: each lasts for a tenth of every ten hours.
static const double SHAPE[BG_BANDS] = {0.3, 0.5, 0.7, 0.9, 1, 1, 1.1, 1.3, 1.5, 1.7};

static gsl_rng *seeded(void) {
    return until_test_ends(gsl_rng_alloc(gsl_rng_mt19937), (GDestroyNotify)gsl_rng_free);
}

static bg_load empty_load(int days) {
    return (bg_load){bg_first_hour_of(12 * 2027), 24 * days, 1, .used = g_new(double, 24 * days)};
}

// Each day is off its level by `noise`, which leaves the mean alone. Sets the nodes at the end.
static bg_load wandering_load(gsl_rng *generator, int days, double noise, double *nodes) {
    const double hour = 1 / (24 * BG_DAYS_PER_YEAR);
    bg_load load = empty_load(days);
    double level = GPUS, today = 1;
    for (int h = 0; h < load.count; h++) {
        level *= exp(log1p(GROWTH) * hour + gsl_ran_gaussian(generator, VOLATILITY * sqrt(hour)));
        today = h % 24 ? today : exp(gsl_ran_gaussian(generator, noise) - noise * noise / 2);
        load.used[h] = level * today * SHAPE[3 * h % BG_BANDS];
    }
    *nodes = level / 8;
    return load;
}

static void average_by_month(bg_load *load) {
    for (int from = 0, to = 0; from < load->count; from = to) {
        to = bg_first_hour_of(bg_month_of_hour(load->first + from) + 1) - load->first;
        double mean = bg_known_mean(load->used, from, to, NULL);
        for (int h = from; h < to; h++)
            load->used[h] = mean;
    }
    load->step = BG_LONGEST_MONTH;
}

static bool within(double low, double x, double high) {
    return low <= x && x <= high;
}

// Of 40 trials, 32 ± 2.5 should fall within P10 to P90. Of all 120, 96 ± 4.4.
static void check_recovery(int days, double noise, bool monthly) {
    gsl_rng *generator = seeded();
    double drift = 0, volatility = 0, level = 0, covered[3] = {0};
    for (int trial = 0; trial < TRIALS; trial++) {
        double nodes = 0;
        bg_load load = wandering_load(generator, days, noise, &nodes);
        if (monthly)
            average_by_month(&load);
        const bg_demand *demand =
            until_test_ends(bg_demand_fit(load, 8), (GDestroyNotify)bg_demand_free);
        REQUIRE(demand->growth == BG_GROWS);
        const bg_walk *walk = &demand->walk;
        drift += walk->drift.estimate.value / TRIALS;
        volatility += walk->volatility.estimate.value / TRIALS;
        level += demand->nodes.value / nodes / TRIALS;
        covered[0] +=
            within(walk->drift.at[BG_WALK_P10], log1p(GROWTH), walk->drift.at[BG_WALK_P90]);
        covered[1] +=
            within(walk->volatility.at[BG_WALK_P10], VOLATILITY, walk->volatility.at[BG_WALK_P90]);
        covered[2] += within(demand->nodes_p10, nodes, demand->nodes_p90);
    }
    CHECK_NEAR(drift, log1p(GROWTH), 3 * VOLATILITY / sqrt(TRIALS * days / BG_DAYS_PER_YEAR));
    CHECK_RELATIVE(volatility, VOLATILITY, 0.15);
    CHECK_NEAR(level, 1, 0.02);
    for (int k = 0; k < 3; k++)
        CHECK_NEAR(covered[k], 0.8 * TRIALS, 7);
    CHECK_NEAR(covered[0] + covered[1] + covered[2], 3 * 0.8 * TRIALS, 12);
}

TEST(growth_and_volatility_are_found_in_a_noisy_log) {
    check_recovery(731, 0.15, false);
}

// Taken as single readings, averages would give only 82% of the volatility.
TEST(growth_and_volatility_are_found_in_monthly_bills) {
    check_recovery(1096, 0, true);
}

TEST(growth_is_not_counted_again_in_the_profile) {
    double nodes = 0;
    const bg_demand *demand = until_test_ends(
        bg_demand_fit(wandering_load(seeded(), 731, 0, &nodes), 8), (GDestroyNotify)bg_demand_free);
    for (int q = 0; q < BG_BANDS; q++)
        CHECK_NEAR(demand->bands[q], SHAPE[q], 0.025);
}

TEST(a_short_logs_doubt_covers_the_mean_and_the_profile) {
    enum { MANY = 200, DAYS = 16 * 7 };
    static const double memories[] = {0, 0.85};
    gsl_rng *generator = seeded();
    for (size_t i = 0; i < G_N_ELEMENTS(memories); i++) {
        double kept = memories[i], means = 0, bands = 0;
        for (int trial = 0; trial < MANY; trial++) {
            bg_load load = empty_load(DAYS);
            double off = gsl_ran_ugaussian(generator);
            for (int h = 0; h < load.count; h++) {
                if (h % 24 == 0)
                    off = kept * off + gsl_ran_gaussian(generator, sqrt(1 - kept * kept));
                load.used[h] = GPUS * (1 + 0.15 * off);
            }
            bg_demand *demand = bg_demand_fit(load, 8);
            means += within(demand->nodes_p10, GPUS / 8.0, demand->nodes_p90);
            // The mean of a normal's top tenth is 1.755 standard deviations up.
            bands += fabs(demand->bands[BG_BANDS - 1] - (1 + 0.15 * 1.755)) <
                     bg_margin_factor(BG_PROFILE_PARTS) * demand->band_errors[BG_BANDS - 1];
            bg_demand_free(demand);
        }
        CHECK_NEAR(means / MANY, 0.8, 0.1);
        CHECK_NEAR(bands / MANY, 0.95, 0.08);
    }
}

TEST(a_load_that_stops_for_months_gives_no_rate) {
    bg_load load = empty_load(365);
    for (int h = 0; h < load.count; h++)
        load.used[h] = h / 24 / 73 % 2 ? 0 : GPUS;
    const bg_demand *demand =
        until_test_ends(bg_demand_fit(load, 8), (GDestroyNotify)bg_demand_free);
    CHECK_EQUAL(demand->growth, BG_TOO_ERRATIC);
    CHECK_NEAR(demand->nodes.value, 0.6 * GPUS / 8, 1e-12);
}
