#include "plot/chart.h"

#include "base/calendar.h"
#include "base/digits.h"
#include "base/resource.h"
#include "base/text.h"
#include "base/wrap.h"

#include <math.h>
#include <string.h>

enum {
    TITLE_COLUMNS = 74,
    SUBTITLE_COLUMNS = 116,
    KEY_COLUMNS = 40,
    ROW_COLUMNS = 32,
    ROW_HEIGHT = 29,
    TALL_ROW_HEIGHT = 35,
    PLOT_HEIGHT = 250
};

// In double quotes, gnuplot runs backquotes and expands @macros, so both go in as octal.
static void append_quoted(GString *out, const char *const *lines) {
    g_string_append_c(out, '"');
    for (const char *const *line = lines; *line; line++) {
        g_autofree char *clean = bg_printable(*line);
        g_string_append(out, line == lines ? "" : "\\n");
        for (const char *at = clean; *at; at++) {
            if (*at == '`' || *at == '@')
                g_string_append_printf(out, "\\%o", (unsigned)*at);
            else
                g_string_append_printf(out, "%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
        }
    }
    g_string_append_c(out, '"');
}

// gnuplot divides whole numbers as integers, so every number gets a point.
static void append_number(GString *out, double number) {
    bg_word text = bg_exact(number);
    g_string_append_printf(out, "%s%s", isfinite(number) ? text.s : "NaN",
                           isfinite(number) && !strpbrk(text.s, ".e") ? ".0" : "");
}

void bg_chart_number(bg_chart *chart, const char *variable, double number) {
    g_string_append_printf(chart->settings, "%s = ", variable);
    append_number(chart->settings, number);
    g_string_append_c(chart->settings, '\n');
}

// Lines are measured in columns of ordinary text. Capitals and digits are wider than that.
static double stretch_of(const char *text) {
    static const double EXTRA_WIDTH = 0.35, USUAL_SHARE = 0.2;
    double wide = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        wide += g_unichar_isupper(g_utf8_get_char(at)) || g_ascii_isdigit(*at);
    return 1 + EXTRA_WIDTH * fmax(wide / fmax((double)bg_text_width(text), 1) - USUAL_SHARE, 0);
}

static int set_lines(bg_chart *chart, const char *variable, const char *text, size_t width,
                     size_t most_lines) {
    g_autofree char *clean = bg_printable(text);
    width = (size_t)((double)width / stretch_of(clean));
    g_autofree char *shortened = bg_shorten(clean, width * most_lines);
    g_auto(GStrv) lines = bg_wrap(shortened, width);
    g_string_append_printf(chart->settings, "%s = ", variable);
    append_quoted(chart->settings, (const char *const *)lines);
    g_string_append_c(chart->settings, '\n');
    return (int)g_strv_length(lines);
}

void bg_chart_text(bg_chart *chart, const char *variable, const char *text) {
    set_lines(chart, variable, text, TITLE_COLUMNS, 1);
}

typedef struct {
    const char *name;
    size_t count;
    GString *elements;
} array;

static void array_free(void *list) {
    g_string_free(((array *)list)->elements, TRUE);
    g_free(list);
}

bg_chart *bg_chart_create(const char *name, const char *script, const char *title,
                          const char *subtitle) {
    bg_chart *chart = g_new(bg_chart, 1);
    *chart = (bg_chart){
        g_strdup(name),     g_strdup(title),    script,
        g_string_new(NULL), g_string_new(NULL), g_ptr_array_new_with_free_func(array_free),
        .left = 20};

    bg_chart_number(chart, "title_lines", set_lines(chart, "title_text", title, TITLE_COLUMNS, 3));
    bg_chart_number(chart, "subtitle_lines",
                    set_lines(chart, "subtitle_text", subtitle, SUBTITLE_COLUMNS, 3));
    return chart;
}

void bg_chart_free(bg_chart *chart) {
    if (!chart)
        return;
    g_free(chart->name);
    g_free(chart->title);
    g_string_free(chart->settings, TRUE);
    g_string_free(chart->data, TRUE);
    g_ptr_array_unref(chart->arrays);
    g_free(chart);
}

static GString *next_element(bg_chart *chart, const char *name) {
    array *found = NULL;
    for (guint i = 0; i < chart->arrays->len; i++)
        if (strcmp(((array *)chart->arrays->pdata[i])->name, name) == 0)
            found = chart->arrays->pdata[i];
    if (!found) {
        found = g_new(array, 1);
        *found = (array){name, 0, g_string_new(NULL)};
        g_ptr_array_add(chart->arrays, found);
    }
    return g_string_append(found->elements, found->count++ > 0 ? ", " : "");
}

void bg_chart_push_number(bg_chart *chart, const char *name, double number) {
    append_number(next_element(chart, name), number);
}

void bg_chart_push_text(bg_chart *chart, const char *name, const char *text) {
    g_autofree char *shortened = bg_shorten(text, KEY_COLUMNS);
    append_quoted(next_element(chart, name), (const char *[]){shortened, NULL});
}

static void add_rows(bg_chart *chart, const double *rows, size_t row_count, size_t columns) {
    for (size_t i = 0; i < row_count * columns; i++) {
        // With fewer digits than its axis has, a point on the edge could fall outside it.
        char text[BG_DIGITS_ROOM] = "NaN";
        const char *end = isfinite(rows[i]) ? bg_put_exact(text, rows[i]) : text + strlen(text);
        g_string_append_len(chart->data, text, end - text);
        g_string_append_c(chart->data, (i + 1) % columns ? ' ' : '\n');
    }
}

void bg_chart_data(bg_chart *chart, const char *heading, const double *rows, size_t row_count,
                   size_t columns) {
    g_string_append_printf(chart->data, "%s# %s\n", chart->data->len ? "\n\n" : "", heading);
    add_rows(chart, rows, row_count, columns);
}

void bg_chart_grid(bg_chart *chart, const char *heading, const double *cells, size_t side,
                   size_t columns) {
    bg_chart_data(chart, heading, cells, side, columns);
    for (size_t row = 1; row < side; row++) {
        g_string_append_c(chart->data, '\n');
        add_rows(chart, cells + row * side * columns, side, columns);
    }
}

G_GNUC_PRINTF(3, 0)
static void push_entry(bg_chart *chart, const char *name, const char *format, va_list arguments) {
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    bg_chart_push_text(chart, name, text);
}

void bg_chart_key(bg_chart *chart, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    push_entry(chart, "key_text", format, arguments);
    va_end(arguments);
}

void bg_chart_mark(bg_chart *chart, double at, const char *format, ...) {
    if (!(at >= chart->x_low && at <= chart->x_high))
        return;
    va_list arguments;
    va_start(arguments, format);
    push_entry(chart, "mark_text", format, arguments);
    va_end(arguments);
    bg_chart_push_number(chart, "mark_at", at);
}

void bg_chart_row(bg_chart *chart, const char *label) {
    GStrv lines = NULL;
    for (size_t width = 2 * ROW_COLUMNS; !lines || g_strv_length(lines) > 2; width -= 2) {
        g_autofree char *shortened = bg_shorten(label, width);
        g_strfreev(lines);
        lines = bg_wrap(shortened, ROW_COLUMNS);
    }
    append_quoted(next_element(chart, "row_text"), (const char *const *)lines);
    for (char **line = lines; *line; line++)
        chart->left =
            MAX(chart->left, 24 + (int)(7.2 * stretch_of(*line) * (double)bg_text_width(*line)));
    chart->row_height = MAX(chart->row_height, lines[1] ? TALL_ROW_HEIGHT : ROW_HEIGHT);
    g_strfreev(lines);
    chart->plot_height = ++chart->rows * chart->row_height;
}

void bg_axis_include(bg_axis *axis, double value) {
    if (isfinite(value)) {
        axis->low = fmin(axis->low, value);
        axis->high = fmax(axis->high, value);
    }
}

void bg_axis_pad(bg_axis *axis, double share) {
    if (axis->low > axis->high)
        axis->low = axis->high = 0;
    double size = fmax(fabs(axis->low), fabs(axis->high)), span = axis->high - axis->low;
    double pad = span > 1e-9 * size ? share * span : size > 0 ? size / 10 : 1;
    axis->low -= pad;
    axis->high += pad;
}

static double tick_step(bg_axis axis, double most_ticks) {
    static const double months[] = {1, 3, 6, 12, 24, 60}, multiples[] = {1, 2, 5, 10};
    double least = (axis.high - axis.low) / most_ticks, decade = pow(10, floor(log10(least)));
    for (size_t i = 0; axis.in_months && i < G_N_ELEMENTS(months); i++)
        if (months[i] >= least)
            return months[i];
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(multiples) && multiples[i] * decade < least)
        i++;
    return multiples[i] * decade;
}

