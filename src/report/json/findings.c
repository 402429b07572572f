// JSON of the analyses that lead to a decision.
#include "report/json/parts.h"
#include "report/sections/sections.h"

#include <math.h>

static json_t *crossings_json(const bg_crossings *crossings) {
    json_t *list = json_array();
    for (size_t i = 0; i < crossings->count; i++)
        bg_json_put(list, NULL,
                    json_pack("{so ss}", "at", bg_json_number(crossings->list[i].at), "holds",
                              crossings->list[i].holds_above ? "above" : "below"));
    return list;
}

static json_t *flips_json(const bg_parameter *parameter, const bg_flips *flips) {
    return json_pack(
        "{so so s{so so so} s{so so so}}", "input", bg_json_text(parameter->name), "value",
        bg_json_number(parameter->base), "base", "even", bg_json_number(flips->even.nearest),
        "gate", bg_json_number(flips->ratio_line.nearest), "all_lines",
        bg_json_number(flips->all_lines.nearest), "crossings", "even", crossings_json(&flips->even),
        "gate", crossings_json(&flips->ratio_line), "all_lines", crossings_json(&flips->all_lines));
}

static json_t *confident_json(const bg_curve *curve) {
    json_t *json = bg_json_estimate(curve->confident);
    bg_json_put(json, "holds",
                bg_json_text(isnan(curve->confident.value) ? NULL
                             : curve->confident_above      ? "above"
                                                           : "below"));
    bg_json_put_number(json, "base", curve->parameter.base);
    return json;
}

static json_t *curve_json(const bg_curve *curve) {
    json_t *json = flips_json(&curve->parameter, &curve->flips);
    bg_json_put(json, "confident", confident_json(curve));
    bg_json_put(json, "plans", bg_json_count((double)curve->plans));
    json_t *points = bg_json_add_array(json, "curve");
    for (const bg_curve_point *point = curve->points; point < curve->points + curve->count;
         point++) {
        json_t *at = json_pack("{so so so so}", "value", bg_json_number(point->value), "base",
                               bg_json_number(point->base_outcome), "p_gate",
                               bg_json_estimate(point->passes), "p_candidate_cheaper",
                               bg_json_estimate(point->cheaper));
        json_object_update_new(at, bg_json_band(&point->outcome));
        bg_json_put(points, NULL, at);
    }
    return json;
}

static void put_map(json_t *json, const bg_scenario *scenario, const bg_map *map) {
    bg_json_put(json, "plans", bg_json_count((double)map->plans));
    for (size_t axis = 0; axis < 2; axis++) {
        json_t *about = bg_json_add_object(json, axis ? "y" : "x"),
               *values = bg_json_add_array(about, "values");
        bg_json_put(about, "input", bg_json_text(map->parameters[axis].name));
        bg_json_put_number(about, "base", map->parameters[axis].base);
        for (size_t i = 0; i < map->side; i++)
            bg_json_put_number(values, NULL, map->values[axis][i]);
    }
    static const char *const keys[] = {"p_gate", "p_gate_se", "p_candidate_cheaper",
                                       "p_candidate_cheaper_se"};
    for (size_t k = 0; k < G_N_ELEMENTS(keys); k++) {
        json_t *rows = bg_json_add_array(json, keys[k]), *row = NULL;
        for (size_t cell = 0; cell < map->side * map->side; cell++) {
            bg_estimate odds = (k < 2 ? map->passes : map->cheaper)[cell];
            row = cell % map->side ? row : bg_json_add_array(rows, NULL);
            bg_json_put_number(row, NULL, k % 2 ? odds.se : odds.value);
        }
    }
    json_t *rows = bg_json_add_array(json, "cheapest"), *row = NULL;
    for (size_t cell = 0; cell < map->side * map->side; cell++) {
        row = cell % map->side ? row : bg_json_add_array(rows, NULL);
        bg_json_put(row, NULL, bg_json_text(scenario->options[map->winners[cell].option].name));
    }
    bg_json_put(json, "cheapest_at_base",
                bg_json_text(scenario->options[map->at_base.option].name));
}

