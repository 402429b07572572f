// The owned fleet: when it serves, what it serves, and what it costs to run.
#pragma once

#include "tco/model/workload.h"

typedef struct {
    int order;
    lane_test placed; // an order is never placed after the exit
    lanes start, end; // of service
    window service;
    lanes nodes, kw, hardware, capex;
} fleet;

LANES_INLINE fleet fleet_of(const desk *d) {
    fleet self = {.order = setting(d, BG_F_ORDER_MONTH), .end = d->work.exit};
    self.placed = below(d->month[self.order], d->work.exit);
    self.start = d->month[self.order] + term(d, BG_F_LEAD_MONTHS);
    if (setting(d, BG_F_END_OF_LIFE) == BG_RETIRE)
        self.end = least(self.end, self.start + term(d, BG_F_USEFUL_LIFE));
    self.service = window_of(d, self.start, self.end);
    for (size_t i = 0; i < d->option->class_count; i++) {
        const bg_class *gpu = &d->option->classes[i];
        self.nodes += gpu->nodes;
        self.kw += gpu->nodes * field(d, &gpu->fields, BG_F_NODE_KW);
        self.hardware +=
            gpu->nodes * (field(d, &gpu->fields, BG_F_NODE_PRICE) + term(d, BG_F_FABRIC_PER_NODE));
    }
    self.hardware = when(self.placed, self.hardware);
    self.capex =
        when(self.placed, self.hardware * (1 + term(d, BG_F_SALES_TAX)) +
                              self.nodes * term(d, BG_F_SETUP_PER_NODE) + term(d, BG_F_SITE_SETUP));
    return self;
}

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

static void book_served(const desk *d, const fleet *owned, size_t gpu_class, int m, lanes served) {
    lanes hours_per_node = when(below(all(0), d->asked[m]), served / d->asked[m]);
    for (size_t i = 0; i < d->option->row_count; i++) {
        const bg_row *row = &d->option->rows[i];
        if (!row->owned || row->gpu_class != gpu_class)
            continue;
        request asks = request_of(d, owned, i);
        lanes hours = asks.nodes * overlap(d, asks.start, asks.end, m) * hours_per_node;
        book_rent(d, i, BG_LINE_BURST, m, -hours * d->value[row->price] * d->index.at[m]);
        d->account->rows[i].owned_hours += hours[0];
    }
    book(d, BG_LINE_OVERHEAD, m, -served * d->work.overhead_per_hour);
    d->account->months[m].owned_hours += served[0];
}

// With `priced`, also the same weighted by each row's price.
LANES_INLINE void gather_requests(const desk *d, const fleet *owned, size_t gpu_class,
                                  bool priced) {
    bool first = true;
    if (priced)
        clear_months(d->weighted, 0, d->months);
    for (size_t i = 0; i < d->option->row_count; i++) {
        const bg_row *row = &d->option->rows[i];
        if (!row->owned || row->gpu_class != gpu_class)
            continue;
        const request asks = request_of(d, owned, i);
        const window time = window_of(d, asks.start, asks.end);
        if (first)
            spread(d, d->asked, asks.nodes, &time, REPLACING);
        else
            spread(d, d->asked, asks.nodes, &time, ADDING);
        if (priced)
            spread(d, d->weighted, asks.nodes * d->value[row->price], &time, ADDING);
        first = false;
    }
}

LANES_INLINE lanes price_per_kwh(const desk *d) {
    return term(d, BG_F_PUE) * term(d, BG_F_ELECTRICITY);
}

typedef struct {
    lanes working_hours; // that a node delivers in a month
    lanes busy_power;    // the cost of a GPU-hour's work, over idling
    bg_ref price;        // BG_ABSENT if the rows' prices differ
} service;

