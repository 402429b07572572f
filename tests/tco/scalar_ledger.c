// The ways in which an amount counts: as cost, as cash, and against tax.
#include "scalar_plan.h"

double scalar_discount(const scalar_plan *plan, double time) {
    return compounded(number_or(plan->fields, "discount_rate", 0), -time);
}

// A cost that is not cash.
void scalar_charge(scalar_ledger *ledger, cost_group group, double time, double amount) {
    ledger->cost[group] += amount * scalar_discount(ledger->plan, time);
}

void scalar_pay_up_front(scalar_ledger *ledger, cost_group group, int month, double amount) {
    scalar_charge(ledger, group, month, amount);
    ledger->cash_out[month] += amount;
}

void scalar_pay(scalar_ledger *ledger, cost_group group, int month, double amount) {
    scalar_charge(ledger, group, month + 1, amount);
    ledger->cash_out[month] += amount;
}

static double tax_rate(const scalar_plan *plan) {
    return number_or(section(plan, "tax"), "rate", 0);
}

// m′
static int settled_in(const scalar_plan *plan, int month) {
    return (int)fmax(month, ceil(number_or(section(plan, "tax"), "from_month", 0) - SLACK));
}

void scalar_deduct(scalar_ledger *ledger, cost_group group, int month, double amount) {
    int settled = settled_in(ledger->plan, month);
    if (settled < ledger->plan->horizon)
        scalar_pay(ledger, group, settled, -tax_rate(ledger->plan) * amount);
}

void scalar_expense(scalar_ledger *ledger, cost_group group, int month, double amount) {
    scalar_pay(ledger, group, month, amount);
    scalar_deduct(ledger, group, month, amount);
}

void scalar_sell(scalar_ledger *ledger, cost_group group, double time, double proceeds,
                 double basis_left) {
    const scalar_plan *plan = ledger->plan;
    double credit = proceeds * scalar_discount(plan, time);
    int settled = settled_in(plan, (int)fmax(0, ceil(time - SLACK) - 1));
    if (settled < plan->horizon)
        credit -= tax_rate(plan) * (proceeds - basis_left) * scalar_discount(plan, settled + 1);
    ledger->resale += credit;
    ledger->cost[group] -= credit;
    if (time < plan->horizon)
        ledger->proceeds[(int)fmax(0, ceil(time) - 1)] += proceeds;
}
