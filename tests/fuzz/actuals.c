// A review's actuals. Those that can be read are set beside a small stored run, whose scenario is
// then moved on to their last month.
#include "fuzz.h"
#include "report/review.h"
#include "run/run.h"

#include <stdlib.h>

// Every size is stated or follows a rule, since choosing one would take most of each try's time.
static const char SCENARIO[] =
    "start: 2027-01\n"
    "horizon_months: 24\n"
    "gpus: {H100: {node_price: 240k, rent_price: 3 to 5}}\n"
    "demand: [{name: work, gpu: H100, nodes: 6, months: 24, utilization: 70%, growth: 20%}]\n"
    "rent: {contracts: [{name: half, months: 6, renew: true, cover: 50%, discount: 20%}]}\n"
    "own:\n"
    "  market_link: 50%\n"
    "  residual_value: 30%\n"
    "  orders:\n"
    "    - {name: first, nodes: 2, payment: financed, apr: 9%}\n"
    "    - {name: second, month: 6, cover: 70%, if_rent_above: 80%}\n"
    "    - {name: last, month: 22, nodes: 1}\n"
    "company: {cash: 5M, burn_per_month: 50k}\n";

static char *folder;
static bg_study *stored;

static void remove_run(void) {
    GDir *files = g_dir_open(folder, 0, NULL);
    for (const char *name = g_dir_read_name(files); name; name = g_dir_read_name(files)) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_unlink(path);
    }
    g_dir_close(files);
    g_rmdir(folder);
}

static void store_run(void) {
    const bg_source sources[] = {{"fuzz.yaml", SCENARIO},
                                 {"distributions/vendors.yaml", "Lambda: {}"}};
    g_autoptr(bg_diag) diag = bg_diag_create();
    bg_init();
    folder = g_dir_make_tmp("buygate-fuzz-XXXXXX", NULL);
    stored = bg_study_open(&(bg_request){.sources = sources, .source_count = 2}, diag);
    g_assert_true(folder && stored && atexit(remove_run) == 0);
    stored->recipe.plans = 64;
    stored->threads = 1;
    g_assert_true(bg_run(stored, &(bg_run_request){.folder = folder}, NULL, diag) == BG_OK);
}

static void check_review(bg_actuals_request actuals) {
    g_autoptr(bg_diag) diag = bg_diag_create();
    g_autoptr(bg_review) review =
        bg_review_open(&(bg_review_request){folder, "own", actuals, .threads = 1}, diag);
    g_assert_nonnull(review);
    g_autoptr(GPtrArray) answers = g_ptr_array_new();
    bg_moved_on moved = {0};
    const bool written = bg_move_on(review, answers, "today.yaml", &moved, diag) == BG_OK;
    check_messages(diag, !written);

    g_autoptr(bg_doc) doc = bg_doc_create(BG_FOR_TERMINAL, false);
    bg_show_review(doc, review);
    g_assert_true(g_utf8_validate(doc->text->str, -1, NULL));
    g_autofree char *json =
        bg_review_json(review, written ? &moved : NULL, written ? "today.yaml" : NULL, diag);
    g_assert_nonnull(json);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!stored)
        store_run();
    g_autofree char *path = write_temporary(data, size);
    const bg_actuals_request request = {path, (bg_date_order)(size % 3),
                                        (bg_decimal_mark)(size / 3 % 3)};
    g_autoptr(bg_diag) diag = bg_diag_create();
    g_autoptr(bg_pool) pool = bg_pool_create();
    bg_actuals actuals;
    const bool read = bg_actuals_read(&request, stored->scenario, &actuals, pool, diag) == BG_OK;
    check_messages(diag, !read);
    if (read) {
        g_assert_true(actuals.today > 0 && actuals.today <= stored->scenario->months);
        check_review(request);
    }
    g_unlink(path);
    return 0;
}
