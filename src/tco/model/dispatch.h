// Who serves what in a month: owned nodes first, then contracts, and the rest on demand.
#pragma once

#include "tco/model/decide.h"

// Part of a month in which no holding of a pool starts or ends.
typedef struct {
    strip from, to;
    strip time;              // ℓ, in one band
    strip owned, contracted; // A and R
} slice;

LANES_INLINE lane_test serves_at(const holding *h, lanes time, int v) {
    return at_most(h->service.start[v], time) & below(time, h->service.end[v]);
}

// The first time after `from` at which the holding starts or ends, if that is before `to`.
LANES_INLINE lanes cut_short(const holding *h, lanes from, lanes to, int v) {
    const lanes next =
        choose(below(from, h->service.start[v]), h->service.start[v], h->service.end[v]);
    return choose(ever_serves(h, v) & below(from, next), least(next, to), to);
}

// Given the slice's start, finds its end and its capacity.
LANES_INLINE void cut_slice(const portfolio *p, const pool *of, const strip until, slice *self) {
    const int m = p->world->month;
    EACH (v) {
        self->to[v] = until[v];
        self->owned[v] = self->contracted[v] = all(0);
    }
    for (size_t i = 0; i < of->about->holding_count; i++) {
        const holding *h = &p->holdings[of->about->holdings[i]];
        if (!h->signing || !is_open(&h->service, m))
            continue;
        lanes *capacity = h->about->kind == BG_CONTRACT ? self->contracted : self->owned;
        if (covers_whole(&h->service, m)) {
            EACH (v)
                capacity[v] += h->capacity[v];
            continue;
        }
        EACH (v) {
            self->to[v] = cut_short(h, self->from[v], self->to[v], v);
            capacity[v] = add_when(serves_at(h, self->from[v], v), capacity[v], h->capacity[v]);
        }
    }
}

// The rows of a pool that have work in the month. The owned ones come first.
typedef struct {
    supply **first, **end_of_owned, **end;
} open_rows;

// The share of what is wanted that there is room for. 0/0 gives 1, as least() passes over a NaN.
LANES_INLINE lanes fit(lanes room, lanes wanted) {
    return least(room / wanted, all(1));
}

// Leaves in each row's `wanted` what it took. `taken` gets their sum.
LANES_INLINE void serve_on_owned(open_rows rows, const slice *s, int band, strip taken) {
    strip asked = {0}, share;
    for (supply **row = rows.first; row < rows.end_of_owned; row++) {
        supply *r = *row;
        EACH (v)
            asked[v] += r->wanted[v] =
                least(width_in_band(r->work, band, v), s->owned[v]) * r->time[v];
    }
    EACH (v) {
        share[v] = fit(s->owned[v] * s->time[v], asked[v]);
        taken[v] = fused(asked[v], share[v], taken[v]);
    }
    for (supply **row = rows.first; row < rows.end_of_owned; row++) {
        supply *r = *row;
        EACH (v)
            r->took[v] += r->wanted[v] *= share[v];
    }
}

LANES_INLINE void serve_on_contracts(open_rows rows, const slice *s, int band, strip taken) {
    strip left = {0}, share;
    for (supply **row = rows.first; row < rows.end; row++) {
        supply *r = *row;
        if (row < rows.end_of_owned)
            EACH (v)
                left[v] += r->wanted[v] =
                    least(width_in_band(r->work, band, v), s->contracted[v] + s->owned[v]) *
                        r->time[v] -
                    r->wanted[v];
        else
            EACH (v)
                left[v] += r->wanted[v] =
                    least(width_in_band(r->work, band, v), s->contracted[v]) * r->time[v];
    }
    EACH (v) {
        share[v] = fit(s->contracted[v] * s->time[v], left[v]);
        taken[v] = fused(left[v], share[v], taken[v]);
    }
    for (supply **row = rows.first; row < rows.end; row++) {
        supply *r = *row;
        EACH (v)
            r->hired[v] = fused(r->wanted[v], share[v], r->hired[v]);
    }
}

// In a slice, all owned nodes are busy for the same time, and so are all contracted ones.
static void share_out_work(const portfolio *p, const pool *of, const slice *s, const strip took,
                           const strip hired) {
    for (size_t i = 0; i < of->about->holding_count; i++) {
        holding *h = &p->holdings[of->about->holdings[i]];
        const bool contract = h->about->kind == BG_CONTRACT;
        for (int v = 0; h->signing && v < VECTORS; v++) {
            const lanes busy = contract
                                   ? hired[v] / s->contracted[v]
                                   : took[v] * term(&p->in, BG_F_AVAILABILITY)[v] / s->owned[v];
            h->busy[v] =
                add_when(serves_at(h, s->from[v], v) & is_positive(h->nodes[v]), h->busy[v], busy);
        }
    }
}

