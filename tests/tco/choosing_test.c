// Open sizes, against closed forms, a published case and brute force.
#include "study/simple.h"
#include "tco/choosing.h"
#include "tco/variant.h"

static const bg_holding *holding_of(const bg_scenario *scenario, const char *option,
                                    const char *name) {
    const bg_option *found = bg_option_named(scenario, option);
    for (size_t i = 0; i < found->holding_count; i++)
        if (strcmp(found->holdings[i].name, name) == 0)
            return &found->holdings[i];
    abandon_test(name, __FILE__, __LINE__);
}

static const char MARKET[] =
    "horizon_months: 12\n"
    "gpus: {G: {node_price: 84096, rent_price: 3}}\n"
    "demand: [{name: work, gpu: G, nodes: 10, months: 12, utilization: 100%}]\n"
    "own: {availability: 100%, orders: [{name: first}]}\n"
    "rent: {contracts: [{name: yearly, discount: 35%}]}\n";

// A commitment that costs a share c of the rent should cover all but that share of the demand.
TEST(open_sizes_are_the_newsvendors_quantiles_for_each_option) {
    const bg_scenario *scenario =
        scenario_of(MARKET, "demand.work.nodes={dist: uniform, min: 0, max: 200}");
    CHECK_EQUAL(holding_of(scenario, "rent", "yearly")->nodes, 70);
    CHECK_EQUAL(holding_of(scenario, "own", "first")->nodes, 120);
    CHECK(bg_is_left_out(holding_of(scenario, "own", "yearly")));
    CHECK(!bg_candidate(scenario)->holds[BG_CONTRACT]);
}

TEST(what_is_signed_later_or_again_is_chosen_as_a_cover) {
    const bg_scenario *scenario = scenario_of(
        MARKET,
        "demand.work.nodes={dist: uniform, min: 0, max: 200}; own.orders.first.month=1; "
        "rent.contracts.yearly.months=4; rent.contracts.yearly.renew=true; horizon_months=8");
    CHECK(holding_of(scenario, "own", "first")->by_cover);
    // No term looks back on any month, so each is the same 70 nodes, of the 100 expected.
    CHECK_EQUAL(holding_of(scenario, "rent", "yearly")->cover, 0.7);
    scenario =
        scenario_of(MARKET, "rent.contracts.yearly.renew=true; own.orders.first.max_nodes=7");
    CHECK_EQUAL(holding_of(scenario, "rent", "yearly")->nodes, 10);
    CHECK_EQUAL(holding_of(scenario, "own", "first")->nodes, 7);
    CHECK_EQUAL(holding_of(scenario, "own", "yearly")->nodes, 3);
}

// The bands are 1 to 19 nodes wide. The ninth node works 60% of the time, and the twelfth 40%.
TEST(an_implied_order_is_chosen_where_a_peak_is_no_guide) {
    static const char text[] =
        "horizon_months: 12\ngpus: {G: {node_price: 94608, rent_price: 3}}\nown: {availability: "
        "100%}\n"
        "demand: [{name: work, gpu: G, nodes: 10, months: 12, utilization: 100%}]\n";
    const char *profile = "demand.work.profile=[1, 3, 5, 7, 9, 11, 13, 15, 17, 19]";
    CHECK_EQUAL(holding_of(scenario_of(text, profile), "own", "G")->nodes, 11);
    CHECK_EQUAL(
        holding_of(scenario_of(text, text_of("%s; own.nodes.G=3", profile)), "own", "G")->nodes, 3);
    CHECK_EQUAL(holding_of(scenario_of(text, "gpus.G.node_price=1M"), "own", "G")->nodes, 10);
    CHECK(bg_chose_to_buy_nothing(
        bg_candidate(scenario_of(text, "gpus.G.node_price=1M; demand.work.growth=1%"))));
}

