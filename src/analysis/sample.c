#include "analysis/sample.h"

#include "analysis/order.h"

#include <string.h>

typedef struct {
    const bg_subject *subject;
    const size_t *outputs;
    bg_sample *sample;
} collector;

static size_t in_whole_blocks(size_t plans) {
    return (plans + BG_BLOCK - 1) / BG_BLOCK * BG_BLOCK;
}

static void keep_path(const bg_subject *subject, const bg_path *path, const bg_chunk *chunk,
                      double *values, double *ranks) {
    memset(values, 0, in_whole_blocks(chunk->count) * sizeof *values);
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
    for (size_t i = 0; i < self->sample->outcome_count; i++)
        memcpy(bg_column(self->sample->outcomes, i) + chunk->first_plan,
               bg_column(chunk->outputs, self->outputs[i]), bytes);
    for (size_t i = 0; i < bg_driver_count(space); i++) {
        bg_driver driver = bg_driver_at(space, i);
        double *values = bg_column(self->sample->values, i) + chunk->first_plan;
        double *ranks = bg_column(self->sample->ranks, i) + chunk->first_plan;
        if (driver.path) {
            keep_path(self->subject, driver.path, chunk, values, ranks);
        } else {
            memcpy(values, bg_column(chunk->values, driver.first), bytes);
            memcpy(ranks, bg_column(chunk->ranks, driver.first), bytes);
        }
    }
    return true;
}

static void order_driver(void *context, size_t driver) {
    bg_sample *sample = context;
    bg_order_by(bg_column(sample->values, driver), sample->count,
                sample->orders + driver * sample->count);
}

// A plan takes 20 bytes for each driver, so this stays under 200 MB.
size_t bg_sample_default_plans(size_t driver_count) {
    return (size_t)bg_plans_within(1 << 23, driver_count, 1 << 13, 1 << 16);
}

// Not cleared, so that the threads that fill them share the cost of new pages.
static bg_columns columns_of(size_t count, size_t plans) {
    size_t stride = in_whole_blocks(plans), vector = BG_WIDEST_LANES * sizeof(double);
    return (bg_columns){aligned_alloc(vector, count * stride * sizeof(double) + vector), stride};
}

bg_status bg_sample_draw_outputs(const bg_subject *subject, const size_t *outputs,
                                 size_t output_count, size_t plans, bg_sample *sample,
                                 bg_diag *diag) {
    size_t drivers = bg_driver_count(subject->space);
    *sample = (bg_sample){.count = plans, .outcome_count = output_count};
    if (plans <= UINT32_MAX) {
        sample->ranks = columns_of(drivers, plans);
        sample->values = columns_of(drivers, plans);
        sample->outcomes = columns_of(output_count, plans);
        sample->outcome = sample->outcomes.data;
        sample->orders = malloc((drivers * plans + 1) * sizeof(uint32_t));
    }
    if (!sample->outcome || !sample->ranks.data || !sample->values.data || !sample->orders)
        return bg_fail(diag, "out of memory. Try fewer --plans.");
    if (plans == 0)
        return BG_OK;
    collector self = {subject, outputs, sample};
    bg_job job = bg_subject_job(subject, subject->model, plans);
    job.sink = keep_chunk;
    job.sink_context = &self;
    job.keeps_inputs = true;
    bg_status status = bg_engine_run(&job, NULL, NULL, diag);
    if (status == BG_OK)
        bg_engine_each(drivers, subject->threads, order_driver, sample);
    return status;
}

bg_status bg_sample_draw(const bg_subject *subject, size_t plans, bg_sample *sample,
                         bg_diag *diag) {
    return bg_sample_draw_outputs(subject, &subject->output, 1, plans, sample, diag);
}

void bg_sample_clear(bg_sample *sample) {
    free(sample->outcomes.data);
    free(sample->ranks.data);
    free(sample->values.data);
    free(sample->orders);
    *sample = (bg_sample){0};
}
