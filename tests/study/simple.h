// Scenarios whose answers can be worked out by hand.
#pragma once

#include "support/program.h"
#include "support/scenarios.h"
#include "support/suite.h"

#define SIMPLE "'" SOURCE_ROOT "/tests/study/simple.yaml'"
#define LAYERED "'" SOURCE_ROOT "/tests/study/layered.yaml'"
// The saving is then uniform from -31,488 to 417,024, and the gate passes above $2.568.
#define UNCERTAIN_RENT " --set 'gpus.G.rent_price={dist: uniform, min: 2, max: 4}'"

#define NODE_HOURS 70080.0
#define USED_HOURS (4 * 0.8 * NODE_HOURS)
#define FLEET_PRICE 480000.0

// In layered.yaml, the hours that each option pays for at the on-demand price, a contract's at 80%.
#define LAYERED_RENT_HOURS ((0.8 * 6 + 2) * NODE_HOURS)
#define LAYERED_OWN_HOURS ((0.8 * 3 + 1) * NODE_HOURS)
#define LAYERED_SAVING(price) ((price) * (LAYERED_RENT_HOURS - LAYERED_OWN_HOURS) - FLEET_PRICE)