// Ticks carry the sign of the unit; its words go in the axis's label.
static bg_word tick_text(bg_axis axis, double at, double step) {
    if (axis.start_month)
        return bg_month_name(axis.start_month + (int)at);
    const char *unit = bg_unit_is_percent(axis.unit) ? BG_PERCENT
                       : strchr(axis.unit, '$')      ? BG_MONEY
                                                     : BG_PLAIN;
    double largest = fmax(fabs(axis.low), fabs(axis.high)),
           scale = bg_unit_is_percent(unit) ? 100 : 1;
    // Three digits would make the ticks of a narrow range all alike.
    if (largest < 200 * step && (step >= 10 || !strchr(unit, '$')))
        return bg_amount(at, unit, axis.currency);
    return bg_fixed(
        at, (int)fmax(strchr(unit, '$') && step < 1 ? 2 : 0, -floor(log10(step * scale) + 1e-9)),
        unit, axis.currency);
}

void bg_chart_axis(bg_chart *chart, char which, bg_axis axis) {
    bool across = which == 'x';
    bg_axis_pad(&axis, 0);
    bg_chart_number(chart, across ? "x_low" : "y_low", axis.low);
    bg_chart_number(chart, across ? "x_high" : "y_high", axis.high);
    bg_chart_text(chart, across ? "x_label" : "y_label", axis.label);
    if (across) {
        chart->x_low = axis.low;
        chart->x_high = axis.high;
    }
    double largest = fmax(fabs(axis.low), fabs(axis.high));
    bool long_labels = largest > 50 * (axis.high - axis.low);
    bool roomy = across && chart->left < 120;
    double step = tick_step(axis, long_labels      ? 4
                                  : !across        ? 7
                                  : !roomy         ? 6
                                  : axis.in_months ? 8
                                                   : 11);
    for (int i = 0;
         !axis.bare && (ceil(axis.low / step - 1e-9) + i) * step <= axis.high + 1e-9 * step; i++) {
        double at = (ceil(axis.low / step - 1e-9) + i) * step + 0.0;
        bg_word text = tick_text(axis, at, step);
        bg_chart_push_number(chart, across ? "x_tick_at" : "y_tick_at", at);
        bg_chart_push_text(chart, across ? "x_tick_text" : "y_tick_text", text.s);
        int room = across ? 4 * (int)bg_text_width(text.s) + 4
                          : 20 + BG_CHARACTER_WIDTH * (int)bg_text_width(text.s);
        chart->left = MAX(chart->left, room);
    }
}

