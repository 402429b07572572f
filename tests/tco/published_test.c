// Figures that others have published.
#include "support/scenarios.h"
#include "tco/review.h"

static const char ONE_NODE[] =
    "horizon_months: 12\n"
    "demand: [{name: work, gpu: H100, nodes: 1, months: 12, utilization: 100%}]\n"
    "own: {availability: 100%}\n";

TEST(one_node_for_a_year_on_premises_in_colocation_and_rented) {
    costed plan =
        cost_base(ONE_NODE, text_of("gpus.H100={node_price: 350k, rent_price: %.17g}; "
                                    "own.internet_per_month=3000; "
                                    "options.colo={like: own, set: {own.internet_per_month: 4500}}",
                                    71000.0 / (8 * 730)));
    CHECK_NEAR(outcome(plan, "own.cost"), 386000, 1e-6);
    CHECK_NEAR(outcome(plan, "colo.cost"), 404000, 1e-6);
    CHECK_NEAR(outcome(plan, "rent.cost"), 852000, 1e-6);
}

TEST(lenovo_lp2368_break_even_hours) {
    static const double cases[][3] = {{98.32, 2720, 4}, {62.92, 4423, 7}, {43.16, 6799, 10}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *prices = text_of("gpus.H100={node_price: 250141.80, rent_price: %.17g}; "
                                     "own.ops_labor_per_month=%.17g",
                                     cases[i][0] / 8, 6.37 * 730);
        CHECK_EQUAL(outcome(cost_base(ONE_NODE, prices), "payback_month"), cases[i][2]);
        for (int side = -1; side <= 1; side += 2) {
            const char *stopped =
                text_of("%s; exit_month=%.17g", prices, (cases[i][1] + side) / 730);
            CHECK(side * outcome(cost_base(ONE_NODE, stopped), "saving") > 0);
        }
    }
}

static const bg_scenario *training(const char *gpu, const char *fields) {
    return scenario_of(text_of("gpus: {%s: {rent_price: 1, node_price: 100k}}\n"
                               "demand: [{kind: training, gpu: %s, days: 90, %s}]\n",
                               gpu, gpu, fields),
                       NULL);
}

static double gpus_to_hold(const char *gpu, int bytes) {
    const bg_scenario *scenario =
        training(gpu, text_of("params_b: 500, tokens: 1T, bytes_per_param: %d", bytes));
    return bg_gpus_to_hold(scenario, scenario->options, scenario->options->rows);
}

TEST(memory_for_500_billion_parameters) {
    CHECK_EQUAL(gpus_to_hold("RTX 5090", 2), 32);
    CHECK_EQUAL(gpus_to_hold("RTX PRO 6000", 2), 11);
    CHECK_EQUAL(gpus_to_hold("RTX 5090", 16), 250);
}

TEST(llama_2_7b_gpu_hours) {
    const bg_scenario *scenario = training("A100", "params_b: 7, tokens: 2e12, mfu: 40.6%");
    CHECK_RELATIVE(scenario->options->rows->gpu_hours, 184320, 0.001);
}
