// The cost model's working space.
#pragma once

#include "base/lanes_math.h"
#include "tco/costing.h"

#include <math.h>

// The copy of the model that keeps a ledger follows the plan in its first lane.
#ifndef BG_ITEMIZE
#define BG_ITEMIZE 0
#endif

// A strip holds one number for each of the plans in hand, as a few vectors. Whatever is the same
// for all plans, such as finding a field or choosing a formula, is then done once for the strip.
// Within EACH, the formulas read as they do in docs/model.md.
enum { VECTORS = BG_ITEMIZE ? 1 : 4 };
typedef lanes strip[VECTORS];
#define EACH(v) _Pragma("GCC unroll 4") for (int v = 0; v < VECTORS; v++)

// A row in each plan. Its end is not yet cut at the exit.
typedef struct {
    strip width, utilization, start, end;
    strip hourly;           // GPU-hours in a whole month
    strip used_hours, rent; // in all, on demand and discounted
} shape;

// (1 + rate)^(m/12) or the price index for each month, kept while its fields stay the same.
typedef struct {
    strip *at;
    bg_ref first_field, second_field;
    bool filled;
} curve;

// The months that a window touches, and those among them that it covers whole.
typedef struct {
    long first, first_whole, end_of_whole, end_of_all;
} month_range;

// Whole months between which a window has started and ended, in the plans seen lately.
typedef struct {
    double earliest_start, latest_start, earliest_end, latest_end;
    month_range months;
} reach;

// What the work would cost with every hour rented on demand. An option is this and its changes to
// it, so options with the same work share one. All but cash is discounted, hours too.
typedef struct {
    strip exit, overhead_per_hour;
    strip used_hours, h100_hours, cost, cash, shared_cost, shared_cash;
    shape *shapes;
    const bg_option *shared_by; // whose steady shared costs are in place, if anybody's
    // By month, where the outline follows the work. `priced` is hours times prices, if those
    // differ; `paid` is cumulative.
    strip *hours, *priced, *shared, *paid;
} workload;

// One option's totals.
typedef struct {
    strip used_hours, h100_hours;
    strip noise;       // the most that rounding leaves where changes cancel the on-demand rent
    strip rented_rows; // what the rows that are not owned cost
    strip own_cost, shared_cost;
    strip cash_out, resale, proceeds, sold_at;
    strip capex, served, capacity, utilization;
    strip runway;
    // By month: cash paid so far, plus principal owed. The work's part is left out unless the
    // outline counts it, and NULL stands for nothing at all.
    strip *position;
    strip *own_position, *work_paid; // room for it, and for the workload that the option starts
} totals;

typedef struct {
    workload work;
    const bg_costing *costing;
    const bg_scenario *scenario;
    long months;
    strip *value;      // by bg_ref
    bg_columns shocks; // the price path's steps
    lanes *month;      // 0, 1, ... in every lane
    strip *nothing;    // 0 in every month
    curve discount, inflation, index;
    totals *totals; // by option
    reach *reaches, *next_reach;
    size_t reach_count, plans_since_reset;

    // For the option being costed.
    const bg_option *option;
    const bg_outline *outline;
    totals *sum;
    // By month. `change` is the option's cash less the workload's. `rent_change` is the part of it
    // that is GPU rent, kept only where there are credits, which it limits.
    strip *change, *rent_change, *owed;
    strip *by_terms; // where spot and reserved terms put their changes
    strip *weighted; // the hours asked of a class, times their prices
    // Steps that follow each other share these, so that fewer months crowd the cache.
    strip *spare, *spare_position;

    bg_ledger *ledger;
    bg_account *account;
} desk;

LANES_INLINE lanes field(const desk *d, const bg_record *record, bg_field_id id, int v) {
    return d->value[record->at[id]][v];
}

LANES_INLINE lanes term(const desk *d, bg_field_id id, int v) {
    return field(d, &d->option->terms, id, v);
}

// A field that is the same in every plan.
LANES_INLINE int setting(const desk *d, bg_field_id id) {
    return bg_choice(d->scenario, &d->option->terms, id);
}

LANES_INLINE lanes unless_noise(lanes amount, lanes noise) {
    return choose(below(magnitude(amount), noise), all(0), amount);
}

// The amounts of month m fall at its end.
LANES_INLINE lanes month_weight(const desk *d, long m, int v) {
    return d->discount.at[m + 1][v];
}

LANES_INLINE void book_at(const desk *d, bg_line line, long m, lanes amount, lanes weight) {
    if (BG_ITEMIZE) {
        d->account->months[m].lines[line] += amount[0];
        d->account->lines[line] += amount[0] * weight[0];
    }
}

LANES_INLINE void book(const desk *d, bg_line line, long m, lanes amount) {
    book_at(d, line, m, amount, month_weight(d, m, 0));
}

LANES_INLINE void book_cash(const desk *d, long m, lanes amount) {
    if (BG_ITEMIZE)
        d->account->months[m].cash += amount[0];
}
