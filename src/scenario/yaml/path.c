#include "scenario/yaml/path.h"

#include "base/text.h"

#include <string.h>

typedef struct {
    const char *path;
    const bg_node *value;
    const char *owner;
    bg_place place;
    bg_pool *pool;
    bg_diag *diag;
} change;

typedef struct {
    char s[32];
} made_name;

// What a removal leaves at its path. Only its address is used.
static bg_node nothing;

// The name lasts as long as the list and `made`.
static const char *item_name(const bg_node *list, size_t index, made_name *made) {
    const bg_node *name = bg_node_get(list->children[index], "name");
    if (name && name->type == BG_SCALAR && *name->text)
        return name->text;
    g_snprintf(made->s, sizeof made->s, "%s%zu", bg_same_word(list->key, "runs") ? "run" : "row",
               index + 1);
    return made->s;
}

const char *bg_item_name(const bg_node *list, size_t index, bg_pool *pool) {
    made_name made;
    const char *name = item_name(list, index, &made);
    return name == made.s ? bg_pool_adopt(pool, g_strdup(name)) : name;
}

char *bg_field_hint(bg_section section, unsigned kinds, const char *key) {
    bg_guess guess = bg_guess_start(key);
    for (bg_field_id id = 1; id < BG_FIELD_COUNT; id++)
        if (bg_field_is_in(&BG_FIELDS[id], section) &&
            (!BG_FIELDS[id].kinds || BG_FIELDS[id].kinds & kinds))
            bg_guess_offer(&guess, BG_FIELDS[id].key);
    g_autofree char *hint = bg_guess_hint(&guess);
    // In a holding, `price` or `term` is the wrong word, and not a row's field gone astray.
    const bool in_holding =
        section == BG_IN_EXISTING || section == BG_IN_ORDER || section == BG_IN_CONTRACT;
    for (bg_section other = 0; other < BG_SECTION_COUNT; other++)
        if (other != section && bg_field_find(other, key) && !bg_same_word(key, "name") &&
            (!in_holding || (section == BG_IN_ORDER && other == BG_IN_OWN)))
            return other == BG_IN_TOP
                       ? g_strdup("It belongs at the top level. Check the indentation.")
                       : g_strdup_printf("It belongs under %s. Check the indentation.",
                                         BG_SECTION_PATHS[other]);
    return g_steal_pointer(&hint);
}

static bg_node *refuse_with_hint(const change *c, const char *what, const char *name, char *hint) {
    bg_refuse(c->diag, c->place, c->path, "there is no %s '%s'. %s", what, name, hint);
    g_free(hint);
    return NULL;
}

static bg_node *unchanged(const bg_node *node) {
    return node ? (bg_node *)node : &nothing;
}

static bg_node *without_child(const change *c, const bg_node *parent, size_t index) {
    if (index >= bg_node_count(parent))
        return unchanged(parent);
    bg_node *copy = bg_node_copy(parent, c->pool);
    copy->count--;
    memmove(copy->children + index, copy->children + index + 1,
            (copy->count - index) * sizeof *copy->children);
    return copy;
}

// A copy of `parent`, or a new map, with `child` in place of the one at `index`, or added.
static bg_node *with_child(const change *c, const bg_node *parent, size_t index, const char *key,
                           bg_node *child) {
    if (!child)
        return NULL;
    if (child == &nothing)
        return without_child(c, parent, index);
    if (!c->value && parent && child == parent->children[index])
        return unchanged(parent);
    const bg_node fresh = {.type = BG_MAP, .place = c->place};
    // What an option has copied once is its own, so a long list is not copied for each change.
    bool is_own = c->owner && parent && parent->owner == c->owner && index < parent->count;
    bg_node *copy =
        is_own ? (bg_node *)parent
               : bg_node_copy(parent && parent->type != BG_SCALAR ? parent : &fresh, c->pool);
    copy->owner = c->owner;
    child->key = key;
    child->key_place = c->place;
    index = MIN(index, copy->count);
    copy->count += index == copy->count;
    copy->children[index] = child;
    return copy;
}

