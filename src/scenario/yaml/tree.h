// A YAML document as a tree that remembers where each part was written.
#pragma once

#include "base/diag.h"
#include "base/pool.h"
#include "scenario/bounds.h"

// In characters of the text as bg_tidy_yaml leaves it. A value's span starts at its anchor.
typedef struct {
    int start, end;
} bg_span;

typedef struct bg_node {
    enum { BG_SCALAR, BG_MAP, BG_LIST } type;
    bool quoted, quoted_key, anchored;
    bool in_brackets;
    bool aliased, merged; // it stands for an alias, or came into its map through `<<`
    bg_span span, key_span;
    bg_place place;
    const char *text; // of a scalar
    size_t count;
    struct bg_node **children;
    const struct bg_node *merge; // a map's `<<` entry, which is not among its children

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

typedef struct {
    bg_span span;
    const bg_node *target;
} bg_alias;

// The same for a file's text, adding each bg_alias in it to `aliases`.
bg_node *bg_tree_parse_noting_aliases(const char *written, const char *file, GArray *aliases,
                                      bg_pool *pool, bg_diag *diag);

// The entry whose key is the same word; NULL if there is none, or if `map` is not a map.
bg_node *bg_node_get(const bg_node *map, const char *key);

// Nothing was written, or `null`.
bool bg_node_is_empty(const bg_node *node);

// An option's `set`, whose keys are paths and take effect in order.
bool bg_node_holds_changes(const bg_node *node);

// Whether they say the same, however they are laid out or quoted.
bool bg_node_same(const bg_node *a, const bg_node *b);

// A copy that shares the children, with room for one more.
bg_node *bg_node_copy(const bg_node *node, bg_pool *pool);
bg_node *bg_node_deep_copy(const bg_node *node, const char *owner, bg_pool *pool);

static inline size_t bg_node_count(const bg_node *node) {
    return node ? node->count : 0;
}
