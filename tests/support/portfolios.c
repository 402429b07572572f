#include "support/portfolios.h"

#include "support/scenarios.h"

typedef struct {
    GRand *random;
    json_t *scenario;
    int horizon;
    const char *demanded; // the classes that rows choose among; Z cannot be bought
    int order_month;      // the last one written, for other dates to coincide with
} writer;

typedef struct {
    const char *key;
    double least, most;
} field_range;

static bool chance(const writer *w, double odds) {
    return g_rand_double(w->random) < odds;
}

static int between(const writer *w, int least, int most) {
    return g_rand_int_range(w->random, least, most + 1);
}

static const char *one_of(const writer *w, const char *choices) {
    g_auto(GStrv) words = g_strsplit(choices, " ", -1);
    return text_of("%s", words[between(w, 0, (int)g_strv_length(words) - 1)]);
}

static bool has(json_t *object, const char *key) {
    return json_object_get(object, key);
}

static bool says(json_t *object, const char *key, const char *text) {
    return g_strcmp0(json_string_value(json_object_get(object, key)), text) == 0;
}

static json_t *part(json_t *parent, const char *key) {
    if (!has(parent, key))
        json_object_set_new(parent, key, json_object());
    return json_object_get(parent, key);
}

static json_t *new_list(json_t *parent, const char *key) {
    json_object_set_new(parent, key, json_array());
    return json_object_get(parent, key);
}

static json_t *new_entry(json_t *list, const char *stem) {
    json_t *entry = json_pack("{ss}", "name", text_of("%s%zu", stem, json_array_size(list)));
    json_array_append_new(list, entry);
    return entry;
}

static void word(json_t *object, const char *key, const char *text) {
    json_object_set_new(object, key, json_string(text));
}

static void whole(json_t *object, const char *key, int value) {
    json_object_set_new(object, key, json_integer(value));
}

static void perhaps_word(const writer *w, json_t *object, const char *key, const char *choices) {
    if (chance(w, 0.5))
        word(object, key, one_of(w, choices));
}

static void perhaps_flag(const writer *w, json_t *object, const char *key) {
    if (chance(w, 0.7))
        json_object_set_new(object, key, json_boolean(chance(w, 0.6)));
}

static json_t *uncertain_value(const writer *w, double least, double most, double base) {
    if (chance(w, 0.15))
        return json_pack("{sssfsf}", "use", "luck", "times", most - least, "plus", least);
    const char *family = one_of(w, "uniform uniform triangular pert");
    json_t *dist = json_pack("{sssfsf}", "dist", family, "min", least, "max", most);
    if (strcmp(family, "uniform") != 0)
        json_object_set_new(dist, "mode", json_real(base));
    else if (chance(w, 0.5))
        json_object_set_new(dist, "base", json_real(base));
    return dist;
}

static void number(const writer *w, json_t *object, const char *key, double least, double most) {
    double value = g_rand_double_range(w->random, least, most);
    if (chance(w, 0.1))
        value = chance(w, 0.7) ? least : most;
    else if (most > 2 && chance(w, 0.5))
        value = fmin(most, ceil(value));
    json_object_set_new(object, key,
                        chance(w, 0.2) ? uncertain_value(w, least, most, value) : json_real(value));
}

static void perhaps(const writer *w, json_t *object, const char *key, double least, double most) {
    if (chance(w, 0.55))
        number(w, object, key, least, most);
}

// The list ends with an empty entry.
static void some_of(const writer *w, json_t *object, const char *prefix, const field_range *fields,
                    double odds) {
    for (; fields->key; fields++)
        if (chance(w, odds))
            number(w, object, text_of("%s%s", prefix, fields->key), fields->least, fields->most);
}

static const field_range MARKET[] = {{"reserved_discount", 0, 0.5},
                                     {"spot_discount", 0, 0.7},
                                     {"spot_waste", 0, 0.3},
                                     {"price_trend", -0.4, 0.25},
                                     {"price_volatility", 0, 0.6},
                                     {"api_price_trend", -0.5, 0.1},
                                     {"sold_out", 0, 1},
                                     {"sold_out_markup", 0, 1},
                                     {"egress_tb_per_month", 0, 90},
                                     {"egress_per_tb", 0, 90},
                                     {"ops_labor_per_month", 0, 5e3},
                                     {0}};

