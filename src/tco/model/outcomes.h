// From the options' books to the outcomes and the gate.
#pragma once

#include "tco/model/portfolio.h"

// Credits can pay all of the rent, and the two are added up apart. What that leaves is rounding.
LANES_INLINE lanes net_of_credits(const totals *sum, lanes amount, int v) {
    return when(below(BG_ROUNDING * magnitude(sum->credits[v]), magnitude(amount)), amount);
}

LANES_INLINE lanes unshared_cost(const totals *sum, int v) {
    const strip *cost = sum->books.cost;
    return net_of_credits(sum, cost[RENTED_ROWS][v] + cost[PURCHASE][v] + cost[THE_REST][v], v);
}

LANES_INLINE lanes total_cost(const totals *sum, int v) {
    return unshared_cost(sum, v) + sum->books.cost[SHARED][v];
}

LANES_INLINE void put(bg_columns to, int column, const strip x) {
    if (column != BG_NO_OUTPUT)
        EACH (v)
            store(bg_column(to, (size_t)column) + (size_t)v * LANES, x[v]);
}

LANES_INLINE lanes one_if(lane_test happens) {
    return when(happens, all(1));
}

LANES_INLINE void put_quotient(bg_columns to, int column, const strip top, const strip bottom) {
    strip x;
    if (column == BG_NO_OUTPUT)
        return;
    EACH (v)
        x[v] = choose(is_positive(bottom[v]), top[v] / bottom[v], all(NAN));
    put(to, column, x);
}

// Options that do the same thing may add it up in another order. Neither is then the cheaper.
LANES_INLINE lanes tie_margin(lanes cost) {
    return BG_ROUNDING * magnitude(cost);
}

// Options that tie share the plan.
static void put_cheapest(const bg_outputs *columns, const totals *options, size_t count,
                         bg_columns to) {
    strip cheapest, tied = {0}, share, won;
    fill(cheapest, INFINITY);
    for (size_t i = 0; i < count; i++)
        EACH (v)
            cheapest[v] = least(cheapest[v], total_cost(&options[i], v));
    EACH (v)
        cheapest[v] += tie_margin(cheapest[v]);
    for (size_t i = 0; i < count; i++)
        EACH (v)
            tied[v] += one_if(at_most(total_cost(&options[i], v), cheapest[v]));
    EACH (v)
        share[v] = 1 / tied[v];
    for (size_t i = 0; i < count; i++) {
        EACH (v)
            won[v] = when(at_most(total_cost(&options[i], v), cheapest[v]), share[v]);
        put(to, columns->of_option[i][BG_CHEAPEST], won);
    }
}

LANES_INLINE lanes share_used(const strip hours, const strip capacity, int v) {
    return when(is_positive(capacity[v]), hours[v] / capacity[v]);
}

static void put_option(const int column[BG_MEASURE_COUNT], const totals *sum, bg_columns to) {
    strip cost, unshared, cash, fleet_used, contracts_used, runs_out;
    EACH (v) {
        cost[v] = total_cost(sum, v);
        unshared[v] = unshared_cost(sum, v);
        cash[v] = net_of_credits(sum, sum->books.cash_out[v], v);
        fleet_used[v] = share_used(sum->served_hours, sum->owned_hours, v);
        contracts_used[v] = share_used(sum->contracted_hours, sum->contract_hours, v);
        runs_out[v] = one_if(below(sum->runway[v], all(INFINITY)));
    }
    put(to, column[BG_COST], cost);
    put(to, column[BG_CASH_OUT], cash);
    put(to, column[BG_RESALE], sum->books.resale);
    put_quotient(to, column[BG_COST_PER_GPU_HOUR], unshared, sum->used_hours);
    put(to, column[BG_FLEET_UTILIZATION], fleet_used);
    put_quotient(to, column[BG_COST_PER_H100_HOUR], unshared, sum->used_h100_hours);
    put(to, column[BG_RUNWAY], sum->runway);
    put(to, column[BG_NODES_BOUGHT], sum->nodes_bought);
    put(to, column[BG_CONTRACT_UTILIZATION], contracts_used);
    put(to, column[BG_RUNS_OUT], runs_out);
}

