// The main job, and making its report again.
#include "base/file.h"
#include "cli/commands.h"
#include "cli/progress.h"
#include "plot/gnuplot.h"
#include "report/json.h"
#include "report/sections.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

static const bg_questions EVERYTHING = {.parts = BG_FIND_ALL};
static const char TABLE_FOLDER[] = "tables";

// The lock lasts until the program ends, and the system lifts it even after a crash.
static bg_status lock_folder(const char *folder, bg_diag *diag) {
    int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return bg_fail(diag,
                       "another buygate is writing to %s. Wait for it, or choose another folder.",
                       folder);
    return BG_OK;
}

static bg_status claim_folder(const char *folder, bool force, bg_diag *diag) {
    if (bg_folder_make(folder, diag) != BG_OK || lock_folder(folder, diag) != BG_OK)
        return BG_FAILED;
    g_autofree char *results = g_build_filename(folder, BG_RESULTS_FILE, NULL);
    if (!force && g_file_test(results, G_FILE_TEST_EXISTS))
        return bg_refuse(
            diag, BG_NOWHERE, NULL,
            "%s already holds a run. Replace it with --force, or choose another folder with -o.",
            folder);
    return BG_OK;
}

// An old appendix beside new results would be taken for theirs.
static void remove_old_report(const char *folder) {
    static const char *const files[] = {"appendix.md", "appendix.html", "summary.json"};
    g_autoptr(bg_pool) pool = bg_pool_create();
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        unlink(bg_pool_printf(pool, "%s/%s", folder, files[i]));
    for (const char *const *table = BG_ACCOUNT_TABLE_NAMES; *table; table++)
        unlink(bg_pool_printf(pool, "%s/%s/%s.csv", folder, TABLE_FOLDER, *table));
    rmdir(bg_pool_printf(pool, "%s/%s", folder, TABLE_FOLDER));
    bg_charts_remove(folder);
}

// If the charts cannot be drawn, the appendix is still written, with tables in their place.
static bg_status write_report(const arguments *given, const bg_study *study,
                              const bg_findings *findings, const char *folder, bg_diag *diag) {
    g_autofree char *retry = g_strdup_printf("run `buygate report %s`", folder),
                    *tables = g_build_filename(folder, TABLE_FOLDER, NULL);
    g_autoptr(bg_doc) with_charts = bg_doc_create(BG_AS_MARKDOWN, true);
    g_autoptr(bg_doc) without = bg_doc_create(BG_AS_MARKDOWN, false);
    bg_write_appendix(with_charts, study, findings);
    bg_status drawn = draw_charts(given, with_charts, folder, retry, diag);
    const bg_doc *doc = drawn == BG_OK && bg_gnuplot_is_installed() ? with_charts : without;
    if (doc == without)
        bg_write_appendix(without, study, findings);
    g_autofree char *html = bg_doc_to_html(doc, study->scenario->name, folder);
    if (bg_file_write_text(folder, "appendix.md", doc->text->str, diag) != BG_OK ||
        bg_file_write_text(folder, "appendix.html", html, diag) != BG_OK ||
        write_tables(study, tables, diag) != BG_OK)
        return BG_FAILED;
    return drawn;
}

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

// Writes everything but results.h5, and gives the exit status.
static int publish(const arguments *given, const bg_study *study, const bg_findings *findings,
                   const char *json, const char *folder, bg_diag *diag) {
    remove_old_report(folder);
    bg_status status = bg_file_write_text(folder, "summary.json", json, diag);
    if (status == BG_OK && findings)
        status = write_report(given, study, findings, folder, diag);
    show_messages(diag);
    if (flag_text(given, FLAG_JSON))
        (void)fputs(json, stdout);
    else
        print_summary(study, folder, findings && status == BG_OK);
    return status == BG_OK && flag_text(given, FLAG_REQUIRE_BUY) && !study->verdict.buy
               ? EXIT_RENT
               : (int)status;
}

static bg_status simulate(bg_study *study, bg_run_writer *writer, double until, bg_diag *diag) {
    progress bar = progress_start(study->recipe.plans);
    bg_status status =
        bg_study_simulate(study, (bg_simulation){writer, until, progress_update, &bar}, diag);
    progress_end(&bar);
    return status;
}

// The file is laid out for a known number of plans, so that number is found first, storing nothing.
static bg_status find_enough_plans(bg_study *study, double until, bg_diag *diag) {
    bg_status status = simulate(study, NULL, until, diag);
    if (status == BG_OK && !(bg_study_margin(study) <= until))
        bg_warn(
            diag, BG_NOWHERE, "--until",
            "after all %s plans, the gate's odds are known to within %s, not %s. Raise --plans.",
            bg_count((double)study->recipe.plans).s, bg_percent(bg_study_margin(study)).s,
            bg_percent(until).s);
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
    double until = 0;
    flag_share(given, FLAG_UNTIL, &until, diag);
    g_autoptr(bg_study) study = open_study(given, diag);
    g_autofree char *folder = folder_for(given);
    bg_status status = study ? bg_study_prepare(study, diag) : BG_BAD_INPUT;
    if (status == BG_OK)
        status = claim_folder(folder, flag_text(given, FLAG_FORCE) != NULL, diag);
    if (status == BG_OK && until > 0)
        status = find_enough_plans(study, until, diag);
    if (status != BG_OK)
        return status;

    g_autoptr(bg_run_writer) writer = bg_run_writer_create(
        folder, study->scenario, &study->costing->outputs, study->recipe, diag);
    if (!writer)
        return BG_FAILED;
    if ((!study->summaries || study->recipe.store != BG_STORE_NONE) &&
        simulate(study, writer, 0, diag) != BG_OK)
        return BG_FAILED;
    // The plans are worth keeping even if an analysis fails.
    g_auto(bg_findings) findings = {0};
    bool wanted = !flag_text(given, FLAG_NO_REPORT),
         found = wanted && bg_study_find(study, &EVERYTHING, &findings, diag) == BG_OK;
    g_autofree char *json = bg_run_json(study, found ? &findings : NULL);
    if (bg_run_writer_finish(writer, study->summaries, json, diag) != BG_OK)
        return BG_FAILED;
    int exit_status = publish(given, study, found ? &findings : NULL, json, folder, diag);
    return wanted && !found ? BG_FAILED : exit_status;
}

int command_report(const arguments *given, bg_diag *diag) {
    const char *named = given->operands->pdata[0];
    g_autoptr(bg_study) study = bg_study_reopen(named, diag);
    if (!study || read_threads(given, &study->threads, diag) != BG_OK)
        return BG_BAD_INPUT;
    g_autofree char *folder =
        g_file_test(named, G_FILE_TEST_IS_DIR) ? g_strdup(named) : g_path_get_dirname(named);
    g_auto(bg_findings) findings = {0};
    if (lock_folder(folder, diag) != BG_OK ||
        bg_study_find(study, &EVERYTHING, &findings, diag) != BG_OK)
        return BG_FAILED;
    g_autofree char *json = bg_run_json(study, &findings);
    return publish(given, study, &findings, json, folder, diag);
}
