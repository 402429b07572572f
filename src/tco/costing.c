#include "tco/costing.h"

#include <string.h>

// Values that no input reaches get no step: they keep their base numbers.
static void plan_steps(bg_costing *costing, const bg_dial *dials, size_t dial_count) {
    const bg_scenario *scenario = costing->scenario;
    g_autofree bg_step *dialled = g_new0(bg_step, scenario->value_count);
    for (size_t dial = 0; dial < dial_count; dial++)
        for (size_t i = 0; i < dials[dial].count; i++)
            dialled[dials[dial].targets[i]] =
                (bg_step){dials[dial].targets[i], false, scenario->space.count + dial,
                          dials[dial].factors[i]};

    bool *varies = costing->varies;
    for (bg_ref ref = 0; (size_t)ref < scenario->value_count; ref++) {
        const bg_value *value = &scenario->values[ref];
        bool derived = value->form == BG_DERIVED &&
                       (varies[value->source] || varies[value->times] || varies[value->plus]);
        varies[ref] = dialled[ref].target || derived || value->form == BG_DRAWN;
        if (varies[ref])
            costing->steps[costing->step_count++] =
                dialled[ref].target ? dialled[ref] : (bg_step){ref, derived, value->input, 1};
    }
}

static bool same_row(const bg_option *a, const bg_option *b, size_t index) {
    static const bg_field_id of_class[] = {BG_F_GPUS_PER_NODE, BG_F_PEAK_TFLOPS,
                                           BG_F_H100_EQUIVALENT};
    const bg_row *ours = &a->rows[index], *theirs = &b->rows[index];
    bool same = ours->kind == theirs->kind && ours->price == theirs->price &&
                ours->earlier_hours == theirs->earlier_hours &&
                ours->earlier_post_hours == theirs->earlier_post_hours &&
                ours->written_class == theirs->written_class &&
                ours->gpu_class == theirs->gpu_class &&
                memcmp(&ours->fields, &theirs->fields, sizeof ours->fields) == 0;
    for (size_t i = 0; same && i < G_N_ELEMENTS(of_class); i++)
        same = a->classes[ours->gpu_class].fields.at[of_class[i]] ==
                   b->classes[ours->gpu_class].fields.at[of_class[i]] &&
               a->classes[ours->written_class].fields.at[of_class[i]] ==
                   b->classes[ours->written_class].fields.at[of_class[i]];
    return same;
}

// The fields of owning, and those of the terms that only change an on-demand bill, may differ.
static bool same_work(const bg_option *a, const bg_option *b) {
    bool same = a->row_count == b->row_count && a->usual_hours == b->usual_hours;
    for (bg_field_id id = 1; same && id < BG_FIELD_COUNT; id++) {
        bool of_terms = id == BG_F_TERM || id == BG_F_RESERVED_DISCOUNT ||
                        id == BG_F_REPRICE_MONTHS || id == BG_F_SPOT_DISCOUNT ||
                        id == BG_F_SPOT_WASTE;
        same = a->terms.at[id] == b->terms.at[id] || of_terms || BG_FIELDS[id].section == BG_IN_OWN;
    }
    for (size_t i = 0; same && i < a->row_count; i++)
        same = same_row(a, b, i);
    return same;
}

bg_costing *bg_costing_create(const bg_scenario *scenario, const bg_dial *dials,
                              size_t dial_count) {
    bg_pool *pool = bg_pool_create();
    bg_costing *costing = bg_pool_new(pool, bg_costing, 1);
    *costing = (bg_costing){
        .pool = pool,
        .scenario = scenario,
        .outputs = bg_outputs_plan(scenario, pool),
        .input_count = scenario->space.count + dial_count,
        .steps = bg_pool_new(pool, bg_step, scenario->value_count),
        .varies = bg_pool_new(pool, bool, scenario->value_count),
    };
    for (bg_gate_line line = 0; line < BG_GATE_LINE_COUNT; line++)
        costing->thresholds[line] = bg_gate_threshold(scenario, line);
    costing->repeats_work = bg_pool_new(pool, bool, scenario->option_count);
    for (size_t i = 1; i < scenario->option_count; i++)
        costing->repeats_work[i] = same_work(&scenario->options[i], &scenario->options[i - 1]);
    plan_steps(costing, dials, dial_count);
    return costing;
}

void bg_costing_free(bg_costing *costing) {
    if (costing)
        bg_pool_free(costing->pool);
}

typedef struct {
    const bg_cost_kernel *kernel;
    void *desk;
} workspace;

static void workspace_free(void *self) {
    free(((workspace *)self)->desk);
    g_free(self);
}

static void *workspace_create(const void *costing, bg_isa isa) {
    workspace *self = g_new(workspace, 1);
    self->kernel = BG_PICK_KERNEL(bg_cost, isa);
    self->desk = self->kernel->desk_create(costing, NULL);
    if (!self->desk)
        g_clear_pointer(&self, workspace_free);
    return self;
}

static void evaluate(const void *costing, void *work, const bg_block *block, bg_columns outputs) {
    (void)costing;
    const workspace *self = work;
    self->kernel->evaluate(self->desk, block, outputs);
}

bg_model bg_costing_model(const bg_costing *costing) {
    return (bg_model){costing, costing->outputs.count, workspace_create, workspace_free, evaluate};
}

struct bg_clerk {
    const bg_costing *costing;
    bg_ledger *ledger;
    void *desk;
    bg_columns inputs, outputs;
};

bg_clerk *bg_clerk_create(const bg_costing *costing) {
    bg_clerk *clerk = g_new(bg_clerk, 1);
    clerk->costing = costing;
    clerk->ledger = bg_ledger_create(costing->scenario, costing->outputs.count);
    clerk->desk = bg_cost_itemized.desk_create(costing, clerk->ledger);
    clerk->inputs =
        (bg_columns){g_new0(double, costing->input_count *BG_WIDEST_LANES), BG_WIDEST_LANES};
    clerk->outputs =
        (bg_columns){g_new0(double, costing->outputs.count *BG_WIDEST_LANES), BG_WIDEST_LANES};
    if (!clerk->desk)
        g_clear_pointer(&clerk, bg_clerk_free);
    return clerk;
}

void bg_clerk_free(bg_clerk *clerk) {
    if (!clerk)
        return;
    bg_ledger_free(clerk->ledger);
    free(clerk->desk);
    g_free(clerk->inputs.data);
    g_free(clerk->outputs.data);
    g_free(clerk);
}

const bg_ledger *bg_clerk_itemize(bg_clerk *clerk, const double *inputs) {
    const bg_scenario *scenario = clerk->costing->scenario;
    size_t count = inputs ? clerk->costing->input_count : scenario->space.count;
    for (size_t i = 0; i < count; i++)
        for (size_t lane = 0; lane < BG_WIDEST_LANES; lane++)
            bg_column(clerk->inputs, i)[lane] = inputs ? inputs[i] : scenario->space.inputs[i].base;
    bg_ledger_reset(clerk->ledger, scenario);
    bg_cost_itemized.evaluate(clerk->desk, &(bg_block){.count = 1, .values = clerk->inputs},
                              clerk->outputs);
    for (size_t i = 0; i < clerk->costing->outputs.count; i++)
        clerk->ledger->outputs[i] = *bg_column(clerk->outputs, i);
    bg_ledger_share_fleet(clerk->ledger, scenario);
    return clerk->ledger;
}

void bg_clerk_shape(bg_clerk *clerk, const bg_option *option, bg_row_account *rows) {
    bg_cost_itemized.shape(clerk->desk, option, rows);
}
