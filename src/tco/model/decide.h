// What is signed in a month, from earlier months alone: how many nodes, and for how long.
#pragma once

#include "tco/model/portfolio.h"

enum { OWNED_ROWS, POOLED_ROWS };

// Keeps the load of the months before each half-year mark, which is all that a rule may know.
static void watch_load(const portfolio *p, pool *self) {
    const int m = p->world->month, since_mark = m % BG_MONTHS_PER_SHOCK;
    for (int rows = OWNED_ROWS; since_mark == 0 && rows <= POOLED_ROWS; rows++) {
        EACH (v) {
            self->load_at_mark[rows][v] = m > 0 ? self->recent_load[rows][v] : all(0);
            self->recent_load[rows][v] = all(0);
        }
    }
    if (since_mark < BG_MONTHS_PER_SHOCK - BG_MONTHS_LOOKED_BACK)
        return;
    for (size_t i = 0; i < self->about->row_count; i++) {
        const supply *row = &p->rows[self->about->rows[i]];
        for (int rows = row->row->owned ? OWNED_ROWS : POOLED_ROWS;
             bg_is_lasting(row->row) && rows <= POOLED_ROWS; rows++)
            EACH (v)
                self->recent_load[rows][v] += row->work->load[v];
    }
}

static void find_held(const portfolio *p, const pool *from, const bg_signing *signing, strip held) {
    const double a = signing->start, b = signing->foreseen_end;
    fill(held, 0);
    for (size_t i = 0; i < from->about->holding_count; i++) {
        const holding *other = &p->holdings[from->about->holdings[i]];
        if (!other->signing)
            continue;
        const double shared = MAX(0, MIN(other->signing->end, b) - MAX(other->signing->start, a));
        EACH (v)
            held[v] += other->nodes[v] * (other->about->planned_worth * shared / (b - a));
    }
}

static void size_by_cover(const portfolio *p, const bg_signing *signing, strip nodes) {
    const double MOST_DRIFT = 4;
    const bg_holding *about = &p->in.option->holdings[signing->holding];
    const pool *from = &p->pools[signing->pool];
    const lanes *recent = from->load_at_mark[about->kind == BG_ORDER ? OWNED_ROWS : POOLED_ROWS];
    if (signing->foreseen_end <= signing->start) {
        fill(nodes, 0);
        return;
    }
    strip held;
    find_held(p, from, signing, held);
    EACH (v) {
        const lanes drift = signing->recent_load > BG_SLACK
                                ? least(recent[v] / signing->recent_load, all(MOST_DRIFT))
                                : all(1);
        const lanes expected = drift * signing->lasting_load + signing->other_load;
        const lanes short_by = at_least_0(about->cover * expected - held[v]);
        nodes[v] = least(rounded_down(short_by / about->planned_worth + (0.5 + BG_SLACK)),
                         all(about->max_nodes));
    }
}

static void size_holding(const portfolio *p, holding *h, const bg_signing *signing) {
    const bg_holding *about = h->about;
    strip nodes;
    if (about->by_cover)
        size_by_cover(p, signing, nodes);
    else
        fill(nodes, about->nodes);
    // Rents that are on the line but for rounding reach it.
    const lanes trigger = all(about->if_rent_above * (1 - BG_ROUNDING));
    EACH (v) {
        const lane_test signs = below(all(signing->month), exit_of(p->world)[v]) &
                                at_most(trigger, p->world->rents.at_mark[v]);
        h->nodes[v] = about->kind == BG_EXISTING ? nodes[v] : when(signs, nodes[v]);
        h->capacity[v] = h->nodes[v] * worth_in(&p->in, about->gpu_class, about->serves, v);
    }
}

// t₀ and t₁ of owned nodes, or a contract's term. Fields that a kind lacks read as 0.
static void time_holding(const portfolio *p, holding *h, int month) {
    const bg_record *f = &h->about->fields;
    const bool retires = setting(&p->in, f, BG_F_END_OF_LIFE) == BG_RETIRE,
               leased = payment_of(p, h) == BG_LEASED;
    EACH (v) {
        const lanes start = month + of_holding(p, h, BG_F_LEAD_MONTHS)[v];
        lanes end = exit_of(p->world)[v];
        if (h->about->kind == BG_CONTRACT)
            end = least(all(p->world->months), start + of_holding(p, h, BG_F_CONTRACT_MONTHS)[v]);
        if (retires)
            end = least(end, start + of_holding(p, h, BG_F_USEFUL_LIFE)[v]);
        if (leased)
            end = least(end, start + of_holding(p, h, BG_F_FINANCE_MONTHS)[v]);
        if (f->at[BG_F_SELL_MONTH])
            end = least(end, of_holding(p, h, BG_F_SELL_MONTH)[v]);
        h->service.start[v] = start;
        h->service.end[v] = end;
    }
    begin_window(&h->service, p->world->months);
}

// It has nodes, and a time in which to serve.
LANES_INLINE lane_test ever_serves(const holding *h, int v) {
    return is_positive(h->nodes[v]) & below(h->service.start[v], h->service.end[v]);
}

static void sign(portfolio *p, const bg_signing *signing) {
    holding *h = &p->holdings[signing->holding];
    pool *into = &p->pools[signing->pool];
    size_holding(p, h, signing);
    time_holding(p, h, signing->month);
    h->signing = signing;
    lanes *capacity = h->about->kind == BG_CONTRACT ? p->contracted_capacity : p->owned_capacity;
    EACH (v) {
        const lanes start = h->service.start[v], end = h->service.end[v];
        into->opens[v] = choose(ever_serves(h, v), least(into->opens[v], start), into->opens[v]);
        into->closes[v] = choose(ever_serves(h, v), most(into->closes[v], end), into->closes[v]);
        capacity[v] +=
            h->capacity[v] * node_hours(&p->in, h->about->serves, v) * at_least_0(end - start);
    }
    if (!BG_ITEMIZE)
        return;
    h->account = &p->books.account->holdings[p->books.account->holding_count++];
    *h->account =
        (bg_holding_account){h->about, signing->month, followed(h->nodes),
                             .start = followed(h->service.start), .end = followed(h->service.end)};
}

LANES_INLINE void decide(portfolio *p) {
    const bg_outline *outline = p->outline;
    for (pool *each = p->pools; each < p->pools + outline->pool_count; each++)
        if (each->about->has_rules)
            watch_load(p, each);
    p->signed_before = p->signed_count;
    while (p->signed_count < outline->signing_count &&
           outline->signings[p->signed_count].month == p->world->month)
        sign(p, &outline->signings[p->signed_count++]);
}
