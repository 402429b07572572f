// A sheet's column as numbers or dates. What one cell leaves open, the whole column settles.
#include "base/number.h"
#include "base/text.h"
#include "csv/sheet.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>
#include <string.h>

enum { FEWEST_TO_COMPARE = 3, STRAY_FACTOR = 20 };
static const double ROUNDING_OF_TOTAL = 1e-3;

bool bg_cell_is_blank(const char *cell) {
    static const char *const blanks[] = {"",     "-",    "–",   "—",    "N/A",  "NA",
                                         "#N/A", "n.a.", "NaN", "null", "none", "unknown"};
    if (g_ascii_isdigit(*cell))
        return false;
    // nvidia-smi gives its reason in brackets: [Not Supported], [GPU is lost].
    if (cell[0] == '[' && g_ascii_isalpha(cell[1]) && g_str_has_suffix(cell, "]"))
        return true;
    for (size_t i = 0; i < G_N_ELEMENTS(blanks); i++)
        if (bg_same_word(cell, blanks[i]))
            return true;
    return false;
}

typedef struct {
    bg_number number;
    const char *unit; // within the cell: "W" in "631.95 W"
} reading;

// Blanks out a currency's code before the number, and returns its sign.
static const char *take_currency_code(char *text) {
    static const char *const codes[][2] = {{"US$", "$"}, {"USD", "$"},   {"EUR", "€"},
                                           {"GBP", "£"}, {"JPY", "¥"},   {"INR", "₹"},
                                           {"CHF", "F"}, {"CAD", "CA$"}, {"AUD", "A$"}};
    for (size_t i = 0; g_ascii_isupper(*text) && i < G_N_ELEMENTS(codes); i++) {
        if (g_str_has_prefix(text, codes[i][0])) {
            text[0] = text[1] = text[2] = ' ';
            return codes[i][1];
        }
    }
    return NULL;
}

static bool read_amount(const char *text, const char *currency, bg_number *number) {
    if (bg_number_parse(text, number) || (currency && number->percent))
        return false;
    number->currency = currency ? currency : number->currency;
    return true;
}

static bool read_cell(const char *cell, bg_decimal_mark mark, reading *out) {
    g_autofree char *text = g_strdup(cell);
    size_t length = strlen(text);
    for (char *at = text; mark == BG_DECIMAL_COMMA && *at; at++)
        *at = (char)(*at == ',' ? '.' : *at == '.' ? ',' : *at);
    // Accountants write a negative amount in brackets.
    if (length > 2 && text[0] == '(' && text[length - 1] == ')') {
        text[0] = '-';
        text[--length] = '\0';
    }
    const char *currency = take_currency_code(text);
    out->unit = "";
    if (read_amount(text, currency, &out->number))
        return true;
    size_t end = length;
    while (end > 0 && (g_ascii_isalpha(text[end - 1]) || strchr("/-", text[end - 1])))
        end--;
    out->unit = cell + end;
    text[end] = '\0';
    return end < length && *out->unit != '-' && read_amount(text, currency, &out->number);
}

bool bg_cell_is_number(const char *cell) {
    reading read;
    return read_cell(cell, BG_DECIMAL_POINT, &read) || read_cell(cell, BG_DECIMAL_COMMA, &read);
}

// Another column can show which mark the file uses, where this one cannot.
static bg_decimal_mark mark_shown_by(const bg_sheet *sheet, int column,
                                     const bg_record_line **unclear) {
    for (const bg_record_line *row = sheet->rows; row < sheet->rows + sheet->row_count; row++) {
        const char *cell = bg_cell(row, column);
        if (row->skipped || !strpbrk(cell, ".,"))
            continue;
        reading with_point, with_comma;
        bool point = read_cell(cell, BG_DECIMAL_POINT, &with_point),
             comma = read_cell(cell, BG_DECIMAL_COMMA, &with_comma);
        if (point != comma)
            return point ? BG_DECIMAL_POINT : BG_DECIMAL_COMMA;
        if (point && with_point.number.value != with_comma.number.value && !*unclear)
            *unclear = row;
    }
    return BG_DECIMAL_UNKNOWN;
}

