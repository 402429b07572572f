#include "run/run.h"

#include "base/file.h"
#include "report/json.h"
#include "run/publish.h"

static const bg_questions EVERYTHING = {.parts = BG_FIND_ALL};

static bg_status simulate(bg_study *study, const bg_run_request *request, bg_run_writer *writer,
                          double until, bg_diag *diag) {
    return bg_study_simulate(
        study, (bg_simulation){writer, until, request->progress, request->context}, diag);
}

// The file is laid out for a known number of plans, so that number is found first, storing nothing.
static bg_status find_enough_plans(bg_study *study, const bg_run_request *request, bg_diag *diag) {
    bg_status status = simulate(study, request, NULL, request->until, diag);
    if (status == BG_OK && !(bg_study_margin(study) <= request->until))
        bg_warn(
            diag, BG_NOWHERE, "--until",
            "after all %s plans, the gate's odds are known to within %s, not %s. Raise --plans.",
            bg_count((double)study->recipe.plans).s, bg_percent(bg_study_margin(study)).s,
            bg_percent(request->until).s);
    return status;
}

bg_status bg_run(bg_study *study, const bg_run_request *request, char **summary_json,
                 bg_diag *diag) {
    const char *folder = request->folder;
    g_auto(bg_folder_lock) lock = BG_NO_LOCK;
    if (summary_json)
        *summary_json = NULL;
    if (bg_study_prepare(study, diag) != BG_OK)
        return BG_BAD_INPUT;
    if (bg_folder_make(folder, diag) != BG_OK || bg_folder_claim(folder, &lock, diag) != BG_OK)
        return BG_FAILED;
    g_autofree char *results = g_build_filename(folder, BG_RESULTS_FILE, NULL);
    if (!request->force && g_file_test(results, G_FILE_TEST_EXISTS))
        return bg_refuse(
            diag, BG_NOWHERE, NULL,
            "%s already holds a run. Replace it with --force, or choose another folder with -o.",
            folder);
    if (request->until > 0 && find_enough_plans(study, request, diag) != BG_OK)
        return BG_FAILED;

    g_autoptr(bg_run_writer) writer = bg_run_writer_create(
        folder, study->scenario, &study->costing->outputs, study->recipe, diag);
    if (!writer)
        return BG_FAILED;
    if ((!study->summaries || study->recipe.store != BG_STORE_NONE) &&
        simulate(study, request, writer, 0, diag) != BG_OK)
        return BG_FAILED;
    // The plans are worth keeping even if an analysis fails.
    g_auto(bg_findings) findings = {0};
    bool found = request->report && bg_study_find(study, &EVERYTHING, &findings, diag) == BG_OK;
    g_autofree char *json = bg_run_json(study, found ? &findings : NULL);
    if (bg_run_writer_finish(writer, study->summaries, json, diag) != BG_OK)
        return BG_FAILED;
    bg_unpublish(folder);
    bg_status status =
        bg_publish(study, found ? &findings : NULL, json, folder, request->pdf, diag);
    if (summary_json)
        *summary_json = g_steal_pointer(&json);
    return request->report && !found ? BG_FAILED : status;
}

bg_status bg_run_report(bg_study *study, const bg_run_request *request, char **summary_json,
                        bg_diag *diag) {
    g_auto(bg_folder_lock) lock = BG_NO_LOCK;
    g_auto(bg_findings) findings = {0};
    if (summary_json)
        *summary_json = NULL;
    if (bg_folder_claim(request->folder, &lock, diag) != BG_OK ||
        bg_study_find(study, &EVERYTHING, &findings, diag) != BG_OK)
        return BG_FAILED;
    g_autofree char *json = bg_run_json(study, &findings);
    bg_unpublish(request->folder);
    bg_status status = bg_publish(study, &findings, json, request->folder, request->pdf, diag);
    if (summary_json)
        *summary_json = g_steal_pointer(&json);
    return status;
}
