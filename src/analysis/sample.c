#include "analysis/sample.h"

#include <string.h>

typedef struct {
    const bg_subject *subject;
    bg_sample *sample;
} collector;

static void keep_path(const bg_subject *subject, const bg_chunk *chunk, double *values,
                      double *ranks) {
    const bg_path *path = &subject->space->path;
    for (size_t step = 0; step < path->count; step++) {
        double loading = bg_path_loading(path, step, 0);
        for (size_t plan = 0; plan < chunk->count; plan++)
            values[plan] += loading * bg_column(chunk->values, path->first + step)[plan];
    }
    const bg_draw_kernel *kernel = BG_PICK_KERNEL(bg_draw, subject->sampling.isa);
    for (size_t plan = 0; plan < chunk->count; plan += BG_BLOCK)
        kernel->normal_rank(subject->space->ranks, values + plan, ranks + plan);
}

static bool keep_chunk(void *context, const bg_chunk *chunk) {
    const collector *self = context;
    const bg_space *space = self->subject->space;
    size_t bytes = chunk->count * sizeof(double);
    memcpy(self->sample->outcome + chunk->first_plan,
           bg_column(chunk->outputs, self->subject->output), bytes);
    for (size_t i = 0; i < bg_driver_count(space); i++) {
        bg_driver driver = bg_driver_at(space, i);
        double *values = bg_column(self->sample->values, i) + chunk->first_plan;
        double *ranks = bg_column(self->sample->ranks, i) + chunk->first_plan;
        if (driver.is_path) {
            keep_path(self->subject, chunk, values, ranks);
        } else {
            memcpy(values, bg_column(chunk->values, driver.first), bytes);
            memcpy(ranks, bg_column(chunk->ranks, driver.first), bytes);
        }
    }
    return true;
}

bg_status bg_sample_draw(const bg_subject *subject, size_t plans, bg_sample *sample,
                         bg_diag *diag) {
    size_t stride = (plans + BG_BLOCK - 1) / BG_BLOCK * BG_BLOCK,
           drivers = bg_driver_count(subject->space);
    *sample = (bg_sample){plans,
                          bg_aligned_alloc(stride, sizeof(double)),
                          {bg_aligned_alloc(drivers * stride, sizeof(double)), stride},
                          {bg_aligned_alloc(drivers * stride, sizeof(double)), stride}};
    if (!sample->outcome || !sample->ranks.data || !sample->values.data)
        return bg_fail(diag, "out of memory. Try fewer --plans.");
    collector self = {subject, sample};
    bg_job job = bg_subject_job(subject, subject->model, plans);
    job.sink = keep_chunk;
    job.sink_context = &self;
    job.keeps_inputs = true;
    return bg_engine_run(&job, NULL, NULL, diag);
}

void bg_sample_clear(bg_sample *sample) {
    free(sample->outcome);
    free(sample->ranks.data);
    free(sample->values.data);
    *sample = (bg_sample){0};
}
