// A call before bg_init needs a process of its own, so tests/install/caller.cpp makes it.
#include "api/calls.h"

static int constant(void *context, size_t count, const double *const *x, double *const *y) {
    (void)context, (void)x;
    memset(y[0], 0, count * sizeof(double));
    return 0;
}

#define CHECK_NULL(call, argument) CHECK_REFUSED(call, "`" #argument "` is NULL")

TEST(null_for_a_problem_is_refused_by_name) {
    bg_problem *problem = uncertain_scenario(), *made;
    bg_results *results;
    bg_log *log = the_log();
    const char *yaml = "uncertain: {x: 1}", *const *x = LIST("x");
    CHECK_NULL(bg_problem_load(NULL, NULL, &made, log), file);
    CHECK_NULL(bg_problem_load(SIMPLE_FILE, NULL, NULL, log), problem);
    CHECK_NULL(bg_problem_define(NULL, x, x, constant, NULL, &made, log), yaml);
    CHECK_NULL(bg_problem_define(yaml, NULL, x, constant, NULL, &made, log), inputs);
    CHECK_NULL(bg_problem_define(yaml, x, NULL, constant, NULL, &made, log), outcomes);
    CHECK_NULL(bg_problem_define(yaml, x, x, NULL, NULL, &made, log), function);
    CHECK_NULL(bg_problem_define(yaml, x, x, constant, NULL, NULL, log), problem);
    CHECK_NULL(bg_problem_set(NULL, "seed", "1", log), problem);
    CHECK_NULL(bg_problem_set(problem, NULL, "1", log), setting);
    CHECK_NULL(bg_problem_set(problem, "seed", NULL, log), value);
    CHECK_NULL(bg_problem_cost(NULL, &results, log), problem);
    CHECK_NULL(bg_problem_cost(problem, NULL, log), results);
    CHECK_NULL(bg_problem_run(NULL, NULL, &results, log), problem);
    CHECK_NULL(bg_problem_run(problem, NULL, NULL, log), results);
    CHECK_NULL(bg_problem_analyse(NULL, NULL, &results, log), problem);
    CHECK_NULL(bg_problem_analyse(problem, NULL, NULL, log), results);
}

TEST(null_for_results_is_refused_by_name) {
    bg_results *base = cost_of(uncertain_scenario()), *made;
    bg_log *log = the_log();
    double number;
    size_t count;
    const char *text;
    CHECK_NULL(bg_results_open(NULL, &made, log), folder);
    CHECK_NULL(bg_results_open("out", NULL, log), results);
    CHECK_NULL(bg_results_number(NULL, "", &number, log), results);
    CHECK_NULL(bg_results_number(base, NULL, &number, log), path);
    CHECK_NULL(bg_results_number(base, "/horizon_months", NULL, log), number);
    CHECK_NULL(bg_results_text(NULL, "/name", &text, log), results);
    CHECK_NULL(bg_results_text(base, "/name", NULL, log), text);
    CHECK_NULL(bg_results_count(base, NULL, &count, log), path);
    CHECK_NULL(bg_results_count(base, "", NULL, log), count);
    CHECK_NULL(bg_results_key(NULL, "", 0, &text, log), results);
    CHECK_NULL(bg_results_key(base, "", 0, NULL, log), key);
    CHECK_NULL(bg_results_json(NULL, &text, log), results);
    CHECK_NULL(bg_results_json(base, NULL, log), json);
    CHECK_NULL(bg_results_plans(NULL, "", 0, 1, &number, log), results);
    CHECK_NULL(bg_results_plans(base, NULL, 0, 1, &number, log), path);
    CHECK_NULL(bg_results_plans(base, "", 0, 1, NULL, log), values);

    CHECK_EQUAL(bg_results_number(base, "/nothing", &number, NULL), BG_BAD_INPUT);
    CHECK_TEXT(bg_log_text(NULL), "");
    bg_results_free(NULL);
    bg_problem_free(NULL);
    bg_log_free(NULL);
}

