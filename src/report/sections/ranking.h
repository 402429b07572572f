// Charts of horizontal bars.
#pragma once

#include "report/doc/doc.h"
#include "report/words.h"

// More rows than this would not fit a page. The subtitle says how many were left out.
enum { BG_MOST_CHARTED_ROWS = 12 };

typedef struct {
    bool shown;
    double to;        // from the chart's origin; cut to the axis if infinite
    double low, high; // the whisker; NaN for none
    bg_word text;
} bg_bar;

typedef struct {
    const char *label;
    double weight; // rows are ranked by it, heaviest first
    size_t index;  // the caller's
    bg_bar bars[2];
} bg_ranked;

typedef struct {
    const char *name, *title, *subtitle;
    const char *axis_label, *unit;
    double origin;
    const char *keys[2]; // none for one plain series
} bg_ranking;

void bg_rank(bg_ranked *rows, size_t count);
bg_chart *bg_ranking_chart(const bg_study *study, bg_ranking about, const bg_ranked *rows,
                           size_t count);

// A sentence to follow another, about a table that is cut short; empty if it is not.
const char *bg_top_rows_note(const bg_study *study, size_t shown, size_t count);

bg_bar bg_bar_of_estimate(bg_estimate estimate, bg_word text);
