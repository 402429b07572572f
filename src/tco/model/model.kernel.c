// The cost model of docs/model.md. The headers beside this file hold its parts.
#include "tco/model/month.h"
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

static void go_through_months(workspace *self, bg_columns inputs) {
    const bg_scenario *scenario = self->costing->scenario;
    world *const worlds_end = self->worlds + self->world_count;
    portfolio *const options_end = self->options + scenario->option_count;
    contest *const contests_end = self->contests + scenario->gate.rival_count;
    for (world *each = self->worlds; each < worlds_end; each++)
        begin_world(each, inputs, true);
    for (portfolio *each = self->options; each < options_end; each++)
        begin_portfolio(each);
    for (contest *each = self->contests; each < contests_end; each++)
        fill(each->last_behind, 0);

    for (int m = 0; m < scenario->months; m++) {
        for (world *each = self->worlds; each < worlds_end; each++)
            advance_world(each, m);
        for (portfolio *each = self->options; each < options_end; each++)
            cost_month(each);
        for (contest *each = self->contests; each < contests_end; each++)
            compare_positions(each, m);
    }
}

// An extra for owners lapses if no order is ever placed, which may be known only after its month.
static void foresee_orders(workspace *self, bg_columns inputs) {
    go_through_months(self, inputs);
    for (size_t i = 0; i < self->costing->scenario->option_count; i++)
        EACH (v)
            self->options[i].nodes_foreseen[v] = self->options[i].nodes_bought[v];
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
        if (self->looks_ahead)
            foresee_orders(self, inputs);
        go_through_months(self, inputs);
        for (size_t i = 0; i < scenario->option_count; i++)
            put_option(costing->outputs.of_option[i], &self->options[i], to);
        put_cheapest(&costing->outputs, self->options, scenario->option_count, to);
        for (size_t rival = 0; rival < scenario->gate.rival_count; rival++)
            put_contest(costing, &self->contests[rival], rival, to, self->ledger);
    }
}

static void survey(void *context, size_t option, const bg_survey *found) {
    workspace *self = context;
    portfolio *p = &self->options[option];
    world *base = &self->worlds[p->world - self->worlds];
    const size_t rows = p->in.option->row_count;
    begin_world(base, (bg_columns){0}, false);
    for (size_t i = 0; i < rows; i++)
        note_shape(&p->in, &base->rows[i], &found->rows[i]);
    for (size_t i = 0; i < p->in.option->holding_count; i++) {
        holding *h = &p->holdings[i];
        time_holding(p, h, h->about->month);
        found->holdings[i] =
            (bg_planned_holding){followed(h->service.start), followed(h->service.end),
                                 worth_in(&p->in, h->about->gpu_class, h->about->serves, 0)[0]};
    }
    for (int m = 0; m < base->months; m++) {
        advance_world(base, m);
        for (size_t i = 0; i < rows; i++) {
            found->rows[i].used_hours += followed(base->rows[i].hours);
            found->loads[i * (size_t)base->months + (size_t)m] = followed(base->rows[i].load);
        }
    }
}

const bg_cost_kernel BG_KERNEL(bg_cost) = {workspace_create, workspace_free, evaluate, survey};
