// JSON of the search for the best plan.
#include "report/json/parts.h"

static json_t *choice_json(const bg_study *study, const bg_search *search,
                           const bg_choice_tried *choice) {
    json_t *json = json_object();
    if (choice->rental) {
        bg_json_put(json, "option", bg_json_text(choice->rental->name));
    } else {
        json_t *nodes = bg_json_add_object(json, "nodes");
        const bg_option *candidate = bg_candidate(study->scenario);
        g_autofree double *fleet = bg_choice_fleet(study, search, choice);
        for (size_t i = 0; i < search->order_count; i++) {
            size_t gpu = candidate->holdings[search->orders[i]].gpu_class;
            bg_json_put(nodes, candidate->classes[gpu].name, bg_json_count(fleet[gpu]));
        }
        bg_json_put(json, "order_month", json_integer(choice->order_month));
        bg_json_put_estimate(json, "p_gate", choice->passes);
    }
    bg_json_put_estimate(json, "cost", choice->cost);
    bg_json_put_estimate(json, "worst_tenth", choice->worst_tenth);
    return json;
}

void bg_json_put_search(json_t *json, const bg_study *study, const bg_search *search) {
    bg_json_put(json, "objective", bg_json_text(BG_OBJECTIVE_NAMES[search->objective]));
    bg_json_put(json, "plans", bg_json_count((double)search->plans));
    bg_json_put(json, "exhaustive", json_boolean(search->exhaustive));
    bg_json_put(json, "proposed", choice_json(study, search, search->tried));
    bg_json_put(json, "best", choice_json(study, search, &search->tried[search->best]));
    bg_json_put(json, "best_rental",
                search->best_rental < search->count
                    ? choice_json(study, search, &search->tried[search->best_rental])
                    : json_null());
    json_t *confirmed = choice_json(study, search, &search->confirmed);
    bg_json_put(confirmed, "plans", bg_json_count((double)search->confirming_plans));
    bg_json_put_estimate(confirmed, "gain", search->gain);
    bg_json_put(json, "confirmed", confirmed);
    json_t *tried = bg_json_add_array(json, "tried");
    for (size_t i = 0; i < search->count; i++) {
        json_t *choice = choice_json(study, search, &search->tried[i]);
        bg_json_put(choice, "on_frontier", json_boolean(search->tried[i].on_frontier));
        bg_json_put(tried, NULL, choice);
    }
}
