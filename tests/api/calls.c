#include "api/calls.h"

static bg_log *log_in_use;

static void release_log(void *log) {
    bg_log_free(log);
    log_in_use = NULL;
}

bg_log *the_log(void) {
    if (!log_in_use)
        log_in_use = until_test_ends(bg_log_create(), release_log);
    return log_in_use;
}

void require_ok(bg_status status, const char *file, int line) {
    if (status != BG_OK)
        abandon_test(bg_log_text(the_log()), file, line);
}

bg_problem *kept_problem(bg_problem *problem) {
    return until_test_ends(problem, (GDestroyNotify)bg_problem_free);
}

bg_results *kept_results(bg_results *results) {
    return until_test_ends(results, (GDestroyNotify)bg_results_free);
}

bg_problem *uncertain_scenario(void) {
    bg_problem *problem;
    OK(bg_problem_load(SIMPLE_FILE, LIST("gpus.G.rent_price={dist: uniform, min: 2, max: 4}"),
                       &problem, the_log()));
    OK(bg_problem_set(kept_problem(problem), "plans", "8192", the_log()));
    return problem;
}

bg_results *cost_of(bg_problem *problem) {
    bg_results *results;
    OK(bg_problem_cost(problem, &results, the_log()));
    return kept_results(results);
}

bg_results *run_of(bg_problem *problem, const char *folder) {
    bg_results *results;
    OK(bg_problem_run(problem, folder, &results, the_log()));
    return kept_results(results);
}

bg_results *analysis_of(bg_problem *problem, const char *outcome) {
    bg_results *results;
    OK(bg_problem_analyse(problem, outcome, &results, the_log()));
    return kept_results(results);
}

double number_in(const bg_results *results, const char *path) {
    double number;
    OK(bg_results_number(results, path, &number, the_log()));
    return number;
}

const char *json_in(const bg_results *results) {
    const char *json;
    OK(bg_results_json(results, &json, the_log()));
    return json;
}
