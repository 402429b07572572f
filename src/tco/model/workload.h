// The work with every hour rented on demand, and the costs that every option shares.
#pragma once

#include "tco/model/curves.h"
#include "tco/model/demand.h"
#include "tco/model/weights.h"

LANES_INLINE void find_row_window(desk *d, size_t row, window *time) {
    const shape *self = &d->work.shapes[row];
    EACH (v)
        set_ends(d, time, v, self->start[v], least(self->end[v], d->work.exit[v]));
    find_months(d, time);
}

LANES_INLINE lanes row_price(const desk *d, size_t row, int v) {
    return d->value[d->option->rows[row].price][v];
}

LANES_INLINE void book_rent(const desk *d, size_t row, bg_line line, long m, lanes amount) {
    book(d, line, m, amount);
    if (BG_ITEMIZE) {
        bg_row_account *account = &d->account->rows[row];
        *(line == BG_LINE_BURST ? &account->burst_rent : &account->rent) +=
            (amount * month_weight(d, m, 0))[0];
    }
}

static void book_hours(const desk *d, size_t index, const window *time) {
    const bg_row *row = &d->option->rows[index];
    bg_line line = row->owned             ? BG_LINE_BURST
                   : row->term == BG_SPOT ? BG_LINE_SPOT
                                          : BG_LINE_ON_DEMAND;
    for (long m = time->months.first; m < time->months.end_of_all; m++) {
        lanes hours = d->work.shapes[index].hourly[0] * booked_overlap(d, time, m);
        lanes rent = hours * row_price(d, index, 0) * d->index.at[m][0];
        book_rent(d, index, line, m, rent);
        book(d, BG_LINE_OVERHEAD, m, hours * d->work.overhead_per_hour[0]);
        book_cash(d, m, rent + hours * d->work.overhead_per_hour[0]);
        d->account->rows[index].used_hours += hours[0];
        d->account->months[m].used_hours += hours[0];
    }
}

LANES_INLINE lanes on_demand_rent(const desk *d, long m, int v) {
    const bg_ref price = d->outline->price;
    return (price ? d->work.hours[m][v] * d->value[price][v] : d->work.priced[m][v]) *
           d->index.at[m][v];
}

static void follow_row(const desk *d, size_t index, const window *time) {
    strip hourly;
    EACH (v)
        hourly[v] = d->work.shapes[index].hourly[v];
    spread(d, d->work.hours, hourly, time, ADDING);
    if (d->outline->price)
        return;
    EACH (v)
        hourly[v] *= row_price(d, index, v);
    spread(d, d->work.priced, hourly, time, ADDING);
}

LANES_INLINE void cost_rows(desk *d, bool discounted) {
    workload *work = &d->work;
    EACH (v)
        work->used_hours[v] = work->cost[v] = work->cash[v] = all(0);
    for (size_t i = 0; i < d->option->row_count; i++) {
        shape *row = &work->shapes[i];
        window time;
        weights sums;
        find_row_window(d, i, &time);
        weigh(d, &time, discounted, &sums);
        EACH (v) {
            const lanes rent = row->hourly[v] * row_price(d, i, v);
            const lanes overhead = row->hourly[v] * work->overhead_per_hour[v];
            row->used_hours[v] = row->hourly[v] * sums.discounted[v];
            row->rent[v] = rent * sums.both[v];
            work->used_hours[v] += row->used_hours[v];
            work->cost[v] += fused(overhead, sums.discounted[v], row->rent[v]);
            work->cash[v] += fused(overhead, time.end[v] - time.start[v], rent * sums.indexed[v]);
        }
        if (d->outline->follows_work)
            follow_row(d, i, &time);
        if (BG_ITEMIZE)
            book_hours(d, i, &time);
    }
}

// Undefined if some class has no H100 equivalent.
static void count_h100_hours(desk *d) {
    strip hours = {0};
    for (size_t i = 0; i < d->option->row_count; i++) {
        size_t gpu_class = d->option->rows[i].gpu_class;
        bool known = d->option->classes[gpu_class].fields.at[BG_F_H100_EQUIVALENT];
        EACH (v)
            hours[v] += known ? d->work.shapes[i].used_hours[v] * h100_equivalent(d, gpu_class, v)
                              : all(NAN);
    }
    EACH (v)
        d->work.h100_hours[v] = hours[v];
}

