#include "analysis/crossing.h"
#include "support/suite.h"

enum { POINTS = 101 };

static bg_crossings over(bg_function *margin, double low, double high, double near, bool refine) {
    double grid[POINTS];
    for (int i = 0; i < POINTS; i++)
        grid[i] = low + (high - low) * i / (POINTS - 1);
    return bg_crossings_find(margin, NULL, grid, POINTS, near, refine);
}

static double sine(double x, void *unused) {
    (void)unused;
    return sin(x);
}

static double undefined_below_2(double x, void *unused) {
    (void)unused;
    return sqrt(x - 2) + 1;
}

TEST(without_a_crossing_the_test_holds_everywhere_or_nowhere) {
    bg_crossings holding = over(sine, 1, 3, 2, true), failing = over(sine, 4, 6, 5, true);
    CHECK(holding.count == 0 && holding.holds_at_start && isnan(holding.nearest));
    CHECK(failing.count == 0 && !failing.holds_at_start && isnan(failing.nearest));
}

TEST(several_crossings_come_in_order_with_their_sides) {
    bg_crossings found = over(sine, 1, 10, 7, true);
    REQUIRE(found.count == 3);
    for (size_t i = 0; i < 3; i++) {
        CHECK_RELATIVE(found.list[i].at, (double)(i + 1) * M_PI, 1e-14);
        CHECK_EQUAL(found.list[i].holds_above, i == 1);
    }
    CHECK(found.nearest == found.list[1].at && found.nearest_holds_above);
}

TEST(of_too_many_crossings_the_nearest_are_kept) {
    bg_crossings found = over(sine, 1, 70, 10.4 * M_PI, true);
    REQUIRE(found.count == 8);
    for (size_t i = 0; i < 8; i++)
        CHECK_RELATIVE(found.list[i].at, (double)(i + 7) * M_PI, 1e-14);
}

TEST(an_unrefined_crossing_is_the_point_at_which_the_test_holds) {
    bg_crossings found = over(sine, 1, 101, 0, false);
    CHECK_EQUAL(found.list[0].at, 3);
    CHECK_EQUAL(found.list[1].at, 7);
}

TEST(an_undefined_margin_fails_the_test) {
    bg_crossings found = over(undefined_below_2, 0, 7, 0, true);
    CHECK(found.count == 1 && found.nearest_holds_above);
    CHECK_RELATIVE(found.nearest, 2, 1e-14);
}
