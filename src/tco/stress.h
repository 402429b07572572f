// Named futures, met with every size and rule as it was signed.
#pragma once

#include "tco/scenario.h"

enum { BG_WITHOUT_RESALE = 4, BG_BUILT_IN_STRESSES };
extern const bg_stress BG_STRESSES[BG_BUILT_IN_STRESSES];

// As a share of today's. Between two levels they change at one rate, and after the last they stay.
double bg_stressed_rents(const bg_stress *stress, double month);

// The candidate and its rivals in that future, as a variant.
bg_scenario *bg_variant_stressed(const bg_scenario *scenario, const bg_stress *stress,
                                 bg_pool *pool);
