// A scenario simple enough to cost in one's head: two nodes, always busy, for a year.
#pragma once

#include "support/scenarios.h"

#define NODE_PRICE 90000.0
#define NODE_RENT (8 * 730 * 3.17) // a month

#define PLAIN_SCENARIO                                                                             \
    "horizon_months: 12\n"                                                                         \
    "gpus:\n"                                                                                      \
    "  X: {node_price: 90k, node_kw: 10, rent_price: 3.17, h100_equivalent: 1}\n"                  \
    "  Y: {node_price: 70k, rent_price: 7.3, h100_equivalent: 2.5, gpus_per_node: 4}\n"            \
    "demand: [{name: work, gpu: X, nodes: 2, months: 12, utilization: 100%}]\n"                    \
    "own: {availability: 100%}\n"

static inline costed plain(const char *changes) {
    return cost_base(PLAIN_SCENARIO, changes);
}

// The changes make one input uncertain, and this is its draw.
static inline costed plain_drawn(const char *changes, double input) {
    const bg_scenario *scenario = scenario_of(PLAIN_SCENARIO, changes);
    REQUIRE(scenario->space.count == 1);
    return cost_plan(scenario, &input);
}

#define CHECK_OUTCOME(plan, name, expected) CHECK_NEAR(outcome(plan, name), expected, 1e-6)
