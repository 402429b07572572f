// The owned fleet: when it serves, what it serves, and what it costs to run.
#pragma once

#include "tco/model/curves.h"
#include "tco/model/rental.h"

typedef struct {
    int order;
    lane_test placed; // an order is never placed after the exit
    lanes start, end; // of service
    span months;
    lanes nodes, kw, hardware, capex;
} fleet;

LANES_INLINE fleet fleet_of(const desk *d) {
    fleet self = {.order = setting(d, BG_F_ORDER_MONTH), .end = d->sum->exit};
    self.placed = below(d->month[self.order], d->sum->exit);
    self.start = d->month[self.order] + term(d, BG_F_LEAD_MONTHS);
    if (setting(d, BG_F_END_OF_LIFE) == BG_RETIRE)
        self.end = least(self.end, self.start + term(d, BG_F_USEFUL_LIFE));
    self.months = span_of(d, self.start, self.end);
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
    const shape *self = &d->shapes[row];
    double nodes = d->option->classes[d->option->rows[row].gpu_class].nodes;
    return (request){least(self->width, all(nodes)) * self->utilization,
                     most(self->start, owned->start), least(self->end, owned->end)};
}

static void book_served(const desk *d, const fleet *owned, size_t gpu_class, int m,
                        lanes hours_per_node) {
    for (size_t i = 0; i < d->option->row_count; i++) {
        const bg_row *row = &d->option->rows[i];
        if (!row->owned || row->gpu_class != gpu_class)
            continue;
        request asks = request_of(d, owned, i);
        lanes served = asks.nodes * overlap(d, asks.start, asks.end, m) * hours_per_node;
        book_rent(d, i, BG_LINE_BURST, m, -served * d->value[row->price] * d->index.at[m]);
        d->account->rows[i].owned_hours += served[0];
        d->account->months[m].owned_hours += served[0];
    }
}

static void gather_requests(const desk *d, const fleet *owned, size_t gpu_class) {
    clear_months(d, d->asked);
    clear_months(d, d->asked_value);
    for (size_t i = 0; i < d->option->row_count; i++) {
        const bg_row *row = &d->option->rows[i];
        if (!row->owned || row->gpu_class != gpu_class)
            continue;
        const request asks = request_of(d, owned, i);
        const lanes price = d->value[row->price];
        span months = span_of(d, asks.start, asks.end);
        for (int m = months.first; m < months.end; m++) {
            lanes asked = asks.nodes * overlap(d, asks.start, asks.end, m);
            d->asked[m] += asked;
            d->asked_value[m] += asked * price;
        }
    }
}

// The rows of one class take turns on its nodes. What they get is no longer rented.
static void serve(const desk *d, const fleet *owned, size_t gpu_class) {
    const bg_class *gpu = &d->option->classes[gpu_class];
    const lanes node_hours = gpus_per_node(d, gpu_class) * BG_HOURS_PER_MONTH;
    const lanes working_hours = node_hours * term(d, BG_F_AVAILABILITY);
    const lanes kw_per_gpu = field(d, &gpu->fields, BG_F_NODE_KW) / gpus_per_node(d, gpu_class);
    const double nodes = gpu->nodes;
    lanes total = all(0);
    gather_requests(d, owned, gpu_class);
    for (int m = owned->months.first; m < owned->months.end; m++) {
        lanes room = nodes * d->service[m], asked = d->asked[m];
        lanes hours_per_node = choose(below(room, asked), room / asked, all(1)) * working_hours;
        lanes served = asked * hours_per_node;
        d->rented_hours[m] -= served;
        d->rent[m] -= d->asked_value[m] * hours_per_node * d->index.at[m];
        d->busy_kwh[m] += served * kw_per_gpu;
        total += served;
        if (BG_ITEMIZE)
            book_served(d, owned, gpu_class, m, hours_per_node);
    }
    d->sum->served += total;
    d->sum->capacity += nodes * node_hours * most(owned->end - owned->start, all(0));
}

static void run_fleet(desk *d, const fleet *owned) {
    for (int m = owned->months.first; m < owned->months.end; m++) {
        d->service[m] = overlap(d, owned->start, owned->end, m);
        d->busy_kwh[m] = all(0);
    }
    for (size_t i = 0; i < d->option->class_count; i++)
        if (d->option->classes[i].nodes > 0)
            serve(d, owned, i);

    // Each of these is for a whole month in service.
    const lanes per_kwh = term(d, BG_F_PUE) * term(d, BG_F_ELECTRICITY);
    const lanes hosting = owned->kw * term(d, BG_F_HOSTING);
    const lanes idle_power = owned->kw * BG_HOURS_PER_MONTH * term(d, BG_F_IDLE_POWER) * per_kwh;
    const lanes network = owned->nodes * term(d, BG_F_NETWORK) + term(d, BG_F_INTERNET);
    const lanes labor = term(d, BG_F_OPS_LABOR) + term(d, BG_F_REMOTE_HANDS);
    const lanes support = owned->capex * (1.0 / 12) * term(d, BG_F_LATER_SUPPORT);
    const lanes standing = hosting + idle_power + network + labor + support;

    const lanes per_busy_kwh = (1 - term(d, BG_F_IDLE_POWER)) * per_kwh;
    const lanes warranty_relief = support - owned->capex * (1.0 / 12) * term(d, BG_F_SUPPORT);
    const lanes warranty_end = least(owned->end, owned->start + term(d, BG_F_WARRANTY_MONTHS));
    fill_growth(d, &d->inflation, BG_F_INFLATION, 1);
    for (int m = owned->months.first; m < owned->months.end; m++) {
        lanes service = d->service[m], inflation = d->inflation.at[m];
        lanes busy_power = per_busy_kwh * d->busy_kwh[m];
        lanes relief = warranty_relief * overlap(d, owned->start, warranty_end, m);
        d->cash[m] += (standing * service + busy_power - relief) * inflation;
        book(d, BG_LINE_HOSTING, m, hosting * service * inflation);
        book(d, BG_LINE_POWER, m, (idle_power * service + busy_power) * inflation);
        book(d, BG_LINE_NETWORK, m, network * service * inflation);
        book(d, BG_LINE_LABOR, m, labor * service * inflation);
        book(d, BG_LINE_SUPPORT, m, (support * service - relief) * inflation);
    }
}
