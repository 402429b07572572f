// JSON that needs no sampling: the inputs, the base plan and the priors.
#include "report/json/parts.h"
#include "tco/review.h"

static void put_provenance(json_t *json, const bg_provenance *from) {
    bg_json_put(json, "family", bg_json_text(from->family));
    bg_json_put(json, "written", bg_json_text(from->written));
    bg_json_put(json, "truncated", json_boolean(from->truncated));
}

static json_t *matrix_json(const double *matrix, size_t size) {
    json_t *rows = json_array();
    for (size_t i = 0; i < size; i++) {
        json_t *row = bg_json_add_array(rows, NULL);
        for (size_t j = 0; j < size; j++)
            bg_json_put_number(row, NULL, matrix[i * size + j]);
    }
    return rows;
}

void bg_json_put_inputs(json_t *root, const bg_study *study) {
    const bg_scenario *scenario = study->scenario;
    const bg_space *space = &scenario->space;
    json_t *inputs = bg_json_add_object(root, "inputs"),
           *clusters = bg_json_add_array(root, "correlations");
    for (size_t i = 0; i < space->count; i++) {
        const bg_input *input = &space->inputs[i];
        json_t *json = bg_json_add_object(inputs, input->name);
        bg_json_put(json, "label", bg_json_text(input->label));
        put_provenance(json, &scenario->provenance[i]);
        bg_json_put_number(json, "p10", bg_dist_quantile(input->dist, 0.1));
        bg_json_put_number(json, "base", input->base);
        bg_json_put_number(json, "p50", bg_dist_quantile(input->dist, 0.5));
        bg_json_put_number(json, "p90", bg_dist_quantile(input->dist, 0.9));
        bg_json_put(json, "note", bg_json_text(scenario->provenance[i].note));
        bg_json_put(json, "source", bg_json_text(scenario->provenance[i].source));
    }
    for (const bg_cluster *cluster = space->clusters;
         cluster < space->clusters + space->cluster_count; cluster++) {
        json_t *json = bg_json_add_object(clusters, NULL),
               *names = bg_json_add_array(json, "inputs");
        for (size_t i = 0; i < cluster->size; i++)
            bg_json_put(names, NULL, bg_json_text(space->inputs[cluster->members[i]].name));
        bg_json_put(json, "asked", matrix_json(cluster->asked, cluster->size));
        bg_json_put(json, "achieved", matrix_json(cluster->achieved, cluster->size));
        bg_json_put(json, "normal", matrix_json(cluster->normal, cluster->size));
    }
    g_autoptr(GPtrArray) forgotten = bg_costs_left_at_zero(scenario);
    json_t *paths = bg_json_add_array(root, "left_at_zero");
    for (guint i = 0; i < forgotten->len; i++)
        bg_json_put(paths, NULL, bg_json_text(forgotten->pdata[i]));
}

char *bg_check_json(const bg_study *study) {
    json_t *root = bg_json_start(study);
    bg_json_put_inputs(root, study);
    return bg_json_finish(root);
}

static json_t *lines_json(const double lines[BG_LINE_COUNT]) {
    json_t *json = json_object();
    for (bg_line line = 0; line < BG_LINE_COUNT; line++)
        bg_json_put_number(json, BG_LINES[line].key, lines[line]);
    return json;
}

static json_t *rows_json(const bg_study *study, size_t index) {
    const bg_option *option = &study->scenario->options[index];
    json_t *rows = json_array();
    for (size_t i = 0; i < option->row_count; i++) {
        const bg_row *row = &option->rows[i];
        const bg_row_account *account = &study->base->accounts[index].rows[i];
        json_t *json = json_pack("{so so so sb}", "name", bg_json_text(row->name), "gpu",
                                 bg_json_text(option->classes[row->gpu_class].name), "nodes",
                                 bg_json_count(row->planned_nodes), "owned", row->owned);
        const struct {
            const char *key;
            double value;
        } numbers[] = {{"gpu_hours", row->gpu_hours},
                       {"width", row->width},
                       {"start", row->planned_start},
                       {"end", row->planned_end},
                       {"data_hours", account->data_hours},
                       {"tokens", account->tokens},
                       {"flop", account->flop},
                       {"gpus_to_fit", bg_gpus_to_hold(study->scenario, option, row)},
                       {"price", study->scenario->values[row->price].number},
                       {"used_hours", account->used_hours},
                       {"owned_hours", account->owned_hours},
                       {"contracted_hours", account->contracted_hours},
                       {"rent", account->rent},
                       {"burst_rent", account->burst_rent},
                       {"fleet_cost", account->fleet_cost},
                       {"contract_cost", account->contract_cost},
                       {"plan_cost", bg_row_plan_cost(account)}};
        for (size_t k = 0; k < G_N_ELEMENTS(numbers); k++)
            bg_json_put_number(json, numbers[k].key, numbers[k].value);
        bg_json_put(rows, NULL, json);
    }
    return rows;
}

