// The side of the page that has the scenario's figures.
#pragma once

#include "explore/control.h"

// A list of groups, each {key, title, controls, buttons}. The first repeats the most influential
// figures. A button is {label, changes}, and a change is [path, value].
json_t *bg_controls_json(const bg_study *study, const bg_scenario *file, GHashTable *influence);
