// What happened in each month, from a CSV file.
#pragma once

#include "csv/sheet.h"
#include "tco/scenario.h"

typedef enum { BG_HOURS_USED, BG_CASH_PAID, BG_RENT_SEEN, BG_ACTUAL_COUNT } bg_actual;
// The columns' names.
extern const char *const BG_ACTUAL_KEYS[BG_ACTUAL_COUNT];

typedef struct {
    const char *file;
    bg_date_order dates;
    bg_decimal_mark decimal;
} bg_actuals_request;

typedef struct {
    double of[BG_ACTUAL_COUNT][BG_MOST_MONTHS]; // NaN where it was not given
    int today;                                  // the first month that is not over
    const char *account;                        // of the file's rows, as a sentence
} bg_actuals;

bg_status bg_actuals_read(const bg_actuals_request *request, const bg_scenario *scenario,
                          bg_actuals *actuals, bg_pool *pool, bg_diag *diag);

// The latest month before `end` that has the figure, or -1.
int bg_latest_given(const bg_actuals *actuals, bg_actual which, int end);