static const field_range SITE[] = {{"availability", 0.8, 1},
                                   {"site_setup", 0, 9e4},
                                   {"buildout_labor", 0, 3e4},
                                   {"hosting_per_kw_month", 0, 300},
                                   {"electricity_per_kwh", 0, 0.4},
                                   {"pue", 1, 2},
                                   {"idle_power", 0, 1},
                                   {"network_per_node_month", 0, 400},
                                   {"internet_per_month", 0, 2e3},
                                   {"ops_labor_per_month", 0, 9e3},
                                   {"remote_hands_per_month", 0, 900},
                                   {"support", 0, 0.1},
                                   {"support_after_warranty", 0, 0.2},
                                   {"inflation", -0.05, 0.1},
                                   {"selling_cost", 0, 0.3},
                                   {"node_price_trend", -0.3, 0.1},
                                   {"market_link", 0, 1},
                                   {0}};

static const field_range ORDER_TERMS[] = {{"lead_months", 0, 6},
                                          {"fabric_per_node", 0, 3e4},
                                          {"setup_per_node", 0, 3e3},
                                          {"sales_tax", 0, 0.2},
                                          {"apr", 0, 0.2},
                                          {"down_payment", 0, 1},
                                          {"lease_rate", 0, 0.05},
                                          {"warranty_months", 0, 24},
                                          {"depreciation_months", 3, 48},
                                          {"useful_life_months", 3, 36},
                                          {"residual_value", 0, 1},
                                          {0}};

static const field_range STORAGE[] = {{"hot_tb", 0, 90},
                                      {"hot_per_tb_month", 0, 90},
                                      {"object_tb", 0, 900},
                                      {"object_per_tb_month", 0, 25},
                                      {0}};

static void write_class(const writer *w, const char *name, int gpus_per_node) {
    json_t *class = part(part(w->scenario, "gpus"), name);
    number(w, class, "node_price", 6e4, 3e5);
    number(w, class, "node_kw", 4, 14);
    number(w, class, "rent_price", 2, 8);
    perhaps(w, class, "reserved_price", 1, 5);
    number(w, class, "peak_tflops", 900, 2300);
    number(w, class, "h100_equivalent", 0.7, 2.5);
    whole(class, "gpus_per_node", gpus_per_node);
    json_object_set_new(class, "rent_only", json_boolean(strcmp(name, "Z") == 0));
}

static void write_movement(const writer *w, json_t *row) {
    if (chance(w, 0.3))
        return;
    if (chance(w, 0.1))
        word(row, "growth", "150%");
    else
        perhaps(w, row, "growth", -0.5, 0.9);
    perhaps(w, row, "volatility", 0, 0.9);
    if (chance(w, 0.5))
        return;
    json_t *profile = new_list(row, "profile");
    json_array_append_new(profile, json_real(3.17));
    for (int more = between(w, 0, 23); more > 0; more--)
        json_array_append_new(profile, json_integer(between(w, 0, 9)));
    perhaps(w, row, "swing", 0, 2.5);
}

static void write_continuous_work(const writer *w, json_t *row) {
    if (says(row, "kind", "serving")) {
        number(w, row, "tokens_per_day", 0, 9e9);
        number(w, row, "tokens_per_gpu_second", 1200, 3000);
        if (chance(w, 0.75))
            number(w, row, "api_price", 0, 1.5);
        perhaps_word(w, row, "term", "api");
    } else {
        number(w, row, "nodes", 0, 14);
        number(w, row, "utilization", chance(w, 0.2) ? 0 : 0.4, 1);
        perhaps_flag(w, row, "flexible");
    }
    number(w, row, "months", chance(w, 0.3) ? 0 : 0.7 * w->horizon, w->horizon + 6);
    write_movement(w, row);
}

static void write_runs(const writer *w, json_t *row) {
    perhaps(w, row, "post_cameras", 1, 3);
    perhaps_flag(w, row, "resume");
    json_t *runs = new_list(row, "runs");
    for (int count = between(w, 1, 3); count > 0; count--) {
        json_t *run = new_entry(runs, "run");
        number(w, run, "hours", 0, 3e5);
        number(w, run, "days", 10, 150);
        perhaps(w, run, "epochs", 1, 3);
        perhaps(w, run, "post_hours", 0, 9e3);
        perhaps(w, run, "post_epochs", 1, 4);
        if (json_array_size(runs) > 1 && chance(w, 0.3))
            number(w, run, "start_month", 0, w->horizon);
    }
}

