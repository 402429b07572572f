// The scenarios in runs/ show what their comments say, and docs/fields.md is current.
#include "reading.h"
#include "report/reference.h"
#include "support/program.h"

static const char *example(const char *name) {
    return read_text(text_of(SOURCE_ROOT "/runs/%s", name));
}

static json_t *run_of(const char *name, const char *flags) {
    return json_from(buygate("run '" SOURCE_ROOT "/runs/%s' -n 4096 --no-report --store none "
                             "-o out --force --json %s",
                             name, flags));
}

TEST(every_example_loads_with_no_warning_but_the_one_that_is_its_point) {
    g_autoptr(GDir) folder = g_dir_open(SOURCE_ROOT "/runs", 0, NULL);
    int count = 0;
    for (const char *name = g_dir_read_name(folder); name; name = g_dir_read_name(folder)) {
        if (!g_str_has_suffix(name, ".yaml"))
            continue;
        loaded result = try_loading(example(name), NULL);
        CHECK_THAT(result.scenario != NULL, "%s: %s", name, result.messages);
        if (strcmp(name, "one-node.yaml") != 0)
            CHECK_TEXT(result.messages, "");
        else if (CHECK_CONTAINS(result.messages, "on demand is the only way"))
            CHECK_TEXT(strchr(result.messages, '\n'), "\n");
        count++;
    }
    CHECK(count >= 5);
}

TEST(the_starter_fills_every_cost_and_has_a_reservation_to_beat) {
    const bg_scenario *scenario = scenario_of(example("starter.yaml"), NULL);
    const bg_record *terms = &bg_candidate(scenario)->terms;
    // Its hosting includes power, and its discount rate stands for the cost of capital.
    for (bg_field_id id = 1; id < BG_FIELD_COUNT; id++)
        if (BG_FIELDS[id].owning_cost && id != BG_F_ELECTRICITY && id != BG_F_COST_OF_CAPITAL)
            CHECK_THAT(bg_base(scenario, terms, id) > 0, "%s is 0", BG_FIELDS[id].key);
    CHECK(bg_base(scenario, terms, BG_F_DISCOUNT_RATE) > 0);
    CHECK_EQUAL(option_named(scenario, "reserved")->rows->term, BG_RESERVED);
}

// The saving with one input at a percentile, and the rest at their base values.
static double saving_at(const bg_scenario *scenario, const char *name, double level) {
    g_autofree double *inputs = g_new(double, scenario->space.count);
    for (size_t i = 0; i < scenario->space.count; i++) {
        const bg_input *input = &scenario->space.inputs[i];
        inputs[i] = input == input_named(scenario, name) ? bg_dist_quantile(input->dist, level)
                                                         : input->base;
    }
    return outcome(cost_plan(scenario, inputs), "saving");
}

TEST(the_robotics_lab_is_a_close_call_that_each_drawn_input_moves) {
    static const char *const inputs[] = {
        "demand.research.utilization", "demand.scaling.mfu", "gpus.H100.rent_price",
        "gpus.H100.node_price",        "rent.price_trend",   "own.availability",
        "own.depreciation_months",     "own.residual_value"};
    const bg_scenario *scenario = scenario_of(example("robotics-lab.yaml"), NULL);
    double base = outcome(cost_plan(scenario, NULL), "saving");
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++) {
        double swing = saving_at(scenario, inputs[i], 0.9) - saving_at(scenario, inputs[i], 0.1);
        CHECK_THAT(fabs(swing) > 0.1 * base, "%s moves it by %g of %g", inputs[i], swing, base);
    }
    json_t *run = run_of("robotics-lab.yaml", "");
    CHECK_TEXT(string_at(run, "candidate"), "mixed");
    CHECK(number_at(run, "gate/against/reserved/p_candidate_cheaper/value") > 0.7);
    CHECK_NEAR(number_at(run, "gate/p_all/value"), 0.6, 0.15);
}

TEST(one_node_has_the_published_costs_and_loses_to_the_markets_median) {
    costed plan = cost_base(example("one-node.yaml"), NULL);
    CHECK_NEAR(outcome(plan, "own.cost"), 386000, 0.01);
    CHECK_NEAR(outcome(plan, "colocation.cost"), 404000, 0.01);
    CHECK_NEAR(outcome(plan, "rent.cost"), 852000, 0.01);
    CHECK_TEXT(string_at(run_of("one-node.yaml", ""), "gate/verdict"), "buy");
    CHECK(outcome(cost_base(example("one-node.yaml"), "gpus.H100.rent_price=3.93"), "saving") < 0);
}

TEST(the_startup_is_cheaper_on_paper_and_out_of_cash) {
    json_t *run = run_of("startup.yaml", "");
    CHECK(number_at(run, "p_candidate_cheaper/value") > 0.95);
    CHECK(number_at(run, "gate/lines/min_runway_months/value") < 0.3);
    CHECK_TEXT(string_at(run, "gate/verdict"), "rent");
    CHECK_TEXT(string_at(run_of("startup.yaml", "--set gate.min_runway_months=0"), "gate/verdict"),
               "buy");
    costed plan = cost_base(example("startup.yaml"), NULL);
    CHECK_EQUAL(outcome(plan, "rent.runway_months"), INFINITY);
    CHECK_NEAR(account_of(plan, "own")->capex, 2150000, 20000);
}

TEST(the_pretraining_run_compares_classes_porting_and_waiting) {
    costed plan = cost_base(example("pretraining-500b.yaml"), NULL);
    CHECK(option_named(plan.scenario, "H200")->has_fleet &&
          option_named(plan.scenario, "MI355X")->has_fleet);
    CHECK(!option_named(plan.scenario, "TPU7x")->has_fleet);
    CHECK(account_of(plan, "MI355X")->lines[BG_LINE_EXTRAS] > 0 &&
          account_of(plan, "TPU7x")->lines[BG_LINE_EXTRAS] > 0);
    CHECK_EQUAL(account_of(plan, "H200")->lines[BG_LINE_EXTRAS], 0);
    CHECK_NEAR(account_of(plan, "wait")->holdings[0].start -
                   account_of(plan, "own")->holdings[0].start,
               6, 1e-9);
    CHECK(isfinite(
        number_at(run_of("pretraining-500b.yaml", ""), "outcomes/TPU7x.cost_per_h100_hour/mean")));
}

TEST(the_page_of_fields_is_current) {
    const char *page = until_test_ends(bg_fields_page(), g_free);
    CHECK_THAT(strcmp(read_text(SOURCE_ROOT "/docs/fields.md"), page) == 0,
               "run `buygate fields > docs/fields.md`");
}
