// One field of a scenario as the page shows it, made from the table of fields.
#pragma once

#include "study/study.h"

#include <jansson.h>

typedef struct {
    const bg_study *study;
    const bg_scenario *file; // its figures set the sliders' scales, which so stay still
    bg_pool *pool;
} bg_control_source;

// {path, label, help, text, hint, and choices, or slider and pin}. `value` is BG_ABSENT's for
// a field that is left out, and its own path differs from `path` if it is inherited.
json_t *bg_control_json(const bg_control_source *from, bg_field_id id, const char *path,
                        const bg_value *value);

// For a control that stands outside its group: "H100 node price".
void bg_control_label_in_full(const bg_study *study, json_t *control, const bg_value *value);

// For a holding's `nodes` or `cover`, with what was chosen if its size is open.
json_t *bg_size_control_json(const bg_control_source *from, bg_field_id id, const char *path,
                             const bg_value *value, const bg_holding *holding);

// One of the gate's written conditions.
json_t *bg_condition_control_json(const bg_attestation *condition);
