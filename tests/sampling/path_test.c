#include "sampling/fixtures.h"

#include <gsl/gsl_statistics_double.h>

enum { STEPS = 6, PLANS = 1 << 16 };

// The path lies between two other inputs.
static bg_space *space_with_path(void) {
    bg_dist *dists[STEPS + 2];
    for (size_t i = 0; i < STEPS + 2; i++)
        dists[i] = DIST(BG_NORMAL, 0, 1);
    bg_space *space = space_of(dists, STEPS + 2);
    space->paths[space->path_count++] = (bg_path){.first = 1, .count = STEPS};
    return space;
}

TEST(steps_are_independent_standard_normals) {
    for (bg_method method = 0; method < BG_METHOD_COUNT; method++) {
        double *draws = draw_plans(space_with_path(), (bg_sampling){.method = method}, PLANS);
        for (size_t i = 0; i < STEPS + 2; i++) {
            CHECK_NEAR(gsl_stats_mean(draws + i * PLANS, 1, PLANS), 0, 0.016);
            CHECK_NEAR(gsl_stats_kurtosis(draws + i * PLANS, 1, PLANS), 0, 0.08);
            for (size_t j = 0; j <= i; j++)
                CHECK_NEAR(gsl_stats_covariance(draws + i * PLANS, 1, draws + j * PLANS, 1, PLANS),
                           i == j, 0.02);
        }
    }
}

TEST(the_first_components_carry_most_of_the_walk) {
    for (size_t steps = 1; steps <= BG_MOST_PATH_STEPS; steps++) {
        const bg_path path = {.count = steps};
        double total = (double)(steps * (steps + 1)) / 2, carried = 0;
        for (size_t component = 0; component < steps; component++) {
            double walk = 0;
            for (size_t step = 0; step < steps; step++) {
                walk += bg_path_loading(&path, step, component);
                carried += walk * walk / total;
            }
            // Brownian motion's first two carry 8 / pi^2 and a ninth of that; a walk's carry more.
            CHECK(carried > (component == 0 ? 0.81 : 0.9));
        }
        CHECK_NEAR(carried, 1, 1e-12);
    }
}

// Only Sobol's first two dimensions put one point in every cell of a square grid.
TEST(the_first_components_take_the_first_sobol_dimensions) {
    enum { SIDE = 32, COUNT = SIDE * SIDE * BG_REPLICATES };
    bg_space *space = space_with_path();
    double *draws = draw_plans(space, (bg_sampling){.seed = 3}, COUNT);
    int visits[SIDE][SIDE] = {{0}};
    for (size_t plan = 0; plan < COUNT; plan += BG_REPLICATES) {
        int cell[2];
        for (size_t component = 0; component < 2; component++) {
            double score = 0;
            for (size_t step = 0; step < STEPS; step++)
                score += bg_path_loading(space->paths, step, component) *
                         draws[(1 + step) * COUNT + plan];
            cell[component] = (int)(SIDE * erfc(-score / G_SQRT2) / 2);
        }
        CHECK_EQUAL(++visits[cell[0]][cell[1]], 1);
    }
}

// One input, a walk, another input and a second walk.
static bg_space *space_with_two_paths(void) {
    bg_space *space = space_with_path();
    for (size_t step = 0; step < STEPS; step++)
        bg_space_add(
            space, (bg_input){.name = text_of("second.%zu", step), .dist = DIST(BG_NORMAL, 0, 1)});
    space->paths[space->path_count++] = (bg_path){.first = STEPS + 2, .count = STEPS};
    return space;
}

TEST(two_walks_are_independent_of_each_other_and_of_the_rest) {
    for (bg_method method = 0; method < BG_METHOD_COUNT; method++) {
        double *draws = draw_plans(space_with_two_paths(), (bg_sampling){.method = method}, PLANS);
        for (size_t i = 0; i < 2 * STEPS + 2; i++)
            for (size_t j = 0; j <= i; j++)
                CHECK_NEAR(gsl_stats_covariance(draws + i * PLANS, 1, draws + j * PLANS, 1, PLANS),
                           i == j, 0.02);
    }
}

// An input's draws hang on its name and its dimension. As released, a lone walk's two leading
// components come first and every other input keeps its order.
TEST(inputs_beside_a_lone_walk_keep_the_sobol_dimensions_of_the_release) {
    enum { COUNT = 1024 };
    bg_dist *dists[STEPS + 2];
    for (size_t i = 0; i < STEPS + 2; i++)
        dists[i] = DIST(BG_NORMAL, 0, 1);
    bg_space *in_order = space_of(dists, STEPS + 2);
    in_order->inputs[0].name = "leading";
    in_order->inputs[2].name = "x0";
    const double *expected = draw_plans(in_order, (bg_sampling){.seed = 3}, COUNT),
                 *draws = draw_plans(space_with_path(), (bg_sampling){.seed = 3}, COUNT);
    for (size_t plan = 0; plan < COUNT; plan++) {
        CHECK_EQUAL(draws[plan], (expected + (size_t)2 * COUNT)[plan]);
        CHECK_EQUAL((draws + (size_t)(STEPS + 1) * COUNT)[plan],
                    (expected + (size_t)(STEPS + 1) * COUNT)[plan]);
    }
}
