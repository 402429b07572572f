// The work that the fleet serves, and what its months in service cost and save.
#pragma once

#include "tco/model/fleet.h"

// What a row asks of its class's nodes: so many at once, over part of the service.
typedef struct {
    lanes nodes, start, end;
} request;

LANES_INLINE request request_of(const desk *d, const fleet *owned, size_t row, int v) {
    const shape *self = &d->work.shapes[row];
    double nodes = d->option->classes[d->option->rows[row].gpu_class].nodes;
    return (request){least(self->width[v], all(nodes)) * self->utilization[v],
                     most(self->start[v], owned->start[v]), least(self->end[v], owned->end[v])};
}

// One class's nodes at work.
typedef struct {
    const bg_owned_class *gpu;
    bool first;          // it starts the months' changes, and bears the fleet's standing costs
    strip *asked;        // by month; the first class's turns into those changes where it stands
    strip working_hours; // GPU-hours that one node delivers in a whole month
    strip room;          // and that they all do
    strip busy_power;    // the cost of a GPU-hour's work, over idling
    standing_costs standing;
} service;

static void book_served(const desk *d, const fleet *owned, const service *terms, long m,
                        lanes served) {
    const lanes asked = terms->asked[m][0];
    const lanes hours_per_node =
        when(below(all(0), asked), served / asked) * terms->working_hours[0];
    for (size_t k = 0; k < terms->gpu->row_count; k++) {
        const size_t i = terms->gpu->rows[k];
        request asks = request_of(d, owned, i, 0);
        lanes hours = asks.nodes * overlap(d, asks.start, asks.end, m) * hours_per_node;
        book_rent(d, i, BG_LINE_BURST, m, -hours * row_price(d, i, 0) * d->index.at[m][0]);
        d->account->rows[i].owned_hours += hours[0];
    }
    book(d, BG_LINE_POWER, m, served * terms->busy_power[0] * d->inflation.at[m][0]);
    book(d, BG_LINE_OVERHEAD, m, -served * d->work.overhead_per_hour[0]);
    d->account->months[m].owned_hours += served[0];
}

// In GPU-hours that the nodes would deliver. Where prices differ, also those times the price.
LANES_INLINE void add_request(desk *d, const fleet *owned, const service *terms, size_t row,
                              spreading how) {
    window time;
    strip hours;
    EACH (v) {
        const request asks = request_of(d, owned, row, v);
        set_ends(d, &time, v, asks.start, asks.end);
        hours[v] = asks.nodes * terms->working_hours[v];
    }
    find_months(d, &time);
    spread(d, terms->asked, hours, &time, how);
    if (terms->gpu->price)
        return;
    EACH (v)
        hours[v] *= row_price(d, row, v);
    spread(d, d->weighted, hours, &time, how);
}

// The hours that the class serves in a month, and the standing costs that it bears.
LANES_INLINE void take_turns(const desk *d, const fleet *owned, const service *terms, long m,
                             strip served, strip running) {
    const standing_costs *standing = &terms->standing;
    const window *time = &owned->service, *warranty = &owned->warranty;
    if (covers_whole(time, m)) {
        EACH (v) {
            served[v] = least(terms->asked[m][v], terms->room[v]);
            running[v] = standing->monthly[v];
        }
    } else {
        EACH (v) {
            const lanes in_service = overlap(d, time->start[v], time->end[v], m);
            served[v] = least(terms->asked[m][v], terms->room[v] * in_service);
            running[v] = standing->monthly[v] * in_service;
        }
    }
    if (covers_whole(warranty, m)) {
        EACH (v)
            running[v] += standing->under_warranty[v];
    } else if (m < warranty->months.end_of_all) {
        EACH (v)
            running[v] = fused(standing->under_warranty[v],
                               overlap(d, warranty->start[v], warranty->end[v], m), running[v]);
    }
}

// What is served is no longer rented. `plain` promises that this class is the first, with one
// price, and that there is no meter, no inflation and no credit.
LANES_INLINE void serve_months(const desk *d, const fleet *owned, const service *terms,
                               bool plain) {
    const month_range months = owned->service.months;
    const bg_ref one_price = terms->gpu->price;
    strip total = {0};
    for (long m = months.first; m < months.end_of_all; m++) {
        const lanes *index = d->index.at[m];
        strip served, running, price;
        take_turns(d, owned, terms, m, served, running);
        if (!plain)
            EACH (v)
                running[v] =
                    fused(served[v], terms->busy_power[v], running[v]) * d->inflation.at[m][v];
        if (!plain && !terms->first)
            EACH (v)
                running[v] += d->change[m][v];
        EACH (v)
            price[v] = plain || one_price ? d->value[one_price][v]
                                          : when(below(all(0), terms->asked[m][v]),
                                                 d->weighted[m][v] / terms->asked[m][v]);
        if (!plain && d->outline->credited)
            EACH (v)
                d->rent_change[m][v] -= served[v] * price[v] * index[v];
        if (BG_ITEMIZE)
            book_served(d, owned, terms, m, served[0]);
        EACH (v) {
            const lanes rate = fused(price[v], index[v], d->work.overhead_per_hour[v]);
            d->change[m][v] = fused(-served[v], rate, running[v]);
            total[v] += served[v];
        }
    }
    EACH (v)
        d->sum->served[v] += total[v];
}

// The rows of one class take turns on its nodes.
LANES_INLINE void serve(desk *d, const fleet *owned, size_t index) {
    service terms;
    terms.gpu = &d->outline->owned[index];
    terms.first = index == 0;
    terms.asked = terms.first ? d->change : d->spare;
    const size_t gpu_class = terms.gpu->gpu_class;
    const bg_class *gpu = &d->option->classes[gpu_class];
    EACH (v) {
        const lanes node_hours = gpus_per_node(d, gpu_class, v) * BG_HOURS_PER_MONTH;
        terms.working_hours[v] = node_hours * term(d, BG_F_AVAILABILITY, v);
        terms.room[v] = gpu->nodes * terms.working_hours[v];
        terms.busy_power[v] = !d->outline->metered
                                  ? all(0)
                                  : (1 - term(d, BG_F_IDLE_POWER, v)) * price_per_kwh(d, v) *
                                        field(d, &gpu->fields, BG_F_NODE_KW, v) /
                                        gpus_per_node(d, gpu_class, v);
        terms.standing.monthly[v] = terms.standing.under_warranty[v] = all(0);
        d->sum->capacity[v] +=
            gpu->nodes * node_hours * most(owned->end[v] - owned->start[v], all(0));
    }
    if (terms.first)
        find_standing_costs(d, owned, &terms.standing);
    add_request(d, owned, &terms, terms.gpu->rows[0], REPLACING);
    for (size_t i = 1; i < terms.gpu->row_count; i++)
        add_request(d, owned, &terms, terms.gpu->rows[i], ADDING);
    const bg_outline *outline = d->outline;
    if (terms.first && terms.gpu->price && !outline->metered && !outline->inflated &&
        !outline->credited)
        serve_months(d, owned, &terms, true);
    else
        serve_months(d, owned, &terms, false);
}

LANES_INLINE void run_fleet(desk *d, const fleet *owned) {
    EACH (v)
        d->sum->served[v] = d->sum->capacity[v] = all(0);
    for (size_t i = 0; i < d->outline->owned_count; i++)
        serve(d, owned, i);
    EACH (v)
        d->sum->utilization[v] =
            when(below(all(0), d->sum->capacity[v]), d->sum->served[v] / d->sum->capacity[v]);
}
