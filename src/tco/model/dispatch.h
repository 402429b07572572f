// Goes through each pool's phases and their months, and takes from its rows' hours what its
// holdings serve.
#pragma once

#include "tco/model/one_tier.h"

// One pool in one phase.
typedef struct {
    strip contracted; // R
    phase now;
    slices slices;
    size_t number;
    const bg_pool_outline *about;
    const tier *tiers, *end_of_owned, *end;
    bool as_one_tier;
} pool;

// In a slice all owned nodes are busy for the same time, and so are all contracted ones. `share` is
// the part of what was taken that is done.
static void keep_busy(const portfolio *p, const pool *self, strip *taken, bool contracts,
                      const strip share) {
    const lanes *nodes = contracts ? self->contracted : self->now.owned;
    for (size_t i = 0; i < self->about->signing_count; i++) {
        const holding *h = &p->holdings[self->about->signings[i]];
        if (!h->busy || (h->about->kind == BG_CONTRACT) != contracts)
            continue;
        strip per_hour;
        EACH (v)
            per_hour[v] =
                when(serves_in(h, &self->now.time, v) & is_positive(h->nodes[v]),
                     share[v] / (nodes[v] * node_hours(&p->in, self->about->gpu_class, v)));
        for (int m = MAX(self->slices.first, h->service.first);
             m < MIN(self->slices.end, h->service.end_of_all); m++)
            for (int q = 0; q < self->slices.bands; q++)
                EACH (v)
                    h->busy[m][v] += slice_in(taken, self->slices, m)[q][v] * per_hour[v];
    }
}

// The tables of slices for owned nodes, and for contracts.
LANES_INLINE strip *took_by(const portfolio *p, const pool *self, const tier *rows) {
    return p->tables + (size_t)(rows - self->tiers) * p->table_size;
}

LANES_INLINE strip *hired_by(const portfolio *p, const pool *self, const tier *rows) {
    return took_by(p, self, rows) + (size_t)(self->end_of_owned - self->tiers) * p->table_size;
}

LANES_INLINE void ask(const portfolio *p, const pool *self, const tier *rows, const strip nodes,
                      strip *table) {
    find_asked(&p->in, (askers){p->world->rows, rows->rows, rows->row_count}, &self->now.time,
               nodes, self->slices, table);
}

// Finds what the nodes give in one band of a whole month, and shares that among the tiers.
LANES_INLINE void share_room(const portfolio *p, const pool *self, const strip nodes, strip *tables,
                             const tier *end, strip monthly) {
    EACH (v)
        monthly[v] =
            nodes[v] * node_hours(&p->in, self->about->gpu_class, v) * (1.0 / self->slices.bands);
    if (end > self->tiers + 1)
        take_turns(tables, (size_t)(end - self->tiers), p->table_size, monthly, &self->now.time,
                   self->slices);
}

LANES_INLINE void take_served(const portfolio *p, const pool *self, const tier *rows,
                              const strip monthly, int bands) {
    strip availability;
    EACH (v)
        availability[v] = term(&p->in, BG_F_AVAILABILITY)[v];
    const slices of = {self->slices.first, self->slices.end, bands};
    const int end = MIN(of.end, rows->time.end_of_all);
    const bool keeps =
        BG_ITEMIZE || p->outline->metered || (rows->contracted && !self->as_one_tier);
    strip total = {0}, *restrict took = took_by(p, self, rows), *restrict unserved = rows->unserved;
    for (int m = MAX(of.first, rows->time.first); m < end; m++) {
        strip room, served;
        find_room(monthly, &self->now.time, m, room);
        fit_slice(slice_in(took, of, m), bands, room, keeps, served);
        EACH (v) {
            served[v] *= availability[v];
            unserved[m][v] = at_least_0(unserved[m][v] - served[v]);
            total[v] += served[v];
        }
    }
    if (BG_ITEMIZE || p->outline->metered)
        keep_busy(p, self, took, false, availability);
    EACH (v)
        p->sum->served_hours[v] += total[v];
    if (BG_ITEMIZE)
        p->books->account->rows[*rows->rows].owned_hours += followed(total);
}

LANES_INLINE void serve_on_owned(const portfolio *p, const pool *self) {
    strip monthly;
    for (const tier *rows = self->tiers; rows < self->end_of_owned; rows++)
        ask(p, self, rows, self->now.owned, took_by(p, self, rows));
    share_room(p, self, self->now.owned, took_by(p, self, self->tiers), self->end_of_owned,
               monthly);
    for (const tier *rows = self->tiers; rows < self->end_of_owned; rows++)
        if (self->slices.bands == 1)
            take_served(p, self, rows, monthly, 1);
        else
            take_served(p, self, rows, monthly, BG_BANDS);
}

LANES_INLINE void take_hired(const portfolio *p, const pool *self, const tier *rows,
                             const strip monthly, int bands) {
    const slices of = {self->slices.first, self->slices.end, bands};
    const int end = MIN(of.end, rows->time.end_of_all);
    strip *restrict left = hired_by(p, self, rows), *restrict contracted = rows->contracted;
    for (int m = MAX(of.first, rows->time.first); m < end; m++) {
        strip room, hired;
        find_room(monthly, &self->now.time, m, room);
        fit_slice(slice_in(left, of, m), bands, room, BG_ITEMIZE, hired);
        EACH (v)
            contracted[m][v] += hired[v];
    }
    if (BG_ITEMIZE)
        keep_busy(p, self, left, true, p->in.values[BG_ONE]);
}

