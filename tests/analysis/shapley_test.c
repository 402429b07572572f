#include "analysis/chain.h"
#include "analysis/condition.h"
#include "battery.h"

static void check_shares(bg_subject subject, size_t plans, const double *expected, size_t count) {
    bg_shapley found = shapley_of(&subject, plans);
    REQUIRE(found.finding == BG_FOUND && found.count == count);
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        CHECK_ESTIMATE(found.drivers[i].share, expected[i], 0.005);
        CHECK(found.drivers[i].is_noise == (expected[i] == 0));
        sum += found.drivers[i].share.value;
    }
    CHECK_NEAR(sum, 1, 1e-12);
}

TEST(shapley_effects_of_ishigami_and_a_correlated_sum_under_each_sampler) {
    bg_subject wavy = ishigami(), linear = correlated_sum();
    for (bg_method method = 0; method < BG_METHOD_COUNT; method++) {
        wavy.sampling.method = linear.sampling.method = method;
        check_shares(wavy, bg_shapley_default_plans(3),
                     (double[]){0.43574702, 0.44241114, 0.12184183}, 3);
        check_shares(linear, bg_shapley_default_plans(3),
                     (double[]){0.10416667, 0.41822917, 0.47760417}, 3);
    }
}

static double first_input(const double *x) {
    return x[0];
}

static bg_subject first_of_a_cluster(size_t size, double pearson) {
    bg_space *space = empty_space();
    for (size_t i = 0; i <= size; i++)
        add_normal(space, 0, 1);
    correlate(space, 0, size, pearson);
    return subject_of(space, first_input);
}

TEST(an_unused_input_shares_the_effect_of_one_it_is_correlated_with) {
    // Each place in the order is equally likely for X1, and k others explain k r^2 / (1 + (k-1) r).
    double r = 0.7, own = 0;
    for (int k = 0; k < 5; k++)
        own += (1 - k * r * r / (1 + (k - 1) * r)) / 5;
    double other = (1 - own) / 4;
    check_shares(first_of_a_cluster(5, r), 32768, (double[]){own, other, other, other, other, 0},
                 6);
}

TEST(perfectly_correlated_inputs_share_equally) {
    check_shares(first_of_a_cluster(2, -1), 8192, (double[]){0.5, 0.5, 0}, 3);
    check_shares(first_of_a_cluster(3, 1), 65536, (double[]){1.0 / 3, 1.0 / 3, 1.0 / 3, 0}, 4);
}

static bg_subject normal_with_coins(size_t coins, double pearson) {
    bg_space *space = empty_space();
    add_normal(space, 0, 1);
    for (size_t i = 0; i < coins; i++)
        add_discrete(space, (double[]){0, 1}, NULL, 2);
    correlate(space, 0, 1 + coins, pearson);
    return subject_of(space, first_input);
}

TEST(a_discrete_input_is_known_by_its_value_and_not_by_its_score) {
    // The sign of a score explains 2 r^2 / pi of a normal that is correlated with it.
    double r = 0.8, one = 2 * r * r / G_PI;
    check_shares(normal_with_coins(1, r), 32768, (double[]){1 - one / 2, one / 2}, 2);
    // Two signs say something only where they agree, as both are positive with this chance.
    double agree = 0.25 + asin(r) / (2 * G_PI), both = r * r / (G_PI * agree),
           coin = one / 3 + (both - one) / 6;
    check_shares(normal_with_coins(2, r), 65536, (double[]){1 - 2 * coin, coin, coin}, 3);
}

static double around_a_path(const double *x) {
    return x[0] + x[1] + x[2] + x[3] + 2 * x[4];
}

TEST(the_path_is_one_driver) {
    bg_space *space = empty_space();
    add_normal(space, 0, 1);
    add_path(space, 3);
    add_normal(space, 0, 1);
    bg_subject subject = subject_of(space, around_a_path);
    check_shares(subject, 16384, (double[]){1.0 / 8, 3.0 / 8, 4.0 / 8}, 3);
    bg_sobol_indices found = sobol_of(&subject, 16384);
    REQUIRE(found.count == 3);
    CHECK_TEXT(found.groups[1].group.name, "path");
    CHECK_ESTIMATE(found.groups[1].total, 3.0 / 8, 0.005);
}

