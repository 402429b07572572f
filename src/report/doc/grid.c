#include "report/doc/grid.h"

#include "base/text.h"
#include "base/wrap.h"

#include <math.h>
#include <string.h>

static const char DASH[] = "–";
enum { GAP = 2, NARROWEST_WRAPPED = 8 };

typedef struct {
    char *text; // NULL for a dash
    double number;
    bool numeric, strong;
} cell;

// The titles are the first row.
struct bg_grid {
    size_t columns;
    GArray *cells;
};

static void clear_cell(void *self) {
    g_free(((cell *)self)->text);
}

bg_grid *bg_grid_create(void) {
    bg_grid *table = g_new0(bg_grid, 1);
    table->cells = g_array_new(FALSE, FALSE, sizeof(cell));
    g_array_set_clear_func(table->cells, clear_cell);
    return table;
}

void bg_grid_free(bg_grid *table) {
    if (table)
        g_array_unref(table->cells);
    g_free(table);
}

static void add(bg_grid *table, const char *text, double number, bool numeric) {
    cell added = {text ? bg_printable(text) : NULL, number, numeric, false};
    g_array_append_val(table->cells, added);
}

void bg_grid_column(bg_grid *table, const char *title, bool numeric) {
    add(table, title, NAN, numeric);
    table->columns++;
}

bg_grid *bg_grid_with(const char *titles) {
    bg_grid *table = bg_grid_create();
    g_auto(GStrv) list = g_strsplit(titles, "|", -1);
    for (char **title = list; *title; title++)
        bg_grid_column(table, *title + (**title == '>'), **title == '>');
    return table;
}

void bg_grid_text(bg_grid *table, const char *text) {
    add(table, text, NAN, false);
}

void bg_grid_printf(bg_grid *table, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    bg_grid_text(table, text);
}

void bg_grid_number(bg_grid *table, double number, bg_word shown) {
    add(table, isnan(number) ? NULL : shown.s, number, true);
}

void bg_grid_stress_row(bg_grid *table) {
    for (size_t i = table->cells->len - table->columns; i < table->cells->len; i++)
        g_array_index(table->cells, cell, i).strong = true;
}

size_t bg_grid_rows(const bg_grid *table) {
    return table->cells->len / table->columns - 1;
}

static const cell *cell_at(const bg_grid *table, size_t row, size_t column) {
    return &g_array_index(table->cells, cell, row * table->columns + column);
}

static const char *text_at(const bg_grid *table, size_t row, size_t column) {
    const char *text = cell_at(table, row, column)->text;
    return text ? text : DASH;
}

static bool is_shown(const bg_grid *table, size_t column) {
    for (size_t row = 1; row <= bg_grid_rows(table); row++)
        if (cell_at(table, row, column)->text)
            return true;
    return false;
}

static size_t longest_word(const char *text) {
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    size_t longest = 0;
    for (char **word = words; *word; word++)
        longest = MAX(longest, bg_text_width(*word));
    return longest;
}

// Narrows the widest columns until the table fits, but never breaks a number or a word.
static void fit_widths(const bg_grid *table, size_t room, size_t *widths) {
    g_autofree size_t *least = g_new0(size_t, table->columns);
    size_t total = 0;
    for (size_t column = 0; column < table->columns; column++) {
        if (!is_shown(table, column))
            continue;
        for (size_t row = 0; row <= bg_grid_rows(table); row++) {
            const char *text = text_at(table, row, column);
            bool wraps = row == 0 || !cell_at(table, 0, column)->numeric;
            widths[column] = MAX(widths[column], MAX(bg_text_width(text), 1));
            least[column] =
                MAX(least[column], wraps ? MIN(longest_word(text), room / 2) : bg_text_width(text));
        }
        total += widths[column] + GAP;
    }
    for (; total > room + GAP; total--) {
        size_t widest = 0, most_slack = 0;
        for (size_t column = 0; column < table->columns; column++) {
            // A title wraps before any text does.
            size_t slack =
                widths[column] > MAX(least[column],
                                     cell_at(table, 0, column)->numeric ? 1 : NARROWEST_WRAPPED)
                    ? widths[column] + (cell_at(table, 0, column)->numeric ? room : 0)
                    : 0;
            widest = slack > most_slack ? column : widest;
            most_slack = MAX(most_slack, slack);
        }
        if (most_slack == 0)
            break;
        widths[widest]--;
    }
}

static void end_line(GString *out) {
    while (out->len > 0 && out->str[out->len - 1] == ' ')
        g_string_truncate(out, out->len - 1);
    g_string_append_c(out, '\n');
}

