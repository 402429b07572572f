// What the scalar model's files share. Letters in comments are the model's own symbols.
#pragma once

#include "support/suite.h"

#include <jansson.h>

enum { BANDS = 10, MOST_ROWS = 32, MOST_MONTHS = 120, MONTHS_BETWEEN_MARKS = 6 };
#define HOURS_A_MONTH 730.0
#define SLACK 1e-9

typedef struct {
    double start, end;
} span;

typedef struct {
    const char *gpu, *term;
    double nodes, utilization; // n, u
    span window;               // before an exit cuts it
    double growth, volatility, bands[BANDS];
    double price, reserved_price, api_bill_a_month, cpu_bill;
    bool continuous; // a period or a serving row, whose load a rule extrapolates
    bool marked, owned, pooled;
} scalar_row;

// Within a month, holdings are signed in this order.
typedef enum { EXISTING, ORDER, CONTRACT } holding_kind;

typedef struct {
    holding_kind kind;
    json_t *fields;
    const char *gpu, *serves;
    int month;
    span window;
    double worth; // f
    double nodes; // K
    bool running; // a contract that was signed before month 0
} scalar_holding;

// One option in one plan.
typedef struct scalar_plan {
    const char *name, *like, *moved_to;
    json_t *fields, *inputs;
    const struct scalar_plan *planned; // the base plan with no exit
    int horizon;                       // T
    double exit;                       // X
    scalar_row rows[MOST_ROWS];
    size_t row_count;
    scalar_holding *holdings; // in the order of signing
    size_t holding_count;
} scalar_plan;

// Who did one month's work.
typedef struct {
    double served[MOST_ROWS], contracted[MOST_ROWS]; // GPU-hours
    double *busy;                                    // node-months, for each holding
} scalar_work;

// Costs, in the groups that outcomes tell apart.
typedef enum { SHARED, RENTED_ROWS, PURCHASE, OTHER, COST_GROUPS } cost_group;

typedef struct {
    const scalar_plan *plan;
    double cost[COST_GROUPS], resale; // discounted, and after tax
    double cash_out[MOST_MONTHS], gpu_rent[MOST_MONTHS];
    double proceeds[MOST_MONTHS];           // of sales, before tax
    double payback_correction[MOST_MONTHS]; // added to the cash out so far
    double discounted_hours, served_hours, contracted_hours;
} scalar_ledger;

#define EACH_ROW(row, plan)                                                                        \
    for (const scalar_row *row = (plan)->rows; row < (plan)->rows + (plan)->row_count; row++)
#define EACH_HOLDING(holding, plan)                                                                \
    for (const scalar_holding *holding = (plan)->holdings;                                         \
         holding < (plan)->holdings + (plan)->holding_count; holding++)

static inline span common(span a, span b) {
    return (span){fmax(a.start, b.start), fmin(a.end, b.end)};
}

static inline double length_of(span window) {
    return fmax(0, window.end - window.start);
}

static inline double overlap(span window, int month) {
    return length_of(common(window, (span){month, month + 1}));
}

static inline double compounded(double yearly_rate, double months) {
    return pow(1 + yearly_rate, months / 12);
}

static inline bool same(const char *a, const char *b) {
    return g_strcmp0(a, b) == 0;
}

static inline double number_or(json_t *object, const char *key, double otherwise) {
    json_t *value = json_object_get(object, key);
    return value ? json_number_value(value) : otherwise;
}

static inline const char *word_or(json_t *object, const char *key, const char *otherwise) {
    json_t *value = json_object_get(object, key);
    return value ? json_string_value(value) : otherwise;
}

static inline bool flag(json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

static inline json_t *section(const scalar_plan *plan, const char *key) {
    return json_object_get(plan->fields, key);
}

static inline json_t *gpu_class(const scalar_plan *plan, const char *gpu) {
    return json_object_get(section(plan, "gpus"), gpu);
}

static inline double gpus_per_node(const scalar_plan *plan, const char *gpu) {
    return number_or(gpu_class(plan, gpu), "gpus_per_node", 8);
}

static inline double node_month_hours(const scalar_plan *plan, const char *gpu) {
    return gpus_per_node(plan, gpu) * HOURS_A_MONTH;
}

// An order takes from `own` whatever it does not state.
static inline double order_number(const scalar_plan *plan, json_t *order, const char *key,
                                  double otherwise) {
    return number_or(order, key, number_or(section(plan, "own"), key, otherwise));
}

static inline bool order_says(const scalar_plan *plan, json_t *order, const char *key,
                              const char *word) {
    return same(word_or(order, key, word_or(section(plan, "own"), key, NULL)), word);
}

// scalar_reading.c. The JSON belongs to the running test.
json_t *scalar_kept(json_t *json);
json_t *scalar_with_values(json_t *scenario, json_t *inputs);
json_t *scalar_options(json_t *scenario);
json_t *scalar_option_fields(json_t *scenario, json_t *option);
const char *scalar_candidate(json_t *scenario);

// scalar_market.c
double scalar_walk(const scalar_plan *plan, const char *shocks, int month);
double scalar_rent_index(const scalar_plan *plan, int month);
double scalar_hardware_index(const scalar_plan *plan, double time);
double scalar_node_worth(const scalar_plan *plan, const char *gpu, const char *in_nodes_of);

// scalar_demand.c
void scalar_read_rows(scalar_plan *plan);
span scalar_row_window(const scalar_plan *plan, const scalar_row *row);
double scalar_row_growth(const scalar_plan *plan, const scalar_row *row, int month);
double scalar_row_load(const scalar_plan *plan, const scalar_row *row, int month);

// scalar_holdings.c
void scalar_read_holdings(scalar_plan *plan);
double scalar_order_life(const scalar_plan *plan, json_t *order);
span scalar_order_window(const scalar_plan *plan, json_t *order);
const scalar_holding *scalar_first(const scalar_plan *plan, holding_kind kind);
const scalar_holding *scalar_first_placed(const scalar_plan *plan);

// scalar_sizing.c
double scalar_peak_size(const scalar_plan *planned, const char *gpu, json_t *order);
void scalar_sign_holdings(scalar_plan *plan);

// scalar_dispatch.c
void scalar_dispatch(const scalar_plan *plan, int month, scalar_work *work);
double scalar_union_length(const span *windows, size_t count, span within);

// scalar_ledger.c
double scalar_discount(const scalar_plan *plan, double time);
void scalar_charge(scalar_ledger *ledger, cost_group group, double time, double amount);
void scalar_pay_up_front(scalar_ledger *ledger, cost_group group, int month, double amount);
void scalar_pay(scalar_ledger *ledger, cost_group group, int month, double amount);
void scalar_deduct(scalar_ledger *ledger, cost_group group, int month, double amount);
void scalar_expense(scalar_ledger *ledger, cost_group group, int month, double amount);
void scalar_sell(scalar_ledger *ledger, cost_group group, double time, double proceeds,
                 double basis_left);

// scalar_finance.c
void scalar_cost_holdings(scalar_ledger *ledger);

// scalar_month.c
void scalar_cost_months(scalar_ledger *ledger);
