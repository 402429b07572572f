// From the options' books to the outcomes and the gate.
#pragma once

#include "tco/model/portfolio.h"

// The candidate against one rival.
typedef struct {
    const portfolio *candidate, *rival;
    strip last_behind; // the months up to the end of the last one in which it was
} contest;

LANES_INLINE void compare_positions(contest *self, int m) {
    EACH (v) {
        const lanes theirs = self->rival->position[v];
        const lanes limit = fused(magnitude(theirs), all(BG_SLACK), theirs);
        self->last_behind[v] =
            choose(below(limit, self->candidate->position[v]), all(m + 1), self->last_behind[v]);
    }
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
static void put_cheapest(const bg_outputs *columns, const portfolio *options, size_t count,
                         bg_columns to) {
    strip cheapest, tied = {0}, share, won;
    fill(cheapest, INFINITY);
    for (size_t i = 0; i < count; i++)
        EACH (v)
            cheapest[v] = least(cheapest[v], total_cost(&options[i].books, v));
    EACH (v)
        cheapest[v] += tie_margin(cheapest[v]);
    for (size_t i = 0; i < count; i++)
        EACH (v)
            tied[v] += one_if(at_most(total_cost(&options[i].books, v), cheapest[v]));
    EACH (v)
        share[v] = 1 / tied[v];
    for (size_t i = 0; i < count; i++) {
        EACH (v)
            won[v] = when(at_most(total_cost(&options[i].books, v), cheapest[v]), share[v]);
        put(to, columns->of_option[i][BG_CHEAPEST], won);
    }
}

LANES_INLINE lanes share_used(const strip hours, const strip capacity, int v) {
    return when(is_positive(capacity[v]), hours[v] / capacity[v]);
}

static void put_option(const int column[BG_MEASURE_COUNT], const portfolio *p, bg_columns to) {
    strip cost, unshared, cash, fleet_used, contracts_used, runs_out;
    EACH (v) {
        cost[v] = total_cost(&p->books, v);
        unshared[v] = unshared_cost(&p->books, v);
        cash[v] = cash_out(&p->books, v);
        fleet_used[v] = share_used(p->served_hours, p->owned_capacity, v);
        contracts_used[v] = share_used(p->contracted_hours, p->contracted_capacity, v);
        runs_out[v] = one_if(below(p->runway[v], all(INFINITY)));
    }
    put(to, column[BG_COST], cost);
    put(to, column[BG_CASH_OUT], cash);
    put(to, column[BG_RESALE], p->books.resale);
    put_quotient(to, column[BG_COST_PER_GPU_HOUR], unshared, p->world->used_hours);
    put(to, column[BG_FLEET_UTILIZATION], fleet_used);
    put_quotient(to, column[BG_COST_PER_H100_HOUR], unshared, p->world->used_h100_hours);
    put(to, column[BG_RUNWAY], p->runway);
    put(to, column[BG_NODES_BOUGHT], p->nodes_bought);
    put(to, column[BG_CONTRACT_UTILIZATION], contracts_used);
    put(to, column[BG_RUNS_OUT], runs_out);
}

LANES_INLINE lanes saving_of(const contest *self, int v) {
    const lanes ours = total_cost(&self->candidate->books, v);
    const lanes saving = total_cost(&self->rival->books, v) - ours;
    return when(below(tie_margin(ours), magnitude(saving)), saving);
}

LANES_INLINE lanes ratio_of(const portfolio *p, lanes saving, int v) {
    const books *money = &p->books;
    const bool has_fleet = p->in.option->has_fleet;
    const bool of_purchase = has_fleet && p->in.scenario->gate.stake == BG_OF_PURCHASE;
    const lanes stake = of_purchase ? money->cost[PURCHASE][v]
                        : has_fleet ? money->cost[PURCHASE][v] + money->cost[THE_REST][v]
                                    : unshared_cost(money, v);
    const lanes without_stake = choose(is_positive(p->nodes_bought[v]) & is_positive(saving),
                                       all(of_purchase ? INFINITY : NAN), all(NAN));
    return choose(is_positive(stake), 1 + saving / stake, without_stake);
}

LANES_INLINE void put_gate(const bg_costing *costing, const bg_contest *columns,
                           const lanes *const measured[BG_GATE_LINE_COUNT], bg_columns to) {
    strip holds, all_hold;
    fill(all_hold, 1);
    for (bg_gate_line line = 0; line < BG_GATE_LINE_COUNT; line++) {
        const bg_threshold *threshold = &costing->thresholds[line];
        if (!threshold->applies)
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
static void put_contest(const bg_costing *costing, const contest *self, size_t rival, bg_columns to,
                        bg_ledger *ledger) {
    const bg_outputs *columns = &costing->outputs;
    const portfolio *p = self->candidate;
    strip saving, cheaper, ratio, payback, no_payback, wait, utilization, cost;
    EACH (v) {
        const lane_test pays_back = below(self->last_behind[v], all(p->world->months));
        saving[v] = saving_of(self, v);
        cheaper[v] = one_if(is_positive(saving[v]));
        ratio[v] = ratio_of(p, saving[v], v);
        payback[v] = choose(pays_back, self->last_behind[v] + 1, all(INFINITY));
        no_payback[v] = 1 - one_if(pays_back);
        wait[v] = payback[v] - p->in.option->order_month;
        utilization[v] = share_used(p->served_hours, p->owned_capacity, v);
        cost[v] = total_cost(&p->books, v);
    }
    const lanes *const measured[BG_GATE_LINE_COUNT] = {
        [BG_RATIO_LINE] = ratio,
        [BG_PAYBACK_LINE] = wait,
        [BG_UTILIZATION_LINE] = utilization,
        [BG_RUNWAY_LINE] = p->runway,
        [BG_CAPEX_LINE] = p->capex,
        [BG_COST_LINE] = cost,
    };
    put(to, columns->against[rival].saving, saving);
    put(to, columns->against[rival].cheaper, cheaper);
    put_gate(costing, &columns->against[rival], measured, to);
    if (rival > 0)
        return;
    put(to, columns->ratio, ratio);
    put(to, columns->payback, payback);
    put(to, columns->no_payback, no_payback);
    for (bg_gate_line line = 0; ledger && line < BG_GATE_LINE_COUNT; line++)
        ledger->gate_values[line] = followed(measured[line]);
}
