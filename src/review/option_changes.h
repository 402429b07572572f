// An option's `set`, between the scenario's text and the option's own.
#pragma once

#include "scenario/yaml/tree.h"

// `root` with the changes of `set`, which may be NULL. NULL if one of them cannot be made.
const bg_node *bg_with_changes(const bg_node *root, const bg_node *set, bg_pool *pool);

// The text of a `set` that leads from one tree to the other, or NULL if they are the same. A field
// that only `from` has stays, unless it is in a list, which is then replaced.
const char *bg_changes_between(const bg_node *from, const bg_node *to, bg_pool *pool);
