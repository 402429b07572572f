// A user's own history, as a line to paste into a scenario.
#include "report/fit.h"
#include "cli/commands.h"

#include <stdio.h>

enum { MOST_GPUS = 10000000, MOST_IN_ONE = 100000 };

static bg_history *fit_history(const arguments *given, bg_diag *diag) {
    static const char *const orders[] = {"dmy", "mdy"}, *const marks[] = {"point", "comma"};
    int kind = BG_HISTORY_KINDS, order = -1, mark = -1;
    uint64_t gpus = 0, gpus_per_node = 0, shards = 0;
    flag_choice(given, FLAG_KIND, BG_HISTORY_KIND_NAMES, BG_HISTORY_KINDS, &kind, diag);
    flag_choice(given, FLAG_DATES, orders, G_N_ELEMENTS(orders), &order, diag);
    flag_choice(given, FLAG_DECIMAL, marks, G_N_ELEMENTS(marks), &mark, diag);
    flag_whole(given, FLAG_GPUS, 1, MOST_GPUS, &gpus, diag);
    flag_whole(given, FLAG_GPUS_PER_NODE, 1, MOST_IN_ONE, &gpus_per_node, diag);
    flag_whole(given, FLAG_SHARDS, 1, MOST_IN_ONE, &shards, diag);
    check_pdf(given, diag);
    if (given->values[FLAG_COLUMN]->len > 1)
        bg_refuse(diag, BG_NOWHERE, "--column", "takes one column. Run the command once for each.");
    if (bg_diag_error_count(diag) > 0)
        return NULL;
    bg_history_request request = {.file = given->operands->pdata[0],
                                  .column = flag_text(given, FLAG_COLUMN),
                                  .date_column = flag_text(given, FLAG_DATE_COLUMN),
                                  .conditions =
                                      (const char *const *)given->values[FLAG_WHERE]->pdata,
                                  .condition_count = given->values[FLAG_WHERE]->len,
                                  .kind = (bg_history_kind)kind,
                                  .dates = order < 0    ? BG_DATES_UNKNOWN
                                           : order == 0 ? BG_DAY_FIRST
                                                        : BG_MONTH_FIRST,
                                  .decimal = mark < 0    ? BG_DECIMAL_UNKNOWN
                                             : mark == 0 ? BG_DECIMAL_POINT
                                                         : BG_DECIMAL_COMMA,
                                  .gpus = (double)gpus,
                                  .gpus_per_node = (double)gpus_per_node,
                                  .shards = (double)shards};
    return bg_history_fit(&request, diag);
}

int command_fit(const arguments *given, bg_diag *diag) {
    g_autoptr(bg_history) history = fit_history(given, diag);
    if (!history)
        return BG_BAD_INPUT;
    g_autoptr(bg_doc) doc = bg_doc_create(BG_FOR_TERMINAL, false);
    bg_show_fit(doc, history);
    const char *folder = flag_text(given, FLAG_OUTPUT);
    if (flag_text(given, FLAG_JSON)) {
        print_text(bg_fit_json(history, diag));
    } else {
        if (!folder && doc->charts->len > 0)
            bg_doc_say(doc, "For %s, add -o DIR.",
                       history->demands->len > 0 ? "charts of the load"
                                                 : "a chart of the data against the fit");
        print_doc(doc);
    }
    if (folder && doc->charts->len == 0)
        bg_warn(diag, BG_NOWHERE, "--output", "there are too few data for a chart.");
    if (!folder || doc->charts->len == 0)
        return BG_OK;
    bg_status status = draw_charts(given, doc, folder, "run this command again", diag);
    if (status == BG_OK)
        (void)fprintf(stderr, "The chart%s in %s/charts.\n", doc->charts->len > 1 ? "s are" : " is",
                      folder);
    return status;
}
