// Looking into a tree, and copying it.
#include "base/text.h"
#include "scenario/yaml/tree.h"

#include <string.h>

bg_node *bg_node_get(const bg_node *map, const char *key) {
    for (size_t i = 0; map && map->type == BG_MAP && i < map->count; i++)
        if (bg_same_word(map->children[i]->key, key))
            return map->children[i];
    return NULL;
}

bool bg_node_is_empty(const bg_node *node) {
    return node->type == BG_SCALAR && !node->quoted &&
           (!*node->text || strcmp(node->text, "~") == 0 || bg_same_word(node->text, "null"));
}

bool bg_node_holds_changes(const bg_node *node) {
    return node->type == BG_MAP && node->key && bg_same_word(node->key, "set");
}

bool bg_node_same(const bg_node *a, const bg_node *b) {
    if (a == b)
        return true;
    if (!a || !b || a->type != b->type || a->count != b->count ||
        bg_node_is_empty(a) != bg_node_is_empty(b))
        return false;
    if (a->type == BG_SCALAR)
        return bg_node_is_empty(a) || strcmp(a->text, b->text) == 0;
    for (size_t i = 0; i < a->count; i++) {
        const bg_node *child = a->children[i], *other = b->children[i];
        if (a->type == BG_MAP && !bg_same_word(child->key, other->key))
            other = bg_node_holds_changes(a) ? NULL : bg_node_get(b, child->key);
        if (!bg_node_same(child, other))
            return false;
    }
    return true;
}

bg_node *bg_node_copy(const bg_node *node, bg_pool *pool) {
    bg_node *copy = bg_pool_new(pool, bg_node, 1);
    *copy = *node;
    if (node->type != BG_SCALAR)
        copy->children = bg_pool_new(pool, bg_node *, node->count + 1);
    for (size_t i = 0; i < node->count; i++)
        copy->children[i] = node->children[i];
    return copy;
}

bg_node *bg_node_deep_copy(const bg_node *node, const char *owner, bg_pool *pool) {
    bg_node *copy = bg_node_copy(node, pool);
    copy->owner = owner;
    for (size_t i = 0; i < node->count; i++)
        copy->children[i] = bg_node_deep_copy(node->children[i], owner, pool);
    return copy;
}
