#include "analysis/order.h"
#include "formula.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>

static double ends(const double *x) {
    return x[0] - 3 * x[5];
}

static bg_subject around_a_path(void) {
    bg_space *space = uniform_space(1, 2, 5);
    add_path(space, 4);
    add_normal(space, 7, 2);
    return subject_of(space, ends);
}

TEST(a_sample_keeps_each_plans_drivers_with_its_outcome) {
    bg_subject subject = around_a_path();
    subject.threads = 2;
    const bg_sample *sample = sample_of(&subject, 2 * BG_CHUNK + 77);
    const double *first = bg_column(sample->values, 0), *path = bg_column(sample->values, 1);
    const double *last = bg_column(sample->values, 2);
    double worst = 0;
    for (size_t plan = 0; plan < sample->count; plan++) {
        const double ranks[] = {(first[plan] - 2) / 3, gsl_cdf_ugaussian_P(path[plan]),
                                gsl_cdf_gaussian_P(last[plan] - 7, 2)};
        for (size_t i = 0; i < 3; i++)
            worst = fmax(worst, fabs(bg_column(sample->ranks, i)[plan] - ranks[i]));
        worst = fmax(worst, fabs(sample->outcome[plan] - (first[plan] - 3 * last[plan])));
    }
    CHECK_NEAR(worst, 0, 1e-9);
    CHECK_NEAR(gsl_stats_mean(path, 1, sample->count), 0, 0.01);
    CHECK_NEAR(gsl_stats_sd(path, 1, sample->count), 1, 0.01);
}

TEST(a_longer_sample_begins_with_a_shorter_one) {
    bg_subject subject = around_a_path();
    const bg_sample *shorter = sample_of(&subject, 300), *longer = sample_of(&subject, 5000);
    for (size_t plan = 0; plan < shorter->count; plan++)
        CHECK_EQUAL(shorter->outcome[plan], longer->outcome[plan]);
}

TEST(a_sample_too_large_to_number_is_refused) {
    bg_subject subject = without_inputs();
    g_auto(bg_sample) sample = {0};
    CHECK(bg_sample_draw(&subject, SIZE_MAX, &sample, test_diag()) == BG_FAILED);
}

TEST(values_are_ordered_with_the_undefined_last) {
    const double values[] = {3.17, -NAN, -2, INFINITY, 1e-300, -1e300, 0, -INFINITY, 3.17, -2.5};
    const uint32_t expected[] = {7, 5, 9, 2, 6, 4, 0, 8, 3, 1};
    uint32_t order[G_N_ELEMENTS(values)];
    bg_order_by(values, G_N_ELEMENTS(values), order);
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        CHECK_EQUAL(order[i], expected[i]);
}

// Each value comes twice, out of order, in clusters whose members differ only in their last bits.
TEST(values_that_are_nearly_equal_are_ordered_and_ties_keep_their_places) {
    enum { DISTINCT = 3001, STRIDE = 1237 };
    static const int cluster_sizes[] = {1, 5, 32, 33, DISTINCT};
    static double values[2 * DISTINCT];
    static uint32_t order[2 * DISTINCT];
    for (size_t i = 0; i < G_N_ELEMENTS(cluster_sizes); i++) {
        for (int place = 0; place < DISTINCT; place++) {
            div_t at = div(place, cluster_sizes[i]);
            size_t plan = (size_t)place * STRIDE % DISTINCT;
            values[plan] = values[plan + DISTINCT] = at.quot - 41.3 + at.rem * 1e-11;
        }
        bg_order_by(values, G_N_ELEMENTS(values), order);
        size_t misplaced = 0;
        for (size_t at = 0; at < G_N_ELEMENTS(order); at++)
            misplaced += order[at] != at / 2 * STRIDE % DISTINCT + at % 2 * DISTINCT;
        CHECK_EQUAL(misplaced, 0);
    }
}
