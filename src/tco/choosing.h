// Sizes that a scenario leaves open: those with the least expected cost, for each option apart.
#pragma once

#include "sampling/sampler.h"
#include "tco/freedom.h"

// The plans on which the choice is made. They are the same whatever the run's own are.
enum { BG_CHOOSING_PLANS = 4096 };

// Chooses every size that is still open, and commits the options.
bg_status bg_scenario_choose(bg_scenario *scenario, int threads, bg_diag *diag);

// The cheapest of the strategies, on those plans. The scenario's space must be tabulated.
bg_status bg_cheapest_strategy(const bg_freedom *freedom, int threads, bg_strategy *cheapest,
                               bg_pool *pool, bg_diag *diag);

// A search screens a strategy on so many plans.
uint64_t bg_screening_plans(uint64_t plans);

// A variant whose candidate and alternatives follow these points. NULL when memory runs out.
bg_scenario *bg_variant_at(const bg_freedom *freedom, bg_point *const *points, size_t count,
                           size_t most_rivals, bg_pool *pool);

// Scores points by expected cost, for which no rival is costed. One falls short if its orders are
// never placed, since they are then no purchase. False when memory runs out.
bool bg_score_by_cost(const bg_freedom *freedom, bg_point *const *points, size_t count,
                      bg_sampling sampling, uint64_t plans);
