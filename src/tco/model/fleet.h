// The owned fleet: when it serves, and what it costs to keep.
#pragma once

#include "tco/model/workload.h"

typedef struct {
    int order;
    lane_test placed; // an order is never placed after the exit
    lanes start, end; // of service
    window service;
    lanes nodes, kw, hardware, capex;
} fleet;

LANES_INLINE fleet fleet_of(desk *d) {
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

LANES_INLINE lanes price_per_kwh(const desk *d) {
    return term(d, BG_F_PUE) * term(d, BG_F_ELECTRICITY);
}

// For a whole month in service, before inflation.
typedef struct {
    lanes monthly;
    lanes under_warranty, warranty_end; // the change to it until then
} standing_costs;

LANES_INLINE standing_costs standing_costs_of(desk *d, const fleet *owned) {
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
    standing_costs self = {.under_warranty = monthly_capex *
                                             (term(d, BG_F_SUPPORT) - term(d, BG_F_LATER_SUPPORT)),
                           .warranty_end = owned->service.start + term(d, BG_F_WARRANTY_MONTHS)};
    for (size_t i = 0; i < G_N_ELEMENTS(costs); i++) {
        self.monthly += costs[i].amount;
        book_spread(d, costs[i].line, costs[i].amount, &owned->service, d->inflation.at);
    }
    window warranty = owned->service;
    warranty.end = least(warranty.end, self.warranty_end);
    book_spread(d, BG_LINE_SUPPORT, self.under_warranty, &warranty, d->inflation.at);
    return self;
}
