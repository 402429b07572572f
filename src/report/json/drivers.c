// JSON of what drives an outcome.
#include "report/json/parts.h"

static json_t *finding_json(bg_finding finding, bg_census census) {
    static const char *const names[] = {"found", "constant", "not-finite", "too-few-plans"};
    return json_pack("{ss so so so}", "finding", names[finding], "plans",
                     bg_json_count(census.plans), "infinite", bg_json_count(census.infinite),
                     "undefined", bg_json_count(census.undefined));
}

static json_t *marked(bg_estimate estimate, bool is_noise) {
    json_t *json = bg_json_estimate(estimate);
    bg_json_put(json, "noise", json_boolean(is_noise));
    return json;
}

static void put_sobol(json_t *root, const bg_space *space, const bg_sobol_indices *sobol) {
    json_t *groups = bg_json_add_object(root, "sobol"),
           *pairs = bg_json_add_array(root, "sobol_pairs");
    for (const bg_sobol_index *index = sobol->groups; index < sobol->groups + sobol->count;
         index++) {
        json_t *json = bg_json_add_object(groups, index->group.name),
               *members = bg_json_add_array(json, "inputs");
        for (size_t i = 0; i < index->group.driver_count; i++)
            bg_json_put(members, NULL,
                        bg_json_text(bg_driver_at(space, index->group.drivers[i]).name));
        bg_json_put_estimate(json, "first", index->first);
        bg_json_put_estimate(json, "total", index->total);
        bg_json_put(json, "first_noise", json_boolean(index->first_is_noise));
        bg_json_put(json, "total_noise", json_boolean(index->total_is_noise));
        bg_json_put(json, "screened_out", json_boolean(index->screened_out));
    }
    for (const bg_sobol_pair *pair = sobol->pairs; pair < sobol->pairs + sobol->pair_count;
         pair++) {
        json_t *json = marked(pair->second, pair->is_noise);
        bg_json_put(json, "between",
                    json_pack("[oo]", bg_json_text(sobol->groups[pair->a].group.name),
                              bg_json_text(sobol->groups[pair->b].group.name)));
        bg_json_put(pairs, NULL, json);
    }
}

static json_t *tenths_json(const bg_tenth_pair *pair) {
    json_t *json = json_pack("{so so sb}", "low_range", bg_json_pair(pair->low.from, pair->low.to),
                             "high_range", bg_json_pair(pair->high.from, pair->high.to), "noise",
                             pair->is_noise);
    bg_json_put_estimate(json, "low", pair->low.mean);
    bg_json_put_estimate(json, "high", pair->high.mean);
    bg_json_put(json, "left_out",
                bg_json_pair(pair->low.infinite + pair->low.undefined,
                             pair->high.infinite + pair->high.undefined));
    return json;
}

void bg_json_put_drivers(json_t *root, const bg_space *space, const bg_drivers *drivers) {
    json_t *tornado = bg_json_add_object(root, "tornado"),
           *tenths = bg_json_add_object(root, "tenths");
    bg_json_put_number(root, "tornado_base", drivers->tornado.base);
    for (const bg_tornado_bar *bar = drivers->tornado.bars;
         bar < drivers->tornado.bars + drivers->tornado.count; bar++)
        bg_json_put(tornado, bar->driver.name,
                    json_pack("{so so so}", "low", bg_json_number(bar->outcomes[BG_LOWER]), "high",
                              bg_json_number(bar->outcomes[BG_UPPER]), "input",
                              bg_json_pair(bar->inputs[BG_LOWER], bar->inputs[BG_UPPER])));
    put_sobol(root, space, &drivers->sobol);
    json_t *shapley = bg_json_add_object(root, "shapley"),
           *ranks = bg_json_add_object(root, "rank_correlations"),
           *evppi = bg_json_add_object(root, "evppi");
    for (size_t i = 0; i < bg_driver_count(space); i++) {
        const char *name = bg_driver_at(space, i).name;
        bg_json_put(tenths, name, tenths_json(&drivers->tenths.drivers[i]));
        bg_json_put(
            shapley, name,
            marked(drivers->shapley.drivers[i].share, drivers->shapley.drivers[i].is_noise));
        bg_json_put(json_object_get(shapley, name), "pooled",
                    json_boolean(drivers->shapley.drivers[i].pooled));
        bg_json_put(ranks, name,
                    marked(drivers->ranks.drivers[i].rho, drivers->ranks.drivers[i].is_noise));
        bg_json_put(evppi, name,
                    marked(drivers->information.drivers[i].evppi,
                           drivers->information.drivers[i].is_noise));
    }
    bg_json_put_estimate(root, "evpi", drivers->information.evpi);
    bg_json_put(root, "findings",
                json_pack("{so so so so so}", "tenths",
                          finding_json(drivers->tenths.finding, drivers->tenths.census), "sobol",
                          finding_json(drivers->sobol.finding, drivers->sobol.census), "shapley",
                          finding_json(drivers->shapley.finding, drivers->shapley.census),
                          "rank_correlations",
                          finding_json(drivers->ranks.finding, drivers->ranks.census), "evpi",
                          finding_json(drivers->information.finding, drivers->information.census)));
}
