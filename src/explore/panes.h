// The side of the page that has the answer, in the report's own words.
#pragma once

#include "explore/contrast.h"

#include <jansson.h>

typedef struct {
    const bg_tallied *changed, *file; // the second is NULL while nothing has changed
    bool sizes_held;                  // they were chosen for other figures
    bool sharpening;                  // more plans follow
} bg_answer;

// {title, status, tiles, sizes_held, verdict, tables, warnings}; the last three are HTML.
json_t *bg_answer_json(const bg_answer *answer);
// HTML. The study must have met its challenges.
json_t *bg_advice_json(const bg_answer *answer);
// {saving, others}, both HTML. NULL after an error.
json_t *bg_charts_json(bg_study *study, bg_diag *diag);
// {html, names}, where the second has the vendors that can be clicked. NULL after an error.
json_t *bg_vendors_json(bg_study *study, bg_diag *diag);
