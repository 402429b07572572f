// JSON of the search for what to sign.
#include "report/json/parts.h"

static json_t *decision_json(const bg_holding *holding, const bg_decision *it, double nodes) {
    json_t *json = json_pack("{ss so si}", "kind", BG_HOLDING_KIND_NAMES[holding->kind], "name",
                             bg_json_text(holding->name), "month", it->month);
    bg_json_put(json, "nodes", bg_json_count(nodes));
    bg_json_put(json, "cover", it->by_cover ? bg_json_number(it->size) : json_null());
    if (holding->kind == BG_ORDER) {
        bg_json_put(json, "if_rent_above",
                    it->if_rent_above > 0 ? bg_json_number(it->if_rent_above) : json_null());
        bg_json_put(json, "payment", bg_json_text(BG_FIELDS[BG_F_PAYMENT].choices[it->payment]));
    }
    return json;
}

// With no nodes there is no order to time, so the month is the one written.
static void put_strategy(json_t *json, const bg_study *study, const bg_choice_tried *choice) {
    const bg_option *candidate = bg_candidate(study->scenario);
    g_autofree double *fleet = bg_choice_fleet(study, choice);
    json_t *nodes = bg_json_add_object(json, "nodes"),
           *holdings = bg_json_add_array(json, "holdings");
    int written = -1;
    for (size_t i = 0; i < candidate->holding_count; i++) {
        const bg_holding *holding = &candidate->holdings[i];
        if (!bg_can_sign(study->scenario, candidate, holding))
            continue;
        bg_json_put(holdings, NULL,
                    decision_json(holding, &choice->strategy.decisions[i], choice->nodes[i]));
        if (holding->kind != BG_ORDER)
            continue;
        bg_json_put(nodes, candidate->classes[holding->gpu_class].name,
                    bg_json_count(fleet[holding->gpu_class]));
        written = written < 0 ? holding->month : MIN(written, holding->month);
    }
    bg_json_put(json, "order_month",
                json_integer(bg_choice_buys(choice) ? choice->order_month : MAX(written, 0)));
    bg_json_put(json, "on_demand_instead", json_boolean(choice->strategy.drops_terms));
    bg_json_put_estimate(json, "p_gate", choice->passes);
}

json_t *bg_json_choice(const bg_study *study, const bg_choice_tried *choice) {
    json_t *json = json_object();
    if (choice->rental)
        bg_json_put(json, "option", bg_json_text(choice->rental->name));
    else
        put_strategy(json, study, choice);
    bg_json_put_estimate(json, "cost", choice->cost);
    bg_json_put_estimate(json, "worst_tenth", choice->worst_tenth);
    return json;
}

static json_t *waiting_json(const bg_study *study, const bg_waiting *waiting) {
    if (!waiting->found)
        return json_null();
    json_t *json = json_pack("{so so}", "today", bg_json_choice(study, &waiting->today), "later",
                             bg_json_choice(study, &waiting->later));
    bg_json_put_estimate(json, "worth", waiting->worth);
    bg_json_put_estimate(json, "gain_over_no_nodes", waiting->gain);
    return json;
}

void bg_json_put_search(json_t *json, const bg_study *study, const bg_optimization *search) {
    bg_json_put(json, "objective", bg_json_text(BG_OBJECTIVE_NAMES[search->objective]));
    bg_json_put(json, "plans", bg_json_count((double)search->plans));
    bg_json_put(json, "exhaustive", json_boolean(search->exhaustive));
    bg_json_put(json, "proposed", bg_json_choice(study, search->tried));
    bg_json_put(json, "best", bg_json_choice(study, &search->tried[search->best]));
    bg_json_put(json, "best_rental",
                search->best_rental < search->count
                    ? bg_json_choice(study, &search->tried[search->best_rental])
                    : json_null());
    bg_json_put(json, "best_without_nodes",
                bg_json_choice(study, &search->tried[search->without_nodes]));
    json_t *confirmed = bg_json_choice(study, &search->confirmed);
    bg_json_put(confirmed, "plans", bg_json_count((double)search->confirming_plans));
    bg_json_put_estimate(confirmed, "gain", search->gain);
    bg_json_put(json, "confirmed", confirmed);
    bg_json_put(json, "waiting", waiting_json(study, &search->waiting));
    json_t *tried = bg_json_add_array(json, "tried");
    for (size_t i = 0; i < search->count; i++) {
        json_t *choice = bg_json_choice(study, &search->tried[i]);
        bg_json_put(choice, "on_frontier", json_boolean(search->tried[i].on_frontier));
        bg_json_put(tried, NULL, choice);
    }
}
