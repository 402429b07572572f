#include "analysis/condition.h"
#include "formula.h"

#include <gsl/gsl_statistics_double.h>

enum { PLANS = 64 * BG_BLOCK };

static double unused(const double *x) {
    return x[0];
}

// Three correlated normals with mean 5 and sd 2, and a fourth that stands alone.
static bg_subject cluster_of_three(double pearson) {
    bg_space *space = empty_space();
    for (size_t i = 0; i < 4; i++)
        add_normal(space, 5, 2);
    correlate(space, 0, 3, pearson);
    return subject_of(space, unused);
}

static bg_columns redrawn(const bg_subject *subject, const size_t *given, const double *wanted,
                          size_t count) {
    bg_pool *pool = test_pool();
    const bg_sample *sample = sample_of(subject, PLANS);
    bg_condition *condition =
        bg_condition_create(subject->space, given, count, bg_isa_best(), pool);
    double *scratch = bg_pool_new(pool, double, BG_CONDITION_SCRATCH);
    bg_columns scores = {bg_pool_new(pool, double, count *BG_BLOCK), BG_BLOCK};
    for (size_t i = 0; i < count * BG_BLOCK; i++)
        scores.data[i] = wanted[i / BG_BLOCK];
    for (size_t plan = 0; plan < PLANS; plan += BG_BLOCK)
        bg_condition_apply(condition, scores, (bg_columns){sample->ranks.data + plan, PLANS},
                           (bg_columns){sample->values.data + plan, PLANS}, scratch);
    return sample->values;
}

static void check_normal(const double *values, double score_mean, double score_variance) {
    CHECK_NEAR(gsl_stats_mean(values, 1, PLANS), 5 + 2 * score_mean, 0.01);
    CHECK_NEAR(gsl_stats_sd(values, 1, PLANS), 2 * sqrt(score_variance), 0.01);
}

TEST(one_given_input_shifts_and_narrows_the_rest_of_its_cluster) {
    bg_subject subject = cluster_of_three(0.6);
    bg_columns values = redrawn(&subject, (size_t[]){1}, (double[]){1.5}, 1);
    check_normal(bg_column(values, 0), 0.9, 0.64);
    check_normal(bg_column(values, 2), 0.9, 0.64);
    CHECK_NEAR(gsl_stats_correlation(bg_column(values, 0), 1, bg_column(values, 2), 1, PLANS),
               (0.6 - 0.36) / 0.64, 0.01);
    // The given input is the caller's to set.
    check_normal(bg_column(values, 1), 0, 1);
    check_normal(bg_column(values, 3), 0, 1);
}

TEST(given_inputs_may_come_in_any_order_and_from_outside_the_cluster) {
    bg_subject subject = cluster_of_three(0.6);
    bg_columns values = redrawn(&subject, (size_t[]){3, 2, 0}, (double[]){2, -1, 0.2}, 3);
    // Each of two given scores has a weight of r / (1 + r).
    check_normal(bg_column(values, 1), 0.375 * -0.8, 1 - 2 * 0.375 * 0.6);
}

TEST(a_perfectly_correlated_input_follows_the_given_one) {
    bg_subject subject = cluster_of_three(1);
    check_normal(bg_column(redrawn(&subject, (size_t[]){0}, (double[]){-0.7}, 1), 2), -0.7, 0);
}