static void put_discovery(json_t *json, const bg_study *study, const bg_findings *findings) {
    static const char *const names[] = {"found", "never", "always", "unexplained", "undefined"};
    const bg_discovery *discovery = &findings->discovery;
    bg_json_put(json, "finding", bg_json_text(names[discovery->finding]));
    bg_json_put_number(json, findings->discovery_side == BG_LOWER ? "bad_below" : "bad_above",
                       findings->discovery_limit);
    bg_json_put(json, "p_bad", bg_json_estimate(discovery->bad));
    json_t *clauses = bg_json_add_array(json, "conditions");
    for (const bg_clause *clause = discovery->clauses;
         clause < discovery->clauses + discovery->count; clause++)
        bg_json_put(
            clauses, NULL,
            json_pack("{so so}", "input",
                      bg_json_text(bg_driver_at(&study->scenario->space, clause->driver).name),
                      clause->side == BG_LOWER ? "under" : "at_least",
                      bg_json_number(clause->threshold)));
    if (discovery->finding == BG_DISCOVERY_FOUND) {
        bg_json_put(json, "coverage", bg_json_estimate(discovery->coverage));
        bg_json_put(json, "precision", bg_json_estimate(discovery->precision));
        bg_json_put(json, "p_bad_otherwise", bg_json_estimate(discovery->otherwise));
    }
}

static void put_weaknesses(json_t *root, const bg_study *study, const bg_findings *findings) {
    json_t *distances = bg_json_add_object(root, "flips"),
           *paid_back = bg_json_add_array(root, "p_paid_back");
    for (const bg_distance *distance = findings->distances;
         distance < findings->distances + findings->distance_count; distance++) {
        double to_even = bg_distance_share(&distance->parameter, distance->flips.even.nearest);
        double to_gate = bg_distance_share(&distance->parameter, distance->flips.all_lines.nearest);
        json_t *json = flips_json(&distance->parameter, &distance->flips);
        bg_json_put(json, "move",
                    json_pack("{so so}", "even", bg_json_number(to_even), "all_lines",
                              bg_json_number(to_gate)));
        bg_json_put_number(json, "p_flip", distance->chance);
        bg_json_put(json, "very_sensitive",
                    json_boolean(fmin(fabs(to_even), fabs(to_gate)) < BG_VERY_SENSITIVE));
        bg_json_put(distances, distance->parameter.name, json);
    }
    for (int m = 0; m < study->scenario->months; m++)
        bg_json_put(paid_back, NULL, bg_json_estimate(findings->paid_back[m]));
    put_discovery(bg_json_add_object(root, "when_it_loses"), study, findings);
}

static json_t *offer_json(const bg_study *study, const bg_offer *offer) {
    static const bg_field_id facts[] = {BG_F_REGION, BG_F_FABRIC, BG_F_ORCHESTRATION, BG_F_TERMS,
                                        BG_F_VENDOR_SOURCE};
    json_t *json = json_pack("{so so so}", "checked", bg_json_text(offer->checked), "three_years",
                             bg_json_number(offer->three_years), "p_candidate_cheaper",
                             bg_json_estimate(offer->candidate_wins));
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++)
        bg_json_put(
            json, BG_FIELDS[facts[i]].key,
            bg_json_text(bg_value_of(study->scenario, &offer->vendor->fields, facts[i])->text));
    for (bg_term term = BG_ON_DEMAND; term <= BG_RESERVED; term++)
        bg_json_put(json, term == BG_RESERVED ? "reserved" : "on_demand",
                    isnan(offer->price[term])
                        ? json_null()
                        : json_pack("{so so so so so}", "price", bg_json_number(offer->price[term]),
                                    "per_h100_hour", bg_json_number(offer->per_h100_hour[term]),
                                    "per_node_month", bg_json_number(offer->per_node_month[term]),
                                    "base_cost", bg_json_number(offer->base_cost[term]), "cost",
                                    bg_json_estimate(offer->cost[term])));
    if (!isnan(offer->base_cost[BG_WITH_CONTRACTS]))
        bg_json_put(json, "contracts",
                    json_pack("{so so}", "base_cost",
                              bg_json_number(offer->base_cost[BG_WITH_CONTRACTS]), "cost",
                              bg_json_estimate(offer->cost[BG_WITH_CONTRACTS])));
    return json;
}