static void write_terminal_row(const bg_grid *table, size_t row, const size_t *widths,
                               GString *out) {
    g_autoptr(GPtrArray) wrapped = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    size_t height = 1;
    for (size_t column = 0; column < table->columns; column++) {
        g_ptr_array_add(wrapped,
                        bg_wrap(widths[column] ? text_at(table, row, column) : "", widths[column]));
        height = MAX(height, g_strv_length(wrapped->pdata[column]));
    }
    for (size_t line = 0; line < height; line++) {
        for (size_t column = 0; column < table->columns; column++) {
            char **lines = wrapped->pdata[column];
            size_t count = g_strv_length(lines), skipped = row == 0 ? height - count : 0;
            const char *text =
                line >= skipped && line - skipped < count ? lines[line - skipped] : "";
            int padding = MAX((int)widths[column] - (int)bg_text_width(text), 0);
            bool numeric = cell_at(table, 0, column)->numeric;
            if (widths[column])
                g_string_append_printf(out, "%*s%s%*s", numeric ? padding : 0, "", text,
                                       (numeric ? 0 : padding) + GAP, "");
        }
        end_line(out);
    }
}

void bg_grid_to_terminal(const bg_grid *table, size_t width, GString *out) {
    g_autofree size_t *widths = g_new0(size_t, table->columns);
    fit_widths(table, width, widths);
    write_terminal_row(table, 0, widths, out);
    for (size_t column = 0; column < table->columns; column++)
        for (size_t i = 0; widths[column] && i < widths[column] + GAP; i++)
            g_string_append_c(out, i < widths[column] ? '-' : ' ');
    end_line(out);
    for (size_t row = 1; row <= bg_grid_rows(table); row++)
        write_terminal_row(table, row, widths, out);
}

// Covers pandoc's additions too: $ for mathematics, @ for citations, ^ and ~ for scripts.
void bg_append_markdown(GString *out, const char *text) {
    g_autofree char *clean = g_strstrip(bg_printable(text));
    size_t digits = strspn(clean, "0123456789");
    bool starts_line = out->len == 0 || g_str_has_suffix(out->str + out->len - 1, "\n") ||
                       g_str_has_suffix(out->str + out->len - MIN(out->len, 2), "- ");
    for (const char *at = clean; *at; at++) {
        bool within_word =
            *at == '_' && at > clean && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);
        bool starts_list = starts_line && at == clean + digits &&
                           (at[1] == ' ' || at[1] == at[0] || !at[1]) &&
                           strchr(digits ? ".)" : "-+=:", *at);
        if ((strchr("\\`*_[]<>&|#~$^@{}", *at) && !within_word) || starts_list)
            g_string_append_c(out, '\\');
        g_string_append_c(out, *at);
    }
}

static void append_markdown_cell(GString *out, const cell *at) {
    const char *stress = at->strong && at->text && *at->text ? "**" : "";
    bg_append_markdown(g_string_append(out, stress), at->text ? at->text : DASH);
    g_string_append(out, stress);
}

void bg_grid_to_markdown(const bg_grid *table, GString *out) {
    g_autofree bool *shown = g_new(bool, table->columns);
    for (size_t column = 0; column < table->columns; column++)
        shown[column] = is_shown(table, column);
    for (size_t line = 0; line <= bg_grid_rows(table) + 1; line++) {
        for (size_t column = 0; column < table->columns; column++) {
            if (!shown[column])
                continue;
            g_string_append(out, "| ");
            if (line == 1)
                g_string_append(out, cell_at(table, 0, column)->numeric ? "--:" : "---");
            else
                append_markdown_cell(out, cell_at(table, line - (line > 0), column));
            g_string_append_c(out, ' ');
        }
        g_string_append(out, "|\n");
    }
}

// A spreadsheet would run text that starts like a formula, so that gets an apostrophe.
static void append_csv_text(GString *out, const char *text) {
    g_autoptr(GString) quoted = g_string_new(text);
    char first = text[strspn(text, " ")];
    if (first && strchr("=+-@", first))
        g_string_prepend_c(quoted, '\'');
    g_string_replace(quoted, "\"", "\"\"", 0);
    g_string_append_printf(out, strpbrk(text, "\",;") ? "\"%s\"" : "%s", quoted->str);
}

char *bg_grid_to_csv(const bg_grid *table) {
    GString *out = g_string_new(NULL);
    for (guint i = 0; table->columns > 0 && i < table->cells->len; i++) {
        const cell *at = &g_array_index(table->cells, cell, i);
        if (at->numeric && i >= table->columns)
            g_string_append(out, isnan(at->number) ? "" : bg_exact(at->number).s);
        else if (at->text)
            append_csv_text(out, at->text);
        g_string_append_c(out, (i + 1) % table->columns ? ',' : '\n');
    }
    return g_string_free(out, FALSE);
}
