// Each command on a portfolio whose answers can be worked out by hand.
#include "study/simple.h"

#define DRAWN LAYERED UNCERTAIN_RENT
// With both walks, and rules that read them.
#define WANDERING                                                                                  \
    DRAWN " --set demand.work.volatility=30%% --set rent.price_volatility=20%% --set "             \
          "own.orders.second.if_rent_above=90%% -n 9000 --no-report --json"

static const double NODE_MONTH = NODE_HOURS / 12;

TEST(check_sets_what_is_signed_today_apart_from_later_rules) {
    const char *text = unwrapped(
        buygate("check " LAYERED
                " --set own.orders.second.month=8 --set own.orders.second.if_rent_above=60%%")
            .out);
    CHECK_CONTAINS(text, "3 G nodes month 0 $360k $360k $360k");
    CHECK_CONTAINS(text, "Contract 'yearly': 3 G nodes for 12 months at $2.40/GPU-hour");
    CHECK_CONTAINS(text, "In all $360k $360k $865k");
    CHECK_CONTAINS(text, "Later, order 'second': in month 8, if rents of month 6 are at least 60% "
                         "of today's, buy 2 G nodes.");
}

TEST(cost_shows_each_holding_and_each_months_hours_in_every_format) {
    const char *text = unwrapped(buygate("cost " LAYERED " -o out").out);
    CHECK_CONTAINS(text,
                   "Order 'second' month 6 2 G month 6 to month 11 $60,000/node 100% $120,000");
    CHECK_CONTAINS(
        text, "month 5 11,680 17,520 17,520 11,680 58,400 month 6 11,680 29,200 17,520 0 58,400");

    json_t *json = json_from(buygate("cost " LAYERED " --json"));
    CHECK_NEAR(number_at(json, "outcomes/saving"), LAYERED_SAVING(3), 1e-6);
    CHECK_EQUAL(number_at(json, "fleet/own/G"), 5);
    CHECK_NEAR(number_at(json, "options/own/holdings/2/cost"), 3 * NODE_HOURS * 2.4, 1e-6);
    CHECK_NEAR(number_at(json, "options/own/months/6/hours/bought"), 5 * NODE_MONTH, 1e-6);

    const char *holdings = buygate("cost " LAYERED " --csv --table holdings").out,
               *months = buygate("cost " LAYERED " --csv --table months").out;
    CHECK_CONTAINS(holdings, "\nown,order,second,G,G,6,2,6,12,60000,120000,120000,120000,1,120000");
    CHECK_CONTAINS(months, ",existing_hours,bought_hours,contracted_hours,");
    CHECK_CONTAINS(months, ",11680,29200,17520,0,0,0,0");
    CHECK_TEXT(shell("cat out/holdings.csv").out, holdings);
    CHECK_TEXT(shell("cat out/months.csv").out, months);
}

TEST(a_sweep_moves_an_order_by_its_name) {
    json_t *table = json_from(buygate(
        "run " LAYERED " -n 16 --sweep own.orders.second.month=3,9 --no-report --json -o out"));
    for (int run = 0, month = 3; month <= 9; run++, month += 6)
        CHECK_NEAR(number_at(table, text_of("runs/%d/saving_mean/value", run)),
                   LAYERED_SAVING(3) + (6 - month) * 2 * 3 * NODE_MONTH, 1e-6);
}

TEST(a_stored_portfolio_is_explained_exported_and_verified) {
    REQUIRE(buygate("run " DRAWN " -n 300 --no-report -o out").status == 0);
    json_t *plan = json_from(buygate("explain out --plan 257 --json"));
    const double price = number_at(plan, "inputs/gpus.G.rent_price");
    CHECK_NEAR(number_at(plan, "outcomes/saving"), LAYERED_SAVING(price), 1e-6);
    CHECK_NEAR(number_at(plan, "options/own/holdings/2/price"), 0.8 * price, 1e-12);
    CHECK_CONTAINS(buygate("explain out --plan 257").out,
                   bg_fixed(0.8 * price, 2, "$#/GPU-hour", "$").s);
    const char *plans = buygate("export out").out;
    CHECK_CONTAINS(plans, ",own.nodes_bought,own.contract_utilization,keep.cost,");
    CHECK_CONTAINS(strstr(plans, "\n257,"), bg_exact(number_at(plan, "outcomes/own.cost")).s);
    CHECK_CONTAINS(buygate("verify out").out, "the same, bit for bit");
}