// Shaved Ice, arXiv 2503.10235: over 335 hours the best level is 77.5, at a cost of 29,326. The
// catalog has that trace's bands.
TEST(the_published_commitment_level_comes_out_within_a_node) {
    costed plan = cost_base(
        "horizon_months: 12\ngpus: {G: {rent_price: 2.1, gpus_per_node: 1, node_price: 1M}}\n"
        "demand: [{name: a, gpu: G, nodes: 76.46, months: 12, utilization: 100%, "
        "profile: business-service}]\nrent: {contracts: [{name: c, price: 1}]}\n",
        NULL);
    CHECK_NEAR(holding_of(plan.scenario, "rent", "c")->nodes, 77.5, 1);
    CHECK_RELATIVE(outcome(plan, "rent.cost") * 335 / 8760, 29326, 0.002);
}

static double base_cost(const bg_scenario *scenario, const double *sizes) {
    g_autoptr(bg_pool) pool = bg_pool_create();
    const bg_option *own = bg_candidate(scenario);
    const bg_strategy strategy = bg_strategy_of(scenario, own, pool);
    enum { HOLDINGS = 3 };
    REQUIRE(own->holding_count == HOLDINGS);
    for (size_t i = 0; sizes && i < HOLDINGS; i++)
        strategy.decisions[i].size = sizes[i];
    g_autoptr(bg_costing) costing =
        bg_costing_create(bg_variant_following(scenario, own, strategy, 0, pool), NULL, 0);
    g_autoptr(bg_itemizer) itemizer = bg_itemizer_create(costing);
    return bg_itemize_accounts(itemizer, NULL)->outputs[costing->outputs.of_option[0][BG_COST]];
}

static double least_cost(const bg_scenario *scenario, int side) {
    double least = INFINITY;
    for (int at = 0; at < side * side * side; at++) {
        const int first = at % side, second = at / side % side, contract = at / side / side;
        least = fmin(least, base_cost(scenario, (double[]){first, second, contract}));
    }
    return least;
}

static const char TWO_ORDERS[] =
    "horizon_months: 12\n"
    "gpus: {G: {node_price: 100k, rent_price: 3, h100_equivalent: 1}, F: {node_price: 250k, "
    "h100_equivalent: 3}}\n"
    "demand: [{name: work, gpu: G, nodes: 10, months: 12, utilization: 100%}]\n"
    "own: {availability: 100%, orders: [{name: slow, gpu: G}, {name: fast, gpu: F, serves: G}]}\n"
    "rent: {contracts: [{name: yearly, gpu: G, discount: 30%}]}\n";

// Ten contracted nodes cost 1,471,680. Beside them any node bought is a waste, and without them it
// pays for a site; only the swap shows that 3 fast nodes and 1 slow one cost 1,250,000.
TEST(sizes_are_chosen_together_where_single_moves_are_stuck) {
    const bg_scenario *scenario = scenario_of(TWO_ORDERS, "own.site_setup=400k");
    const double stuck = base_cost(scenario, (double[]){0, 0, 10});
    CHECK_NEAR(stuck, 10 * NODE_HOURS * 2.1, 1e-6);
    for (int moved = 0; moved < 3 * 15; moved++) {
        double sizes[] = {0, 0, 10};
        const int size = moved / 3;
        sizes[moved % 3] = size;
        CHECK(base_cost(scenario, sizes) >= stuck);
    }
    CHECK_NEAR(base_cost(scenario, NULL), 1250000, 1e-6);
}

TEST(chosen_sizes_are_those_of_brute_force) {
    const char *asked = g_getenv("BUYGATE_TEST_PORTFOLIOS");
    for (guint32 seed = 0; seed < (asked ? strtoul(asked, NULL, 10) : 6); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        double u[8];
        for (size_t i = 0; i < G_N_ELEMENTS(u); i++)
            u[i] = g_rand_double(random);
        const char *changes = text_of(
            "demand.work.nodes=%.2f; demand.work.profile=research-team; demand.work.growth=%.0f%%; "
            "gpus.G.node_price=%.0f; gpus.F.h100_equivalent=%.2f; gpus.F.node_price=%.0f; "
            "own.site_setup=%.0f; rent.contracts.yearly.discount=%.0f%%; own.lead_months=%.1f",
            4 + 4 * u[0], 50 * u[1], 6e4 + 9e4 * u[2], 1.2 + 2 * u[3],
            (1.2 + 2 * u[3]) * (6e4 + 9e4 * u[4]), 3e5 * u[5], 10 + 40 * u[6], 3 * u[7]);
        const bg_scenario *scenario = scenario_of(TWO_ORDERS, changes);
        const double chosen = base_cost(scenario, NULL), least = least_cost(scenario, 13);
        CHECK_THAT(chosen <= least * (1 + 1e-9), "%.0f, not %.0f, with %s", chosen, least, changes);
    }
}

