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

// The months [first, end) that a window touches in any lane. Skipping the others skips only
// zeros, so no plan's result depends on its neighbours.
typedef struct {
    int first, end;
} span;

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

// One option's running totals. Sums of money and of used hours are discounted.
typedef struct {
    lanes exit;
    lanes used_hours, h100_hours;
    lanes rented_rows; // what the rows that are not owned cost
    lanes own_cost, shared_cost;
    lanes cash_out, resale, proceeds, sold_at;
    lanes capex, served, capacity;
    lanes runway;
    lanes *position; // by month: cash paid so far, plus principal owed
} totals;

typedef struct {
    const bg_costing *costing;
    const bg_scenario *scenario;
    int months;
    lanes *value;  // by bg_ref
    lanes *shocks; // the price path's steps
    lanes *month;  // 0, 1, ... in every lane
    curve discount, inflation, index;
    totals *totals; // by option

    // For the option being costed.
    const bg_option *option;
    totals *sum;
    shape *shapes;
    // By month.
    lanes *rent, *rented_hours, *credits, *shared, *owed;
    lanes *cash; // all that is paid besides rent, cloud overhead and shared costs
    lanes *service, *asked, *asked_value, *busy_kwh;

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

LANES_INLINE lanes overlap(const desk *d, lanes start, lanes end, int m) {
    return most(least(end, d->month[m + 1]) - most(start, d->month[m]), all(0));
}

LANES_INLINE span span_of(const desk *d, lanes start, lanes end) {
    lanes horizon = d->month[d->months];
    double last = greatest_lane(least(end, horizon));
    return (span){(int)least_lane(least(start, horizon)), (int)last + (last > (int)last)};
}

// The amounts of month m fall at its end.
LANES_INLINE lanes month_weight(const desk *d, int m) {
    return d->discount.at[m + 1];
}

LANES_INLINE void clear_months(const desk *d, lanes *by_month) {
    for (int m = 0; m < d->months; m++)
        by_month[m] = all(0);
}

LANES_INLINE void book_at(const desk *d, bg_line line, int m, lanes amount, lanes weight) {
    if (BG_ITEMIZE) {
        d->account->months[m].lines[line] += amount[0];
        d->account->lines[line] += amount[0] * weight[0];
    }
}

LANES_INLINE void book(const desk *d, bg_line line, int m, lanes amount) {
    book_at(d, line, m, amount, month_weight(d, m));
}
