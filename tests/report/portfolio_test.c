// What the appendix says of a portfolio is true of that run.
#include "page.h"

#define FREE_NODES                                                                                 \
    LAYERED UNCERTAIN_RENT                                                                         \
        " --set own.orders.first.node_price=0 --set own.orders.second.node_price=0"

TEST(the_shares_of_the_work_are_those_of_the_hours) {
    // Of 120 node-months: 24 on existing nodes, 36 + 12 on bought ones, and 36 or 72 contracted.
    const char *words = page_of(LAYERED " -n 1", false).words;
    CHECK_CONTAINS(words, "With owning, 20% of the hours run on existing nodes, 40% on bought "
                          "nodes, 30% under contracts and 10% on demand.");
    CHECK_CONTAINS(
        words, "20% of the hours run on existing nodes, 60% under contracts and 20% on demand.");
    CHECK_CONTAINS(page_of(SIMPLE " -n 1 --set own.lead_months=6", false).words,
                   "With owning, 50% of the hours run on bought nodes and 50% on demand.");
}

TEST(the_limits_stated_are_those_of_this_scenario) {
    static const char *const limits[][2] = {
        {"Each option places one order", "looks back from the last half-year mark"},
        {"that capacity is always to be had", "elsewhere, at the markup"},
        {"Only rental prices move", "Only rental and hardware prices and demand move"},
        {"Income tax is left out", "Income tax is one rate"}};
    const char *plain = page_of(SIMPLE " -n 1", false).words;
    const char *full =
        page_of(LAYERED
                " -n 1 --set tax.rate=20% --set demand.work.growth=10% --set rent.sold_out=10% "
                "--set rent.sold_out_markup=50% --set own.node_price_trend=-10%",
                false)
            .words;
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        CHECK_THAT(strstr(plain, limits[i][0]) && !strstr(full, limits[i][0]), "%s", limits[i][0]);
        CHECK_THAT(strstr(full, limits[i][1]) && !strstr(plain, limits[i][1]), "%s", limits[i][1]);
    }
}

TEST(the_assumptions_name_each_holding_and_list_profiles_schedules_and_renewals) {
    const char *words =
        page_of(LAYERED " -n 1 --set 'demand.work.profile=[1, 3]' --set tax.rate=20% --set "
                        "'tax.depreciation=[62.5%, 37.5%]' --set rent.contracts.yearly.renew=true",
                false)
            .words;
    CHECK_CONTAINS(words, "Order 'first' nodes 3");
    CHECK_CONTAINS(words, "Contract 'yearly' renewal yes");
    CHECK_CONTAINS(words, "Work profile 50% to 150% of the mean load");
    CHECK_CONTAINS(words, "Tax depreciation by year: 62.5%, 37.5%");
}

TEST(with_nothing_to_sign_today_no_total_commitment_is_spoken_of) {
    const char *words =
        page_of(LAYERED " -n 1 --set own.orders.first.month=1 --set 'rent.contracts=[{name: none, "
                        "month: 2, months: 6, nodes: 0, price: 2}]'",
                false)
            .words;
    CHECK_CONTAINS(words, "Later, order 'first': in month 1, buy 3 G nodes.");
    CHECK(!matches(words, "[Tt]otal commitment|Later, contract"));
    CHECK_CONTAINS(page_of(LAYERED " -n 1", false).words, "The total commitment on the first page");
}

// Each node sells for 30,000. Without that, two more busy nodes save 2 * (210,240 - 120,000).
TEST(without_resale_a_baseline_that_sells_loses_its_own_too) {
    const char *plan = SIMPLE " -n 1 --set own.residual_value=25%";
    CHECK_CONTAINS(
        page_of(text_of("%s --set demand.work.utilization=100%% --set 'options.small={like: own, "
                        "set: {own.nodes.G: 2}}' --set gate.baseline=small",
                        plan),
                false)
            .words,
        "selling the hardware for $120k. That is an estimate, not cash in hand. Without resale in "
        "either option, owning saves $180k.");
    CHECK_CONTAINS(page_of(plan, false).words, "Without resale, owning saves $193k");
}

TEST(an_infinite_ratio_passes_and_is_called_infinite_everywhere) {
    page made = page_of(FREE_NODES " -n 64", false);
    CHECK_CONTAINS(made.words, "at least 1.2 100% of plans");
    CHECK_CONTAINS(made.words, "rent-to-own ratio infinite");
    CHECK_EQUAL(number_at(made.summary, "outcomes/ratio/infinite"), 64);
    CHECK_TEXT(string_at(made.summary, "gate/verdict"), "buy");
    CHECK_CONTAINS(unwrapped(buygate("explain out --plan 3").out), "at least 1.2 infinite yes");
    CHECK_CONTAINS(unwrapped(buygate("cost " FREE_NODES).out), "at least 1.2 infinite passes");
    json_t *cost = json_from(buygate("cost " FREE_NODES " --json"));
    CHECK(json_is_null(json_at(cost, "outcomes/ratio")) &&
          json_is_true(json_at(cost, "lines/min_ratio")));
}

TEST(a_run_leaves_a_search_over_many_holdings_to_optimize) {
    const char *orders = "{name: first, nodes: 1}";
    for (int i = 0; i < 12; i++)
        orders = text_of("%s, {name: o%d, nodes: 1, month: %d}", orders, i, i / 2);
    page made = page_of(text_of(LAYERED " --set 'own.orders=[%s]'", orders), false);
    CHECK_CONTAINS(made.words, "no other sizes or dates were tried");
    CHECK(!json_object_get(json_at(made.summary, "analyses"), "optimize"));
}
