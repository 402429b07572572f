// The values of a sweep: a list with commas, whose values may hold commas too.
#pragma once

#include "base/diag.h"

// A comma within brackets or quotes is part of its value. So is one that marks thousands, if the
// values are set apart by a space after the comma, or each starts with a currency sign. A list
// that could well be read two ways is refused, under the name of `field`. NULL after an error.
GPtrArray *bg_split_values(const char *list, const char *field, bg_diag *diag);