// On the base plan, with the scenario's rivals.
static costed following(const bg_scenario *scenario, const bg_strategy *strategies, size_t count) {
    const bg_gate *gate = &scenario->gate;
    bg_scenario *variant = bg_variant_following_each(scenario, bg_candidate(scenario), strategies,
                                                     count, gate->rival_count, scenario->pool);
    for (size_t i = 0; i < gate->rival_count; i++)
        bg_variant_add_rival(variant, &scenario->options[gate->rivals[i]]);
    return cost_plan(variant, NULL);
}

TEST(strategies_costed_together_have_the_figures_that_they_have_alone) {
    enum { COUNT = 4 };
    const bg_scenario *scenario =
        scenario_of(read_text(TEST_DATA "growth.yaml"), "own.apr=9%; gate.min_ratio=1.1");
    bg_strategy strategies[COUNT];
    for (size_t k = 0; k < COUNT; k++)
        strategies[k] = bg_strategy_of(scenario, bg_candidate(scenario), scenario->pool);
    strategies[1].decisions[0].size = strategies[1].decisions[1].size = 0;
    strategies[2].decisions[0].month = 6;
    strategies[3].decisions[0] = (bg_decision){30, .payment = BG_FINANCED};
    const costed together = following(scenario, strategies, COUNT);
    const bg_outputs *all = &together.costing->outputs;
    int passes = 0;
    for (size_t k = 0; k < COUNT; k++) {
        const costed alone = following(scenario, &strategies[k], 1);
        const bg_outputs *own = &alone.costing->outputs;
        CHECK_EQUAL(together.ledger->outputs[all->of_option[k][BG_COST]],
                    alone.ledger->outputs[own->of_option[0][BG_COST]]);
        for (size_t i = 0; i < own->contest_count; i++) {
            const bg_contest *ours = &all->against[k * own->contest_count + i];
            CHECK_EQUAL(together.ledger->outputs[ours->saving],
                        alone.ledger->outputs[own->against[i].saving]);
            CHECK_EQUAL(together.ledger->outputs[ours->all_hold],
                        alone.ledger->outputs[own->against[i].all_hold]);
            // Without a fleet, the default line for utilization does not apply.
            CHECK_EQUAL(ours->holds[BG_UTILIZATION_LINE] == BG_NO_OUTPUT, k == 1);
            passes += together.ledger->outputs[ours->all_hold] > 0;
        }
    }
    CHECK(passes > 0 && passes < (int)all->contest_count);
}

static json_t *growth_with(const char *sizes) {
    return json_from(buygate(
        "run '" TEST_DATA "growth-open.yaml' -n 16384 --no-report --store none --force --json %s",
        sizes));
}

// The sizes are those that a rough search of another implementation found.
TEST(the_growing_lab_costs_no_more_than_with_the_best_sizes_known) {
    static const char known[] =
        "--set 'rent.contracts.two years.cover=%d%%' --set 'rent.contracts.half a year.cover=55%%' "
        "--set own.orders.first.nodes=9 --set own.orders.second.cover=135%%";
    json_t *chosen = growth_with("");
    CHECK(number_at(chosen, "outcomes/rent.cost/mean") <=
          number_at(growth_with(text_of(known, 65)), "outcomes/rent.cost/mean") * 1.0001);
    CHECK(number_at(chosen, "outcomes/own.cost/mean") <=
          number_at(growth_with(text_of(known, 55)), "outcomes/own.cost/mean") * 1.0001);
}
