#include "analysis/tornado.h"
#include "formula.h"

static bg_tornado tornado_of(bg_subject subject) {
    bg_tornado tornado;
    REQUIRE(bg_tornado_find(&subject, &tornado, test_diag()) == BG_OK);
    until_test_ends(tornado.bars, g_free);
    return tornado;
}

static double idle_falling_and_bowl(const double *x) {
    return -x[1] + 5 * x[2] * x[2];
}

TEST(tornado_bars_are_kept_as_they_are_and_ranked_by_their_reach) {
    bg_tornado found = tornado_of(subject_of(uniform_space(3, -1, 1), idle_falling_and_bowl));
    const struct {
        const char *name;
        double at_p10, at_p90, swing;
    } expected[] = {{"x3", 3.2, 3.2, 3.2}, {"x2", 0.8, -0.8, 1.6}, {"x1", 0, 0, 0}};
    REQUIRE(found.count == 3);
    CHECK_NEAR(found.base, 0, 1e-12);
    for (size_t i = 0; i < 3; i++) {
        const bg_tornado_bar *bar = &found.bars[i];
        CHECK_TEXT(bar->driver.name, expected[i].name);
        CHECK_NEAR(bar->inputs[BG_LOWER], -0.8, 1e-12);
        CHECK_NEAR(bar->outcomes[BG_LOWER], expected[i].at_p10, 1e-12);
        CHECK_NEAR(bar->outcomes[BG_UPPER], expected[i].at_p90, 1e-12);
        CHECK_NEAR(bg_tornado_swing(&found, bar), expected[i].swing, 1e-12);
    }
}

TEST(rounding_alone_makes_no_tornado_bar) {
    bg_tornado found = tornado_of(constant_but_for_rounding());
    CHECK_EQUAL(bg_tornado_swing(&found, found.bars), 0);
}

TEST(a_tornado_bar_with_an_undefined_end_comes_first) {
    bg_tornado found = tornado_of(sometimes_not_finite());
    CHECK(isinf(bg_tornado_swing(&found, found.bars)));
    CHECK_EQUAL(tornado_of(without_inputs()).count, 0);
}
