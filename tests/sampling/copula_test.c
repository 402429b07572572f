#include "sampling/fixtures.h"
#include "sampling/matrix.h"

#include <gsl/gsl_statistics_double.h>

enum { PLANS = 1 << 16 };

typedef struct {
    bg_status status;
    const char *message; // the first, or NULL
} verdict;

static verdict correlate(bg_space *space, const double (*rows)[3], size_t count) {
    g_autoptr(bg_diag) diag = bg_diag_create();
    g_autofree bg_correlation *pairs = g_new(bg_correlation, count);
    for (size_t i = 0; i < count; i++)
        pairs[i] = (bg_correlation){(size_t)rows[i][0], (size_t)rows[i][1], rows[i][2], BG_NOWHERE};
    bg_status status = bg_space_correlate(space, pairs, count, diag);
    return (verdict){status,
                     bg_diag_count(diag) ? text_of("%s", bg_diag_message(diag, 0)->text) : NULL};
}

#define CORRELATE(space, ...)                                                                      \
    correlate(space, (const double[][3]){__VA_ARGS__}, G_N_ELEMENTS(((double[][3]){__VA_ARGS__})))

static bg_space *three_continuous(void) {
    return space_of((bg_dist *[]){DIST(BG_LOGNORMAL, 1, 0.8), DIST(BG_TRIANGULAR, 1, 6, 2),
                                  DIST(BG_WEIBULL, 0.7, 3)},
                    3);
}

static bg_dist *coin(double heads) {
    return bg_dist_discrete((double[]){0, 1}, (double[]){1 - heads, heads}, 2);
}

// GSL's Spearman correlation gives tied values their middle rank.
static double *check_achieved(bg_space *space) {
    double *draws = draw_plans(space, (bg_sampling){.seed = 11, .isa = bg_isa_best()}, PLANS);
    double *work = numbers(2 * PLANS);
    for (const bg_cluster *c = space->clusters; c < space->clusters + space->cluster_count; c++)
        for (size_t i = 0; i < c->size; i++)
            for (size_t j = 0; j < i; j++)
                CHECK_NEAR(gsl_stats_spearman(draws + c->members[i] * PLANS, 1,
                                              draws + c->members[j] * PLANS, 1, PLANS, work),
                           c->achieved[i * c->size + j], 0.003);
    return draws;
}

static void check_met(const bg_cluster *cluster, double margin) {
    for (size_t i = 0; i < cluster->size * cluster->size; i++)
        CHECK_NEAR(cluster->achieved[i], cluster->asked[i], margin);
}

TEST(rank_correlations_are_met_and_the_margins_kept) {
    bg_space *space = three_continuous();
    REQUIRE(!CORRELATE(space, {0, 1, 0.6}, {2, 1, -0.37}).message);
    CHECK_EQUAL(space->clusters[0].asked[1 * 3 + 2], -0.37);
    check_met(space->clusters, 1e-12);
    CHECK_NEAR(gsl_stats_mean(check_achieved(space) + PLANS, 1, PLANS), 3, 1e-3);
}

TEST(ties_are_made_up_for) {
    bg_dist *funding[] = {bg_dist_discrete((double[]){99}, NULL, 1), DIST(BG_UNIFORM, 6, 18)};
    bg_space *space =
        space_of((bg_dist *[]){coin(0.3), DIST(BG_NORMAL, 0, 1),
                               bg_dist_discrete((double[]){1, 2, 5}, (double[]){5, 3, 2}, 3),
                               bg_dist_mixture(funding, (double[]){0.85, 0.15}, 2)},
                 4);
    REQUIRE(!CORRELATE(space, {0, 1, 0.5}, {0, 2, -0.3}, {2, 3, 0.25}).message);
    check_met(space->clusters, 1e-6);
    check_achieved(space);
}

TEST(two_fair_coins_follow_sheppards_formula) {
    const double asked[] = {-0.99, -0.4, 0.7, 0.95};
    for (size_t i = 0; i < G_N_ELEMENTS(asked); i++) {
        bg_space *space = space_of((bg_dist *[]){coin(0.5), coin(0.5)}, 2);
        REQUIRE(!CORRELATE(space, {0, 1, asked[i]}).message);
        CHECK_NEAR(2 / G_PI * asin(space->clusters[0].normal[1]), asked[i], 1e-3);
    }
}

