#include "report/doc/doc.h"

#include "base/text.h"
#include "base/wrap.h"
#include "plot/gnuplot.h"

#include <string.h>

enum { TERMINAL_WIDTH = 100, TERMINAL_TABLE_WIDTH = 118 };

bg_doc *bg_doc_create(bg_doc_format format, bool shows_charts) {
    bg_doc *doc = g_new(bg_doc, 1);
    *doc = (bg_doc){format, shows_charts, g_string_new(NULL),
                    g_ptr_array_new_with_free_func((GDestroyNotify)bg_chart_free), false};
    return doc;
}

void bg_doc_free(bg_doc *doc) {
    if (!doc)
        return;
    g_string_free(doc->text, TRUE);
    g_ptr_array_unref(doc->charts);
    g_free(doc);
}

static void start_block(bg_doc *doc, bool is_item) {
    if (doc->text->len > 0 && !(is_item && doc->in_list))
        g_string_append_c(doc->text, '\n');
    doc->in_list = is_item;
}

// `marker` starts the first line, and `opening` is in bold.
G_GNUC_PRINTF(4, 0)
static void add_block(bg_doc *doc, const char *marker, const char *opening, const char *format,
                      va_list arguments) {
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    start_block(doc, *marker == '-');
    if (doc->format == BG_AS_MARKDOWN) {
        g_string_append(doc->text, marker);
        if (opening) {
            bg_append_markdown(g_string_append(doc->text, "**"), opening);
            g_string_append(doc->text, "** ");
        }
        bg_append_markdown(doc->text, text);
        g_string_append_c(doc->text, '\n');
        return;
    }
    g_autofree char *whole = g_strconcat(opening ? opening : "", opening ? " " : "", text, NULL);
    g_auto(GStrv) lines = bg_wrap(whole, TERMINAL_WIDTH - strlen(marker));
    for (char **line = lines; *line; line++)
        g_string_append_printf(doc->text, "%-*s%s\n", (int)strlen(marker),
                               line == lines ? marker : "", *line);
}

void bg_doc_heading(bg_doc *doc, int level, const char *format, ...) {
    static const char *const markers[] = {"# ", "## ", "### "};
    va_list arguments;
    va_start(arguments, format);
    add_block(doc, markers[level - 1], NULL, format, arguments);
    va_end(arguments);
}

void bg_doc_say(bg_doc *doc, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_block(doc, "", NULL, format, arguments);
    va_end(arguments);
}

void bg_doc_lead(bg_doc *doc, const char *opening, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_block(doc, "", opening, format, arguments);
    va_end(arguments);
}

void bg_doc_item(bg_doc *doc, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_block(doc, "- ", NULL, format, arguments);
    va_end(arguments);
}

void bg_doc_message(bg_doc *doc, const char *message) {
    g_autofree char *clean = bg_printable(message);
    g_autoptr(GRegex) code = g_regex_new(" `([^`<\\s][^`<]*)`", 0, 0, NULL);
    g_auto(GStrv) parts = g_regex_split(code, clean, 0);
    if (doc->format != BG_AS_MARKDOWN || !parts[0]) {
        bg_doc_item(doc, "%s", message);
        return;
    }
    start_block(doc, true);
    g_string_append(doc->text, "- ");
    for (size_t i = 0; parts[i]; i++) {
        if (i % 2)
            g_string_append_printf(doc->text, " `%s`", parts[i]);
        else
            bg_append_markdown(g_string_append(doc->text, i && *parts[i] == ' ' ? " " : ""),
                               parts[i]);
    }
    g_string_append_c(doc->text, '\n');
}

void bg_doc_code(bg_doc *doc, const char *line) {
    g_autofree char *clean = bg_printable(line);
    // Indented code would be read as part of a list just above it.
    if (doc->in_list && doc->format == BG_AS_MARKDOWN)
        g_string_append(doc->text, "\n&nbsp;\n");
    start_block(doc, false);
    g_string_append_printf(doc->text, "    %s\n", clean);
}

void bg_doc_code_lines(bg_doc *doc, const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    bg_doc_code(doc, lines[0]);
    for (char **line = lines + 1; *line; line++) {
        g_autofree char *clean = bg_printable(*line);
        g_string_append_printf(doc->text, "    %s\n", clean);
    }
}

void bg_doc_table(bg_doc *doc, bg_grid *table) {
    if (bg_grid_rows(table) > 0) {
        start_block(doc, false);
        if (doc->format == BG_AS_MARKDOWN)
            bg_grid_to_markdown(table, doc->text);
        else
            bg_grid_to_terminal(table, TERMINAL_TABLE_WIDTH, doc->text);
    }
    bg_grid_free(table);
}

void bg_doc_extra_chart(bg_doc *doc, bg_chart *chart) {
    if (!chart)
        return;
    // Names that differ only in what a file's name leaves out would overwrite each other.
    for (guint i = 0; i < doc->charts->len; i++)
        if (g_str_equal(((const bg_chart *)doc->charts->pdata[i])->name, chart->name)) {
            g_autofree char *taken = chart->name;
            chart->name = g_strdup_printf("%s-%u", taken, doc->charts->len);
        }
    g_ptr_array_add(doc->charts, chart);
}

void bg_doc_chart(bg_doc *doc, bg_chart *chart) {
    bg_doc_extra_chart(doc, chart);
    if (!chart || !doc->shows_charts)
        return;
    start_block(doc, false);
    bg_append_markdown(g_string_append(doc->text, "!["), chart->title);
    g_string_append_printf(doc->text, "](%s/%s.png)\n", BG_CHART_FOLDER, chart->name);
}
