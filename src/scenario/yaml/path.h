// Changing a field by its path, for --set and for an option's `set`.
#pragma once

#include "scenario/yaml/tree.h"
#include "tco/fields.h"

// A copy of `root` with `value` at `path`, which shares what the change does not touch. What is
// changed gets `owner`, and only what had that owner already is changed in place. NULL after an
// error, reported at `place`. A NULL `value` removes what is there, if anything is.
bg_node *bg_tree_set(const bg_node *root, const char *path, const bg_node *value, const char *owner,
                     bg_place place, bg_pool *pool, bg_diag *diag);

// The field that a path starts with, or BG_NO_FIELD.
bg_field_id bg_leading_field(bg_section section, const char *path);

// An item's `name`, or else one made from its position: "row2".
const char *bg_item_name(const bg_node *list, size_t index, bg_pool *pool);

// "Did you mean ...?" for a key that the section does not have. `kinds` narrows a row's fields.
char *bg_field_hint(bg_section section, unsigned kinds, const char *key);
