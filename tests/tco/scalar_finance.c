// What each holding costs over its life, however much it is used.
#include "scalar_plan.h"

typedef struct {
    const scalar_plan *plan;
    const scalar_holding *holding;
    double hardware, capex, leased, borrowed;
    bool is_lease;
} purchase;

static double term_of(const purchase *order, const char *key, double otherwise) {
    return order_number(order->plan, order->holding->fields, key, otherwise);
}

static double own_number(const scalar_plan *plan, const char *key) {
    return number_or(section(plan, "own"), key, 0);
}

static purchase priced(const scalar_plan *plan, const scalar_holding *holding) {
    purchase order = {.plan = plan,
                      .holding = holding,
                      .is_lease = order_says(plan, holding->fields, "payment", "leased")};
    double node_price = number_or(holding->fields, "node_price",
                                  number_or(gpu_class(plan, holding->gpu), "node_price", NAN)) *
                        compounded(own_number(plan, "node_price_trend"), holding->month) *
                        scalar_hardware_index(plan, holding->month);
    order.hardware = holding->nodes * (node_price + term_of(&order, "fabric_per_node", 0));
    double with_sales_tax = order.hardware * (1 + term_of(&order, "sales_tax", 0));
    order.capex = with_sales_tax + holding->nodes * term_of(&order, "setup_per_node", 0);
    if (holding == scalar_first_placed(plan))
        order.capex += own_number(plan, "site_setup");
    if (order.is_lease)
        order.leased = with_sales_tax;
    if (order_says(plan, holding->fields, "payment", "financed"))
        order.borrowed = order.capex * (1 - term_of(&order, "down_payment", 0));
    return order;
}

static bool is_earliest(const purchase *order) {
    return order->holding->month == scalar_first(order->plan, ORDER)->month;
}

static void cost_outlay(scalar_ledger *ledger, const purchase *order) {
    const scalar_plan *plan = order->plan;
    int ordered = order->holding->month;
    double outlay = order->capex - order->leased - order->borrowed;
    scalar_pay_up_front(ledger, PURCHASE, ordered, outlay);
    if (order->holding == scalar_first_placed(plan)) {
        scalar_pay_up_front(ledger, PURCHASE, ordered, own_number(plan, "buildout_labor"));
        scalar_deduct(ledger, PURCHASE, ordered, own_number(plan, "buildout_labor"));
    }
    span tied_up = {ordered, order->holding->window.end};
    for (int month = ordered; month < plan->horizon; month++)
        scalar_charge(ledger, PURCHASE, month + 1,
                      outlay * own_number(plan, "cost_of_capital") / 12 * overlap(tied_up, month));
}

static void cost_loan(scalar_ledger *ledger, const purchase *order) {
    int horizon = order->plan->horizon, first = order->holding->month;
    int payments = (int)term_of(order, "finance_months", 36);
    double rate = term_of(order, "apr", 0) / 12, owed = order->borrowed;
    double payment = rate > 0 ? owed * rate / -expm1(-payments * log1p(rate)) : owed / payments;
    for (int month = first; month < MIN(horizon, first + payments); month++) {
        scalar_pay(ledger, PURCHASE, month, payment);
        scalar_deduct(ledger, PURCHASE, month, owed * rate);
        owed = month == first + payments - 1 ? 0 : owed * (1 + rate) - payment;
        ledger->payback_correction[month] += owed;
    }
    scalar_charge(ledger, PURCHASE, horizon, owed);
}

static void cost_lease(scalar_ledger *ledger, const purchase *order) {
    int horizon = order->plan->horizon;
    double start = order->holding->window.start;
    span lease = {start, start + term_of(order, "finance_months", 36)};
    double payment = order->leased * term_of(order, "lease_rate", 0);
    for (int month = order->holding->month; month < horizon; month++) {
        scalar_expense(ledger, PURCHASE, month, payment * overlap(lease, month));
        if (is_earliest(order))
            ledger->payback_correction[month] +=
                payment * length_of(common(lease, (span){month + 1, horizon}));
    }
}

static void cost_support(scalar_ledger *ledger, const purchase *order) {
    json_t *own = section(order->plan, "own");
    span service = order->holding->window;
    span warranty = {service.start, service.start + term_of(order, "warranty_months", 36)};
    double during = number_or(own, "support", 0);
    double after = number_or(own, "support_after_warranty", during);
    for (int month = 0; month < order->plan->horizon; month++) {
        double covered = overlap(common(service, warranty), month);
        double share = during * covered + after * (overlap(service, month) - covered);
        scalar_expense(ledger, PURCHASE, month,
                       order->capex / 12 * share *
                           compounded(number_or(own, "inflation", 0), month));
    }
}

static double age_at(const purchase *order, double time) {
    return fmax(0, fmin(time, order->holding->window.end) - order->holding->window.start);
}

