// What happens whatever is bought or signed: the work, rents, the exit and the worth of money
// after tax. Options with the same fields for these share one world.
#pragma once

#include "tco/model/demand.h"
#include "tco/model/weights.h"

typedef struct {
    strip used_hours, used_h100_hours; // discounted
    window horizon;                    // from 0 to T
    window need;                       // from 0 to X
    weights weights;
    int months;
    strip *index; // I

    demand *rows;
    strip *hours; // Σ h

    strip *room_for_rows;
} world;

// X
LANES_INLINE const lanes *exit_of(const world *self) {
    return self->need.end;
}

static bg_columns shocks_of(const bg_path *walk, bg_columns inputs) {
    return (bg_columns){walk->count > 0 && inputs.data ? bg_column(inputs, walk->first) : NULL,
                        inputs.stride};
}

static bool can_move(const bg_costing *costing, const bg_row *row) {
    return bg_in_play(costing->scenario, costing->varies, row->fields.at[BG_F_GROWTH]) ||
           bg_in_play(costing->scenario, costing->varies, row->fields.at[BG_F_VOLATILITY]);
}

// The strips that a row takes from `room_for_rows`.
static size_t room_for_row(const bg_costing *costing, const bg_row *row) {
    return (row->fields.at[BG_F_PROFILE] ? BG_BANDS : 0) +
           (can_move(costing, row) ? (size_t)costing->scenario->months : 0);
}

static void find_work(world *self, const bg_costing *costing, const fields *in, bg_columns shocks) {
    strip *room = self->room_for_rows;
    clear_series(self->hours, 0, self->months);
    fill(self->used_hours, 0);
    for (size_t i = 0; i < in->option->row_count; i++) {
        demand *row = &self->rows[i];
        row->row = &in->option->rows[i];
        row->bands = row->row->fields.at[BG_F_PROFILE] ? room : NULL;
        row->scale = can_move(costing, row->row) ? room + (row->bands ? BG_BANDS : 0) : NULL;
        room += room_for_row(costing, row->row);
        shape_row(in, row, i > 0 ? row[-1].end : NULL, exit_of(self));
        if (row->bands)
            swing_bands(in, row);
        if (row->scale)
            find_scale(in, row, shocks);
        add_hours(in, row, self->hours, self->used_hours);
    }
    if (self->weights.before_tax)
        find_total(times(times(during(&self->horizon), self->hours), self->weights.before_tax),
                   self->used_hours);
}

// Undefined if some class has no H100 equivalent.
static void count_h100_hours(world *self, const fields *in) {
    fill(self->used_h100_hours, 0);
    for (const demand *row = self->rows; row < self->rows + in->option->row_count; row++) {
        const bg_ref speed =
            in->option->classes[row->row->gpu_class].fields.at[BG_F_H100_EQUIVALENT];
        strip months;
        find_total(times(months_of_work(row), self->weights.before_tax), months);
        EACH (v)
            self->used_h100_hours[v] +=
                speed ? hours_at_width(in, row, row->width[v], v) * months[v] * in->values[speed][v]
                      : all(NAN);
    }
}

// With no `inputs` it is the base plan's world, with no exit.
static void find_world(world *self, const bg_costing *costing, const fields *in,
                       const bg_outline *outline, bg_columns inputs) {
    const bg_scenario *scenario = in->scenario;
    self->need = self->horizon;
    if (inputs.data && in->option->terms.at[BG_F_EXIT_MONTH]) {
        EACH (v)
            set_ends(&self->need, v, all(0), term(in, BG_F_EXIT_MONTH)[v],
                     scenario->latest_exit ? scenario->latest_exit : self->months);
        find_months(&self->need);
    }
    find_weights(&self->weights, in, outline);
    find_index(self->index, self->months, in, shocks_of(&scenario->price_walk, inputs));
    find_work(self, costing, in, shocks_of(&scenario->demand_walk, inputs));
    if (costing->outputs.of_option[0][BG_COST_PER_H100_HOUR] != BG_NO_OUTPUT)
        count_h100_hours(self, in);
}
