// Logs, bills, prices and values: read in small pages, fitted, and put into words and JSON.
#include "history/history.h"
#include "fuzz.h"
#include "report/fit.h"

static void check_demand(const bg_demand *demand) {
    double sum = 0;
    for (int q = 0; q < BG_BANDS; q++)
        sum += demand->bands[q];
    g_assert_true(demand->nodes.value > 0 && isfinite(demand->nodes.value));
    g_assert_true(!demand->has_profile || fabs(sum - BG_BANDS) < 1e-6);
}

static void check_report(const bg_history *history, const bg_diag *diag) {
    g_autoptr(bg_doc) doc = bg_doc_create(BG_FOR_TERMINAL, false);
    bg_show_fit(doc, history);
    g_assert_true(g_utf8_validate(doc->text->str, -1, NULL));
    g_autofree char *json = bg_fit_json(history, diag);
    g_assert_true(json && g_utf8_validate(json, -1, NULL));
}

// The file's length picks the flags. Most lengths leave the kind to be found.
static bg_history_request request_for(const char *path, size_t size) {
    static const char *const conditions[] = {"gpu=H100"};
    return (bg_history_request){path,
                                .conditions = conditions,
                                .condition_count = size % 17 == 0,
                                .date_column = size % 19 == 0 ? "none" : NULL,
                                .kind = (bg_history_kind)MIN(size % 23, BG_HISTORY_KINDS),
                                .dates = (bg_date_order)(size % 3),
                                .decimal = size % 13 < 3 ? (bg_decimal_mark)(size % 13)
                                                         : BG_DECIMAL_UNKNOWN,
                                .gpus = size % 2 ? 0 : 64,
                                .gpus_per_node = size % 7 ? 0 : 4,
                                .shards = size % 5 ? 0 : 8,
                                .page_size = 300 + size % 200};
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bg_init();
    g_autofree char *path = write_temporary(data, size);
    g_autoptr(bg_diag) diag = bg_diag_create();
    const bg_history_request request = request_for(path, size);
    g_autoptr(bg_history) history = bg_history_fit(&request, diag);
    g_unlink(path);
    check_messages(diag, !history);
    if (!history)
        return 0;
    for (guint i = 0; i < history->demands->len; i++)
        check_demand(history->demands->pdata[i]);
    check_report(history, diag);
    return 0;
}
