// Logs and bills, read in small pages and fitted.
#include "history/history.h"
#include "fuzz.h"

#include <glib/gstdio.h>
#include <unistd.h>

static void check_demand(const bg_demand *demand) {
    double sum = 0;
    for (int q = 0; q < BG_BANDS; q++)
        sum += demand->bands[q];
    g_assert_true(demand->nodes.value > 0 && isfinite(demand->nodes.value));
    g_assert_true(!demand->has_profile || fabs(sum - BG_BANDS) < 1e-6);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *path = NULL;
    int file = g_file_open_tmp("buygate-fuzz-XXXXXX", &path, NULL);
    g_assert_true(file >= 0 && write(file, data, size) == (ssize_t)size && close(file) == 0);
    g_autoptr(bg_diag) diag = bg_diag_create();
    bg_history_request request = {path, .kind = BG_HISTORY_KINDS, .gpus = size % 2 ? 0 : 64,
                                  .page_size = 300 + size % 200};
    g_autoptr(bg_history) history = bg_history_fit(&request, diag);
    g_unlink(path);
    check_messages(diag, !history);
    for (guint i = 0; history && i < history->demands->len; i++)
        check_demand(history->demands->pdata[i]);
    return 0;
}
