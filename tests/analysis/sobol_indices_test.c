#include "analysis/censor.h"
#include "battery.h"

TEST(sobol_indices_of_ishigami_under_each_sampler) {
    const double first[] = {0.31390519, 0.44241114, 0};
    const double total[] = {0.55758886, 0.44241114, 0.24368366};
    bg_subject subject = ishigami();
    for (bg_method method = 0; method < BG_METHOD_COUNT; method++) {
        subject.sampling.method = method;
        bg_sobol_indices found = sobol_of(&subject, bg_sobol_default_plans(3));
        REQUIRE(found.finding == BG_FOUND && found.count == 3);
        CHECK_ESTIMATE(found.variance, 13.84458794, 0.1);
        for (size_t i = 0; i < 3; i++) {
            CHECK_ESTIMATE(found.groups[i].first, first[i], 0.005);
            CHECK_ESTIMATE(found.groups[i].total, total[i], 0.006);
            CHECK(found.groups[i].first_is_noise == (i == 2) && !found.groups[i].total_is_noise);
        }
        REQUIRE(found.pair_count == 1);
        CHECK(found.pairs[0].a == 0 && found.pairs[0].b == 2 && !found.pairs[0].is_noise);
        CHECK_ESTIMATE(found.pairs[0].second, 0.24368366, 0.012);
        CHECK_ESTIMATE(found.pairs[0].total, 0.24368366, 0.012);
    }
}

static double sobols_g(const double *x) {
    const double a[] = {0, 1, 4.5, 9, 99, 99, 99, 99};
    double product = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(a); i++)
        product *= (fabs(4 * x[i] - 2) + a[i]) / (1 + a[i]);
    return product;
}

TEST(sobol_indices_of_sobols_g) {
    const double first[] = {0.71619217, 0.17904804, 0.02367577, 0.00716192, 7.162e-5};
    const double total[] = {0.78714413, 0.24219819, 0.03431691, 0.01046039, 1.0495e-4};
    bg_subject subject = subject_of(uniform_space(8, 0, 1), sobols_g);
    bg_sobol_indices found = sobol_of(&subject, bg_sobol_default_plans(8));
    for (size_t i = 0; i < 8; i++) {
        CHECK_ESTIMATE(found.groups[i].first, first[MIN(i, 4)], 0.005);
        CHECK_ESTIMATE(found.groups[i].total, total[MIN(i, 4)], 0.005);
    }
    // In a product, a pair's variance is the product of its members': the second's is 1/12.
    REQUIRE(found.pair_count == 28);
    CHECK(found.pairs[0].a == 0 && found.pairs[0].b == 1);
    CHECK_ESTIMATE(found.pairs[0].second, first[0] / 12, 0.005);
    CHECK(found.pairs[1].a == 0 && found.pairs[1].b == 2);
}

static double triple_product(const double *x) {
    return x[0] * x[1] * x[2];
}

TEST(a_threefold_interaction_is_in_no_pairs_own_index) {
    bg_subject subject = subject_of(uniform_space(3, -1, 1), triple_product);
    bg_sobol_indices found = sobol_of(&subject, 65536);
    REQUIRE(found.pair_count == 3);
    for (size_t i = 0; i < 3; i++) {
        CHECK_ESTIMATE(found.pairs[i].second, 0, 0.03);
        CHECK_ESTIMATE(found.pairs[i].total, 1, 0.05);
    }
}

static double forty_with_a_late_pair(const double *x) {
    double sum = 60 * x[24] * x[39];
    for (size_t i = 0; i < 39; i++)
        sum += (double)i / 4 * x[i];
    return sum;
}

