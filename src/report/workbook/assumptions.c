// What went in, as numbers.
#include "report/workbook/parts.h"
#include "tco/meaning.h"
#include "tco/usage.h"

#include <math.h>

enum { LABEL, BASE, UNIT, P10, P90, ORIGIN, PATH, NOTE };

bg_style bg_style_for(const char *unit, double size) {
    return bg_unit_is_percent(unit)                        ? BG_SHOW_FINE_PERCENT
           : fabs(size) >= 1e13                            ? BG_SHOW_ANY
           : fabs(size) >= 1000                            ? BG_SHOW_AMOUNT
           : fabs(size) >= 0.1 || size == 0 || isnan(size) ? BG_SHOW_DECIMALS
                                                           : BG_SHOW_ANY;
}

const char *bg_unit_words(const bg_workbook *self, const char *unit) {
    GString *words = g_string_new(unit);
    g_string_replace(words, "#B", "billion", 0);
    g_string_replace(words, BG_PERCENT, "", 0);
    g_string_replace(words, BG_PLAIN, "", 0);
    g_string_replace(words, "/", " per ", 0);
    g_string_replace(words, "$", self->scenario->currency, 0);
    return g_strstrip(bg_pool_adopt(self->book->pool, g_string_free(words, FALSE)));
}

static void put_names(const bg_workbook *self, bg_cells at, const char *label, const char *origin,
                      const char *path) {
    bg_put_text(at, bg_capitalized(self->study, label), BG_CELL_WRAPPED);
    bg_put_text(bg_cell(at.sheet, at.row, ORIGIN), origin, BG_CELL_WRAPPED);
    bg_put_text(bg_cell(at.sheet, at.row, PATH), path, BG_CELL_WRAPPED);
}

static void put_input(const bg_workbook *self, bg_sheet *sheet, int row, size_t index) {
    bg_pool *pool = self->book->pool;
    const bg_input *input = &self->scenario->space.inputs[index];
    const bg_provenance *from = &self->scenario->provenance[index];
    const double high = bg_dist_quantile(input->dist, 0.9);
    const bg_style style = bg_style_for(input->unit, high) | BG_INK_RECORD;
    put_names(self, bg_cell(sheet, row, LABEL), input->label,
              bg_pool_printf(pool, "Drawn, %s%s: %s", from->truncated ? "truncated " : "",
                             from->family, from->written),
              input->name);
    bg_put_number(bg_cell(sheet, row, BASE), input->base, style);
    bg_put_text(bg_cell(sheet, row, UNIT), bg_unit_words(self, input->unit), 0);
    bg_put_number(bg_cell(sheet, row, P10), bg_dist_quantile(input->dist, 0.1), style);
    bg_put_number(bg_cell(sheet, row, P90), high, style);
    if (from->note || from->source)
        bg_put_text(bg_cell(sheet, row, NOTE),
                    g_strstrip(bg_pool_printf(pool, "%s %s%s", from->note ? from->note : "",
                                              from->source ? "Source: " : "",
                                              from->source ? from->source : "")),
                    BG_CELL_WRAPPED);
}

static const char *shares_text(const bg_workbook *self, const bg_value *value) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < value->count; i++)
        g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", bg_percent(value->numbers[i]).s);
    return bg_pool_adopt(self->book->pool, g_string_free(text, FALSE));
}

// NULL for a number, and for what has no place in a list of figures.
static const char *in_words(const bg_workbook *self, const bg_value *value) {
    const bg_field *field = &BG_FIELDS[value->field];
    switch (field->type) {
    case BG_FLAG_FIELD:
        return value->number != 0 ? "yes" : "no";
    case BG_PROFILE_FIELD:
        return value->text ? value->text : value->numbers ? shares_text(self, value) : "flat";
    case BG_SCHEDULE_FIELD:
    case BG_CHOICE_FIELD:
        return field->type == BG_SCHEDULE_FIELD && value->number == BG_YEARLY_SHARES
                   ? shares_text(self, value)
                   : field->choices[(int)value->number];
    default:
        return NULL;
    }
}

