// From the options' totals to the outcomes and the gate.
#pragma once

#include "tco/model/desk.h"

LANES_INLINE void put(bg_columns to, int column, const strip x) {
    if (column != BG_NO_OUTPUT)
        EACH (v)
            store(bg_column(to, (size_t)column) + (size_t)v * LANES, x[v]);
}

LANES_INLINE lanes one_if(lane_test happens) {
    return when(happens, all(1));
}

LANES_INLINE lanes cost_of(const totals *sum, int v) {
    return sum->own_cost[v] + sum->shared_cost[v];
}

LANES_INLINE lanes quotient(lanes top, lanes bottom) {
    return choose(below(all(0), bottom), top / bottom, all(NAN));
}

// Options that tie share the plan.
LANES_INLINE void put_cheapest(const desk *d, bg_columns to) {
    const size_t count = d->scenario->option_count;
    strip cheapest, tied = {0}, share, won;
    EACH (v)
        cheapest[v] = all(INFINITY);
    for (size_t i = 0; i < count; i++)
        EACH (v)
            cheapest[v] = least(cheapest[v], cost_of(&d->totals[i], v));
    EACH (v)
        cheapest[v] += BG_ROUNDING * magnitude(cheapest[v]);
    for (size_t i = 0; i < count; i++)
        EACH (v)
            tied[v] = add_when(at_most(cost_of(&d->totals[i], v), cheapest[v]), tied[v], all(1));
    EACH (v)
        share[v] = any(below(all(1), tied[v])) ? 1 / tied[v] : all(1);
    for (size_t i = 0; i < count; i++) {
        EACH (v)
            won[v] = when(at_most(cost_of(&d->totals[i], v), cheapest[v]), share[v]);
        put(to, d->costing->outputs.of_option[i][BG_CHEAPEST], won);
    }
}

LANES_INLINE void put_option(const desk *d, size_t option, bg_columns to) {
    totals *sum = &d->totals[option];
    const int *column = d->costing->outputs.of_option[option];
    strip cost, hourly, runs_out;
    EACH (v) {
        cost[v] = cost_of(sum, v);
        hourly[v] = quotient(sum->own_cost[v], sum->used_hours[v]);
    }
    put(to, column[BG_COST], cost);
    put(to, column[BG_CASH_OUT], sum->cash_out);
    put(to, column[BG_RESALE], sum->resale);
    put(to, column[BG_COST_PER_GPU_HOUR], hourly);
    put(to, column[BG_FLEET_UTILIZATION], sum->utilization);
    if (column[BG_COST_PER_H100_HOUR] != BG_NO_OUTPUT) {
        EACH (v)
            hourly[v] = quotient(sum->own_cost[v], sum->h100_hours[v]);
        put(to, column[BG_COST_PER_H100_HOUR], hourly);
    }
    if (d->scenario->has_company) {
        EACH (v)
            runs_out[v] = one_if(below(sum->runway[v], all(INFINITY)));
        put(to, column[BG_RUNWAY], sum->runway);
        put(to, column[BG_RUNS_OUT], runs_out);
    }
}

static void put_options(const desk *d, bg_columns to) {
    for (size_t i = 0; i < d->scenario->option_count; i++)
        put_option(d, i, to);
    put_cheapest(d, to);
}

// The number of months after which the candidate is never again behind. Positions may leave the
// work out, so the capex stands for their size where they meet.
LANES_INLINE void find_payback(const desk *d, const totals *candidate, const totals *rival,
                               strip payback) {
    strip allowed, last_behind = {0};
    EACH (v)
        allowed[v] = BG_SLACK * candidate->capex[v] + (candidate->noise[v] + rival->noise[v]);
    strip *ours = candidate->position ? candidate->position : d->nothing;
    for (long m = 0; m < d->months; m++) {
        strip limit;
        EACH (v)
            limit[v] = allowed[v];
        if (rival->position)
            EACH (v)
                limit[v] += rival->position[m][v];
        EACH (v)
            last_behind[v] = choose(below(limit[v], ours[m][v]), d->month[m + 1], last_behind[v]);
    }
    EACH (v)
        payback[v] =
            choose(below(last_behind[v], d->month[d->months]), last_behind[v] + 1, all(INFINITY));
}

LANES_INLINE lanes stake_of(const totals *candidate, int v) {
    return unless_noise(candidate->own_cost[v] - candidate->rented_rows[v],
                        candidate->noise[v] + BG_ROUNDING * candidate->rented_rows[v]);
}

// Options that do the same thing may add it up in another order. Neither is then the cheaper.
LANES_INLINE lanes saving_of(const totals *candidate, const totals *rival, int v) {
    return unless_noise(cost_of(rival, v) - cost_of(candidate, v),
                        candidate->noise[v] + BG_ROUNDING * cost_of(candidate, v));
}

LANES_INLINE void put_gate(const desk *d, const bg_contest *contest,
                           const lanes *const measured[BG_GATE_LINE_COUNT], bg_columns to) {
    strip holds, all_hold;
    EACH (v)
        all_hold[v] = all(1);
    for (bg_gate_line line = 0; line < BG_GATE_LINE_COUNT; line++) {
        const bg_threshold *threshold = &d->costing->thresholds[line];
        if (!threshold->applies)
            continue;
        EACH (v) {
            const lanes edge = all(threshold->edge), x = measured[line][v];
            holds[v] = one_if(threshold->is_floor ? at_most(edge, x) : at_most(x, edge));
            all_hold[v] *= holds[v];
        }
        put(to, contest->holds[line], holds);
        if (BG_ITEMIZE && contest == d->costing->outputs.against)
            d->ledger->gate_values[line] = measured[line][0][0];
    }
    put(to, contest->all_hold, all_hold);
}

static void put_contest(const desk *d, size_t rival, bg_columns to) {
    const bg_outputs *columns = &d->costing->outputs;
    const bg_contest *contest = &columns->against[rival];
    const bg_gate *gate = &d->scenario->gate;
    const bg_option *option = &d->scenario->options[gate->candidate];
    const totals *candidate = &d->totals[gate->candidate], *other = &d->totals[gate->rivals[rival]];
    const lanes *order =
        d->value[option->has_fleet ? option->terms.at[BG_F_ORDER_MONTH] : BG_ABSENT];

    strip saving, cheaper, ratio, payback, no_payback, wait, cost;
    find_payback(d, candidate, other, payback);
    EACH (v) {
        saving[v] = saving_of(candidate, other, v);
        cheaper[v] = one_if(below(all(0), saving[v]));
        ratio[v] = 1 + quotient(saving[v], stake_of(candidate, v));
        no_payback[v] = one_if(equal(payback[v], all(INFINITY)));
        wait[v] = payback[v] - order[v];
        cost[v] = cost_of(candidate, v);
    }
    put(to, contest->saving, saving);
    put(to, contest->cheaper, cheaper);
    if (rival == 0) {
        put(to, columns->ratio, ratio);
        put(to, columns->payback, payback);
        put(to, columns->no_payback, no_payback);
    }
    const lanes *const measured[BG_GATE_LINE_COUNT] = {
        [BG_RATIO_LINE] = ratio,
        [BG_PAYBACK_LINE] = wait,
        [BG_UTILIZATION_LINE] = candidate->utilization,
        [BG_RUNWAY_LINE] = candidate->runway,
        [BG_CAPEX_LINE] = candidate->capex,
        [BG_COST_LINE] = cost,
    };
    put_gate(d, contest, measured, to);
}
