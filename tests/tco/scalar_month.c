// The running costs of each month: rent, the site, overhead, shared costs and extras.
#include "scalar_plan.h"

static double row_hours(const scalar_plan *plan, const scalar_row *row, int month) {
    return scalar_row_load(plan, row, month) * node_month_hours(plan, row->gpu);
}

static double on_demand_price(const scalar_plan *plan, const scalar_row *row, int month) {
    json_t *rent = section(plan, "rent");
    return row->price * scalar_rent_index(plan, month) *
           (1 + number_or(rent, "sold_out", 0) * number_or(rent, "sold_out_markup", 0));
}

// L
static int price_locked_in(const scalar_plan *plan, double start, int month) {
    int locked = (int)floor(start + SLACK);
    int every = (int)number_or(section(plan, "rent"), "reprice_months", 0);
    while (every > 0 && locked + every <= month)
        locked += every;
    return locked;
}

static double reserved_rent(const scalar_plan *plan, const scalar_row *row, int month) {
    const scalar_row *planned = &plan->planned->rows[row - plan->rows];
    double nodes = ceil(planned->nodes - SLACK), hours = node_month_hours(plan, row->gpu);
    int locked = price_locked_in(plan, planned->window.start, month);
    double bill = 0;
    if (fmax(planned->window.start, locked) < plan->exit)
        bill = nodes * hours * overlap(planned->window, month) * row->reserved_price *
               scalar_rent_index(plan, locked);
    double width = row->nodes * scalar_row_growth(plan, row, month), covered_width = 0;
    for (int band = 0; band < BANDS; band++)
        covered_width += fmin(width * row->bands[band], nodes) / BANDS;
    double covered = covered_width * hours * row->utilization *
                     overlap(common(scalar_row_window(plan, row), planned->window), month);
    return bill + (row_hours(plan, row, month) - covered) * on_demand_price(plan, row, month);
}

static double row_rent(const scalar_plan *plan, const scalar_row *row, int month, double hours) {
    json_t *rent = section(plan, "rent");
    if (row->pooled)
        return hours * on_demand_price(plan, row, month);
    if (same(row->term, "reserved"))
        return reserved_rent(plan, row, month);
    if (same(row->term, "spot"))
        return hours * (1 + number_or(rent, "spot_waste", 0)) * row->price *
               (1 - number_or(rent, "spot_discount", 0)) * scalar_rent_index(plan, month);
    return row->api_bill_a_month * scalar_row_growth(plan, row, month) *
           overlap(scalar_row_window(plan, row), month) *
           compounded(number_or(rent, "api_price_trend", 0), month);
}

static double overhead_per_cloud_hour(const scalar_plan *plan) {
    span windows[MOST_ROWS];
    double hours = 0;
    EACH_ROW(row, plan->planned) {
        windows[row - plan->planned->rows] = row->window;
        for (int month = 0; month < plan->horizon; month++)
            hours += row_hours(plan->planned, row, month);
    }
    json_t *rent = section(plan, "rent");
    double a_month =
        number_or(rent, "egress_tb_per_month", 0) * number_or(rent, "egress_per_tb", 0) +
        number_or(rent, "ops_labor_per_month", 0);
    double months =
        scalar_union_length(windows, plan->planned->row_count, (span){0, plan->horizon});
    return hours > 0 ? a_month / (hours / months) : 0;
}

static void cost_rows(scalar_ledger *ledger, int month, const scalar_work *work, double overhead) {
    const scalar_plan *plan = ledger->plan;
    EACH_ROW(row, plan) {
        double hours = row_hours(plan, row, month), served = work->served[row - plan->rows];
        double contracted = work->contracted[row - plan->rows];
        double rent = row_rent(plan, row, month, hours - served - contracted);
        scalar_expense(ledger, row->owned ? OTHER : RENTED_ROWS, month, rent);
        scalar_expense(ledger, OTHER, month, overhead * (hours - served));
        ledger->gpu_rent[month] += rent;
        ledger->discounted_hours += hours * scalar_discount(plan, month + 1);
        ledger->served_hours += served;
        ledger->contracted_hours += contracted;
    }
}

static double housing(const scalar_plan *plan, const scalar_holding *holding, int month,
                      double busy) {
    json_t *own = section(plan, "own");
    double node_months = holding->nodes * overlap(holding->window, month);
    double kw = number_or(gpu_class(plan, holding->gpu), "node_kw", 0);
    double idle_power = number_or(own, "idle_power", 0.3);
    double kwh = kw * number_or(own, "pue", 1) * HOURS_A_MONTH *
                 (idle_power * node_months + (1 - idle_power) * busy);
    return node_months * kw * number_or(own, "hosting_per_kw_month", 0) +
           kwh * number_or(own, "electricity_per_kwh", 0) +
           node_months * number_or(own, "network_per_node_month", 0);
}