TEST(shards_and_a_resumed_run_give_the_whole_runs_figures) {
    json_t *whole = json_from(buygate("run " WANDERING " -o whole"));
    CHECK(number_at(whole, "outcomes/own.nodes_bought/sd") > 0);
    for (int shard = 0; shard < 2; shard++)
        REQUIRE(buygate("run " WANDERING " --shard %d/2 -o part%d", shard, shard).status == 0);
    CHECK(json_equal(json_from(buygate("merge part0 part1 --no-report --json -o merged")), whole));
    REQUIRE(buygate("run " WANDERING " -n 5000 -o resumed").status == 0);
    CHECK(json_equal(json_from(buygate("run " WANDERING " --resume -o resumed")), whole));
    ran changed = buygate("run " WANDERING " --resume -o resumed --set own.orders.second.month=7");
    CHECK_EQUAL(changed.status, 2);
}

TEST(a_stored_run_keeps_its_profiles_file_and_compare_lists_what_changed) {
    const char *run = "run plan.yaml -n 16 --no-report --set 'demand.work.profile={file: load.csv, "
                      "column: gpus}'";
    scratch_file("plan.yaml", read_text(SOURCE_ROOT "/tests/study/layered.yaml"));
    scratch_file("load.csv", "gpus\n1\n3\n");
    REQUIRE(buygate("%s -o before", run).status == 0);
    scratch_file("load.csv", "gpus\n1\n9\n");
    REQUIRE(buygate("%s -o after --set own.orders.second.month=9 --set existing=[]", run).status ==
            0);
    CHECK_CONTAINS(buygate("verify before").out, "the same, bit for bit");
    const char *text = unwrapped(buygate("compare before after").out);
    CHECK_CONTAINS(text, "demand.work.profile 0.5000,");
    CHECK_CONTAINS(text, "1.8000");
    CHECK_CONTAINS(text, "own.orders.second.month 6 9");
    CHECK_CONTAINS(text, "existing.old.nodes 2 not given");
}

static json_t *break_even(const char *input) {
    return json_at(json_from(buygate("breakeven " LAYERED " --json --input %s", input)), "base");
}

TEST(break_even_moves_a_holdings_prices_and_its_decisions) {
    const double saving = LAYERED_SAVING(3), wanted = 0.2 * FLEET_PRICE;
    CHECK_RELATIVE(number_at(break_even("own.orders.second.node_price"), "even"),
                   60000 + saving / 2, 1e-6);
    // Renting reserves three nodes more.
    CHECK_RELATIVE(number_at(break_even("rent.contracts.yearly.discount"), "even"),
                   0.2 + saving / (3 * 3 * NODE_HOURS), 1e-6);
    // Each month's delay rents two nodes more.
    CHECK_EQUAL(number_at(break_even("own.orders.second.month"), "gate"),
                6 + floor((saving - wanted) / (2 * 3 * NODE_MONTH)));
    // From 95% the rule rounds up to a fifth node, which idles once the second order has come.
    CHECK_NEAR(number_at(break_even("rent.contracts.yearly.cover"), "gate"), 0.95, 1e-5);
}

// The second order's nodes cost half as much, so it does best to take all the work from the start.
TEST(optimize_varies_every_order_and_contract) {
    json_t *best = json_at(json_from(buygate("optimize " LAYERED " --json")), "optimize/best");
    CHECK_EQUAL(number_at(best, "holdings/0/nodes"), 0);
    CHECK_EQUAL(number_at(best, "holdings/1/nodes"), 8);
    CHECK_EQUAL(number_at(best, "holdings/1/month"), 0);
    CHECK_NEAR(number_at(best, "cost"), 8 * 60000, 1e-6);
}

TEST(at_each_vendor_a_contract_takes_the_listed_price_or_keeps_its_discount) {
    const char *table =
        buygate("vendors " LAYERED " --set 'vendors={Lists: {prices: {G: {on_demand: 4, reserved: "
                "2}}}, Silent: {prices: {G: {on_demand: 5}}}}' --csv")
            .out;
    CHECK_CONTAINS(strstr(table, "\nLists,"), text_of(",%.0f,", (6 * 2 + 2 * 4) * NODE_HOURS));
    CHECK_CONTAINS(strstr(table, "\nSilent,"), text_of(",%.0f,", 5 * LAYERED_RENT_HOURS));
}

TEST(what_would_be_signed_says_when_it_is_a_lease) {
    const char *lease =
        "check " LAYERED
        " --set own.payment=leased --set own.lease_rate=9% --set own.finance_months=6";
    CHECK_CONTAINS(unwrapped(buygate("%s", lease).out), "3 G nodes, leased month 0 $360k $0 $194k");
    CHECK_CONTAINS(
        unwrapped(buygate("%s --set own.orders.second.month=0 --set own.orders.second.payment=cash",
                          lease)
                      .out),
        "5 G nodes, some leased month 0");
}

