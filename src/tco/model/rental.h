// How spot and reserved terms change the rent of the rows that are not owned.
#pragma once

#include "tco/model/workload.h"

// A change to a row's rent that moves with the price index.
LANES_INLINE void change_at_market(const desk *d, size_t row, bg_line line, const strip monthly,
                                   const window *time) {
    spread(d, d->by_terms, monthly, time, ADDING_AT_MARKET);
    if (!BG_ITEMIZE)
        return;
    for (long m = time->months.first; m < time->months.end_of_all; m++)
        book_rent(d, row, line, m, monthly[0] * booked_overlap(d, time, m) * d->index.at[m][0]);
}

static void rent_spot(desk *d, size_t index) {
    window time;
    strip monthly;
    EACH (v) {
        lanes factor = (1 + term(d, BG_F_SPOT_WASTE, v)) * (1 - term(d, BG_F_SPOT_DISCOUNT, v));
        monthly[v] = d->work.shapes[index].hourly[v] * row_price(d, index, v) * (factor - 1);
    }
    find_row_window(d, index, &time);
    change_at_market(d, index, BG_LINE_SPOT, monthly, &time);
}

// Takes back the on-demand rent of what the planned nodes cover.
LANES_INLINE void use_reservation(desk *d, size_t index) {
    const bg_row *row = &d->option->rows[index];
    const shape *self = &d->work.shapes[index];
    window covered;
    strip monthly;
    EACH (v) {
        lanes cover = least(self->width[v], all(row->planned_nodes)) * self->utilization[v] *
                      (gpus_per_node(d, row->gpu_class, v) * BG_HOURS_PER_MONTH);
        monthly[v] = -cover * row_price(d, index, v);
        set_ends(d, &covered, v, most(self->start[v], all(row->planned_start)),
                 least(least(self->end[v], d->work.exit[v]), all(row->planned_end)));
    }
    find_months(d, &covered);
    change_at_market(d, index, BG_LINE_ON_DEMAND, monthly, &covered);
}

// Pays for the planned nodes, used or not.
LANES_INLINE void pay_reservation(const desk *d, size_t index) {
    const bg_row *row = &d->option->rows[index];
    strip bill, monthly;
    EACH (v) {
        lanes quote = row->reserved_price
                          ? d->value[row->reserved_price][v]
                          : row_price(d, index, v) * (1 - term(d, BG_F_RESERVED_DISCOUNT, v));
        bill[v] =
            row->planned_nodes * (gpus_per_node(d, row->gpu_class, v) * BG_HOURS_PER_MONTH) * quote;
    }
    const double horizon = (double)d->months;
    const double from = MIN(row->planned_start, horizon), to = MIN(row->planned_end, horizon);
    const int reprice = setting(d, BG_F_REPRICE_MONTHS);
    for (int m = (int)from, locked = (int)MIN(from + BG_SLACK, horizon - 1); m < to;
         locked += reprice) {
        const double until = reprice > 0 ? MIN(to, locked + reprice) : to;
        EACH (v)
            monthly[v] = when(below(all(MAX(from, locked)), d->work.exit[v]),
                              bill[v] * d->index.at[locked][v]);
        for (; m < until; m++) {
            const lanes share = all(MIN(to, m + 1) - MAX(from, m));
            EACH (v)
                put_share(d, d->by_terms, m, v, monthly[v], share, ADDING);
            book_rent(d, index, BG_LINE_RESERVED, m, monthly[0] * share);
        }
    }
}

static void reserve(desk *d, size_t index) {
    use_reservation(d, index);
    pay_reservation(d, index);
}

// The changes go straight to the option's, unless a fleet or a credit needs to see them apart.
static void apply_terms(desk *d) {
    const bool apart = d->option->has_fleet || d->outline->credited;
    d->by_terms = apart ? d->spare : d->change;
    clear_months(d->spare, 0, apart ? d->months : 0);
    for (size_t i = 0; i < d->option->row_count; i++)
        if (bg_has_term(&d->option->rows[i]))
            (d->option->rows[i].term == BG_SPOT ? rent_spot : reserve)(d, i);
    for (long m = 0; apart && m < d->months; m++) {
        EACH (v)
            d->change[m][v] += d->by_terms[m][v];
        if (d->outline->credited)
            EACH (v)
                d->rent_change[m][v] += d->by_terms[m][v];
    }
}

// What the rows that are not owned cost, on their terms.
static void cost_rented_rows(const desk *d) {
    strip cost = {0};
    if (d->outline->some_terms)
        find_present_value(d, d->by_terms, cost);
    for (size_t i = 0; i < d->option->row_count; i++)
        if (!d->option->rows[i].owned)
            EACH (v)
                cost[v] += d->work.shapes[i].rent[v];
    EACH (v)
        d->sum->rented_rows[v] = cost[v];
}

LANES_INLINE void rent_the_rest(desk *d) {
    if (d->outline->some_terms)
        apply_terms(d);
    if (d->option->has_fleet && d->outline->some_rented)
        cost_rented_rows(d);
}