static json_t *holdings_json(const bg_option *option, const bg_account *account) {
    json_t *holdings = json_array();
    for (const bg_holding_account *it = account->holdings;
         it < account->holdings + account->holding_count; it++)
        bg_json_put(
            holdings, NULL,
            json_pack(
                "{ss so so so si so so so so so so so so so sb}", "kind",
                BG_HOLDING_KIND_NAMES[it->holding->kind], "name", bg_json_text(it->holding->name),
                "gpu", bg_json_text(option->classes[it->holding->gpu_class].name), "serves",
                bg_json_text(option->classes[it->holding->serves].name), "month", it->month,
                "nodes", bg_json_count(it->nodes), "start", bg_json_number(it->start), "end",
                bg_json_number(it->end), "price", bg_json_number(it->price), "capex",
                bg_json_number(it->capex), "cash_at_signing", bg_json_number(it->cash_at_signing),
                "commitment", bg_json_number(it->commitment), "utilization",
                bg_json_number(bg_holding_utilization(it)), "cost", bg_json_number(it->cost),
                "chosen", it->holding->size_from == BG_SIZE_CHOSEN));
    return holdings;
}

static json_t *months_json(const bg_account *account, int count) {
    json_t *months = json_array();
    double cash = 0, expense = 0;
    for (int m = 0; m < count; m++) {
        const bg_month_account *month = &account->months[m];
        json_t *json = bg_json_add_object(months, NULL);
        bg_json_put(json, "month", json_integer(m));
        bg_json_put_number(json, "used_hours", month->used_hours);
        bg_json_put_number(json, "owned_hours", month->owned_hours);
        json_t *hours = bg_json_add_object(json, "hours");
        for (bg_hour_source source = 0; source < BG_HOUR_SOURCES; source++)
            bg_json_put_number(hours, BG_HOUR_SOURCE_KEYS[source], month->hours[source]);
        bg_json_put_number(json, "cash", month->cash);
        bg_json_put_number(json, "cumulative_cash", cash += month->cash);
        bg_json_put_number(json, "expense", month->expense);
        bg_json_put_number(json, "cumulative_expense", expense += month->expense);
        bg_json_put_number(json, "owed", month->owed);
        bg_json_put(json, "lines", lines_json(month->lines));
    }
    return months;
}

void bg_json_put_base(json_t *root, const bg_study *study, bool by_month) {
    const bg_scenario *scenario = study->scenario;
    const bg_outputs *outputs = &study->costing->outputs;
    json_t *outcomes = bg_json_add_object(root, "outcomes"),
           *lines = bg_json_add_object(root, "lines");
    for (size_t i = 0; i < outputs->outcome_count; i++)
        bg_json_put_number(outcomes, outputs->about[i].name, study->base->outputs[i]);
    for (bg_gate_line line = 0; line < BG_GATE_LINE_COUNT; line++)
        if (study->costing->thresholds[line].applies)
            bg_json_put(lines, BG_FIELDS[study->costing->thresholds[line].field].key,
                        json_boolean(bg_study_base(study, outputs->against[0].holds[line]) > 0));
    bg_json_put(root, "rows", rows_json(study, BG_LIKE_RENT));
    json_t *options = bg_json_add_object(root, "options");
    for (size_t i = 0; i < scenario->option_count; i++) {
        const bg_account *account = &study->base->accounts[i];
        json_t *option = bg_json_add_object(options, scenario->options[i].name);
        bg_json_put_number(option, "capex", account->capex);
        bg_json_put_number(option, "run_rate", bg_account_run_rate(account, scenario->months));
        bg_json_put(option, "lines", lines_json(account->lines));
        bg_json_put(option, "rows", rows_json(study, i));
        bg_json_put(option, "holdings", holdings_json(&scenario->options[i], account));
        bg_json_put(option, "years", bg_json_years(scenario, account));
        if (by_month)
            bg_json_put(option, "months", months_json(account, scenario->months));
    }
    const bg_return found = bg_study_return(study);
    bg_json_put_return(root, &found);
}

char *bg_cost_json(const bg_study *study) {
    static const char *const keys[BG_CASH_CURVES] = {"baseline_cash", "candidate_cash",
                                                     "candidate_expense"};
    json_t *root = bg_json_start(study);
    bg_json_put_base(root, study, true);
    json_t *curves = bg_json_add_object(root, "curves");
    for (bg_cash_curve curve = 0; curve < BG_CASH_CURVES; curve++) {
        json_t *totals = bg_json_add_array(curves, keys[curve]);
        double total = 0;
        for (int m = 0; m < study->scenario->months; m++)
            bg_json_put_number(totals, NULL,
                               total += bg_cash_in_month(study->scenario, study->base, curve, m));
    }
    return bg_json_finish(root);
}

char *bg_priors_json(const bg_prior_list *list) {
    json_t *root = json_object(), *priors = bg_json_add_object(root, "priors");
    for (const bg_prior *prior = list->priors; prior < list->priors + list->count; prior++) {
        json_t *json =
            json_pack("{so so so so so so so so so}", "for", bg_json_text(prior->field_path),
                      "about", bg_json_text(prior->about), "source", bg_json_text(prior->source),
                      "date", bg_json_text(prior->date), "evidence", bg_json_text(prior->evidence),
                      "file", bg_json_text(prior->file), "p10", bg_json_number(prior->p10), "p50",
                      bg_json_number(prior->p50), "p90", bg_json_number(prior->p90));
        put_provenance(json, &prior->provenance);
        bg_json_put(priors, prior->name, json);
    }
    return bg_json_finish(root);
}
