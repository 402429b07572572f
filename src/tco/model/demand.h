// From a row's fields to its width, utilization and window.
#pragma once

#include "tco/model/desk.h"

LANES_INLINE lanes gpus_per_node(const desk *d, size_t gpu_class) {
    return field(d, &d->option->classes[gpu_class].fields, BG_F_GPUS_PER_NODE);
}

LANES_INLINE lanes h100_equivalent(const desk *d, size_t gpu_class) {
    return field(d, &d->option->classes[gpu_class].fields, BG_F_H100_EQUIVALENT);
}

// Hours of one camera's recordings, each counted as often as it is used.
LANES_INLINE lanes stream_hours(const desk *d, const bg_row *row) {
    const bg_record *f = &row->fields;
    if (row->kind != BG_RUN)
        return field(d, f, BG_F_HOURS) * field(d, f, BG_F_CAMERAS) *
               field(d, f, row->kind == BG_TRAINING ? BG_F_EPOCHS : BG_F_PASSES);
    lanes hours = most(field(d, f, BG_F_HOURS) - d->value[row->earlier_hours], all(0));
    lanes post = most(field(d, f, BG_F_POST_HOURS) - d->value[row->earlier_post_hours], all(0));
    return hours * field(d, f, BG_F_CAMERAS) * field(d, f, BG_F_EPOCHS) +
           post * field(d, f, BG_F_POST_CAMERAS) * field(d, f, BG_F_POST_EPOCHS);
}

LANES_INLINE lanes tokens_of(const desk *d, const bg_row *row) {
    const bg_record *f = &row->fields;
    if (f->at[BG_F_TOKENS])
        return field(d, f, BG_F_TOKENS) * field(d, f, BG_F_EPOCHS);
    return stream_hours(d, row) * 3600 * field(d, f, BG_F_FPS) *
           (field(d, f, BG_F_TOKENS_PER_FRAME) + field(d, f, BG_F_OUTPUT_TOKENS));
}

LANES_INLINE lanes flop_of(const desk *d, const bg_row *row) {
    bool trains = row->kind == BG_TRAINING || row->kind == BG_RUN;
    return (trains ? 6e9 : 2e9) * field(d, &row->fields, BG_F_PARAMS_B) * tokens_of(d, row) *
           (1 + field(d, &row->fields, BG_F_OVERHEAD));
}

LANES_INLINE lanes width_of_work(const desk *d, const bg_row *row) {
    const bg_record *f = &row->fields;
    lanes node_hours = field(d, f, BG_F_DAYS) * 24 * gpus_per_node(d, row->written_class);
    if (row->kind == BG_JOB)
        return field(d, f, BG_F_GPU_HOURS) / node_hours;
    lanes peak = field(d, &d->option->classes[row->written_class].fields, BG_F_PEAK_TFLOPS);
    return flop_of(d, row) / (peak * 3600e12 * field(d, f, BG_F_MFU) * node_hours);
}

LANES_INLINE shape shape_of(const desk *d, const bg_row *row, lanes end_of_row_above) {
    const bg_record *f = &row->fields;
    shape self = {.utilization = all(1)};
    self.start = f->at[BG_F_START_MONTH] ? field(d, f, BG_F_START_MONTH) : end_of_row_above;
    if (row->kind == BG_PERIOD) {
        self.end = self.start + field(d, f, BG_F_MONTHS);
        self.width = field(d, f, BG_F_NODES);
        if (bg_choice(d->scenario, f, BG_F_FLEXIBLE))
            self.width *= field(d, f, BG_F_UTILIZATION);
        else
            self.utilization = field(d, f, BG_F_UTILIZATION);
    } else {
        self.end = self.start + field(d, f, BG_F_DAYS) * (24 / BG_HOURS_PER_MONTH);
        self.width = width_of_work(d, row);
    }
    if (row->gpu_class != row->written_class)
        self.width *= gpus_per_node(d, row->written_class) *
                      h100_equivalent(d, row->written_class) /
                      (gpus_per_node(d, row->gpu_class) * h100_equivalent(d, row->gpu_class));
    self.hourly =
        self.width * self.utilization * gpus_per_node(d, row->gpu_class) * BG_HOURS_PER_MONTH;
    return self;
}

static void shape_rows(const desk *d) {
    for (size_t i = 0; i < d->option->row_count; i++)
        d->work.shapes[i] =
            shape_of(d, &d->option->rows[i], i > 0 ? d->work.shapes[i - 1].end : all(0));
}

static void note_shapes(const desk *d, bg_row_account *accounts) {
    for (size_t i = 0; i < d->option->row_count; i++) {
        const bg_row *row = &d->option->rows[i];
        const shape *self = &d->work.shapes[i];
        accounts[i] = (bg_row_account){.data_hours = stream_hours(d, row)[0],
                                       .tokens = tokens_of(d, row)[0],
                                       .flop = flop_of(d, row)[0],
                                       .width = self->width[0],
                                       .utilization = self->utilization[0],
                                       .start = self->start[0],
                                       .end = self->end[0],
                                       .gpu_hours = (self->hourly * (self->end - self->start))[0]};
    }
}
