// A user's own records, read and fitted: a column of values, a price series, or a log of GPU use.
#pragma once

#include "csv/sheet.h"
#include "sampling/fit.h"
#include "sampling/fit_walk.h"

typedef enum {
    BG_HISTORY_VALUES,
    BG_HISTORY_PRICES,
    BG_HISTORY_NVIDIA_SMI,
    BG_HISTORY_SACCT,
    BG_HISTORY_KINDS // in a request: whichever the file shows
} bg_history_kind;

extern const char *const BG_HISTORY_KIND_NAMES[BG_HISTORY_KINDS];

typedef struct {
    const char *file;
    const char *column, *date_column; // NULL to find them; a date column of "none" is none
    const char *const *conditions;    // COLUMN=VALUE
    size_t condition_count;
    bg_history_kind kind;
    bg_date_order dates;
    bg_decimal_mark decimal;
    double gpus; // 0 if not stated
} bg_history_request;

typedef struct {
    int month;            // as in base/calendar.h
    double amount, basis; // GPU-hours used and available, or the sum and the number of readings
    bool partial;         // and so left out of the fit
} bg_history_month;

typedef struct {
    bg_history_kind kind;
    bg_sheet *sheet;
    const char *name; // of what was fitted
    bool percent;     // the values are fractions, to be shown as percentages
    GPtrArray *notes; // sentences on what was done
    GArray *months;   // of bg_history_month; empty if rows are taken as they are
    GArray *values;   // what was fitted, in order of time if there are dates
    GArray *days;     // of a price series: each value's day, as in base/calendar.h
    bool too_few;     // a warning says so
    bg_fit fit;       // of all but a price series
    bool has_walk;    // false if a price series says too little
    bg_walk walk;     // of the prices' logarithm
} bg_history;

// NULL after an error.
bg_history *bg_history_fit(const bg_history_request *request, bg_diag *diag);
void bg_history_free(bg_history *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(bg_history, bg_history_free)

static inline bool bg_history_is_usage(const bg_history *history) {
    return history->kind == BG_HISTORY_NVIDIA_SMI || history->kind == BG_HISTORY_SACCT;
}
