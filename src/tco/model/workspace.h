// One thread's memory for the cost model. One world and one portfolio serve each option in turn.
#pragma once

#include "tco/model/outcomes.h"
#include "tco/model/turns.h"

#include <stdlib.h>

typedef struct {
    world world;
    portfolio in_hand;
    summed_rows summed;
    const bg_costing *costing;
    bg_ledger *ledger;
    strip *values;  // by bg_ref
    totals *totals; // by option
    strip *room_for_inflation, *room_for_series;

    GPtrArray *memory;
    bool out_of_memory;
} workspace;

// Hands out series from a stretch of memory. With none, it only counts what they need.
typedef struct {
    strip *memory;
    size_t used, months;
} series_stock;

LANES_INLINE strip *take_series(series_stock *stock, bool wanted) {
    stock->used += wanted ? stock->months : 0;
    return wanted && stock->memory ? stock->memory + (stock->used - stock->months) : NULL;
}

LANES_INLINE void lay_out_holdings(portfolio *p, series_stock *stock) {
    for (size_t i = 0; i < p->outline->signing_count; i++) {
        holding *h = &p->holdings[i];
        h->signing = &p->outline->signings[i];
        h->about = &p->in.option->holdings[h->signing->holding];
        h->busy = take_series(stock,
                              BG_ITEMIZE || (p->outline->metered && h->about->kind != BG_CONTRACT));
        if (h->busy)
            clear_series(h->busy, 0, (int)stock->months);
    }
}

LANES_INLINE void lay_out_tiers(portfolio *p, const bg_pool_outline *from, series_stock *stock) {
    tier *rows = NULL;
    int first = 0, end = 0;
    for (const size_t *index = from->rows; index < from->rows + from->row_count; index++) {
        const bg_row *row = &p->in.option->rows[*index];
        const demand *work = &p->world->rows[*index];
        if (!rows || BG_ITEMIZE || row->owned != rows->first->owned ||
            row->price != rows->first->price) {
            rows = &p->tiers[p->tier_count++];
            rows->first = row;
            rows->rows = index;
            rows->row_count = rows->profiled_count = 0;
            rows->unserved = take_series(stock, from->signing_count > 0);
            rows->contracted = take_series(stock, from->has_contracts);
            first = p->world->months;
            end = 0;
        }
        rows->row_count++;
        rows->profiled_count += work->bands != NULL;
        first = MIN(first, work->time.first);
        end = MAX(end, work->time.end_of_all);
        fix_window(&rows->time, first, end, p->world->months);
    }
}

// Makes the portfolio that of one option, whose world is in hand. Returns the strips that its
// series take.
static size_t take_up(workspace *self, size_t option) {
    const bg_scenario *scenario = self->costing->scenario;
    portfolio *p = &self->in_hand;
    series_stock stock = {self->room_for_series, 0, (size_t)scenario->months};
    p->in.option = &scenario->options[option];
    p->outline = &self->costing->outlines[option];
    p->sum = &self->totals[option];
    p->books = &p->sum->books;
    p->inflation = p->outline->inflated ? self->room_for_inflation : NULL;
    p->books->deductions = take_series(&stock, p->outline->taxed && p->books->cash);
    p->books->bills = take_series(&stock, p->outline->taxed && p->books->cash);
    p->books->gpu_rent = take_series(&stock, p->outline->credited);
    lay_out_holdings(p, &stock);
    p->tier_count = 0;
    for (size_t i = 0; i < p->outline->pool_count; i++)
        lay_out_tiers(p, &p->outline->pools[i], &stock);
    // A reservation takes a table too.
    p->tables = stock.memory ? stock.memory + stock.used : NULL;
    p->table_size = MAX(stock.months, BANDED_MONTHS * BG_BANDS);
    return stock.used + p->table_size * (p->outline->signing_count > 0 ? 2 * p->tier_count + 1 : 1);
}

static void workspace_free(void *context) {
    workspace *self = context;
    g_ptr_array_unref(self->memory);
    free(self);
}

