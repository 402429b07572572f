// Writing cells, in their styles.
#include "base/text.h"
#include "report/workbook/sheet.h"

#include <math.h>
#include <string.h>

static lxw_format *format_of(bg_book *book, bg_style style) {
    // The currency is users' text, so it is in the notes and not in these.
    static const char *const numbers[] = {"General",  "#,##0_);(#,##0);\"–\"_)",
                                          "#,##0_)",  "#,##0.00_);(#,##0.00)",
                                          "0.0000_)", "0.0%_)",
                                          "0.00#%_)", "@"};
    if (book->formats[style])
        return book->formats[style];
    lxw_format *format = book->formats[style] = workbook_add_format(book->file);
    if (style & BG_SHOW_TEXT)
        format_set_num_format(format, numbers[style & BG_SHOW_TEXT]);
    if (style & (BG_INK_INPUT | BG_INK_RECORD))
        format_set_font_color(format, style & BG_INK_INPUT ? 0x0000FF : 0x595959);
    if (style & (BG_CELL_BOLD | BG_CELL_TITLE))
        format_set_bold(format);
    if (style & BG_CELL_TITLE)
        format_set_font_size(format, 14);
    if (style & BG_CELL_SHADED)
        format_set_bg_color(format, style & BG_INK_INPUT ? 0xFFF2CC : 0xE3E9F1);
    if (style & BG_CELL_WRAPPED)
        format_set_text_wrap(format);
    if (style & BG_CELL_INDENTED)
        format_set_indent(format, 1);
    format_set_align(format, LXW_ALIGN_VERTICAL_TOP);
    format_set_align(format,
                     style & (BG_CELL_LEFT | BG_CELL_TITLE) ? LXW_ALIGN_LEFT : LXW_ALIGN_RIGHT);
    return format;
}

static bg_cells written(bg_cells at, lxw_error error) {
    if (!at.sheet->book->error)
        at.sheet->book->error = error;
    return at;
}

static void remember(bg_cells at, double value) {
    GPtrArray *columns = at.sheet->values;
    while (columns->len <= (guint)at.column)
        g_ptr_array_add(columns, g_array_new(FALSE, TRUE, sizeof(double)));
    GArray *column = columns->pdata[at.column];
    g_array_set_size(column, MAX(column->len, (guint)at.row + 1));
    g_array_index(column, double, at.row) = value;
}

double bg_cell_value(bg_cells cells, int row) {
    const GArray *column = cells.sheet->values->pdata[cells.column];
    return g_array_index(column, double, cells.row + row);
}

// XML has no room for the last two characters of Unicode's first plane, and a spreadsheet reads
// _x0041_ as "A".
static char *as_cell_text(const char *text) {
    g_autofree char *printable = bg_printable(text);
    GString *safe = g_string_new(printable);
    g_string_replace(safe, "\xEF\xBF\xBE", " ", 0);
    g_string_replace(safe, "\xEF\xBF\xBF", " ", 0);
    for (const char *at = safe->str; (at = strstr(at, "_x")); at++) {
        const gssize after = at - safe->str + 1;
        if (strspn(at + 2, "0123456789abcdefABCDEF") == 4 && at[6] == '_')
            at = g_string_insert(safe, after, "x005F_")->str + after + strlen("x005F");
    }
    return g_string_free(safe, FALSE);
}

static bg_cells put_aligned_text(bg_cells at, const char *text, bg_style style) {
    g_autofree char *safe = as_cell_text(text ? text : "");
    // In a cell of any other format, editing such text would make it a formula.
    style = safe[0] && strchr("=+-@", safe[0]) ? style | BG_SHOW_TEXT : style;
    if (style & BG_CELL_LEFT && at.column > 0)
        style |= BG_CELL_INDENTED;
    if (style & BG_CELL_WRAPPED)
        g_array_append_vals(at.sheet->wrapped,
                            &(bg_wrapped_text){at.row, at.column, at.columns, bg_text_width(safe)},
                            1);
    return written(at,
                   worksheet_write_string(at.sheet->page, (lxw_row_t)at.row, (lxw_col_t)at.column,
                                          safe, format_of(at.sheet->book, style)));
}

bg_cells bg_put_text(bg_cells at, const char *text, bg_style style) {
    if (!text && !(style & BG_CELL_SHADED))
        return at;
    return put_aligned_text(at, text, style & BG_SHOW_TEXT ? style : style | BG_CELL_LEFT);
}

bg_cells bg_put_number(bg_cells at, double number, bg_style style) {
    if (!isfinite(number))
        return at;
    remember(at, number);
    return written(at,
                   worksheet_write_number(at.sheet->page, (lxw_row_t)at.row, (lxw_col_t)at.column,
                                          number + 0.0, format_of(at.sheet->book, style)));
}

bg_cells bg_put_answer(bg_cells at, bg_formula formula, const char *words, bg_style style) {
    if (!formula.text)
        return bg_put_number(at, 0, style);
    g_autoptr(GString) text = g_string_new(formula.text);
    g_string_replace(text, at.sheet->prefix, "", 0);
    remember(at, formula.value);
    const lxw_row_t row = (lxw_row_t)at.row;
    const lxw_col_t column = (lxw_col_t)at.column;
    lxw_format *format = format_of(at.sheet->book, style);
    if (words || !isfinite(formula.value))
        return written(at, worksheet_write_formula_str(at.sheet->page, row, column, text->str,
                                                       format, words ? words : "#NUM!"));
    return written(at, worksheet_write_formula_num(at.sheet->page, row, column, text->str, format,
                                                   formula.value + 0.0));
}

bg_cells bg_put_formula(bg_cells at, bg_formula formula, bg_style style) {
    return bg_put_answer(at, formula, NULL, style);
}

void bg_put_paragraph(bg_cells at, const char *text) {
    const lxw_row_t row = (lxw_row_t)at.row;
    written(at, worksheet_merge_range(at.sheet->page, row, (lxw_col_t)at.column, row,
                                      (lxw_col_t)(at.column + at.columns - 1), "",
                                      format_of(at.sheet->book, BG_CELL_LEFT)));
    bg_put_text(at, text, BG_CELL_WRAPPED);
}

void bg_put_heading(bg_cells at, const char *title, bool of_numbers) {
    put_aligned_text(at, title,
                     BG_CELL_BOLD | BG_CELL_SHADED | BG_CELL_WRAPPED |
                         (of_numbers ? 0 : BG_CELL_LEFT));
}

void bg_put_headings(bg_cells at, const char *titles) {
    g_auto(GStrv) each = g_strsplit(titles, "|", -1);
    for (char **title = each; *title; title++, at.column++)
        bg_put_heading(at, *title + (**title == '>'), **title == '>');
}
