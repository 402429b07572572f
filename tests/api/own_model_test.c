#include "api/calls.h"

#include <stdatomic.h>

#define CIRCLE "{dist: uniform, min: -3.141592653589793, max: 3.141592653589793}"

static bg_problem *define(const char *yaml, const char *const *inputs, const char *const *outcomes,
                          bg_problem_function *function, void *context) {
    bg_problem *problem;
    OK(bg_problem_define(yaml, inputs, outcomes, function, context, &problem, the_log()));
    OK(bg_problem_set(kept_problem(problem), "plans", "16384", the_log()));
    return problem;
}

static int ishigami(void *context, size_t count, const double *const *x, double *const *y) {
    (void)context;
    for (size_t i = 0; i < count; i++)
        y[0][i] = sin(x[0][i]) * (1 + 0.1 * pow(x[2][i], 4)) + 7 * pow(sin(x[1][i]), 2);
    return 0;
}

TEST(ishigami_has_its_known_indices_whatever_the_order_of_the_yaml) {
    const double first = pow(1 + 0.1 * pow(G_PI, 4) / 5, 2) / 2, second = 49.0 / 8,
                 both = 0.08 * pow(G_PI, 8) / 225, variance = first + second + both;
    bg_problem *model = define("uncertain: {c: " CIRCLE ", a: " CIRCLE ", b: " CIRCLE "}",
                               LIST("a", "b", "c"), LIST("y"), ishigami, NULL);
    bg_results *odds = run_of(model, NULL), *drivers = analysis_of(model, NULL);
    CHECK_NEAR(number_in(odds, "/outcomes/y/mean"), 3.5, 0.02);
    CHECK_NEAR(number_in(odds, "/outcomes/y/sd"), sqrt(variance), 0.03);
    CHECK_NEAR(number_in(drivers, "/sobol/a/first"), first / variance, 0.02);
    CHECK_NEAR(number_in(drivers, "/sobol/b/first"), second / variance, 0.02);
    CHECK_NEAR(number_in(drivers, "/sobol/c/total"), both / variance, 0.02);
    CHECK_NEAR(number_in(drivers, "/shapley/c/value"), both / 2 / variance, 0.02);
}

// The third outcome is left unwritten.
static int sum_and_difference(void *context, size_t count, const double *const *x,
                              double *const *y) {
    (void)context;
    for (size_t i = 0; i < count; i++) {
        y[0][i] = x[0][i] + x[1][i] + x[2][i];
        y[1][i] = x[0][i] - x[1][i];
    }
    return 0;
}

static bg_problem *correlated_normals(void) {
    return define("uncertain:\n"
                  "  fixed: 1.5k\n"
                  "  a: {dist: normal, mean: 3, sd: 1}\n"
                  "  b: {dist: normal, mean: 3, sd: 1, base: 2}\n"
                  "correlations: [[a, b, 0.6]]\n",
                  LIST("a", "b", "fixed"), LIST("sum", "a/b~", "unset"), sum_and_difference, NULL);
}

TEST(correlations_fixed_inputs_and_base_values_reach_the_function) {
    const double pearson = 2 * sin(G_PI * 0.6 / 6), gap = sqrt(2 - 2 * pearson);
    bg_problem *model = correlated_normals();
    bg_results *odds = run_of(model, NULL);
    CHECK_NEAR(number_in(cost_of(model), "/outcomes/sum"), 1505, 1e-9);
    CHECK_NEAR(number_in(odds, "/outcomes/sum/p50"), 1506, 0.03);
    CHECK_RELATIVE(number_in(odds, "/outcomes/sum/sd"), sqrt(2 + 2 * pearson), 0.01);
    CHECK_RELATIVE(number_in(odds, "/outcomes/a~1b~0/sd"), gap, 0.01);
    CHECK_RELATIVE(number_in(analysis_of(model, "a/b~"), "/evpi"), gap / sqrt(2 * G_PI), 0.02);
}

TEST(an_outcome_left_unwritten_is_undefined) {
    bg_problem *model = correlated_normals();
    bg_results *odds = run_of(model, NULL);
    CHECK_EQUAL(number_in(odds, "/outcomes/unset/undefined"), 16384);
    CHECK(isnan(number_in(odds, "/outcomes/unset/mean")));
    CHECK_CONTAINS(json_in(analysis_of(model, "unset")), "not-finite");
}

