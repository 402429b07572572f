#include "battery.h"

// The 90th percentile of a standard normal, and its mean beyond there.
static const double P90 = 1.2815515655, TAIL_MEAN = 1.7549833193;

TEST(tenths_carry_correlated_inputs_along) {
    // The covariance of the sum with each input, over that input's sd.
    const double slopes[] = {1, 2.8, 2.9}, sds[] = {1, 1, 2};
    bg_subject subject = correlated_sum();
    for (bg_method method = 0; method < BG_METHOD_COUNT; method++) {
        subject.sampling.method = method;
        bg_tenths found = tenths_of(&subject, 32768);
        CHECK_ESTIMATE(found.mean, 0, 0.03);
        for (size_t i = 0; i < 3; i++) {
            bg_tenth_pair pair = found.drivers[i];
            CHECK_ESTIMATE(pair.low.mean, -slopes[i] * TAIL_MEAN, 0.08);
            CHECK_ESTIMATE(pair.high.mean, slopes[i] * TAIL_MEAN, 0.08);
            CHECK_ESTIMATE(pair.swing, 2 * slopes[i] * TAIL_MEAN, 0.11);
            CHECK_RELATIVE(pair.low.to, -P90 * sds[i], 0.03);
            CHECK_RELATIVE(pair.high.from, P90 * sds[i], 0.03);
            CHECK(pair.low.from < -3 * sds[i] && pair.high.to > 3 * sds[i] && !pair.is_noise);
        }
    }
}

static double second_input(const double *x) {
    return x[1];
}

TEST(tied_plans_share_a_tenth_whatever_their_hidden_ranks) {
    bg_space *space = empty_space();
    add_discrete(space, (double[]){3, 7}, (double[]){0.95, 0.05}, 2);
    add_normal(space, 0, 1);
    correlate(space, 0, 2, 0.8);
    bg_subject subject = subject_of(space, second_input);
    bg_tenth_pair pair = tenths_of(&subject, 32768).drivers[0];
    // The normal density at the 95th percentile, over each side's probability.
    double at_3 = -0.8 * 0.1031356404 / 0.95, at_7 = 0.8 * 0.1031356404 / 0.05;
    CHECK_ESTIMATE(pair.low.mean, at_3, 0.005);
    CHECK_ESTIMATE(pair.high.mean, (at_3 + at_7) / 2, 0.02);
    CHECK(pair.low.from == 3 && pair.low.to == 3 && pair.high.from == 3 && pair.high.to == 7);
}

TEST(tenths_say_what_their_means_leave_out) {
    bg_subject subject = sometimes_not_finite();
    bg_tenths found = tenths_of(&subject, 32768);
    CHECK_NEAR(found.census.infinite / found.census.plans, 0.1, 0.002);
    CHECK_NEAR(found.census.undefined / found.census.plans, 0.18, 0.002);
    CHECK_ESTIMATE(found.mean, 0.45, 0.002);
    CHECK_ESTIMATE(found.drivers[0].low.mean, 0.05, 0.002);
    CHECK_NEAR(found.drivers[0].low.undefined, 0.2, 0.01);
    CHECK_NEAR(found.drivers[0].high.infinite, 1, 0.01);
    CHECK_NEAR(found.drivers[1].low.infinite, 0.1, 0.01);
    CHECK(isnan(found.drivers[1].high.mean.value) && found.drivers[1].is_noise);
}
