// A scenario's file with some fields changed, and its comments, order and layout kept.
#pragma once

#include "base/diag.h"
#include "tco/scenario.h"

// As for --set. A NULL value removes the field, if it is there.
typedef struct {
    const char *path;
    const char *value;
} bg_edit;

// The text of the scenario's own file, with its --set changes and then `edits` made, for g_free().
// It is to be saved as `destination`. NULL after an error. As with --set, only loading the result
// tells whether the new values are good ones.
char *bg_scenario_rewrite(const bg_scenario *scenario, const bg_edit *edits, size_t count,
                          const char *destination, bg_diag *diag);

// Text as a key or a value inside { }, quoted if it must be.
const char *bg_yaml_text(const char *text, bg_pool *pool);
// "62.5%"
bg_word bg_yaml_share(double share);
