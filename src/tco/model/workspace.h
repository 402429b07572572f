// One thread's memory for the cost model, laid out once for a scenario.
#pragma once

#include "tco/model/outcomes.h"

#include <stdlib.h>

typedef struct {
    const bg_costing *costing;
    bg_ledger *ledger;
    strip *values; // by bg_ref
    size_t world_count;
    world *worlds;
    portfolio *options;
    contest *contests; // for each rival
    bool looks_ahead;

    GPtrArray *memory;
    bool out_of_memory;
} workspace;

static void workspace_free(void *context) {
    workspace *self = context;
    g_ptr_array_unref(self->memory);
    g_free(self);
}

static void *reserve(workspace *self, size_t count, size_t size) {
    void *memory = bg_aligned_alloc(MAX(count, 1), size);
    g_ptr_array_add(self->memory, memory);
    self->out_of_memory |= !memory;
    return memory;
}

static bool can_be_above_0(const bg_costing *costing, bg_ref ref) {
    return costing->varies[ref] || costing->scenario->values[ref].number != 0;
}

static void add_world(workspace *self, const fields *in, const bg_outline *outline) {
    const bg_costing *costing = self->costing;
    world *added = &self->worlds[self->world_count++];
    added->in = *in;
    added->months = in->scenario->months;
    added->discounted = outline->discounted;
    added->counts_h100_hours = costing->outputs.of_option[0][BG_COST_PER_H100_HOUR] != BG_NO_OUTPUT;
    added->rows = reserve(self, in->option->row_count, sizeof(demand));
    for (size_t i = 0; added->rows && i < in->option->row_count; i++) {
        const bg_row *row = added->rows[i].row = &in->option->rows[i];
        added->rows[i].moves = can_be_above_0(costing, row->fields.at[BG_F_GROWTH]) ||
                               can_be_above_0(costing, row->fields.at[BG_F_VOLATILITY]);
        if (row->fields.at[BG_F_PROFILE])
            added->rows[i].bands = reserve(self, BG_BANDS, sizeof(strip));
    }
}

static void add_portfolio(workspace *self, size_t index) {
    const bg_scenario *scenario = self->costing->scenario;
    const bg_option *option = &scenario->options[index];
    const bg_outline *outline = &self->costing->outlines[index];
    portfolio *p = &self->options[index];
    p->in = (fields){scenario, option, self->values};
    p->outline = outline;
    if (outline->world == index)
        add_world(self, &p->in, outline);
    p->world = p->books.world = outline->world == index ? &self->worlds[self->world_count - 1]
                                                        : self->options[outline->world].world;
    p->books.account = self->ledger ? &self->ledger->accounts[index] : NULL;
    p->rows = reserve(self, option->row_count, sizeof(supply));
    p->pools = reserve(self, outline->pool_count, sizeof(pool));
    p->holdings = reserve(self, option->holding_count, sizeof(holding));
    p->extras = reserve(self, option->extra_count, sizeof(window));
    if (self->out_of_memory)
        return;
    for (size_t i = 0; i < option->row_count; i++) {
        p->rows[i].row = &option->rows[i];
        p->rows[i].work = &p->world->rows[i];
        p->rows[i].on_demand = option->rows[i].pooled ? p->world->rows[i].hours : NULL;
    }
    for (size_t i = 0; i < outline->pool_count; i++) {
        const bg_pool_outline *about = p->pools[i].about = &outline->pools[i];
        for (const size_t *row = about->rows; row < about->rows + about->row_count; row++)
            p->rows[*row].on_demand = p->rows[*row].overflow;
    }
    for (size_t i = 0; i < option->holding_count; i++)
        p->holdings[i].about = &option->holdings[i];
    self->looks_ahead |= outline->looks_ahead;
}

static void *workspace_create(const bg_costing *costing, bg_ledger *ledger) {
    const bg_scenario *scenario = costing->scenario;
    const bg_gate *gate = &scenario->gate;
    workspace *self = g_new(workspace, 1);
    *self = (workspace){costing, ledger, .memory = g_ptr_array_new_with_free_func(free)};
    self->values = reserve(self, scenario->value_count, sizeof(strip));
    self->worlds = reserve(self, scenario->option_count, sizeof(world));
    self->options = reserve(self, scenario->option_count, sizeof(portfolio));
    self->contests = reserve(self, gate->rival_count, sizeof(contest));
    for (size_t i = 0; !self->out_of_memory && i < scenario->option_count; i++)
        add_portfolio(self, i);
    if (self->out_of_memory) {
        workspace_free(self);
        return NULL;
    }
    for (size_t i = 0; i < gate->rival_count; i++) {
        self->contests[i].candidate = &self->options[gate->candidate];
        self->contests[i].rival = &self->options[gate->rivals[i]];
    }
    for (size_t ref = 0; ref < scenario->value_count; ref++)
        fill(self->values[ref], scenario->values[ref].number);
    return self;
}
