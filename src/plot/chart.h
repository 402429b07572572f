// A chart: a script from plots/, with its data and words put in front as gnuplot variables.
// Users' text only ever enters as a quoted string, and data blocks hold only numbers.
#pragma once

#include "base/diag.h"

#include <math.h>

// Sizes are in the pixels of an SVG at full size.
enum { BG_CHART_WIDTH = 760, BG_CHARACTER_WIDTH = 8 };

typedef struct {
    char *name, *title;
    const char *script;
    GString *settings, *data;
    GPtrArray *arrays;
    int plot_height, left, rows, row_height;
    double x_low, x_high;
} bg_chart;

// `name` must be safe as a file's name. `title` states the finding; `subtitle` says what is drawn.
bg_chart *bg_chart_create(const char *name, const char *script, const char *title,
                          const char *subtitle);
void bg_chart_free(bg_chart *chart);

void bg_chart_number(bg_chart *chart, const char *variable, double number);
void bg_chart_text(bg_chart *chart, const char *variable, const char *text);

// Each adds an element to a gnuplot array. ARRAY_count says how many it has.
void bg_chart_push_number(bg_chart *chart, const char *name, double number);
void bg_chart_push_text(bg_chart *chart, const char *name, const char *text);

// Adds one data set to $data. Sets are numbered from 0, for gnuplot's `index`.
void bg_chart_data(bg_chart *chart, const char *heading, const double *rows, size_t row_count,
                   size_t columns);

// The same for a square grid, by rows, as gnuplot needs it for contours.
void bg_chart_grid(bg_chart *chart, const char *heading, const double *cells, size_t side,
                   size_t columns);

// An entry of the key, in the order in which the script draws them.
void bg_chart_key(bg_chart *chart, const char *format, ...) G_GNUC_PRINTF(2, 3);
// A vertical line, named in the key. It is left out if it is off the x axis, which must come first.
void bg_chart_mark(bg_chart *chart, double at, const char *format, ...) G_GNUC_PRINTF(3, 4);
// The label of the next row of a chart of horizontal bars. It makes the chart taller.
void bg_chart_row(bg_chart *chart, const char *label);

typedef struct {
    double low, high;
    const char *label;
    const char *unit, *currency; // as in base/format.h
    int start_month;             // as in base/calendar.h, for an axis of dates; else 0
    bool in_months;              // ticks fall on quarters and years
    bool bare;                   // no ticks
} bg_axis;

void bg_chart_axis(bg_chart *chart, char which, bg_axis axis);

// Widens an axis to take in a value, if it is finite. Start with BG_EMPTY_RANGE.
void bg_axis_include(bg_axis *axis, double value);
void bg_axis_pad(bg_axis *axis, double share);
#define BG_EMPTY_RANGE .low = INFINITY, .high = -INFINITY

// A file that gnuplot runs on its own. `missing` has the characters, none of them ASCII, that only
// the SVG can show.
char *bg_chart_source(const bg_chart *chart, const char *missing);
#define BG_CHART_SIGNATURE "# A buygate chart."