// `after_owned` says that owned nodes have taken their part of the phase.
static void serve_on_contracts(const portfolio *p, const pool *self, bool after_owned) {
    const slices of = self->slices;
    strip both, monthly;
    EACH (v)
        both[v] = self->contracted[v] + self->now.owned[v];
    for (const tier *rows = self->tiers; rows < self->end; rows++) {
        strip *restrict left = hired_by(p, self, rows), *restrict took = took_by(p, self, rows);
        ask(p, self, rows, rows->first->owned ? both : self->contracted, left);
        for (int i = 0; after_owned && rows->first->owned && i < (of.end - of.first) * of.bands;
             i++)
            EACH (v)
                left[i][v] -= took[i][v];
    }
    share_room(p, self, self->contracted, hired_by(p, self, self->tiers), self->end, monthly);
    for (const tier *rows = self->tiers; rows < self->end; rows++)
        take_hired(p, self, rows, monthly, self->slices.bands);
}

// The bands are added up as they are served, which leaves one for each slice.
static void serve_as_one_tier(const portfolio *p, pool *self, bool owns, bool hires) {
    const tier *rows = self->tiers;
    const askers flat = {p->world->rows, rows->rows + rows->profiled_count,
                         rows->row_count - rows->profiled_count};
    sole_tier sole;
    strip monthly;
    sole.time = &self->now.time;
    sole.profiled = p->summed;
    sole.took = took_by(p, self, rows);
    sole.hired = hired_by(p, self, rows);
    EACH (v) {
        sole.owned[v] = owns ? self->now.owned[v] : all(0);
        sole.contracted[v] = self->contracted[v];
        sole.both[v] = sole.owned[v] + sole.contracted[v];
        sole.hours[v] = node_hours(&p->in, self->about->gpu_class, v) * (1.0 / BG_BANDS);
    }
    self->slices.bands = 1;
    if (owns)
        find_asked(&p->in, flat, sole.time, sole.owned, self->slices, sole.took);
    if (hires)
        find_asked(&p->in, flat, sole.time, sole.both, self->slices, sole.hired);
    serve_sole_tier(&sole, owns, hires);
    if (owns) {
        share_room(p, self, sole.owned, sole.took, self->end, monthly);
        take_served(p, self, rows, monthly, 1);
    }
    if (hires) {
        share_room(p, self, sole.contracted, sole.hired, self->end, monthly);
        take_hired(p, self, rows, monthly, 1);
    }
}

static void serve_phase(const portfolio *p, pool *self) {
    const bool owns = self->end_of_owned > self->tiers && has_any(&self->now, self->now.owned),
               hires = self->about->has_contracts && has_any(&self->now, self->contracted);
    if (!owns && !hires)
        return;
    find_months(&self->now.time);
    self->slices = (slices){self->now.time.first, self->now.time.end_of_all, self->about->bands};
    if (self->as_one_tier) {
        serve_as_one_tier(p, self, owns, hires);
        return;
    }
    if (owns)
        serve_on_owned(p, self);
    if (hires)
        serve_on_contracts(p, self, owns);
}

// Finds R from `month` on, and returns the month in which it next changes. A contract's months are
// the same in every plan.
LANES_INLINE int find_contracted(const portfolio *p, pool *self, int month) {
    int until = p->world->months;
    fill(self->contracted, 0);
    for (size_t i = 0; i < self->about->signing_count; i++) {
        const holding *h = &p->holdings[self->about->signings[i]];
        if (h->about->kind != BG_CONTRACT || h->service.end_of_all <= month)
            continue;
        if (h->service.first > month)
            return MIN(until, h->service.first);
        until = MIN(until, h->service.end_of_all);
        EACH (v)
            self->contracted[v] += h->capacity[v];
    }
    return until;
}

// Σ h of a tier's rows: the world's own series if it has them all, and otherwise put into `series`.
LANES_INLINE strip *hours_of(const portfolio *p, const tier *rows, strip *series) {
    if (rows->row_count == p->in.option->row_count)
        return p->world->hours;
    strip total = {0};
    clear_series(series, rows->time.first, rows->time.end_of_all);
    for (const size_t *row = rows->rows; row < rows->rows + rows->row_count; row++)
        add_hours(&p->in, &p->world->rows[*row], series, total);
    return series;
}

LANES_INLINE void dispatch_pool(const portfolio *p, pool *self) {
    for (const tier *rows = self->tiers; rows < self->end; rows++) {
        strip *hours = hours_of(p, rows, rows->unserved);
        for (int m = rows->time.first; hours != rows->unserved && m < rows->time.end_of_all; m++)
            EACH (v)
                rows->unserved[m][v] = hours[m][v];
        if (rows->contracted)
            clear_series(rows->contracted, rows->time.first, rows->time.end_of_all);
    }
    if (self->as_one_tier)
        add_up_widths(p->summed,
                      (askers){p->world->rows, self->tiers->rows, self->tiers->profiled_count},
                      p->world->months);
    for (int month = 0, until = 0; month < p->world->months; month = until) {
        until = find_contracted(p, self, month);
        if (self->about->bands > 1 && !self->as_one_tier)
            until = MIN(until, month + BANDED_MONTHS);
        for (start_phases(&self->now, month); next_phase(p, self->number, until, &self->now);)
            serve_phase(p, self);
    }
}

LANES_INLINE void dispatch(const portfolio *p) {
    tier *next = p->tiers;
    for (size_t i = 0; i < p->outline->pool_count; i++) {
        pool each;
        each.number = i;
        each.about = &p->outline->pools[i];
        each.tiers = each.end_of_owned = next;
        for (; next < p->tiers + p->tier_count && next->first->gpu_class == each.about->gpu_class;
             next++)
            each.end_of_owned += next->first->owned;
        each.end = next;
        each.as_one_tier = !BG_ITEMIZE && each.about->bands > 1 && each.end == each.tiers + 1;
        if (each.about->signing_count > 0 && each.end > each.tiers)
            dispatch_pool(p, &each);
    }
}