TEST(a_row_with_a_profile_may_start_long_after_the_first_holding) {
    // Whenever it starts, the second row adds 4 nodes on demand for 3 months.
    static const char *const terms[] = {"on-demand", "reserved"};
    for (size_t i = 0; i < G_N_ELEMENTS(terms); i++) {
        json_t *run = json_from(buygate(
            "run " LAYERED " --set horizon_months=120 --set rent.contracts=[] --set "
            "'demand=[{name: work, gpu: G, nodes: 10, months: 120, utilization: 1}, "
            "{name: late, gpu: G, nodes: 4, start_month: {dist: uniform, min: 20, max: 100}, "
            "months: 3, utilization: 1, profile: [1, 2], sourcing: rent, term: %s}]' "
            "--set existing=[] -n 4096 --no-report --json -o out --force",
            terms[i]));
        const double cost = number_at(run, "outcomes/rent.cost/mean"),
                     on_demand = 3 * NODE_MONTH * (10 * 120 + 4 * 3);
        // Its peak of 5⅓ nodes is reserved as 6, which the work seldom meets.
        if (i == 0)
            CHECK_NEAR(cost, on_demand, 1e-3);
        else
            CHECK(cost > on_demand && cost <= on_demand + 3 * NODE_MONTH * 6 * 3);
    }
}

TEST(each_option_pays_its_own_api_price) {
    json_t *cost = json_from(buygate(
        "cost " LAYERED
        " --set rent.contracts=[] --set existing=[] --set 'demand=[{name: chat, kind: serving, "
        "gpu: G, months: 12, tokens_per_day: 1B, tokens_per_gpu_second: 2000}]' "
        "--set 'options={dear: {like: rent, set: {rent.term: api, demand.chat.api_price: 0.5}}, "
        "cheap: {like: rent, set: {rent.term: api, demand.chat.api_price: 0.1}}}' --json"));
    CHECK_NEAR(number_at(cost, "outcomes/dear.cost"), 365 * 1000 * 0.5, 1e-6);
    CHECK_NEAR(number_at(cost, "outcomes/cheap.cost"), 365 * 1000 * 0.1, 1e-6);
}

TEST(an_order_that_is_only_a_later_rule_has_no_payback_yet) {
    const char *rule =
        LAYERED " --set 'own.orders=[{name: x, month: 6, cover: 70%, if_rent_above: 120%}]'";
    CHECK_CONTAINS(unwrapped(buygate("cost %s", rule).out), "no order");
}

TEST(what_would_be_signed_includes_the_sale_of_existing_nodes) {
    CHECK_CONTAINS(
        unwrapped(buygate("check " LAYERED " --set existing.old.sell_month=4 --set "
                          "existing.old.value=40k --set existing.old.value_trend=0")
                      .out),
        "Existing 'old': in month 4, sell 2 G nodes. In the base plan they are worth $80.0k.");
}

TEST(the_run_rate_leaves_out_income_tax) {
    const char *path = "options/own/run_rate";
    CHECK_NEAR(number_at(json_from(buygate("cost " LAYERED " --set tax.rate=30%% --json")), path),
               number_at(json_from(buygate("cost " LAYERED " --json")), path), 1e-6);
}

TEST(leased_nodes_are_never_said_to_be_sold) {
    const char *run =
        "run " LAYERED " --set existing=[] --set tax.rate=30% --set tax.depreciation=macrs-5 --set "
        "own.setup_per_node=9k --set own.residual_value=20% -n 16 -o out --force";
    buygate("%s", run);
    CHECK_CONTAINS(shell("cat out/appendix.md").out, "counts on selling");
    buygate("%s --set own.payment=leased --set own.lease_rate=9%% --set own.finance_months=6", run);
    CHECK_EQUAL(shell("grep -c 'counts on selling\\|were sold' out/appendix.md").out[0], '0');
}

TEST(vendors_show_their_three_year_prices_and_rows_their_grown_hours) {
    json_t *found = json_from(
        buygate("vendors " LAYERED
                " --set 'vendors={Long: {prices: {G: {on_demand: 4, three_years: 1.5}}}}' --json"));
    CHECK_EQUAL(number_at(found, "vendors/Long/three_years"), 1.5);
    // Twelve months that each add 2^(1/12).
    CHECK_CONTAINS(
        buygate("cost " LAYERED " --set demand.work.growth=100%% --csv --table demand").out,
        text_of(",%.0f.", floor(10 * NODE_MONTH / (pow(2, 1.0 / 12) - 1))));
}