static void write_model_work(const writer *w, json_t *row) {
    bool training = says(row, "kind", "training"), scaling = says(row, "kind", "scaling");
    number(w, row, "params_b", 1, 12);
    perhaps(w, row, "mfu", 0.2, 0.5);
    if (training && chance(w, 0.5)) {
        number(w, row, "tokens", 0, 2e12);
    } else {
        number(w, row, "fps", 1, 8);
        number(w, row, "tokens_per_frame", 32, 256);
        perhaps(w, row, "cameras", 1, 3);
        if (!scaling)
            number(w, row, "hours", 0, 4e5);
    }
    if (training || scaling)
        perhaps(w, row, "overhead", 0, 0.5);
    else
        perhaps(w, row, "passes", 1, 3);
    if (training)
        perhaps(w, row, "epochs", 1, 3);
    if (says(row, "kind", "annotation"))
        number(w, row, "output_tokens", 0, 90);
    if (says(row, "kind", "preprocessing")) {
        perhaps(w, row, "core_hours_per_hour", 0, 1);
        perhaps(w, row, "price_per_core_hour", 0, 0.1);
    }
    if (scaling)
        write_runs(w, row);
    else
        number(w, row, "days", 20, 300);
}

static void write_demand(const writer *w) {
    json_t *rows = new_list(w->scenario, "demand");
    bool states_sourcing = chance(w, 0.5);
    for (int count = between(w, 1, 5); count > 0; count--) {
        json_t *row = new_entry(rows, "row");
        bool first = json_array_size(rows) == 1, continuous = chance(w, first ? 0.9 : 0.5);
        word(row, "gpu", first ? "X" : one_of(w, w->demanded));
        word(row, "kind",
             one_of(w, continuous ? "period period serving"
                                  : "job job training scaling preprocessing annotation"));
        if (states_sourcing && (first || chance(w, 0.7)))
            word(row, "sourcing", one_of(w, "own own own rent"));
        if (chance(w, first ? 0.3 : 0.75))
            number(w, row, "start_month", 0, w->horizon / 2.0);
        perhaps_word(w, row, "term", "on-demand on-demand reserved spot");
        some_of(w, row, "", (field_range[]){{"price", 2, 8}, {"reserved_price", 1, 5}, {0}}, 0.25);
        if (continuous) {
            write_continuous_work(w, row);
        } else if (says(row, "kind", "job")) {
            number(w, row, "gpu_hours", 0, 2e5);
            number(w, row, "days", 20, 400);
        } else {
            write_model_work(w, row);
        }
    }
}

static bool has_one_class(const writer *w) {
    json_t *rows = json_object_get(w->scenario, "demand");
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (!says(json_array_get(rows, i), "gpu", "X"))
            return false;
    return true;
}

// Whether a row of this class, or with NULL of any, has a peak that is no guide to its fleet.
static bool has_moving_row(const writer *w, const char *gpu) {
    json_t *rows = json_object_get(w->scenario, "demand");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        if ((!gpu || says(row, "gpu", gpu)) &&
            (has(row, "growth") || has(row, "volatility") || has(row, "profile")))
            return true;
    }
    return false;
}

static json_t *new_holding(const writer *w, json_t *list, const char *stem, const char *classes) {
    json_t *holding = new_entry(list, stem);
    if (has_one_class(w) && chance(w, 0.4))
        return holding;
    word(holding, "gpu", one_of(w, classes));
    if (chance(w, says(holding, "gpu", "X") ? 0.2 : 0.8))
        word(holding, "serves", one_of(w, has_one_class(w) ? "X" : "X X Y"));
    return holding;
}

static int write_month(const writer *w, json_t *holding) {
    int month = chance(w, 0.35)  ? 0
                : chance(w, 0.3) ? w->order_month
                : chance(w, 0.3) ? 6 * between(w, 0, (w->horizon - 1) / 6)
                                 : between(w, 0, w->horizon - 1);
    if (month > 0 || chance(w, 0.3))
        whole(holding, "month", month);
    return month;
}

static void write_size(const writer *w, json_t *holding) {
    if (chance(w, 0.45)) {
        whole(holding, "nodes", between(w, 0, 7));
        return;
    }
    word(holding, "cover",
         text_of("%d%%", chance(w, 0.3) ? 50 * between(w, 0, 2) : between(w, 10, 170)));
    if (chance(w, 0.25))
        whole(holding, "max_nodes", between(w, 1, 6));
}

