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

// The price that all of a class's owned rows have, or BG_ABSENT if they differ.
LANES_INLINE bg_ref common_price(const bg_option *option, size_t gpu_class) {
    bg_ref price = BG_ABSENT;
    for (const bg_row *row = option->rows; row < option->rows + option->row_count; row++) {
        if (!row->owned || row->gpu_class != gpu_class)
            continue;
        if (price && row->price != price)
            return BG_ABSENT;
        price = row->price;
    }
    return price;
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

// The rows of one class take turns on its nodes. What they get is no longer rented.
LANES_INLINE void serve(const desk *d, const fleet *owned, size_t gpu_class, spreading how) {
    const bg_class *gpu = &d->option->classes[gpu_class];
    const bg_ref price = common_price(d->option, gpu_class);
    const lanes nodes = all(gpu->nodes), one_price = d->value[price];
    const lanes node_hours = gpus_per_node(d, gpu_class) * BG_HOURS_PER_MONTH;
    const lanes working_hours = node_hours * term(d, BG_F_AVAILABILITY);
    const bool metered = any(below(all(0), price_per_kwh(d)));
    lanes busy_power = all(0), total = all(0); // for a GPU-hour
    if (metered)
        busy_power = (1 - term(d, BG_F_IDLE_POWER)) * price_per_kwh(d) *
                     field(d, &gpu->fields, BG_F_NODE_KW) / gpus_per_node(d, gpu_class);
    gather_requests(d, owned, gpu_class, !price);
    for (int m = 0; m < d->months; m++) {
        lanes asked = d->asked[m], served = least(asked, nodes * d->service[m]) * working_hours;
        lanes mean_price = price ? one_price : when(below(all(0), asked), d->weighted[m] / asked);
        d->change[m] -= served * mean_price * d->index.at[m];
        d->served[m] = how == ADDING ? d->served[m] + served : served;
        total += served;
        if (metered)
            d->running[m] += served * busy_power;
        book(d, BG_LINE_POWER, m, served * busy_power * d->inflation.at[m]);
        if (BG_ITEMIZE)
            book_served(d, owned, gpu_class, m, served);
    }
    d->sum->served += total;
    d->sum->capacity += nodes * node_hours * most(owned->end - owned->start, all(0));
}

// Each of these is for a whole month in service, before inflation.
LANES_INLINE void add_standing_costs(const desk *d, const fleet *owned) {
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
    spread(d, d->running, total, &owned->service, REPLACING);

    const lanes under_warranty =
        monthly_capex * (term(d, BG_F_SUPPORT) - term(d, BG_F_LATER_SUPPORT));
    if (!failing(equal(under_warranty, all(0))))
        return;
    const window warranty =
        window_of(d, owned->start, least(owned->end, owned->start + term(d, BG_F_WARRANTY_MONTHS)));
    spread(d, d->running, under_warranty, &warranty, ADDING);
    book_spread(d, BG_LINE_SUPPORT, under_warranty, &warranty, d->inflation.at);
}

LANES_INLINE void run_fleet(desk *d, const fleet *owned) {
    fill_growth(d, &d->inflation, BG_F_INFLATION, 1);
    spread(d, d->service, all(1), &owned->service, REPLACING);
    add_standing_costs(d, owned);
    size_t first = 0;
    while (d->option->classes[first].nodes == 0)
        first++;
    serve(d, owned, first, REPLACING);
    for (size_t i = first + 1; i < d->option->class_count; i++)
        if (d->option->classes[i].nodes > 0)
            serve(d, owned, i, ADDING);
}
