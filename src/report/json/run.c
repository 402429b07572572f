// JSON of a simulated study.
#include "report/json/parts.h"
#include "report/sections/sections.h"

static json_t *mean_json(const bg_study *study, int output) {
    return bg_json_estimate(bg_study_mean(study, output));
}

static json_t *lines_json(const bg_study *study, size_t rival) {
    json_t *lines = json_object();
    for (bg_gate_line line = 0; line < BG_GATE_LINE_COUNT; line++) {
        const bg_threshold *threshold = &study->costing->thresholds[line];
        if (!threshold->applies)
            continue;
        json_t *json = mean_json(study, study->costing->outputs.against[rival].holds[line]);
        bg_json_put_number(json, "threshold", threshold->limit);
        bg_json_put(json, "default", json_boolean(threshold->defaulted));
        if (rival == 0)
            bg_json_put_number(json, "base", study->base->gate_values[line]);
        bg_json_put(lines, BG_FIELDS[threshold->field].key, json);
    }
    return lines;
}

static json_t *gate_json(const bg_study *study) {
    const bg_scenario *scenario = study->scenario;
    const bg_gate *gate = &scenario->gate;
    const bg_contest *against = study->costing->outputs.against;
    json_t *json =
        json_pack("{ss so so so sb so so}", "verdict", study->verdict.buy ? "buy" : "rent", "p_all",
                  mean_json(study, against[0].all_hold), "lines", lines_json(study, 0),
                  "confidence", bg_json_number(bg_base(scenario, &gate->fields, BG_F_CONFIDENCE)),
                  "needs_more_plans", study->verdict.needs_more_plans, "hardest",
                  bg_json_text(scenario->options[gate->rivals[study->verdict.hardest]].name),
                  "ops_owner", bg_json_text(bg_gate_owner(scenario)));
    json_t *failed = bg_json_add_array(json, "failed"),
           *attest = bg_json_add_object(json, "attest"),
           *rivals = bg_json_add_object(json, "against");
    g_autoptr(GPtrArray) keys = bg_failed_lines(study);
    for (guint i = 0; i < keys->len; i++)
        bg_json_put(failed, NULL, bg_json_text(keys->pdata[i]));
    for (size_t i = 0; i < gate->condition_count; i++)
        bg_json_put(attest, gate->conditions[i].text, json_boolean(gate->conditions[i].holds));
    for (size_t rival = 0; rival < gate->rival_count; rival++)
        bg_json_put(rivals, scenario->options[gate->rivals[rival]].name,
                    json_pack("{so so so so}", "p_all", mean_json(study, against[rival].all_hold),
                              "p_candidate_cheaper", mean_json(study, against[rival].cheaper),
                              "saving", mean_json(study, against[rival].saving), "lines",
                              lines_json(study, rival)));
    return json;
}

static json_t *start_with_draws(const bg_study *study) {
    json_t *root = bg_json_start(study);
    bg_json_put(root, "seed", json_integer((json_int_t)study->recipe.seed));
    bg_json_put(root, "sampler", bg_json_text(BG_METHOD_NAMES[study->recipe.method]));
    return root;
}

char *bg_run_json(const bg_study *study, const bg_findings *findings) {
    const bg_outputs *outputs = &study->costing->outputs;
    json_t *root = start_with_draws(study);
    bg_json_put(root, "plans", json_integer((json_int_t)study->recipe.plans));
    bg_json_put(root, "gate", gate_json(study));
    bg_json_put(root, "advice", bg_json_advice(study));
    bg_json_put(root, "p_candidate_cheaper", mean_json(study, outputs->against[0].cheaper));
    bg_json_put(root, "p_no_payback", mean_json(study, outputs->no_payback));
    json_t *options = bg_json_add_object(root, "options"),
           *outcomes = bg_json_add_object(root, "outcomes");
    for (size_t i = 0; i < study->scenario->option_count; i++) {
        json_t *option = bg_json_add_object(options, study->scenario->options[i].name);
        bg_json_put(option, "p_cheapest", mean_json(study, bg_study_output(study, i, BG_CHEAPEST)));
        if (study->scenario->has_company)
            bg_json_put(option, "p_out_of_cash",
                        mean_json(study, bg_study_output(study, i, BG_RUNS_OUT)));
    }
    for (size_t i = 0; i < outputs->outcome_count; i++)
        bg_json_put(outcomes, outputs->about[i].name, bg_json_summary(&study->summaries[i]));
    bg_json_put_base(bg_json_add_object(root, "base"), study, false);
    bg_json_put_inputs(root, study);
    if (findings)
        bg_json_put_findings(bg_json_add_object(root, "analyses"), study, findings);
    return bg_json_finish(root);
}

char *bg_findings_json(const bg_study *study, const bg_findings *findings) {
    json_t *root = start_with_draws(study);
    bg_json_put_findings(root, study, findings);
    // One curve is what `breakeven` was asked for, so its keys stand at the top too.
    if (findings->curve_count > 0)
        json_object_update(root, json_object_get(json_object_get(root, "breakeven"),
                                                 findings->curves[0].parameter.name));
    return bg_json_finish(root);
}