// A lease may not outlast the horizon, so only what states another payment may be longer.
static void write_payment(const writer *w, json_t *terms, const char *prefix, bool is_inherited) {
    const char *payment = one_of(w, "cash financed leased");
    word(terms, text_of("%spayment", prefix), payment);
    bool leased = strcmp(payment, "leased") == 0;
    if (leased)
        number(w, terms, text_of("%slease_rate", prefix), 0, 0.05);
    if (strcmp(payment, "financed") == 0)
        number(w, terms, text_of("%sapr", prefix), 0, 0.2);
    if (leased || chance(w, 0.7))
        whole(terms, text_of("%sfinance_months", prefix),
              between(w, 1, leased || is_inherited ? w->horizon : 48));
}

static void write_brief_life(const writer *w, json_t *order) {
    number(w, order, "lead_months", 1, 1.5);
    number(w, order, "useful_life_months", 0.1, 0.5);
    word(order, "end_of_life", "retire");
}

static void write_orders(writer *w, json_t *orders) {
    for (int count = chance(w, 0.06) ? 0 : between(w, 1, 4); count > 0; count--) {
        json_t *order = new_holding(w, orders, "order", "X X Y");
        w->order_month = write_month(w, order);
        write_size(w, order);
        if (chance(w, 0.3))
            word(order, "if_rent_above", one_of(w, "70% 90% 97% 100% 110%"));
        if (chance(w, 0.3))
            whole(order, "sell_month",
                  w->order_month + between(w, 1, chance(w, 0.4) ? 3 : w->horizon));
        if (chance(w, 0.3))
            number(w, order, "node_price", 0, 3e5);
        some_of(w, order, "", ORDER_TERMS, 0.2);
        perhaps_word(w, order, "end_of_life", "keep retire");
        if (chance(w, 0.5))
            write_payment(w, order, "", false);
        if (chance(w, 0.08))
            write_brief_life(w, order);
    }
}

static void write_contracts(const writer *w, json_t *contracts) {
    for (int count = between(w, 0, 3); count > 0; count--) {
        json_t *contract = new_holding(w, contracts, "contract", "X X X Y Z");
        write_month(w, contract);
        write_size(w, contract);
        if (w->horizon < 12 || chance(w, 0.8))
            whole(contract, "months", between(w, 1, chance(w, 0.6) ? 6 : w->horizon));
        perhaps_flag(w, contract, "renew");
        if (chance(w, 0.4))
            number(w, contract, "price", 1, 6);
        else
            number(w, contract, "discount", 0, 0.5);
        perhaps(w, contract, "prepay", 0, 1);
    }
}

static void write_existing(const writer *w, json_t *list, int count) {
    for (; count > 0; count--) {
        json_t *existing = new_holding(w, list, "old", "X X Y");
        whole(existing, "nodes", between(w, 1, 5));
        perhaps(w, existing, "value", 0, 2e5);
        perhaps(w, existing, "value_trend", -0.6, 0.1);
        perhaps(w, existing, "support_per_node_month", 0, 900);
        if (chance(w, 0.5))
            whole(existing, "sell_month",
                  chance(w, 0.3) ? w->order_month : between(w, 0, w->horizon + 2));
    }
}

static void write_single_order(writer *w, json_t *own) {
    w->order_month = chance(w, 0.5) ? 0 : between(w, 0, w->horizon - 1);
    whole(own, "order_month", w->order_month);
    perhaps_word(w, own, "burst_share", "0% 30% 50%");
    for (const char *const *gpu = (const char *const[]){"X", "Y", NULL}; *gpu; gpu++)
        if (has_moving_row(w, *gpu) || chance(w, 0.2))
            whole(part(own, "nodes"), *gpu, between(w, 0, 9));
}

// Nodes that cost nothing leave no stake, which makes the ratio infinite.
static void write_gift(const writer *w, json_t *own) {
    json_t *order = new_holding(w, new_list(own, "orders"), "order", "X");
    write_size(w, order);
    whole(order, "node_price", 0);
}

static void write_own(writer *w) {
    json_t *own = part(w->scenario, "own");
    if (chance(w, 0.04)) {
        write_gift(w, own);
        return;
    }
    some_of(w, own, "", SITE, 0.65);
    some_of(w, own, "", ORDER_TERMS, 0.55);
    perhaps_word(w, own, "end_of_life", "keep retire");
    perhaps_word(w, own, "resale", "market book");
    if (chance(w, 0.6))
        write_payment(w, own, "", false);
    if (!has(w->scenario, "discount_rate"))
        perhaps(w, own, "cost_of_capital", 0, 0.2);
    if (chance(w, 0.7))
        write_orders(w, new_list(own, "orders"));
    else
        write_single_order(w, own);
}

