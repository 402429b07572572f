// What the readers of each kind of history share.
#pragma once

#include "history/history.h"

#define BG_BUSY_COLUMN "utilization.gpu"
#define BG_TRES_COLUMN "AllocTRES"
#define BG_NVIDIA_SMI_COMMAND                                                                      \
    "nvidia-smi --format=csv -l 60 --query-gpu=timestamp,uuid,utilization.gpu"
#define BG_SACCT_COMMAND "sacct -a -S 2026-01-01 --parsable2 -o JobID,State,Start,End,AllocTRES"

enum { BG_HOURS_PER_DAY = 24, BG_SECONDS_PER_HOUR = 3600 };

typedef struct {
    double day; // as in base/calendar.h, with the time of day as its fraction
    double value;
    bg_record_line *row;
} bg_dated_value;

// Each reads the sheet and fits it. The first settles whether a column holds values or prices.
bg_status bg_history_read_column(bg_history *history, const bg_history_request *request,
                                 bg_diag *diag);
bg_status bg_history_read_nvidia_smi(bg_history *history, const bg_history_request *request,
                                     bg_diag *diag);
bg_status bg_history_read_sacct(bg_history *history, const bg_history_request *request,
                                bg_diag *diag);
bg_status bg_history_fit_prices(bg_history *history, const GArray *dated, bg_diag *diag);

// history_spread.c

// The series' values in order of time, skipping rows with no date. NULL after an error.
GArray *bg_history_date_values(bg_history *history, const bg_series *series, int date_column,
                               bg_date_order order, bg_diag *diag);
// "on 5 Jul 2027", or "from 5 Jul 2027 to 9 Aug 2027".
bg_word bg_history_span(double first_day, double last_day);
// The last month, after adding it if it is not there. Months must come in order.
bg_history_month *bg_history_month_at(bg_history *history, int month);
void bg_history_skip_partial_months(const bg_history *history, const GArray *dated);
// Fits the months that are not partial, or the values if there are no months.
void bg_history_fit_spread(bg_history *history, double low, double high, bg_diag *diag);

#define bg_history_note(history, ...)                                                              \
    g_ptr_array_add((history)->notes, g_strdup_printf(__VA_ARGS__))

static inline bg_place bg_history_place(const bg_history *history) {
    return (bg_place){history->sheet->file, 0, 0};
}