static size_t index_of(const bg_node *map, const char *key) {
    const bg_node *child = bg_node_get(map, key);
    size_t index = 0;
    while (map && index < map->count && map->children[index] != child)
        index++;
    return index;
}

static bg_node *new_value(const change *c, const bg_node *old) {
    if (!c->value)
        return &nothing;
    if (c->owner && old && old->owner == c->owner && old->set_by &&
        bg_same_word(old->set_by, c->path)) {
        bg_refuse(c->diag, c->place, c->path, "given twice, in two spellings. Keep one.");
        return NULL;
    }
    bg_node *value = bg_node_deep_copy(c->value, c->owner, c->pool);
    value->set_by = c->path;
    return value;
}

// Whoever writes `own: {lead_months: 6}` seldom means to drop the rest of `own`.
static bg_node *replace_section(const change *c, const bg_node *section) {
    g_autoptr(GPtrArray) dropped = g_ptr_array_new();
    bool both_maps = c->value && section && section->type == BG_MAP && c->value->type == BG_MAP;
    for (size_t i = 0; both_maps && i < section->count; i++)
        if (!bg_node_get(c->value, section->children[i]->key))
            g_ptr_array_add(dropped, (char *)section->children[i]->key);
    if (dropped->len == 0)
        return new_value(c, section);
    g_autofree char *list = bg_join_words(dropped, "and");
    g_autofree char *text = g_strdup_printf(
        "this replaces the whole section, dropping its %s. To change one field, name it by its "
        "path, as in own.lead_months.",
        list);
    if (c->owner) {
        bg_refuse(c->diag, c->place, c->path, "%s", text);
        return NULL;
    }
    bg_warn(c->diag, c->place, c->path, "%s", text);
    return new_value(c, section);
}

// `rest` is NULL, or names one parameter of the distribution at `node`.
static bg_node *set_value(const change *c, const bg_node *node, const char *rest) {
    if (!rest)
        return new_value(c, node);
    if (node && node->type == BG_MAP)
        return with_child(c, node, index_of(node, rest), bg_pool_printf(c->pool, "%s", rest),
                          new_value(c, bg_node_get(node, rest)));
    if (!c->value)
        return unchanged(node);
    bg_refuse(c->diag, c->place, c->path,
              "the field is not written as a distribution, so it has no '%s'. Set the whole field.",
              rest);
    return NULL;
}

bg_field_id bg_leading_field(bg_section section, const char *path) {
    g_autofree char *key = g_strndup(path, strcspn(path, "."));
    return bg_field_find(section, key);
}

static const char *after(const char *path, size_t length) {
    return path[length] ? path + length + 1 : NULL;
}

static bool holds_sections(const bg_field *field) {
    return field->type == BG_NAMED_FIELD || field->type == BG_LIST_FIELD;
}

// Names may hold dots. This is the longest that starts the path, best if a field follows it.
static size_t find_named(const bg_node *node, const bg_field *field, const char *path,
                         size_t *length) {
    size_t best = bg_node_count(node), best_score = 0;
    bool any_case = field->type != BG_LIST_FIELD && field->type != BG_MAP_FIELD;
    for (size_t i = 0; i < bg_node_count(node); i++) {
        made_name made;
        const char *name =
            node->type == BG_LIST ? item_name(node, i, &made) : node->children[i]->key;
        size_t size = strlen(name);
        if (!(any_case ? bg_starts_with_word(path, name) : strncmp(path, name, size) == 0) ||
            (path[size] && path[size] != '.'))
            continue;
        bool leads_on =
            !path[size] ||
            (holds_sections(field) ? bg_leading_field(field->inner, path + size + 1) != BG_NO_FIELD
                                   : node->children[i]->type == BG_MAP);
        if (!leads_on && field->type != BG_LIST_FIELD)
            continue;
        size_t score = 1 + size + (leads_on ? strlen(path) : 0);
        if (score > best_score) {
            best = i;
            best_score = score;
            *length = size;
        }
    }
    return best;
}

