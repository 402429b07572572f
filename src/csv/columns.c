// A sheet's column as numbers or dates. What one cell leaves open, the whole column settles.
#include "base/number.h"
#include "base/text.h"
#include "csv/sheet.h"

#include <math.h>
#include <string.h>

enum { FEWEST_TO_COMPARE = 3, STRAY_FACTOR = 20 };
static const double ROUNDING_OF_TOTAL = 1e-3;

bool bg_cell_is_blank(const char *cell) {
    static const char *const blanks[] = {"",     "-",    "–",   "—",    "N/A",  "NA",
                                         "#N/A", "n.a.", "NaN", "null", "none", "unknown"};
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

// Another column can show which mark the file uses, where this one cannot.
static bg_decimal_mark mark_shown_by(const bg_sheet *sheet, int column,
                                     const bg_record_line **unclear) {
    for (const bg_record_line *row = sheet->rows; row < sheet->rows + sheet->row_count; row++) {
        reading with_point, with_comma;
        bool point =
            !row->skipped && read_cell(bg_cell(row, column), BG_DECIMAL_POINT, &with_point);
        bool comma =
            !row->skipped && read_cell(bg_cell(row, column), BG_DECIMAL_COMMA, &with_comma);
        if (point != comma)
            return point ? BG_DECIMAL_POINT : BG_DECIMAL_COMMA;
        if (point && with_point.number.value != with_comma.number.value && !*unclear)
            *unclear = row;
    }
    return BG_DECIMAL_UNKNOWN;
}

static bg_status settle_mark(const bg_sheet *sheet, int column, bg_decimal_mark *mark,
                             bg_diag *diag) {
    const bg_record_line *unclear = NULL, *ignored = NULL;
    if (*mark == BG_DECIMAL_UNKNOWN)
        *mark = mark_shown_by(sheet, column, &unclear);
    for (size_t other = 0; unclear && *mark == BG_DECIMAL_UNKNOWN && other < sheet->header.count;
         other++)
        *mark = mark_shown_by(sheet, (int)other, &ignored);
    if (*mark != BG_DECIMAL_UNKNOWN || !unclear)
        return BG_OK;
    // Files with decimal commas are split by semicolons, or else have a comma in the number.
    const char *cell = bg_cell(unclear, column);
    bool has_comma = strchr(cell, ',') != NULL;
    if (sheet->delimiter == ',' && has_comma && !strchr(cell, '$'))
        bg_warn(diag, bg_row_place(sheet, unclear), bg_cell(&sheet->header, column),
                "the comma in '%s' is read as marking thousands. If it marks decimals, write a "
                "point, or give `buygate fit` --decimal comma.",
                cell);
    if (sheet->delimiter == ',' || (sheet->delimiter != ';' && !has_comma))
        return BG_OK;
    return bg_refuse(diag, bg_row_place(sheet, unclear), bg_cell(&sheet->header, column),
                     "'%s' could be a decimal or a thousand. Write the numbers without thousands "
                     "marks, or give `buygate fit` "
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
static bool alike(const reading *a, const reading *b) {
    const char *unit = *a->unit ? a->unit : b->unit;
    bool units_agree =
        *a->unit && *b->unit
            ? same_unit(a->unit, b->unit)
            : !*unit || g_regex_match_simple("^(W|MiB|MHz|USD|EUR|GBP|/.*)$", unit, 0, 0);
    return a->number.percent == b->number.percent && units_agree &&
           (!a->number.currency || !b->number.currency ||
            strcmp(a->number.currency, b->number.currency) == 0);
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

// A total with no label, or a value in another unit, would stretch the spread unseen.
static void warn_of_stray_value(const bg_sheet *sheet, int column, const bg_series *series,
                                bg_diag *diag) {
    const double *values = series->values;
    size_t last = series->count - 1, top = 0;
    double sum = 0, runner_up = 0;
    for (size_t i = 1; i <= last; i++) {
        sum += values[i - 1];
        runner_up = fmax(runner_up, fmin(fabs(values[i]), fabs(values[top])));
        top = fabs(values[i]) > fabs(values[top]) ? i : top;
    }
    if (last < FEWEST_TO_COMPARE || runner_up == 0)
        return;
    bool total = top == last && fabs(values[last] - sum) < ROUNDING_OF_TOTAL * fabs(sum);
    if (total || fabs(values[top]) > STRAY_FACTOR * runner_up)
        bg_warn(diag, bg_row_place(sheet, series->rows[top]), bg_cell(&sheet->header, column),
                "'%s' is %s. It is used, so remove the row if it does not belong.",
                bg_cell(series->rows[top], column),
                total ? "the sum of the values above it" : "far beyond every other value");
}

bg_status bg_sheet_numbers(bg_sheet *sheet, const char *name, bg_decimal_mark mark,
                           bg_series *series, bg_diag *diag) {
    int column = bg_sheet_column(sheet, name, diag);
    if (column < 0 || settle_mark(sheet, column, &mark, diag) != BG_OK)
        return BG_BAD_INPUT;
    const char *title = bg_cell(&sheet->header, column);
    *series = (bg_series){.values = bg_pool_new(sheet->pool, double, sheet->row_count),
                          .rows = bg_pool_new(sheet->pool, bg_record_line *, sheet->row_count),
                          .percent = strchr(title, '%') != NULL};
    reading usual = {.unit = ""};
    for (bg_record_line *row = sheet->rows; row < sheet->rows + sheet->row_count; row++) {
        const char *cell = bg_cell(row, column);
        if (!row->skipped && bg_cell_is_blank(cell))
            row->skipped = "with no value";
        if (row->skipped)
            continue;
        reading read;
        if (!read_cell(cell, mark, &read))
            return bg_refuse(diag, bg_row_place(sheet, row), title,
                             "'%s' is not a number%s. Mend it, or empty the cell.", cell,
                             series->count > 0 ? " written like those above it" : "");
        if (strchr(title, '%') && !read.number.percent) {
            read.number.percent = true;
            read.number.value /= 100;
        }
        if (series->count > 0 && !alike(&usual, &read))
            return bg_refuse(
                diag, bg_row_place(sheet, row), title,
                "'%s' is not in the unit of the rows above it. Use one unit throughout.", cell);
        usual.number.percent = series->percent = read.number.percent;
        usual.unit = *read.unit ? read.unit : usual.unit;
        usual.number.currency = read.number.currency ? read.number.currency : usual.number.currency;
        series->unit = usual.unit;
        series->money |= read.number.currency != NULL;
        series->values[series->count] = read.number.value;
        series->rows[series->count++] = row;
    }
    if (series->count == 0)
        return bg_refuse(diag, bg_row_place(sheet, &sheet->header), title,
                         "the column has no numbers.");
    warn_of_short_rows(sheet, series, diag);
    warn_of_stray_value(sheet, column, series, diag);
    return BG_OK;
}