static void *reserve(workspace *self, size_t count, size_t size) {
    void *memory = bg_aligned_alloc(MAX(count, 1), size);
    g_ptr_array_add(self->memory, memory);
    self->out_of_memory |= !memory;
    return memory;
}

// From month 0 to the horizon itself.
static strip *reserve_series(workspace *self) {
    return reserve(self, (size_t)self->costing->scenario->months + 1, sizeof(strip));
}

static void reserve_for_largest_option(workspace *self) {
    const bg_costing *costing = self->costing;
    size_t rows = 0, signings = 0, row_strips = 0;
    bool has_profiles = false;
    for (size_t i = 0; i < costing->scenario->option_count; i++) {
        const bg_option *option = &costing->scenario->options[i];
        size_t strips = 0;
        for (size_t row = 0; row < option->row_count; row++) {
            strips += room_for_row(costing, &option->rows[row]);
            has_profiles |= option->rows[row].fields.at[BG_F_PROFILE] != 0;
        }
        rows = MAX(rows, option->row_count);
        signings = MAX(signings, costing->outlines[i].signing_count);
        row_strips = MAX(row_strips, strips);
    }
    self->world.rows = reserve(self, rows, sizeof(demand));
    self->world.room_for_rows = reserve(self, row_strips, sizeof(strip));
    self->summed.widths =
        reserve(self, has_profiles ? (size_t)self->world.months * BG_BANDS : 0, sizeof(strip));
    self->in_hand.holdings = reserve(self, signings, sizeof(holding));
    self->in_hand.tiers = reserve(self, rows, sizeof(tier));
}

static void reserve_for_each_option(workspace *self) {
    const bg_scenario *scenario = self->costing->scenario;
    size_t strips = 0;
    for (size_t i = 0; i < scenario->option_count; i++) {
        const bg_outline *outline = &self->costing->outlines[i];
        totals *sum = &self->totals[i];
        sum->option = &scenario->options[i];
        sum->books.account = self->ledger ? &self->ledger->accounts[i] : NULL;
        sum->books.weights = &self->world.weights;
        sum->books.follows_shared = outline->follows_shared;
        if (BG_ITEMIZE || outline->follows_cash) {
            sum->books.cash = reserve_series(self);
            sum->deferred = outline->defers ? reserve_series(self) : NULL;
        }
        const size_t needed = take_up(self, i);
        strips = MAX(strips, needed);
    }
    self->room_for_series = reserve(self, strips, sizeof(strip));
}

static void *workspace_create(const bg_costing *costing, bg_ledger *ledger) {
    const bg_scenario *scenario = costing->scenario;
    workspace *self = bg_aligned_alloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->costing = costing;
    self->ledger = ledger;
    self->memory = g_ptr_array_new_with_free_func(free);
    self->values = reserve(self, scenario->value_count, sizeof(strip));
    self->totals = reserve(self, scenario->option_count, sizeof(totals));
    self->world.months = scenario->months;
    fix_window(&self->world.horizon, 0, scenario->months, scenario->months);
    portfolio *p = &self->in_hand;
    p->in = (fields){scenario, NULL, self->values};
    p->world = &self->world;
    p->summed = &self->summed;
    strip **const series[] = {&self->world.index,
                              &self->world.hours,
                              &self->world.weights.room[0],
                              &self->world.weights.room[1],
                              &self->world.weights.room[2],
                              &self->room_for_inflation,
                              &p->scratch[0],
                              &p->scratch[1]};
    for (size_t i = 0; i < G_N_ELEMENTS(series); i++)
        *series[i] = reserve_series(self);
    reserve_for_largest_option(self);
    if (!self->out_of_memory)
        reserve_for_each_option(self);
    if (self->out_of_memory) {
        workspace_free(self);
        return NULL;
    }
    for (size_t ref = 0; ref < scenario->value_count; ref++)
        fill(self->values[ref], scenario->values[ref].number);
    return self;
}
