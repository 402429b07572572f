// A report as it is being written. The same calls make a terminal's text or Markdown, and
// everything passed in is plain text.
#pragma once

#include "plot/chart.h"
#include "report/doc/grid.h"

typedef enum { BG_FOR_TERMINAL, BG_AS_MARKDOWN } bg_doc_format;

typedef struct {
    bg_doc_format format;
    bool shows_charts;
    GString *text;
    GPtrArray *charts; // to be drawn, whether or not they are shown
    bool in_list;
} bg_doc;

bg_doc *bg_doc_create(bg_doc_format format, bool shows_charts);
void bg_doc_free(bg_doc *doc);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(bg_doc, bg_doc_free)

void bg_doc_heading(bg_doc *doc, int level, const char *format, ...) G_GNUC_PRINTF(3, 4);
void bg_doc_say(bg_doc *doc, const char *format, ...) G_GNUC_PRINTF(2, 3);
// A paragraph that opens in bold.
void bg_doc_lead(bg_doc *doc, const char *opening, const char *format, ...) G_GNUC_PRINTF(3, 4);
void bg_doc_item(bg_doc *doc, const char *format, ...) G_GNUC_PRINTF(2, 3);
// An item that is one of the program's messages, whose `quoted settings` are shown as code.
void bg_doc_message(bg_doc *doc, const char *message);
// One line, to be copied as it is.
void bg_doc_code(bg_doc *doc, const char *line);
// The same for several lines.
void bg_doc_code_lines(bg_doc *doc, const char *text);

// These take over their argument. A table with no rows, or a NULL chart, adds nothing.
void bg_doc_table(bg_doc *doc, bg_grid *table);
void bg_doc_chart(bg_doc *doc, bg_chart *chart);
// Drawn for those who want it, but not shown: a table beside it says the same.
void bg_doc_extra_chart(bg_doc *doc, bg_chart *chart);

// One page that fetches nothing: the charts in `folder` are put inside it.
char *bg_doc_to_html(const bg_doc *doc, const char *title, const char *folder);
// What goes inside that page's <body>.
char *bg_doc_to_html_body(const bg_doc *doc, const char *folder);
