// Finds the plan at a percentile of an outcome, in a few passes and a fixed amount of memory.
#pragma once

#include "replay/replay.h"

// Of the n plans whose outcome is defined, in rising order and counted from 0, this is the one
// nearest to place (n - 1) * percentile / 100. Of plans that tie there, it is the first.
bg_status bg_replay_find(const bg_replay *replay, size_t outcome, double percentile, uint64_t *plan,
                         bg_diag *diag);