// What is served is no longer rented. `plain` promises one price, no meter and no extras.
LANES_INLINE lanes serve_months(const desk *d, const fleet *owned, size_t gpu_class, service terms,
                                bool plain) {
    const lanes one_price = d->value[terms.price], overhead = d->work.overhead_per_hour;
    lanes *restrict change = d->change, total = all(0);
    for (int m = owned->service.first; m < owned->service.end_of_all; m++) {
        lanes asked = d->asked[m], served = least(asked, d->room[m]) * terms.working_hours;
        lanes price =
            plain || terms.price ? one_price : when(below(all(0), asked), d->weighted[m] / asked);
        lanes rent = price * d->index.at[m], saved = rent + overhead;
        if (!plain) {
            saved -= terms.busy_power * d->inflation.at[m];
            d->rent_change[m] -= served * rent;
        }
        change[m] -= served * saved;
        total += served;
        book(d, BG_LINE_POWER, m, served * terms.busy_power * d->inflation.at[m]);
        if (BG_ITEMIZE)
            book_served(d, owned, gpu_class, m, served);
    }
    return total;
}

// The rows of one class take turns on its nodes.
LANES_INLINE void serve(const desk *d, const fleet *owned, size_t gpu_class) {
    const bg_class *gpu = &d->option->classes[gpu_class];
    const lanes node_hours = gpus_per_node(d, gpu_class) * BG_HOURS_PER_MONTH;
    service terms = {node_hours * term(d, BG_F_AVAILABILITY), all(0), common_price(d->option, gpu)};
    const bool metered = in_play(d, BG_F_ELECTRICITY);
    if (metered)
        terms.busy_power = (1 - term(d, BG_F_IDLE_POWER)) * price_per_kwh(d) *
                           field(d, &gpu->fields, BG_F_NODE_KW) / gpus_per_node(d, gpu_class);
    spread(d, d->room, all(gpu->nodes), &owned->service, REPLACING);
    gather_requests(d, owned, gpu_class, !terms.price);
    if (terms.price && !metered && d->option->extra_count == 0)
        d->sum->served += serve_months(d, owned, gpu_class, terms, true);
    else
        d->sum->served += serve_months(d, owned, gpu_class, terms, false);
    d->sum->capacity += gpu->nodes * node_hours * most(owned->end - owned->start, all(0));
}

// Starts the month's changes. Each amount is for a whole month in service, before inflation.
LANES_INLINE void start_with_standing_costs(desk *d, const fleet *owned) {
    fill_growth(d, &d->inflation, BG_F_INFLATION, 1);
    const lanes monthly_capex = owned->capex * (1.0 / 12);
    const struct {
        bg_line line;
        lanes amount;
    } costs[] = {
        {BG_LINE_HOSTING, owned->kw * term(d, BG_F_HOSTING)},
        {BG_LINE_POWER,
         owned->kw * BG_HOURS_PER_MONTH * term(d, BG_F_IDLE_POWER) * price_per_kwh(d)},
        {BG_LINE_NETWORK, owned->nodes * term(d, BG_F_NETWORK) + term(d, BG_F_INTERNET)},
        {BG_LINE_LABOR, term(d, BG_F_OPS_LABOR) + term(d, BG_F_REMOTE_HANDS)},
        {BG_LINE_SUPPORT, monthly_capex * term(d, BG_F_LATER_SUPPORT)},
    };
    lanes total = all(0);
    for (size_t i = 0; i < G_N_ELEMENTS(costs); i++) {
        total += costs[i].amount;
        book_spread(d, costs[i].line, costs[i].amount, &owned->service, d->inflation.at);
    }
    spread(d, d->change, total, &owned->service, REPLACING);

    const lanes under_warranty =
        monthly_capex * (term(d, BG_F_SUPPORT) - term(d, BG_F_LATER_SUPPORT));
    if (failing(equal(under_warranty, all(0)))) {
        const window warranty = window_of(
            d, owned->start, least(owned->end, owned->start + term(d, BG_F_WARRANTY_MONTHS)));
        spread(d, d->change, under_warranty, &warranty, ADDING);
        book_spread(d, BG_LINE_SUPPORT, under_warranty, &warranty, d->inflation.at);
    }
    for (int m = 0; in_play(d, BG_F_INFLATION) && m < d->months; m++)
        d->change[m] *= d->inflation.at[m];
}
