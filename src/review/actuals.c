#include "review/actuals.h"

#include "base/file.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

const char *const BG_ACTUAL_KEYS[BG_ACTUAL_COUNT] = {"gpu_hours", "cash", "rent_price"};

enum { MONTH_COLUMN = BG_ACTUAL_COUNT, COLUMNS, MOST_NAMES = 4, LARGEST_FILE = 16 << 20 };
static const char *const NAMES[COLUMNS][MOST_NAMES] = {
    {"gpu_hours", "gpu_hours_used", "used_hours", "gpuhours"},
    {"cash", "cash_paid", "cash_out"},
    {"rent_price", "rental_price", "rentprice"},
    {"month", "date", "period"}};

typedef struct {
    const bg_actuals_request *request;
    const bg_scenario *scenario;
    bg_diag *diag;
    bg_sheet *sheet;
    int columns[COLUMNS]; // -1 if there is none
    int *months;          // of each row in use
} reader;

static const char *title_of(const reader *self, int which) {
    return bg_cell(&self->sheet->header, self->columns[which]);
}

static bg_place header_place(const reader *self) {
    return bg_row_place(self->sheet, &self->sheet->header);
}

static bg_sheet *parse(const char *text, const char *file, bg_diag *diag) {
    for (const char *const *name = NAMES[MONTH_COLUMN]; *name; name++)
        if (bg_sheet_has_column(text, *name))
            return bg_sheet_parse(text, file, *name, diag);
    bg_refuse(diag, (bg_place){file, 1, 0}, NULL,
              "there is no column 'month'. Start the file with the line "
              "month,gpu_hours,cash,rent_price, and give each month a row.");
    return NULL;
}

static void find_column(reader *self, int which) {
    self->columns[which] = -1;
    for (size_t i = 0; i < MOST_NAMES && NAMES[which][i]; i++) {
        if (bg_sheet_find(self->sheet, NAMES[which][i]) < 0)
            continue;
        const int column = bg_sheet_column(self->sheet, NAMES[which][i], self->diag);
        if (self->columns[which] < 0)
            self->columns[which] = column;
        else if (column >= 0 && which != MONTH_COLUMN)
            bg_refuse(self->diag, header_place(self), NULL,
                      "'%s' and '%s' are the same figure. Keep one.", title_of(self, which),
                      bg_cell(&self->sheet->header, column));
    }
    if (g_regex_match_simple("[(\\[].*((?<![a-z])(k|m|mm|kusd|keur|thousands?|millions?|cents|node)"
                             "(?![a-z])|000)",
                             title_of(self, which), G_REGEX_CASELESS, 0) &&
        which != MONTH_COLUMN)
        bg_refuse(self->diag, header_place(self), title_of(self, which),
                  "the unit in brackets is not applied. Write the figures in full, and for one GPU "
                  "rather than a node, and take it out.");
}

static bg_status find_columns(reader *self) {
    g_autoptr(GPtrArray) unread = g_ptr_array_new_with_free_func(g_free);
    const size_t errors = bg_diag_error_count(self->diag);
    for (int which = 0; which < COLUMNS; which++)
        find_column(self, which);
    for (int column = 0; column < (int)self->sheet->header.count; column++) {
        bool read = !*bg_cell(&self->sheet->header, column);
        for (int which = 0; which < COLUMNS; which++)
            read |= self->columns[which] == column;
        if (!read)
            g_ptr_array_add(unread, g_strdup_printf("'%s'", bg_cell(&self->sheet->header, column)));
    }
    g_autofree char *list = bg_join_words(unread, "and");
    if (unread->len > 0)
        bg_warn(self->diag, header_place(self), NULL,
                "%s %s not read. The columns that are: month, gpu_hours, cash and rent_price.",
                list, unread->len == 1 ? "is" : "are");
    return bg_diag_error_count(self->diag) > errors ? BG_BAD_INPUT : BG_OK;
}

// "6" or "month 6". Longer numbers are dates.
static bool is_numbered(const char *cell, int *month) {
    g_autoptr(GRegex) pattern =
        g_regex_new("^(?:month *)?(\\d{1,3})(?:[.,]0+)?$", G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, cell, 0, &match))
        return false;
    g_autofree char *digits = g_match_info_fetch(match, 1);
    *month = (int)g_ascii_strtoll(digits, NULL, 10);
    return true;
}

