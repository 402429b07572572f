// The file and its sheets.
#include "base/file.h"
#include "report/workbook/archive.h"
#include "report/workbook/sheet.h"

#include <errno.h>
#include <locale.h>
#include <math.h>

static void free_sheet(void *data) {
    bg_sheet *sheet = data;
    g_ptr_array_unref(sheet->values);
    g_array_unref(sheet->widths);
    g_array_unref(sheet->wrapped);
    g_free(sheet);
}

// The draft is made here first, because libxlsxwriter would print its own complaint.
bg_book *bg_book_open(const char *folder, const char *name, bg_diag *diag) {
    g_autoptr(bg_pool) pool = bg_pool_create();
    bg_book *book = bg_pool_new(pool, bg_book, 1);
    book->path = bg_pool_adopt(pool, g_build_filename(folder, name, NULL));
    book->draft = bg_file_draft(book->path, diag);
    if (!book->draft)
        return NULL;
    bg_pool_adopt(pool, book->draft);
    lxw_workbook_options options = {.tmpdir = bg_pool_adopt(pool, g_strdup(folder))};
    book->file = workbook_new_opt(book->draft, &options);
    // With a fixed date, that of the archive's own entries, the same run gives the same bytes.
    workbook_set_properties(book->file, &(lxw_doc_properties){.created = 315532800});
    book->sheets = g_ptr_array_new_with_free_func(free_sheet);
    book->pool = g_steal_pointer(&pool);
    return book;
}

// Not every program makes room for wrapped text by itself. A line that wraps is seldom full.
static void fit_rows(const bg_sheet *sheet) {
    enum { LINE_HEIGHT = 15, MOST_LINES = 27 }; // Excel allows 409 points
    g_autoptr(GArray) tallest = g_array_new(FALSE, TRUE, sizeof(double));
    for (guint i = 0; i < sheet->wrapped->len; i++) {
        const bg_wrapped_text *text = &g_array_index(sheet->wrapped, bg_wrapped_text, i);
        double room = -2;
        for (int column = text->column; column < text->column + text->columns; column++)
            room += g_array_index(sheet->widths, double, column);
        const double share = (double)text->letters / room,
                     lines = share > 1 ? ceil(share * 1.05) : 1;
        g_array_set_size(tallest, MAX(tallest->len, (guint)text->row + 1));
        double *most = &g_array_index(tallest, double, text->row);
        if (lines > fmax(*most, 1))
            worksheet_set_row(sheet->page, (lxw_row_t)text->row,
                              LINE_HEIGHT * fmin(lines, MOST_LINES), NULL);
        *most = fmax(*most, lines);
    }
}

// Returns what went wrong, or NULL. libxlsxwriter would print numbers in the caller's locale.
static const char *pack(bg_book *book) {
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0), theirs = uselocale(plain);
    errno = 0;
    const lxw_error closing = workbook_close(book->file);
    const int error = errno;
    uselocale(theirs);
    freelocale(plain);
    if (book->error || closing)
        return closing && error ? g_strerror(error) : lxw_strerror(closing ? closing : book->error);
    return bg_archive_is_whole(book->draft)
               ? NULL
               : "there was no room for all of it. Free some disk space, or choose another folder";
}

bg_status bg_book_close(bg_book *book, bg_diag *diag) {
    for (guint i = 0; !book->error && i < book->sheets->len; i++)
        fit_rows(book->sheets->pdata[i]);
    const bg_status status = bg_file_settle(book->draft, book->path, pack(book), diag);
    g_ptr_array_unref(book->sheets);
    bg_pool_free(book->pool);
    return status;
}

// Excel forbids some signs, and others would need escaping in a formula or in the file.
static char *tab_name(const char *wanted) {
    enum { MOST_BYTES = 45 }; // libxlsxwriter has 128 for the print titles, which name it twice
    GString *name = g_string_new(NULL);
    int length = 0;
    for (const char *at = wanted; *at && length < LXW_SHEETNAME_MAX && name->len < MOST_BYTES;
         at = g_utf8_next_char(at)) {
        const gunichar c = g_utf8_get_char(at);
        const bool kept = c <= 0xFFFF && (g_unichar_isalnum(c) || g_unichar_ismark(c) || c == '-' ||
                                          c == '.' || c == '%');
        if (kept || !g_str_has_suffix(name->str, " ")) {
            g_string_append_unichar(name, kept ? c : ' ');
            length++;
        }
    }
    return g_strstrip(g_string_free(name, FALSE));
}

bg_sheet *bg_sheet_add(bg_book *book, const char *name, const char *title, const char *note) {
    bg_sheet *sheet = g_new0(bg_sheet, 1);
    g_ptr_array_add(book->sheets, sheet);
    sheet->book = book;
    sheet->name = bg_pool_adopt(book->pool, tab_name(name));
    sheet->prefix = bg_pool_printf(book->pool, "'%s'!", sheet->name);
    sheet->values = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    sheet->widths = g_array_new(FALSE, TRUE, sizeof(double));
    sheet->wrapped = g_array_new(FALSE, FALSE, sizeof(bg_wrapped_text));
    sheet->page = workbook_add_worksheet(book->file, sheet->name);
    worksheet_set_landscape(sheet->page);
    worksheet_set_margins(sheet->page, 0.5, 0.5, 0.5, 0.7);
    worksheet_set_footer(sheet->page, "&L&A&R&P");
    worksheet_set_row(sheet->page, 0, 22, NULL);
    bg_put_text(bg_cell(sheet, 0, 0), title, BG_CELL_TITLE);
    bg_put_text(bg_cell(sheet, 1, 0), note, 0);
    return sheet;
}

void bg_sheet_widths(bg_sheet *sheet, int first, int last, double width) {
    worksheet_set_column(sheet->page, (lxw_col_t)first, (lxw_col_t)last, width, NULL);
    g_array_set_size(sheet->widths, MAX(sheet->widths->len, (guint)last + 1));
    for (int column = first; column <= last; column++)
        g_array_index(sheet->widths, double, column) = width;
}

void bg_sheet_freeze(bg_sheet *sheet, int rows, int columns, int pages_wide) {
    worksheet_freeze_panes(sheet->page, (lxw_row_t)rows, (lxw_col_t)columns);
    worksheet_fit_to_pages(sheet->page, (uint16_t)pages_wide, 0);
    if (rows > BG_FIRST_FREE_ROW)
        worksheet_repeat_rows(sheet->page, BG_FIRST_FREE_ROW, (lxw_row_t)rows - 1);
    if (columns > 0)
        worksheet_repeat_columns(sheet->page, 0, (lxw_col_t)columns - 1);
}