bg_status bg_sheet_settle_mark(const bg_sheet *sheet, bg_number_column *numbers, bg_diag *diag) {
    int column = numbers->column;
    bg_decimal_mark *mark = &numbers->mark;
    const bg_record_line *unclear = NULL, *ignored = NULL;
    if (*mark == BG_DECIMAL_UNKNOWN)
        *mark = mark_shown_by(sheet, column, &unclear);
    for (size_t other = 0; unclear && *mark == BG_DECIMAL_UNKNOWN && other < sheet->header.count;
         other++)
        *mark = mark_shown_by(sheet, (int)other, &ignored);
    if (*mark != BG_DECIMAL_UNKNOWN || !unclear)
        return BG_OK;
    *mark = BG_DECIMAL_POINT;
    // Files with decimal commas are split by semicolons, or else have a comma in the number.
    const char *cell = bg_cell(unclear, column);
    bool has_comma = strchr(cell, ',') != NULL;
    if (sheet->delimiter == ',' && has_comma && !strchr(cell, '$'))
        bg_warn(diag, bg_row_place(sheet, unclear), bg_cell(&sheet->header, column),
                "the comma in '%s' is read as marking thousands. If it marks decimals, write a "
                "point, or give `fit` or `review` --decimal comma.",
                cell);
    if (sheet->delimiter == ',' || (sheet->delimiter != ';' && !has_comma))
        return BG_OK;
    return bg_refuse(diag, bg_row_place(sheet, unclear), bg_cell(&sheet->header, column),
                     "'%s' could be a decimal or a thousand. Write the numbers without thousands "
                     "marks, or give `fit` or `review` "
                     "--decimal point or --decimal comma.",
                     cell);
}

// "1 month" and "3 months" are in one unit, but "1 m" and "3 ms" are not.
static bool same_unit(const char *a, const char *b) {
    size_t shared = MIN(strlen(a), strlen(b));
    const char *rest = a[shared] ? a + shared : b + shared;
    return strncmp(a, b, shared) == 0 && (!*rest || (shared > 1 && strcmp(rest, "s") == 0));
}

// A unit may come and go only if it cannot be a multiplier, as the m of 1.2m is.
static bool alike(const bg_number_column *usual, const reading *read) {
    static const char *const harmless[] = {"", "W", "MiB", "MHz", "USD", "EUR", "GBP", NULL};
    const char *unit = *usual->unit.s ? usual->unit.s : read->unit;
    bool units_agree = *usual->unit.s && *read->unit
                           ? same_unit(usual->unit.s, read->unit)
                           : *unit == '/' || g_strv_contains(harmless, unit);
    return usual->percent == read->number.percent && units_agree &&
           (!usual->currency || !read->number.currency ||
            strcmp(usual->currency, read->number.currency) == 0);
}

bg_status bg_sheet_number(const bg_sheet *page, const bg_record_line *row,
                          bg_number_column *numbers, double *value, bg_diag *diag) {
    const char *cell = bg_cell(row, numbers->column),
               *title = bg_cell(&page->header, numbers->column);
    reading read;
    *value = NAN;
    if (bg_cell_is_blank(cell))
        return BG_OK;
    if (!read_cell(cell, numbers->mark, &read))
        return bg_refuse(diag, bg_row_place(page, row), title,
                         "'%s' is not a number%s. Mend it, or empty the cell.", cell,
                         numbers->count > 0 ? " written like those above it" : "");
    if (strchr(title, '%') && !read.number.percent) {
        read.number.percent = true;
        read.number.value /= 100;
    }
    if (numbers->count++ > 0 && !alike(numbers, &read))
        return bg_refuse(diag, bg_row_place(page, row), title,
                         "'%s' is not in the unit of the rows above it. Use one unit throughout.",
                         cell);
    numbers->percent = read.number.percent;
    numbers->currency = read.number.currency ? read.number.currency : numbers->currency;
    if (*read.unit)
        g_strlcpy(numbers->unit.s, read.unit, sizeof numbers->unit.s);
    *value = read.number.value;
    return BG_OK;
}

// A cell that is missing from the middle of a row would move the rest into the wrong columns.
static void warn_of_short_rows(const bg_sheet *sheet, const bg_series *series, bg_diag *diag) {
    for (size_t i = 0; i < series->count; i++) {
        if (*bg_cell(&sheet->header, (int)series->rows[i]->count)) {
            bg_warn(diag, bg_row_place(sheet, series->rows[i]), NULL,
                    "this is the first row in use with fewer cells than the header. Check that the "
                    "missing ones are at its end.");
            return;
        }
    }
}

