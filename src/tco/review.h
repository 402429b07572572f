// Facts about a sized scenario that both warnings and reports state.
#pragma once

#include "tco/scenario.h"

// The paths of the costs of owning that the candidate, or else the first fleet, leaves unstated.
GPtrArray *bg_costs_left_at_zero(const bg_scenario *scenario);

// The GPUs that hold a row's training state; 0 if it has none, or the memory is not known.
double bg_gpus_to_hold(const bg_scenario *scenario, const bg_option *option, const bg_row *row);

// A sentence if the horizon cuts more work from one option than from the other; else NULL.
char *bg_unequal_work(const bg_scenario *scenario, const bg_option *a, const bg_option *b);

// A row's work past the horizon, in the base plan.
typedef struct {
    double gpu_hours, share;
} bg_left_out;

bg_left_out bg_work_left_out(const bg_scenario *scenario, const bg_row *row);
