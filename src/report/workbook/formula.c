// Formulas, each with its value.
#include "report/workbook/sheet.h"

static const char *address_of(bg_cells cells, bool anchored) {
    char text[LXW_MAX_CELL_RANGE_LENGTH];
    const lxw_row_t top = (lxw_row_t)cells.row, bottom = top + (lxw_row_t)cells.rows - 1;
    const lxw_col_t left = (lxw_col_t)cells.column, right = (lxw_col_t)(left + cells.columns - 1);
    (anchored ? lxw_rowcol_to_range_abs : lxw_rowcol_to_range)(text, top, left, bottom, right);
    return bg_pool_adopt(cells.sheet->book->pool, g_strconcat(cells.sheet->prefix, text, NULL));
}

const char *bg_address(bg_cells cells) {
    return address_of(cells, false);
}

const char *bg_anchor(bg_cells cells) {
    return address_of(cells, true);
}

bg_formula bg_formula_of(bg_book *book, double value, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return (bg_formula){bg_pool_adopt(book->pool, text), value, false};
}

static bool is_empty(bg_cells cells) {
    return !cells.sheet || cells.rows == 0 || cells.columns == 0;
}

bg_formula bg_sum(bg_cells cells) {
    if (is_empty(cells))
        return BG_NO_FORMULA;
    double total = 0;
    for (bg_cells at = cells; at.column < cells.column + cells.columns; at.column++)
        for (int row = 0; row < cells.rows; row++)
            total += bg_cell_value(at, row);
    if (cells.rows * cells.columns == 1)
        return (bg_formula){bg_address(cells), total, false};
    return bg_formula_of(cells.sheet->book, total, "SUM(%s)", bg_address(cells));
}

bg_formula bg_sum_of_products(bg_cells amounts, bg_cells weights) {
    if (is_empty(amounts))
        return BG_NO_FORMULA;
    double total = 0;
    for (int row = 0; row < amounts.rows; row++)
        total += bg_cell_value(amounts, row) * bg_cell_value(weights, row);
    return bg_formula_of(amounts.sheet->book, total, "SUMPRODUCT(%s,%s)", bg_address(amounts),
                         bg_anchor(weights));
}

bg_formula bg_sum_where(bg_cells keys, bg_cells key, bg_cells amounts) {
    if (is_empty(amounts))
        return BG_NO_FORMULA;
    double total = 0;
    for (int row = 0; row < keys.rows; row++)
        total +=
            bg_cell_value(keys, row) == bg_cell_value(key, 0) ? bg_cell_value(amounts, row) : 0;
    return bg_formula_of(keys.sheet->book, total, "SUMIF(%s,%s,%s)", bg_anchor(keys),
                         bg_address(key), bg_anchor(amounts));
}

bg_formula bg_plus(bg_book *book, bg_formula a, bg_formula b) {
    if (!a.text || !b.text)
        return a.text ? a : b;
    bg_formula sum =
        bg_formula_of(book, a.value + b.value, "%s%s%s", a.text, *b.text == '-' ? "" : "+", b.text);
    sum.has_terms = true;
    return sum;
}

bg_formula bg_minus(bg_book *book, bg_formula a, bg_formula b) {
    if (!b.text)
        return a;
    bg_formula negated = bg_formula_of(book, -b.value, b.has_terms ? "-(%s)" : "-%s", b.text);
    negated.has_terms = true;
    return bg_plus(book, a, negated);
}