// Φ
static double written_down(const purchase *order, double time) {
    static const double macrs[] = {0.2, 0.32, 0.192, 0.1152, 0.1152, 0.0576};
    json_t *method = json_object_get(section(order->plan, "tax"), "depreciation");
    double age =
        age_at(order, time) + fmax(0, -number_or(order->holding->fields, "delivery_month", 0));
    double share = 0;
    if (json_is_array(method))
        for (size_t year = 0; year < json_array_size(method); year++)
            share += json_number_value(json_array_get(method, year)) *
                     overlap((span){0, age / 12}, (int)year);
    else if (same(json_string_value(method), "macrs-5"))
        for (size_t year = 0; year < G_N_ELEMENTS(macrs); year++)
            share += macrs[year] * overlap((span){0, age / 12}, (int)year);
    else if (same(json_string_value(method), "immediate"))
        share = age > 0;
    else
        share = fmin(1, age / term_of(order, "depreciation_months", 36));
    return share;
}

static void cost_depreciation(scalar_ledger *ledger, const purchase *order) {
    double basis = order->capex - order->leased;
    for (int month = order->holding->month; month < order->plan->horizon; month++) {
        scalar_deduct(ledger, PURCHASE, month,
                      basis * (written_down(order, month + 1) - written_down(order, month)));
        double book_share = 1 - (month + 1 - order->holding->window.start) /
                                    term_of(order, "depreciation_months", 36);
        if (!is_earliest(order))
            ledger->payback_correction[month] -= basis * CLAMP(book_share, 0, 1);
    }
}

static double value_left(const purchase *order) {
    const scalar_plan *plan = order->plan;
    double sold = order->holding->window.end, age = age_at(order, sold);
    double residual = term_of(order, "residual_value", 0);
    if (same(word_or(section(plan, "own"), "resale", "market"), "book")) {
        double salvage = residual * order->hardware;
        return salvage + (order->capex - salvage) *
                             fmax(0, 1 - age / term_of(order, "depreciation_months", 36));
    }
    if (residual == 0)
        return 0;
    return order->hardware * pow(residual, age / scalar_order_life(plan, order->holding->fields)) *
           scalar_hardware_index(plan, sold) / scalar_hardware_index(plan, order->holding->month);
}

static void cost_order(scalar_ledger *ledger, const scalar_holding *holding) {
    const purchase order = priced(ledger->plan, holding);
    cost_outlay(ledger, &order);
    cost_loan(ledger, &order);
    cost_lease(ledger, &order);
    cost_support(ledger, &order);
    cost_depreciation(ledger, &order);
    double sold = holding->window.end;
    double proceeds =
        order.is_lease ? 0 : value_left(&order) * (1 - own_number(order.plan, "selling_cost"));
    scalar_sell(ledger, PURCHASE, sold, proceeds,
                (order.capex - order.leased) * (1 - written_down(&order, sold)));
}

static void cost_existing(scalar_ledger *ledger, const scalar_holding *holding) {
    const scalar_plan *plan = ledger->plan;
    double support = holding->nodes * number_or(holding->fields, "support_per_node_month", 0);
    for (int month = 0; month < plan->horizon; month++)
        scalar_expense(ledger, OTHER, month,
                       support * overlap(holding->window, month) *
                           compounded(own_number(plan, "inflation"), month));
    double sold = holding->window.end;
    double value = holding->nodes * number_or(holding->fields, "value", 0) *
                   compounded(number_or(holding->fields, "value_trend", -0.3), sold) *
                   scalar_hardware_index(plan, sold);
    const purchase past = {.plan = plan, .holding = holding};
    double basis = holding->nodes * number_or(holding->fields, "tax_basis", 0);
    for (int month = 0; month < plan->horizon; month++)
        scalar_deduct(ledger, OTHER, month,
                      basis * (written_down(&past, month + 1) - written_down(&past, month)));
    scalar_sell(ledger, OTHER, sold, value * (1 - own_number(plan, "selling_cost")),
                basis * (1 - written_down(&past, sold)));
}

static void cost_contract_term(scalar_ledger *ledger, const scalar_holding *term) {
    const scalar_plan *plan = ledger->plan;
    double on_demand = number_or(gpu_class(plan, term->gpu), "rent_price", NAN);
    double price =
        number_or(term->fields, "price", on_demand * (1 - number_or(term->fields, "discount", 0)));
    double rate = term->nodes * node_month_hours(plan, term->gpu) * price *
                  scalar_rent_index(plan, term->month);
    double prepaid = rate * number_or(term->fields, "prepay", 0);
    double to_prepay = term->running ? 0 : prepaid;
    scalar_pay_up_front(ledger, OTHER, term->month, to_prepay * length_of(term->window));
    for (int month = term->month; month < term->window.end; month++) {
        scalar_pay(ledger, OTHER, month, rate - prepaid);
        scalar_deduct(ledger, OTHER, month, rate);
        ledger->gpu_rent[month] += rate - prepaid;
        ledger->payback_correction[month] -= to_prepay * (term->window.end - (month + 1));
    }
}

void scalar_cost_holdings(scalar_ledger *ledger) {
    EACH_HOLDING(holding, ledger->plan) {
        if (holding->nodes <= 0)
            continue;
        if (holding->kind == EXISTING)
            cost_existing(ledger, holding);
        else if (holding->kind == ORDER)
            cost_order(ledger, holding);
        else
            cost_contract_term(ledger, holding);
    }
}
