// A slider's scale. The page writes a thumb's position and then the suffix, and computes nothing.
#pragma once

#include "base/format.h"
#include "tco/fields.h"

#include <jansson.h>

// The ends of a range, or one number twice.
typedef struct {
    double low, high;
} bg_ends;

// {min, max, step, suffix, thumbs}, or NULL if nothing tells how large the field may be. The scale
// suits `usual`, and is widened if `now` lies outside it.
json_t *bg_slider_json(const bg_field *field, bg_ends usual, bg_ends now, int horizon);

// To three digits, as a scenario would have it: "62.5%", "265k".
bg_word bg_as_typed(const bg_field *field, double number);
