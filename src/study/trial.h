// Tries the scenario with parameters held at chosen values. Private to the break-even analyses.
#pragma once

#include "study/breakeven.h"

// All NaN where a decision's value makes the scenario invalid.
typedef struct {
    double outcome, saving, ratio_margin;
    bool passes; // all lines, against every rival
} bg_trial_base;

typedef struct {
    bg_study *study;
    const bg_parameter *parameters;
    size_t parameter_count;
    bg_costing *costing; // with the parameters as overrides
    bg_probe *probe;
    bg_study *changed; // a decision's scenario, at `changed_to`
    double changed_to;
    bool finds_winners; // which takes a tally for each option at each point
} bg_trial;

// Only a parameter that stands alone may be a decision.
bg_status bg_trial_start(bg_trial *trial, bg_study *study, const bg_parameter *parameters,
                         size_t count, bg_diag *diag);
void bg_trial_clear(bg_trial *trial);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(bg_trial, bg_trial_clear)

// The base plan at each value.
void bg_trial_base_plans(bg_trial *trial, const double *values, size_t count, int output,
                         bg_trial_base *plans);

static inline bg_trial_base bg_trial_base_plan(bg_trial *trial, double value, int output) {
    bg_trial_base plan;
    bg_trial_base_plans(trial, &value, 1, output, &plan);
    return plan;
}

// `values` is by point, then by parameter. With BG_NO_OUTPUT, only the odds are filled in.
bg_status bg_trial_simulate(bg_trial *trial, const double *values, size_t count, int output,
                            uint64_t plans, bg_curve_point *points, bg_diag *diag);
