#include "engine/model.h"

bg_probe *bg_probe_create(bg_model model, size_t input_count, bg_isa isa) {
    bg_probe *probe = g_new(bg_probe, 1);
    *probe = (bg_probe){
        model,
        model.workspace_create ? model.workspace_create(model.self, isa) : NULL,
        {bg_aligned_alloc(input_count * BG_BLOCK, sizeof(double)), BG_BLOCK},
        {bg_aligned_alloc(model.output_count * BG_BLOCK, sizeof(double)), BG_BLOCK},
    };
    if ((model.workspace_create && !probe->workspace) || !probe->inputs.data ||
        !probe->outputs.data)
        g_clear_pointer(&probe, bg_probe_free);
    return probe;
}

void bg_probe_free(bg_probe *probe) {
    if (!probe)
        return;
    if (probe->workspace)
        probe->model.workspace_free(probe->workspace);
    free(probe->inputs.data);
    free(probe->outputs.data);
    g_free(probe);
}

void bg_probe_reset(bg_probe *probe, const bg_space *space, size_t count) {
    size_t padded = (count + BG_PLANS_AT_ONCE - 1) / BG_PLANS_AT_ONCE * BG_PLANS_AT_ONCE;
    for (size_t i = 0; i < space->count; i++)
        for (size_t plan = 0; plan < padded; plan++)
            bg_column(probe->inputs, i)[plan] = space->inputs[i].base;
}

void bg_probe_evaluate(bg_probe *probe, size_t count) {
    bg_block block = {.count = count, .values = probe->inputs};
    probe->model.evaluate(probe->model.self, probe->workspace, &block, probe->outputs);
}
