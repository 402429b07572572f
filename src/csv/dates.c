// A sheet's dates. Day and month are told apart by the whole column, or by the user.
#include "base/number.h"
#include "base/text.h"
#include "csv/sheet.h"

#include <math.h>
#include <string.h>

enum { SECONDS_PER_DAY = 86400 };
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
    return day >= bg_first_day_of(12 * BG_FIRST_YEAR) &&
           day < bg_first_day_of(12 * (BG_LAST_YEAR + 1));
}

static bool is_number(const char *cell) {
    bg_number number;
    return !bg_number_parse(cell, &number);
}

#define MONTH_NAME "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"

// The cell without a weekday or an ordinal's letters, and with its year in full. 27/01/15 could
// start with the year, so it stays as it is unless the order is known. For the caller to free.
static char *spelled_plainly(const char *cell, bg_date_order order) {
    static const char *const rules[][2] = {
        {"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]* +", ""},
        {"(?<=\\d)(st|nd|rd|th)\\b", ""},
        {"^(\\d\\d?[- ]" MONTH_NAME "[- ]|" MONTH_NAME "-)(?=\\d\\d( \\d+:|$))", "\\g<1>20"},
        {"^(\\d\\d?[-/.]\\d\\d?[-/.])(?=\\d\\d( \\d+:|$))", "\\g<1>20"}};
    static GRegex *patterns[G_N_ELEMENTS(rules)];
    char *text = g_strdup(cell);
    for (size_t i = 0; text && i < G_N_ELEMENTS(rules) - (order == BG_DATES_UNKNOWN); i++) {
        if (g_once_init_enter(&patterns[i]))
            g_once_init_leave(&patterns[i], g_regex_new(rules[i][0], G_REGEX_CASELESS, 0, NULL));
        g_autofree char *before = text;
        text = g_regex_replace(patterns[i], before, -1, 0, rules[i][1], 0, NULL);
    }
    return text ? text : g_strdup(cell);
}

static bg_date_status parse_date(const char *cell, bg_date_order order, bg_date *date,
                                 double *seconds) {
    bg_date_status status = bg_date_parse(cell, order, date, seconds);
    if (status != BG_DATE_INVALID)
        return status;
    g_autofree char *plain = spelled_plainly(cell, order);
    return bg_date_parse(plain, order, date, seconds);
}

// In seconds, milliseconds, microseconds or nanoseconds, of which at most one is plausible.
static double unix_day(const char *cell) {
    char *end = NULL;
    double time = g_ascii_strtod(cell, &end);
    if (*end || !g_ascii_isdigit(*cell))
        return NAN;
    for (int i = 0; i < 3 && time > 1e11; i++)
        time /= 1000;
    return time >= 1e9 ? bg_first_day_of(12 * 1970) + time / SECONDS_PER_DAY : NAN;
}

// Among plausible days, 20270115, a Unix time and a spreadsheet's serial day never look alike.
double bg_cell_day(const char *cell, bg_date_order order) {
    size_t digits = strspn(cell, "0123456789");
    bg_date date;
    if (!*cell)
        return NAN;
    double seconds = 0, day = NAN;
    char dashed[16];
    if (digits == 8 && !cell[digits]) {
        g_snprintf(dashed, sizeof dashed, "%.4s-%.2s-%.2s", cell, cell + 4, cell + 6);
        cell = dashed;
    }
    if (digits == 5 && is_number(cell))
        day = bg_date_day_number((bg_date){1899, 12, 30}) + g_ascii_strtod(cell, NULL);
    else if ((digits >= 10 || digits == 1) && !isnan(unix_day(cell)))
        day = unix_day(cell);
    else if (parse_date(cell, order, &date, &seconds) == BG_DATE_OK)
        day = bg_date_day_number(date) + seconds / SECONDS_PER_DAY;
    return is_plausible(day) ? day : NAN;
}

bg_status bg_sheet_day(const bg_sheet *sheet, const bg_record_line *row, int column,
                       bg_date_order order, double *day, bg_diag *diag) {
    const char *cell = bg_cell(row, column);
    *day = bg_cell_day(cell, order);
    if (!isnan(*day) || bg_cell_is_blank(cell))
        return BG_OK;
    return bg_refuse(
        diag, bg_row_place(sheet, row), bg_cell(&sheet->header, column),
        "'%s' is not a date from %d to %d%s. Write it like 2027-01-15, with the year in full.",
        cell, BG_FIRST_YEAR, BG_LAST_YEAR,
        order == BG_DAY_FIRST     ? " with the day first"
        : order == BG_MONTH_FIRST ? " with the month first"
                                  : "");
}

// Jan 27 counts too, though it cannot be read: it must be refused, not passed over.
static bool is_date(const char *cell) {
    g_autofree char *with_year = g_strconcat(cell, " 2028", NULL);
    bool names_a_month = cell[strspn(cell, "0123456789-/., ")] != '\0';
    return !isnan(bg_cell_day(cell, BG_DAY_FIRST)) || !isnan(bg_cell_day(cell, BG_MONTH_FIRST)) ||
           (names_a_month && strpbrk(cell, "0123456789") &&
            !isnan(bg_cell_day(with_year, BG_DAY_FIRST)));
}

bool bg_cell_is_date(const char *cell) {
    return !is_number(cell) && is_date(cell);
}

static bool matches(const char *title, const char *pattern) {
    return g_regex_match_simple(pattern, title, G_REGEX_CASELESS, 0);
}

// A number is a date only under a title that says so. `lead_time` may, if it holds Unix times.
static bool holds_dates(const bg_sheet *sheet, int column) {
    const char *title = bg_cell(&sheet->header, column);
    bool titled = matches(title, "(^|[^a-z])(date|datetime|timestamp)($|[^a-z])"),
         may_be_serial = matches(title, "^_?(time|day|week|month|period)$"),
         may_be_unix =
             matches(title, "time|epoch|unix|(^|[^a-z])(t|ts|at|when|hour|start)($|[^a-z])");
    size_t filled = 0, dates = 0;
    for (size_t i = 0; i < sheet->row_count && filled < CELLS_SAMPLED; i++) {
        const char *cell = bg_cell(&sheet->rows[i], column);
        if (sheet->rows[i].skipped || bg_cell_is_blank(cell))
            continue;
        filled++;
        dates += titled || bg_cell_is_date(cell) || (may_be_serial && is_date(cell)) ||
                 (may_be_unix && is_plausible(unix_day(cell)));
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
        bool year_first = strspn(cell, "0123456789") >= 4;
        if (year_first || bg_cell_is_blank(cell) || is_number(cell))
            continue;
        bool day_first = parse_date(cell, BG_DAY_FIRST, &date, NULL) == BG_DATE_OK;
        bool month_first = parse_date(cell, BG_MONTH_FIRST, &date, NULL) == BG_DATE_OK;
        // A date whose year is short, and may come first, shows nothing.
        bool clear = parse_date(cell, BG_DATES_UNKNOWN, &date, NULL) == BG_DATE_OK;
        if (clear && day_first != month_first)
            *order = day_first ? BG_DAY_FIRST : BG_MONTH_FIRST;
        else if (!clear && !unclear && (day_first || month_first))
            unclear = &sheet->rows[i];
    }
    if (*order != BG_DATES_UNKNOWN || !unclear)
        return BG_OK;
    return bg_refuse(diag, bg_row_place(sheet, unclear), bg_cell(&sheet->header, column),
                     "'%s' could be more than one date. Say whether the day or the month is first, "
                     "with --dates dmy or --dates mdy, or write it like 2027-01-15.",
                     bg_cell(unclear, column));
}
