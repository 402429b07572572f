#include "workbench.h"

#include "scenario/load.h"

#include <stdio.h>
#include <stdlib.h>

_Noreturn void give_up(const bg_diag *diag) {
    for (size_t i = 0; i < bg_diag_count(diag); i++)
        (void)fputs(bg_diag_render(diag, i), stderr);
    exit(EXIT_FAILURE);
}

workbench workbench_load(const char *file, int threads) {
    g_autoptr(bg_diag) diag = bg_diag_create();
    bg_scenario *scenario = bg_scenario_load(&(bg_request){.file = file, .threads = threads}, diag);
    if (!scenario || bg_engine_tabulate(&scenario->space, threads, diag) != BG_OK)
        give_up(diag);
    bg_costing *costing = bg_costing_create(scenario, NULL, 0);
    bg_job job = {.space = &scenario->space,
                  .model = bg_costing_model(costing),
                  .kinds = costing->outputs.kinds,
                  .sampling = {.method = BG_SOBOL, .seed = 1, .isa = bg_isa_best()},
                  .threads = threads};
    return (workbench){scenario, costing, job, g_new0(bg_summary, costing->outputs.count)};
}

void workbench_clear(workbench *self) {
    g_free(self->summaries);
    bg_costing_free(self->costing);
    bg_scenario_free(self->scenario);
}

void workbench_run(workbench *self) {
    g_autoptr(bg_diag) diag = bg_diag_create();
    if (bg_engine_run(&self->job, self->job.kinds ? self->summaries : NULL, NULL, diag) != BG_OK)
        give_up(diag);
}
