// A model of the caller's own, under the same sampler, engine and analyses as a scenario.
#pragma once

#include "analysis/subject.h"
#include "tco/scenario.h"

#include <stdatomic.h>

// Where one of the function's inputs comes from.
typedef struct {
    const char *name;
    int drawn; // its number in the space, or -1 if it is fixed
    double base;
} bg_own_input;

typedef struct {
    bg_scenario *holder; // of the space and the pool; it has no options
    size_t input_count, outcome_count;
    bg_own_input *inputs;
    const char **outcomes;
    bg_problem_function *function;
    void *context;
    atomic_int *failure; // what the function returned, if that was ever not 0
} bg_own_model;

// own_inputs.c

// Fills in all but the function and its context. False after an error.
bool bg_own_model_read(bg_own_model *model, const char *yaml, const char *const *inputs,
                       const char *const *outcomes, bg_diag *diag);

// own_model.c

typedef struct {
    bg_sampling sampling;
    uint64_t plans; // 0 for the usual number
    int threads;
} bg_own_work;

// Each gives JSON, which the caller frees with g_free().
bg_status bg_own_model_cost(const bg_own_model *model, char **json, bg_diag *diag);
bg_status bg_own_model_run(const bg_own_model *model, bg_own_work work, char **json, bg_diag *diag);
bg_status bg_own_model_analyse(const bg_own_model *model, const char *outcome, bg_own_work work,
                               char **json, bg_diag *diag);