// A name that is not in the file yet runs up to the first key of the section that it names.
static size_t new_name_length(const bg_field *field, const char *path) {
    if (!holds_sections(field))
        return strlen(path);
    for (const char *dot = strchr(path, '.'); dot; dot = strchr(dot + 1, '.'))
        if (bg_leading_field(field->inner, dot + 1))
            return (size_t)(dot - path);
    return strrchr(path, '.') ? (size_t)(strrchr(path, '.') - path) : strlen(path);
}

static bg_node *set_in_section(const change *c, const bg_node *node, bg_section section,
                               const char *path);

// The name must be given twice, so that a misspelt path adds nothing.
static bool is_whole_entry(const change *c, const bg_field *field, const char *path) {
    const bg_node *name = bg_node_get(c->value, "name");
    return field->type == BG_LIST_FIELD && name && g_strcmp0(name->text, path) == 0;
}

static bg_node *with_new_entry(const change *c, const bg_node *list) {
    const bg_node empty = {.type = BG_LIST, .place = c->place};
    return with_child(c, list && list->type == BG_LIST ? list : &empty, SIZE_MAX, NULL,
                      new_value(c, NULL));
}

static bg_node *set_named(const change *c, const bg_node *node, const bg_field *field,
                          const char *path) {
    size_t length = new_name_length(field, path);
    size_t index = find_named(node, field, path, &length);
    const bg_node *child = index < bg_node_count(node) ? node->children[index] : NULL;
    const char *name = bg_pool_adopt(c->pool, g_strndup(path, length)), *rest = after(path, length);
    if (!child && !c->value)
        return unchanged(node);
    if ((!child || rest) && is_whole_entry(c, field, path))
        return with_new_entry(c, node);
    if (!child && field->type == BG_LIST_FIELD) {
        bg_guess guess = bg_guess_start(name);
        for (size_t i = 0; node && node->type == BG_LIST && i < node->count; i++)
            bg_guess_offer(&guess, bg_item_name(node, i, c->pool));
        return refuse_with_hint(c, "entry named", name, bg_guess_hint(&guess));
    }
    bg_node *changed = !holds_sections(field) ? set_value(c, child, rest)
                       : rest                 ? set_in_section(c, child, field->inner, rest)
                                              : replace_section(c, child);
    return with_child(c, node, index, child ? child->key : name, changed);
}

static bg_node *set_in_section(const change *c, const bg_node *node, bg_section section,
                               const char *path) {
    size_t length = strcspn(path, ".");
    bg_field_id id = bg_leading_field(section, path);
    if (!id) {
        g_autofree char *key = g_strndup(path, length);
        return refuse_with_hint(c, "field", key, bg_field_hint(section, ~0U, key));
    }
    const bg_field *field = &BG_FIELDS[id];
    const bg_node *child = bg_node_get(node, field->key);
    const char *rest = after(path, length);
    bg_node *changed = NULL;
    if (rest && field->type == BG_SECTION_FIELD)
        changed = set_in_section(c, child, field->inner, rest);
    else if (rest && field->type > BG_SECTION_FIELD && field->type != BG_ENTRIES_FIELD)
        changed = set_named(c, child, field, rest);
    else if (field->type == BG_SECTION_FIELD || field->type == BG_NAMED_FIELD)
        changed = replace_section(c, child);
    else
        changed = set_value(c, child, rest);
    if (node && node->type == BG_LIST) {
        bg_refuse(c->diag, node->place, c->path, "expected `key: value` lines here, not a list.");
        return NULL;
    }
    return with_child(c, node, index_of(node, field->key), field->key, changed);
}

bg_node *bg_tree_set(const bg_node *root, const char *path, const bg_node *value, const char *owner,
                     bg_place place, bg_pool *pool, bg_diag *diag) {
    const change c = {path, value, owner, place, pool, diag};
    // A shared input goes by its bare name everywhere else, so it does here too.
    const bg_node *shared = bg_node_get(root, "uncertain");
    size_t length = 0;
    if (!bg_leading_field(BG_IN_TOP, path) && shared && shared->type == BG_MAP &&
        find_named(shared, &BG_FIELDS[BG_F_UNCERTAIN], path, &length) < shared->count)
        path = bg_pool_printf(pool, "uncertain.%s", path);
    return set_in_section(&c, root, BG_IN_TOP, path);
}