static void write_rent(const writer *w) {
    json_t *rent = part(w->scenario, "rent");
    some_of(w, rent, "", MARKET, 0.65);
    perhaps_word(w, rent, "term", "on-demand on-demand reserved spot api");
    if (chance(w, 0.5))
        whole(rent, "reprice_months", between(w, 1, 12));
    if (chance(w, 0.7))
        write_contracts(w, new_list(rent, "contracts"));
}

static void write_exit(const writer *w) {
    if (chance(w, w->order_month > 0 ? 0.5 : 0.05))
        whole(w->scenario, "exit_month", w->order_month);
    else
        number(w, w->scenario, "exit_month", 0.5, 1.3 * w->horizon);
}

static void write_company(const writer *w) {
    json_t *company = part(w->scenario, "company");
    number(w, company, "cash", 3e5, 8e6);
    number(w, company, "burn_per_month", -5e4, 2e5);
    perhaps(w, company, "raise", 0, 4e6);
    perhaps(w, company, "raise_month", 0, w->horizon);
}

static void write_tax(const writer *w) {
    json_t *tax = part(w->scenario, "tax");
    number(w, tax, "rate", 0, 0.4);
    if (chance(w, 0.2))
        json_object_set_new(tax, "depreciation", json_pack("[fff]", 0.5, 0.125, 0.375));
    else if (chance(w, 0.85))
        word(tax, "depreciation", one_of(w, "straight-line immediate macrs-5"));
    if (has(w->scenario, "company") || chance(w, 0.5))
        number(w, tax, "from_month", 0, w->horizon + 2);
}

// Changes one field of the first entry, if the list is there and the option keeps it.
static void change_entry(const writer *w, json_t *set, const char *section, const char *list,
                         field_range field) {
    json_t *entry = json_array_get(json_object_get(part(w->scenario, section), list), 0);
    const char *path = text_of("%s.%s", section, list);
    if (entry && !has(set, path) && chance(w, 0.3))
        number(w, set, text_of("%s.%s.%s", path, string_at(entry, "name"), field.key), field.least,
               field.most);
}

static void write_changes(writer *w, json_t *set) {
    some_of(w, set, "rent.", MARKET, 0.06);
    some_of(w, set, "own.", SITE, 0.04);
    some_of(w, set, "own.", ORDER_TERMS, 0.06);
    some_of(w, set, "gpus.X.", (field_range[]){{"rent_price", 2, 8}, {"node_price", 6e4, 3e5}, {0}},
            0.1);
    some_of(w, set, "demand.row0.", (field_range[]){{"start_month", 0, 5}, {0}}, 0.1);
    if (chance(w, 0.2))
        word(set, "rent.term", one_of(w, "on-demand reserved spot api"));
    if (chance(w, 0.2))
        write_payment(w, set, "own.", true);
    if (chance(w, 0.35))
        write_orders(w, new_list(set, "own.orders"));
    if (chance(w, 0.35))
        write_contracts(w, new_list(set, "rent.contracts"));
    if (has(w->scenario, "existing") && chance(w, 0.15))
        write_existing(w, new_list(set, "existing"), between(w, 0, 1));
    change_entry(w, set, "own", "orders", (field_range){"lead_months", 0, 6});
    change_entry(w, set, "rent", "contracts", (field_range){"prepay", 0, 1});
}

static void write_option(writer *w, json_t *option, bool has_mixed) {
    word(option, "like", one_of(w, has_mixed ? "rent own mixed" : "rent own own"));
    json_t *set = part(option, "set");
    write_changes(w, set);
    if (chance(w, 0.7))
        return;
    const char *gpu = one_of(w, "X Y Y Z");
    word(option, "gpu", gpu);
    bool lists_orders = has(part(w->scenario, "own"), "orders") || has(set, "own.orders");
    if (!lists_orders && has_moving_row(w, NULL) && strcmp(gpu, "Z") != 0)
        whole(set, text_of("own.nodes.%s", gpu), between(w, 0, 9));
}

