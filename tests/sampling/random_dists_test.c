// Valid distributions made at random, far stranger than users write.
#include "sampling/fixtures.h"

static double spread_over(GRand *random, double low, double high) {
    return exp(g_rand_double_range(random, log(low), log(high)));
}

static bg_dist *random_metalog(GRand *random, double min, double width) {
    bg_point points[5];
    size_t count = (size_t)g_rand_int_range(random, 3, 6);
    for (size_t i = 0; i < count; i++)
        points[i] = (bg_point){0.05 + 0.9 * (double)i / (double)(count - 1),
                               min + width * ((double)i + g_rand_double_range(random, 0.2, 0.8)) /
                                         (double)count};
    double low = g_rand_boolean(random) ? min : -INFINITY;
    return bg_dist_metalog(points, count, low, g_rand_boolean(random) ? min + width : INFINITY);
}

static bg_dist *random_discrete(GRand *random, double min, double width) {
    double values[20], weights[20];
    size_t count = (size_t)g_rand_int_range(random, 1, 20);
    for (size_t i = 0; i < count; i++) {
        values[i] = min + width * g_rand_double(random);
        weights[i] = spread_over(random, 1e-6, 1);
    }
    return bg_dist_discrete(values, g_rand_boolean(random) ? weights : NULL, count);
}

static bg_dist *random_dist(GRand *random, double scale, bg_family last);

static bg_dist *random_mixture(GRand *random, double scale) {
    bg_dist *parts[4];
    double weights[4];
    size_t count = (size_t)g_rand_int_range(random, 2, 5);
    for (size_t i = 0; i < count; i++) {
        parts[i] = random_dist(random, scale * spread_over(random, 0.3, 3), BG_DISCRETE);
        weights[i] = spread_over(random, 1e-3, 1);
    }
    return bg_dist_mixture(parts, weights, count);
}

static bg_dist *random_member(GRand *random, bg_family family, double scale) {
    double width = scale * spread_over(random, g_rand_boolean(random) ? 1e-9 : 0.01, 10);
    double min = scale * g_rand_int_range(random, -1, 2);
    double shape = spread_over(random, BG_LEAST_SHAPE, BG_GREATEST_SHAPE);
    double mode = min + width * g_rand_int_range(random, 0, 8) / 7;
    switch (family) {
    case BG_UNIFORM:
        return DIST(family, min, min + width);
    case BG_LOGUNIFORM:
        return DIST(family, scale, scale + width * shape);
    case BG_TRIANGULAR:
        return DIST(family, min, min + width, fmin(mode, min + width));
    case BG_NORMAL:
    case BG_LOGNORMAL:
        return bg_dist_from_moments(family, scale, width, 0, 0);
    case BG_GAMMA:
    case BG_WEIBULL:
        return DIST(family, shape, scale);
    case BG_BETA:
        return bg_dist_beta(shape, spread_over(random, BG_LEAST_SHAPE, BG_GREATEST_SHAPE), min,
                            min + width);
    case BG_METALOG:
        return random_metalog(random, min, width);
    case BG_DISCRETE:
        return random_discrete(random, min, width);
    default:
        return random_mixture(random, scale);
    }
}

static bg_dist *random_dist(GRand *random, double scale, bg_family last) {
    bg_dist *dist = NULL;
    while (!dist)
        dist = random_member(random, (bg_family)g_rand_int_range(random, 0, (int)last + 1), scale);
    if (g_rand_int_range(random, 0, 3) == 0) {
        double low = bg_dist_quantile(dist, g_rand_double_range(random, 0, 0.6));
        double high = bg_dist_quantile(dist, g_rand_double_range(random, 0.6, 1));
        bg_dist_truncate(dist, low, g_rand_boolean(random) ? high : INFINITY);
    }
    return dist;
}

static double two_ulps_towards(double x, double direction) {
    return nextafter(nextafter(x + copysign(BG_TABLE_FINEST, direction), direction), direction);
}

// How far the worst of a block of draws is from its u.
static double worst_miss(const bg_dist *dist, const bg_table *table, GRand *random) {
    double ranks[BG_BLOCK], values[BG_BLOCK], worst = 0;
    for (size_t i = 0; i < BG_BLOCK; i++) {
        double p = spread_over(random, i % 4 < 2 ? BG_LEAST_TAIL : 0.01, 0.5);
        ranks[i] = i % 2 ? p : 1 - p;
    }
    BG_PICK_KERNEL(bg_draw, bg_isa_best())->quantile(table, ranks, values);
    for (size_t i = 0; i < BG_BLOCK; i++) {
        double from = bg_dist_tail(dist, two_ulps_towards(values[i], -INFINITY), BG_LOWER);
        double to = bg_dist_tail(dist, two_ulps_towards(values[i], INFINITY), BG_LOWER);
        worst = isfinite(values[i]) ? fmax(worst, fmax(from - ranks[i], ranks[i] - to)) : INFINITY;
    }
    return worst;
}

TEST(random_distributions_tabulate_and_invert_their_distribution_functions) {
    for (guint32 seed = 0; seed < 150; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        bg_dist *dist = owned(random_dist(random, spread_over(random, 1e-6, 1e12), BG_MIXTURE));
        bg_table *table = bg_table_create(dist);
        double miss = table ? worst_miss(dist, table, random) : INFINITY;
        CHECK_THAT(miss <= 1e-10, "seed %u, family %d, is off by %g", seed, dist->family, miss);
        bg_table_free(table);
    }
}
