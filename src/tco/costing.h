// A scenario as a model that the engine can run.
#pragma once

#include "engine/model.h"
#include "tco/ledger.h"
#include "tco/outline.h"
#include "tco/outputs.h"

// Lets an analysis move some fields by hand, with the commitments left as they were sized. Each
// override is one more input, after the scenario's own.
typedef struct {
    size_t count;
    bg_ref *targets;
    double *factors; // each target becomes its factor times the override
} bg_override;

// A value that is a factor times an input.
typedef struct {
    bg_ref target;
    size_t input;
    double factor;
} bg_step;

typedef struct {
    bg_pool *pool;
    const bg_scenario *scenario;
    bg_outputs outputs;
    bg_threshold thresholds[BG_GATE_LINE_COUNT];
    size_t input_count;
    size_t step_count, derived_count;
    bg_step *steps;
    bg_ref *derived;      // the values worked out from those, in order
    bool *varies;         // for each value
    bg_outline *outlines; // for each option
} bg_costing;

bg_costing *bg_costing_create(const bg_scenario *scenario, const bg_override *overrides,
                              size_t override_count);
void bg_costing_free(bg_costing *costing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(bg_costing, bg_costing_free)

// Makes it quicker, for work that needs no payback, runway or gate. Those then mean nothing.
void bg_costing_ignore_timing(bg_costing *costing);

bg_model bg_costing_model(const bg_costing *costing);

// Itemizes plans one at a time. A ledger takes each row alone, so it adds up in another order than
// the model, and agrees with it to rounding.
typedef struct bg_itemizer bg_itemizer;

// NULL when memory runs out.
bg_itemizer *bg_itemizer_create(const bg_costing *costing);
void bg_itemizer_free(bg_itemizer *itemizer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(bg_itemizer, bg_itemizer_free)

// `inputs` has a value for each input; NULL gives the base plan. The ledger is the itemizer's, and
// holds until its next plan.
const bg_ledger *bg_itemize_accounts(bg_itemizer *itemizer, const double *inputs);
// The same, with the very bits of the model's outputs.
const bg_ledger *bg_itemize(bg_itemizer *itemizer, const double *inputs);

typedef struct {
    double start, end, worth;
} bg_planned_holding;

// An option's base plan with no exit, as far as it does not hang on any size.
typedef struct {
    bg_row_account *rows; // their shapes and their hours
    double *loads;        // each row's, in nodes, by month
    bg_planned_holding *holdings;
} bg_survey;

// Call it before the itemizer's first plan.
void bg_itemizer_survey(bg_itemizer *itemizer, size_t option, const bg_survey *found);

// The copies of model/model.kernel.c: one for each instruction set, and those that keep a ledger.
typedef struct {
    void *(*workspace_create)(const bg_costing *costing, bg_ledger *ledger);
    void (*workspace_free)(void *workspace);
    void (*evaluate)(void *workspace, const bg_block *block, bg_columns outputs);
    void (*survey)(void *workspace, size_t option, const bg_survey *found);
} bg_cost_kernel;

BG_DECLARE_KERNEL(bg_cost_kernel, bg_cost);
extern const bg_cost_kernel bg_cost_itemized, bg_cost_itemized_avx2;
