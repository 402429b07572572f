#include "analysis/cuts.h"
#include "battery.h"

static bool has_clause(bg_discovery found, size_t driver, bg_side side, double threshold) {
    for (const bg_clause *one = found.clauses; one < found.clauses + found.count; one++)
        if (one->driver == driver && one->side == side && one->threshold == threshold)
            return true;
    return false;
}

static double bad_in_a_corner(const double *x) {
    return x[1] < 0.3 && x[2] >= 0.6 && x[4] < 0.75 ? -1 : 1;
}

TEST(a_bad_corner_is_found_exactly_under_each_sampler) {
    bg_subject subject = subject_of(uniform_space(6, 0, 1), bad_in_a_corner);
    for (bg_method method = 0; method < BG_METHOD_COUNT; method++) {
        subject.sampling.method = method;
        bg_discovery found = discovery_of(&subject, 16384);
        REQUIRE(found.finding == BG_DISCOVERY_FOUND && found.count == 3);
        CHECK(has_clause(found, 1, BG_LOWER, 0.3) && has_clause(found, 2, BG_UPPER, 0.6) &&
              has_clause(found, 4, BG_LOWER, 0.75));
        CHECK_ESTIMATE(found.bad, 0.09, 0.004);
        CHECK(found.coverage.value == 1 && found.precision.value == 1 && found.coverage.low < 1);
    }
}

static double bad_in_a_band(const double *x) {
    return x[0] >= 200e3 && x[0] < 350e3 ? INFINITY : 36;
}

TEST(a_high_outcome_can_be_the_bad_one_and_a_driver_can_appear_twice) {
    bg_subject subject = subject_of(uniform_space(2, 100e3, 500e3), bad_in_a_band);
    bg_discovery found = bg_discovery_find(&subject, sample_of(&subject, 8192), BG_UPPER, 36);
    CHECK(found.count == 2 && has_clause(found, 0, BG_UPPER, 200e3) &&
          has_clause(found, 0, BG_LOWER, 350e3));
    CHECK_NEAR(found.census.infinite / found.census.plans, 0.375, 0.005);
}

// Bad with odds of 80% where X1 is 2, and 10% elsewhere. Only the last digits of X2 say which.
static double bad_by_chance(const double *x) {
    return fmod(x[1] * 1e7, 1) - (x[0] == 2 ? 0.8 : 0.1);
}

TEST(coverage_and_precision_are_those_of_the_clause) {
    bg_space *space = empty_space();
    add_discrete(space, (double[]){1, 2}, (double[]){3, 1}, 2);
    add_uniforms(space, 3, 0, 1);
    bg_subject subject = subject_of(space, bad_by_chance);
    bg_discovery found = discovery_of(&subject, 32768);
    CHECK(found.count == 1 && has_clause(found, 0, BG_UPPER, 2));
    CHECK_ESTIMATE(found.precision, 0.8, 0.01);
    CHECK_ESTIMATE(found.coverage, 0.2 / 0.275, 0.01);
}

TEST(clauses_that_fit_only_noise_are_not_reported) {
    bg_subject subject = subject_of(uniform_space(30, 0, 1), bad_by_chance);
    subject.sampling.method = BG_RANDOM;
    int reported = 0;
    for (subject.sampling.seed = 1; subject.sampling.seed <= 40; subject.sampling.seed++)
        reported += discovery_of(&subject, 1024).finding != BG_DISCOVERY_UNEXPLAINED;
    CHECK_NEAR(reported, 0, 2);
}

static double above_its_30th_percentile(const double *x) {
    return x[0] + 0.5244005127;
}

TEST(a_clause_on_the_path_is_a_rank) {
    bg_space *space = empty_space();
    add_path(space, 1);
    bg_subject subject = subject_of(space, above_its_30th_percentile);
    CHECK(has_clause(discovery_of(&subject, 8192), 0, BG_LOWER, 0.3));
}

TEST(discovery_says_when_no_plan_or_every_plan_is_bad) {
    bg_subject subject = sometimes_not_finite();
    const bg_sample *sample = sample_of(&subject, 8192);
    bg_discovery never = bg_discovery_find(&subject, sample, BG_LOWER, -1);
    CHECK(never.finding == BG_DISCOVERY_NEVER && never.count == 0 && never.bad.high > 0);
    CHECK(bg_discovery_find(&subject, sample, BG_UPPER, -1).finding == BG_DISCOVERY_ALWAYS);
    bg_discovery half = bg_discovery_find(&subject, sample, BG_LOWER, 0.5);
    CHECK_ESTIMATE(half.bad, 0.4 / 0.82, 0.005);
    CHECK(half.count == 1 && has_clause(half, 0, BG_LOWER, 0.5));
}

TEST(a_cut_is_the_roundest_number_in_its_range) {
    const double cases[][3] = {{0.68, 0.71, 0.7},
                               {-0.187, -0.176, -0.18},
                               {-3, 17, 0},
                               {241e3, 263e3, 250e3},
                               {0.7, 0.73, 0.73},
                               {0, 1, 1},
                               {2.9e-9, 3.2e-9, 3e-9},
                               {12, 18, 15},
                               {-2, -1, -1},
                               {1e7 + 0.12, 1e7 + 0.21, 10000000.2}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        CHECK_EQUAL(bg_cut_between(cases[i][0], cases[i][1]).value, cases[i][2]);
    CHECK_EQUAL(bg_cut_between(3.17, nextafter(3.17, 4)).value, nextafter(3.17, 4));
}
