// What is fixed before the future is known: which holdings an option has, and the sizes that follow
// from its base plan with no exit. They are the same in every plan.
#pragma once

#include "tco/scenario.h"

// These return false when memory runs out.
bool bg_scenario_size(bg_scenario *scenario);
// After a change to some holdings' decisions, as in a search.
bool bg_scenario_commit(bg_scenario *scenario);

// Sets the gate's rivals: the other options without a fleet, the base plan's cheapest first.
bool bg_scenario_rank_rivals(bg_scenario *scenario);

// The most nodes that the marked rows of an order's class want at once while it serves.
double bg_peak_width(const bg_option *option, const bg_holding *order);
