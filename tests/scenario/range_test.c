// A distribution that reaches outside its field is truncated, never clamped.
#include "reading.h"

static const char *lead_time(double sds_above_zero) {
    return text_of("own.lead_months={dist: normal, mean: %g, sd: 1}", sds_above_zero);
}

TEST(silent_below_a_thousandth_warned_to_a_tenth_refused_beyond) {
    // The normal's tail is 0.1% at 3.090 and 10% at 1.2816.
    check_quiet(lead_time(3.1));
    const remark warnings[] = {{lead_time(3.08), "is cut off"},
                               {lead_time(1.29), "9.85%"},
                               {"own.lead_months={dist: normal, p10: 0, p90: 5}", "10% of"},
                               {"own.availability=80% to 100%", "5% of"}};
    const remark errors[] = {
        {lead_time(1.27), "must be at least 0, but 10.2%"},
        {"own.availability={dist: discrete, values: [90%, 110%]}", "50% of"},
        {"own.availability={dist: uniform, min: 0.9, max: 1, base: 110%}", "not 110%"}};
    CHECK_WARNED(warnings);
    CHECK_REFUSED(errors);
    check_quiet("own.lead_months={dist: normal, mean: 1, sd: 2, min: 0}");
}

TEST(what_is_cut_off_is_spread_over_the_rest) {
    const bg_scenario *scenario =
        scenario_of(CLEAN, "own.availability={dist: uniform, min: 55%, max: 105%}");
    CHECK(scenario->provenance->truncated);
    CHECK_NEAR(scenario->space.inputs->base, 0.775, 1e-12);
    CHECK_NEAR(bg_dist_quantile(scenario->space.inputs->dist, 0.99), 0.9955, 1e-12);
}

#define SHARED "uncertain.x={dist: uniform, min: 0, max: 1.05}; "

TEST(a_shared_input_is_cut_to_suit_every_field_that_uses_it) {
    static const struct {
        const char *changes;
        double low, high;
    } cases[] = {
        {SHARED "own.lead_months={use: x, times: 9}", 0, 1.05},
        {SHARED "own.lead_months={use: x, plus: -0.05}", 0.05, 1.05},
        {SHARED "own.availability={use: x, times: 0.5, plus: 50%}", 0, 1},
        {SHARED "own.lead_months={use: x, times: -2, plus: 2}", 0, 1},
        {"uncertain.x={dist: uniform, min: 0, max: 105%}; own.availability={use: x}", 0, 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const bg_input *x = input_named(scenario_of(CLEAN, cases[i].changes), "x");
        CHECK_NEAR(x->dist->low, cases[i].low, 1e-9);
        CHECK_NEAR(x->dist->high, cases[i].high, 1e-9);
        CHECK_NEAR(x->base, (cases[i].low + cases[i].high) / 2, 1e-9);
    }
    static const remark warnings[] = {
        {SHARED "own.lead_months={use: x, plus: -0.05}", "4.76% of what it uses"}};
    static const remark errors[] = {
        {SHARED "own.lead_months={use: x, plus: -0.2}", "19% of what it uses"},
        {SHARED "own.lead_months={use: x, plus: -2}", "100% of what it uses"},
        {"uncertain.x=2; own.availability={use: x, times: 0.6}", "not 120%"}};
    CHECK_WARNED(warnings);
    CHECK_REFUSED(errors);
}

// A normal with mean 85% and sd 15% / 1.645, of which the lower 95% is kept.
TEST(a_range_that_ends_on_the_edge_is_a_normal_that_is_cut) {
    const bg_dist *dist = scenario_of(CLEAN, "own.availability=70% to 100%")->space.inputs->dist;
    CHECK_NEAR(bg_dist_quantile(dist, 0.05), 0.85 - 1.6696 * 0.15 / 1.6449, 1e-4);
    CHECK_NEAR(bg_dist_quantile(dist, 0.95), 0.85 + 1.2959 * 0.15 / 1.6449, 1e-4);
}
