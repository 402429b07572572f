// Scenarios whose answers come from two separately written implementations of the model.
#include "support/kernels.h"
#include "support/scenarios.h"

static const double TOLERANCE = 1e-9;

static void check_outcomes(costed plan, json_t *expected) {
    const char *name = NULL;
    json_t *value = NULL;
    const bg_outputs *outputs = &plan.costing->outputs;
    for (size_t i = 0; i < outputs->outcome_count; i++)
        CHECK_THAT(json_object_get(expected, outputs->about[i].name) ||
                       g_str_has_suffix(outputs->about[i].name, ".cost_per_h100_hour"),
                   "%s: %s is not expected", plan.scenario->name, outputs->about[i].name);
    json_object_foreach(expected, name, value) {
        double actual = outcome(plan, name), wanted = json_number_value(value);
        CHECK_THAT(json_is_null(value) ? !isfinite(actual)
                                       : fabs(actual - wanted) <= TOLERANCE * fmax(fabs(wanted), 1),
                   "%s: %s is %.12g, not %.12g", plan.scenario->name, name, actual,
                   json_is_null(value) ? NAN : wanted);
    }
}

static void check_commitments(costed plan, json_t *base) {
    const bg_scenario *scenario = plan.scenario;
    CHECK_TEXT(bg_candidate(scenario)->name, string_at(base, "candidate"));
    CHECK_TEXT(bg_baseline(scenario)->name, string_at(base, "baseline"));
    for (const bg_option *option = scenario->options;
         option < scenario->options + scenario->option_count; option++) {
        json_t *fleet = json_object_get(json_at(base, "fleet"), option->name);
        g_autofree double *nodes = bg_account_fleet(account_of(plan, option->name), option);
        for (size_t i = 0; i < option->class_count; i++)
            CHECK_EQUAL(nodes[i],
                        json_number_value(json_object_get(fleet, option->classes[i].name)));
    }
    const bg_option *rent = &scenario->options[BG_LIKE_RENT];
    REQUIRE(rent->row_count == json_array_size(json_at(base, "rows")));
    for (size_t i = 0; i < rent->row_count; i++) {
        json_t *row = json_array_get(json_at(base, "rows"), i);
        CHECK_TEXT(rent->rows[i].name, string_at(row, "name"));
        CHECK_RELATIVE(rent->rows[i].gpu_hours, number_at(row, "gpu_hours"), TOLERANCE);
        CHECK_EQUAL(rent->rows[i].planned_nodes, number_at(row, "nodes"));
    }
}

static void check_base(const bg_scenario *scenario, json_t *base) {
    costed plan = cost_plan(scenario, NULL);
    check_outcomes(plan, json_at(base, "outcomes"));
    check_commitments(plan, base);
    for (bg_gate_line line = 0; line < BG_GATE_LINE_COUNT; line++) {
        int column = plan.costing->outputs.against[0].holds[line];
        json_t *holds = json_object_get(json_at(base, "lines"),
                                        BG_FIELDS[bg_gate_threshold(scenario, line).field].key);
        if (CHECK_EQUAL(column != BG_NO_OUTPUT, holds != NULL) && holds)
            CHECK_EQUAL(plan.ledger->outputs[column], json_is_true(holds));
    }
}

// The fast kernels must agree with the ledger, whatever plans share their vectors.
static void check_kernels(costed plan, const double *inputs) {
    enum { PLANS = 11, DRAWN = 5 };
    const bg_space *space = &plan.scenario->space;
    for (bg_isa isa = 0; isa < BG_ISA_COUNT && bg_isa_supported(isa); isa++) {
        g_autoptr(bg_probe) probe =
            bg_probe_create(bg_costing_model(plan.costing), space->count, isa);
        bg_probe_reset(probe, space, PLANS);
        for (size_t i = 0; i < space->count; i++)
            bg_column(probe->inputs, i)[DRAWN] = inputs[i];
        bg_probe_evaluate(probe, PLANS);
        for (size_t i = 0; i < plan.costing->outputs.count; i++) {
            double fast = bg_column(probe->outputs, i)[DRAWN], itemized = plan.ledger->outputs[i];
            CHECK_THAT(kernels_agree(fast, isa, itemized, bg_isa_best(),
                                     TOLERANCE * fmax(fabs(itemized), 1)),
                       "%s: %s differs under %s", plan.scenario->name,
                       plan.costing->outputs.about[i].name, bg_isa_name(isa));
        }
    }
}

static void check_drawn(const bg_scenario *scenario, json_t *drawn) {
    json_t *given = json_at(drawn, "inputs");
    CHECK_EQUAL(scenario->space.count, json_object_size(given));
    double *inputs = until_test_ends(g_new(double, scenario->space.count + 1), g_free);
    for (size_t i = 0; i < scenario->space.count; i++)
        inputs[i] = number_at(given, scenario->space.inputs[i].name);
    costed plan = cost_plan(scenario, inputs);
    check_outcomes(plan, json_at(drawn, "outcomes"));
    check_kernels(plan, inputs);
}

static size_t check_cases(const char *file) {
    char **lines =
        until_test_ends(g_strsplit(read_text(file), "\n", -1), (GDestroyNotify)g_strfreev);
    size_t count = 0;
    for (; lines[count] && *lines[count]; count++) {
        json_t *known = json_of(lines[count]);
        const bg_scenario *scenario =
            scenario_of(until_test_ends(json_dumps(json_at(known, "scenario"), 0), free), NULL);
        check_base(scenario, json_at(known, "base"));
        check_drawn(scenario, json_at(known, "drawn"));
    }
    return count;
}

TEST(forty_generated_scenarios_match_base_and_drawn) {
    CHECK_EQUAL(check_cases(TEST_DATA "model-cases.jsonl"), 40);
}

TEST(a_hundred_generated_portfolios_match_base_and_drawn) {
    CHECK_EQUAL(check_cases(TEST_DATA "portfolio-cases.jsonl"), 100);
}

TEST(growth_base_plan_matches) {
    check_base(scenario_of(read_text(TEST_DATA "growth.yaml"), NULL),
               json_at(json_of(read_text(TEST_DATA "growth.expected.json")), "base"));
}

TEST(reference_base_plan_matches) {
    check_base(scenario_of(read_text(TEST_DATA "reference.yaml"), NULL),
               json_at(json_of(read_text(TEST_DATA "reference.expected.json")), "base"));
}
