// From the options' totals to the outcomes and the gate.
#pragma once

#include "tco/model/desk.h"

LANES_INLINE void put(bg_columns outputs, int column, lanes x) {
    if (column != BG_NO_OUTPUT)
        store(bg_column(outputs, (size_t)column), x);
}

LANES_INLINE void put_event(bg_columns outputs, int column, lane_test happens) {
    put(outputs, column, when(happens, all(1)));
}

LANES_INLINE lanes cost_of(const totals *sum) {
    return sum->own_cost + sum->shared_cost;
}

LANES_INLINE lanes quotient(lanes top, lanes bottom) {
    return choose(below(all(0), bottom), top / bottom, all(NAN));
}

LANES_INLINE lanes utilization_of(const desk *d, size_t option) {
    const totals *sum = &d->totals[option];
    if (!d->scenario->options[option].has_fleet)
        return all(0);
    return when(below(all(0), sum->capacity), sum->served / sum->capacity);
}

static void put_options(const desk *d, bg_columns outputs) {
    const size_t count = d->scenario->option_count;
    lanes cheapest = all(INFINITY), tied = all(0);
    for (size_t i = 0; i < count; i++)
        cheapest = least(cheapest, cost_of(&d->totals[i]));
    cheapest += BG_ROUNDING * magnitude(cheapest);
    for (size_t i = 0; i < count; i++)
        tied = add_when(at_most(cost_of(&d->totals[i]), cheapest), tied, all(1));
    lanes share = any(below(all(1), tied)) ? 1 / tied : all(1);

    for (size_t i = 0; i < count; i++) {
        const totals *sum = &d->totals[i];
        const int *column = d->costing->outputs.of_option[i];
        put(outputs, column[BG_COST], cost_of(sum));
        put(outputs, column[BG_CASH_OUT], sum->cash_out);
        put(outputs, column[BG_RESALE], sum->resale);
        put(outputs, column[BG_COST_PER_GPU_HOUR], quotient(sum->own_cost, sum->used_hours));
        put(outputs, column[BG_FLEET_UTILIZATION], utilization_of(d, i));
        if (column[BG_COST_PER_H100_HOUR] != BG_NO_OUTPUT)
            put(outputs, column[BG_COST_PER_H100_HOUR], quotient(sum->own_cost, sum->h100_hours));
        put(outputs, column[BG_RUNWAY], sum->runway);
        put(outputs, column[BG_CHEAPEST], when(at_most(cost_of(sum), cheapest), share));
        put_event(outputs, column[BG_RUNS_OUT], below(sum->runway, all(INFINITY)));
    }
}

// The number of months after which the candidate is never again behind.
LANES_INLINE lanes payback_month(const desk *d, const totals *candidate, const totals *rival) {
    const lanes noise = candidate->noise + rival->noise;
    lanes last_behind = all(0);

#pragma GCC unroll 4
    for (long m = 0; m < d->months; m++) {
        lanes allowed = rival->position[m] * (1 + BG_SLACK) + noise;
        last_behind = choose(below(allowed, candidate->position[m]), d->month[m + 1], last_behind);
    }
    return choose(below(last_behind, d->month[d->months]), last_behind + 1, all(INFINITY));
}

LANES_INLINE lanes stake_of(const totals *candidate) {
    return unless_noise(candidate->own_cost - candidate->rented_rows,
                        candidate->noise + BG_ROUNDING * candidate->rented_rows);
}

// Options that do the same thing may add it up in another order. Neither is then the cheaper.
LANES_INLINE lanes saving_of(const totals *candidate, const totals *rival) {
    return unless_noise(cost_of(rival) - cost_of(candidate),
                        candidate->noise + BG_ROUNDING * cost_of(candidate));
}

static void put_contest(const desk *d, size_t rival, bg_columns outputs) {
    const bg_outputs *columns = &d->costing->outputs;
    const bg_contest *contest = &columns->against[rival];
    const bg_gate *gate = &d->scenario->gate;
    const bg_option *option = &d->scenario->options[gate->candidate];
    const totals *candidate = &d->totals[gate->candidate], *other = &d->totals[gate->rivals[rival]];

    lanes saving = saving_of(candidate, other);
    lanes payback = payback_month(d, candidate, other);
    lanes order = option->has_fleet ? field(d, &option->terms, BG_F_ORDER_MONTH) : all(0);
    const lanes measured[BG_GATE_LINE_COUNT] = {
        [BG_RATIO_LINE] = 1 + quotient(saving, stake_of(candidate)),
        [BG_PAYBACK_LINE] = payback - order,
        [BG_UTILIZATION_LINE] = load(
            bg_column(outputs, (size_t)columns->of_option[gate->candidate][BG_FLEET_UTILIZATION])),
        [BG_RUNWAY_LINE] = candidate->runway,
        [BG_CAPEX_LINE] = candidate->capex,
        [BG_COST_LINE] = cost_of(candidate),
    };
    lane_test all_hold = equal(all(0), all(0));
    for (bg_gate_line line = 0; line < BG_GATE_LINE_COUNT; line++) {
        const bg_threshold *threshold = &d->costing->thresholds[line];
        if (!threshold->applies)
            continue;
        lane_test holds = threshold->is_floor ? at_most(all(threshold->edge), measured[line])
                                              : at_most(measured[line], all(threshold->edge));
        all_hold &= holds;
        put_event(outputs, contest->holds[line], holds);
        if (BG_ITEMIZE && rival == 0)
            d->ledger->gate_values[line] = measured[line][0];
    }
    put(outputs, contest->saving, saving);
    put_event(outputs, contest->cheaper, below(all(0), saving));
    put_event(outputs, contest->all_hold, all_hold);
    if (rival == 0) {
        put(outputs, columns->ratio, measured[BG_RATIO_LINE]);
        put(outputs, columns->payback, payback);
        put_event(outputs, columns->no_payback, equal(payback, all(INFINITY)));
    }
}
