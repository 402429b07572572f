#include "base/resource.h"
#include "base/text.h"
#include "report/doc/doc.h"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>
#include <stdlib.h>
#include <string.h>

static char *render(const GString *markdown) {
    cmark_gfm_core_extensions_ensure_registered();
    cmark_parser *parser = cmark_parser_new(CMARK_OPT_DEFAULT);
    cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension("table"));
    cmark_parser_feed(parser, markdown->str, markdown->len);
    cmark_node *document = cmark_parser_finish(parser);
    char *html =
        cmark_render_html(document, CMARK_OPT_DEFAULT, cmark_parser_get_syntax_extensions(parser));
    cmark_node_free(document);
    cmark_parser_free(parser);
    return html;
}

// Users' text has had its < and " escaped by now, so these replacements find only our own markup.
static void embed_chart(GString *body, const bg_chart *chart, const char *folder) {
    g_autofree char *path = g_strdup_printf("%s/charts/%s.svg", folder, chart->name), *svg = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &svg, &size, NULL))
        return;
    g_autofree char *encoded = g_base64_encode((const guchar *)svg, size);
    g_autofree char *linked = g_strdup_printf("<p><img src=\"charts/%s.png\"", chart->name);
    g_autofree char *inside =
        g_strdup_printf("<p class=\"chart\"><img src=\"data:image/svg+xml;base64,%s\"", encoded);
    g_string_replace(body, linked, inside, 1);
}

// A line that broke after its minus sign would show a loss as a gain. U+2060 forbids the break.
static char *with_signs_joined(const char *html) {
    g_autoptr(GRegex) sign = g_regex_new("(?<=[ (])-(?=\\p{Sc}\\d)(?![^<]*</code>)", 0, 0, NULL);
    return g_regex_replace_literal(sign, html, -1, 0, "-&#x2060;", 0, NULL);
}

char *bg_doc_to_html_body(const bg_doc *doc, const char *folder) {
    char *rendered = render(doc->text);
    g_autofree char *joined = with_signs_joined(rendered);
    GString *body = g_string_new(joined);
    free(rendered);
    g_string_replace(body, "<table>", "<div class=\"table\"><table>", 0);
    g_string_replace(body, "</table>", "</table></div>", 0);
    for (guint i = 0; i < doc->charts->len; i++)
        embed_chart(body, doc->charts->pdata[i], folder);
    return g_string_free(body, FALSE);
}

char *bg_doc_to_html(const bg_doc *doc, const char *title, const char *folder) {
    g_autofree char *body = bg_doc_to_html_body(doc, folder);
    g_autofree char *clean = bg_printable(title), *escaped = g_markup_escape_text(clean, -1);
    return g_strdup_printf(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<link rel=\"icon\" href=\"data:,\">\n<title>%s</title>\n<style>\n%s</style>\n"
        "</head>\n<body>\n%s</body>\n</html>\n",
        escaped, bg_resource_text("src/report/doc/appendix.css"), body);
}
