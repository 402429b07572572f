#include "stats/column.h"

#include <gsl/gsl_statistics_double.h>

TEST(nist_numacc4_keeps_its_small_spread) {
    double values[1001] = {10000000.2};
    for (size_t i = 1; i < 1001; i++)
        values[i] = i % 2 ? 10000000.1 : 10000000.3;
    bg_summary summary = summary_of(values, 1001, BG_TALLY_MEAN, NULL);
    CHECK_NEAR(summary.mean.value, 10000000.2, 1e-8);
    CHECK_NEAR(summary.sd.value, 0.1, 2e-9); // the doubles nearest to the data are 6e-10 off
}

TEST(moments_and_their_error_match_gsl) {
    enum { EACH = 313, COUNT = EACH * BG_REPLICATES };
    const double *values = column_of(COUNT, log);
    double means[BG_REPLICATES];
    for (size_t r = 0; r < BG_REPLICATES; r++)
        means[r] = gsl_stats_mean(values + r, BG_REPLICATES, EACH);
    bg_summary summary = summary_of(values, COUNT, BG_TALLY_MEAN, NULL);
    CHECK_RELATIVE(summary.mean.value, gsl_stats_mean(values, 1, COUNT), 1e-14);
    CHECK_RELATIVE(summary.sd.value, gsl_stats_sd(values, 1, COUNT), 1e-14);
    CHECK_RELATIVE(summary.mean.se, gsl_stats_sd(means, 1, BG_REPLICATES) / sqrt(32), 1e-12);
    // Student's t for 31 degrees of freedom, from SciPy.
    CHECK_RELATIVE(summary.mean.high - summary.mean.value, 2.0395134464 * summary.mean.se, 1e-9);
}

TEST(values_that_are_not_finite_are_counted_and_poison_nothing) {
    const double values[] = {NAN, 2, INFINITY, 4, -INFINITY, 9, NAN, INFINITY};
    bg_summary summary = summary_of(values, 8, BG_TALLY_MEAN, NULL);
    CHECK(summary.finite == 3 && summary.infinite == 3 && summary.undefined == 2);
    CHECK_NEAR(summary.mean.value, 5, 1e-15);
    CHECK_NEAR(summary.mean.se, sqrt(13.0 / 3), 1e-14);
    CHECK(isnan(summary_of(values, 1, BG_TALLY_MEAN, NULL).mean.value));
}

TEST(one_value_has_no_error_to_report) {
    bg_summary summary = summary_of((double[]){3.17}, 1, BG_TALLY_MEAN, NULL);
    CHECK_EQUAL(summary.mean.value, 3.17);
    CHECK(isnan(summary.mean.se) && isnan(summary.sd.value));
}

static double constant(double u) {
    (void)u;
    return 6203865.60098;
}

TEST(a_constant_has_no_spread_at_all) {
    bg_summary summary = summary_of(column_of(5003, constant), 5003, BG_TALLY_DOWNSIDE, NULL);
    CHECK_EQUAL(summary.mean.value, constant(0));
    CHECK_EQUAL(summary.tail_means[BG_P5].value, constant(0));
    CHECK(summary.mean.se == 0 && summary.sd.value == 0 && summary.percentiles[BG_P90].se == 0);
}
