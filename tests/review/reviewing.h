// Stored runs and their actuals. Everything returned belongs to the running test.
#pragma once

#include "support/program.h"
#include "tco/ledger.h"

// Runs the scenario into the folder `run`.
void store_run(const char *scenario);

// The first months of a plan as CSV, with the rent from its price in month 0.
const char *actuals_of(const bg_account *plan, int months, double first_rent);

// What `review run` prints as JSON, given these actuals.
json_t *reviewed(const char *actuals, const char *flags);

// Four nodes at 75%, so 17,520 GPU-hours a month, at $3.17.
#define STEADY                                                                                     \
    "start: 2027-01\nhorizon_months: 24\n"                                                         \
    "gpus: {G: {node_price: 200k, rent_price: 3.17, node_kw: 8}}\n"                                \
    "demand: [{name: work, gpu: G, nodes: 4, months: 24, utilization: 75%}]\n"
