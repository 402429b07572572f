// What is signed: how many nodes, and for how long. A decision sees only what was signed before it,
// and the world as it was at the last half-year mark.
#pragma once

#include "tco/model/portfolio.h"

LANES_INLINE int last_mark(const holding *h) {
    return h->signing->month - h->signing->month % BG_MONTHS_PER_SHOCK;
}

// Σ D, over the months that a rule looks back on.
static void find_recent_load(const portfolio *p, const holding *h, strip load) {
    const bg_pool_outline *pool = &p->outline->pools[h->signing->pool];
    fill(load, 0);
    for (size_t i = 0; i < (h->about->kind == BG_ORDER ? pool->owned_count : pool->row_count);
         i++) {
        const demand *row = &p->world->rows[pool->rows[i]];
        const int first = MAX(row->time.first, last_mark(h) - BG_MONTHS_LOOKED_BACK),
                  end = MIN(row->time.end_of_all, last_mark(h));
        for (int m = first; bg_is_lasting(row->row) && m < end; m++)
            EACH (v)
                load[v] += width_in(row, m, v) * row->utilization[v] * overlap(&row->time, m, v);
    }
}

static void find_held(const portfolio *p, const holding *h, strip held) {
    const double a = h->signing->start, b = h->signing->foreseen_end;
    fill(held, 0);
    for (const holding *earlier = p->holdings; earlier < h; earlier++) {
        const double shared = MIN(earlier->signing->end, b) - MAX(earlier->signing->start, a);
        if (earlier->signing->pool == h->signing->pool && shared > 0)
            EACH (v)
                held[v] += earlier->nodes[v] * (earlier->about->planned_worth * shared / (b - a));
    }
}

static void size_by_cover(const portfolio *p, const holding *h, strip nodes) {
    const double MOST_DRIFT = 4;
    const bg_signing *signing = h->signing;
    if (signing->foreseen_end <= signing->start) {
        fill(nodes, 0);
        return;
    }
    strip recent, held;
    find_recent_load(p, h, recent);
    find_held(p, h, held);
    EACH (v) {
        const lanes drift = signing->recent_load > BG_SLACK
                                ? least(recent[v] / signing->recent_load, all(MOST_DRIFT))
                                : all(1);
        const lanes expected = drift * signing->lasting_load + signing->other_load;
        const lanes short_by = at_least_0(h->about->cover * expected - held[v]);
        nodes[v] = least(rounded_down(short_by / h->about->planned_worth + (0.5 + BG_SLACK)),
                         all(h->about->max_nodes));
    }
}

LANES_INLINE void size_holding(const portfolio *p, holding *h) {
    const bg_holding *about = h->about;
    strip nodes;
    if (about->by_cover)
        size_by_cover(p, h, nodes);
    else
        fill(nodes, about->nodes);
    // Rents that are on the line but for rounding reach it.
    const lanes trigger = all(about->if_rent_above * (1 - BG_ROUNDING));
    EACH (v) {
        const lane_test signs = below(all(h->signing->month), exit_of(p->world)[v]) &
                                at_most(trigger, p->world->index[last_mark(h)][v]);
        h->nodes[v] = bg_is_sunk(about) ? nodes[v] : when(signs, nodes[v]);
        h->capacity[v] = h->nodes[v] * worth_in(&p->in, about->gpu_class, about->serves, v);
    }
}

// Fields that a kind of holding lacks read as 0.
static void time_nodes(const portfolio *p, holding *h, int month) {
    const bg_record *f = &h->about->fields;
    const bool retires = setting(&p->in, f, BG_F_END_OF_LIFE) == BG_RETIRE,
               leased = payment_of(p, h) == BG_LEASED;
    EACH (v) {
        const lanes delivery = of_holding(p, h, BG_F_DELIVERY_MONTH)[v];
        const lanes start = month + of_holding(p, h, BG_F_LEAD_MONTHS)[v] + at_least_0(delivery);
        lanes end = exit_of(p->world)[v];
        if (retires)
            end = least(end, start + of_holding(p, h, BG_F_USEFUL_LIFE)[v]);
        if (leased)
            end = least(end, start + of_holding(p, h, BG_F_FINANCE_MONTHS)[v]);
        if (f->at[BG_F_SERVICE_MONTHS])
            end = least(end, at_least_0(delivery + of_holding(p, h, BG_F_SERVICE_MONTHS)[v]));
        if (f->at[BG_F_SELL_MONTH])
            end = least(end, of_holding(p, h, BG_F_SELL_MONTH)[v]);
        h->start[v] = start;
        h->end[v] = end;
        set_ends(&h->service, v, start, end, p->world->months);
    }
    find_months(&h->service);
}

LANES_INLINE void time_holding(const portfolio *p, holding *h, int month) {
    if (h->about->kind != BG_CONTRACT) {
        time_nodes(p, h, month);
        return;
    }
    const int end =
        MIN(p->world->months, month + setting(&p->in, &h->about->fields, BG_F_CONTRACT_MONTHS));
    fill(h->start, month);
    fill(h->end, end);
    fix_window(&h->service, month, end, p->world->months);
}

LANES_INLINE void decide(const portfolio *p) {
    for (holding *h = p->holdings; h < end_of_holdings(p); h++) {
        size_holding(p, h);
        time_holding(p, h, h->signing->month);
        lanes *paid_for =
            h->about->kind == BG_CONTRACT ? p->sum->contract_hours : p->sum->owned_hours;
        EACH (v)
            paid_for[v] += h->capacity[v] * node_hours(&p->in, h->about->serves, v) *
                           (h->service.end[v] - h->service.start[v]);
    }
}