static void write_extras(const writer *w, const char *options) {
    json_t *extras = new_list(w->scenario, "extras");
    for (int count = between(w, 1, 4); count > 0; count--) {
        json_t *extra = new_entry(extras, "extra");
        word(extra, "for", one_of(w, text_of("own rent %s", options)));
        number(w, extra, "amount", chance(w, 0.5) ? 0 : -2e5, 3e4);
        if (chance(w, 0.3))
            whole(extra, "month", w->order_month);
        else
            perhaps(w, extra, "month", 0, w->horizon);
        perhaps(w, extra, "months", 0, 20);
        perhaps_flag(w, extra, "cash");
    }
}

static void write_gate(const writer *w, const char *candidates, const char *usual_candidate) {
    json_t *gate = part(w->scenario, "gate");
    const char *candidate = usual_candidate;
    if (chance(w, 0.6)) {
        candidate = one_of(w, candidates);
        word(gate, "candidate", candidate);
    }
    const char *baseline = one_of(
        w, text_of("rent rent %s%s", candidates, has(w->scenario, "existing") ? " keep" : ""));
    if (strcmp(baseline, candidate) != 0 && chance(w, 0.6))
        word(gate, "baseline", baseline);
    perhaps_word(w, gate, "ratio_of", "plan purchase");
}

static void write_choices(writer *w) {
    bool has_mixed = has(json_at(w->scenario, "demand/0"), "sourcing");
    const char *candidates = has_mixed ? "own mixed" : "own";
    for (int i = 0, count = between(w, 0, 2); i < count; i++) {
        const char *name = text_of("option%d", i);
        write_option(w, part(part(w->scenario, "options"), name), has_mixed);
        candidates = text_of("%s %s", candidates, name);
    }
    if (chance(w, 0.65))
        write_extras(w, candidates);
    write_gate(w, candidates, has_mixed ? "mixed" : "own");
}

json_t *random_portfolio(guint32 seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    json_t *scenario = json_of(
        "{\"uncertain\": {\"luck\": {\"dist\": \"uniform\", \"min\": 0.05, \"max\": 0.85}}}");
    writer w = {.random = random, .scenario = scenario};
    w.horizon = between(&w, 6, 32);
    w.demanded = chance(&w, 0.5) ? "X" : "X X Y Y Z";
    word(scenario, "name", text_of("portfolio %u", seed));
    whole(scenario, "horizon_months", w.horizon);
    perhaps(&w, scenario, "discount_rate", 0, 0.25);
    write_class(&w, "X", 8);
    write_class(&w, "Y", 4);
    write_class(&w, "Z", 8);
    write_demand(&w);
    write_own(&w);
    write_rent(&w);
    some_of(&w, part(scenario, "storage"), "", STORAGE, 0.6);
    if (chance(&w, 0.4))
        write_existing(&w, new_list(scenario, "existing"), between(&w, 1, 2));
    if (chance(&w, 0.4))
        write_exit(&w);
    if (chance(&w, 0.45))
        write_company(&w);
    if (chance(&w, 0.6))
        write_tax(&w);
    write_choices(&w);
    return scenario;
}

static json_t *longer_list(json_t *parent, const char *key) {
    return has(parent, key) ? json_object_get(parent, key) : new_list(parent, key);
}

json_t *random_portfolio_with_a_past(guint32 seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(~seed);
    json_t *scenario = random_portfolio(seed);
    const writer w = {random, scenario, (int)number_at(scenario, "horizon_months"), "X", 0};
    write_existing(&w, longer_list(scenario, "existing"), 1);
    json_t *list = json_at(scenario, "existing"),
           *nodes = json_array_get(list, json_array_size(list) - 1);
    perhaps(&w, nodes, "delivery_month", -20, 8);
    perhaps(&w, nodes, "service_months", 0, 40);
    number(&w, nodes, "tax_basis", 0, 3e5);
    perhaps(&w, nodes, "depreciation_months", 1, 48);

    json_t *contract =
        new_holding(&w, new_list(part(scenario, "rent"), "signed"), "running", "X X Y Z");
    whole(contract, "nodes", between(&w, 0, 4));
    whole(contract, "months", between(&w, 1, w.horizon));
    number(&w, contract, "price", 1, 6);
    perhaps(&w, contract, "prepay", 0, 1);

    json_t *debt = new_entry(longer_list(scenario, "extras"), "extra");
    word(debt, "for", "all");
    number(&w, debt, "amount", -1e4, 5e4);
    perhaps(&w, debt, "month", 0, w.horizon);
    number(&w, debt, "months", 0, 40);
    perhaps(&w, debt, "apr", 0, 0.2);
    return scenario;
}
