#include "study/simple.h"

// A node costs 40% of its rent, so the best fleet covers 60% of the demand: 12 nodes, with 1.6
// rented on average.
#define NEWSVENDOR                                                                                 \
    SIMPLE " --set 'demand.work.nodes={dist: uniform, min: 0, max: 20}' --set "                    \
           "demand.work.utilization=100%% --set gpus.G.node_price=84096 --set own.nodes.G=10"

TEST(the_best_fleet_is_the_newsvendors) {
    json_t *found =
        json_at(json_from(buygate("optimize " NEWSVENDOR " -n 1024 --json")), "optimize");
    CHECK_EQUAL(number_at(found, "best/nodes/G"), 12);
    CHECK_EQUAL(number_at(found, "best/order_month"), 0);
    CHECK_NEAR(number_at(found, "confirmed/cost"), 12 * 84096 + 1.6 * 3 * NODE_HOURS,
               4 * number_at(found, "confirmed/cost_se"));
    CHECK_RELATIVE(number_at(found, "confirmed/gain"), 0.9 * 3 * NODE_HOURS - 2 * 84096, 0.02);
    CHECK(number_at(found, "confirmed/cost") != number_at(found, "best/cost"));
}

// The worst tenth has a demand from 18 to 20, and 60% of that range ends at 19.2.
TEST(the_safest_fleet_is_the_newsvendors_of_the_worst_tenth) {
    json_t *found =
        json_from(buygate("optimize " NEWSVENDOR " -n 1024 --json --objective worst-tenth"));
    CHECK_EQUAL(number_at(found, "optimize/best/nodes/G"), 19);
    CHECK_RELATIVE(number_at(found, "optimize/confirmed/worst_tenth"),
                   19 * 84096 + 0.25 * 3 * NODE_HOURS, 0.002);
}

// Work starts in month 2 and hosting is dear, so it pays to wait.
#define LATE_WORK                                                                                  \
    SIMPLE UNCERTAIN_RENT                                                                          \
        " -n 256 --json --set horizon_months=5 --set demand.work.start_month=2 --set "             \
        "'demand.work.nodes=1.5 to 4' --set gpus.G.node_price=20k --set "                          \
        "own.hosting_per_kw_month=300 --set gate.min_ratio=1.15 --set gate.confidence=70%%"

TEST(the_search_agrees_with_running_every_choice) {
    struct {
        double cost;
        int nodes, month;
    } best[2] = {{INFINITY, 0, 0}, {INFINITY, 0, 0}};
    for (int choice = 0; choice < 30; choice++) {
        int nodes = 1 + choice / 5, month = choice % 5;
        json_t *run = json_from(buygate(
            "run " LATE_WORK
            " --no-report --store none --force --set own.nodes.G=%d --set own.order_month=%d",
            nodes, month));
        double cost = number_at(run, "outcomes/own.cost/mean");
        bool passes = number_at(run, "gate/p_all/value") >= 0.7;
        for (int by_gate = 0; by_gate < 2; by_gate++)
            if ((passes || !by_gate) && cost < best[by_gate].cost) {
                best[by_gate].cost = cost;
                best[by_gate].nodes = nodes;
                best[by_gate].month = month;
            }
    }
    for (int by_gate = 0; by_gate < 2; by_gate++) {
        json_t *found = json_at(json_from(buygate("optimize " LATE_WORK " --objective %s",
                                                  by_gate ? "gate" : "expected")),
                                "optimize/best");
        CHECK_EQUAL(number_at(found, "nodes/G"), best[by_gate].nodes);
        CHECK_EQUAL(number_at(found, "order_month"), best[by_gate].month);
        CHECK_RELATIVE(number_at(found, "cost"), best[by_gate].cost, 1e-12);
    }
    CHECK_EQUAL(best[0].month, 2);
}

TEST(the_shorter_search_of_a_run_finds_the_newsvendors_fleet_too) {
    json_t *found = json_from(shell("PATH= \"$BUYGATE\" run " NEWSVENDOR " -n 1024 --json"));
    CHECK(json_is_false(json_at(found, "analyses/optimize/exhaustive")));
    CHECK_EQUAL(number_at(found, "analyses/optimize/best/nodes/G"), 12);
    CHECK_CONTAINS(read_text(scratch_path("results/simple/appendix.md")),
                   "| 10 G nodes | month 6 |");
}

static json_t *optimized(const char *arguments) {
    return json_at(json_from(buygate("optimize %s -n 512 --json", arguments)), "optimize");
}

// Any order ends the reservation, and at 25% in use that is worth more than a node costs.
TEST(no_token_order_is_recommended_for_the_terms_that_it_changes) {
    const char *idle = SIMPLE " --set rent.term=reserved --set demand.work.utilization=25% --set "
                              "gpus.G.node_price=300k --set own.residual_value=50%";
    json_t *found = optimized(idle);
    CHECK_EQUAL(number_at(found, "best/nodes/G"), 0);
    CHECK(json_is_true(json_at(found, "best/on_demand_instead")));
    CHECK_NEAR(number_at(found, "best/cost"), 3 * NODE_HOURS, 1e-6);
    json_t *choice = NULL;
    size_t i = 0;
    json_array_foreach(json_at(found, "tried"), i, choice) {
        CHECK(json_object_get(choice, "option") || number_at(choice, "order_month") <= 6);
    }
}