static void cost_site(scalar_ledger *ledger, int month, const scalar_work *work) {
    const scalar_plan *plan = ledger->plan;
    json_t *own = section(plan, "own");
    double inflation = compounded(number_or(own, "inflation", 0), month);
    g_autofree span *in_service = g_new(span, plan->holding_count + 1);
    size_t count = 0;
    EACH_HOLDING(holding, plan) {
        if (holding->kind == CONTRACT || holding->nodes <= 0)
            continue;
        in_service[count++] = holding->window;
        double busy = work->busy[holding - plan->holdings];
        scalar_expense(ledger, holding->kind == ORDER ? PURCHASE : OTHER, month,
                       housing(plan, holding, month, busy) * inflation);
    }
    double once = number_or(own, "internet_per_month", 0) +
                  number_or(own, "ops_labor_per_month", 0) +
                  number_or(own, "remote_hands_per_month", 0);
    double open = scalar_union_length(in_service, count, (span){month, month + 1});
    scalar_expense(ledger, PURCHASE, month, once * open * inflation);
}

static void cost_shared(scalar_ledger *ledger, int month) {
    const scalar_plan *plan = ledger->plan;
    json_t *storage = section(plan, "storage");
    double stored =
        number_or(storage, "hot_tb", 0) * number_or(storage, "hot_per_tb_month", 0) +
        number_or(storage, "object_tb", 0) * number_or(storage, "object_per_tb_month", 0);
    scalar_expense(ledger, SHARED, month, stored * overlap((span){0, plan->exit}, month));
    EACH_ROW(row, plan) {
        if (row->cpu_bill > 0)
            scalar_expense(ledger, SHARED, month,
                           row->cpu_bill * overlap(scalar_row_window(plan, row), month) /
                               length_of(row->window));
    }
}

static bool falls_on(const scalar_plan *plan, json_t *extra) {
    const char *whose = word_or(extra, "for", NULL);
    const scalar_holding *earliest = scalar_first(plan, ORDER);
    if (same(whose, "own"))
        return earliest &&
               (scalar_first_placed(plan) || number_or(extra, "month", 0) < earliest->month);
    return same(whose, "rent") ? !earliest : same(whose, plan->name) || same(whose, "all");
}

// The share of a loan's payment that is interest on what the payments still to come are worth.
static double interest_share(json_t *loan, double payments_left) {
    double rate = number_or(loan, "apr", 0) / 12;
    return rate > 0 ? rate * ((1 - pow(1 + rate, -payments_left)) / rate) : 0;
}

static void cost_extras(scalar_ledger *ledger, int month) {
    double credits = 0;
    json_t *extra = NULL;
    size_t i = 0;
    json_array_foreach(section(ledger->plan, "extras"), i, extra) {
        if (!falls_on(ledger->plan, extra))
            continue;
        double start = number_or(extra, "month", 0);
        span window = {start, start + number_or(extra, "months", 1)};
        double amount = number_or(extra, "amount", 0) * overlap(window, month);
        if (amount < 0 && !flag(extra, "cash"))
            credits -= amount;
        else if (amount < 0 || !same(word_or(extra, "for", NULL), "all"))
            scalar_expense(ledger, amount > 0 ? PURCHASE : OTHER, month, amount);
        else if (!json_object_get(extra, "apr"))
            scalar_expense(ledger, SHARED, month, amount);
        else if (amount > 0) {
            scalar_pay(ledger, SHARED, month, amount);
            scalar_deduct(ledger, SHARED, month,
                          amount * interest_share(extra, window.end - month));
        }
    }
    scalar_expense(ledger, OTHER, month, -fmin(credits, ledger->gpu_rent[month]));
}

// Contracts must be in the ledger already, since credits can be spent on them.
void scalar_cost_months(scalar_ledger *ledger) {
    const scalar_plan *plan = ledger->plan;
    double overhead = overhead_per_cloud_hour(plan);
    for (int month = 0; month < plan->horizon; month++) {
        g_autofree double *busy = g_new0(double, plan->holding_count + 1);
        scalar_work work = {.busy = busy};
        scalar_dispatch(plan, month, &work);
        cost_rows(ledger, month, &work, overhead);
        cost_site(ledger, month, &work);
        cost_shared(ledger, month);
        cost_extras(ledger, month);
    }
}
