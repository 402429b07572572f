// The columns that the cost model fills for each plan: first the outcomes, then what is only
// tallied.
#pragma once

#include "stats/tally.h"
#include "tco/gate.h"

typedef enum {
    BG_COST,
    BG_CASH_OUT,
    BG_RESALE,
    BG_COST_PER_GPU_HOUR,
    BG_FLEET_UTILIZATION,
    BG_COST_PER_H100_HOUR,   // where some class is not an H100's equal, and all can be compared
    BG_RUNWAY,               // with a company
    BG_NODES_BOUGHT,         // with a fleet and own.orders
    BG_CONTRACT_UTILIZATION, // with contracts
    BG_CHEAPEST,             // options that tie share the plan
    BG_RUNS_OUT,             // with a company
    BG_MEASURE_COUNT
} bg_measure;

enum { BG_NO_OUTPUT = -1 };

typedef struct {
    const char *name, *label, *unit;
} bg_output;

typedef struct {
    size_t candidate, rival; // options
    int saving, cheaper, all_hold;
    int holds[BG_GATE_LINE_COUNT];
} bg_contest;

typedef struct {
    size_t count, outcome_count;
    bg_output *about;
    bg_tally_kind *kinds;

    int (*of_option)[BG_MEASURE_COUNT];
    int saving, ratio, payback, no_payback;
    size_t contest_count;
    bg_contest *against; // for each rival; and then the same for each of the gate's alternatives
} bg_outputs;

bg_outputs bg_outputs_plan(const bg_scenario *scenario, bg_pool *pool);

// BG_NO_OUTPUT if no outcome has the name.
int bg_outputs_find(const bg_outputs *outputs, const char *name);
