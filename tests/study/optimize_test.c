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