TEST(sobol_indices_hold_beyond_twenty_inputs) {
    bg_subject subject = subject_of(uniform_space(41, -1, 1), forty_with_a_late_pair);
    bg_sobol_indices found = sobol_of(&subject, 16384);
    double pair = 3600.0 / 9, variance = pair + 38.0 * 39 * 77 / 6 / 48;
    for (size_t i = 0; i < 40; i++) {
        double own = i < 39 ? (double)(i * i) / 48 : 0, shared = i == 24 || i == 39 ? pair : 0;
        CHECK_ESTIMATE(found.groups[i].first, own / variance, 0.01);
        CHECK_ESTIMATE(found.groups[i].total, (own + shared) / variance, 0.01);
    }
    CHECK(found.groups[40].total.value == 0 && found.groups[40].total_is_noise);
    REQUIRE(found.pair_count == 1);
    CHECK(found.pairs[0].a == 24 && found.pairs[0].b == 39);
}

TEST(correlated_inputs_form_a_group) {
    bg_subject subject = correlated_sum();
    bg_sobol_indices found = sobol_of(&subject, 16384);
    REQUIRE(found.count == 2);
    CHECK_TEXT(found.groups[0].group.name, "x1");
    CHECK_TEXT(found.groups[1].group.name, "x2 + x3");
    CHECK_TEXT(found.groups[1].group.label, "X2 and X3");
    CHECK(found.group_of[0] == 0 && found.group_of[1] == 1 && found.group_of[2] == 1);
    CHECK_ESTIMATE(found.groups[1].first, 8.6 / 9.6, 0.005);
    CHECK_ESTIMATE(found.groups[1].total, 8.6 / 9.6, 0.005);
    CHECK_EQUAL(found.pair_count, 0);
}

static double small_spread(const double *x) {
    return 0.1 * (x[0] + 2 * x[1] + x[0] * x[1]);
}

static double large_mean(const double *x) {
    return 1e9 + small_spread(x);
}

TEST(a_large_mean_leaves_the_indices_alone) {
    bg_subject centred = subject_of(uniform_space(2, -1, 1), small_spread);
    bg_subject shifted = subject_of(uniform_space(2, -1, 1), large_mean);
    bg_sobol_indices one = sobol_of(&centred, 4096), other = sobol_of(&shifted, 4096);
    bg_shapley shares = shapley_of(&centred, 4096), other_shares = shapley_of(&shifted, 4096);
    for (size_t i = 0; i < 2; i++) {
        CHECK_NEAR(other.groups[i].first.value, one.groups[i].first.value, 1e-6);
        CHECK_NEAR(other.groups[i].first.se, one.groups[i].first.se, 1e-6);
        CHECK_NEAR(other.groups[i].total.value, one.groups[i].total.value, 1e-6);
        CHECK_NEAR(other_shares.drivers[i].share.value, shares.drivers[i].share.value, 1e-6);
    }
    REQUIRE(other.pair_count == 1);
    CHECK_ESTIMATE(other.pairs[0].second, 1.0 / 16, 0.005);
}

static double second_cancels(const double *x) {
    return (x[0] + x[1]) - x[1];
}

TEST(an_input_that_only_rounds_the_outcome_is_noise) {
    bg_subject subject = subject_of(uniform_space(2, 1, 3), second_cancels);
    bg_sobol_indices found = sobol_of(&subject, 4096);
    CHECK(found.groups[1].first_is_noise && found.groups[1].total_is_noise);
    CHECK(shapley_of(&subject, 4096).drivers[1].is_noise);
}

static double infinite_on_the_right(const double *x) {
    return x[0] > 0 ? INFINITY : x[1];
}

TEST(censoring_makes_an_infinite_outcome_fit_to_study) {
    bg_subject subject = subject_of(uniform_space(2, -1, 1), infinite_on_the_right);
    CHECK(sobol_of(&subject, 1024).finding == BG_NOT_FINITE);
    bg_subject capped = bg_subject_censored(&subject, -INFINITY, 2, test_pool());
    bg_sobol_indices found = sobol_of(&capped, 16384);
    // The means on the two sides are 0 and 2, and the variance on the left is 1/3.
    CHECK_ESTIMATE(found.variance, 7.0 / 6, 0.01);
    CHECK_ESTIMATE(found.groups[0].first, 6.0 / 7, 0.005);
}
