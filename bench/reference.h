// The reference scenario, ready for the engine. Whatever fails ends the program.
#pragma once

#include "engine/engine.h"
#include "tco/costing.h"

typedef struct {
    bg_scenario *scenario;
    bg_costing *costing;
    bg_job job;            // with every statistic that a run reports
    bg_summary *summaries; // of the latest run
} reference;

// Reads the scenario and builds its tables.
reference reference_load(int threads);
void reference_clear(reference *self);

void reference_run(reference *self);
// Also takes "cheaper" and "gate", the events against the baseline.
const bg_summary *reference_summary(const reference *self, const char *outcome);
