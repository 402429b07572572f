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

static json_t *costs_of(const char *name, const char *flags) {
    return json_from(buygate("cost '" SOURCE_ROOT "/runs/%s' --json %s", name, flags));
}

static double mean_cost(json_t *run, const char *option) {
    return number_at(run, text_of("outcomes/%s.cost/mean", option));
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
    CHECK(count >= 8);
}

TEST(the_starter_fills_every_cost_and_is_a_real_contest) {
    const bg_scenario *scenario = scenario_of(example("starter.yaml"), NULL);
    const bg_record *terms = &bg_candidate(scenario)->terms;
    // Its hosting includes power, and its discount rate stands for the cost of capital.
    for (bg_field_id id = 1; id < BG_FIELD_COUNT; id++)
        if (BG_FIELDS[id].owning_cost && id != BG_F_ELECTRICITY && id != BG_F_COST_OF_CAPITAL)
            CHECK_THAT(bg_base(scenario, terms, id) > 0, "%s is 0", BG_FIELDS[id].key);
    CHECK(bg_base(scenario, terms, BG_F_DISCOUNT_RATE) > 0);

    json_t *run = run_of("starter.yaml", "");
    CHECK(number_at(run, "chosen/own/own.orders.first.nodes") > 0);
    CHECK(number_at(run, "chosen/rent/rent.contracts.yearly.cover") > 0);
    CHECK_NEAR(number_at(run, "p_candidate_cheaper/value"), 0.6, 0.2);
}

TEST(the_starter_says_rent_at_any_price_until_an_owner_is_named) {
    const char *dear = "--set gpus.H100.rent_price=15";
    CHECK_TEXT(string_at(run_of("starter.yaml", dear), "gate/verdict"), "rent");
    CHECK_TEXT(string_at(run_of("starter.yaml", text_of("%s --set gate.ops_owner=CTO", dear)),
                         "gate/verdict"),
               "buy");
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
    CHECK(number_at(run, "chosen/rent/rent.contracts.yearly.cover") > 0);
    CHECK(number_at(run, "p_candidate_cheaper/value") > 0.7);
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

TEST(each_layer_of_the_growing_startup_is_worth_signing) {
    static const char *const layers[][2] = {{"own.orders.first", "nodes"},
                                            {"own.orders.second", "cover"},
                                            {"rent.contracts.bridge", "nodes"},
                                            {"rent.contracts.yearly", "cover"}};
    json_t *run = run_of("growing-startup.yaml", "");
    CHECK(mean_cost(run, "own") < mean_cost(run, "rent"));
    CHECK_TEXT(string_at(run, "gate/verdict"), "rent");
    // The other layers are sized afresh, and still cannot make up for the one left out.
    for (size_t i = 0; i < G_N_ELEMENTS(layers); i++) {
        CHECK(number_at(run, text_of("chosen/own/%s.%s", layers[i][0], layers[i][1])) > 0);
        json_t *without = run_of("growing-startup.yaml", text_of("--set %s.nodes=0", layers[i][0]));
        CHECK_THAT(mean_cost(without, "own") > mean_cost(run, "own"), "%s", layers[i][0]);
    }
    // At 10% off, a reserved node must be busy 90% of the time. So the bridge lies between the
    // profile's lowest band and the mean of a load that is about 16 * 78% * 1.1 nodes by then.
    double bridge = number_at(run, "chosen/own/rent.contracts.bridge.nodes");
    CHECK(bridge >= 0.74 * 16 * 0.78 && bridge < 16 * 0.78 * 1.1);
}

TEST(the_inference_service_owns_at_its_volume_and_uses_the_api_at_a_tenth) {
    json_t *run = run_of("inference-service.yaml", "");
    CHECK(mean_cost(run, "own") < fmin(mean_cost(run, "rent"), mean_cost(run, "api")));
    CHECK_TEXT(string_at(run, "gate/verdict"), "rent");

    json_t *small = run_of("inference-service.yaml", "--set demand.chat.tokens_per_day=600M");
    CHECK_EQUAL(number_at(small, "chosen/own/own.orders.base load.nodes"), 0);
    CHECK(mean_cost(small, "api") < mean_cost(small, "rent"));
    CHECK_NEAR(mean_cost(small, "api") / mean_cost(run, "api"), 0.1, 1e-9);

    // 6,000 million tokens a day for 1,095 days, at $1 a million.
    json_t *flat = costs_of("inference-service.yaml",
                            "--set demand.chat.api_price=1 --set demand.chat.growth=0 --set "
                            "rent.api_price_trend=0 --set 'correlations=[]'");
    CHECK_NEAR(number_at(flat, "outcomes/api.cash_out"), 6000 * 1095, 0.01);
}

TEST(the_university_would_rather_keep_than_sell_and_refreshes_on_its_grant) {
    json_t *run = run_of("university.yaml", "");
    CHECK_TEXT(string_at(run, "currency"), "€");
    CHECK_TEXT(string_at(run, "baseline"), "keep");
    CHECK(mean_cost(run, "own") < mean_cost(run, "keep"));
    CHECK(mean_cost(run, "keep") < mean_cost(run, "rent"));
    CHECK_TEXT(string_at(run, "gate/verdict"), "buy");

    json_t *unaided = run_of("university.yaml", "--set extras.grant.amount=0");
    CHECK_TEXT(string_at(unaided, "gate/verdict"), "rent");
    // A fixed sum changes no size. It comes in the seventh month, and is discounted at 4% a year.
    CHECK_NEAR(mean_cost(unaided, "own") - mean_cost(run, "own"), 1e6 / pow(1.04, 7.0 / 12), 1);
    CHECK_EQUAL(mean_cost(unaided, "keep"), mean_cost(run, "keep"));
}

TEST(the_page_of_fields_is_current) {
    const char *page = until_test_ends(bg_fields_page(), g_free);
    CHECK_THAT(strcmp(read_text(SOURCE_ROOT "/docs/fields.md"), page) == 0,
               "run `buygate fields > docs/fields.md`");
}
