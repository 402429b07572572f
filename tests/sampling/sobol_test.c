#include "sampling/fixtures.h"

#include <gsl/gsl_statistics_double.h>

typedef uint64_t direction_row[BG_SOBOL_BITS];
enum { POINTS_PER_BLOCK = BG_BLOCK / BG_REPLICATES };

static direction_row *all_directions(void) {
    direction_row *directions = until_test_ends(g_new(direction_row, BG_SOBOL_DIMENSIONS), g_free);
    bg_sobol_directions(BG_SOBOL_DIMENSIONS, directions);
    return directions;
}

TEST(direction_numbers_have_the_checksum_of_scipys) {
    direction_row *directions = all_directions();
    uint64_t sum = 0;
    for (size_t dimension = 0; dimension < BG_SOBOL_DIMENSIONS; dimension++)
        for (size_t bit = 0; bit < BG_SOBOL_BITS; bit++)
            sum = sum * 1000003 + (directions[dimension][bit] >> 32);
    CHECK(sum == 0xb0cca3b7b98f4d9c);
}

// From scipy.stats.qmc.Sobol 1.10.1, as fractions of 2^32. The last row is beyond plan 2^36, and
// was put together from SciPy's direction numbers.
static const size_t DIMENSIONS[] = {0, 1, 2, 7, 40, 41, 999, 2199};
static const struct {
    uint64_t number, coordinates[8];
} POINTS[] = {
    {5,
     {3758096384, 3758096384, 536870912, 1610612736, 1610612736, 536870912, 2684354560, 536870912}},
    {1000,
     {943718400, 415236096, 2227175424, 3862953984, 3921674240, 1094713344, 859832320, 675282944}},
    {123456,
     {113803264, 784891904, 1319665664, 1993113600, 3410001920, 490766336, 4125851648, 1675984896}},
    {4000000007,
     {540899993, 4276925703, 2816951853, 3483265401, 2800887117, 3853134889, 4091648143,
      1082103275}},
};

TEST(unscrambled_points_are_scipys) {
    direction_row *directions = all_directions();
    static bg_sobol_dimension plain;
    double ranks[BG_BLOCK];
    for (size_t d = 0; d < G_N_ELEMENTS(DIMENSIONS); d++) {
        for (size_t bit = 0; bit < BG_SOBOL_BITS; bit++)
            for (size_t r = 0; r < BG_REPLICATES; r++)
                plain.directions[bit][r] = directions[DIMENSIONS[d]][bit];
        for (size_t i = 0; i < G_N_ELEMENTS(POINTS); i++) {
            FOR_EACH_ISA(isa) {
                uint64_t number = POINTS[i].number;
                BG_PICK_KERNEL(bg_draw, isa)
                    ->sobol(&plain, &(bg_sobol_cursor){0}, number / POINTS_PER_BLOCK, ranks);
                CHECK_EQUAL(ranks[number % POINTS_PER_BLOCK * BG_REPLICATES + 13],
                            (double)POINTS[i].coordinates[d] * 0x1p-32 + 0x1p-53);
            }
        }
    }
}

enum { NET_BITS = 9, NET_POINTS = 1 << NET_BITS, NET_PLANS = NET_POINTS * BG_REPLICATES };

static double *scrambled(const uint64_t *directions, uint64_t key, uint64_t first_plan) {
    static bg_sobol_dimension dimension;
    bg_draw_portable.scramble(directions, (uint64_t[4]){key}, &dimension);
    double *ranks = numbers(NET_PLANS);
    for (size_t plan = 0; plan < NET_PLANS; plan += BG_BLOCK)
        BG_PICK_KERNEL(bg_draw, bg_isa_best())
            ->sobol(&dimension, &(bg_sobol_cursor){0}, (first_plan + plan) / BG_BLOCK,
                    ranks + plan);
    return ranks;
}

// In a grid of as many cells as a replicate has points, `x_bits` of them across.
static size_t shared_cells(const double *x, const double *y, int x_bits) {
    bool taken[BG_REPLICATES][NET_POINTS] = {{false}};
    size_t shared = 0;
    for (size_t plan = 0; plan < NET_PLANS; plan++) {
        size_t cell = (size_t)ldexp(x[plan], x_bits) << (NET_BITS - x_bits) |
                      (size_t)ldexp(y[plan], NET_BITS - x_bits);
        shared += taken[plan % BG_REPLICATES][cell];
        taken[plan % BG_REPLICATES][cell] = true;
    }
    return shared;
}

TEST(scrambled_points_are_still_nets_up_to_the_last_plan) {
    direction_row *directions = all_directions();
    const uint64_t starts[] = {0, UINT64_C(1) << 32, BG_MOST_PLANS - NET_PLANS};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        double *x = scrambled(directions[0], 1, starts[i]);
        double *y = scrambled(directions[1], 2, starts[i]);
        for (int x_bits = 0; x_bits <= NET_BITS; x_bits++)
            CHECK_EQUAL(shared_cells(x, y, x_bits), 0);
        CHECK_EQUAL(
            shared_cells(x, scrambled(directions[BG_SOBOL_DIMENSIONS - 1], 3, starts[i]), 0), 0);
    }
    CHECK(scrambled(directions[0], 1, 0)[0] != scrambled(directions[0], 1, starts[1])[0]);
}

TEST(paired_draws_of_the_most_inputs_are_even_and_unrelated) {
    enum { COUNT = BG_MOST_INPUTS_AND_STEPS, PLANS = 2048 };
    bg_dist *dists[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        dists[i] = DIST(BG_UNIFORM, 0, 1);
    double *draws =
        draw_plans(space_of(dists, COUNT), (bg_sampling){.seed = 7, .paired = true}, PLANS);
    double worst_mean = 0, mean_correlation = 0;
    for (size_t i = 0; i < COUNT; i++) {
        const double *first = draws + i * PLANS, *second = draws + (COUNT + i) * PLANS;
        worst_mean = fmax(worst_mean, fabs(gsl_stats_mean(second, 1, PLANS) - 0.5));
        mean_correlation += fabs(gsl_stats_correlation(first, 1, second, 1, PLANS)) / COUNT;
    }
    // Independent draws would give about 0.02 for each.
    CHECK_NEAR(worst_mean, 0, 0.003);
    CHECK_NEAR(mean_correlation, 0, 0.02);
}
