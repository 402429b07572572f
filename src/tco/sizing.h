// What must be signed for before the future is known: the fleet and the reservations. Each is
// sized once, from the option's base plan with no exit, and is the same in every plan.
#pragma once

#include "tco/scenario.h"

// Both return false when memory runs out.
bool bg_scenario_size(bg_scenario *scenario);

// Sets the gate's rivals: the other options without a fleet, the base plan's cheapest first.
bool bg_scenario_rank_rivals(bg_scenario *scenario);

// The most nodes of a class that the option's rows to own want at once while the fleet serves.
double bg_option_peak(const bg_scenario *scenario, const bg_option *option, size_t gpu_class);

// Sets what follows from each class's number of nodes.
void bg_option_commit(bg_option *option);

// When the fleet serves in the base plan with no exit.
void bg_option_service(const bg_scenario *scenario, const bg_option *option, double *start,
                       double *end);
