// The `uncertain` section, and the fields that share its inputs through `use`.
#include "base/text.h"
#include "scenario/reader.h"
#include "tco/meaning.h"

#include <math.h>
#include <string.h>

static bg_ref find_shared(bg_reader *reader, const bg_node *name, const char *path) {
    if (!bg_expect_text(reader, name, path))
        return BG_ABSENT;
    for (size_t i = 0; i < bg_node_count(reader->shared); i++)
        if (strcmp(reader->shared->children[i]->key, name->text) == 0)
            return reader->first_shared + (bg_ref)i;
    bg_guess guess = bg_guess_start(name->text);
    for (size_t i = 0; i < bg_node_count(reader->shared); i++)
        bg_guess_offer(&guess, reader->shared->children[i]->key);
    g_autofree char *hint = bg_guess_hint(&guess);
    bg_refuse(reader->diag, name->place, path, "nothing under `uncertain` is named '%s'. %s",
              name->text, hint);
    return BG_ABSENT;
}

static size_t uses_in(const bg_node *node) {
    size_t count = node->type == BG_MAP;
    for (size_t i = 0; i < node->count; i++)
        count += uses_in(node->children[i]);
    return count;
}

static bool read_operand(bg_reader *reader, const bg_node *node, const bg_field *field,
                         const char *path, bg_ref *ref) {
    bg_value operand = {.path = bg_join_path(reader, path, node->key), .place = node->place};
    if (bg_is_distribution(node) && !bg_node_get(node, "use")) {
        bg_refuse(reader->diag, node->place, operand.path,
                  "must be a number or `{use: NAME}`. Put the distribution under `uncertain`.");
        return false;
    }
    bool read = node->type == BG_MAP
                    ? bg_read_use(reader, node, field, &operand)
                    : bg_read_number(reader, node, operand.path, field, &operand.number);
    *ref = bg_add_value(reader, operand);
    return read;
}

bool bg_read_use(bg_reader *reader, const bg_node *node, const bg_field *field, bg_value *value) {
    static const char *const keys[] = {"use", "times", "plus", "note", "source", NULL};
    if (uses_in(node) > BG_MOST_PARTS)
        return !bg_refuse(reader->diag, node->place, value->path,
                          "one value can be made of %d uses at most.", BG_MOST_PARTS);
    value->form = BG_DERIVED;
    value->times = BG_ONE;
    bool read = true;
    for (size_t i = 0; i < node->count; i++) {
        const bg_node *entry = node->children[i];

        int key = bg_read_choice(reader, &(bg_node){.text = entry->key, .place = entry->key_place},
                                 value->path, keys);
        if (key >= 0 && bg_node_get(node, entry->key) != entry)
            return !bg_refuse(reader->diag, entry->key_place, value->path,
                              "`%s` is given twice. Keep one.", keys[key]);
        if (key == 0)
            value->source = find_shared(reader, entry, value->path);
        else if (key == 1)
            read &= read_operand(reader, entry, &BG_ANY_NUMBER, value->path, &value->times);
        else if (key == 2)
            read &= read_operand(reader, entry, field, value->path, &value->plus);
        read &= key >= 0;
    }
    return read && value->source;
}

void bg_declare_shared_inputs(bg_reader *reader, const bg_node *section) {
    if (!section || !bg_expect_map(reader, section, "uncertain") ||
        !bg_expect_at_most(reader, section, "uncertain", BG_MOST_INPUTS))
        return;
    reader->shared = section;
    reader->first_shared = (bg_ref)reader->scenario->value_count;
    for (size_t i = 0; i < section->count; i++) {
        const bg_node *entry = section->children[i];
        char *label = g_strdelimit(bg_pool_printf(reader->pool, "%s", entry->key), "_", ' ');
        bg_check_name(reader, entry->key, entry->key_place, "uncertain");
        if (!*entry->key)
            bg_refuse(reader->diag, entry->key_place, "uncertain", "an input needs a name.");
        bg_add_value(reader, (bg_value){.path = entry->key,
                                        .label = label,
                                        .origin = BG_WRITTEN,
                                        .place = entry->place});
    }
}

