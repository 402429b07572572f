// The cost model of docs/model.md. The headers beside this file hold its parts.
#include "tco/model/option.h"
#include "tco/model/workspace.h"

// Draws keep a field in its range, but an analysis that holds one of its inputs far out may not.
LANES_INLINE void derive(const workspace *self, bg_ref ref) {
    const bg_value *about = &self->costing->scenario->values[ref];
    const double low = about->field ? BG_FIELDS[about->field].min : -INFINITY;
    const double high = about->field ? BG_FIELDS[about->field].max : INFINITY;
    strip *value = self->values;
    EACH (v) {
        lanes x = value[about->source][v] * value[about->times][v] + value[about->plus][v];
        value[ref][v] = least(all(high), most(all(low), x));
    }
}

LANES_INLINE void take_inputs(const workspace *self, bg_columns inputs) {
    const bg_costing *costing = self->costing;
    for (const bg_step *step = costing->steps; step < costing->steps + costing->step_count;
         step++) {
        const double *input = bg_column(inputs, step->input), factor = step->factor;
        lanes *value = self->values[step->target];
        EACH (v)
            value[v] = factor * load(input + (size_t)v * LANES);
    }
    for (size_t i = 0; i < costing->derived_count; i++)
        derive(self, costing->derived[i]);
}

static void enter_world(workspace *self, size_t option, bg_columns inputs) {
    const bg_costing *costing = self->costing;
    const fields in = {costing->scenario, &costing->scenario->options[option], self->values};
    self->summed.rows.count = 0;
    find_world(&self->world, costing, &in, &costing->outlines[option], inputs);
}

LANES_INLINE void cost_options(workspace *self, bg_columns inputs) {
    const size_t count = self->costing->scenario->option_count;
    const bg_outline *outlines = self->costing->outlines;
    for (size_t first = 0; first < count; first++) {
        if (outlines[first].world != first)
            continue;
        enter_world(self, first, inputs);
        for (size_t option = first; option < count; option++) {
            if (outlines[option].world != first)
                continue;
            take_up(self, option);
            cost_option(&self->in_hand);
        }
    }
}

static void evaluate(void *context, const bg_block *block, bg_columns outputs) {
    _Static_assert(BG_ITEMIZE || BG_PLANS_AT_ONCE % (VECTORS * LANES) == 0, "a strip needs room");
    workspace *self = context;
    const bg_costing *costing = self->costing;
    const bg_scenario *scenario = costing->scenario;
    for (size_t plan = 0; plan < block->count; plan += (size_t)VECTORS * LANES) {
        const bg_columns inputs = {block->values.data + plan, block->values.stride};
        const bg_columns to = {outputs.data + plan, outputs.stride};
        take_inputs(self, inputs);
        cost_options(self, inputs);
        for (size_t i = 0; i < scenario->option_count; i++)
            put_option(costing->outputs.of_option[i], &self->totals[i], to);
        put_cheapest(&costing->outputs, self->totals, scenario->option_count, to);
        for (size_t i = 0; i < costing->outputs.contest_count; i++)
            put_contest(costing, self->totals, &costing->outputs.against[i], to, self->ledger);
    }
}

static void survey(void *context, size_t option, const bg_survey *found) {
    workspace *self = context;
    const portfolio *p = &self->in_hand;
    const int months = self->world.months;
    enter_world(self, option, (bg_columns){0});
    take_up(self, option);
    for (size_t i = 0; i < p->in.option->row_count; i++) {
        const demand *row = &self->world.rows[i];
        const quantity work = months_of_work(row);
        note_shape(&p->in, row, &found->rows[i]);
        for (int m = 0; m < months; m++)
            found->loads[i * (size_t)months + (size_t)m] =
                followed(row->width) * followed(row->utilization) * followed_in(&work, m);
    }
    for (size_t i = 0; i < p->in.option->holding_count; i++) {
        holding h = {.about = &p->in.option->holdings[i]};
        time_holding(p, &h, h.about->month);
        found->holdings[i] =
            (bg_planned_holding){followed(h.start), followed(h.end),
                                 worth_in(&p->in, h.about->gpu_class, h.about->serves, 0)[0]};
    }
}

const bg_cost_kernel BG_KERNEL(bg_cost) = {workspace_create, workspace_free, evaluate, survey};
