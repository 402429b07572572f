// The owned fleet: when it serves, and what it costs to keep.
#pragma once

#include "tco/model/workload.h"

typedef struct {
    int order;
    double nodes;
    strip start, end; // of service
    strip kw, hardware, capex;
    window service, warranty; // within the horizon
} fleet;

// An order is never placed after the exit.
LANES_INLINE lane_test is_placed(const desk *d, const fleet *owned, int v) {
    return below(d->month[owned->order], d->work.exit[v]);
}

LANES_INLINE void time_fleet(desk *d, fleet *self) {
    const bool retires = setting(d, BG_F_END_OF_LIFE) == BG_RETIRE;
    self->order = setting(d, BG_F_ORDER_MONTH);
    EACH (v) {
        const lanes start = d->month[self->order] + term(d, BG_F_LEAD_MONTHS, v);
        self->start[v] = start;
        self->end[v] = retires ? least(d->work.exit[v], start + term(d, BG_F_USEFUL_LIFE, v))
                               : d->work.exit[v];
        set_ends(d, &self->service, v, start, self->end[v]);
        set_ends(d, &self->warranty, v, start,
                 least(self->end[v], start + term(d, BG_F_WARRANTY_MONTHS, v)));
    }
    find_months(d, &self->service);
    find_months(d, &self->warranty);
}

LANES_INLINE void price_fleet(const desk *d, fleet *self) {
    strip kw = {0}, hardware = {0};
    self->nodes = 0;
    for (size_t i = 0; i < d->outline->owned_count; i++) {
        const bg_class *gpu = &d->option->classes[d->outline->owned[i].gpu_class];
        self->nodes += gpu->nodes;
        EACH (v) {
            kw[v] += gpu->nodes * field(d, &gpu->fields, BG_F_NODE_KW, v);
            hardware[v] += gpu->nodes * (field(d, &gpu->fields, BG_F_NODE_PRICE, v) +
                                         term(d, BG_F_FABRIC_PER_NODE, v));
        }
    }
    EACH (v) {
        const lanes capex = hardware[v] * (1 + term(d, BG_F_SALES_TAX, v)) +
                            self->nodes * term(d, BG_F_SETUP_PER_NODE, v) +
                            term(d, BG_F_SITE_SETUP, v);
        self->kw[v] = kw[v];
        self->hardware[v] = when(is_placed(d, self, v), hardware[v]);
        self->capex[v] = when(is_placed(d, self, v), capex);
    }
}

LANES_INLINE lanes price_per_kwh(const desk *d, int v) {
    return term(d, BG_F_PUE, v) * term(d, BG_F_ELECTRICITY, v);
}

// For a whole month in service, before inflation.
typedef struct {
    strip monthly;
    strip under_warranty; // the change to it while the warranty lasts
} standing_costs;

LANES_INLINE void find_standing_costs(desk *d, const fleet *owned, standing_costs *self) {
    fill_growth(d, &d->inflation, BG_F_INFLATION, 1);
    EACH (v) {
        const lanes monthly_capex = owned->capex[v] * (1.0 / 12), kw = owned->kw[v];
        const struct {
            bg_line line;
            lanes amount;
        } costs[] = {
            {BG_LINE_HOSTING, kw * term(d, BG_F_HOSTING, v)},
            {BG_LINE_POWER,
             kw * BG_HOURS_PER_MONTH * term(d, BG_F_IDLE_POWER, v) * price_per_kwh(d, v)},
            {BG_LINE_NETWORK, owned->nodes * term(d, BG_F_NETWORK, v) + term(d, BG_F_INTERNET, v)},
            {BG_LINE_LABOR, term(d, BG_F_OPS_LABOR, v) + term(d, BG_F_REMOTE_HANDS, v)},
            {BG_LINE_SUPPORT, monthly_capex * term(d, BG_F_LATER_SUPPORT, v)},
        };
        lanes monthly = all(0);
        for (size_t i = 0; i < G_N_ELEMENTS(costs); i++) {
            monthly += costs[i].amount;
            book_spread(d, costs[i].line, costs[i].amount, &owned->service, d->inflation.at);
        }
        self->monthly[v] = monthly;
        self->under_warranty[v] =
            monthly_capex * (term(d, BG_F_SUPPORT, v) - term(d, BG_F_LATER_SUPPORT, v));
    }
    book_spread(d, BG_LINE_SUPPORT, self->under_warranty[0], &owned->warranty, d->inflation.at);
}