void bg_warn_of_stray_values(const bg_sheet *sheet, const char *title, const double *values,
                             bg_record_line *const *rows, size_t count, bg_diag *diag) {
    g_autofree double *sizes = g_new(double, count);
    size_t known = 0, zeros = 0;
    for (size_t i = 0; i < count; i++) {
        if (fabs(values[i]) > 0)
            sizes[known++] = fabs(values[i]);
        zeros += values[i] == 0;
    }
    if (known + zeros <= FEWEST_TO_COMPARE)
        return;
    gsl_sort(sizes, 1, known);
    // The lowest gap in the upper half, so that one stray cannot hide another.
    size_t usual = MAX((known + 1) / 2, 1), first = 0;
    while (usual < known && sizes[usual] <= STRAY_FACTOR * sizes[usual - 1])
        usual++;
    if (usual >= known)
        return;
    while (!(fabs(values[first]) >= sizes[usual]))
        first++;
    bg_place place = {sheet->file, rows ? rows[first]->line : 0, 0};
    if (usual + 1 == known)
        bg_warn(diag, place, title,
                "'%s' is far beyond every other value. It is used, so remove the row if it does "
                "not belong.",
                bg_exact(values[first]).s);
    else
        bg_warn(diag, place, title,
                "%s values, of which '%s' is the first, are far beyond all the others. They are "
                "used, so remove the rows if they do not belong.",
                bg_count((double)(known - usual)).s, bg_exact(values[first]).s);
}

// A total with no label would stretch the spread unseen.
static bool warn_of_total(const bg_sheet *sheet, int column, const bg_series *series,
                          bg_diag *diag) {
    size_t last = series->count - 1;
    double sum = 0, greatest = 0, total = series->values[last];
    for (size_t i = 0; i < last; i++) {
        sum += series->values[i];
        greatest = fmax(greatest, fabs(series->values[i]));
    }
    if (last < FEWEST_TO_COMPARE || fabs(total) <= greatest ||
        fabs(total - sum) >= ROUNDING_OF_TOTAL * fabs(sum))
        return false;
    bg_warn(diag, bg_row_place(sheet, series->rows[last]), bg_cell(&sheet->header, column),
            "'%s' is the sum of the values above it. It is used, so remove the row if it does not "
            "belong.",
            bg_cell(series->rows[last], column));
    return true;
}

bg_status bg_sheet_read_numbers(bg_sheet *sheet, const char *name, bg_decimal_mark mark,
                                bg_series *series, bg_diag *diag) {
    bg_number_column numbers = {bg_sheet_column(sheet, name, diag), .mark = mark};
    if (numbers.column < 0 || bg_sheet_settle_mark(sheet, &numbers, diag) != BG_OK)
        return BG_BAD_INPUT;
    *series = (bg_series){.values = bg_pool_new(sheet->pool, double, sheet->row_count),
                          .rows = bg_pool_new(sheet->pool, bg_record_line *, sheet->row_count)};
    for (bg_record_line *row = sheet->rows; row < sheet->rows + sheet->row_count; row++) {
        double *value = &series->values[series->count];
        if (row->skipped)
            continue;
        if (bg_sheet_number(sheet, row, &numbers, value, diag) != BG_OK)
            return BG_BAD_INPUT;
        if (isnan(*value))
            row->skipped = "with no value";
        else
            series->rows[series->count++] = row;
    }
    series->percent = numbers.percent;
    series->money = numbers.currency != NULL;
    series->unit = bg_pool_printf(sheet->pool, "%s", numbers.unit.s);
    if (series->count == 0)
        return bg_refuse(diag, bg_row_place(sheet, &sheet->header),
                         bg_cell(&sheet->header, numbers.column), "the column has no numbers.");
    return BG_OK;
}

void bg_sheet_warn_of_slips(const bg_sheet *sheet, int column, const bg_series *series,
                            bg_diag *diag) {
    warn_of_short_rows(sheet, series, diag);
    if (!warn_of_total(sheet, column, series, diag))
        bg_warn_of_stray_values(sheet, bg_cell(&sheet->header, column), series->values,
                                series->rows, series->count, diag);
}

bg_status bg_sheet_numbers(bg_sheet *sheet, const char *name, bg_decimal_mark mark,
                           bg_series *series, bg_diag *diag) {
    if (bg_sheet_read_numbers(sheet, name, mark, series, diag) != BG_OK)
        return BG_BAD_INPUT;
    bg_sheet_warn_of_slips(sheet, bg_sheet_find(sheet, name), series, diag);
    return BG_OK;
}
