// The main job, and making its report again.
#include "cli/run.h"

#include "cli/commands.h"
#include "cli/progress.h"
#include "report/sections.h"

#include <stdio.h>
#include <string.h>

static void print_summary(const bg_study *study, const char *folder, bool has_report) {
    g_autoptr(bg_doc) doc = bg_doc_create(BG_FOR_TERMINAL, false);
    bg_say_verdict(doc, study);
    bg_show_commitment(doc, study);
    bg_show_gate(doc, study);
    bg_show_options(doc, study);
    bg_show_errors(doc, study);
    print_doc(doc);
    printf("\nResults of %s: %s/%s\n", bg_counted((double)study->recipe.plans, "plan").s, folder,
           BG_RESULTS_FILE);
    if (has_report)
        printf("Appendix: %s/appendix.html\n", folder);
}

// Prints the results, if there are any, and gives the exit status.
static int show_results(const arguments *given, const bg_study *study, const char *folder,
                        const char *json, bg_status status, bg_diag *diag) {
    show_messages(diag);
    if (json && flag_text(given, FLAG_JSON))
        (void)fputs(json, stdout);
    else if (json)
        print_summary(study, folder, status == BG_OK && !flag_text(given, FLAG_NO_REPORT));
    return status == BG_OK && flag_text(given, FLAG_REQUIRE_BUY) && !study->verdict.buy
               ? EXIT_RENT
               : (int)status;
}

static bg_run_request request_from(const arguments *given, const char *folder) {
    return (bg_run_request){.folder = folder,
                            .force = flag_text(given, FLAG_FORCE) != NULL,
                            .resume = flag_text(given, FLAG_RESUME) != NULL,
                            .report = !flag_text(given, FLAG_NO_REPORT),
                            .pdf = flag_text(given, FLAG_PDF) != NULL};
}

bg_status run_into_folder(const arguments *given, bg_study *study, const char *folder,
                          char **summary_json, bool *interrupted, bg_diag *diag) {
    bg_run_request request = request_from(given, folder);
    if (flag_share(given, FLAG_UNTIL, &request.until, diag) != BG_OK)
        return BG_BAD_INPUT;
    progress bar = progress_start(study->recipe.plans);
    request.progress = progress_update;
    request.context = &bar;
    bg_status status = bg_run(study, &request, summary_json, diag);
    progress_end(&bar);
    if (interrupted)
        *interrupted = progress_interrupted();
    return status;
}

static char *folder_for(const arguments *given) {
    if (flag_text(given, FLAG_OUTPUT))
        return g_strdup(flag_text(given, FLAG_OUTPUT));
    g_autofree char *name = g_path_get_basename(given->operands->pdata[0]);
    char *extension = strrchr(name, '.');
    if (extension && extension > name)
        *extension = '\0';
    return g_build_filename("results", name, NULL);
}

int command_run(const arguments *given, bg_diag *diag) {
    if (given->operands->len > 1 || flag_text(given, FLAG_SWEEP))
        return command_batch(given, diag);
    g_autoptr(bg_study) study = open_study(given, diag);
    if (!study)
        return BG_BAD_INPUT;
    g_autofree char *folder = folder_for(given), *json = NULL;
    bg_status status = run_into_folder(given, study, folder, &json, NULL, diag);
    return show_results(given, study, folder, json, status, diag);
}

int command_report(const arguments *given, bg_diag *diag) {
    const char *named = given->operands->pdata[0];
    g_autoptr(bg_study) study = bg_study_reopen(named, diag);
    if (!study || read_threads(given, &study->threads, diag) != BG_OK)
        return BG_BAD_INPUT;
    g_autofree char *folder =
        g_file_test(named, G_FILE_TEST_IS_DIR) ? g_strdup(named) : g_path_get_dirname(named);
    g_autofree char *json = NULL;
    bg_run_request request = request_from(given, folder);
    bg_status status = bg_run_report(study, &request, &json, diag);
    return show_results(given, study, folder, json, status, diag);
}
