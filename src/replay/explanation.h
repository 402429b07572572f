// One plan of a stored run, itemized.
#pragma once

#include "replay/replay.h"

typedef struct {
    uint64_t plan;
    size_t outcome;    // the one of interest
    double percentile; // of that outcome, if the plan was found by it; else NaN

    // The run's study with this plan in place of the base plan, so that what shows one shows both.
    bg_study view;
    bg_itemizer *itemizer;
    double *inputs;
    double *effects; // on the base plan's outcome, of each input moved alone to its value here
    double *values;  // for each value of the scenario
} bg_explanation;

// Fills in all that follows the first three fields. The replay must outlive it.
bg_status bg_explain(const bg_replay *replay, bg_explanation *explanation, bg_diag *diag);
void bg_explanation_clear(bg_explanation *explanation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(bg_explanation, bg_explanation_clear)
