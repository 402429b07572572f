// What happens whatever is bought or signed: the work, rents, the exit and the worth of money.
// Options with the same fields for these share one world.
#pragma once

#include "tco/model/demand.h"

typedef struct {
    fields in;
    int months;
    bool discounted, counts_h100_hours;

    window need; // from 0 to X
    rent_index rents;
    bg_columns demand_shocks;
    demand *rows;

    // In the month in hand.
    int month;
    strip walk;           // V
    strip opening_weight; // of an amount at its start
    compounding weight;   // of an amount at its end
    bool changed;         // some row is not as it was in the month before
    strip hours, h100_hours;

    strip used_hours, used_h100_hours; // so far, discounted
} world;

// X
LANES_INLINE const lanes *exit_of(const world *self) {
    return self->need.end;
}

// Of an amount at a time that differs between plans.
LANES_INLINE lanes weight_at(const world *self, lanes time, int v) {
    return self->discounted ? growth_over(-time, term(&self->in, BG_F_DISCOUNT_RATE)[v]) : all(1);
}

static bg_columns shocks_of(const bg_path *walk, bg_columns inputs) {
    return (bg_columns){walk->count > 0 && inputs.data ? bg_column(inputs, walk->first) : NULL,
                        inputs.stride};
}

static void begin_world(world *self, bg_columns inputs, bool may_exit) {
    const fields *in = &self->in;
    const bool exits = may_exit && in->option->terms.at[BG_F_EXIT_MONTH];
    EACH (v) {
        const lanes horizon = all(self->months);
        self->need.start[v] = all(0);
        self->need.end[v] = exits ? least(horizon, term(in, BG_F_EXIT_MONTH)[v]) : horizon;
        self->opening_weight[v] = self->weight.level[v] = all(1);
        self->walk[v] = self->used_hours[v] = self->used_h100_hours[v] = all(0);
    }
    begin_window(&self->need, self->months);
    if (self->discounted)
        begin_compounding(&self->weight, term(in, BG_F_DISCOUNT_RATE), -1);
    begin_index(&self->rents, in, shocks_of(&in->scenario->price_walk, inputs));
    self->demand_shocks = shocks_of(&in->scenario->demand_walk, inputs);
    for (size_t i = 0; i < in->option->row_count; i++)
        begin_demand(in, &self->rows[i], i > 0 ? self->rows[i - 1].uncut_end : NULL, exit_of(self));
}

// Undefined if some class has no H100 equivalent.
static void count_h100_hours(world *self) {
    fill(self->h100_hours, 0);
    for (const demand *row = self->rows; row < self->rows + self->in.option->row_count; row++) {
        const bg_record *gpu = &self->in.option->classes[row->row->gpu_class].fields;
        EACH (v)
            self->h100_hours[v] +=
                gpu->at[BG_F_H100_EQUIVALENT]
                    ? row->hours[v] * field(&self->in, gpu, BG_F_H100_EQUIVALENT)[v]
                    : all(NAN);
    }
}

LANES_INLINE void advance_rows(world *self, int m) {
    const demand *end = self->rows + self->in.option->row_count;
    bool changed = m == 0;
    for (demand *row = self->rows; row < end; row++)
        changed |= advance_demand(&self->in, row, self->walk, m);
    self->changed = changed;
    if (!changed)
        return;
    strip hours = {0};
    for (const demand *row = self->rows; row < end; row++)
        EACH (v)
            hours[v] += row->hours[v];
    EACH (v)
        self->hours[v] = hours[v];
    if (self->counts_h100_hours)
        count_h100_hours(self);
}

LANES_INLINE void advance_world(world *self, int m) {
    self->month = m;
    advance_window(&self->need, m);
    advance_index(&self->rents, m);
    if (self->discounted) {
        EACH (v)
            self->opening_weight[v] = self->weight.level[v];
        compound(&self->weight);
    }
    if (m > 0 && self->demand_shocks.data)
        EACH (v)
            self->walk[v] += walk_step(self->demand_shocks, m - 1, v);
    advance_rows(self, m);
    EACH (v)
        self->used_hours[v] = fused(self->hours[v], self->weight.level[v], self->used_hours[v]);
    if (self->counts_h100_hours)
        EACH (v)
            self->used_h100_hours[v] += self->h100_hours[v] * self->weight.level[v];
}
