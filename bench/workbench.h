// A scenario, ready for the engine. Whatever fails ends the program.
#pragma once

#include "engine/engine.h"
#include "tco/costing.h"

typedef struct {
    bg_scenario *scenario;
    bg_costing *costing;
    bg_job job;            // with every statistic that a run reports
    bg_summary *summaries; // of the latest run
} workbench;

// Reads the scenario and builds its tables.
workbench workbench_load(const char *file, int threads);
void workbench_clear(workbench *self);
void workbench_run(workbench *self);

_Noreturn void give_up(const bg_diag *diag);
