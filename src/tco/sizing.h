// What is fixed before the future is known: which holdings an option has, and the sizes that follow
// from its base plan with no exit. They are the same in every plan.
#pragma once

#include "tco/scenario.h"

// An open size is in nodes if it is signed once, today, and otherwise a cover. An implied order is
// open too where its rows grow, wander or have a profile: their peak is no guide.
void bg_find_open_sizes(const bg_scenario *scenario, bg_option *option);
void bg_choose_size(bg_holding *holding, bool by_cover, double size);

// These return false when memory runs out.
bool bg_scenario_size(bg_scenario *scenario);
// After a change to some holdings' decisions, as in a search.
bool bg_scenario_commit(bg_scenario *scenario);
// That is enough after a change to sizes or to rows' terms.
void bg_option_commit(bg_option *option);

// Sets the gate's rivals: the other options without a fleet, the base plan's cheapest first.
bool bg_scenario_rank_rivals(bg_scenario *scenario);

// A marked row of the class that it serves, or for a contract one on demand too.
bool bg_could_serve(const bg_holding *holding, const bg_row *row);
// The most nodes that those rows want at once while it serves, before growth and bands.
double bg_peak_width(const bg_option *option, const bg_holding *holding);

// The time between two months in which some row is open, in the base plan.
double bg_months_with_rows(const bg_option *option, double from, double horizon);
