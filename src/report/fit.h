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

// An entry of a scenario's `demand`, for the caller to free.
char *bg_demand_row_text(const bg_history *history, const bg_demand *demand);
// "[0.5, 0.8, ...]", likewise.
char *bg_profile_text(const double bands[BG_BANDS]);

// The yearly change that the walk's drift amounts to.
bg_walk_quantity bg_yearly_change(const bg_walk *walk);

void bg_show_fit(bg_doc *doc, const bg_history *history);
// NULL if there is nothing to draw.
bg_chart *bg_fit_chart(const bg_history *history);
// fit_demand.c
void bg_show_demands(bg_doc *doc, const bg_history *history);
// A table of estimates, and its rows.
bg_grid *bg_fit_estimates(void);
void bg_fit_add_estimate(bg_grid *table, const char *name, bg_estimate estimate, const char *unit);
void bg_fit_add_rate(bg_grid *table, const char *name, bg_estimate rate);
// fit_load_chart.c. `suffix` tells the charts of a bill's classes apart.
bg_chart *bg_load_chart(const bg_history *history, const bg_demand *demand, const char *suffix);
bg_chart *bg_duration_chart(const bg_demand *demand, const char *suffix);
// A day's place on an axis of months.
double bg_months_since(int start, double day);

char *bg_fit_json(const bg_history *history, const bg_diag *diag);

static inline const char *bg_history_unit(const bg_history *history) {
    return history->percent ? BG_PERCENT : BG_PLAIN;
}
