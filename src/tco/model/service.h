// The work that the fleet serves, and what its months in service cost and save.
#pragma once

#include "tco/model/fleet.h"

// What a row asks of its class's nodes: so many at once, over part of the service.
typedef struct {
    lanes nodes, start, end;
} request;

LANES_INLINE request request_of(const desk *d, const fleet *owned, size_t row) {
    const shape *self = &d->work.shapes[row];
    double nodes = d->option->classes[d->option->rows[row].gpu_class].nodes;
    return (request){least(self->width, all(nodes)) * self->utilization,
                     most(self->start, owned->start), least(self->end, owned->end)};
}

static void book_served(const desk *d, const fleet *owned, const bg_owned_class *gpu, long m,
                        lanes served) {
    lanes hours_per_node = when(below(all(0), d->asked[m]), served / d->asked[m]) *
                           gpus_per_node(d, gpu->gpu_class) * BG_HOURS_PER_MONTH *
                           term(d, BG_F_AVAILABILITY);
    for (size_t k = 0; k < gpu->row_count; k++) {
        const size_t i = gpu->rows[k];
        const bg_row *row = &d->option->rows[i];
        request asks = request_of(d, owned, i);
        lanes hours = asks.nodes * overlap(d, asks.start, asks.end, m) * hours_per_node;
        book_rent(d, i, BG_LINE_BURST, m, -hours * d->value[row->price] * d->index.at[m]);
        d->account->rows[i].owned_hours += hours[0];
    }
    book(d, BG_LINE_OVERHEAD, m, -served * d->work.overhead_per_hour);
    d->account->months[m].owned_hours += served[0];
}

// In GPU-hours that the nodes would deliver. Where prices differ, also those times the price.
LANES_INLINE void add_request(desk *d, const fleet *owned, const bg_owned_class *gpu, size_t row,
                              lanes working_hours, spreading how) {
    const request asks = request_of(d, owned, row);
    const window time = window_of(d, asks.start, asks.end);
    const lanes hours = asks.nodes * working_hours;
    spread(d, d->asked, hours, &time, how);
    if (!gpu->price)
        spread(d, d->weighted, hours * d->value[d->option->rows[row].price], &time, how);
}

typedef struct {
    lanes room;       // GPU-hours that its nodes deliver in a whole month
    lanes busy_power; // the cost of a GPU-hour's work, over idling
    standing_costs standing;
    const bg_owned_class *gpu;
    bg_ref price; // BG_ABSENT if the rows' prices differ
} service;

// So far. `covered` is the time up to which the warranty has been counted.
typedef struct {
    lanes served, covered;
} service_count;

// What is served is no longer rented. `plain` promises that this class is the first, with one
// price, and that there is no meter, no inflation and no extra.
LANES_INLINE void serve_month(const desk *d, const fleet *owned, const service *terms, long m,
                              lanes in_service, lanes until, service_count *count, bool plain) {
    const lanes asked = d->asked[m], served = least(asked, terms->room * in_service);
    const lanes covered = least(until, terms->standing.warranty_end);
    lanes running = terms->standing.monthly * in_service +
                    terms->standing.under_warranty * (covered - count->covered);
    const lanes price = plain || terms->price ? d->value[terms->price]
                                              : when(below(all(0), asked), d->weighted[m] / asked);
    const lanes rent = price * d->index.at[m];
    if (!plain) {
        running = (running + served * terms->busy_power) * d->inflation.at[m];
        d->rent_change[m] -= served * rent;
    }
    const lanes change = running - served * (rent + d->work.overhead_per_hour);
    d->change[m] = plain ? change : d->change[m] + change;
    *count = (service_count){count->served + served, covered};
    book(d, BG_LINE_POWER, m, served * terms->busy_power * d->inflation.at[m]);
    if (BG_ITEMIZE)
        book_served(d, owned, terms->gpu, m, served);
}

LANES_INLINE lanes serve_months(const desk *shared, const fleet *owned, const service *terms,
                                bool plain) {
    // A copy cannot be changed by stores, so its pointers stay in registers.
    const desk own_copy = *shared, *d = &own_copy;
    const window time = owned->service;
    service_count count = {.covered = time.start};
    lanes before = time.start;
    long m = time.months.first;
    if (plain) {
        clear_months(d->change, 0, m);
        clear_months(d->change, time.months.end_of_all, d->months);
    }
    for (; m < time.months.first_whole; m++) {
        lanes until = time_within(d, &time, m + 1);
        serve_month(d, owned, terms, m, until - before, until, &count, plain);
        before = until;
    }
    for (; m < time.months.end_of_whole; m += MONTHS_AT_ONCE)
        for (long next = m; next < m + MONTHS_AT_ONCE; next++)
            serve_month(d, owned, terms, next, all(1), d->month[next + 1], &count, plain);
    for (before = time_within(d, &time, m); m < time.months.end_of_all; m++) {
        lanes until = time_within(d, &time, m + 1);
        serve_month(d, owned, terms, m, until - before, until, &count, plain);
        before = until;
    }
    return count.served;
}

// The rows of one class take turns on its nodes. The first class starts the months' changes, and
// bears the whole fleet's standing costs.
LANES_INLINE void serve(desk *d, const fleet *owned, const bg_owned_class *served, bool first) {
    const size_t gpu_class = served->gpu_class;
    const bg_class *gpu = &d->option->classes[gpu_class];
    const lanes node_hours = gpus_per_node(d, gpu_class) * BG_HOURS_PER_MONTH;
    const lanes working_hours = node_hours * term(d, BG_F_AVAILABILITY);
    service terms = {.gpu = served, .room = gpu->nodes * working_hours, .price = served->price};
    add_request(d, owned, served, served->rows[0], working_hours, REPLACING);
    for (size_t i = 1; i < served->row_count; i++)
        add_request(d, owned, served, served->rows[i], working_hours, ADDING);
    if (first)
        terms.standing = standing_costs_of(d, owned);
    const bool metered = d->outline->metered;
    if (metered)
        terms.busy_power = (1 - term(d, BG_F_IDLE_POWER)) * price_per_kwh(d) *
                           field(d, &gpu->fields, BG_F_NODE_KW) / gpus_per_node(d, gpu_class);
    if (first && terms.price && !metered && !d->outline->inflated && d->option->extra_count == 0) {
        d->sum->served += serve_months(d, owned, &terms, true);
    } else {
        clear_months(d->change, 0, first ? d->months : 0);
        d->sum->served += serve_months(d, owned, &terms, false);
    }
    d->sum->capacity += gpu->nodes * node_hours * most(owned->end - owned->start, all(0));
}

LANES_INLINE void run_fleet(desk *d, const fleet *owned) {
    for (size_t i = 0; i < d->outline->owned_count; i++)
        serve(d, owned, &d->outline->owned[i], i == 0);
}
