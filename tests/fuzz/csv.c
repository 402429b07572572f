// CSV files, with their first columns read as numbers and as dates.
#include "base/text.h"
#include "csv/sheet.h"
#include "fuzz.h"

#include <math.h>

static void read_numbers(const char *text, const char *column, bg_decimal_mark mark) {
    g_autoptr(bg_diag) diag = bg_diag_create();
    bg_diag_add_source(diag, "fuzz.csv", text);
    g_autoptr(bg_sheet) sheet = bg_sheet_parse(text, "fuzz.csv", column, diag);
    bg_series series;
    bool read = sheet && bg_sheet_numbers(sheet, column, mark, &series, diag) == BG_OK;
    check_messages(diag, !read);
    if (!read)
        return;
    g_assert_true(series.count > 0 && series.count + bg_sheet_skipped(sheet) == sheet->row_count);
    for (size_t i = 0; i < series.count; i++)
        g_assert_true(isfinite(series.values[i]));
    g_free(bg_sheet_account(sheet));
}

static void read_dates(const bg_sheet *sheet) {
    g_autoptr(bg_diag) diag = bg_diag_create();
    int column = -1;
    bg_date_order order = BG_DATES_UNKNOWN;
    bool read = bg_sheet_date_column(sheet, NULL, -1, &column, diag) == BG_OK &&
                (column < 0 || bg_sheet_date_order(sheet, column, &order, diag) == BG_OK);
    for (size_t i = 0; read && column >= 0 && i < sheet->row_count; i++) {
        double day = NAN;
        read = sheet->rows[i].skipped ||
               bg_sheet_day(sheet, &sheet->rows[i], column, order, &day, diag) == BG_OK;
        if (read && !isnan(day))
            g_assert_true(*bg_day_name(day).s && bg_first_day_of(bg_month_of_day(day)) <= day);
    }
    check_messages(diag, !read);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enum { MOST_COLUMNS = 3 };
    g_autofree char *text = bg_decode((const char *)data, size);
    g_autoptr(bg_diag) diag = bg_diag_create();
    g_autoptr(bg_sheet) sheet = text ? bg_sheet_parse(text, "fuzz.csv", NULL, diag) : NULL;
    check_messages(diag, text && !sheet);
    if (!sheet)
        return 0;
    for (size_t i = 0; i < MIN(sheet->header.count, MOST_COLUMNS); i++)
        read_numbers(text, sheet->header.cells[i], (bg_decimal_mark)((size + i) % 3));
    read_dates(sheet);
    g_autofree char *condition = g_strconcat(bg_cell(&sheet->header, 0), "=a", NULL);
    bg_sheet_filter(sheet, condition, diag);
    return 0;
}
