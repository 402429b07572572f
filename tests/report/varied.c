#include "varied.h"

#include "support/scenarios.h"

static bool chance(GRand *random, double odds) {
    return g_rand_double(random) < odds;
}

static json_t *in(json_t *scenario, const char *section, const char *key) {
    return json_object_get(json_object_get(scenario, section), key);
}

static void put(json_t *scenario, const char *section, const char *key, const char *json) {
    json_object_set_new(json_at(scenario, section), key, json_loads(json, JSON_DECODE_ANY, NULL));
}

static void drop(json_t *object, const char *keys) {
    g_auto(GStrv) list = g_strsplit(keys, " ", -1);
    for (char **key = list; *key; key++)
        json_object_del(object, *key);
}

static void open_sizes(GRand *random, json_t *holdings) {
    for (size_t i = 0; i < json_array_size(holdings); i++)
        if (chance(random, 0.8))
            drop(json_array_get(holdings, i), "nodes cover max_nodes");
}

static void drop_options(json_t *scenario) {
    drop(scenario, "options extras");
    drop(json_at(scenario, "gate"), "candidate baseline");
}

// A scenario as they were before holdings, whose term prices imply contracts that it lacks.
static void drop_holdings(GRand *random, json_t *scenario) {
    drop_options(scenario);
    drop(scenario, "existing");
    drop(json_at(scenario, "own"), "orders order_month");
    drop(json_at(scenario, "rent"), "contracts");
    if (chance(random, 0.5)) {
        json_object_set(scenario, "options",
                        json_of("{\"reserved\": {\"like\": \"rent\", \"set\": "
                                "{\"rent.term\": \"reserved\"}}}"));
        put(scenario, "rent", "reserved_discount", chance(random, 0.5) ? "0.3" : "0.7");
        if (chance(random, 0.5))
            put(scenario, "gate", "baseline", "\"rent\"");
    } else if (chance(random, 0.6)) {
        json_t *prices = json_of("{\"on_demand\": 5, \"reserved\": 3, \"three_years\": 1}");
        json_object_set_new(
            scenario, "vendors",
            json_pack("{s{s{sOsOsO}}}", "Quoted", "prices", "X", prices, "Y", prices, "Z", prices));
        put(scenario, "rent", "vendor", "\"Quoted\"");
        json_object_set_new(scenario, "horizon_months", json_integer(36));
    }
}

// Cheap nodes with no site to pay for, a steady load, and a gate that asks only about cost.
static void favour_buying(GRand *random, json_t *scenario) {
    const char *price = chance(random, 0.5) ? "30000" : "80000";
    put(scenario, "gpus/X", "node_price", price);
    put(scenario, "gpus/Y", "node_price", price);
    put(scenario, "gate", "min_utilization", "0");
    put(scenario, "gate", "ratio_of", "\"purchase\"");
    drop(json_at(scenario, "own"), "site_setup buildout_labor ops_labor_per_month fabric_per_node "
                                   "hosting_per_kw_month electricity_per_kwh lead_months");
    drop(scenario, "exit_month company tax");
    json_t *row = json_at(scenario, "demand/0");
    if (json_object_get(row, "utilization"))
        json_object_update(row, json_of("{\"nodes\": 9, \"utilization\": 0.8, \"months\": 36}"));
}

// Replaces each distribution with the middle of its range.
static void make_certain(json_t *json) {
    const char *key;
    json_t *value;
    for (size_t i = 0; i < json_array_size(json); i++)
        make_certain(json_array_get(json, i));
    drop(json, "volatility price_volatility rent.price_volatility");
    json_object_foreach(json, key, value) {
        if (json_object_get(value, "dist"))
            json_object_set_new(json, key,
                                json_real((number_at(value, "min") + number_at(value, "max")) / 2));
        else
            make_certain(value);
    }
}

json_t *varied_portfolio(guint32 seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(~seed);
    json_t *scenario = random_portfolio(seed);
    if (seed % 3 == 0) {
        drop_holdings(random, scenario);
    } else if (seed % 3 == 1) {
        open_sizes(random, in(scenario, "own", "orders"));
        open_sizes(random, in(scenario, "rent", "contracts"));
    }
    if (chance(random, 0.25) && seed % 3 != 0)
        drop_options(scenario);
    if (chance(random, 0.6))
        favour_buying(random, scenario);
    if (chance(random, 0.8))
        put(scenario, "gate", "ops_owner", "\"Operations\"");
    if (chance(random, 0.2) && !json_object_get(scenario, "vendors"))
        json_object_set_new(scenario, "currency", json_string("€"));
    if (chance(random, 0.25))
        make_certain(scenario);
    return scenario;
}