// The number of months after which the candidate is never again behind. Only the gap between the
// two is followed, so the capex stands for their size where they meet.
LANES_INLINE void find_payback(const totals *candidate, const totals *rival, int months,
                               strip payback) {
    strip allowed, paid_more = {0}, last_behind = {0};
    EACH (v)
        allowed[v] =
            BG_SLACK * candidate->capex[v] +
            BG_ROUNDING * (magnitude(rival->books.cash_out[v]) + magnitude(rival->credits[v]));
    for (int m = 0; m < months; m++) {
        strip behind;
        EACH (v)
            behind[v] = paid_more[v] += candidate->books.cash[m][v] - rival->books.cash[m][v];
        if (candidate->deferred)
            EACH (v)
                behind[v] += candidate->deferred[m][v];
        if (rival->deferred)
            EACH (v)
                behind[v] -= rival->deferred[m][v];
        EACH (v)
            last_behind[v] = most(last_behind[v], when(below(allowed[v], behind[v]), all(m + 1)));
    }
    EACH (v)
        payback[v] = choose(below(last_behind[v], all(months)), last_behind[v] + 1, all(INFINITY));
}

LANES_INLINE lanes saving_of(const totals *candidate, const totals *rival, int v) {
    const lanes ours = total_cost(candidate, v);
    const lanes saving = total_cost(rival, v) - ours;
    return when(below(tie_margin(ours), magnitude(saving)), saving);
}

LANES_INLINE lanes ratio_of(const totals *sum, bg_stake choice, lanes saving, int v) {
    const books *money = &sum->books;
    const bool has_fleet = sum->option->has_fleet;
    const bool of_purchase = has_fleet && choice == BG_OF_PURCHASE;
    const lanes stake =
        of_purchase ? money->cost[PURCHASE][v]
        : has_fleet ? net_of_credits(sum, money->cost[PURCHASE][v] + money->cost[THE_REST][v], v)
                    : unshared_cost(sum, v);
    const lanes without_stake = choose(is_positive(sum->nodes_bought[v]) & is_positive(saving),
                                       all(of_purchase ? INFINITY : NAN), all(NAN));
    return choose(is_positive(stake), 1 + saving / stake, without_stake);
}

LANES_INLINE void put_gate(const bg_costing *costing, const bg_contest *columns,
                           const lanes *const measured[BG_GATE_LINE_COUNT], bg_columns to) {
    strip holds, all_hold;
    fill(all_hold, 1);
    for (bg_gate_line line = 0; line < BG_GATE_LINE_COUNT; line++) {
        const bg_threshold *threshold = &costing->thresholds[line];
        if (columns->holds[line] == BG_NO_OUTPUT)
            continue;
        EACH (v) {
            const lanes edge = all(threshold->edge), x = measured[line][v];
            holds[v] = one_if(threshold->is_floor ? at_most(edge, x) : at_most(x, edge));
            all_hold[v] *= holds[v];
        }
        put(to, columns->holds[line], holds);
    }
    put(to, columns->all_hold, all_hold);
}

// `ledger` is NULL unless plans are being itemized.
static void put_contest(const bg_costing *costing, const totals *options, const bg_contest *contest,
                        bg_columns to, bg_ledger *ledger) {
    const bg_outputs *columns = &costing->outputs;
    const bg_gate *gate = &costing->scenario->gate;
    const totals *sum = &options[contest->candidate], *other = &options[contest->rival];
    strip saving, cheaper, ratio, payback, no_payback, wait, utilization, cost;
    if (sum->books.cash)
        find_payback(sum, other, costing->scenario->months, payback);
    else
        fill(payback, NAN);
    EACH (v) {
        saving[v] = saving_of(sum, other, v);
        cheaper[v] = one_if(is_positive(saving[v]));
        ratio[v] = ratio_of(sum, gate->stake, saving[v], v);
        no_payback[v] = one_if(equal(payback[v], all(INFINITY)));
        wait[v] = at_least_0(payback[v] - sum->option->order_month);
        utilization[v] = share_used(sum->served_hours, sum->owned_hours, v);
        cost[v] = total_cost(sum, v);
    }
    const lanes *const measured[BG_GATE_LINE_COUNT] = {
        [BG_RATIO_LINE] = ratio,
        [BG_PAYBACK_LINE] = wait,
        [BG_UTILIZATION_LINE] = utilization,
        [BG_RUNWAY_LINE] = sum->runway,
        [BG_CAPEX_LINE] = sum->capex,
        [BG_COST_LINE] = cost,
    };
    put(to, contest->saving, saving);
    put(to, contest->cheaper, cheaper);
    put_gate(costing, contest, measured, to);
    if (contest > columns->against)
        return;
    put(to, columns->ratio, ratio);
    put(to, columns->payback, payback);
    put(to, columns->no_payback, no_payback);
    for (bg_gate_line line = 0; ledger && line < BG_GATE_LINE_COUNT; line++)
        ledger->gate_values[line] = followed(measured[line]);
}