static void put_offers(json_t *root, const bg_study *study, const bg_offers *offers) {
    json_t *compared = bg_json_add_object(root, "vendors"),
           *left_out = bg_json_add_object(root, "left_out");
    for (const bg_offer *offer = offers->offers; offer < offers->offers + offers->count; offer++)
        bg_json_put(offer->left_out ? left_out : compared, offer->vendor->name,
                    offer->left_out ? bg_json_text(offer->left_out) : offer_json(study, offer));
}

static void put_bands(json_t *json, const char *key, const bg_summary *summaries, size_t count) {
    json_t *list = bg_json_add_array(json, key);
    for (size_t i = 0; i < count; i++)
        bg_json_put(list, NULL, bg_json_band(&summaries[i]));
}

static void put_cash(json_t *root, const bg_findings *findings) {
    const bg_cash *cash = &findings->cash;
    json_t *json = bg_json_add_object(root, "cash");
    bg_json_put(json, "plans", bg_json_count((double)cash->plans));
    put_bands(json, "baseline_cash", cash->cumulative[BG_BASELINE_CASH], cash->months);
    put_bands(json, "candidate_cash", cash->cumulative[BG_CANDIDATE_CASH], cash->months);
    put_bands(json, "candidate_expense", cash->cumulative[BG_CANDIDATE_EXPENSE], cash->months);
    put_bands(json, "baseline_by_quarter", cash->quarterly[BG_BASELINE_CASH], cash->quarters);
    put_bands(json, "candidate_by_quarter", cash->quarterly[BG_CANDIDATE_CASH], cash->quarters);
    put_bands(bg_json_add_object(root, "demand"), "used_hours", cash->demand, cash->months);
}

static void put_drivers(json_t *root, const bg_study *study, const bg_drivers *drivers) {
    const bg_scenario *scenario = study->scenario;
    const bg_space *space = &scenario->space;
    bg_json_put_drivers(root, space, drivers);
    for (size_t i = 0; i < bg_driver_count(space); i++)
        bg_json_put(json_object_get(json_object_get(root, "evppi"), bg_driver_at(space, i).name),
                    "knowable", json_boolean(bg_can_be_found_out(study, i)));
    const int first = bg_first_to_find_out(study, &drivers->information);
    bg_json_put(root, "find_out_first",
                bg_json_text(first < 0 ? NULL : bg_driver_at(space, (size_t)first).name));
    bg_json_put_estimate(
        root, "evpi_all_options",
        (scenario->option_count > 2 ? drivers->information_on_all : drivers->information).evpi);
    bg_json_put_number(root, "capped_at", drivers->cap);
}

void bg_json_put_findings(json_t *root, const bg_study *study, const bg_findings *findings) {
    bg_json_put(root, "outcome",
                bg_json_text(study->costing->outputs.about[findings->output].name));
    if (findings->parts & BG_FIND_DRIVERS)
        put_drivers(root, study, &findings->drivers);
    json_t *curves =
        findings->parts & BG_FIND_CURVES ? bg_json_add_object(root, "breakeven") : NULL;
    for (size_t i = 0; i < findings->curve_count; i++)
        bg_json_put(curves, findings->curves[i].parameter.name, curve_json(&findings->curves[i]));
    if (findings->parts & BG_FIND_MAP)
        put_map(bg_json_add_object(root, "map"), study->scenario, &findings->map);
    if (findings->parts & BG_FIND_WEAKNESSES)
        put_weaknesses(root, study, findings);
    json_t *terms =
        findings->parts & BG_FIND_NEGOTIATION ? bg_json_add_object(root, "to_pass") : NULL;
    for (size_t i = 0; i < findings->term_count; i++)
        bg_json_put(terms, findings->terms[i].parameter.name, confident_json(&findings->terms[i]));
    if (findings->parts & BG_FIND_FLEET)
        bg_json_put_search(bg_json_add_object(root, "optimize"), study, study->search);
    if (findings->parts & BG_FIND_VENDORS)
        put_offers(root, study, &findings->offers);
    if (findings->parts & BG_FIND_CASH) {
        put_cash(root, findings);
        bg_json_put_financing(root, findings);
    }
    if (findings->parts & BG_FIND_STRESSES)
        bg_json_put_stresses(root, study, findings);
}
