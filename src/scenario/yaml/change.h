// Changes as users write them. Each gives a changed copy of `root`, or NULL after an error.
#pragma once

#include "scenario/yaml/tree.h"

// The VALUE that removes a field, or an entry of a list.
#define BG_REMOVED "null"

// `written` is PATH=VALUE, from --set.
const bg_node *bg_tree_change(const bg_node *root, const char *written, bg_pool *pool,
                              bg_diag *diag);

// The same with the two apart. A NULL `value` removes the field.
const bg_node *bg_tree_edit(const bg_node *root, const char *path, const char *value, bg_pool *pool,
                            bg_diag *diag);
