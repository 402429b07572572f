// What went in.
#include "base/text.h"
#include "report/sections/sections.h"
#include "tco/meaning.h"
#include "tco/usage.h"

#include <math.h>
#include <string.h>

// The distribution between its P1 and its P99, as a row of bars.
static bg_word picture_of(const bg_dist *dist) {
    enum { BARS = 16 };
    static const char *const heights[] = {"·", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    double low = bg_dist_quantile(dist, 0.01), high = bg_dist_quantile(dist, 0.99), shares[BARS],
           tallest = 0;
    double below = bg_dist_tail(dist, nextafter(low, -INFINITY), BG_LOWER);
    for (int i = 0; i < BARS; i++) {
        double up_to = bg_dist_tail(
            dist, i + 1 == BARS ? high : low + (high - low) * (i + 1) / BARS, BG_LOWER);
        shares[i] = up_to - below;
        below = up_to;
        tallest = fmax(tallest, shares[i]);
    }
    bg_word picture = {{0}};
    for (int i = 0; i < BARS; i++)
        g_strlcat(
            picture.s,
            heights[shares[i] > 1e-4 * tallest ? (int)ceil(8 * shares[i] / tallest - 1e-6) : 0],
            sizeof picture.s);
    return picture;
}

static void add_range(bg_grid *table, const bg_study *study, const bg_input *input,
                      bool with_unit) {
    const char *bare = bg_bare_unit(input->unit);
    bg_grid_text(table, bg_in_unit(study, bg_dist_quantile(input->dist, 0.1), bare).s);
    bg_grid_text(table, bg_in_unit(study, input->base, with_unit ? input->unit : bare).s);
    bg_grid_text(table, bg_in_unit(study, bg_dist_quantile(input->dist, 0.9), bare).s);
}

static void add_distribution(bg_grid *table, const bg_study *study, const bg_provenance *from) {
    bool is_interval = g_regex_match_simple("^\\S+ to \\S+$", from->written, 0, 0);
    bg_grid_printf(table, "%s: %s%s%s",
                   g_str_equal(from->family, "pert") ? "PERT" : bg_capitalized(study, from->family),
                   is_interval ? "90% within " : "", from->written,
                   from->truncated ? ", truncated" : "");
}

static void say_provenance(bg_doc *doc, const bg_study *study, const char *label,
                           const bg_provenance *from) {
    g_autoptr(GString) text = g_string_new(from->note);
    if (from->note && from->source)
        g_string_append(text, g_str_has_suffix(from->note, ".") ? " " : ". ");
    if (from->source)
        g_string_append_printf(text, "Source: %s", from->source);
    if (text->len > 0)
        bg_doc_item(doc, "%s. %s", bg_capitalized(study, label), text->str);
}

static void say_paths(bg_doc *doc, const bg_space *space) {
    for (const bg_path *path = space->paths; path < space->paths + space->path_count; path++)
        bg_doc_say(doc,
                   "The drift of %s around the trend comes from %zu standard normal "
                   "shock%s (%s.1%s), one for each half-year. They are 0 in the base plan.",
                   path->subject, path->count, bg_plural((double)path->count), path->name,
                   path->count > 1 ? " and so on" : "");
}

void bg_show_inputs(bg_doc *doc, const bg_study *study) {
    const bg_scenario *scenario = study->scenario;
    bool in_terminal = doc->format == BG_FOR_TERMINAL;
    bg_grid *table = bg_grid_with(in_terminal ? "Input|Family|>P10|>Base|>P90|>Shape, P1 to P99"
                                              : "Input|Distribution|>P10|>Base|>P90");
    for (size_t i = 0; i < scenario->space.count; i++) {
        const bg_input *input = &scenario->space.inputs[i];
        const bg_provenance *from = &scenario->provenance[i];
        if (bg_space_path_of(&scenario->space, i))
            continue;
        bg_grid_text(table,
                     in_terminal ? input->name : bg_axis_label(study, input->label, input->unit));
        if (in_terminal)
            bg_grid_printf(table, "%s%s", from->family, from->truncated ? ", truncated" : "");
        else
            add_distribution(table, study, from);
        add_range(table, study, input, in_terminal);
        if (in_terminal)
            bg_grid_text(table, picture_of(input->dist).s);
    }
    bg_doc_table(doc, table);
    for (size_t i = 0; !in_terminal && i < scenario->space.count; i++)
        say_provenance(doc, study, scenario->space.inputs[i].label, &scenario->provenance[i]);
    say_paths(doc, &scenario->space);
}

void bg_show_correlations(bg_doc *doc, const bg_study *study) {
    const bg_space *space = &study->scenario->space;
    bool in_terminal = doc->format == BG_FOR_TERMINAL;
    bg_grid *table =
        bg_grid_with("Rank correlation of|With|>Asked for|>Achieved|>Used for normal scores");
    for (const bg_cluster *cluster = space->clusters;
         cluster < space->clusters + space->cluster_count; cluster++) {
        for (size_t at = 0; at < cluster->size * cluster->size; at++) {
            const size_t ends[] = {at / cluster->size, at % cluster->size};
            if (ends[0] >= ends[1] ||
                (cluster->asked[at] == 0 && fabs(cluster->achieved[at]) < 0.0005))
                continue;
            for (size_t i = 0; i < 2; i++) {
                const bg_input *input = &space->inputs[cluster->members[ends[i]]];
                bg_grid_text(table,
                             in_terminal ? input->name : bg_capitalized(study, input->label));
            }
            bg_grid_text(table, bg_fixed(cluster->asked[at], 3, BG_PLAIN, "").s);
            bg_grid_text(table, bg_fixed(cluster->achieved[at], 3, BG_PLAIN, "").s);
            bg_grid_text(table,
                         in_terminal ? bg_fixed(cluster->normal[at], 3, BG_PLAIN, "").s : NULL);
        }
    }
    bg_doc_table(doc, table);
}

static bool is_listed(const bg_scenario *scenario, const bg_value *value) {
    const bg_field *field = &BG_FIELDS[value->field];
    bool moot = value->origin == BG_DEFAULTED &&
                (field->type == BG_CHOICE_FIELD
                     ? field->section == BG_IN_ROW
                     : field->section == BG_IN_COMPANY && !scenario->has_company);
    // That an H100 is worth one H100 goes without saying.
    moot |= value->field == BG_F_H100_EQUIVALENT && value->origin == BG_FROM_CATALOG &&
            value->number == 1;
    const bool is_series = field->type == BG_PROFILE_FIELD || field->type == BG_SCHEDULE_FIELD;
    const bool is_term = value->origin == BG_WRITTEN &&
                         (value->field == BG_F_RENEW || value->field == BG_F_EXTRA_CASH);
    return value->field && value->field != BG_F_KIND && field->section != BG_IN_GATE &&
           value->form != BG_DRAWN && !moot &&
           (field->type == BG_NUMBER_FIELD || field->type == BG_NUMBERS_FIELD ||
            field->type == BG_CHOICE_FIELD || is_series || is_term);
}

static const char *profile_text(const bg_study *study, const bg_value *profile) {
    if (!profile->numbers)
        return "flat";
    return bg_pool_printf(study->pool, "%s%s%s to %s of the mean load",
                          profile->text ? profile->text : "", profile->text ? ": " : "",
                          bg_percent(profile->numbers[0]).s,
                          bg_percent(profile->numbers[profile->count - 1]).s);
}

static const char *schedule_text(const bg_study *study, const bg_value *schedule) {
    if (schedule->number != BG_YEARLY_SHARES)
        return BG_FIELDS[schedule->field].choices[(int)schedule->number];
    GString *text = g_string_new("by year: ");
    for (size_t year = 0; year < schedule->count; year++)
        g_string_append_printf(text, "%s%s", year ? ", " : "",
                               bg_as_given(study, schedule->numbers[year], BG_PERCENT).s);
    return bg_pool_adopt(study->pool, g_string_free(text, FALSE));
}

static const char *value_text(const bg_study *study, const bg_value *value) {
    const bg_field *field = &BG_FIELDS[value->field];
    if (field->type == BG_CHOICE_FIELD)
        return field->choices[(int)value->number];
    if (field->type == BG_FLAG_FIELD)
        return value->number != 0 ? "yes" : "no";
    if (field->type == BG_PROFILE_FIELD)
        return profile_text(study, value);
    if (field->type == BG_SCHEDULE_FIELD)
        return schedule_text(study, value);
    // "Research nodes: 6", not "6 nodes".
    const char *unit = bg_unit_of(study->scenario, value);
    bool label_has_unit = g_str_has_prefix(unit, "# ") && strstr(value->label, unit + 1);
    const char *text = bg_pool_printf(study->pool, "%s",
                                      (value->form == BG_DERIVED ? bg_in_unit : bg_as_given)(
                                          study, value->number, label_has_unit ? BG_PLAIN : unit)
                                          .s);
    return value->form == BG_DERIVED
               ? bg_pool_printf(study->pool, "%s (follows %s)", text,
                                bg_in_sentence(study, study->scenario->values[value->source].label))
               : text;
}

// Two to a row, reading down the first pair of columns and then the second.
static void list_values(bg_doc *doc, const bg_study *study, const bool *used, bg_origin origin,
                        const char *heading) {
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    for (size_t ref = 0; ref < study->scenario->value_count; ref++)
        if (used[ref] && study->scenario->values[ref].origin == origin &&
            is_listed(study->scenario, &study->scenario->values[ref]))
            g_ptr_array_add(values, &study->scenario->values[ref]);
    if (values->len == 0)
        return;
    bg_grid *table = bg_grid_with("Field|Value|Field|Value");
    for (guint cell = 0, rows = (values->len + 1) / 2; cell < 2 * rows; cell++) {
        guint index = cell / 2 + cell % 2 * rows;
        const bg_value *value = index < values->len ? values->pdata[index] : NULL;
        bg_grid_text(table, value ? bg_capitalized(study, value->label) : "");
        bg_grid_text(table, value ? value_text(study, value) : "");
    }
    bg_doc_heading(doc, 3, "%s", heading);
    bg_doc_table(doc, table);
}

static void say_gate_defaults(bg_doc *doc, const bg_study *study) {
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    for (bg_gate_line line = 0; line < BG_GATE_LINE_COUNT; line++)
        if (study->costing->thresholds[line].applies && study->costing->thresholds[line].defaulted)
            g_ptr_array_add(lines,
                            (char *)bg_in_sentence(
                                study, BG_FIELDS[study->costing->thresholds[line].field].label));
    if (!bg_written(study->scenario, &study->scenario->gate.fields, BG_F_CONFIDENCE))
        g_ptr_array_add(lines, "confidence");
    g_autofree char *list = bg_join_words(lines, "and");
    if (lines->len > 0)
        bg_doc_lead(doc, "Gate lines left at the default.",
                    "%s. These are planning assumptions, not the company's policy.",
                    bg_capitalized(study, list));
}

void bg_show_warnings(bg_doc *doc, const bg_study *study) {
    if (study->warnings->len > 0)
        bg_doc_heading(doc, 3, "Warnings");
    for (guint i = 0; i < study->warnings->len; i++)
        bg_doc_message(doc, study->warnings->pdata[i]);
}

void bg_show_assumptions(bg_doc *doc, const bg_study *study) {
    if (bg_study_is_uncertain(study))
        bg_doc_heading(doc, 3, "Uncertain inputs");
    bg_show_inputs(doc, study);
    bg_show_correlations(doc, study);
    g_autofree bool *used = bg_values_in_use(study->scenario, NULL);
    list_values(doc, study, used, BG_WRITTEN, "As written in the scenario");
    list_values(doc, study, used, BG_FROM_CATALOG, "From the catalog, as planning figures");
    list_values(doc, study, used, BG_DEFAULTED, "Left at a default, or at 0");
    say_gate_defaults(doc, study);
    bg_show_limits(doc, study);
}
