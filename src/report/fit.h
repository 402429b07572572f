// A fitted history, as lines to paste, as text, as a chart and as JSON.
#pragma once

#include "history/history.h"
#include "report/doc/doc.h"

// Longer lists of values are shortened to this many.
enum { BG_MOST_VALUES_PASTED = 100 };

typedef struct {
    const char *key; // the field, or NULL if only the user knows it
    char *value;
} bg_fit_line;

typedef struct {
    size_t count; // 0 if the data say too little
    bg_fit_line at[2];
    bool shortened;
} bg_fit_lines;

bg_fit_lines bg_fit_lines_of(const bg_history *history);
void bg_fit_lines_clear(bg_fit_lines *lines);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(bg_fit_lines, bg_fit_lines_clear)
// "KEY: VALUE", for the caller to free.
char *bg_fit_line_text(bg_fit_line line);

// The yearly change in price that the walk's drift amounts to.
bg_walk_quantity bg_price_trend(const bg_walk *walk);

void bg_show_fit(bg_doc *doc, const bg_history *history);
// NULL if there is nothing to draw.
bg_chart *bg_fit_chart(const bg_history *history);
char *bg_fit_json(const bg_history *history, const bg_diag *diag);

static inline const char *bg_history_unit(const bg_history *history) {
    return history->percent ? BG_PERCENT : BG_PLAIN;
}