// False if it is left out.
static bool put_value(const bg_workbook *self, bg_sheet *sheet, int row, const bg_value *value) {
    static const char *const origins[] = {[BG_DEFAULTED] = "Default",
                                          [BG_WRITTEN] = "The scenario",
                                          [BG_FROM_CATALOG] = "The catalog"};
    const bg_field_type type = BG_FIELDS[value->field].type;
    const char *words = in_words(self, value);
    if (words) {
        bg_put_text(bg_cell(sheet, row, BASE), words,
                    BG_SHOW_TEXT | BG_INK_RECORD | BG_CELL_WRAPPED);
    } else if (type == BG_NUMBER_FIELD || type == BG_NUMBERS_FIELD) {
        const char *unit = bg_unit_of(self->scenario, value);
        const bg_style style = bg_style_for(unit, value->number);
        const bool is_whole = style == BG_SHOW_DECIMALS && value->number == round(value->number);
        bg_put_number(bg_cell(sheet, row, BASE), value->number,
                      (is_whole ? BG_SHOW_COUNT : style) | BG_INK_RECORD);
        bg_put_text(bg_cell(sheet, row, UNIT), bg_unit_words(self, unit), 0);
    } else {
        return false;
    }
    put_names(self, bg_cell(sheet, row, LABEL), value->label,
              value->form == BG_DERIVED
                  ? bg_pool_printf(
                        self->book->pool, "Follows %s",
                        bg_in_sentence(self->study, self->scenario->values[value->source].label))
                  : origins[value->origin],
              value->path);
    return true;
}

// Returns the row after them.
static int put_chosen_sizes(const bg_workbook *self, bg_sheet *sheet, int row) {
    bg_pool *pool = self->book->pool;
    for (size_t i = 0; i < self->scenario->option_count; i++) {
        const bg_option *option = &self->scenario->options[i];
        for (const bg_holding *it = option->holdings; it < option->holdings + option->holding_count;
             it++) {
            if (it->size_from != BG_SIZE_CHOSEN)
                continue;
            put_names(self, bg_cell(sheet, row, LABEL),
                      bg_pool_printf(pool, "%s of %s '%s' (%s)", it->by_cover ? "Cover" : "Nodes",
                                     BG_HOLDING_KIND_NAMES[it->kind], it->name, option->name),
                      "Chosen by the model", bg_pool_adopt(pool, bg_size_path(option, it)));
            bg_put_number(bg_cell(sheet, row++, BASE), bg_size_of(it),
                          (it->by_cover ? BG_SHOW_FINE_PERCENT : BG_SHOW_COUNT) | BG_INK_RECORD);
        }
    }
    return row;
}

void bg_fill_assumptions(const bg_workbook *self, bg_sheet *sheet) {
    static const bg_origin origins[] = {BG_WRITTEN, BG_FROM_CATALOG, BG_DEFAULTED};
    static const double widths[] = {40, 17, 21, 12, 12, 30, 36, 36};
    const bg_scenario *scenario = self->scenario;
    int row = BG_FIRST_FREE_ROW;
    bg_put_headings(bg_cell(sheet, row++, LABEL),
                    "Assumption|>Base value|Unit|>P10|>P90|From|Field|Note");
    for (size_t i = 0; i < scenario->space.count; i++)
        if (!bg_space_path_of(&scenario->space, i))
            put_input(self, sheet, row++, i);
    row = put_chosen_sizes(self, sheet, row);
    g_autofree bool *used = bg_values_in_use(scenario, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(origins); i++) {
        for (size_t ref = 0; ref < scenario->value_count; ref++) {
            const bg_value *value = &scenario->values[ref];
            if (used[ref] && value->field && value->origin == origins[i] && value->form != BG_DRAWN)
                row += put_value(self, sheet, row, value);
        }
    }
    for (int column = LABEL; column <= NOTE; column++)
        bg_sheet_widths(sheet, column, column, widths[column]);
    bg_sheet_freeze(sheet, BG_FIRST_FREE_ROW + 1, BASE, 1);
}
