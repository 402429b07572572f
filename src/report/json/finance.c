// JSON of the figures that finance asks for.
#include "report/json/parts.h"

json_t *bg_json_years(const bg_scenario *scenario, const bg_account *account) {
    json_t *years = json_array();
    for (int i = 0; i < bg_year_count(scenario); i++) {
        const bg_year year = bg_year_at(scenario, i);
        const bg_statement statement = bg_statement_of(account, scenario->months, year);
        json_t *json = json_pack("{ss si si}", "name", bg_year_name(scenario, i).s, "first_month",
                                 year.first, "months", year.end - year.first);
        for (bg_year_item item = 0; item < BG_YEAR_ITEMS; item++)
            bg_json_put_number(json, BG_YEAR_ENTRIES[item].key, statement.items[item]);
        bg_json_put(years, NULL, json);
    }
    return years;
}

void bg_json_put_return(json_t *root, const bg_return *found) {
    bg_json_put_number(root, "npv", found->npv);
    bg_json_put_number(root, "npv_before_tax", found->npv_before_tax);
    json_t *irr = bg_json_add_object(root, "irr");
    bg_json_put(irr, "kind", bg_json_text(BG_IRR_KIND_NAMES[found->irr.kind]));
    json_t *rates = bg_json_add_array(irr, "rates");
    for (size_t i = 0; i < found->irr.count; i++)
        bg_json_put_number(rates, NULL, found->irr.rates[i]);
}

static json_t *retrial_json(const bg_retrial *result) {
    return json_pack("{so so so so sb so so}", "plans", bg_json_count((double)result->plans),
                     "saving", bg_json_band(&result->saving), "p_candidate_cheaper",
                     bg_json_estimate(result->cheaper), "p_gate", bg_json_estimate(result->odds),
                     "passes", result->passes, "cheapest_rival",
                     bg_json_text(result->cheapest_rival->name), "least_saving",
                     bg_json_estimate(result->least_saving));
}

void bg_json_put_financing(json_t *root, const bg_findings *findings) {
    const bg_cash *cash = &findings->cash;
    json_t *irr = bg_json_add_object(root, "irr"), *kinds = bg_json_add_object(irr, "plans");
    for (bg_irr_kind kind = 0; kind < BG_IRR_KINDS; kind++)
        bg_json_put(kinds, BG_IRR_KIND_NAMES[kind], bg_json_count((double)cash->irr_kinds[kind]));
    bg_json_put_estimate(irr, "p10", cash->irr->percentiles[BG_P10]);
    bg_json_put_estimate(irr, "p50", cash->irr->percentiles[BG_P50]);
    bg_json_put_estimate(irr, "p90", cash->irr->percentiles[BG_P90]);
    bg_json_put(root, "npv_before_tax", bg_json_band(cash->npv_before_tax));
    json_t *ways = bg_json_add_object(root, "payments");
    for (const bg_way_to_pay *way = findings->payments.ways;
         way < findings->payments.ways + findings->payments.count; way++) {
        json_t *json = retrial_json(&way->result), *base = bg_json_add_object(json, "base");
        bg_json_put(json, "as_planned", json_boolean(way->as_planned));
        bg_json_put_number(base, "cash_at_signing", way->cash_at_signing);
        bg_json_put_number(base, "payments", way->payments);
        bg_json_put_number(base, "payback_month", way->payback);
        bg_json_put_return(base, &way->base);
        bg_json_put(ways, BG_FIELDS[BG_F_PAYMENT].choices[way->payment], json);
    }
}

static void put_evidence(json_t *json, const bg_scenario *scenario, const bg_evidence *evidence) {
    json_t *weak = bg_json_add_array(json, "weak_priors"),
           *figures = bg_json_add_array(json, "catalog_figures");
    for (size_t i = 0; i < evidence->weak_count; i++)
        bg_json_put(weak, NULL, bg_json_text(scenario->space.inputs[evidence->weak[i]].name));
    for (size_t i = 0; i < evidence->figure_count; i++)
        bg_json_put(figures, NULL, bg_json_text(scenario->values[evidence->figures[i]].path));
    bg_json_put(json, "weak_share", bg_json_estimate(evidence->weak_share));
    bg_json_put(json, "catalog_share", bg_json_estimate(evidence->catalog_share));
    bg_json_put(json, "widened",
                evidence->widened.plans > 0 ? retrial_json(&evidence->widened) : json_null());
}

void bg_json_put_stresses(json_t *root, const bg_study *study, const bg_findings *findings) {
    const bg_stresses *stresses = &findings->stresses;
    json_t *list = bg_json_add_array(root, "stresses");
    for (const bg_stress_result *it = stresses->results; it < stresses->results + stresses->count;
         it++) {
        json_t *json = json_pack("{so}", "name", bg_json_text(it->stress->name));
        json_object_update_new(json, retrial_json(&it->result));
        bg_json_put(list, NULL, json);
    }
    if (stresses->exit.stress) {
        json_t *json = retrial_json(&stresses->exit.result);
        bg_json_put(json, "month", json_integer(BG_EXIT_MONTH));
        bg_json_put(root, "early_exit", json);
    }
    put_evidence(bg_json_add_object(root, "evidence"), study->scenario, &findings->evidence);
}
