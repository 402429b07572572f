// Costs every option, and works the outcomes out from their ledgers.
#include "scalar.h"

#include "scalar_plan.h"

// With no `planned`, this is the base plan with no exit.
static const scalar_plan *plan_of(json_t *scenario, json_t *inputs, const char *name,
                                  const scalar_plan *planned) {
    json_t *option = json_object_get(scalar_options(scenario), name);
    scalar_plan *plan = until_test_ends(g_new0(scalar_plan, 1), g_free);
    plan->name = name;
    plan->like = word_or(option, "like", NULL);
    plan->moved_to = word_or(option, "gpu", NULL);
    plan->fields = scalar_option_fields(scenario, option);
    plan->inputs = inputs;
    plan->planned = planned ? planned : plan;
    plan->horizon = (int)number_or(scenario, "horizon_months", 36);
    REQUIRE(plan->horizon <= MOST_MONTHS);
    plan->exit = plan->horizon;
    if (planned)
        plan->exit = fmin(plan->exit, number_or(plan->fields, "exit_month", INFINITY));
    scalar_read_rows(plan);
    scalar_read_holdings(plan);
    scalar_sign_holdings(plan);
    return plan;
}

static const scalar_ledger *ledger_of(const scalar_plan *plan) {
    scalar_ledger *ledger = until_test_ends(g_new0(scalar_ledger, 1), g_free);
    ledger->plan = plan;
    scalar_cost_holdings(ledger);
    scalar_cost_months(ledger);
    return ledger;
}

static bool has_fleet(const scalar_plan *plan) {
    return scalar_first(plan, ORDER);
}

static bool lists_orders(const scalar_plan *plan) {
    return json_object_get(section(plan, "own"), "orders");
}

static double sum_of(const double *amounts, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += amounts[i];
    return sum;
}

static double cost_of(const scalar_ledger *ledger) {
    return sum_of(ledger->cost, COST_GROUPS);
}

static double quotient_or(double numerator, double denominator, double otherwise) {
    return denominator > 0 ? numerator / denominator : otherwise;
}

static double capacity_hours(const scalar_plan *plan, holding_kind kind) {
    double hours = 0;
    EACH_HOLDING(holding, plan) {
        if (holding->kind == kind)
            hours += holding->nodes * holding->worth * node_month_hours(plan, holding->serves) *
                     length_of(holding->window);
    }
    return hours;
}

static double nodes_bought(const scalar_plan *plan) {
    double nodes = 0;
    EACH_HOLDING(holding, plan) {
        nodes += holding->kind == ORDER ? holding->nodes : 0;
    }
    return nodes;
}

static double runway(const scalar_ledger *ledger) {
    json_t *company = section(ledger->plan, "company");
    for (int month = 0; month < ledger->plan->horizon; month++) {
        double cash = number_or(company, "cash", 0) -
                      number_or(company, "burn_per_month", 0) * (month + 1) -
                      sum_of(ledger->cash_out, month + 1) + sum_of(ledger->proceeds, month + 1);
        if (month >= number_or(company, "raise_month", 0))
            cash += number_or(company, "raise", 0);
        if (cash < 0)
            return month;
    }
    return INFINITY;
}

static void put(json_t *outcomes, const char *name, double value) {
    json_object_set_new(outcomes, name,
                        isfinite(value) ? json_real(value)
                        : isnan(value)  ? json_null()
                                        : json_string("infinite"));
}

double scalar_number(json_t *outcome) {
    return json_is_number(outcome)   ? json_number_value(outcome)
           : json_is_string(outcome) ? INFINITY
                                     : NAN;
}

static void put_option(json_t *outcomes, const scalar_ledger *ledger) {
    const scalar_plan *plan = ledger->plan;
    const char *name = plan->name;
    put(outcomes, text_of("%s.cost", name), cost_of(ledger));
    put(outcomes, text_of("%s.cash_out", name), sum_of(ledger->cash_out, plan->horizon));
    put(outcomes, text_of("%s.resale", name), ledger->resale);
    put(outcomes, text_of("%s.cost_per_gpu_hour", name),
        quotient_or(cost_of(ledger) - ledger->cost[SHARED], ledger->discounted_hours, NAN));
    double owned_hours = capacity_hours(plan, EXISTING) + capacity_hours(plan, ORDER);
    put(outcomes, text_of("%s.fleet_utilization", name),
        quotient_or(ledger->served_hours, owned_hours, 0));
    if (section(plan, "company"))
        put(outcomes, text_of("%s.runway_months", name), runway(ledger));
    if (has_fleet(plan) && lists_orders(plan))
        put(outcomes, text_of("%s.nodes_bought", name), nodes_bought(plan));
    if (scalar_first(plan, CONTRACT))
        put(outcomes, text_of("%s.contract_utilization", name),
            quotient_or(ledger->contracted_hours, capacity_hours(plan, CONTRACT), 0));
}

