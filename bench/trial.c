// Times one step of buygate's work on a scenario, and prints the result as JSON.
#include "analysis/sobol_indices.h"
#include "workbench.h"

#include <omp.h>
#include <stdio.h>
#include <string.h>

static void draw_uniforms(workbench *self) {
    const bg_job *job = &self->job;
    const bg_draw_kernel *kernel = BG_PICK_KERNEL(bg_draw, job->sampling.isa);
    bg_sobol_dimension *dimensions = bg_aligned_alloc(job->space->count, sizeof *dimensions);
    bg_draws *draws = bg_draws_create(job->space, false);
    for (uint64_t block = 0; dimensions && draws && block < job->plans / BG_BLOCK; block++)
        for (size_t i = 0; i < job->space->count; i++)
            kernel->sobol(&dimensions[i], &draws->cursors[i], block, draws->ranks + i * BG_BLOCK);
    bg_draws_free(draws);
    free(dimensions);
}

static void draw_inputs(workbench *self) {
    const bg_job *job = &self->job;
    bg_sampler *sampler = bg_sampler_create(job->space, job->sampling);
    bg_draws *draws = bg_draws_create(job->space, false);
    for (uint64_t block = 0; sampler && draws && block < job->plans / BG_BLOCK; block++)
        bg_sampler_draw(sampler, block, draws);
    bg_draws_free(draws);
    bg_sampler_free(sampler);
}

static void cost_plans(workbench *self) {
    self->job.kinds = NULL;
    workbench_run(self);
}

static void find_sobol_indices(workbench *self) {
    const bg_job *job = &self->job;
    bg_subject subject = {job->space,    job->model,   (size_t)self->costing->outputs.saving,
                          job->sampling, job->threads, 0};
    g_autoptr(bg_diag) diag = bg_diag_create();
    g_auto(bg_sobol_indices) indices = {0};
    if (bg_sobol_indices_find(&subject, job->plans, &indices, diag) != BG_OK)
        give_up(diag);
}

static const struct {
    const char *name;
    void (*run)(workbench *);
} STEPS[] = {{"uniforms", draw_uniforms},
             {"inputs", draw_inputs},
             {"model", cost_plans},
             {"all", workbench_run},
             {"sobol", find_sobol_indices}};

int main(int argc, char **argv) {
    size_t step = 0;
    bg_method method = 0;
    while (argc == 6 && step < G_N_ELEMENTS(STEPS) && strcmp(STEPS[step].name, argv[1]) != 0)
        step++;
    while (argc == 6 && method < BG_METHOD_COUNT && strcmp(BG_METHOD_NAMES[method], argv[5]) != 0)
        method++;
    if (argc != 6 || step == G_N_ELEMENTS(STEPS) || method == BG_METHOD_COUNT) {
        (void)fputs("usage: trial STEP SCENARIO PLANS THREADS SAMPLER\n", stderr);
        return EXIT_FAILURE;
    }
    bg_init();
    double start = omp_get_wtime();
    workbench self = workbench_load(argv[2], (int)strtol(argv[4], NULL, 10));
    self.job.plans = strtoull(argv[3], NULL, 10);
    self.job.sampling.method = method;
    printf("{\"isa\": \"%s\", \"plans\": %" G_GUINT64_FORMAT ", \"set_up\": %.9g, ",
           bg_isa_name(self.job.sampling.isa), self.job.plans, omp_get_wtime() - start);
    start = omp_get_wtime();
    STEPS[step].run(&self);
    printf("\"seconds\": %.9g}\n", omp_get_wtime() - start);
    workbench_clear(&self);
    return EXIT_SUCCESS;
}