char *bg_chart_source(const bg_chart *chart, const char *missing) {
    g_autofree char *script = g_strdup_printf("plots/%s.gp", chart->script);
    GString *out =
        g_string_new(BG_CHART_SIGNATURE " Edit it, then draw it again in this folder with\n");
    g_string_append_printf(out,
                           "#   gnuplot -e 'format=\"png\"' %s.gp\n# The format may be svg (the "
                           "default), png or pdf.\n\n",
                           chart->name);
    g_string_append_printf(
        out, "set encoding utf8\nname = \"%s\"\nwidth = %d.0\nleft = %d.0\nplot_height = %d.0\n%s",
        chart->name, BG_CHART_WIDTH, chart->left,
        chart->plot_height ? chart->plot_height + 8 : PLOT_HEIGHT, chart->settings->str);
    if (*missing)
        g_string_append_printf(
            out, "# No font had these. Delete the line once one does.\nmissing = \"%s\"\n",
            missing);
    for (guint i = 0; i < chart->arrays->len; i++) {
        const array *list = chart->arrays->pdata[i];
        g_string_append_printf(out, "array %s[%zu] = [%s]\n%s_count = %zu\n", list->name,
                               list->count, list->elements->str, list->name, list->count);
    }
    g_string_append_printf(out, "\n$data << END\n%sEND\n\n%s\n%s", chart->data->str,
                           bg_resource_text("plots/theme.gp"), bg_resource_text(script));
    return g_string_free(out, FALSE);
}