static bool stakes_the_purchase(json_t *scenario) {
    bool is_portfolio = json_object_get(scenario, "existing") ||
                        json_object_get(json_object_get(scenario, "own"), "orders") ||
                        json_object_get(json_object_get(scenario, "rent"), "contracts");
    const char *usual = is_portfolio ? "purchase" : "plan";
    return same(word_or(json_object_get(scenario, "gate"), "ratio_of", usual), "purchase");
}

static double ratio_of(json_t *scenario, const scalar_ledger *candidate, double saving) {
    double stake = candidate->cost[PURCHASE];
    if (!has_fleet(candidate->plan))
        stake += candidate->cost[OTHER] + candidate->cost[RENTED_ROWS];
    else if (!stakes_the_purchase(scenario))
        stake += candidate->cost[OTHER];
    else if (scalar_first_placed(candidate->plan) && stake <= 0 && saving > 0)
        return INFINITY;
    return 1 + quotient_or(saving, stake, NAN);
}

static double payback_position(const scalar_ledger *ledger, int month) {
    return sum_of(ledger->cash_out, month + 1) + ledger->payback_correction[month];
}

static double payback_month(const scalar_ledger *candidate, const scalar_ledger *baseline) {
    double payback = INFINITY;
    for (int month = candidate->plan->horizon - 1; month >= 0; month--) {
        double limit = payback_position(baseline, month);
        if (payback_position(candidate, month) > limit + SLACK * fabs(limit))
            break;
        payback = month + 1;
    }
    return payback;
}

static void put_fleet(json_t *fleets, const scalar_plan *base) {
    const scalar_plan *plan = lists_orders(base) ? base : base->planned;
    json_t *fleet = scalar_kept(json_object());
    EACH_HOLDING(holding, plan) {
        if (holding->kind == ORDER && holding->nodes > 0)
            put(fleet, holding->gpu, number_or(fleet, holding->gpu, 0) + holding->nodes);
    }
    if (json_object_size(fleet) > 0)
        json_object_set(fleets, plan->name, fleet);
}

typedef struct {
    const scalar_plan *base;
    const scalar_ledger *ledger; // of the plan asked for
} costed_option;

static const costed_option *option_named(const costed_option *options, const char *name) {
    while (options->base && !same(options->base->name, name))
        options++;
    REQUIRE(options->base);
    return options;
}

static const costed_option *cheapest_without_fleet(const costed_option *options,
                                                   const costed_option *candidate) {
    const costed_option *cheapest = NULL;
    double least = 0;
    for (const costed_option *option = options; option->base; option++) {
        if (option == candidate || has_fleet(option->base))
            continue;
        double cost = cost_of(ledger_of(option->base));
        // Rounding must not break a tie.
        if (!cheapest || cost < least - SLACK * fabs(least)) {
            cheapest = option;
            least = cost;
        }
    }
    REQUIRE(cheapest);
    return cheapest;
}

// The list ends with an empty entry.
static const costed_option *cost_options(json_t *at_base, json_t *as_drawn, json_t *inputs) {
    json_t *listed = scalar_options(at_base), *option = NULL;
    costed_option *options =
        until_test_ends(g_new0(costed_option, json_object_size(listed) + 1), g_free);
    const char *name = NULL;
    size_t count = 0;
    json_object_foreach(listed, name, option) {
        const scalar_plan *planned = plan_of(at_base, NULL, name, NULL);
        const scalar_plan *base = plan_of(at_base, NULL, name, planned);
        const scalar_plan *asked = inputs ? plan_of(as_drawn, inputs, name, planned) : base;
        options[count++] = (costed_option){base, ledger_of(asked)};
    }
    return options;
}

json_t *scalar_results(json_t *scenario, json_t *inputs) {
    const costed_option *options = cost_options(scalar_with_values(scenario, NULL),
                                                scalar_with_values(scenario, inputs), inputs);
    const costed_option *candidate = option_named(options, scalar_candidate(scenario));
    const char *named = word_or(json_object_get(scenario, "gate"), "baseline", NULL);
    const costed_option *baseline =
        named ? option_named(options, named) : cheapest_without_fleet(options, candidate);

    json_t *outcomes = json_object(), *fleets = json_object();
    for (const costed_option *option = options; option->base; option++) {
        put_option(outcomes, option->ledger);
        put_fleet(fleets, option->base);
    }
    double saving = cost_of(baseline->ledger) - cost_of(candidate->ledger);
    put(outcomes, "saving", saving);
    put(outcomes, "ratio", ratio_of(scenario, candidate->ledger, saving));
    put(outcomes, "payback_month", payback_month(candidate->ledger, baseline->ledger));
    return scalar_kept(json_pack("{sosossss}", "outcomes", outcomes, "fleet", fleets, "candidate",
                                 candidate->base->name, "baseline", baseline->base->name));
}
