// What a value stands for, as told by the fields that use it.
#pragma once

#include "tco/scenario.h"

// The value is `source` itself, or is made from it through any number of uses.
bool bg_follows(const bg_scenario *scenario, const bg_value *value, const bg_value *source);

// An extra's amount that is charged for one month only, and so is no rate.
bool bg_is_one_off(const bg_scenario *scenario, const bg_value *value);

// Its field's unit, or plain money for a one-off.
const char *bg_unit_of(const bg_scenario *scenario, const bg_value *value);

// Whether a quote or a measurement can reveal an input before signing. A shared input needs only
// one such field to give it away.
bool bg_is_knowable(const bg_scenario *scenario, size_t input);
