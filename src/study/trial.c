#include "study/trial.h"

#include <math.h>

bg_status bg_trial_start(bg_trial *trial, bg_study *study, const bg_parameter *parameters,
                         size_t count, bg_diag *diag) {
    bg_override overrides[2];
    for (size_t i = 0; i < count; i++)
        overrides[i] = parameters[i].is_decision ? (bg_override){0} : parameters[i].override;
    *trial = (bg_trial){study, parameters, count,
                        bg_costing_create(study->scenario, overrides, count), .changed_to = NAN};
    trial->probe = bg_probe_create(bg_costing_model(trial->costing), trial->costing->input_count,
                                   bg_isa_best());
    if (!trial->probe)
        return bg_fail(diag, "out of memory.");
    bg_probe_reset(trial->probe, &study->scenario->space, BG_BLOCK);
    return BG_OK;
}

void bg_trial_clear(bg_trial *trial) {
    bg_probe_free(trial->probe);
    bg_costing_free(trial->costing);
    bg_study_free(trial->changed);
}

static bg_study *decided(bg_trial *trial, double value) {
    if (value != trial->changed_to) {
        const bg_parameter *parameter = trial->parameters;
        bool percent = bg_unit_is_percent(parameter->unit);
        g_autofree char *change =
            g_strdup_printf("%s=%s%s", parameter->name, bg_exact(percent ? 100 * value : value).s,
                            percent ? "%" : "");
        g_autoptr(bg_diag) ignored = bg_diag_create();
        bg_study_free(trial->changed);
        trial->changed = bg_study_changed(trial->study, change, ignored);
        trial->changed_to = value;
    }
    return trial->changed;
}

// A changed scenario may number its outputs differently.
static int same_output(const bg_trial *trial, const bg_costing *costing, int output) {
    return output == BG_NO_OUTPUT
               ? output
               : bg_outputs_find(&costing->outputs, trial->costing->outputs.about[output].name);
}

static const bg_trial_base NO_PLAN = {NAN, NAN, NAN, false};

static bg_trial_base read_plan(const bg_costing *costing, bg_columns results, int output) {
    const bg_outputs *outputs = &costing->outputs;
    bg_trial_base base = {output == BG_NO_OUTPUT ? NAN : *bg_column(results, (size_t)output),
                          *bg_column(results, (size_t)outputs->saving),
                          *bg_column(results, (size_t)outputs->ratio) -
                              costing->thresholds[BG_RATIO_LINE].limit,
                          true};
    for (size_t rival = 0; rival < costing->scenario->gate.rival_count; rival++)
        base.passes &= *bg_column(results, (size_t)outputs->against[rival].all_hold) > 0;
    return base;
}

static bg_trial_base decided_plan(bg_trial *trial, double value, int output) {
    const bg_study *changed = bg_watch_costed(1) ? decided(trial, value) : NULL;
    return changed ? read_plan(changed->costing, (bg_columns){changed->base->outputs, 1},
                               same_output(trial, changed->costing, output))
                   : NO_PLAN;
}

void bg_trial_base_plans(bg_trial *trial, const double *values, size_t count, int output,
                         bg_trial_base *plans) {
    const bg_columns results = trial->probe->outputs;
    double *override = bg_column(trial->probe->inputs, trial->costing->input_count - 1);
    for (size_t i = 0; trial->parameters->is_decision && i < count; i++)
        plans[i] = decided_plan(trial, values[i], output);
    for (size_t first = 0; !trial->parameters->is_decision && first < count; first += BG_BLOCK) {
        const size_t taken = MIN(count - first, (size_t)BG_BLOCK);
        for (size_t i = 0; i < BG_BLOCK; i++)
            override[i] = values[first + MIN(i, taken - 1)];
        const bool goes_on = bg_watch_costed(taken);
        if (goes_on)
            bg_probe_evaluate(trial->probe, taken);
        for (size_t i = 0; i < taken; i++)
            plans[first + i] =
                goes_on ? read_plan(trial->costing, (bg_columns){results.data + i, results.stride},
                                    output)
                        : NO_PLAN;
    }
}