TEST(a_model_with_nothing_uncertain_has_one_answer) {
    bg_problem *model = define("uncertain: {a: 1, b: 2, c: 4}", LIST("a", "b", "c"),
                               LIST("sum", "gap"), sum_and_difference, NULL);
    size_t drivers = 1;
    CHECK_EQUAL(number_in(run_of(model, NULL), "/outcomes/sum/p90"), 7);
    OK(bg_results_count(analysis_of(model, NULL), "/shapley", &drivers, the_log()));
    CHECK_EQUAL(drivers, 0);
}

TEST(threads_change_nothing) {
    bg_problem *model = correlated_normals();
    OK(bg_problem_set(model, "threads", "1", the_log()));
    const char *odds = json_in(run_of(model, NULL)), *drivers = json_in(analysis_of(model, NULL));
    OK(bg_problem_set(model, "threads", "3", the_log()));
    CHECK_TEXT(json_in(run_of(model, NULL)), odds);
    CHECK_TEXT(json_in(analysis_of(model, NULL)), drivers);
}

static int fail_once(void *calls, size_t count, const double *const *x, double *const *y) {
    memcpy(y[0], x[0], count * sizeof(double));
    return atomic_fetch_add((atomic_int *)calls, 1) == 0 ? 42 : 0;
}

TEST(a_function_that_fails_stops_the_work_but_does_not_spoil_the_next) {
    atomic_int calls = 0;
    bg_problem *model = define("uncertain: {x: 1 to 2}", LIST("x"), LIST("y"), fail_once, &calls);
    bg_results *results;
    OK(bg_problem_set(model, "plans", "10B", the_log()));
    CHECK_EQUAL(bg_problem_run(model, NULL, &results, the_log()), BG_FAILED);
    CHECK_CONTAINS(bg_log_text(the_log()), "returned 42");
    CHECK(!results && calls == 1);

    OK(bg_problem_set(model, "plans", "1024", the_log()));
    calls = 0;
    CHECK_EQUAL(bg_problem_analyse(model, NULL, &results, the_log()), BG_FAILED);
    calls = 0;
    CHECK_EQUAL(bg_problem_cost(model, &results, the_log()), BG_FAILED);
    CHECK_RELATIVE(number_in(run_of(model, NULL), "/outcomes/y/p50"), sqrt(2), 0.01);
}

TEST(a_bad_definition_is_refused_with_its_place) {
    static const char *const cases[][2] = {
        {"", "yaml"},
        {"uncertain: {x: 1 to 2}\ndemand: []", "yaml:2:1: error:"},
        {"uncertain:\n  x: {dist: nromal}", "Did you mean 'normal'?"},
        {"uncertain: {x: 1 to 2, z: 3}", "z: is not among `inputs`"},
        {"correlations: []", "'x' is not under `uncertain`"},
        {"uncertain: {x: 1 to 2}\nUncertain: {x: 5}", "twice"},
        {"uncertain: {x: 1 to 2}\ncorrelations: [[x, w, 0.5]]", "no input named 'w'"},
        {"uncertain: {x: \xff}", "UTF-8"}};
    bg_problem *problem;
    bg_log *log = the_log();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        CHECK_REFUSED(
            bg_problem_define(cases[i][0], LIST("x"), LIST("y"), ishigami, NULL, &problem, log),
            cases[i][1]);
        CHECK(!problem);
    }
    const char *yaml = "uncertain: {x: 1 to 2}";
    CHECK_REFUSED(bg_problem_define(yaml, LIST("x"), LIST("y", "y"), ishigami, NULL, &problem, log),
                  "'y' is given twice");
    CHECK_REFUSED(bg_problem_define(yaml, LIST("x"), LIST(NULL), ishigami, NULL, &problem, log),
                  "outcomes: must have from 1");
    CHECK_REFUSED(bg_problem_define(yaml, LIST(""), LIST("y"), ishigami, NULL, &problem, log),
                  "inputs: name 0 is empty");
}

TEST(what_only_a_scenario_can_do_is_refused) {
    bg_problem *model = correlated_normals();
    bg_results *results;
    CHECK_REFUSED(bg_problem_run(model, scratch_path("out"), &results, the_log()), "Pass NULL");
    CHECK_REFUSED(bg_problem_set(model, "store", "all", the_log()), "is for scenarios");
    CHECK_REFUSED(bg_problem_analyse(model, "summ", &results, the_log()), "Did you mean 'sum'?");
}
