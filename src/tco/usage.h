// Which of a scenario's values have any effect in any option.
#pragma once

#include "tco/scenario.h"

// One flag for each value, for the caller to free. `reasons`, if given, has room for as many, and
// gets why an option ignores each, where that is known.
bool *bg_values_in_use(const bg_scenario *scenario, const char **reasons);