TEST(a_log_holds_the_latest_call_and_an_error_is_an_error_twice) {
    bg_problem *problem;
    for (int i = 0; i < 2; i++) {
        CHECK_REFUSED(bg_problem_load(SIMPLE_FILE, LIST("own.availability=8"), &problem, the_log()),
                      "8%");
        CHECK(!problem);
    }
    OK(bg_problem_load(SIMPLE_FILE, NULL, &problem, the_log()));
    CHECK_CONTAINS(bg_log_text(the_log()), "warning: ");
    cost_of(kept_problem(problem));
    CHECK_TEXT(bg_log_text(the_log()), "");
}

TEST(unknown_names_are_refused_and_change_nothing) {
    bg_problem *problem = uncertain_scenario(), *made;
    bg_results *results;
    bg_log *log = the_log();
    CHECK_REFUSED(bg_problem_load(scratch_path("none.yaml"), NULL, &made, log), "none.yaml");
    CHECK_REFUSED(bg_results_open(scratch_path("none"), &results, log), "none");
    CHECK_REFUSED(bg_problem_run(problem, "", &results, log), "folder: is empty");
    CHECK_REFUSED(bg_problem_analyse(problem, "savng", &results, log), "Did you mean 'saving'?");
    CHECK_REFUSED(bg_problem_set(problem, "plnas", "5", log), "Did you mean 'plans'?");
    CHECK_REFUSED(bg_problem_set(problem, "plans", "0", log), "plans: must be a whole number");
    CHECK_REFUSED(bg_problem_set(problem, "sampler", "sobel", log), "Did you mean 'sobol'?");
    CHECK_REFUSED(bg_problem_set(problem, "force", "perhaps", log), "true");
    CHECK_EQUAL(number_in(run_of(problem, NULL), "/plans"), 8192);
}

TEST(a_wrong_path_is_refused_and_never_reads_as_zero) {
    static const char *const cases[][2] = {{"outcomes/saving", "starts with '/'"},
                                           {"/outcomes/savng", "Did you mean 'saving'?"},
                                           {"/outcomes/saving/mean", "End the path"},
                                           {"/outcomes/~2", "~0"},
                                           {"/outcomes/~", "~0"},
                                           {"/outcomes", "is a map"},
                                           {"", "is a map"},
                                           {"/", "no ''"},
                                           {"/rows", "is a list"},
                                           {"/rows/1/nodes", "a list of 1"},
                                           {"/rows/-1/nodes", "a list of 1"},
                                           {"/name", "bg_results_text"}};
    bg_results *base = cost_of(uncertain_scenario());
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        double number = 0;
        CHECK_REFUSED(bg_results_number(base, cases[i][0], &number, the_log()), cases[i][1]);
        CHECK(isnan(number));
    }
}

TEST(maps_and_lists_can_be_walked_to_their_ends) {
    bg_results *base = cost_of(uncertain_scenario());
    size_t count = 0;
    const char *text;
    OK(bg_results_count(base, "/rows", &count, the_log()));
    CHECK_EQUAL(count, 1);
    OK(bg_results_text(base, "/rows/0/name", &text, the_log()));
    CHECK_TEXT(text, "work");
    OK(bg_results_count(base, "/options", &count, the_log()));
    CHECK_EQUAL(count, 2);
    OK(bg_results_key(base, "/options", 1, &text, the_log()));
    CHECK_TEXT(text, "own");
    CHECK_REFUSED(bg_results_key(base, "/options", 2, &text, the_log()), "has 2 keys");
    CHECK_REFUSED(bg_results_key(base, "/rows", 0, &text, the_log()), "is a list");
    CHECK_REFUSED(bg_results_text(base, "/rows/0/nodes", &text, the_log()), "bg_results_number");
    CHECK(!text);
}