static bg_winner winner_among(const bg_summary *costs, size_t count) {
    double lowest = INFINITY;
    for (size_t i = 0; i < count; i++)
        lowest = fmin(lowest, costs[i].mean.value);
    bg_winner winner = {0, 0};
    for (size_t i = 0, found = 0; i < count && found < 2; i++)
        if (costs[i].mean.value - lowest <= BG_ROUNDING * fabs(lowest))
            winner = (bg_winner){found++ ? winner.option : i, i};
    return winner;
}

static bg_status sweep_points(const bg_study *study, const bg_costing *costing, bg_sweep sweep,
                              int output, bool finds_winners, bg_curve_point *points,
                              bg_diag *diag) {
    size_t rivals = costing->scenario->gate.rival_count, columns[2 * BG_MOST_OPTIONS + 2];
    bg_tally_kind kinds[G_N_ELEMENTS(columns)];
    for (size_t i = 0; i <= rivals; i++) {
        columns[i] = (size_t)(i < rivals ? costing->outputs.against[i].all_hold
                                         : costing->outputs.against[0].cheaper);
        kinds[i] = BG_TALLY_EVENT;
    }
    columns[rivals + 1] = (size_t)output;
    kinds[rivals + 1] = BG_TALLY_PERCENTILES;
    const size_t first_cost = rivals + 1 + (output != BG_NO_OUTPUT),
                 costs = finds_winners ? costing->scenario->option_count : 0;
    for (size_t i = 0; i < costs; i++) {
        columns[first_cost + i] = (size_t)costing->outputs.of_option[i][BG_COST];
        kinds[first_cost + i] = BG_TALLY_MEAN;
    }
    sweep.output_count = first_cost + costs;
    sweep.outputs = columns;
    sweep.kinds = kinds;
    g_autofree bg_summary *summaries = g_new0(bg_summary, sweep.point_count * sweep.output_count);
    bg_subject subject = bg_study_subject(study, costing, 0);
    bg_status status = bg_sweep_run(&subject, &sweep, summaries, diag);
    for (size_t point = 0; point < sweep.point_count; point++) {
        const bg_summary *at = summaries + point * sweep.output_count;
        points[point].passes = at[0].mean;
        for (size_t rival = 1; rival < rivals; rival++)
            if (at[rival].mean.value < points[point].passes.value)
                points[point].passes = at[rival].mean;
        points[point].cheaper = at[rivals].mean;
        if (output != BG_NO_OUTPUT)
            points[point].outcome = at[rivals + 1];
        points[point].winner = winner_among(at + first_cost, costs);
    }
    return status;
}

static bg_status simulate_decision(bg_trial *trial, double value, int output, uint64_t plans,
                                   bg_curve_point *point, bg_diag *diag) {
    bg_study *changed = decided(trial, value);
    point->passes = point->cheaper = (bg_estimate){NAN, NAN, NAN, NAN};
    if (!changed)
        return BG_OK;
    // Unless the horizon changed, the inputs are the same, and so are their tables.
    bool same_inputs = changed->scenario->space.count == trial->study->scenario->space.count;
    bg_status status = same_inputs ? BG_OK : bg_study_prepare(changed, diag);
    bg_sweep sweep = {.point_count = 1, .points = &value, .plans = plans};
    return status != BG_OK
               ? status
               : sweep_points(same_inputs ? trial->study : changed, changed->costing, sweep,
                              same_output(trial, changed->costing, output), false, point, diag);
}

bg_status bg_trial_simulate(bg_trial *trial, const double *values, size_t count, int output,
                            uint64_t plans, bg_curve_point *points, bg_diag *diag) {
    bg_status status = BG_OK;
    if (trial->parameters->is_decision) {
        for (size_t i = 0; status == BG_OK && i < count; i++)
            status = simulate_decision(trial, values[i], output, plans, &points[i], diag);
        return status;
    }
    g_autoptr(GArray) pins = g_array_new(FALSE, FALSE, sizeof(bg_pin));
    for (size_t i = 0; i < trial->parameter_count; i++)
        bg_parameter_add_pins(trial->study, &trial->parameters[i], i, pins);
    bg_sweep sweep = {trial->parameter_count, count,         values, pins->len,
                      (void *)pins->data,     .plans = plans};
    return sweep_points(trial->study, trial->costing, sweep, output, trial->finds_winners, points,
                        diag);
}