static bool uses_as_it_is(const bg_value *value) {
    return value->form == BG_DERIVED && value->field && value->origin == BG_WRITTEN &&
           value->times == BG_ONE && value->plus == BG_ABSENT;
}

// A shared input takes its unit, and its range, from the fields that use it as it is.
static bg_field *fields_of_shared(const bg_reader *reader, size_t count) {
    bg_value *values = reader->scenario->values;
    bg_field *fields = g_new0(bg_field, count);
    g_autofree bool *in_use = g_new0(bool, count);
    for (size_t i = 0; i < count; i++)
        fields[i] = BG_ANY_NUMBER;
    for (const bg_value *user = values; user < values + reader->scenario->value_count; user++) {
        if (!uses_as_it_is(user))
            continue;
        size_t i = (size_t)(user->source - reader->first_shared);
        bg_field *field = &fields[i];
        const bg_field *used = &BG_FIELDS[user->field];
        field->unit = !in_use[i] || g_strcmp0(field->unit, used->unit) == 0 ? used->unit : BG_PLAIN;
        field->min = fmax(field->min, used->min);
        field->max = fmin(field->max, used->max);
        field->in_billions |= used->in_billions;
        if (bg_same_word(values[user->source].path, used->key))
            values[user->source].label = used->label;
        in_use[i] = true;
    }
    return fields;
}

static void settle_derived(bg_reader *reader) {
    bg_value *values = reader->scenario->values;
    for (bg_value *value = values; value < values + reader->scenario->value_count; value++) {
        if (value->form != BG_DERIVED)
            continue;
        value->number = bg_derived_number(reader->scenario, value);
        if (value->field && value->origin == BG_WRITTEN)
            bg_check_range(reader, value->place, value->path, &BG_FIELDS[value->field],
                           value->number);
    }
}

// Only with every option read is it known that an extra never recurs.
static void settle_one_offs(bg_scenario *scenario) {
    const bg_value *values = scenario->values;
    for (const bg_value *value = values; value < values + scenario->value_count; value++) {
        const bg_value *drawn = uses_as_it_is(value) ? &values[value->source] : value;
        if (drawn->form == BG_DRAWN && bg_is_one_off(scenario, value) &&
            strchr(scenario->space.inputs[drawn->input].unit, '$'))
            scenario->space.inputs[drawn->input].unit = BG_MONEY;
    }
}

void bg_settle_shared_inputs(bg_reader *reader) {
    bg_scenario *scenario = reader->scenario;
    size_t count = bg_node_count(reader->shared);
    g_autofree bg_stated *stated = g_new0(bg_stated, count);
    g_autofree bg_field *fields = fields_of_shared(reader, count);
    for (size_t i = 0; i < count; i++) {
        const bg_node *node = reader->shared->children[i];

        bg_value *value = &scenario->values[(size_t)reader->first_shared + i];
        if (bg_node_get(node, "use"))
            bg_refuse(reader->diag, node->place, value->path,
                      "must be a distribution. Put `use` on the field itself.");
        else if (bg_is_distribution(node))
            bg_read_input(reader, node, &fields[i], value, &stated[i]);
        else
            bg_read_quantity(reader, node, &fields[i], value);
    }
    for (bg_ref ref = 0; (size_t)ref < scenario->value_count && !bg_reader_failed(reader); ref++) {
        const bg_value *value = &scenario->values[ref];
        if (value->form == BG_DERIVED && value->field && value->origin == BG_WRITTEN &&
            !uses_as_it_is(value) && bg_is_uncertain(scenario, ref))
            bg_fit_derived_to_range(reader, ref);
    }
    if (bg_reader_failed(reader))
        return;
    for (size_t i = 0; i < count; i++) {
        bg_value *value = &scenario->values[(size_t)reader->first_shared + i];
        if (value->form == BG_DRAWN)
            value->number = scenario->space.inputs[value->input].base = bg_stated_base(&stated[i]);
    }
    settle_derived(reader);
    settle_one_offs(scenario);
}