// The work fills only the last ten months, and the later a term starts the less of it is paid for.
#define LAST_MONTHS                                                                                \
    SIMPLE " --set horizon_months=36 --set demand.work.start_month=26 --set "                      \
           "demand.work.months=10 --set demand.work.utilization=100% "

TEST(no_contract_or_lease_is_moved_to_where_the_horizon_cuts_it) {
    json_t *contract = json_at(
        optimized(LAST_MONTHS "--set gpus.G.node_price=9M --set "
                              "'rent.contracts=[{name: c, months: 18, discount: 60%, nodes: 1}]'"),
        "best/holdings/1");
    CHECK_EQUAL(number_at(contract, "month"), 18);
    CHECK_EQUAL(number_at(contract, "nodes"), 4);
    contract = json_at(
        optimized(LAST_MONTHS
                  "--set gpus.G.node_price=9M --set "
                  "'rent.contracts=[{name: c, months: 18, renew: true, discount: 60%, nodes: 1}]'"),
        "best/holdings/1");
    CHECK_EQUAL(number_at(contract, "month"), 18);
    json_t *lease = optimized(LAST_MONTHS "--set own.payment=leased --set own.lease_rate=1% --set "
                                          "own.finance_months=24 --set own.lead_months=2");
    CHECK_EQUAL(number_at(lease, "best/order_month"), 10);
    CHECK_NEAR(number_at(lease, "best/cost"), 24 * 0.01 * FLEET_PRICE, 1e-6);
}

TEST(the_cheapest_way_to_pay_wins_among_those_whose_terms_are_given) {
    static const char *const cases[][2] = {
        {"", "cash"},
        {"--set own.apr=30%", "cash"},
        {"--set own.apr=2%", "financed"},
        {"--set own.apr=2% --set own.lease_rate=7%", "leased"},
        {"--set own.apr=2% --set own.lease_rate=9%", "financed"},
        {"--set own.lease_rate=1% --set own.finance_months=13", "cash"},
        {"--set own.apr=30% --set own.payment=financed", "cash"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        CHECK_TEXT(string_at(optimized(text_of(
                                 SIMPLE " --set discount_rate=10%% --set own.finance_months=12 %s",
                                 cases[i][0])),
                             "best/holdings/0/payment"),
                   cases[i][1]);
}

// Rents halve or double each year. The work starts in month 6, and costs 4 · 70,080 · 3 · S to
// rent.
#define FORKING                                                                                    \
    SIMPLE " --set horizon_months=18 --set demand.work.start_month=6 --set "                       \
           "demand.work.utilization=100% "                                                         \
           "--set 'rent.price_trend={dist: discrete, values: [-50%, 100%]}' --set "                \
           "gpus.G.node_price=200k "

static double rent_when_falling(void) {
    double rent = 0;
    for (int month = 6; month < 18; month++)
        rent += 4 * NODE_HOURS / 12 * 3 * pow(0.5, month / 12.0);
    return rent;
}

TEST(waiting_is_worth_the_purchase_that_falling_rents_spare) {
    json_t *found = optimized(FORKING), *later = json_at(found, "waiting/later/holdings/0");
    CHECK_EQUAL(number_at(found, "waiting/today/nodes/G"), 4);
    CHECK_EQUAL(number_at(later, "month"), 6);
    CHECK(number_at(later, "if_rent_above") > sqrt(0.5) &&
          number_at(later, "if_rent_above") < sqrt(2));
    CHECK_RELATIVE(number_at(found, "waiting/worth"), (800000 - rent_when_falling()) / 2, 1e-3);
    CHECK_CONTAINS(unwrapped(buygate("optimize %s -n 512", FORKING).out), "So waiting saves $179k");
}

// F does G's work at a quarter of the price, so the sooner it is bought the better.
TEST(a_class_that_is_ordered_sooner_than_the_scenario_has_it_is_named) {
    static const char later_class[] =
        "optimize " SIMPLE " --set start=2027-01 --set gpus.G.h100_equivalent=1 --set own.nodes={} "
        "--set 'gpus.F={node_price: 30k, h100_equivalent: 1}' "
        "--set 'own.orders=[{name: a, gpu: %s, serves: G, nodes: 4, month: 3}]'";
    CHECK_CONTAINS(unwrapped(buygate(later_class, "F").out),
                   "Check that you can order F nodes by Jan 2027, which is sooner");
    const char *same_class = unwrapped(buygate(later_class, "G").out);
    CHECK_CONTAINS(same_class, "4 G nodes, ordered in Jan 2027");
    CHECK(!strstr(same_class, "Check that you can order"));
}

TEST(a_listed_order_gets_the_trigger_that_pays) {
    json_t *found = optimized(FORKING "--set 'own.orders=[{name: a, nodes: 1}]'");
    CHECK(number_at(found, "best/holdings/0/if_rent_above") > sqrt(0.5));
    CHECK_RELATIVE(number_at(found, "confirmed/cost"), (800000 + rent_when_falling()) / 2, 1e-3);
}
