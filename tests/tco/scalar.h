// The cost model once more, plain and slow. It shares no code with the product, which it checks.
#pragma once

#include <jansson.h>

// Costs one plan of a scenario that states every size and needs no catalog. `inputs` has a value
// for each input by name, or is NULL for the base plan. The result belongs to the running test:
//     {"outcomes": {NAME: x}, "fleet": {OPTION: {CLASS: K}}, "candidate": …, "baseline": …}
// An undefined outcome is null and an infinite one is "infinite". The rest is the base plan's.
json_t *scalar_results(json_t *scenario, json_t *inputs);

// One of those outcomes as a double, which may be NAN or INFINITY.
double scalar_number(json_t *outcome);
