#include "review/option_changes.h"

#include "scenario/rewrite.h"
#include "scenario/yaml/emit.h"
#include "scenario/yaml/path.h"

#include <string.h>

const bg_node *bg_with_changes(const bg_node *root, const bg_node *set, bg_pool *pool) {
    g_autoptr(bg_diag) unheard = bg_diag_create();
    for (size_t i = 0; root && i < bg_node_count(set); i++)
        root = bg_tree_set(root, set->children[i]->key, set->children[i], NULL, BG_NOWHERE, pool,
                           unheard);
    return root;
}

typedef struct {
    GString *text;
    bg_pool *pool;
} changes;

// One kind of size in a `set` replaces the other.
static bool keeps_every_field(const bg_node *from, const bg_node *to, bg_section section) {
    const bool is_sized = bg_node_get(to, "nodes") || bg_node_get(to, "cover");
    for (size_t i = 0; i < from->count; i++) {
        const bg_field_id id = bg_field_find(section, from->children[i]->key);
        if (!bg_node_get(to, from->children[i]->key) &&
            !(is_sized && (id == BG_F_SIZE || id == BG_F_COVER)))
            return false;
    }
    return true;
}

static bool have_same_entries(const changes *self, const bg_node *from, const bg_node *to,
                              bg_section section) {
    bool same = from && from->count == to->count;
    for (size_t i = 0; same && i < to->count; i++)
        same = strcmp(bg_item_name(from, i, self->pool), bg_item_name(to, i, self->pool)) == 0 &&
               keeps_every_field(from->children[i], to->children[i], section);
    return same;
}

static void add_change(changes *self, const char *path, const bg_node *value) {
    g_string_append_printf(self->text, "%s%s: %s", self->text->len ? ", " : "",
                           bg_yaml_text(path, self->pool),
                           bg_emit_flow((bg_emitter){.pool = self->pool}, value));
}

static void compare_section(changes *self, const bg_node *from, const bg_node *to,
                            bg_section section, const char *prefix) {
    for (size_t i = 0; i < to->count; i++) {
        const bg_node *now = to->children[i], *was = bg_node_get(from, now->key);
        const bg_field *field = &BG_FIELDS[bg_field_find(section, now->key)];
        const char *path = bg_pool_printf(self->pool, "%s%s", prefix, now->key);
        const bool is_list = field->type == BG_LIST_FIELD;
        if (bg_node_same(was, now))
            continue;
        if (field->type == BG_SECTION_FIELD) {
            compare_section(self, was, now, field->inner, bg_pool_printf(self->pool, "%s.", path));
        } else if (field->type == BG_NAMED_FIELD ||
                   (is_list && have_same_entries(self, was, now, field->inner))) {
            for (size_t j = 0; j < now->count; j++) {
                const char *name =
                    is_list ? bg_item_name(now, j, self->pool) : now->children[j]->key;
                compare_section(self, is_list ? was->children[j] : bg_node_get(was, name),
                                now->children[j], field->inner,
                                bg_pool_printf(self->pool, "%s.%s.", path, name));
            }
        } else {
            add_change(self, path, now);
        }
    }
}

const char *bg_changes_between(const bg_node *from, const bg_node *to, bg_pool *pool) {
    g_autoptr(GString) text = g_string_new(NULL);
    compare_section(&(changes){text, pool}, from, to, BG_IN_TOP, "");
    return text->len ? bg_pool_printf(pool, "{%s}", text->str) : NULL;
}
