// Seeded scenarios over the whole model, with many values on its edges: zero, and whole months.
#pragma once

#include "support/scenarios.h"

enum { GENERATED_SCENARIOS = 60 };

// Every rental price is a multiple of the shared number `dearness`, which is 1. There is no
// discount rate and no capital charge. With `on_demand`, no other term and no credits either.
const char *generated_scenario(guint32 seed, bool on_demand);

// A value for each input.
const double *drawn_inputs(const bg_scenario *scenario, guint32 seed);

static inline costed drawn_plan(const char *text, const char *changes, guint32 seed) {
    const bg_scenario *scenario = scenario_of(text, changes);
    return cost_plan(scenario, drawn_inputs(scenario, seed));
}
