// The workbook's sheets, and where each puts the cells that the others use.
#pragma once

#include "report/words.h"
#include "report/workbook/sheet.h"

// What an option's sheet can have by month. A line of tco/lines.h is its own number.
enum {
    BG_COLUMN_HOURS = BG_LINES_AND_MEMOS, // for each source
    BG_COLUMN_ALL_HOURS = BG_COLUMN_HOURS + BG_HOUR_SOURCES,
    BG_COLUMN_MONTH,
    BG_COLUMN_AT_START,
    BG_COLUMN_AT_END,
    BG_COLUMN_CASH,
    BG_COLUMN_SALES, // as a cost, so negative
    BG_COLUMN_SALE_TAX,
    BG_COLUMN_START_FACTOR,
    BG_COLUMN_END_FACTOR,
    BG_COLUMN_BORROWED,
    BG_COLUMN_OWED,
    BG_COLUMN_SIGNED_FOR,
    BG_COLUMN_GAIN,
    BG_COLUMN_DEDUCTIONS,
    BG_COLUMN_DEFERRED,
    BG_COLUMN_KINDS
};

typedef struct {
    bg_cells time, proceeds, month, gain, factor, tax, tax_month;
} bg_sale_cells;

typedef struct {
    const bg_option *option;
    const bg_account *account;
    bg_sheet *sheet;
    bg_cells tax_rate, first_taxed; // not there unless it pays tax within the horizon
    bg_sale_cells sales;
    bg_cells by_month[BG_COLUMN_KINDS];
    bg_cells present[BG_COLUMN_KINDS]; // of those that make up the cost
    bg_cells npv, npv_before_tax;      // over the baseline
} bg_option_cells;

// A formula whose result is `words`, unless that is NULL.
typedef struct {
    bg_formula formula;
    const char *words;
} bg_answer;

typedef struct {
    const bg_study *study;
    const bg_scenario *scenario;
    bg_book *book;
    double amount_width; // of a column that any total fits
    bg_sheet *summary;
    int summary_row; // the next free one
    bg_cells discount_rate;
    bg_option_cells *options, *candidate, *baseline;
    bg_cells times, gains; // the dated cash flows
    bg_answer irr, irr_meaning, payback;
} bg_workbook;

// summary.c
void bg_fill_rates(bg_workbook *self);
void bg_fill_summary(bg_workbook *self);
// What an amount at that time, in months, counts for.
bg_formula bg_discount_factor(const bg_workbook *self, bg_formula time);

// hardware.c
bool bg_has_hardware(const bg_workbook *self);
void bg_fill_hardware(bg_workbook *self, bg_sheet *sheet);

// months.c
void bg_fill_months(const bg_workbook *self, bg_option_cells *of);
const char *bg_column_title(int kind);
// Over some months.
bg_formula bg_column_sum(const bg_option_cells *of, int kind, int first, int count);
bg_formula bg_lines_sum(const bg_option_cells *of, bool (*counts)(bg_line), int first, int count);

// totals.c
void bg_fill_options(bg_workbook *self, bg_sheet *sheet);
void bg_fill_years(const bg_workbook *self, bg_sheet *sheet);

// flows.c
void bg_fill_flows(bg_workbook *self, bg_sheet *sheet);
void bg_fill_payback(bg_workbook *self, bg_sheet *sheet);

// irr.c
void bg_fill_irr(bg_workbook *self, bg_sheet *sheet);
// What stands for the rate where there is not just one; else NULL.
const char *bg_irr_stand_in(bg_irr_kind kind);

// assumptions.c
void bg_fill_assumptions(const bg_workbook *self, bg_sheet *sheet);
// How to show numbers of that unit and about that size.
bg_style bg_style_for(const char *unit, double size);
// "$ per GPU-hour"; empty for a plain number or a share.
const char *bg_unit_words(const bg_workbook *self, const char *unit);

// plans.c
static inline bool bg_has_plans(const bg_study *study) {
    return study->summaries && bg_study_is_uncertain(study);
}
void bg_add_percentiles(const bg_workbook *self);
bg_status bg_add_sample_plans(const bg_workbook *self, bg_diag *diag);
