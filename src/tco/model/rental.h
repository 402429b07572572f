// How spot and reserved terms change the rent of the rows that are not owned.
#pragma once

#include "tco/model/workload.h"

LANES_INLINE void change_rent(const desk *d, int m, lanes amount) {
    d->change[m] += amount;
    d->sum->rented_rows += amount * month_weight(d, m);
    if (d->option->extra_count > 0)
        d->rent_change[m] += amount;
}

static void rent_spot(const desk *d, size_t index) {
    const lanes factor = (1 + term(d, BG_F_SPOT_WASTE)) * (1 - term(d, BG_F_SPOT_DISCOUNT));
    const lanes monthly =
        d->work.shapes[index].hourly * d->value[d->option->rows[index].price] * (factor - 1);
    const window time = window_of_row(d, index);
    for (int m = time.first; m < time.end_of_all; m++) {
        lanes change = monthly * overlap(d, time.start, time.end, m) * d->index.at[m];
        change_rent(d, m, change);
        book_rent(d, index, BG_LINE_SPOT, m, change);
    }
}

// Pays for the planned nodes, used or not, and takes back the on-demand rent of what they cover.
static void reserve(const desk *d, size_t index) {
    const bg_row *row = &d->option->rows[index];
    const shape *self = &d->work.shapes[index];
    const lanes price = d->value[row->price];
    const lanes quote = row->reserved_price ? d->value[row->reserved_price]
                                            : price * (1 - term(d, BG_F_RESERVED_DISCOUNT));
    const lanes node_hours = gpus_per_node(d, row->gpu_class) * BG_HOURS_PER_MONTH;
    const lanes bill = row->planned_nodes * node_hours * quote;
    const lanes cover =
        least(self->width, all(row->planned_nodes)) * self->utilization * node_hours;
    const lanes from = all(row->planned_start), to = all(row->planned_end);
    const lanes covered_from = most(self->start, from);
    const lanes covered_to = least(least(self->end, d->work.exit), to);

    const window months = window_of(d, from, to);
    int locked = (int)fmin(row->planned_start + BG_SLACK, d->months - 1);
    int reprice = setting(d, BG_F_REPRICE_MONTHS);
    for (int m = months.first; m < months.end_of_all; m++) {
        if (reprice > 0 && m == locked + reprice)
            locked = m;
        lane_test is_signed = below(most(from, d->month[locked]), d->work.exit);
        lanes reserved = when(is_signed, bill * overlap(d, from, to, m) * d->index.at[locked]);
        lanes covered = cover * overlap(d, covered_from, covered_to, m) * price * d->index.at[m];
        change_rent(d, m, reserved - covered);
        book_rent(d, index, BG_LINE_ON_DEMAND, m, -covered);
        book_rent(d, index, BG_LINE_RESERVED, m, reserved);
    }
}

// What the rows that are not owned would cost on demand.
static lanes cost_of_rented_rows(const desk *d) {
    clear_months(d->weighted, 0, d->months);
    for (size_t i = 0; i < d->option->row_count; i++) {
        const bg_row *row = &d->option->rows[i];
        if (row->owned)
            continue;
        const window time = window_of_row(d, i);
        spread(d, d->weighted, d->work.shapes[i].hourly * d->value[row->price], &time, ADDING);
    }
    for (int m = 0; m < d->months; m++)
        d->weighted[m] *= d->index.at[m];
    return present_value(d, d->weighted);
}

LANES_INLINE void apply_terms(const desk *d) {
    const bg_option *option = d->option;
    bool some_rented = false;
    for (size_t i = 0; i < option->row_count; i++) {
        const bg_row *row = &option->rows[i];
        if (!row->owned && row->term != BG_ON_DEMAND)
            (row->term == BG_SPOT ? rent_spot : reserve)(d, i);
        some_rented |= !row->owned;
    }
    if (!option->has_fleet)
        d->sum->rented_rows = all(0);
    else if (some_rented)
        d->sum->rented_rows += cost_of_rented_rows(d);
}
