// A user's own records, read and fitted: a column of values, a price series, a log or a bill.
#pragma once

#include "csv/sheet.h"
#include "history/demand.h"
#include "sampling/fit.h"

typedef enum {
    BG_HISTORY_VALUES,
    BG_HISTORY_PRICES,
    BG_HISTORY_NVIDIA_SMI,
    BG_HISTORY_SACCT,
    BG_HISTORY_LOAD,
    BG_HISTORY_BILL,
    BG_HISTORY_KINDS // in a request: whichever the file shows
} bg_history_kind;

extern const char *const BG_HISTORY_KIND_NAMES[BG_HISTORY_KINDS];

enum { BG_USUAL_GPUS_PER_NODE = 8 };

typedef struct {
    const char *file;
    const char *column, *date_column; // NULL to find them; a date column of "none" is none
    const char *const *conditions;    // COLUMN=VALUE
    size_t condition_count;
    bg_history_kind kind;
    bg_date_order dates;
    bg_decimal_mark decimal;
    double gpus, gpus_per_node, shards; // each 0 if not stated
    size_t page_size;                   // 0 for the usual
} bg_history_request;

// Its value is amount / basis. Those are GPU-hours used and available, where the capacity is known;
// a bill's total and 1; or else a sum and what it is averaged over.
typedef struct {
    int month; // as in base/calendar.h
    double amount, basis;
    double rows;      // of the file, where each belongs to one month
    double gpu_hours; // of a log
    bool partial;     // and so left out of the fit
} bg_history_month;

// What a bill charges for one class of GPU in one month.
typedef struct {
    const char *gpu; // NULL if the bill names none
    int month;
    double gpu_hours, cost;
} bg_class_month;

typedef struct {
    bg_history_kind kind;
    bg_sheet *sheet; // of a log or a bill, only the first page
    bg_row_counts rows;
    const char *name;     // of what was fitted
    bool percent;         // the values are fractions, to be shown as percentages
    bool has_capacity;    // the values are a log's utilization
    const char *currency; // of a bill; "" if it names none
    double gpus_per_node;
    GPtrArray *notes;     // sentences on what was done
    GArray *months;       // of bg_history_month; empty if rows are taken as they are
    GArray *class_months; // of bg_class_month, by class and then by month
    GPtrArray *demands;   // of bg_demand: one for a log, and one for each class in a bill
    GArray *values;       // what was fitted, in order of time if there are dates
    GArray *days;         // of a price series: each value's day, as in base/calendar.h
    bool too_few;
    bg_fit fit;    // of all but a price series
    bool has_walk; // false if a price series says too little
    bg_walk walk;  // of the prices' logarithm
} bg_history;

// NULL after an error.
bg_history *bg_history_fit(const bg_history_request *request, bg_diag *diag);
void bg_history_free(bg_history *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(bg_history, bg_history_free)

static inline bool bg_history_is_log(const bg_history *history) {
    return history->kind == BG_HISTORY_NVIDIA_SMI || history->kind == BG_HISTORY_SACCT ||
           history->kind == BG_HISTORY_LOAD;
}

// Otherwise a demand row says all that the spread of the monthly values would.
static inline bool bg_history_shows_spread(const bg_history *history) {
    return history->has_capacity || (!bg_history_is_log(history) && history->demands->len == 0);
}
