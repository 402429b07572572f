// The cost model's working space. Every `lanes` holds one number for each of several plans, so
// the formulas read as they do in docs/model.md.
#pragma once

#include "base/lanes_math.h"
#include "tco/costing.h"

#include <math.h>

// The copy of the model that keeps a ledger follows the plan in its first lane.
#ifndef BG_ITEMIZE
#define BG_ITEMIZE 0
#endif

// A row in one plan. Its end is not yet cut at the exit.
typedef struct {
    lanes width, utilization, start, end;
    lanes hourly; // GPU-hours in a whole month
} shape;

// (1 + rate)^(m/12) or the price index for each month, kept while its fields stay the same.
typedef struct {
    lanes *at;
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
// it, so options with the same work share one. Sums of money and of hours are discounted.
typedef struct {
    lanes exit, overhead_per_hour;
    lanes used_hours, h100_hours, cost, shared_cost;
    shape *shapes;
    const bg_option *shared_by; // whose steady shared costs are in place, if any
    // By month. `priced` is hours times prices, if those differ; `paid` is cumulative.
    lanes *hours, *priced, *shared, *paid;
} workload;

// One option's totals.
typedef struct {
    lanes used_hours, h100_hours;
    lanes noise;       // the most that rounding leaves where changes cancel the on-demand rent
    lanes rented_rows; // what the rows that are not owned cost
    lanes own_cost, shared_cost;
    lanes cash_out, resale, proceeds, sold_at;
    lanes capex, served, capacity;
    lanes runway;
    const lanes *position;           // by month: cash paid so far, plus principal owed
    lanes *own_position, *work_paid; // room for it, and for the workload that the option starts
} totals;

typedef struct {
    const bg_costing *costing;
    const bg_scenario *scenario;
    int months;
    lanes *value;  // by bg_ref
    lanes *shocks; // the price path's steps
    lanes *month;  // 0, 1, ... in every lane
    curve discount, inflation, index;
    workload work;
    totals *totals; // by option
    reach *reaches, *next_reach;
    size_t reach_count, plans_since_reset;

    // For the option being costed.
    const bg_option *option;
    const bg_outline *outline;
    totals *sum;
    // By month. `change` is the option's cash less the workload's. `rent_change` is the part of it
    // that is GPU rent, kept only where there are extras, whose credits it limits.
    lanes *change, *rent_change, *owed;
    // Changes to the rent that move with the price index, before it, and those that do not.
    lanes *at_market, *locked_in;
    lanes *asked, *weighted, *credits;

    bg_ledger *ledger;
    bg_account *account;
} desk;

LANES_INLINE lanes field(const desk *d, const bg_record *record, bg_field_id id) {
    return d->value[record->at[id]];
}

LANES_INLINE lanes term(const desk *d, bg_field_id id) {
    return field(d, &d->option->terms, id);
}

// A field that is the same in every plan.
LANES_INLINE int setting(const desk *d, bg_field_id id) {
    return bg_choice(d->scenario, &d->option->terms, id);
}

LANES_INLINE lanes unless_noise(lanes amount, lanes noise) {
    return choose(below(magnitude(amount), noise), all(0), amount);
}

// The amounts of month m fall at its end.
LANES_INLINE lanes month_weight(const desk *d, long m) {
    return d->discount.at[m + 1];
}

LANES_INLINE void book_at(const desk *d, bg_line line, long m, lanes amount, lanes weight) {
    if (BG_ITEMIZE) {
        d->account->months[m].lines[line] += amount[0];
        d->account->lines[line] += amount[0] * weight[0];
    }
}

LANES_INLINE void book(const desk *d, bg_line line, long m, lanes amount) {
    book_at(d, line, m, amount, month_weight(d, m));
}