LANES_INLINE void serve_slice(const portfolio *p, const pool *of, open_rows rows, slice *s) {
    const int bands = of->about->bands;
    EACH (v)
        s->time[v] = (s->to[v] - s->from[v]) * (1.0 / bands);
    for (supply **row = rows.first; row < rows.end; row++) {
        const demand *work = (*row)->work;
        EACH (v)
            (*row)->time[v] = work->utilization[v] * (1.0 / bands) *
                              overlap(work->time.start[v], work->time.end[v], s->from[v], s->to[v]);
    }
    strip took = {0}, hired = {0};
    for (int band = 0; band < bands; band++) {
        if (of->about->has_owned_nodes)
            serve_on_owned(rows, s, band, took);
        if (of->about->has_contracts)
            serve_on_contracts(rows, s, band, hired);
    }
    if (BG_ITEMIZE || p->outline->metered)
        share_out_work(p, of, s, took, hired);
}

LANES_INLINE open_rows find_open_rows(const portfolio *p, const pool *of, supply **room) {
    open_rows rows = {room, room, room};
    for (size_t i = 0; i < of->about->row_count; i++) {
        supply *row = &p->rows[of->about->rows[i]];
        if (!is_open(&row->work->time, p->world->month))
            continue;
        *rows.end++ = row;
        rows.end_of_owned += i < of->about->owned_count;
        EACH (v)
            row->took[v] = row->hired[v] = all(0);
    }
    return rows;
}

LANES_INLINE void dispatch_pool(portfolio *p, const pool *self) {
    const int m = p->world->month;
    supply *room[BG_MOST_ROWS];
    const open_rows rows = find_open_rows(p, self, room);
    slice s;
    strip until;
    EACH (v) {
        s.from[v] = most(all(m), self->opens[v]);
        until[v] = most(least(all(m + 1), self->closes[v]), s.from[v]);
    }
    for (bool more = true; more;) {
        cut_slice(p, self, until, &s);
        serve_slice(p, self, rows, &s);
        lane_test unfinished = below(s.to[0], until[0]);
        EACH (v)
            unfinished |= below(s.from[v] = s.to[v], until[v]);
        more = any(unfinished);
    }
    const lanes *availability = term(&p->in, BG_F_AVAILABILITY);
    for (supply **row = rows.first; row < rows.end; row++) {
        supply *r = *row;
        EACH (v) {
            const lanes hours = node_hours(&p->in, self->about->gpu_class, v);
            const lanes served = r->took[v] * availability[v];
            r->overflow[v] = at_least_0(r->work->load[v] - served - r->hired[v]) * hours;
            p->served[v] = fused(served, hours, p->served[v]);
            p->contracted[v] = fused(r->hired[v], hours, p->contracted[v]);
        }
    }
}

// At month 0's prices.
LANES_INLINE lanes list_price_of(const portfolio *p, const supply *row, lanes hours, int v) {
    return hours * p->in.values[row->row->price][v];
}

LANES_INLINE void add_up_on_demand(portfolio *p) {
    EACH (v)
        p->at_list_price[false][v] = p->at_list_price[true][v] = all(0);
    for (const supply *row = p->rows; row < p->rows + p->in.option->row_count; row++) {
        lanes *sum = p->at_list_price[row->row->owned];
        if (row->on_demand && is_open(&row->work->time, p->world->month))
            EACH (v)
                sum[v] += list_price_of(p, row, row->on_demand[v], v);
    }
}

// Walks through the month from one start or end to the next.
static void find_site_share(portfolio *p) {
    const int m = p->world->month;
    for (int v = 0; v < VECTORS; v++) {
        lanes from = all(m), share = all(0);
        while (any(below(from, all(m + 1)))) {
            lanes to = all(m + 1), nodes = all(0);
            for (const holding *h = p->holdings; h < end_of_holdings(p); h++) {
                if (!h->signing || h->about->kind == BG_CONTRACT)
                    continue;
                to = cut_short(h, from, to, v);
                nodes = add_when(serves_at(h, from, v), nodes, h->nodes[v]);
            }
            share = add_when(is_positive(nodes), share, to - from);
            from = to;
        }
        p->site_share[v] = share;
    }
}

// A month in which nothing starts, ends or grows is served as the one before was.
LANES_INLINE void dispatch(portfolio *p) {
    bool owned_changed = false, changed = p->world->changed;
    for (holding *h = p->holdings; h < end_of_holdings(p); h++) {
        if (h->signing && advance_window(&h->service, p->world->month)) {
            changed = true;
            owned_changed |= h->about->kind != BG_CONTRACT;
        }
    }
    if (owned_changed)
        find_site_share(p);
    if (!changed)
        return;
    if (BG_ITEMIZE || p->outline->metered)
        for (holding *h = p->holdings; h < end_of_holdings(p); h++)
            fill(h->busy, 0);
    if (p->outline->pool_count > 0)
        EACH (v)
            p->served[v] = p->contracted[v] = all(0);
    for (const pool *each = p->pools; each < p->pools + p->outline->pool_count; each++)
        dispatch_pool(p, each);
    add_up_on_demand(p);
}