static bg_status read_date(const reader *self, const bg_record_line *row, bg_date_order order,
                           int *month) {
    const int column = self->columns[MONTH_COLUMN];
    double day = NAN;
    if (bg_sheet_day(self->sheet, row, column, order, &day, self->diag) != BG_OK)
        return BG_BAD_INPUT;
    if (isnan(day) || !self->scenario->start)
        return bg_refuse(self->diag, bg_row_place(self->sheet, row), title_of(self, MONTH_COLUMN),
                         isnan(day) ? "this row has no month. Add it, or remove the row."
                                    : "the run's scenario has no `start`, so a date cannot be "
                                      "placed. Number the months from 0 instead.");
    *month = bg_month_of_day(day) - self->scenario->start;
    return BG_OK;
}

static bg_status read_months(reader *self) {
    const bg_scenario *scenario = self->scenario;
    bg_sheet *sheet = self->sheet;
    bg_date_order order = self->request->dates;
    const bg_record_line *seen[BG_MOST_MONTHS] = {0};
    bool numbered = false;
    if (bg_sheet_date_order(sheet, self->columns[MONTH_COLUMN], &order, self->diag) != BG_OK)
        return BG_BAD_INPUT;
    self->months = bg_pool_new(sheet->pool, int, sheet->row_count + 1);
    for (size_t i = 0; i < sheet->row_count; i++) {
        bg_record_line *row = &sheet->rows[i];
        int *month = &self->months[i];
        if (row->skipped)
            continue;
        numbered = is_numbered(bg_cell(row, self->columns[MONTH_COLUMN]), month);
        if (!numbered && read_date(self, row, order, month) != BG_OK)
            return BG_BAD_INPUT;
        if (*month < 0 || *month >= scenario->months)
            row->skipped = *month < 0 ? "before the run's start" : "past the run's horizon";
        else if (seen[*month])
            return bg_refuse(self->diag, bg_row_place(sheet, row), title_of(self, MONTH_COLUMN),
                             "%s is on line %d too. Give each month one row, with its totals.",
                             bg_scenario_month(scenario, *month).s, seen[*month]->line);
        else
            seen[*month] = row;
    }
    if (numbered && !seen[0] && seen[1])
        bg_warn(self->diag, bg_row_place(sheet, seen[1]), title_of(self, MONTH_COLUMN),
                "months count from 0, so this is the run's second. If it is the first, number "
                "them from 0.");
    return BG_OK;
}

static bg_status check_figure(const reader *self, bg_actual which, const bg_record_line *row,
                              double value) {
    const char *cell = bg_cell(row, self->columns[which]), *ours = self->scenario->currency;
    const bg_place place = bg_row_place(self->sheet, row);
    static const char *const signs[][2] = {{"$", "USD"}, {"€", "EUR"}, {"£", "GBP"}, {"¥", "JPY"}};
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
        g_autofree char *written = g_strconcat(cell, " ", title_of(self, which), NULL);
        const bool used = strstr(written, signs[i][0]) || strstr(written, signs[i][1]);
        if (used && which == BG_HOURS_USED)
            return bg_refuse(self->diag, place, title_of(self, which),
                             "'%s' is money. Give the GPU-hours used in the month.", cell);
        if (used && !strstr(ours, signs[i][0]) && !strstr(ours, signs[i][1]))
            return bg_refuse(self->diag, place, title_of(self, which),
                             "'%s' is in %s, and the run is in %s. Convert it.", cell, signs[i][1],
                             ours);
    }
    if (fabs(value) > BG_GREATEST_NUMBER || (which == BG_HOURS_USED && value < 0) ||
        (which == BG_RENT_SEEN && value < BG_LEAST_POSITIVE))
        return bg_refuse(self->diag, place, title_of(self, which),
                         "'%s' cannot be right. Mend it, or empty the cell if it is not known.",
                         cell);
    return BG_OK;
}

