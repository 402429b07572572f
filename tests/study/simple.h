// A scenario whose answers can be worked out by hand.
#pragma once

#include "support/program.h"
#include "support/scenarios.h"
#include "support/suite.h"

#define SIMPLE "'" SOURCE_ROOT "/tests/study/simple.yaml'"
// The saving is then uniform from -31,488 to 417,024, and the gate passes above $2.568.
#define UNCERTAIN_RENT " --set 'gpus.G.rent_price={dist: uniform, min: 2, max: 4}'"

#define NODE_HOURS 70080.0
#define USED_HOURS (4 * 0.8 * NODE_HOURS)
#define FLEET_PRICE 480000.0
