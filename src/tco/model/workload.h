// The work with every hour rented on demand, and the costs that every option shares.
#pragma once

#include "tco/model/curves.h"
#include "tco/model/demand.h"
#include "tco/model/window.h"

LANES_INLINE window window_of_row(desk *d, size_t row) {
    const shape *self = &d->work.shapes[row];
    return window_of(d, self->start, least(self->end, d->work.exit));
}

LANES_INLINE void book_rent(const desk *d, size_t row, bg_line line, long m, lanes amount) {
    book(d, line, m, amount);
    if (BG_ITEMIZE) {
        bg_row_account *account = &d->account->rows[row];
        *(line == BG_LINE_BURST ? &account->burst_rent : &account->rent) +=
            (amount * month_weight(d, m))[0];
    }
}

static void book_hours(const desk *d, size_t index, const window *time) {
    const bg_row *row = &d->option->rows[index];
    bg_line line = row->owned             ? BG_LINE_BURST
                   : row->term == BG_SPOT ? BG_LINE_SPOT
                                          : BG_LINE_ON_DEMAND;
    for (long m = time->months.first; m < time->months.end_of_all; m++) {
        lanes hours = d->work.shapes[index].hourly * overlap(d, time->start, time->end, m);
        book_rent(d, index, line, m, hours * d->value[row->price] * d->index.at[m]);
        book(d, BG_LINE_OVERHEAD, m, hours * d->work.overhead_per_hour);
        d->account->rows[index].used_hours += hours[0];
        d->account->months[m].used_hours += hours[0];
    }
}

LANES_INLINE lanes on_demand_rent(const desk *d, long m, bool one_price) {
    return (one_price ? d->work.hours[m] * d->value[d->outline->price] : d->work.priced[m]) *
           d->index.at[m];
}

LANES_INLINE void add_row(desk *d, size_t index, spreading how) {
    const lanes hourly = d->work.shapes[index].hourly;
    const window time = window_of_row(d, index);
    spread(d, d->work.hours, hourly, &time, how);
    if (!d->outline->price)
        spread(d, d->work.priced, hourly * d->value[d->option->rows[index].price], &time, how);
    if (BG_ITEMIZE)
        book_hours(d, index, &time);
}

// Undefined if some class has no H100 equivalent.
static lanes h100_hours(desk *d) {
    clear_months(d->weighted, 0, d->months);
    for (size_t i = 0; i < d->option->row_count; i++) {
        size_t gpu_class = d->option->rows[i].gpu_class;
        if (!d->option->classes[gpu_class].fields.at[BG_F_H100_EQUIVALENT])
            return all(NAN);
        const window time = window_of_row(d, i);
        spread(d, d->weighted, d->work.shapes[i].hourly * h100_equivalent(d, gpu_class), &time,
               ADDING);
    }
    return present_value(d, d->weighted);
}

LANES_INLINE void fill_shared(desk *d) {
    window time = window_of(d, all(0), d->work.exit);
    if (!BG_ITEMIZE && d->work.shared_by == d->option)
        return;
    d->work.shared_by = d->outline->steady_shared ? d->option : NULL;
    const lanes storage = term(d, BG_F_HOT_TB) * term(d, BG_F_HOT_PRICE) +
                          term(d, BG_F_OBJECT_TB) * term(d, BG_F_OBJECT_PRICE);

    spread(d, d->work.shared, storage, &time, REPLACING);
    book_spread(d, BG_LINE_STORAGE, storage, &time, NULL);
    for (size_t i = 0; i < d->option->row_count; i++) {
        const bg_row *row = &d->option->rows[i];
        if (row->kind != BG_PREPROCESSING)
            continue;
        lanes bill = stream_hours(d, row) * field(d, &row->fields, BG_F_CORE_HOURS) *
                     field(d, &row->fields, BG_F_CORE_PRICE);
        lanes monthly = bill / (field(d, &row->fields, BG_F_DAYS) * (24 / BG_HOURS_PER_MONTH));
        time = window_of_row(d, i);
        spread(d, d->work.shared, monthly, &time, ADDING);
        book_spread(d, BG_LINE_CPU, monthly, &time, NULL);
    }
}

// The flags are constants where this is called, so each case gets a loop with no waste.
LANES_INLINE void add_up_work(desk *d, bool discounted, bool one_price) {
    const workload work = d->work;
    lanes *restrict paid_by = work.paid;
    lanes used = all(0), cost = all(0), shared = all(0), paid = all(0);
    const lanes price = d->value[d->outline->price], *index = d->index.at,
                *weights = d->discount.at + 1;
    const long months = d->months;
#pragma GCC unroll 2
    for (long m = 0; m < months; m++) {
        lanes weight = discounted ? weights[m] : all(1);
        lanes cloud = one_price
                          ? work.hours[m] * (price * index[m] + work.overhead_per_hour)
                          : work.priced[m] * index[m] + work.hours[m] * work.overhead_per_hour;
        used += work.hours[m] * weight;
        cost += cloud * weight;
        shared += work.shared[m] * weight;
        paid_by[m] = paid = discounted ? paid + (cloud + work.shared[m]) : cost + shared;
    }
    d->work.used_hours = used;
    d->work.cost = cost;
    d->work.shared_cost = shared;
}

static void cost_work(desk *d) {
    const bg_option *option = d->option;
    d->work.paid = d->sum->work_paid;

    d->work.exit = d->month[d->months];
    if (option->terms.at[BG_F_EXIT_MONTH])
        d->work.exit = least(d->work.exit, term(d, BG_F_EXIT_MONTH));
    d->work.overhead_per_hour =
        (term(d, BG_F_EGRESS_TB) * term(d, BG_F_EGRESS_PRICE) + term(d, BG_F_RENT_LABOR)) *
        (option->usual_hours > 0 ? 1 / option->usual_hours : 0);
    fill_growth(d, &d->discount, BG_F_DISCOUNT_RATE, -1);
    fill_index(d);
    shape_rows(d);
    if (BG_ITEMIZE)
        note_shapes(d, d->account->rows);

    add_row(d, 0, REPLACING);
    for (size_t i = 1; i < option->row_count; i++)
        add_row(d, i, ADDING);
    fill_shared(d);
    bool discounted = d->outline->discounted;
    if (d->outline->price)
        discounted ? add_up_work(d, true, true) : add_up_work(d, false, true);
    else
        discounted ? add_up_work(d, true, false) : add_up_work(d, false, false);
    if (d->costing->outputs.of_option[0][BG_COST_PER_H100_HOUR] != BG_NO_OUTPUT)
        d->work.h100_hours = h100_hours(d);
}
