#include "analysis/sweep.h"
#include "formula.h"

// Twelve points make more than one batch.
enum { POINTS = 12 };

// X2 plus the override, which comes after the two inputs.
static void second_plus_override(const void *self, void *workspace, const bg_block *block,
                                 bg_columns outputs) {
    (void)self, (void)workspace;
    for (size_t plan = 0; plan < block->count; plan++)
        outputs.data[plan] = bg_column(block->values, 1)[plan] + bg_column(block->values, 2)[plan];
}

static double first_input(const double *x) {
    return x[0];
}

static double point_at(size_t index) {
    return -1.1 + 0.2 * (double)index;
}

// X1 and X2 are normal with sd 1 and 2, and a correlation of 0.6.
static const bg_summary *swept(const bg_pin *pin, int threads) {
    bg_space *space = empty_space();
    add_normal(space, 0, 1);
    add_normal(space, 0, 2);
    correlate(space, 0, 2, 0.6);
    bg_subject subject = subject_of(space, first_input);
    subject.model.evaluate = second_plus_override;
    subject.threads = threads;
    double points[POINTS];
    for (size_t i = 0; i < POINTS; i++)
        points[i] = point_at(i);
    bg_sweep sweep = {1,   POINTS, points,        pin != NULL,
                      pin, 1,      (size_t[]){0}, (bg_tally_kind[]){BG_TALLY_PERCENTILES},
                      8192};
    bg_summary *summaries = bg_pool_new(test_pool(), bg_summary, POINTS);
    REQUIRE(bg_sweep_run(&subject, &sweep, summaries, test_diag()) == BG_OK);
    return summaries;
}

TEST(a_sweep_draws_correlated_inputs_given_the_value_held) {
    // Given X1 = 2 d, X2 has mean 0.6 * 2 * 2 d and sd 2 * 0.8.
    const bg_summary *found = swept(&(bg_pin){0, 0, 2}, 0);
    for (size_t i = 0; i < POINTS; i++) {
        CHECK_ESTIMATE(found[i].mean, 3.4 * point_at(i), 0.01);
        CHECK_ESTIMATE(found[i].percentiles[BG_P90], 3.4 * point_at(i) + 1.6 * 1.2815515655, 0.05);
    }
}

TEST(an_override_that_pins_nothing_leaves_the_draws_alone) {
    const bg_summary *found = swept(NULL, 0);
    for (size_t i = 0; i < POINTS; i++) {
        CHECK_ESTIMATE(found[i].mean, point_at(i), 0.01);
        CHECK_RELATIVE(found[i].sd.value, 2, 0.01);
    }
}

TEST(a_sweep_is_the_same_on_any_number_of_threads) {
    const bg_summary *one = swept(&(bg_pin){0, 0, 1}, 1), *three = swept(&(bg_pin){0, 0, 1}, 3);
    for (size_t i = 0; i < POINTS; i++)
        CHECK(one[i].mean.value == three[i].mean.value && one[i].mean.se == three[i].mean.se);
}
