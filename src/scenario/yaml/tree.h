// A YAML document as a tree that remembers where each part was written.
#pragma once

#include "base/diag.h"
#include "base/pool.h"
#include "scenario/bounds.h"

typedef struct bg_node {
    enum { BG_SCALAR, BG_MAP, BG_LIST } type;
    bool quoted, quoted_key, anchored;
    bg_place place;
    const char *text; // of a scalar
    size_t count;
    struct bg_node **children;

    const char *key; // within a map
    bg_place key_place;
    const char *owner;  // the option whose `set` put it here, if any
    const char *set_by; // the path that did so
} bg_node;

// NULL after an error that it cannot read past; a key given twice is reported and left out. Aliases
// and merge keys come back expanded. A place in text that has no lines of its own, such as a --set
// value, has line 0.
bg_node *bg_tree_parse(const char *written, const char *file, bool has_lines, bg_pool *pool,
                       bg_diag *diag);

// The entry whose key is the same word; NULL if there is none, or if `map` is not a map.
bg_node *bg_node_get(const bg_node *map, const char *key);

// Nothing was written, or `null`.
bool bg_node_is_empty(const bg_node *node);

// A copy that shares the children, with room for one more.
bg_node *bg_node_copy(const bg_node *node, bg_pool *pool);
bg_node *bg_node_deep_copy(const bg_node *node, const char *owner, bg_pool *pool);

static inline size_t bg_node_count(const bg_node *node) {
    return node ? node->count : 0;
}
