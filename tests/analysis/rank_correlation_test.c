#include "battery.h"

#include <gsl/gsl_statistics_double.h>

TEST(rank_correlations_of_normals_follow_the_arcsine_law) {
    const double slopes[] = {1, 2.8, 2.9};
    bg_subject subject = correlated_sum();
    for (bg_method method = 0; method < BG_METHOD_COUNT; method++) {
        subject.sampling.method = method;
        bg_rank_correlations found = rank_correlations_of(&subject, 32768);
        for (size_t i = 0; i < 3; i++) {
            CHECK_ESTIMATE(found.drivers[i].rho, 6 / G_PI * asin(slopes[i] / sqrt(9.6) / 2), 0.007);
            CHECK(!found.drivers[i].is_noise);
        }
    }
}

static double in_steps(const double *x) {
    return floor(3 * x[1] - x[0]);
}

TEST(ties_take_their_midranks_as_in_gsl) {
    enum { PLANS = 1001 };
    bg_space *space = empty_space();
    add_discrete(space, (double[]){-1, 0, 2}, (double[]){5, 3, 2}, 3);
    add_uniforms(space, 2, -1, 1);
    add_discrete(space, (double[]){4}, NULL, 1);
    bg_subject subject = subject_of(space, in_steps);
    const bg_sample *sample = sample_of(&subject, PLANS);
    bg_rank_correlations found = rank_correlations_of(&subject, PLANS);
    double work[2 * PLANS];
    for (size_t i = 0; i < 3; i++)
        CHECK_NEAR(
            found.drivers[i].rho.value,
            gsl_stats_spearman(bg_column(sample->values, i), 1, sample->outcome, 1, PLANS, work),
            1e-12);
    CHECK(!found.drivers[0].is_noise && found.drivers[2].is_noise);
    CHECK(found.drivers[3].rho.value == 0 && found.drivers[3].is_noise);
}

TEST(infinite_outcomes_are_ranked_and_undefined_ones_left_out) {
    bg_subject subject = sometimes_not_finite();
    bg_rank_correlations found = rank_correlations_of(&subject, 32768);
    CHECK_NEAR(found.census.undefined / found.census.plans, 0.18, 0.002);
    // The ranks agree but for a tie of this share, which takes its cube off their variance.
    double tied = 0.1 / 0.82;
    CHECK_ESTIMATE(found.drivers[0].rho, sqrt(1 - tied * tied * tied), 1e-4);
}
