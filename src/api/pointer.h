// JSON Pointers (RFC 6901), which jansson lacks.
#pragma once

#include "base/diag.h"

#include <jansson.h>

// The steps of the path, with ~0 and ~1 decoded. NULL after an error.
GStrv bg_pointer_split(const char *path, bg_diag *diag);
// NULL after an error, which says what is there instead.
json_t *bg_pointer_follow(json_t *root, const char *path, bg_diag *diag);
