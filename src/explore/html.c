#include "explore/html.h"

#include "plot/gnuplot.h"

#include <unistd.h>

char *bg_html_with_charts(const bg_doc *doc, const char *title, bg_diag *diag) {
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = g_dir_make_tmp("buygate-XXXXXX", &error);
    if (!folder) {
        bg_fail(diag, "cannot draw the charts: %s. Set TMPDIR to a folder that can be written.",
                error->message);
        return NULL;
    }
    char *html = NULL;
    if (bg_charts_draw_svg(doc->charts, folder, diag) == BG_OK)
        html = title ? bg_doc_to_html(doc, title, folder) : bg_doc_to_html_body(doc, folder);
    bg_charts_remove(folder);
    rmdir(folder);
    return html;
}
