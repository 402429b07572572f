// `uncertain`, `use` and correlations.
#include "reading.h"

TEST(one_draw_reaches_every_field_through_times_and_plus) {
    const bg_scenario *scenario = scenario_of(
        CLEAN,
        "uncertain={a: {dist: uniform, min: 1, max: 3}, b: {dist: uniform, min: 4, max: 6}}; "
        "own.lead_months={use: a}; own.buildout_labor={use: a, times: {use: b}, "
        "plus: {use: a, times: 100, plus: 7}}");
    REQUIRE(scenario->space.count == 2);
    CHECK_EQUAL(value_at(scenario, "own.buildout_labor")->number, 2 * 5 + 207);
    const bg_account *own = account_of(cost_plan(scenario, (double[]){1.5, 4.25}), "own");
    CHECK_EQUAL(own->holdings[0].start, 1.5);
    CHECK_EQUAL(own->lines[BG_LINE_BUILDOUT], 1.5 * 4.25 + 157);
}

TEST(a_shared_input_is_read_in_the_unit_of_its_fields) {
    const bg_scenario *scenario =
        scenario_of(CLEAN, "uncertain.up=90% to 99%; own.availability={use: up}");
    CHECK_EQUAL(input_named(scenario, "up")->dist->family, BG_BETA);
    static const remark errors[] = {
        {"uncertain.up=90 to 99; own.availability={use: up}", "Write 90% or 0.9"},
        {"uncertain.delay=1 to 3; own.lead_months={use: dealy}", "Did you mean 'delay'?"},
        {"uncertain.a=1 to 3; own.lead_months={use: a, time: 2}", "Did you mean 'times'?"},
        {"uncertain.a=1 to 3; own.lead_months={use: a, times: 2, Times: 3}", "given twice"},
        {"uncertain.a=1 to 3; own.lead_months={use: a, times: 1 to 2}",
         "Put the distribution under"},
        {"uncertain.a={use: a}", "must be a distribution"},
        {"uncertain.exit_month=1 to 3; exit_month=2 to 4", "two inputs have this name"},
    };
    CHECK_REFUSED(errors);
}

#define THREE                                                                                      \
    "uncertain.a=1 to 3; own.lead_months={use: a}; own.site_setup=9k to 20k; "                     \
    "own.support={dist: discrete, values: [2%, 3%, 5%]}; correlations="

TEST(correlations_join_inputs_by_name_or_path) {
    const bg_scenario *scenario = scenario_of(CLEAN, THREE "[[a, own.site_setup, -0.6]]");
    REQUIRE(scenario->space.cluster_count == 1 && scenario->space.clusters->size == 2);
    CHECK_EQUAL(scenario->space.clusters->asked[1], -0.6);
    CHECK_NEAR(scenario->space.clusters->normal[1], 2 * sin(-0.6 * G_PI / 6), 1e-9);
    check_quiet(THREE "[[a, own.site_setup, 1]]");
    check_quiet(THREE "[[own.support, Own.Site-Setup, 40%]]");
}

TEST(correlations_that_cannot_be_meant_are_refused) {
    static const remark errors[] = {
        {THREE "[[a, own.site_stup, 0.5]]", "Did you mean 'own.site_setup'?"},
        {THREE "[[own.lead_months, own.site_setup, 0.5]]", "it follows a"},
        {THREE "[[a, own.site_setup, 0,5]]", "with a decimal point"},
        {THREE "[[a, own.site_setup, 60]]", "between -1 and 1"},
        {THREE "[[a, a, 0.5]]", "two different inputs"},
        {THREE "[[a, own.support, 0.5], [own.support, a, 0.5]]", "given twice"},
        {THREE
         "[[a, own.support, 0.9], [a, own.site_setup, 0.9], [own.support, own.site_setup, -0.9]]",
         "contradict"},
    };
    static const remark warnings[] = {
        {THREE "[[a, own.sales_tax, 0.5]]", "own.sales_tax is not uncertain"}};
    CHECK_REFUSED(errors);
    CHECK_WARNED(warnings);
}

TEST(price_shocks_exist_only_where_some_option_has_volatility) {
    CHECK_EQUAL(scenario_of(CLEAN, "rent.price_volatility=0")->space.count, 0);
    CHECK_EQUAL(
        scenario_of(CLEAN, "horizon_months=37; options.reserved.set.rent.price_volatility=9%")
            ->space.count,
        7);
}
