// A sheet's dates. Day and month are told apart by the whole column, or by the user.
#include "base/number.h"
#include "base/text.h"
#include "scenario/sheet.h"

#include <math.h>
#include <string.h>

enum { FIRST_YEAR = 1990, LAST_YEAR = 2099, SECONDS_PER_DAY = 86400 };
// A column is judged by this many of its cells.
enum { CELLS_SAMPLED = 200 };

static GDate date_of_day(double day) {
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_julian(&date, (guint32)day);
    return date;
}

int bg_month_of_day(double day) {
    GDate date = date_of_day(day);
    return bg_date_month_number((bg_date){g_date_get_year(&date), (int)g_date_get_month(&date), 0});
}

double bg_first_day_of(int month) {
    return bg_date_day_number(bg_date_of_month_number(month));
}

bg_word bg_day_name(double day) {
    GDate date = date_of_day(day);
    bg_word word;
    g_snprintf(word.s, sizeof word.s, "%d %s", g_date_get_day(&date),
               bg_month_name(bg_month_of_day(day)).s);
    return word;
}

static bool is_plausible(double day) {
    return day >= bg_first_day_of(12 * FIRST_YEAR) && day < bg_first_day_of(12 * (LAST_YEAR + 1));
}

static bool is_number(const char *cell) {
    bg_number number;
    return !bg_number_parse(cell, &number);
}

// Among plausible days, 20270115, a Unix time and a spreadsheet's serial day never look alike.
static double day_in(const char *cell, bg_date_order order) {
    size_t digits = strspn(cell, "0123456789");
    bg_date date;
    double seconds = 0, day = NAN;
    char dashed[16];
    if (digits == 8 && !cell[digits]) {
        g_snprintf(dashed, sizeof dashed, "%.4s-%.2s-%.2s", cell, cell + 4, cell + 6);
        cell = dashed;
    }
    if (digits == 5 && is_number(cell))
        day = bg_date_day_number((bg_date){1899, 12, 30}) + g_ascii_strtod(cell, NULL);
    else if (digits == 10 && is_number(cell))
        day = bg_first_day_of(12 * 1970) + g_ascii_strtod(cell, NULL) / SECONDS_PER_DAY;
    else if (bg_date_parse(cell, order, &date, &seconds) == BG_DATE_OK)
        day = bg_date_day_number(date) + seconds / SECONDS_PER_DAY;
    return is_plausible(day) ? day : NAN;
}

bg_status bg_sheet_day(const bg_sheet *sheet, const bg_record_line *row, int column,
                       bg_date_order order, double *day, bg_diag *diag) {
    const char *cell = bg_cell(row, column);
    *day = day_in(cell, order);
    if (!isnan(*day) || bg_cell_is_blank(cell))
        return BG_OK;
    return bg_refuse(
        diag, bg_row_place(sheet, row), bg_cell(&sheet->header, column),
        "'%s' is not a date from %d to %d%s. Write it like 2027-01-15, with the year in full.",
        cell, FIRST_YEAR, LAST_YEAR,
        order == BG_DAY_FIRST     ? " with the day first"
        : order == BG_MONTH_FIRST ? " with the month first"
                                  : "");
}

// Dates that cannot be read, such as 1/2/27, count too: they must be refused, not passed over.
static bool holds_dates(const bg_sheet *sheet, int column) {
    bool titled = g_regex_match_simple("(^|[^a-z])(date|datetime|timestamp)($|[^a-z])",
                                       bg_cell(&sheet->header, column), G_REGEX_CASELESS, 0);
    g_autoptr(GRegex) short_year =
        g_regex_new("^(\\d\\d?[-/.]\\d\\d?|(\\d\\d?[- "
                    "])?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))[-/. ]\\d\\d( |$)",
                    G_REGEX_CASELESS, 0, NULL);
    size_t filled = 0, dates = 0;
    for (size_t i = 0; i < sheet->row_count && filled < CELLS_SAMPLED; i++) {
        const char *cell = bg_cell(&sheet->rows[i], column);
        if (sheet->rows[i].skipped || bg_cell_is_blank(cell))
            continue;
        filled++;
        dates += titled || g_regex_match(short_year, cell, 0, NULL) ||
                 (!is_number(cell) &&
                  !(isnan(day_in(cell, BG_DAY_FIRST)) && isnan(day_in(cell, BG_MONTH_FIRST))));
    }
    return 2 * dates > filled;
}

bg_status bg_sheet_date_column(const bg_sheet *sheet, const char *name, int except, int *column,
                               bg_diag *diag) {
    *column = -1;
    if (name)
        return bg_same_word(name, "none") || (*column = bg_sheet_column(sheet, name, diag)) >= 0
                   ? BG_OK
                   : BG_BAD_INPUT;
    for (int other = 0; other < (int)sheet->header.count; other++) {
        if (other == except || !holds_dates(sheet, other))
            continue;
        if (*column >= 0)
            return bg_refuse(diag, bg_row_place(sheet, &sheet->header), NULL,
                             "both '%s' and '%s' hold dates. Choose with --date-column NAME, or "
                             "give --date-column none.",
                             bg_cell(&sheet->header, *column), bg_cell(&sheet->header, other));
        *column = other;
    }
    return BG_OK;
}

bg_status bg_sheet_date_order(const bg_sheet *sheet, int column, bg_date_order *order,
                              bg_diag *diag) {
    const bg_record_line *unclear = NULL;
    for (size_t i = 0; i < sheet->row_count && *order == BG_DATES_UNKNOWN; i++) {
        const char *cell = bg_cell(&sheet->rows[i], column);
        bg_date date;
        bool day_first = bg_date_parse(cell, BG_DAY_FIRST, &date, NULL) == BG_DATE_OK;
        bool month_first = bg_date_parse(cell, BG_MONTH_FIRST, &date, NULL) == BG_DATE_OK;
        if (day_first != month_first)
            *order = day_first ? BG_DAY_FIRST : BG_MONTH_FIRST;
        else if (!unclear &&
                 bg_date_parse(cell, BG_DATES_UNKNOWN, &date, NULL) == BG_DATE_AMBIGUOUS)
            unclear = &sheet->rows[i];
    }
    if (*order != BG_DATES_UNKNOWN || !unclear)
        return BG_OK;
    return bg_refuse(
        diag, bg_row_place(sheet, unclear), bg_cell(&sheet->header, column),
        "'%s' could be day first or month first. Say which with --dates dmy or --dates mdy.",
        bg_cell(unclear, column));
}