TEST(a_correlation_that_ties_put_out_of_reach_gets_a_warning) {
    bg_space *space = space_of((bg_dist *[]){coin(0.1), DIST(BG_NORMAL, 0, 1)}, 2);
    verdict result = CORRELATE(space, {0, 1, 0.9});
    CHECK(result.status == BG_OK);
    CHECK_CONTAINS(result.message, "x0 and x1 get a rank correlation of 0.52");
    CHECK_NEAR(space->clusters[0].achieved[1], sqrt(3 * 0.1 * 0.9), 1e-3);
    check_achieved(space);
}

TEST(a_constant_input_achieves_no_correlation) {
    bg_space *space = space_of((bg_dist *[]){coin(1), DIST(BG_NORMAL, 0, 1)}, 2);
    CHECK_CONTAINS(CORRELATE(space, {0, 1, 0.5}).message, "correlation of 0.00");
}

TEST(correlations_of_exactly_one_are_accepted) {
    bg_space *space = three_continuous();
    REQUIRE(!CORRELATE(space, {0, 1, 1}, {0, 2, -1}, {1, 2, -1}).message);
    check_met(space->clusters, 0);
    check_achieved(space);
}

TEST(correlations_valid_only_as_ranks_are_accepted_and_shown_as_used) {
    bg_space *space = three_continuous();
    REQUIRE(!CORRELATE(space, {0, 1, -0.5}, {0, 2, -0.5}, {1, 2, -0.5}).message);
    CHECK_EQUAL(space->clusters[0].asked[1], -0.5);
    CHECK_NEAR(space->clusters[0].achieved[1], 6 / G_PI * asin(-0.25), 1e-9);
    check_achieved(space);
}

TEST(contradictions_are_refused_with_values_that_work) {
    verdict result = CORRELATE(three_continuous(), {0, 1, 0.9}, {0, 2, 0.9}, {1, 2, -0.9});
    CHECK(result.status == BG_BAD_INPUT);
    CHECK_CONTAINS(result.message, "[x0, x1, 0.5], [x0, x2, 0.5], [x1, x2, -0.5].");
    CHECK(CORRELATE(three_continuous(), {0, 1, 0.5}, {0, 2, 0.5}, {1, 2, -0.5}).status == BG_OK);
}

TEST(unrelated_pairs_make_separate_clusters) {
    bg_space *space = space_of((bg_dist *[]){coin(0.5), DIST(BG_NORMAL, 0, 1), DIST(BG_GAMMA, 2, 1),
                                             DIST(BG_UNIFORM, 0, 1), DIST(BG_NORMAL, 0, 1)},
                               5);
    REQUIRE(!CORRELATE(space, {4, 1, 0.3}, {0, 3, -0.6}, {0, 1, 0}).message);
    CHECK_EQUAL(space->cluster_count, 2);
    check_achieved(space);
}

TEST(too_large_a_cluster_is_refused) {
    bg_dist *dists[BG_LARGEST_CLUSTER + 1];
    double chain[BG_LARGEST_CLUSTER + 1][3];
    for (int i = 0; i <= BG_LARGEST_CLUSTER; i++) {
        dists[i] = DIST(BG_NORMAL, 0, 1);
        memcpy(chain[i], (double[]){i, i + 1, 0.3}, sizeof chain[i]);
    }
    CHECK_CONTAINS(correlate(space_of(dists, BG_LARGEST_CLUSTER + 1), (const double(*)[3])chain,
                             BG_LARGEST_CLUSTER)
                       .message,
                   "101 inputs are joined");
}

// With x, y, x on and above the diagonal's neighbours, the nearest matrix is singular, so
// y = 2 x^2 - 1, and the distance 2 (1 - x)^2 + y^2 is least where 4 x^3 - x - 1 = 0.
TEST(repair_finds_the_nearest_matrix) {
    double matrix[] = {1, 1, 0, 1, 1, 1, 0, 1, 1};
    CHECK(!bg_correlations_possible(matrix, 3));
    bg_correlations_repair(matrix, 3);
    double x = matrix[1];
    CHECK_NEAR(4 * x * x * x - x - 1, 0, 1e-9);
    CHECK_NEAR(matrix[2], 2 * x * x - 1, 1e-9);
}

TEST(regression_weights_solve_the_normal_equations) {
    const double matrix[] = {1, 0.5, 0.3, 0.5, 1, -0.2, 0.3, -0.2, 1};
    double weights[3 * 2];
    bg_correlations_regress(matrix, 3, (size_t[]){0, 1}, 2, weights);
    const double expected[] = {1, 0, 0, 1, 0.4 / 0.75, -0.35 / 0.75};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        CHECK_NEAR(weights[i], expected[i], 1e-14);
}
