// The main job, and making its report again.
#include "base/file.h"
#include "cli/commands.h"
#include "cli/one_run.h"
#include "cli/progress.h"
#include "replay/stored.h"
#include "report/words.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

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
    bg_status status = run_into_folder(given, study, folder, &json, diag);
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
    progress_defer_signals();
    bg_status status = bg_run_report(study, &request, &json, diag);
    progress_allow_signals();
    return show_results(given, study, folder, json, status, diag);
}
