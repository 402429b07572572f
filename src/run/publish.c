#include "run/publish.h"

#include "base/file.h"
#include "plot/gnuplot.h"
#include "report/sections/sections.h"
#include "report/workbook/workbook.h"

#include <unistd.h>

const bg_questions BG_EVERY_QUESTION = {.parts = BG_FIND_ALL};
static const char TABLE_FOLDER[] = "tables";
static const char *const FILES[] = {"appendix.md", "appendix.html", BG_SUMMARY_FILE,
                                    BG_WORKBOOK_FILE};

bg_status bg_publish_charts(const bg_doc *doc, const char *folder, bool pdf, int threads,
                            const char *retry, bg_diag *diag) {
    if (!bg_gnuplot_is_installed())
        bg_warn(diag, BG_NOWHERE, NULL,
                "gnuplot was not found, so no charts were drawn. Install it (on Debian: sudo apt "
                "install gnuplot-nox), then %s.",
                retry);
    const bg_status status = bg_charts_draw(doc->charts, folder, pdf, threads, diag);
    if (status != BG_OK)
        bg_warn(diag, BG_NOWHERE, NULL,
                "the results stand without their charts. To draw those, %s.", retry);
    return status;
}

bg_status bg_publish_tables(const bg_study *study, const char *folder, bg_diag *diag) {
    bg_status status = bg_folder_make(folder, diag);
    for (bg_account_table which = 0; status == BG_OK && which < BG_ACCOUNT_TABLES; which++) {
        g_autoptr(bg_grid) table = bg_account_table_create(study, which);
        g_autofree char *name = g_strconcat(BG_ACCOUNT_TABLE_NAMES[which], ".csv", NULL),
                        *text = bg_grid_to_csv(table);
        status = bg_file_write_text(folder, name, text, diag);
    }
    return status;
}

const char *bg_published_file(const char *folder) {
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
        g_autofree char *path = g_build_filename(folder, FILES[i], NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return FILES[i];
    }
    return NULL;
}

void bg_unpublish(const char *folder) {
    g_autoptr(bg_pool) pool = bg_pool_create();
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++)
        unlink(bg_pool_printf(pool, "%s/%s", folder, FILES[i]));
    for (const char *const *table = BG_ACCOUNT_TABLE_NAMES; *table; table++)
        unlink(bg_pool_printf(pool, "%s/%s/%s.csv", folder, TABLE_FOLDER, *table));
    rmdir(bg_pool_printf(pool, "%s/%s", folder, TABLE_FOLDER));
    bg_charts_remove(folder);
}

// If the charts cannot be drawn, the appendix is still written, with tables in their place.
static bg_status write_report(const bg_study *study, const bg_findings *findings,
                              const char *folder, bool pdf, bg_diag *diag) {
    g_autofree char *retry = g_strdup_printf("run `buygate report %s`", folder),
                    *tables = g_build_filename(folder, TABLE_FOLDER, NULL);
    g_autoptr(bg_doc) with_charts = bg_doc_create(BG_AS_MARKDOWN, true);
    g_autoptr(bg_doc) without = bg_doc_create(BG_AS_MARKDOWN, false);
    bg_write_appendix(with_charts, study, findings);
    bg_charts_remove(folder);
    bg_status drawn = bg_publish_charts(with_charts, folder, pdf, study->threads, retry, diag);
    const bg_doc *doc = drawn == BG_OK && bg_gnuplot_is_installed() ? with_charts : without;
    if (doc == without)
        bg_write_appendix(without, study, findings);
    g_autofree char *html = bg_doc_to_html(doc, study->scenario->name, folder);
    if (bg_file_write_text(folder, "appendix.md", doc->text->str, diag) != BG_OK ||
        bg_file_write_text(folder, "appendix.html", html, diag) != BG_OK ||
        bg_publish_tables(study, tables, diag) != BG_OK ||
        bg_workbook_write(study, folder, diag) != BG_OK)
        return BG_FAILED;
    return drawn;
}

bg_status bg_publish(const bg_study *study, const bg_findings *findings, const char *summary_json,
                     const char *folder, bool pdf, bg_diag *diag) {
    bg_status status = bg_file_write_text(folder, BG_SUMMARY_FILE, summary_json, diag);
    return status == BG_OK && findings ? write_report(study, findings, folder, pdf, diag) : status;
}
