// How spot and reserved terms change the rent of the rows that are not owned.
#pragma once

#include "tco/model/workload.h"

LANES_INLINE void book_at_market(const desk *d, size_t row, bg_line line, lanes monthly,
                                 const window *time) {
    if (!BG_ITEMIZE)
        return;
    for (long m = time->months.first; m < time->months.end_of_all; m++)
        book_rent(d, row, line, m,
                  monthly * overlap(d, time->start, time->end, m) * d->index.at[m]);
}

static void rent_spot(desk *d, size_t index) {
    const lanes factor = (1 + term(d, BG_F_SPOT_WASTE)) * (1 - term(d, BG_F_SPOT_DISCOUNT));
    const lanes monthly =
        d->work.shapes[index].hourly * d->value[d->option->rows[index].price] * (factor - 1);
    const window time = window_of_row(d, index);
    spread(d, d->at_market, monthly, &time, ADDING);
    book_at_market(d, index, BG_LINE_SPOT, monthly, &time);
}

// Pays for the planned nodes, used or not, and takes back the on-demand rent of what they cover.
static void reserve(desk *d, size_t index) {
    const bg_row *row = &d->option->rows[index];
    const shape *self = &d->work.shapes[index];
    const lanes price = d->value[row->price];
    const lanes quote = row->reserved_price ? d->value[row->reserved_price]
                                            : price * (1 - term(d, BG_F_RESERVED_DISCOUNT));
    const lanes node_hours = gpus_per_node(d, row->gpu_class) * BG_HOURS_PER_MONTH;
    const lanes bill = row->planned_nodes * node_hours * quote;
    const lanes cover =
        least(self->width, all(row->planned_nodes)) * self->utilization * node_hours;
    const window covered = window_of(d, most(self->start, all(row->planned_start)),
                                     least(least(self->end, d->work.exit), all(row->planned_end)));
    spread(d, d->at_market, -cover * price, &covered, ADDING);
    book_at_market(d, index, BG_LINE_ON_DEMAND, -cover * price, &covered);

    const double from = MIN(row->planned_start, d->months), to = MIN(row->planned_end, d->months);
    const int reprice = setting(d, BG_F_REPRICE_MONTHS);
    lanes *restrict locked_in = d->locked_in;
    for (int m = (int)from, locked = (int)MIN(from + BG_SLACK, d->months - 1); m < to;
         locked += reprice) {
        const double until = reprice > 0 ? MIN(to, locked + reprice) : to;
        const lanes monthly =
            when(below(all(MAX(from, locked)), d->work.exit), bill * d->index.at[locked]);
        for (; m < until; m++) {
            lanes reserved = monthly * (MIN(to, m + 1) - MAX(from, m));
            locked_in[m] += reserved;
            book_rent(d, index, BG_LINE_RESERVED, m, reserved);
        }
    }
}

// What the rows that are not owned would cost on demand.
static lanes cost_of_rented_rows(desk *d) {
    clear_months(d->weighted, 0, d->months);
    for (size_t i = 0; i < d->option->row_count; i++) {
        const bg_row *row = &d->option->rows[i];
        if (row->owned)
            continue;
        const window time = window_of_row(d, i);
        spread(d, d->weighted, d->work.shapes[i].hourly * d->value[row->price], &time, ADDING);
    }
    lanes sum = all(0);
    for (long m = 0; m < d->months; m++)
        sum += d->weighted[m] * d->index.at[m] * month_weight(d, m);
    return sum;
}

// Returns the present value of the changes.
static lanes apply_terms(desk *d) {
    clear_months(d->at_market, 0, d->months);
    clear_months(d->locked_in, 0, d->months);
    for (size_t i = 0; i < d->option->row_count; i++)
        if (bg_has_term(&d->option->rows[i]))
            (d->option->rows[i].term == BG_SPOT ? rent_spot : reserve)(d, i);
    const desk own = *d;
    const bool limits_credits = d->option->extra_count > 0;
    lanes sum = all(0);
    for (long m = 0; m < own.months; m++) {
        lanes amount = own.at_market[m] * own.index.at[m] + own.locked_in[m];
        own.change[m] += amount;
        sum += amount * month_weight(&own, m);
        if (limits_credits)
            own.rent_change[m] += amount;
    }
    return sum;
}

LANES_INLINE void rent_the_rest(desk *d) {
    lanes changes = d->outline->some_terms ? apply_terms(d) : all(0);
    if (d->option->has_fleet && d->outline->some_rented)
        d->sum->rented_rows = cost_of_rented_rows(d) + changes;
}
