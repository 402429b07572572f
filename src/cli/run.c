// The main job, and making its report again.
#include "cli/run.h"

#include "base/file.h"
#include "cli/commands.h"
#include "cli/progress.h"
#include "report/sections/sections.h"

#include <inttypes.h>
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

int show_results(const arguments *given, const bg_study *study, const char *folder,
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

bg_run_request request_from(const arguments *given, const char *folder) {
    return (bg_run_request){.folder = folder,
                            .force = flag_text(given, FLAG_FORCE) != NULL,
                            .resume = flag_text(given, FLAG_RESUME) != NULL,
                            .report = !flag_text(given, FLAG_NO_REPORT),
                            .pdf = flag_text(given, FLAG_PDF) != NULL};
}

static bg_status read_shard(const arguments *given, bg_shard *shard, bg_diag *diag) {
    const char *text = flag_text(given, FLAG_SHARD);
    if (!text)
        return BG_OK;
    g_auto(GStrv) parts = g_strsplit(text, "/", 2);
    guint64 index = 0, count = 0;
    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_unsigned(parts[1], 10, 1, BG_MOST_SHARDS, &count, NULL) ||
        !g_ascii_string_to_unsigned(parts[0], 10, 0, count - 1, &index, NULL))
        return bg_refuse(
            diag, BG_NOWHERE, "--shard",
            "must be I/N, with I from 0 to N - 1 and N at most %s, as in 0/4 to 3/4, not '%s'.",
            bg_count(BG_MOST_SHARDS).s, text);
    *shard = (bg_shard){index, count};
    return BG_OK;
}

typedef struct {
    const bg_study *study;
    bg_shard shard;
    progress bar;
} run_progress;

// Resuming and --until can change the number of plans.
static bool show_progress(void *context, uint64_t plans_done) {
    run_progress *self = context;
    bg_slice slice = bg_shard_slice(self->shard, self->study->recipe.plans);
    self->bar.plans = slice.end_plan - slice.first_plan;
    return progress_update(&self->bar, plans_done);
}

bg_status run_into_folder(const arguments *given, bg_study *study, const char *folder,
                          char **summary_json, bool *interrupted, bg_diag *diag) {
    bg_run_request request = request_from(given, folder);
    if (flag_share(given, FLAG_UNTIL, &request.until, diag) != BG_OK ||
        read_shard(given, &request.shard, diag) != BG_OK)
        return BG_BAD_INPUT;
    request.same_plans = !flag_text(given, FLAG_PLANS) && !flag_text(given, FLAG_UNTIL);
    run_progress shown = {study, request.shard, progress_start(0)};
    request.progress = show_progress;
    request.context = &shown;
    bg_status status = bg_run(study, &request, summary_json, diag);
    progress_end(&shown.bar);
    if (interrupted)
        *interrupted = progress_interrupted();
    return status;
}

static void print_shard(const arguments *given, bg_shard shard, uint64_t plans,
                        const char *folder) {
    bg_slice slice = bg_shard_slice(shard, plans);
    uint64_t held = slice.end_plan - slice.first_plan;
    if (flag_text(given, FLAG_JSON))
        printf("{\n  \"shard\": %" PRIu64 ",\n  \"shards\": %" PRIu64 ",\n  \"plans\": %" PRIu64
               ",\n  \"first_plan\": %" PRIu64 ",\n  \"shard_plans\": %" PRIu64 "\n}\n",
               shard.index, shard.count, plans, slice.first_plan, held);
    else
        printf("Shard %" PRIu64 "/%" PRIu64 ", with %s of %s: %s/%s\nOnce all have finished, join "
               "them with `buygate merge DIR... -o DIR`.\n",
               shard.index, shard.count, bg_count((double)held).s,
               bg_counted((double)plans, "plan").s, folder, BG_RESULTS_FILE);
}

static char *folder_for(const arguments *given, bg_shard shard) {
    if (flag_text(given, FLAG_OUTPUT))
        return g_strdup(flag_text(given, FLAG_OUTPUT));
    g_autofree char *name = g_path_get_basename(given->operands->pdata[0]);
    char *extension = strrchr(name, '.');
    if (extension && extension > name)
        *extension = '\0';
    return shard.count ? g_strdup_printf("results/%s/shards/%" PRIu64, name, shard.index)
                       : g_build_filename("results", name, NULL);
}

int command_run(const arguments *given, bg_diag *diag) {
    if (given->operands->len > 1 || flag_text(given, FLAG_SWEEP))
        return command_batch(given, diag);
    bg_shard shard = {0};
    if (read_shard(given, &shard, diag) == BG_OK && shard.count > 0 &&
        flag_text(given, FLAG_REQUIRE_BUY))
        bg_refuse(diag, BG_NOWHERE, "--require-buy",
                  "a shard has no verdict. Give this flag to `buygate merge`.");
    if (flag_text(given, FLAG_CSV))
        bg_refuse(
            diag, BG_NOWHERE, "--csv",
            "only a batch has a table to print. Use --json, or `buygate export` for the plans.");
    g_autoptr(bg_study) study = open_study(given, diag);
    if (!study)
        return BG_BAD_INPUT;
    g_autofree char *folder = folder_for(given, shard), *json = NULL;
    bg_status status = run_into_folder(given, study, folder, &json, NULL, diag);
    if (status == BG_OK && shard.count > 0)
        print_shard(given, shard, study->recipe.plans, folder);
    return show_results(given, study, folder, json, status, diag);
}

// A file may be named in place of its folder, but not to put its report beside another run.
static bg_status check_report_belongs(const char *named, const char *folder, bg_diag *diag) {
    g_autofree char *results = g_build_filename(folder, BG_RESULTS_FILE, NULL);
    if (g_file_test(named, G_FILE_TEST_IS_DIR) || !g_file_test(results, G_FILE_TEST_EXISTS) ||
        bg_same_file(named, results))
        return BG_OK;
    return bg_refuse(
        diag, BG_NOWHERE, NULL,
        "the report of %s would replace that of %s. Move the file to a folder of its own.", named,
        results);
}

int command_report(const arguments *given, bg_diag *diag) {
    const char *named = given->operands->pdata[0];
    int threads = 0;
    if (read_threads(given, &threads, diag) != BG_OK)
        return BG_BAD_INPUT;
    g_autoptr(bg_study) study = bg_study_reopen(named, threads, diag);
    if (!study)
        return BG_BAD_INPUT;
    g_autofree char *folder =
        g_file_test(named, G_FILE_TEST_IS_DIR) ? g_strdup(named) : g_path_get_dirname(named);
    if (check_report_belongs(named, folder, diag) != BG_OK)
        return BG_BAD_INPUT;
    g_autofree char *json = NULL;
    bg_run_request request = request_from(given, folder);
    bg_status status = bg_run_report(study, &request, &json, diag);
    return show_results(given, study, folder, json, status, diag);
}
