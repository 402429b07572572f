#include "report/reference.h"

#include "base/text.h"

#include <string.h>

static void append_kind_of_value(GString *out, const bg_field *field) {
    static const char *const types[] = {
        [BG_FLAG_FIELD] = "`true` or `false`",
        [BG_TEXT_FIELD] = "text",
        [BG_DATE_FIELD] = "a date",
        [BG_MONTH_FIELD] = "a month of the year",
        [BG_WORDS_FIELD] = "a list",
        [BG_PROFILE_FIELD] = "a list, `{file, column}` or a [name](catalog.md#profiles)",
        [BG_SCHEDULE_FIELD] = "a list of yearly shares, or one",
        [BG_SECTION_FIELD] = "a section",
        [BG_NAMED_FIELD] = "a map",
        [BG_LIST_FIELD] = "a list",
        [BG_NUMBERS_FIELD] = "a map",
        [BG_MAP_FIELD] = "a map",
        [BG_ENTRIES_FIELD] = "a list"};
    if (field->type == BG_NUMBER_FIELD) {
        g_autoptr(GString) unit = g_string_new(field->unit);
        g_string_replace(unit, "#B", "billion", 0);
        g_string_replace(unit, "#", "", 0);
        g_string_replace(unit, "$", "money", 0);
        g_string_replace(unit, "/", " per ", 0);
        g_string_append_printf(out, "%s%s", *g_strstrip(unit->str) ? unit->str : "a number",
                               field->whole ? ", whole" : "");
    } else if (field->type != BG_CHOICE_FIELD) {
        g_string_append_printf(out, "%s%s", types[field->type], field->choices ? " of " : "");
    }
    for (const char *const *choice = field->choices; choice && *choice; choice++)
        g_string_append_printf(out, "%s`%s`", choice == field->choices ? "" : ", ", *choice);
    g_string_append(out, field->decided ? " •" : "");
}

static void append_default(GString *out, const bg_field *field) {
    if (field->initial)
        g_string_append_printf(out, "`%s`", field->initial);
    else if (field->same_as)
        g_string_append_printf(out, "as `%s`", BG_FIELDS[field->same_as].key);
    else
        g_string_append(out, field->required ? "required" : "none");
    for (bg_kind kind = 0; kind < BG_KIND_COUNT; kind++)
        if (field->initial_for[kind])
            g_string_append_printf(out, "; `%s` for %s", field->initial_for[kind],
                                   bg_kind_name(kind));
}

static void append_kinds(GString *out, unsigned kinds) {
    const unsigned any_row = (1U << BG_RUN) - 1;
    const char *separator = (kinds & any_row) == any_row ? ", " : "";
    g_string_append(out, *separator ? "any" : "");
    for (bg_kind kind = *separator ? BG_RUN : 0; kind < BG_KIND_COUNT; kind++) {
        if (kinds & (1U << kind)) {
            g_string_append_printf(out, "%s%s", separator, bg_kind_name(kind));
            separator = ", ";
        }
    }
    g_string_append(out, " | ");
}

static bool is_inherited(const bg_field *field, bg_section section) {
    return field->section != section &&
           (field->section == BG_IN_OWN || field->section == BG_IN_GPU) &&
           bg_field_is_in(field, section);
}

static void append_inherited(GString *out, bg_section section) {
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    for (const bg_field *field = BG_FIELDS + 1; field < BG_FIELDS + BG_FIELD_COUNT; field++)
        if (is_inherited(field, section))
            g_ptr_array_add(keys, g_strdup_printf("`%s`", field->key));
    g_autofree char *list = bg_join_words(keys, "and");
    if (keys->len > 0)
        g_string_append_printf(out,
                               "\nIt may also have these, which it otherwise takes from its class "
                               "and from `own`: %s.\n",
                               list);
}

char *bg_fields_page(void) {
    GString *out = g_string_new("# Fields\n\n`buygate fields` prints this page. Any number may be "
                                "[uncertain](uncertainty.md), except those marked •, which\n"
                                "are decisions or structure. [The scenario file](scenario.md) "
                                "explains how they fit together.\n");
    for (bg_section section = 0; section < BG_SECTION_COUNT; section++) {
        bool rows = section == BG_IN_ROW;
        g_string_append_printf(out,
                               section == BG_IN_TOP ? "\n## The top level%s\n\n" : "\n## `%s`\n\n",
                               BG_SECTION_PATHS[section]);
        g_string_append(out, rows ? "A *run* is one entry of a scaling row's `runs`.\n\n| field | "
                                    "kinds | value | default | meaning |\n|---|---|---|---|---|\n"
                                  : "| field | value | default | meaning |\n|---|---|---|---|\n");
        for (const bg_field *field = BG_FIELDS + 1; field < BG_FIELDS + BG_FIELD_COUNT; field++) {
            if (!bg_field_is_in(field, section) || is_inherited(field, section))
                continue;
            g_string_append_printf(out, "| `%s` | ", field->key);
            if (rows)
                append_kinds(out, field->kinds);
            append_kind_of_value(out, field);
            append_default(g_string_append(out, " | "), field);
            g_string_append_printf(out, " | %s |\n", field->help);
        }
        append_inherited(out, section);
    }
    return g_string_free(out, FALSE);
}

void bg_show_priors(bg_doc *doc, const bg_prior_list *list) {
    bg_doc_say(doc, "Use one as `availability: {prior: owned-availability}`. The built-in ones are "
                    "judgements drawn from the sources below: "
                    "replace them with your own figures where you can.");
    bg_grid *table = bg_grid_with("Prior|For|>P10|>P50|>P90|Evidence|Date");
    for (const bg_prior *prior = list->priors; prior < list->priors + list->count; prior++) {
        const char *unit = bg_unit_is_percent(prior->unit) ? BG_PERCENT
                           : strchr(prior->unit, '$')      ? BG_MONEY
                                                           : prior->unit;
        const double values[] = {prior->p10, prior->p50, prior->p90};
        bg_grid_text(table, prior->name);
        bg_grid_text(table, prior->field_path);
        for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
            bg_grid_text(table, bg_amount(values[i], unit, "$").s);
        bg_grid_text(table, prior->evidence);
        bg_grid_text(table, prior->date);
    }
    bg_doc_table(doc, table);
    for (const bg_prior *prior = list->priors; prior < list->priors + list->count; prior++)
        bg_doc_item(doc, "%s: %s %s", prior->name, prior->about, prior->source);
}