static void add_cpu_bill(desk *d, size_t index) {
    const bg_row *row = &d->option->rows[index];
    window time;
    strip monthly;
    find_row_window(d, index, &time);
    EACH (v) {
        lanes bill = stream_hours(d, row, v) * field(d, &row->fields, BG_F_CORE_HOURS, v) *
                     field(d, &row->fields, BG_F_CORE_PRICE, v);
        monthly[v] = bill / (field(d, &row->fields, BG_F_DAYS, v) * (24 / BG_HOURS_PER_MONTH));
    }
    spread(d, d->work.shared, monthly, &time, ADDING);
    book_spread(d, BG_LINE_CPU, monthly[0], &time, NULL);
}

static void cost_shared(desk *d) {
    window time;
    strip storage, cash = {0};
    EACH (v) {
        set_ends(d, &time, v, all(0), d->work.exit[v]);
        storage[v] = term(d, BG_F_HOT_TB, v) * term(d, BG_F_HOT_PRICE, v) +
                     term(d, BG_F_OBJECT_TB, v) * term(d, BG_F_OBJECT_PRICE, v);
    }
    find_months(d, &time);
    spread(d, d->work.shared, storage, &time, REPLACING);
    book_spread(d, BG_LINE_STORAGE, storage[0], &time, NULL);
    for (size_t i = 0; i < d->option->row_count; i++)
        if (d->option->rows[i].kind == BG_PREPROCESSING)
            add_cpu_bill(d, i);
    find_present_value(d, d->work.shared, d->work.shared_cost);
    for (long m = 0; m < d->months; m++) {
        EACH (v)
            cash[v] += d->work.shared[m][v];
        book_cash(d, m, d->work.shared[m][0]);
    }
    EACH (v)
        d->work.shared_cash[v] = cash[v];
    d->work.shared_by = BG_ITEMIZE ? NULL : d->outline->steady_shared;
}

static void follow_cash(const desk *d) {
    const workload *work = &d->work;
    strip paid = {0};
    for (long m = 0; m < d->months; m++) {
        EACH (v) {
            lanes others = fused(work->hours[m][v], work->overhead_per_hour[v], work->shared[m][v]);
            work->paid[m][v] = paid[v] += on_demand_rent(d, m, v) + others;
        }
    }
}

static void cost_work(desk *d) {
    const bg_option *option = d->option;
    const double per_usual_hour = option->usual_hours > 0 ? 1 / option->usual_hours : 0;
    d->work.paid = d->sum->work_paid;
    EACH (v) {
        d->work.exit[v] = option->terms.at[BG_F_EXIT_MONTH]
                              ? least(d->month[d->months], term(d, BG_F_EXIT_MONTH, v))
                              : d->month[d->months];
        d->work.overhead_per_hour[v] = (term(d, BG_F_EGRESS_TB, v) * term(d, BG_F_EGRESS_PRICE, v) +
                                        term(d, BG_F_RENT_LABOR, v)) *
                                       per_usual_hour;
    }
    fill_growth(d, &d->discount, BG_F_DISCOUNT_RATE, -1);
    fill_index(d);
    shape_rows(d);
    if (BG_ITEMIZE)
        note_shapes(d, d->account->rows);

    if (d->outline->follows_work) {
        clear_months(d->work.hours, 0, d->months);
        clear_months(d->work.priced, 0, d->outline->price ? 0 : d->months);
    }
    d->outline->discounted ? cost_rows(d, true) : cost_rows(d, false);
    if (d->work.shared_by && d->work.shared_by == d->outline->steady_shared)
        d->next_reach++; // the storage's window
    else
        cost_shared(d);
    if (d->outline->follows_work)
        follow_cash(d);
    if (d->costing->outputs.of_option[0][BG_COST_PER_H100_HOUR] != BG_NO_OUTPUT)
        count_h100_hours(d);
}
