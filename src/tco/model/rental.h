// What rows cost to rent. Owned rows come here too: the fleet then takes back what it serves.
#pragma once

#include "tco/model/demand.h"

LANES_INLINE void book_rent(const desk *d, size_t row, bg_line line, int m, lanes amount) {
    book(d, line, m, amount);
    if (BG_ITEMIZE) {
        bg_row_account *account = &d->account->rows[row];
        *(line == BG_LINE_BURST ? &account->burst_rent : &account->rent) +=
            (amount * month_weight(d, m))[0];
    }
}

// Rents all of a row's hours at `price`, which moves with the index.
static void rent_hours(const desk *d, size_t row, lanes price, bg_line line) {
    const lanes start = d->shapes[row].start, end = least(d->shapes[row].end, d->sum->exit);
    const lanes hourly = d->shapes[row].hourly;
    lanes used = all(0);
    span months = span_of(d, start, end);
    for (int m = months.first; m < months.end; m++) {
        lanes hours = hourly * overlap(d, start, end, m), rent = hours * price * d->index.at[m];
        d->rented_hours[m] += hours;
        d->rent[m] += rent;
        used += hours * month_weight(d, m);
        book_rent(d, row, line, m, rent);
        if (BG_ITEMIZE) {
            d->account->rows[row].used_hours += hours[0];
            d->account->months[m].used_hours += hours[0];
        }
    }
    size_t gpu_class = d->option->rows[row].gpu_class;
    bool comparable = d->option->classes[gpu_class].fields.at[BG_F_H100_EQUIVALENT];
    d->sum->used_hours += used;
    d->sum->h100_hours += comparable ? used * h100_equivalent(d, gpu_class) : all(NAN);
}

// Pays for the planned nodes, used or not, and takes back the on-demand rent of what they cover.
static void reserve(const desk *d, size_t index) {
    const bg_row *row = &d->option->rows[index];
    const shape *self = &d->shapes[index];
    const lanes price = d->value[row->price];
    const lanes quote = row->reserved_price ? d->value[row->reserved_price]
                                            : price * (1 - term(d, BG_F_RESERVED_DISCOUNT));
    const lanes node_hours = gpus_per_node(d, row->gpu_class) * BG_HOURS_PER_MONTH;
    const lanes bill = row->planned_nodes * node_hours * quote;
    const lanes cover =
        least(self->width, all(row->planned_nodes)) * self->utilization * node_hours;
    const lanes from = all(row->planned_start), to = all(row->planned_end);
    const lanes covered_from = most(self->start, from);
    const lanes covered_to = least(least(self->end, d->sum->exit), to);

    span months = span_of(d, from, to);
    int locked = (int)fmin(row->planned_start + BG_SLACK, d->months - 1);
    int reprice = setting(d, BG_F_REPRICE_MONTHS);
    for (int m = months.first; m < months.end; m++) {
        if (reprice > 0 && m == locked + reprice)
            locked = m;
        lane_test is_signed = below(most(from, d->month[locked]), d->sum->exit);
        lanes reserved = when(is_signed, bill * overlap(d, from, to, m) * d->index.at[locked]);
        lanes covered = cover * overlap(d, covered_from, covered_to, m) * price * d->index.at[m];
        d->rent[m] = d->rent[m] - covered + reserved;
        book_rent(d, index, BG_LINE_ON_DEMAND, m, -covered);
        book_rent(d, index, BG_LINE_RESERVED, m, reserved);
    }
}

static void rent_row(const desk *d, size_t index) {
    const bg_row *row = &d->option->rows[index];
    lanes price = d->value[row->price];
    if (row->term == BG_SPOT)
        price *= (1 + term(d, BG_F_SPOT_WASTE)) * (1 - term(d, BG_F_SPOT_DISCOUNT));
    rent_hours(d, index, price, row->term == BG_SPOT ? BG_LINE_SPOT : BG_LINE_ON_DEMAND);
    if (row->term == BG_RESERVED)
        reserve(d, index);
}

static void rent_rows(const desk *d) {
    const bg_option *option = d->option;
    clear_months(d, d->rent);
    clear_months(d, d->rented_hours);
    bool some_rented = false;
    for (size_t i = 0; i < option->row_count; i++) {
        if (!option->rows[i].owned)
            rent_row(d, i);
        some_rented |= !option->rows[i].owned;
    }
    for (int m = 0; option->has_fleet && some_rented && m < d->months; m++)
        d->sum->rented_rows += d->rent[m] * month_weight(d, m);
    for (size_t i = 0; i < option->row_count; i++)
        if (option->rows[i].owned)
            rent_hours(d, i, d->value[option->rows[i].price], BG_LINE_BURST);
}