// A blank cell leaves its row in use for the other columns. And the month of a purchase is meant to
// stand out, so cash gets no warning of a stray value.
static bg_status read_numbers(const reader *self, bg_actual which, bg_series *series) {
    bg_sheet *sheet = self->sheet;
    g_autofree bg_record_line *rows = g_memdup2(sheet->rows, sheet->row_count * sizeof *rows);
    const bg_status status = (which == BG_CASH_PAID ? bg_sheet_read_numbers : bg_sheet_numbers)(
        sheet, title_of(self, which), self->request->decimal, series, self->diag);
    memcpy(sheet->rows, rows, sheet->row_count * sizeof *rows);
    return status;
}

static bg_status read_column(const reader *self, bg_actual which, double *by_month) {
    const bg_sheet *sheet = self->sheet;
    bool any = false;
    for (const bg_record_line *row = sheet->rows; row < sheet->rows + sheet->row_count; row++)
        any |= !row->skipped && !bg_cell_is_blank(bg_cell(row, self->columns[which]));
    if (!any)
        return BG_OK;
    bg_series series;
    if (read_numbers(self, which, &series) != BG_OK)
        return BG_BAD_INPUT;
    if (series.percent || !g_regex_match_simple("^(|(gpu.?)?h(ours?|rs?)?|(?-i)[A-Z]{3}|"
                                                "/(gpu.?)?h(our|r)?)$",
                                                series.unit, G_REGEX_CASELESS, 0))
        return bg_refuse(self->diag, bg_row_place(sheet, series.rows[0]), title_of(self, which),
                         "the unit '%s' is not understood here. Write plain amounts, in full.",
                         series.percent ? "%" : series.unit);
    size_t negative = 0;
    for (size_t i = 0; i < series.count; i++) {
        if (check_figure(self, which, series.rows[i], series.values[i]) != BG_OK)
            return BG_BAD_INPUT;
        by_month[self->months[series.rows[i] - sheet->rows]] = series.values[i];
        negative += series.values[i] < 0;
    }
    if (negative > series.count / 2)
        bg_warn(self->diag, header_place(self), title_of(self, which),
                "negative amounts count as money received. Write what was paid as positive.");
    return BG_OK;
}

int bg_latest_given(const bg_actuals *actuals, bg_actual which, int end) {
    int month = MIN(end, BG_MOST_MONTHS) - 1;
    while (month >= 0 && isnan(actuals->of[which][month]))
        month--;
    return month;
}

// A last row with nothing but a price, after rows with more, is today's quote.
static int today_of(const bg_actuals *actuals) {
    const int priced = bg_latest_given(actuals, BG_RENT_SEEN, BG_MOST_MONTHS),
              over = MAX(bg_latest_given(actuals, BG_HOURS_USED, BG_MOST_MONTHS),
                         bg_latest_given(actuals, BG_CASH_PAID, BG_MOST_MONTHS));
    return over < 0 ? priced + 1 : MAX(over + 1, priced);
}

bg_status bg_actuals_read(const bg_actuals_request *request, const bg_scenario *scenario,
                          bg_actuals *actuals, bg_pool *pool, bg_diag *diag) {
    g_autofree char *text = bg_file_read_text(request->file, LARGEST_FILE, BG_NOWHERE, NULL, diag);
    g_autoptr(bg_sheet) sheet = text ? parse(text, request->file, diag) : NULL;
    reader self = {request, scenario, diag, .sheet = sheet};
    if (!sheet || find_columns(&self) != BG_OK || read_months(&self) != BG_OK)
        return BG_BAD_INPUT;
    for (bg_actual which = 0; which < BG_ACTUAL_COUNT; which++) {
        for (int month = 0; month < BG_MOST_MONTHS; month++)
            actuals->of[which][month] = NAN;
        if (read_column(&self, which, actuals->of[which]) != BG_OK)
            return BG_BAD_INPUT;
    }
    actuals->today = today_of(actuals);
    actuals->account = bg_pool_adopt(pool, bg_sheet_account(sheet));
    if (actuals->today == 0)
        return bg_refuse(diag, header_place(&self), NULL,
                         "there is no figure for any month from %s to %s. %s Give gpu_hours, cash "
                         "or rent_price for the months that the run covers.",
                         bg_scenario_month(scenario, 0).s,
                         bg_scenario_month(scenario, scenario->months - 1).s, actuals->account);
    return BG_OK;
}
