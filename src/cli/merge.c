#include "run/merge.h"

#include "cli/commands.h"
#include "cli/one_run.h"
#include "cli/progress.h"

int command_merge(const arguments *given, bg_diag *diag) {
    const char *folder = flag_text(given, FLAG_OUTPUT),
               **shards = (const char **)given->operands->pdata;
    int threads = 0;
    if (!folder)
        return bg_refuse(diag, BG_NOWHERE, NULL,
                         "name a folder for the whole run: `buygate merge DIR... -o DIR`.");
    if (read_threads(given, &threads, diag) != BG_OK)
        return BG_BAD_INPUT;
    g_autoptr(bg_study) study = bg_merge_open(shards, given->operands->len, threads, diag);
    if (!study)
        return BG_BAD_INPUT;
    show_messages(diag);

    bg_run_request request = request_from(given, folder);
    g_autofree char *json = NULL;
    progress_defer_signals();
    bg_status status = bg_merge(study, shards, given->operands->len, &request, &json, diag);
    progress_allow_signals();
    return show_results(given, study, folder, json, status, diag);
}
