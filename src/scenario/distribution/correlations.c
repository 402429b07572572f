// The `correlations` section.
#include "base/text.h"
#include "sampling/copula.h"
#include "scenario/reader.h"

// A path can have several values: the catalog's, a default, the scenario's. An uncertain one wins.
static GHashTable *values_by_path(const bg_scenario *scenario) {
    GHashTable *values = bg_word_table();
    for (bg_value *value = scenario->values; value < scenario->values + scenario->value_count;
         value++) {
        const bg_value *earlier = value->path ? g_hash_table_lookup(values, value->path) : NULL;
        if (value->path && (!earlier || earlier->form == BG_FIXED))
            g_hash_table_insert(values, (char *)value->path, value);
    }
    return values;
}

// -1 after an error, and for a field that is fixed, which has nothing to correlate.
static int find_correlated(bg_reader *reader, GHashTable *values, const bg_node *name) {
    const bg_scenario *scenario = reader->scenario;
    if (!bg_expect_text(reader, name, "correlations"))
        return -1;
    int input = bg_space_find(&scenario->space, name->text);
    const bg_value *value = g_hash_table_lookup(values, name->text);
    if (input >= 0 || (value && value->form == BG_DRAWN))
        return input >= 0 ? input : (int)value->input;
    if (value && value->form == BG_DERIVED)
        bg_refuse(reader->diag, name->place, "correlations",
                  "%s is not an input of its own: it follows %s. Name that instead.", name->text,
                  scenario->values[value->source].path);
    else if (value && !bg_reader_failed(reader)) // a value that was refused counts as fixed
        bg_warn(reader->diag, name->place, "correlations",
                "%s is not uncertain, so its correlation does nothing.", name->text);
    if (value)
        return -1;
    bg_guess guess = bg_guess_start(name->text);
    for (size_t i = 0; i < scenario->space.count; i++)
        bg_guess_offer(&guess, scenario->space.inputs[i].name);
    g_autofree char *hint = bg_guess_hint(&guess);
    bg_refuse(reader->diag, name->place, "correlations", "there is no input named '%s'. %s",
              name->text, hint);
    return -1;
}

void bg_read_correlations(bg_reader *reader, const bg_node *list) {
    static const bg_field coefficient = {.unit = BG_PLAIN, .min = -1, .max = 1};
    if (!list || !bg_expect_list(reader, list, "correlations") ||
        !bg_expect_at_most(reader, list, "correlations", BG_MOST_CORRELATIONS))
        return;
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(bg_correlation));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) values = values_by_path(reader->scenario);
    for (size_t i = 0; i < list->count && !bg_reader_gave_up(reader); i++) {
        const bg_node *entry = list->children[i];
        if (entry->type != BG_LIST || entry->count != 3) {
            bg_refuse(reader->diag, entry->place, "correlations",
                      "write each as `- [input, input, 0.6]`, with a decimal point.");
            continue;
        }
        int a = find_correlated(reader, values, entry->children[0]),
            b = find_correlated(reader, values, entry->children[1]);
        bg_correlation pair = {(size_t)MIN(a, b), (size_t)MAX(a, b), 0, entry->place};
        if (!bg_read_number(reader, entry->children[2], "correlations", &coefficient,
                            &pair.spearman) ||
            !bg_check_range(reader, entry->children[2]->place, "correlations", &coefficient,
                            pair.spearman) ||
            a < 0 || b < 0)
            continue;
        if (a == b)
            bg_refuse(reader->diag, entry->place, "correlations", "name two different inputs.");
        else if (!g_hash_table_add(
                     seen, GSIZE_TO_POINTER(pair.b * reader->scenario->space.count + pair.a)))
            bg_refuse(reader->diag, entry->place, "correlations",
                      "this pair is given twice. Keep one.");
        else
            g_array_append_val(pairs, pair);
    }
    if (!bg_reader_failed(reader))
        bg_space_correlate(&reader->scenario->space, (void *)pairs->data, pairs->len, reader->diag);
}
