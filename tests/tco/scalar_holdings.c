// Which holdings an option has, their windows, and which rows may use them.
#include "scalar_plan.h"

double scalar_order_life(const scalar_plan *plan, json_t *order) {
    return order_number(plan, order, "useful_life_months",
                        order_number(plan, order, "depreciation_months", 36));
}

static double sale_time(const scalar_plan *plan, json_t *fields) {
    return fmin(plan->exit, number_or(fields, "sell_month", INFINITY));
}

// [t₀, t₁), whose end comes first if the nodes are sold before they arrive.
span scalar_order_window(const scalar_plan *plan, json_t *order) {
    double start = number_or(order, "month", 0) + order_number(plan, order, "lead_months", 0);
    double end = sale_time(plan, order);
    if (order_says(plan, order, "end_of_life", "retire"))
        end = fmin(end, start + scalar_order_life(plan, order));
    if (order_says(plan, order, "payment", "leased"))
        end = fmin(end, start + order_number(plan, order, "finance_months", 36));
    return (span){start, end};
}

static scalar_holding holding_of(const scalar_plan *plan, holding_kind kind, json_t *fields) {
    const char *only_class = word_or(json_array_get(section(plan, "demand"), 0), "gpu", NULL);
    const char *gpu = word_or(fields, "gpu", only_class);
    const char *serves = plan->moved_to ? plan->moved_to : word_or(fields, "serves", gpu);
    return (scalar_holding){.kind = kind,
                            .fields = fields,
                            .gpu = gpu,
                            .serves = serves,
                            .month = (int)number_or(fields, "month", 0),
                            .worth = scalar_node_worth(plan, gpu, serves)};
}

// Keeps the order of signing, given that kinds and entries arrive in their own order.
static void add_holding(scalar_plan *plan, scalar_holding holding) {
    size_t at = plan->holding_count++;
    for (; at > 0 && plan->holdings[at - 1].month > holding.month; at--)
        plan->holdings[at] = plan->holdings[at - 1];
    plan->holdings[at] = holding;
}

static bool has_marked_row(const scalar_plan *plan, const char *gpu) {
    EACH_ROW(row, plan) {
        if (row->marked && same(row->gpu, gpu))
            return true;
    }
    return false;
}

static bool has_pooled_row(const scalar_plan *plan, const char *gpu) {
    EACH_ROW(row, plan) {
        if (row->pooled && same(row->gpu, gpu))
            return true;
    }
    return false;
}

static bool is_served_by(const scalar_plan *plan, const char *gpu, holding_kind kind) {
    EACH_HOLDING(holding, plan) {
        if (holding->kind == kind && same(holding->serves, gpu))
            return true;
    }
    return false;
}

static json_t *one_order_for_each_class(const scalar_plan *plan) {
    json_t *orders = scalar_kept(json_array()), *own = section(plan, "own"), *class = NULL;
    const char *gpu = NULL;
    json_object_foreach(section(plan, "gpus"), gpu, class) {
        json_t *order = json_pack("{sssf}", "gpu", gpu, "month", number_or(own, "order_month", 0));
        double nodes = number_or(json_object_get(own, "nodes"), gpu,
                                 scalar_peak_size(plan->planned, gpu, order));
        json_object_set_new(order, "nodes", json_real(nodes));
        if (!plan->moved_to || same(gpu, plan->moved_to))
            json_array_append(orders, order);
        json_decref(order);
    }
    return orders;
}

static void add_existing(scalar_plan *plan, json_t *fields) {
    scalar_holding existing = holding_of(plan, EXISTING, fields);
    double delivery = number_or(fields, "delivery_month", 0);
    double retirement = fmax(0, delivery + number_or(fields, "service_months", INFINITY));
    existing.window = (span){fmax(0, delivery), fmin(sale_time(plan, fields), retirement)};
    add_holding(plan, existing);
}

static void add_running(scalar_plan *plan, json_t *fields) {
    scalar_holding contract = holding_of(plan, CONTRACT, fields);
    contract.window = (span){0, number_or(fields, "months", 12)};
    contract.running = true;
    add_holding(plan, contract);
}

static void add_order(scalar_plan *plan, json_t *fields) {
    scalar_holding order = holding_of(plan, ORDER, fields);
    order.window = scalar_order_window(plan, fields);
    if (has_marked_row(plan, order.serves) && number_or(fields, "nodes", INFINITY) > 0)
        add_holding(plan, order);
}

static void add_contract_terms(scalar_plan *plan, json_t *fields) {
    scalar_holding term = holding_of(plan, CONTRACT, fields);
    if (!has_pooled_row(plan, term.serves))
        return;
    int months = (int)number_or(fields, "months", 12);
    do {
        term.window = (span){term.month, MIN(plan->horizon, term.month + months)};
        add_holding(plan, term);
        term.month += months;
    } while (flag(fields, "renew") && term.month < plan->horizon);
}

static void place_row(const scalar_plan *plan, scalar_row *row) {
    bool on_demand = same(row->term, "on-demand");
    row->owned = (row->marked && is_served_by(plan, row->gpu, ORDER)) ||
                 ((row->marked || on_demand) && is_served_by(plan, row->gpu, EXISTING));
    row->pooled = row->owned || on_demand;
}

void scalar_read_holdings(scalar_plan *plan) {
    json_t *existing = section(plan, "existing");
    json_t *orders = json_object_get(section(plan, "own"), "orders");
    json_t *contracts = json_object_get(section(plan, "rent"), "contracts");
    json_t *running = json_object_get(section(plan, "rent"), "signed");
    if (!orders)
        orders = one_order_for_each_class(plan);
    size_t room = json_array_size(existing) + json_array_size(running) + json_array_size(orders) +
                  json_array_size(contracts) * (size_t)plan->horizon;
    plan->holdings = until_test_ends(g_new0(scalar_holding, room + 1), g_free);
    for (size_t i = 0; i < json_array_size(existing); i++)
        add_existing(plan, json_array_get(existing, i));
    for (size_t i = 0; i < json_array_size(running); i++)
        add_running(plan, json_array_get(running, i));
    for (size_t i = 0; i < json_array_size(orders); i++)
        add_order(plan, json_array_get(orders, i));
    for (size_t i = 0; i < plan->row_count; i++)
        place_row(plan, &plan->rows[i]);
    for (size_t i = 0; i < json_array_size(contracts); i++)
        add_contract_terms(plan, json_array_get(contracts, i));
}

const scalar_holding *scalar_first(const scalar_plan *plan, holding_kind kind) {
    EACH_HOLDING(holding, plan) {
        if (holding->kind == kind)
            return holding;
    }
    return NULL;
}

const scalar_holding *scalar_first_placed(const scalar_plan *plan) {
    EACH_HOLDING(holding, plan) {
        if (holding->kind == ORDER && holding->nodes > 0)
            return holding;
    }
    return NULL;
}
