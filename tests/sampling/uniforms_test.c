// Threefry, and the plain and Latin hypercube samplers built on it.
#include "sampling/fixtures.h"

#include <gsl/gsl_statistics_double.h>

// Counter, key and answer, from Random123's kat_vectors.
static const uint64_t KNOWN[][3][4] = {
    {{0}, {0}, {0x09218ebde6c85537, 0x55941f5266d86105, 0x4bd25e16282434dc, 0xee29ec846bd2e40b}},
    {{UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX},
     {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX},
     {0x29c24097942bba1b, 0x0371bbfb0f6f4e11, 0x3c231ffa33f83a1c, 0xcd29113fde32d168}},
    {{0x243f6a8885a308d3, 0x13198a2e03707344, 0xa4093822299f31d0, 0x082efa98ec4e6c89},
     {0x452821e638d01377, 0xbe5466cf34e90c6c, 0xbe5466cf34e90c6c, 0xc0ac29b7c97c50dd},
     {0xa7e8fde591651bd9, 0xbaafd0c30138319b, 0x84a5c1a729e685b9, 0x901d406ccebc1ba4}},
};

TEST(threefry_gives_the_known_answers) {
    for (size_t i = 0; i < G_N_ELEMENTS(KNOWN); i++) {
        uint64_t random[4];
        bg_threefry(KNOWN[i][0], KNOWN[i][1], random);
        CHECK(memcmp(random, KNOWN[i][2], sizeof random) == 0);
    }
}

static double cell_middle(uint64_t bits) {
    return ((double)(bits >> 12) + 0.5) * 0x1p-52;
}

TEST(plain_uniforms_are_threefry_words) {
    const uint64_t block = (UINT64_C(1) << 28) + 5, *key = KNOWN[2][1];
    double ranks[BG_BLOCK];
    FOR_EACH_ISA(isa) {
        BG_PICK_KERNEL(bg_draw, isa)->random(KNOWN[0][1], 0, ranks);
        for (size_t word = 0; word < 4; word++)
            CHECK_EQUAL(ranks[word * BG_BLOCK / 4], cell_middle(KNOWN[0][2][word]));
        BG_PICK_KERNEL(bg_draw, isa)->random(key, block, ranks);
        for (uint64_t i = 0; i < BG_BLOCK; i++) {
            uint64_t random[4];
            bg_threefry((uint64_t[4]){i % (BG_BLOCK / 4), block}, key, random);
            CHECK_EQUAL(ranks[i], cell_middle(random[i / (BG_BLOCK / 4)]));
        }
    }
}

enum { STRATA = 1 << BG_HYPERCUBE_BITS, CUBE_PLANS = STRATA * BG_REPLICATES };

static void draw_cubes(uint64_t key, uint64_t cube, bg_isa isa, double ranks[CUBE_PLANS]) {
    for (size_t plan = 0; plan < CUBE_PLANS; plan += BG_BLOCK)
        BG_PICK_KERNEL(bg_draw, isa)
            ->latin((uint64_t[4]){key}, (cube * CUBE_PLANS + plan) / BG_BLOCK, ranks + plan);
}

TEST(each_replicate_of_a_hypercube_visits_every_stratum_once) {
    const uint64_t cubes[] = {0, 1, (UINT64_C(1) << 24) + 3};
    double *ranks = numbers(CUBE_PLANS);
    FOR_EACH_ISA(isa) {
        for (size_t i = 0; i < G_N_ELEMENTS(cubes); i++) {
            bool visited[BG_REPLICATES][STRATA] = {{false}};
            size_t repeats = 0;
            draw_cubes(317, cubes[i], isa, ranks);
            for (size_t plan = 0; plan < CUBE_PLANS; plan++) {
                bool *cell = &visited[plan % BG_REPLICATES][(size_t)(ranks[plan] * STRATA)];
                repeats += *cell;
                *cell = true;
            }
            CHECK_EQUAL(repeats, 0);
        }
    }
}

// Under random permutations, a correlation has mean 0, variance 1 / (n - 1) and a kurtosis near 3.
TEST(hypercube_columns_pair_up_like_random_permutations) {
    enum { CUBES = 400, COUNT = CUBES * BG_REPLICATES };
    double *x = numbers(CUBE_PLANS), *y = numbers(CUBE_PLANS), *correlations = numbers(COUNT);
    for (size_t cube = 0; cube < CUBES; cube++) {
        draw_cubes(1, cube, bg_isa_best(), x);
        draw_cubes(2, cube, bg_isa_best(), y);
        for (size_t r = 0; r < BG_REPLICATES; r++)
            correlations[cube * BG_REPLICATES + r] =
                gsl_stats_correlation(x + r, BG_REPLICATES, y + r, BG_REPLICATES, STRATA);
    }
    CHECK_NEAR(gsl_stats_mean(correlations, 1, COUNT), 0, 0.003);
    CHECK_RELATIVE(gsl_stats_variance(correlations, 1, COUNT), 1.0 / (STRATA - 1), 0.05);
    CHECK_NEAR(gsl_stats_kurtosis(correlations, 1, COUNT), 0, 0.3);
}

TEST(an_input_keeps_its_draws_when_another_is_added_after_it) {
    for (bg_method method = 0; method < BG_METHOD_COUNT; method++) {
        bg_dist *dists[] = {DIST(BG_UNIFORM, 0, 1), DIST(BG_UNIFORM, 0, 1), DIST(BG_NORMAL, 0, 1)};
        bg_space *one = space_of(dists, 1), *two = space_of(dists + 1, 2);
        double *alone = draw_plans(one, (bg_sampling){.method = method, .seed = 5}, BG_BLOCK);
        double *joined = draw_plans(two, (bg_sampling){.method = method, .seed = 5}, BG_BLOCK);
        double *reseeded = draw_plans(
            one, (bg_sampling){.method = method, .seed = 5 + (UINT64_C(1) << 40)}, BG_BLOCK);
        for (size_t plan = 0; plan < BG_BLOCK; plan++)
            CHECK(alone[plan] == joined[plan] && alone[plan] != reseeded[plan]);
    }
}
