#include "base/root.h"
#include "support/suite.h"

#include <float.h>

static double cube_less_two(double x, void *calls) {
    ++*(int *)calls;
    return x * x * x - 2;
}

static double step_at(double x, void *edge) {
    return x >= *(double *)edge ? 0 : -1;
}

TEST(a_smooth_root_takes_few_steps) {
    int calls = 0;
    CHECK_NEAR(bg_root_rising(cube_less_two, &calls, 1, 2, 1e-15), cbrt(2), 1e-15);
    CHECK(calls < 15);
}

TEST(the_widest_bracket_closes_in_bounded_steps) {
    int calls = 0;
    CHECK_NEAR(bg_root_rising(cube_less_two, &calls, -DBL_MAX, DBL_MAX, 0), cbrt(2), 1e-15);
    CHECK(calls < 130);
}

TEST(a_step_is_found_to_the_last_bit) {
    double edges[] = {-3.17e200, -1e-310, 0, 3.17};
    for (size_t i = 0; i < G_N_ELEMENTS(edges); i++)
        CHECK_EQUAL(bg_root_rising(step_at, &edges[i], -DBL_MAX, DBL_MAX, -1), edges[i]);
}

TEST(a_root_outside_the_bracket_gives_the_nearer_end) {
    int calls = 0;
    CHECK_EQUAL(bg_root_rising(cube_less_two, &calls, 2, 3, 0), 2);
    CHECK_EQUAL(bg_root_rising(cube_less_two, &calls, -3, 1, 0), 1);
}
