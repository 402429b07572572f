#include "api/problem.h"

#include "api/call.h"
#include "api/results.h"
#include "report/json/json.h"
#include "store/hdf.h"

static bg_problem *problem_create(void) {
    bg_problem *problem = g_new0(bg_problem, 1);
    problem->recipe =
        (bg_run_recipe){.seed = BG_DEFAULT_SEED, .method = BG_SOBOL, .store = BG_STORE_OUTCOMES};
    problem->request.report = true;
    return problem;
}

void bg_problem_free(bg_problem *problem) {
    if (!problem)
        return;
    bg_study_free(problem->study);
    bg_scenario_free(problem->own.holder);
    g_free(problem);
}

bg_status bg_problem_load(const char *file, const char *const *changes, bg_problem **problem,
                          bg_log *log) {
    bg_call call = bg_call_start(__func__, log);
    if (problem)
        *problem = NULL;
    if (!BG_HAS(&call, file) || !BG_HAS(&call, problem))
        return bg_call_end(&call, BG_BAD_INPUT);
    bg_request request = {.file = file,
                          .changes = changes,
                          .change_count = changes ? g_strv_length((char **)changes) : 0};
    bg_study *study = bg_study_open(&request, call.diag);
    if (!study)
        return bg_call_end(&call, BG_BAD_INPUT);
    *problem = problem_create();
    (*problem)->study = study;
    return bg_call_end(&call, BG_OK);
}

bg_status bg_problem_define(const char *yaml, const char *const *inputs,
                            const char *const *outcomes, bg_problem_function *function,
                            void *context, bg_problem **problem, bg_log *log) {
    bg_call call = bg_call_start(__func__, log);
    if (problem)
        *problem = NULL;
    if (!BG_HAS(&call, yaml) || !BG_HAS(&call, inputs) || !BG_HAS(&call, outcomes) ||
        !BG_HAS(&call, function) || !BG_HAS(&call, problem))
        return bg_call_end(&call, BG_BAD_INPUT);
    *problem = problem_create();
    (*problem)->own = (bg_own_model){.function = function, .context = context};
    if (!bg_own_model_read(&(*problem)->own, yaml, inputs, outcomes, call.diag))
        g_clear_pointer(problem, bg_problem_free);
    return bg_call_end(&call, *problem ? BG_OK : BG_BAD_INPUT);
}

// The study as if it had just been read, with the settings as they are now.
static bg_study *fresh_study(const bg_problem *problem) {
    bg_study *study = problem->study;
    study->recipe = problem->recipe;
    study->recipe.plans = problem->recipe.plans ? problem->recipe.plans : BG_DEFAULT_PLANS;
    study->threads = problem->threads;
    study->summaries = NULL;
    study->verdict = (bg_verdict){0};
    return study;
}

static bg_own_work own_work(const bg_problem *problem) {
    return (bg_own_work){
        {.method = problem->recipe.method, .seed = problem->recipe.seed, .isa = bg_isa_best()},
        problem->recipe.plans,
        problem->threads};
}

static bool can_start(const bg_call *call, const bg_problem *problem, bg_results **results) {
    if (results)
        *results = NULL;
    return BG_HAS(call, problem) && BG_HAS(call, results);
}

// Takes over `json`.
static bg_status deliver(bg_call *call, bg_status status, char *json, const char *folder,
                         bg_results **results) {
    if (status != BG_OK) {
        g_free(json);
        return bg_call_end(call, status);
    }
    *results = bg_results_create(json, folder, call->diag);
    return bg_call_end(call, *results ? BG_OK : BG_FAILED);
}

bg_status bg_problem_cost(bg_problem *problem, bg_results **results, bg_log *log) {
    bg_call call = bg_call_start(__func__, log);
    if (!can_start(&call, problem, results))
        return bg_call_end(&call, BG_BAD_INPUT);
    char *json = problem->study ? bg_cost_json(fresh_study(problem)) : NULL;
    bg_status status = problem->study ? BG_OK : bg_own_model_cost(&problem->own, &json, call.diag);
    return deliver(&call, status, json, NULL, results);
}

// It works on a copy, since a run that is resumed leaves its own tables and warnings in the study.
static bg_status run_into_folder(const bg_problem *problem, const char *folder, char **json,
                                 bg_diag *diag) {
    if (!*folder)
        return bg_refuse(diag, BG_NOWHERE, "folder", "is empty. Name one, or pass NULL.");
    g_autoptr(bg_diag) already_given = bg_diag_create();
    g_autoptr(bg_study) copy = bg_study_changed(fresh_study(problem), NULL, already_given);
    if (!copy)
        return bg_fail(diag, "out of memory.");
    bg_run_request request = problem->request;
    request.folder = folder;
    request.same_plans = problem->recipe.plans == 0;
    bg_hdf_quiet();
    return bg_run(copy, &request, json, diag);
}

static bg_status run_scenario(const bg_problem *problem, const char *folder, char **json,
                              bg_diag *diag) {
    if (folder)
        return run_into_folder(problem, folder, json, diag);
    bg_study *study = fresh_study(problem);
    bg_status status = bg_study_prepare(study, diag);
    if (status == BG_OK)
        status = bg_study_simulate(study, diag);
    if (status == BG_OK)
        *json = bg_run_json(study, NULL);
    return status;
}

bg_status bg_problem_run(bg_problem *problem, const char *folder, bg_results **results,
                         bg_log *log) {
    bg_call call = bg_call_start(__func__, log);
    if (!can_start(&call, problem, results))
        return bg_call_end(&call, BG_BAD_INPUT);
    if (folder && !problem->study)
        return bg_call_end(&call, bg_refuse(call.diag, BG_NOWHERE, "folder",
                                            "a model of your own stores nothing. Pass NULL."));
    char *json = NULL;
    bg_status status = problem->study
                           ? run_scenario(problem, folder, &json, call.diag)
                           : bg_own_model_run(&problem->own, own_work(problem), &json, call.diag);
    return deliver(&call, status, json, folder, results);
}

static bg_status analyse_scenario(const bg_problem *problem, const char *outcome, char **json,
                                  bg_diag *diag) {
    bg_study *study = fresh_study(problem);
    bg_questions questions = {
        .parts = BG_FIND_DRIVERS, .outcome = outcome, .plans = problem->recipe.plans};
    g_auto(bg_findings) findings = {0};
    bg_status status = bg_study_find(study, &questions, &findings, diag);
    if (status == BG_OK)
        *json = bg_findings_json(study, &findings);
    return status;
}

bg_status bg_problem_analyse(bg_problem *problem, const char *outcome, bg_results **results,
                             bg_log *log) {
    bg_call call = bg_call_start(__func__, log);
    if (!can_start(&call, problem, results))
        return bg_call_end(&call, BG_BAD_INPUT);
    char *json = NULL;
    bg_status status = problem->study ? analyse_scenario(problem, outcome, &json, call.diag)
                                      : bg_own_model_analyse(&problem->own, outcome,
                                                             own_work(problem), &json, call.diag);
    return deliver(&call, status, json, NULL, results);
}
