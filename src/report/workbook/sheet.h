// Sheets, cells and formulas. A formula is built together with its value, which is stored beside it
// for the programs that show a workbook without calculating.
#pragma once

#include "base/diag.h"
#include "base/pool.h"

#include <xlsxwriter.h>

// A style is one way to show a number, with any of the flags.
enum {
    BG_SHOW_ANY,
    BG_SHOW_AMOUNT, // whole, with a negative in brackets
    BG_SHOW_COUNT,
    BG_SHOW_DECIMALS,
    BG_SHOW_FACTOR,
    BG_SHOW_PERCENT,
    BG_SHOW_FINE_PERCENT,
    BG_SHOW_TEXT, // also the mask of these. Text in any but the first lines up with numbers

    BG_INK_INPUT = 1 << 3,  // formulas follow it
    BG_INK_RECORD = 1 << 4, // from the model, and not to be changed
    BG_CELL_BOLD = 1 << 5,
    BG_CELL_SHADED = 1 << 6,
    BG_CELL_WRAPPED = 1 << 7,
    BG_CELL_LEFT = 1 << 8,
    BG_CELL_TITLE = 1 << 9,
    BG_CELL_INDENTED = 1 << 10,
    BG_CELL_STYLES = 1 << 11
};
typedef unsigned bg_style;

typedef struct {
    bg_pool *pool;
    GPtrArray *sheets;
    char *path, *draft;
    lxw_workbook *file;
    lxw_format *formats[BG_CELL_STYLES];
    lxw_error error; // the first
} bg_book;

typedef struct {
    bg_book *book;
    lxw_worksheet *page;
    const char *name, *prefix;
    GPtrArray *values; // for each column, a GArray of doubles
    GArray *widths;    // of the columns, in letters
    GArray *wrapped;   // of bg_wrapped_text
} bg_sheet;

typedef struct {
    int row, column, columns;
    size_t letters;
} bg_wrapped_text;

// NULL after an error. The file appears, whole, only when the book is closed.
bg_book *bg_book_open(const char *folder, const char *name, bg_diag *diag);
// Frees it too.
bg_status bg_book_close(bg_book *book, bg_diag *diag);

// The name is cut down to what a tab can hold, and must differ from the others even so. The title
// and the note take the first two rows.
bg_sheet *bg_sheet_add(bg_book *book, const char *name, const char *title, const char *note);
enum { BG_FIRST_FREE_ROW = 2 };
// Every column that holds wrapped text needs one.
void bg_sheet_widths(bg_sheet *sheet, int first, int last, double width);
// Keeps so many rows and columns in view, on the screen and on each printed page.
void bg_sheet_freeze(bg_sheet *sheet, int rows, int columns, int pages_wide);

// A rectangle. With no sheet it is not there, and adds up to nothing.
typedef struct {
    bg_sheet *sheet;
    int row, column, rows, columns;
} bg_cells;

static inline bg_cells bg_cell(bg_sheet *sheet, int row, int column) {
    return (bg_cells){sheet, row, column, 1, 1};
}

static inline bg_cells bg_cells_down(bg_cells from, int skipped, int rows) {
    return (bg_cells){from.sheet, from.row + skipped, from.column, rows, from.columns};
}

// Of the first column, so many rows down.
double bg_cell_value(bg_cells cells, int row);
// "'Years'!B4:B9", and "'Years'!$B$4:$B$9", which stays put when a formula is copied.
const char *bg_address(bg_cells cells);
const char *bg_anchor(bg_cells cells);

// With no text it is nothing, and is left out of a sum.
typedef struct {
    const char *text;
    double value;
    bool has_terms;
} bg_formula;
#define BG_NO_FORMULA ((bg_formula){0})

// It must be safe to subtract without brackets. Users' text has no place in it.
bg_formula bg_formula_of(bg_book *book, double value, const char *format, ...) G_GNUC_PRINTF(3, 4);
bg_formula bg_sum(bg_cells cells);
bg_formula bg_sum_of_products(bg_cells amounts, bg_cells weights);
// Of the amounts whose key is the value of that cell.
bg_formula bg_sum_where(bg_cells keys, bg_cells key, bg_cells amounts);
bg_formula bg_plus(bg_book *book, bg_formula a, bg_formula b);
bg_formula bg_minus(bg_book *book, bg_formula a, bg_formula b);

// Each returns the cell. Text is never taken for a formula; NULL and NaN leave the cell empty.
bg_cells bg_put_text(bg_cells at, const char *text, bg_style style);
bg_cells bg_put_number(bg_cells at, double number, bg_style style);
bg_cells bg_put_formula(bg_cells at, bg_formula formula, bg_style style);
// For one whose result may be words. If `words` is NULL, it is the formula's number.
bg_cells bg_put_answer(bg_cells at, bg_formula formula, const char *words, bg_style style);
// Wrapped across the cells of one row.
void bg_put_paragraph(bg_cells at, const char *text);

void bg_put_heading(bg_cells at, const char *title, bool of_numbers);
// Rightwards. Titles are separated by '|', and one that starts with '>' is of numbers.
void bg_put_headings(bg_cells at, const char *titles);
