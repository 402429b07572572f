// What must hold between two portfolios, or two plans of one, that differ in one way.
#include "support/portfolios.h"
#include "support/scenarios.h"

#include <stdlib.h>

#define TWIN "-twin"

static const bg_scenario *scenario_from(json_t *portfolio) {
    return scenario_of(until_test_ends(json_dumps(portfolio, JSON_INDENT(1)), free), NULL);
}

// Draws go by name, so that two scenarios agree on the inputs that they share, and twins do too.
static double *draws_for(const bg_scenario *scenario, guint32 seed) {
    double *inputs = until_test_ends(g_new0(double, scenario->space.count + 1), g_free);
    for (size_t i = 0; i < scenario->space.count; i++) {
        g_autoptr(GString) name = g_string_new(scenario->space.inputs[i].name);
        g_string_replace(name, TWIN, "", 0);
        g_autoptr(GRand) random = g_rand_new_with_seed(seed + g_string_hash(name));
        inputs[i] = bg_dist_quantile(scenario->space.inputs[i].dist,
                                     g_rand_double_range(random, 0.001, 0.999));
    }
    return inputs;
}

static costed plan_of(json_t *portfolio, guint32 seed) {
    const bg_scenario *scenario = scenario_from(portfolio);
    return cost_plan(scenario, draws_for(scenario, seed));
}

static json_t *list_at(json_t *portfolio, const char *section, const char *key) {
    return json_object_get(json_object_get(portfolio, section), key);
}

static void copy_changes_to_twin(json_t *portfolio, const char *order) {
    const char *name = NULL;
    json_t *option = NULL;
    json_object_foreach(json_object_get(portfolio, "options"), name, option) {
        json_t *set = json_object_get(option, "set"),
               *lead = json_object_get(set, text_of("own.orders.%s.lead_months", order));
        if (lead)
            json_object_set(set, text_of("own.orders.%s" TWIN ".lead_months", order), lead);
    }
}

// Takes one node off each order of several, into an order just after it. False if there is none.
static bool split_orders(json_t *portfolio) {
    json_t *orders = list_at(portfolio, "own", "orders");
    const size_t count = json_array_size(orders);
    for (size_t i = count; i-- > 0;) {
        json_t *order = json_array_get(orders, i);
        const json_int_t nodes = json_integer_value(json_object_get(order, "nodes"));
        if (nodes < 2)
            continue;
        json_t *twin = json_deep_copy(order);
        json_object_set_new(twin, "name", json_sprintf("%s" TWIN, string_at(order, "name")));
        json_object_set_new(twin, "nodes", json_integer(1));
        json_object_set_new(order, "nodes", json_integer(nodes - 1));
        json_array_insert_new(orders, i + 1, twin);
        copy_changes_to_twin(portfolio, string_at(order, "name"));
    }
    return json_array_size(orders) > count;
}

static bool same_figure(double a, double b) {
    return a == b || (isnan(a) && isnan(b)) || fabs(a - b) <= 1e-6 + 1e-9 * fabs(b);
}

TEST(splitting_an_order_changes_nothing) {
    int split = 0;
    for (guint32 seed = 0; seed < RANDOM_PORTFOLIOS; seed++) {
        json_t *portfolio = random_portfolio(seed);
        if (!split_orders(portfolio))
            continue;
        split++;
        costed whole = plan_of(random_portfolio(seed), seed), parts = plan_of(portfolio, seed);
        for (size_t i = 0; i < whole.costing->outputs.outcome_count; i++) {
            const char *name = whole.costing->outputs.about[i].name;
            CHECK_THAT(same_figure(outcome(parts, name), outcome(whole, name)),
                       "portfolio %u: %s is %.12g, not %.12g", seed, name, outcome(parts, name),
                       outcome(whole, name));
        }
    }
    CHECK(split >= 40);
}

// Returns how many decisions differ, of those that may.
static int check_decisions_before(int month, costed first, costed second) {
    int changed = 0;
    for (size_t option = 0; option < first.scenario->option_count; option++) {
        const bg_account *a = &first.ledger->accounts[option],
                         *b = &second.ledger->accounts[option];
        REQUIRE(a->holding_count == b->holding_count);
        for (size_t i = 0; i < a->holding_count; i++) {
            const bool same = a->holdings[i].nodes == b->holdings[i].nodes;
            CHECK_THAT(same || a->holdings[i].month >= month, "%s: %s, in month %d, saw month %d",
                       first.scenario->name, a->holdings[i].holding->path, a->holdings[i].month,
                       month);
            changed += !same;
        }
    }
    return changed;
}

// Shock j takes a walk to its mark at month 6j, so no decision before that month may feel it.
TEST(later_shocks_never_change_an_earlier_decision) {
    int changed = 0;
    for (guint32 seed = 0; seed < RANDOM_PORTFOLIOS; seed++) {
        const bg_scenario *scenario = scenario_from(random_portfolio(seed));
        const bg_space *space = &scenario->space;
        double *inputs = draws_for(scenario, seed);
        const costed first = cost_plan(scenario, inputs);
        for (size_t step = space->path_count ? space->paths[0].count : 0; step > 0; step--) {
            for (size_t path = 0; path < space->path_count; path++)
                inputs[space->paths[path].first + step - 1] += seed % 2 ? 3 : -3;
            changed += check_decisions_before(BG_MONTHS_PER_SHOCK * (int)step, first,
                                              cost_plan(scenario, inputs));
        }
    }
    CHECK(changed >= 50);
}

static void remove_from_each(json_t *list, const char *key) {
    for (size_t i = 0; i < json_array_size(list); i++)
        json_object_del(json_array_get(list, i), key);
}

static void set_in_each(json_t *list, const char *key, int value) {
    for (size_t i = 0; i < json_array_size(list); i++)
        json_object_set_new(json_array_get(list, i), key, json_integer(value));
}

// A contract could also gain by locking a price before it rises, by replacing a row's dearer price
// of its own, or by doing the work on a class that is better value. Those are taken away.
static double saving_from_list_price_contracts(guint32 seed, int sold_out) {
    json_t *portfolio = random_portfolio(seed), *rent = json_at(portfolio, "rent"),
           *contracts = json_object_get(rent, "contracts");
    if (json_array_size(contracts) == 0)
        return 0;
    json_object_update_new(rent, json_pack("{sisisisi}", "price_trend", 0, "price_volatility", 0,
                                           "sold_out", sold_out, "sold_out_markup", 1));
    remove_from_each(json_at(portfolio, "demand"), "price");
    remove_from_each(contracts, "serves");
    remove_from_each(contracts, "price");
    set_in_each(contracts, "discount", 0);
    const double with = outcome(plan_of(portfolio, seed), "rent.cost");
    remove_from_each(contracts, "cover");
    set_in_each(contracts, "nodes", 0);
    return outcome(plan_of(portfolio, seed), "rent.cost") - with;
}

TEST(a_contract_at_no_discount_never_beats_on_demand_unless_capacity_sells_out) {
    int losses = 0, wins_when_sold_out = 0;
    for (guint32 seed = 0; seed < RANDOM_PORTFOLIOS / 2; seed++) {
        const double saving = saving_from_list_price_contracts(seed, 0);
        CHECK_THAT(saving <= 1e-6, "portfolio %u: its contracts save %.12g", seed, saving);
        losses += saving < -1;
        wins_when_sold_out += saving < -1 && saving_from_list_price_contracts(seed, 1) > 1;
    }
    CHECK(losses >= 10);
    CHECK(wins_when_sold_out >= 3);
}
