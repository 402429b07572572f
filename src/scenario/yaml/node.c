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
