// Distributions whose quantile functions jump: discrete ones, and mixtures with atoms and gaps.
#include "sampling/fixtures.h"

// Calls `allowed` on draws that close in on `u` from both sides, down to the last bit.
static void check_around(const bg_table *table, double u, bool (*allowed)(double)) {
    for (int power = -53; power < 0; power++) {
        for (int i = -15; i <= 15; i += 2) {
            double near = CLAMP(u + ldexp(i / 8.0, power), BG_LEAST_TAIL, 1 - BG_LEAST_TAIL);
            double x = drawn_at(table, near, bg_isa_best());
            if (!CHECK_THAT(allowed(x), "drew %.17g at %.17g", x, near))
                return;
        }
    }
}

TEST(discrete_values_take_their_weights) {
    const bg_table *table = table_of(
        owned(bg_dist_discrete((double[]){7.5, -2, 40, 3, 7.5}, (double[]){2, 1, 0, 4, 3}, 5)));
    const double expected[][2] = {{BG_LEAST_TAIL, -2}, {0.1 - 1e-12, -2},
                                  {0.1 + 1e-12, 3},    {0.5 - 1e-12, 3},
                                  {0.5 + 1e-12, 7.5},  {1 - BG_LEAST_TAIL, 7.5}};
    FOR_EACH_ISA(isa) {
        for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
            CHECK_EQUAL(drawn_at(table, expected[i][0], isa), expected[i][1]);
    }
}

TEST(a_single_value_is_always_drawn) {
    const bg_table *table = table_of(owned(bg_dist_discrete((double[]){3.17}, NULL, 1)));
    CHECK_EQUAL(drawn_at(table, BG_LEAST_TAIL, bg_isa_best()), 3.17);
    CHECK_EQUAL(drawn_at(table, 0.7, bg_isa_best()), 3.17);
}

static bool is_two_or_three(double x) {
    return x == 2 || x == 3;
}

TEST(a_discrete_cut_between_its_values_never_draws_the_cut) {
    bg_dist *dist = owned(bg_dist_discrete((double[]){1, 2, 3, 4}, NULL, 4));
    REQUIRE(bg_dist_truncate(dist, 1.5, 3.5));
    const bg_table *table = table_of(dist);
    for (int half = 0; half <= 2; half++)
        check_around(table, half / 2.0, is_two_or_three);
    CHECK_EQUAL(bg_dist_quantile(dist, 1e-16), 2);
    CHECK_EQUAL(bg_dist_midrank(dist, 3), 0.75);
}

TEST(a_large_empirical_distribution_gives_each_value_its_share) {
    enum { COUNT = 100003 };
    double *values = numbers(COUNT);
    for (size_t i = 0; i < COUNT; i++)
        values[i] = sqrt((double)(i * 7919 % COUNT));
    const bg_table *table = table_of(owned(bg_dist_discrete(values, NULL, COUNT)));
    FOR_EACH_ISA(isa) {
        for (int rank = 0; rank < COUNT; rank += 2381) { // ends on the last
            CHECK_EQUAL(drawn_at(table, (rank + 1e-5) / COUNT, isa), sqrt(rank));
            CHECK_EQUAL(drawn_at(table, (rank + 1 - 1e-5) / COUNT, isa), sqrt(rank));
        }
    }
}

static bool is_in_the_mixture(double x) {
    return x == 0 || (x >= 6 && x <= 18) || (x >= 30 && x <= 40) || (x >= 50 && x <= 51) || x == 99;
}

static bg_dist *gapped_mixture(void) {
    bg_dist *parts[] = {bg_dist_discrete((double[]){0, 12, 99}, NULL, 3), DIST(BG_UNIFORM, 6, 18),
                        bg_dist_pert(30, 33, 40), DIST(BG_TRIANGULAR, 50, 51, 50.5),
                        DIST(BG_UNIFORM, 20, 25)};
    return owned(bg_dist_mixture(parts, (double[]){30, 20, 27, 23, 0}, 5));
}

TEST(a_mixture_never_draws_in_a_gap) {
    const bg_table *table = table_of(gapped_mixture());
    const double jumps[] = {0, 0.1, 0.4, 0.5, 0.67, 0.9, 1};
    for (size_t i = 0; i < G_N_ELEMENTS(jumps); i++)
        check_around(table, jumps[i], is_in_the_mixture);
}

TEST(an_atom_inside_a_continuous_part_is_drawn_exactly) {
    const bg_table *table = table_of(gapped_mixture());
    FOR_EACH_ISA(isa) {
        CHECK_NEAR(drawn_at(table, 0.15, isa), 9, 1e-9);
        CHECK_EQUAL(drawn_at(table, 0.2 + 1e-12, isa), 12);
        CHECK_EQUAL(drawn_at(table, 0.3 - 1e-12, isa), 12);
        CHECK_NEAR(drawn_at(table, 0.35, isa), 15, 1e-9);
    }
}

static bool is_in_the_cut_mixture(double x) {
    return is_in_the_mixture(x) && x > 20 && x < 60;
}

TEST(a_mixture_cut_inside_its_gaps_never_draws_the_cut) {
    bg_dist *dist = gapped_mixture();
    REQUIRE(bg_dist_truncate(dist, 20, 60));
    const bg_table *table = table_of(dist);
    check_around(table, 0, is_in_the_cut_mixture);
    check_around(table, 0.54, is_in_the_cut_mixture);
    check_around(table, 1, is_in_the_cut_mixture);
}

static bool is_not_between_minus_one_and_zero(double x) {
    return x <= -1 || x >= 0;
}

TEST(a_part_that_hugs_its_end_does_not_overshoot_it) {
    const double shapes[] = {0.05, 0.13, 0.3};
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        bg_dist *parts[] = {DIST(BG_UNIFORM, -2, -1), DIST(BG_WEIBULL, shapes[i], 70)};
        check_around(table_of(owned(bg_dist_mixture(parts, (double[]){0.37, 0.63}, 2))), 0.37,
                     is_not_between_minus_one_and_zero);
    }
}
