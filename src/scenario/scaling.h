// A value as it was written, times a factor.
#pragma once

#include "scenario/yaml/tree.h"
#include "tco/scenario.h"

// To seven digits, and as a percentage if that is the field's unit.
bg_word bg_yaml_number(double number, const bg_field *field);

// The text of a number, a range, a distribution, a prior or a use of a shared input, with the same
// shape and every amount multiplied. NULL for one that cannot be, such as a file's column.
const char *bg_scaled_text(const bg_scenario *scenario, const bg_node *node, const bg_field *field,
                           double factor, bg_pool *pool);
