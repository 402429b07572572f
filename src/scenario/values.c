// Reads any section by the table of fields.
#include "base/text.h"
#include "scenario/reader.h"
#include "scenario/yaml/path.h"

#include <string.h>

bg_ref bg_add_value(bg_reader *reader, bg_value value) {
    bg_scenario *scenario = reader->scenario;
    if (scenario->value_count == scenario->value_room) {
        scenario->value_room = 2 * scenario->value_room + 256;
        scenario->values = g_renew(bg_value, scenario->values, scenario->value_room);
    }
    scenario->values[scenario->value_count] = value;
    return (bg_ref)scenario->value_count++;
}

const char *bg_join_path(bg_reader *reader, const char *path, const char *key) {
    return *path ? bg_pool_printf(reader->pool, "%s.%s", path, key) : key;
}

static const char *label_of(bg_reader *reader, const bg_field *field, bg_context context,
                            const char *owner) {
    // An order borrows own's fields, whose labels are written to stand alone.
    const bool borrowed = context.section == BG_IN_ORDER && field->section == BG_IN_OWN;
    const char *label =
        context.subject ? bg_pool_printf(reader->pool, "%s %c%s", context.subject,
                                         borrowed ? g_ascii_tolower(*field->label) : *field->label,
                                         field->label + 1)
                        : field->label;
    return owner ? bg_pool_printf(reader->pool, "%s (%s)", label, owner) : label;
}

static bg_ref remember(bg_reader *reader, const char *identity, bg_value value) {
    bg_ref ref = bg_add_value(reader, value);
    g_hash_table_insert(reader->refs, g_strdup(identity), GINT_TO_POINTER(ref));
    return ref;
}

// A value that cannot be read stands in as a harmless one, so that it is reported only once.
bg_ref bg_read_value(bg_reader *reader, const bg_node *node, bg_field_id id, const char *path,
                     bg_context context) {
    g_autofree char *identity = g_strdup_printf("%d %p %s", id, (const void *)node, path);
    bg_ref ref = GPOINTER_TO_INT(g_hash_table_lookup(reader->refs, identity));
    if (ref)
        return ref;
    const bg_field *field = &BG_FIELDS[id];
    const bg_value blank = {
        .path = node->owner ? bg_pool_printf(reader->pool, "options.%s.set.%s", node->owner, path)
                            : bg_pool_printf(reader->pool, "%s", path),
        .label = label_of(reader, field, context, node->owner),
        .field = id,
        .origin = context.origin,
        .place = node->place,
        .number = field->min};
    bg_value value = blank;
    return remember(reader, identity, bg_read_typed(reader, node, field, &value) ? value : blank);
}

static bool belongs(const bg_field *field, bg_context context) {
    return bg_field_is_in(field, context.section) &&
           (!field->kinds || field->kinds & (1U << context.kind));
}

static char *path_in(bg_context context, const char *key) {
    return g_strconcat(context.path, *context.path ? "." : "", key, NULL);
}

static void refuse_key(bg_reader *reader, const bg_node *entry, bg_context context,
                       bg_field_id id) {

    g_autofree char *path = path_in(context, entry->key);
    if (!id) {
        g_autofree char *hint = bg_field_hint(context.section, 1U << context.kind, entry->key);
        bool holds_anchor = context.section == BG_IN_TOP && entry->anchored;
        bg_refuse(reader->diag, entry->key_place, path, "there is no such field. %s",
                  holds_anchor ? "To keep it for its anchor, start its name with `x-`." : hint);
        return;
    }
    g_autoptr(GPtrArray) kinds = g_ptr_array_new();
    for (bg_kind kind = 0; kind < BG_KIND_COUNT; kind++)
        if (BG_FIELDS[id].kinds & (1U << kind))
            g_ptr_array_add(kinds,
                            kind == BG_RUN ? "a scaling row's runs" : (char *)bg_kind_name(kind));
    g_autofree char *list = bg_join_words(kinds, "and");
    bg_refuse(reader->diag, entry->key_place, path,
              "a %s row has no such field: it is for %s. Remove it, or set `kind`.",
              bg_kind_name(context.kind), list);
}

void bg_read_fields(bg_reader *reader, const bg_node *node, bg_context context, bg_record *record) {
    if (!node || !bg_expect_map(reader, node, context.path))
        return;
    bool seen[BG_FIELD_COUNT] = {false};
    for (size_t i = 0; i < node->count; i++) {
        const bg_node *entry = node->children[i];
        bg_field_id id = bg_field_find(context.section, entry->key);
        // As in Compose files, a key such as `x-defaults` gives YAML anchors somewhere to live.
        if (context.section == BG_IN_TOP && g_str_has_prefix(entry->key, "x-"))
            continue;
        if (!id || !belongs(&BG_FIELDS[id], context)) {
            refuse_key(reader, entry, context, id);
            continue;
        }
        g_autofree char *path = path_in(context, BG_FIELDS[id].key);
        if (seen[id])
            bg_refuse(reader->diag, entry->key_place, path,
                      "given twice, in two spellings. Keep one.");
        else if (BG_FIELDS[id].type < BG_SECTION_FIELD)
            record->at[id] = bg_read_value(reader, entry, id, path, context);
        seen[id] = true;
    }
}

static bg_ref default_value(bg_reader *reader, bg_field_id id, const char *initial, bg_ref followed,
                            bg_context context) {
    const bg_field *field = &BG_FIELDS[id];
    g_autofree char *path = path_in(context, field->key);
    g_autofree char *identity =
        g_strdup_printf("default %s %d %s", initial ? initial : "", followed, path);
    bg_ref ref = GPOINTER_TO_INT(g_hash_table_lookup(reader->refs, identity));
    if (ref)
        return ref;
    bg_value value = {.path = bg_pool_adopt(reader->pool, g_steal_pointer(&path)),
                      .label = label_of(reader, field, context, NULL),
                      .field = id,
                      .origin = BG_DEFAULTED};
    if (initial) {
        bg_read_typed(reader, &(bg_node){.text = initial}, field, &value);
    } else {
        value.form = BG_DERIVED;
        value.source = followed;
        value.times = BG_ONE;
    }
    return remember(reader, identity, value);
}

static bool is_excused(const bg_field_id *excused, bg_field_id id) {
    while (excused && *excused && *excused != id)
        excused++;
    return excused && *excused;
}

void bg_complete_fields(bg_reader *reader, const bg_node *node, bg_context context,
                        bg_record *record, const bg_field_id *excused) {
    for (bg_field_id id = 1; id < BG_FIELD_COUNT; id++) {
        const bg_field *field = &BG_FIELDS[id];
        if (!belongs(field, context) || record->at[id] || is_excused(excused, id))
            continue;
        const char *initial =
            field->initial_for[context.kind] ? field->initial_for[context.kind] : field->initial;
        if (initial || field->same_as) {
            record->at[id] =
                default_value(reader, id, initial, record->at[field->same_as], context);
        } else if (field->required && node && node->type == BG_MAP &&
                   !bg_node_get(node, field->key)) {
            g_autofree char *path = path_in(context, field->key);
            bg_refuse(reader->diag, node->place, path, "is missing. Add `%s:`. %s", field->key,
                      field->help);
        }
    }
}
