// CSV files as spreadsheets and tools write them. Every row is either used or accounted for.
#pragma once

#include "base/calendar.h"
#include "base/diag.h"
#include "base/pool.h"

enum {
    BG_LARGEST_SHEET = 256 << 20,
    BG_MOST_SHEET_LINES = 10000000,
    BG_MOST_SHEET_CELLS = 50000000
};

typedef struct {
    int line;
    size_t count;
    const char **cells;
    const char *skipped; // why, or NULL for a row in use
} bg_record_line;

typedef struct {
    bg_pool *pool;
    const char *file;
    char delimiter;
    bool unquoted; // a quote is a character like any other
    bg_record_line header;
    size_t row_count;
    bg_record_line *rows;
} bg_sheet;

// The header is the first line with a column called `known_column`, and the delimiter is the one
// that makes it so. With no such name, it is the first of the widest lines. NULL after an error.
bg_sheet *bg_sheet_parse(const char *text, const char *file, const char *known_column,
                         bg_diag *diag);
void bg_sheet_free(bg_sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(bg_sheet, bg_sheet_free)

// One page of a longer file. Pages after the first give it as `first`, and share its header. If
// `rest` is not NULL more will follow, and it is set to the start of a row that has not yet ended.
bg_sheet *bg_sheet_parse_first(const char *text, const char *file, const char *known_column,
                               const char **rest, bg_diag *diag);
bg_sheet *bg_sheet_parse_next(const bg_sheet *first, const char *text, int line, const char **rest,
                              bg_diag *diag);

// Skips rows such as "Service total" too, and returns the sheet, which may be NULL. A scenario's
// own files keep them, as they did in the runs that have been stored.
bg_sheet *bg_sheet_without_subtotals(bg_sheet *sheet);

// Refuses a header that is really the first row of data.
bg_status bg_sheet_check_header(const bg_sheet *sheet, bg_diag *diag);
bool bg_sheet_has_column(const char *text, const char *name);
// A hint at the column that `written` meant, for the caller to free.
char *bg_sheet_choices(const bg_record_line *header, const char *written);

// Names match in any letter case, and without a unit in brackets. -1 if there is none.
int bg_sheet_find(const bg_sheet *sheet, const char *name);
// The same, but refusing a name that is missing or that two columns have.
int bg_sheet_column(const bg_sheet *sheet, const char *name, bg_diag *diag);

static inline const char *bg_cell(const bg_record_line *row, int column) {
    return column >= 0 && (size_t)column < row->count ? row->cells[column] : "";
}

static inline bg_place bg_row_place(const bg_sheet *sheet, const bg_record_line *row) {
    return (bg_place){sheet->file, row->line, 0};
}

size_t bg_filled_cells(const bg_record_line *row);

// sheet_rows.c

// Skips the rows that hold no data, and refuses one that is too long. Parsing ends with this.
bg_status bg_sheet_sort_rows(bg_sheet *sheet, bg_diag *diag);

// Skips the rows in which COLUMN is not VALUE, on one page or on many.
typedef struct bg_row_filter bg_row_filter;
// NULL after an error.
bg_row_filter *bg_row_filter_create(const bg_sheet *sheet, const char *condition, bg_diag *diag);
void bg_row_filter_apply(bg_row_filter *filter, bg_sheet *page);
// Refuses a filter that has kept no row.
bg_status bg_row_filter_check(const bg_row_filter *filter, bg_diag *diag);
void bg_row_filter_free(bg_row_filter *filter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(bg_row_filter, bg_row_filter_free)
// All of that, for a whole sheet.
bg_status bg_sheet_filter(bg_sheet *sheet, const char *condition, bg_diag *diag);

typedef struct {
    char *reason;
    size_t count;
} bg_skipped_rows;

// What became of a file's rows. It starts as zeros.
typedef struct {
    size_t used, skipped;
    GArray *reasons; // of bg_skipped_rows; NULL if there are none
    int header_line;
} bg_row_counts;

void bg_row_counts_add(bg_row_counts *account, const bg_sheet *page);
// For rows that were counted as used, and are not after all.
void bg_row_counts_skip(bg_row_counts *account, const char *reason, size_t count);
// "Used 68 rows and skipped 3: 2 with no value, 1 repeating the header."
char *bg_row_counts_text(const bg_row_counts *account);
void bg_row_counts_clear(bg_row_counts *account);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(bg_row_counts, bg_row_counts_clear)

size_t bg_sheet_skipped(const bg_sheet *sheet);
// The text of a whole sheet's account.
char *bg_sheet_account(const bg_sheet *sheet);

// columns.c

typedef enum { BG_DECIMAL_UNKNOWN, BG_DECIMAL_POINT, BG_DECIMAL_COMMA } bg_decimal_mark;

// The sheet owns the arrays.
typedef struct {
    size_t count;
    double *values;
    bg_record_line **rows;
    bool percent; // the column is in percent, and the values have been divided by 100
    bool money;
    const char *unit; // written after the numbers, or ""
} bg_series;

// A column that is read a cell at a time. Set the first two members, and leave the rest as zeros.
typedef struct {
    int column;
    bg_decimal_mark mark;
    size_t count;
    bool percent;
    const char *currency; // NULL if none was written
    bg_word unit;
} bg_number_column;

// Comes before reading each page.
bg_status bg_sheet_settle_mark(const bg_sheet *sheet, bg_number_column *numbers, bg_diag *diag);
// NaN for a blank cell, and where the column is -1.
bg_status bg_sheet_number(const bg_sheet *page, const bg_record_line *row,
                          bg_number_column *numbers, double *value, bg_diag *diag);
// Warns of a few values that are many times all the others, which are in `rows` if it is not NULL.
void bg_warn_of_stray_values(const bg_sheet *sheet, const char *title, const double *values,
                             bg_record_line *const *rows, size_t count, bg_diag *diag);

// Skips rows with no value, refuses any other that is not a number, and warns of likely slips.
bg_status bg_sheet_numbers(bg_sheet *sheet, const char *name, bg_decimal_mark mark,
                           bg_series *series, bg_diag *diag);
// Its two halves, for a caller that drops some of the values in between.
bg_status bg_sheet_read_numbers(bg_sheet *sheet, const char *name, bg_decimal_mark mark,
                                bg_series *series, bg_diag *diag);
void bg_sheet_warn_of_slips(const bg_sheet *sheet, int column, const bg_series *series,
                            bg_diag *diag);

bool bg_cell_is_blank(const char *cell);
// With either decimal mark, and perhaps a unit.
bool bg_cell_is_number(const char *cell);

// dates.c

enum { BG_FIRST_YEAR = 1990, BG_LAST_YEAR = 2099 };

// The column called `name`; none (-1) if that is "none"; or, if it is NULL, the one column of dates
// that there may be besides `except`.
bg_status bg_sheet_date_column(const bg_sheet *sheet, const char *name, int except, int *column,
                               bg_diag *diag);
bool bg_cell_is_date(const char *cell);
// The one order of day and month that the column's dates allow, or else `order`.
bg_status bg_sheet_date_order(const bg_sheet *sheet, int column, bg_date_order *order,
                              bg_diag *diag);
// A cell as a day of base/calendar.h, with the time of day as its fraction. NaN if it is blank.
bg_status bg_sheet_day(const bg_sheet *sheet, const bg_record_line *row, int column,
                       bg_date_order order, double *day, bg_diag *diag);

// The same, and NaN too for a cell that is not a date.
double bg_cell_day(const char *cell, bg_date_order order);

int bg_month_of_day(double day);
double bg_first_day_of(int month);
// "5 Jul 2027"
bg_word bg_day_name(double day);
