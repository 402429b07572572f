// A log of readings, each of one series at one time: a GPU's work, or a team's GPUs. It keeps each
// series' mean in each hour, so memory does not grow with how often they were read.
#pragma once

#include "history/readers.h"

// The sums over all series, in each hour from `first`.
typedef struct {
    int first, count;
    double *sum;     // NaN in an hour with no reading
    double *known;   // the series that have a reading
    double *unknown; // those that have only blanks
} bg_gauge_totals;

void bg_gauge_totals_clear(bg_gauge_totals *totals);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(bg_gauge_totals, bg_gauge_totals_clear)

typedef struct bg_gauges bg_gauges;

bg_gauges *bg_gauges_create(void);
void bg_gauges_free(bg_gauges *gauges);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(bg_gauges, bg_gauges_free)

// A row's series is named by its cells in the columns `labels`, and by the column of the reading.
// A value of NaN is a blank.
bg_status bg_gauges_add(bg_gauges *gauges, const bg_sheet *page, const bg_record_line *row,
                        const GArray *labels, int column, double day, double value, bg_diag *diag);
size_t bg_gauges_series(const bg_gauges *gauges);

// Over the hours of `within`, or else from the first reading to the last. If series are read in
// step, one that is missing from some of an hour's readings was not there, and counts for less.
bg_gauge_totals bg_gauges_total(const bg_gauges *gauges, const bg_gauge_totals *within,
                                bool in_step);

// The dates of a log, and how many of its rows are in use in each month.
typedef struct {
    int column;
    bg_date_order order;
    size_t rows[12 * (BG_LAST_YEAR + 1 - BG_FIRST_YEAR)];
} bg_log_clock;

// Skips a row with no date, whose day is NaN. A row with no reading may have any text for a date,
// as the last line of a log that is still being written does.
bg_status bg_log_clock_read(const bg_log_clock *clock, const bg_sheet *page, bg_record_line *row,
                            double *day, bg_diag *diag);
size_t *bg_log_clock_rows(bg_log_clock *clock, int month);
