// Scenarios from text. Everything returned belongs to the running test.
#pragma once

#include "support/suite.h"
#include "tco/costing.h"

#include <jansson.h>

typedef struct {
    bg_scenario *scenario; // NULL if refused
    const char *messages;  // every error and warning, as a user sees them
} loaded;

// `changes` are as for --set, separated by "; ", or NULL.
loaded try_loading(const char *text, const char *changes);
// Ends the test if the scenario is refused.
bg_scenario *scenario_of(const char *text, const char *changes);

typedef struct {
    const bg_scenario *scenario;
    const bg_costing *costing;
    const bg_ledger *ledger;
} costed;

// NULL inputs give the base plan.
costed cost_plan(const bg_scenario *scenario, const double *inputs);
costed cost_base(const char *text, const char *changes);
double outcome(costed plan, const char *name);
const bg_account *account_of(costed plan, const char *option);

json_t *json_of(const char *text);
// Follows keys, or indices within arrays, separated by '/'. Ends the test if there is nothing
// there.
json_t *json_at(json_t *json, const char *path);
double number_at(json_t *json, const char *path);
const char *string_at(json_t *json, const char *path);
