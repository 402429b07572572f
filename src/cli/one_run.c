#include "cli/one_run.h"

#include "cli/commands.h"
#include "cli/progress.h"
#include "report/sections/sections.h"
#include "report/workbook/workbook.h"

#include <stdio.h>

static void print_summary(const bg_study *study, const char *folder, bool has_report) {
    g_autoptr(bg_doc) doc = bg_doc_create(BG_FOR_TERMINAL, false);
    bg_say_verdict(doc, study);
    bg_say_next_steps(doc, study, NULL);
    bg_show_commitment(doc, study);
    if (!bg_chose_to_buy_nothing(bg_candidate(study->scenario)))
        bg_show_gate(doc, study);
    bg_show_options(doc, study);
    bg_show_chosen(doc, study);
    bg_show_errors(doc, study);
    print_doc(doc);
    printf("\nResults of %s: %s/%s\n", bg_counted((double)study->recipe.plans, "plan").s, folder,
           BG_RESULTS_FILE);
    if (has_report)
        printf("Appendix: %s/appendix.html\nWorkbook: %s/" BG_WORKBOOK_FILE "\n", folder, folder);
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

bg_status read_shard(const arguments *given, bg_shard *shard, bg_diag *diag) {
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

bg_status run_into_folder(const arguments *given, bg_study *study, const char *folder,
                          char **summary_json, bg_diag *diag) {
    bg_run_request request = request_from(given, folder);
    if (flag_share(given, FLAG_UNTIL, &request.until, diag) != BG_OK ||
        read_shard(given, &request.shard, diag) != BG_OK)
        return BG_BAD_INPUT;
    request.same_plans = !flag_text(given, FLAG_PLANS) && !flag_text(given, FLAG_UNTIL);
    progress_defer_signals();
    bg_status status = bg_run(study, &request, summary_json, diag);
    progress_allow_signals();
    return status;
}
