#include "tco/costing.h"

// Values that no input reaches get no step: they keep their base numbers.
static void plan_steps(bg_costing *costing, const bg_override *overrides, size_t override_count) {
    const bg_scenario *scenario = costing->scenario;
    g_autofree bg_step *overridden = g_new0(bg_step, scenario->value_count);
    for (size_t override = 0; override < override_count; override++)
        for (size_t i = 0; i < overrides[override].count; i++)
            overridden[overrides[override].targets[i]] =
                (bg_step){overrides[override].targets[i], scenario->space.count + override,
                          overrides[override].factors[i]};

    bool *varies = costing->varies;
    for (bg_ref ref = 0; (size_t)ref < scenario->value_count; ref++) {
        const bg_value *value = &scenario->values[ref];
        bool derived = value->form == BG_DERIVED &&
                       (varies[value->source] || varies[value->times] || varies[value->plus]);
        varies[ref] = overridden[ref].target || derived || value->form == BG_DRAWN;
        if (overridden[ref].target)
            costing->steps[costing->step_count++] = overridden[ref];
        else if (derived)
            costing->derived[costing->derived_count++] = ref;
        else if (varies[ref])
            costing->steps[costing->step_count++] = (bg_step){ref, value->input, 1};
    }
}

bg_costing *bg_costing_create(const bg_scenario *scenario, const bg_override *overrides,
                              size_t override_count) {
    bg_pool *pool = bg_pool_create();
    bg_costing *costing = bg_pool_new(pool, bg_costing, 1);
    *costing = (bg_costing){
        .pool = pool,
        .scenario = scenario,
        .outputs = bg_outputs_plan(scenario, pool),
        .input_count = scenario->space.count + override_count,
        .steps = bg_pool_new(pool, bg_step, scenario->value_count),
        .derived = bg_pool_new(pool, bg_ref, scenario->value_count),
        .varies = bg_pool_new(pool, bool, scenario->value_count),
    };
    for (bg_gate_line line = 0; line < BG_GATE_LINE_COUNT; line++)
        costing->thresholds[line] = bg_gate_threshold(scenario, line);
    plan_steps(costing, overrides, override_count);
    costing->outlines = bg_outlines_create(scenario, costing->varies, pool);
    return costing;
}

void bg_costing_free(bg_costing *costing) {
    if (costing)
        bg_pool_free(costing->pool);
}

void bg_costing_ignore_timing(bg_costing *costing) {
    for (size_t i = 0; i < costing->scenario->option_count; i++)
        costing->outlines[i].follows_cash = false;
}

typedef struct {
    const bg_cost_kernel *kernel;
    void *workspace;
} kernel_at_work;

static void workspace_free(void *work) {
    kernel_at_work *self = work;
    self->kernel->workspace_free(self->workspace);
    g_free(self);
}

static void *workspace_create(const void *costing, bg_isa isa) {
    kernel_at_work self = {.kernel = BG_PICK_KERNEL(bg_cost, isa)};
    self.workspace = self.kernel->workspace_create(costing, NULL);
    return self.workspace ? g_memdup2(&self, sizeof self) : NULL;
}

static void evaluate(const void *costing, void *work, const bg_block *block, bg_columns outputs) {
    (void)costing;
    const kernel_at_work *self = work;
    self->kernel->evaluate(self->workspace, block, outputs);
}

bg_model bg_costing_model(const bg_costing *costing) {
    return (bg_model){costing, costing->outputs.count, workspace_create, workspace_free, evaluate};
}

// A ledger follows one plan, so it gains only from the fused multiply-adds that come with AVX2.
static const bg_cost_kernel *itemizing_kernel(void) {
#ifdef __x86_64__
    if (bg_isa_best() != BG_ISA_PORTABLE)
        return &bg_cost_itemized_avx2;
#endif
    return &bg_cost_itemized;
}

struct bg_itemizer {
    const bg_cost_kernel *kernel;
    const bg_costing *costing;
    bg_ledger *ledger;
    void *workspace;
    bg_probe *probe; // the model itself, whose columns serve the ledger's copy too
};

bg_itemizer *bg_itemizer_create(const bg_costing *costing) {
    bg_itemizer *itemizer = g_new(bg_itemizer, 1);
    itemizer->kernel = itemizing_kernel();
    itemizer->costing = costing;
    itemizer->ledger = bg_ledger_create(costing->scenario, costing->outputs.count);
    itemizer->workspace = itemizer->kernel->workspace_create(costing, itemizer->ledger);
    itemizer->probe =
        bg_probe_create(bg_costing_model(costing), costing->input_count, bg_isa_best());
    if (!itemizer->workspace || !itemizer->probe)
        g_clear_pointer(&itemizer, bg_itemizer_free);
    return itemizer;
}

void bg_itemizer_free(bg_itemizer *itemizer) {
    if (!itemizer)
        return;
    bg_ledger_free(itemizer->ledger);
    if (itemizer->workspace)
        itemizer->kernel->workspace_free(itemizer->workspace);
    bg_probe_free(itemizer->probe);
    g_free(itemizer);
}

static const bg_ledger *take_outputs(bg_itemizer *itemizer) {
    for (size_t i = 0; i < itemizer->costing->outputs.count; i++)
        itemizer->ledger->outputs[i] = *bg_column(itemizer->probe->outputs, i);
    return itemizer->ledger;
}

const bg_ledger *bg_itemize_accounts(bg_itemizer *itemizer, const double *inputs) {
    const bg_scenario *scenario = itemizer->costing->scenario;
    bg_probe *probe = itemizer->probe;
    size_t count = inputs ? itemizer->costing->input_count : scenario->space.count;
    for (size_t i = 0; i < count; i++)
        for (size_t plan = 0; plan < BG_PLANS_AT_ONCE; plan++)
            bg_column(probe->inputs, i)[plan] = inputs ? inputs[i] : scenario->space.inputs[i].base;
    itemizer->kernel->evaluate(itemizer->workspace,
                               &(bg_block){.count = 1, .values = probe->inputs}, probe->outputs);
    for (size_t i = 0; i < scenario->option_count; i++)
        bg_account_share_holdings(&itemizer->ledger->accounts[i], scenario, &scenario->options[i]);
    return take_outputs(itemizer);
}

const bg_ledger *bg_itemize(bg_itemizer *itemizer, const double *inputs) {
    bg_itemize_accounts(itemizer, inputs);
    bg_probe_evaluate(itemizer->probe, 1);
    return take_outputs(itemizer);
}

void bg_itemizer_survey(bg_itemizer *itemizer, size_t option, const bg_survey *found) {
    itemizer->kernel->survey(itemizer->workspace, option, found);
}