// Takes two inputs, in either order, and expects the third to be where condition.h puts it.
static void compare_with_condition(const void *chain, bg_paired_block *block) {
    const bg_space *space = block->subject->space;
    const size_t given[] = {2, 0};
    bg_pool *pool = test_pool();
    bg_columns scores = {bg_pool_new(pool, double, 2 * BG_BLOCK), BG_BLOCK};
    bg_chain_start(chain, block);
    for (size_t k = 0; k < 2; k++) {
        size_t drivers[BG_REPLICATES];
        for (size_t r = 0; r < BG_REPLICATES; r++)
            drivers[r] = given[(k + r) % 2];
        bg_chain_step(chain, block, drivers);
        memcpy(bg_column(scores, k), bg_column(block->values[BG_SET_B], given[k]),
               BG_BLOCK * sizeof(double));
    }
    bg_condition_apply(bg_condition_create(space, given, 2, bg_isa_best(), pool), scores,
                       block->ranks[BG_SET_A], block->values[BG_SET_A],
                       bg_pool_new(pool, double, BG_CONDITION_SCRATCH));
    for (size_t plan = 0; plan < BG_BLOCK; plan++)
        CHECK_NEAR(bg_column(block->probe->inputs, 1)[plan],
                   bg_column(block->values[BG_SET_A], 1)[plan], 1e-6);
}

TEST(a_chain_moves_correlated_inputs_as_a_condition_does) {
    bg_subject subject = first_of_a_cluster(3, 0.6);
    double *normal = subject.space->clusters[0].normal;
    normal[1] = normal[3] = -0.2;
    bg_chain *chain = bg_chain_create(
        &subject, bg_pool_new(test_pool(), bool, subject.space->count), test_pool());
    bg_paired_job job = {chain, 0, bg_chain_scratch_bytes(chain), compare_with_condition};
    g_auto(bg_paired_sums) sums = {0};
    CHECK(bg_paired_run(&subject, &job, BG_BLOCK, &sums, test_diag()) == BG_OK);
}

enum { MANY = 150 };

// The strong inputs come last, so that order alone would not find them.
static double weight_of(size_t input) {
    return input >= MANY - 4 ? 8 : input % 2 ? 1 : 0.5;
}

static double weighted_sum(const double *x) {
    double sum = 0;
    for (size_t i = 0; i < MANY; i++)
        sum += weight_of(i) * x[i];
    return sum;
}

TEST(among_many_inputs_the_weak_are_screened_and_keep_their_shares) {
    bg_subject subject = subject_of(uniform_space(MANY, 0, 1), weighted_sum);
    const bg_sobol_indices sobol = sobol_of(&subject, 4096);
    g_auto(bg_shapley) shapley = {0};
    REQUIRE(bg_shapley_find(&subject, &sobol, 2048, &shapley, test_diag()) == BG_OK);
    CHECK_EQUAL(shapley.pooled_count, MANY - BG_STUDIED_GROUPS);
    double variance = 0, sum = 0, covered = 0;
    for (size_t i = 0; i < MANY; i++)
        variance += weight_of(i) * weight_of(i);
    for (size_t i = 0; i < MANY; i++) {
        const double share = weight_of(i) * weight_of(i) / variance;
        CHECK(weight_of(i) < 8 || !sobol.groups[i].screened_out);
        CHECK(weight_of(i) > 0.5 || shapley.drivers[i].pooled);
        CHECK_ESTIMATE(sobol.groups[i].total, share, 0.3 * share);
        covered += covers(shapley.drivers[i].share, share);
        sum += shapley.drivers[i].share.value;
    }
    CHECK(covered >= 0.85 * MANY);
    CHECK_NEAR(sum, 1, 1e-12);
    // Without screening it would be over 600,000.
    CHECK(sobol.census.plans < 350000);
}

// One plan in 500 has the event, which gives 1,996 of the variance of 2,008.
// variance.
static double sum_with_a_rare_event(const double *x) {
    double sum = x[0] < 0.002 ? 1000 : 0;
    for (size_t i = 1; i < MANY; i++)
        sum += x[i];
    return sum;
}

TEST(screening_does_not_lose_a_rare_event) {
    bg_subject subject = subject_of(uniform_space(MANY, 0, 1), sum_with_a_rare_event);
    int screened_again = 0;
    for (subject.sampling.seed = 1; subject.sampling.seed <= 6; subject.sampling.seed++) {
        const bg_sobol_indices sobol = sobol_of(&subject, 4096);
        CHECK_NEAR(sobol.groups[0].total.value, 0.994, 0.01);
        screened_again += sobol.screening_plans > BG_BLOCK;
    }
    CHECK(screened_again > 0);
}
