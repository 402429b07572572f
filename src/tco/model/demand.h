// From a row's fields to its width, utilization and window.
#pragma once

#include "tco/model/desk.h"

LANES_INLINE lanes gpus_per_node(const desk *d, size_t gpu_class, int v) {
    return field(d, &d->option->classes[gpu_class].fields, BG_F_GPUS_PER_NODE, v);
}

LANES_INLINE lanes h100_equivalent(const desk *d, size_t gpu_class, int v) {
    return field(d, &d->option->classes[gpu_class].fields, BG_F_H100_EQUIVALENT, v);
}

// Hours of one camera's recordings, each counted as often as it is used.
LANES_INLINE lanes stream_hours(const desk *d, const bg_row *row, int v) {
    const bg_record *f = &row->fields;
    if (row->kind != BG_RUN)
        return field(d, f, BG_F_HOURS, v) * field(d, f, BG_F_CAMERAS, v) *
               field(d, f, row->kind == BG_TRAINING ? BG_F_EPOCHS : BG_F_PASSES, v);
    lanes hours = most(field(d, f, BG_F_HOURS, v) - d->value[row->earlier_hours][v], all(0));
    lanes post =
        most(field(d, f, BG_F_POST_HOURS, v) - d->value[row->earlier_post_hours][v], all(0));
    return hours * field(d, f, BG_F_CAMERAS, v) * field(d, f, BG_F_EPOCHS, v) +
           post * field(d, f, BG_F_POST_CAMERAS, v) * field(d, f, BG_F_POST_EPOCHS, v);
}

LANES_INLINE lanes tokens_of(const desk *d, const bg_row *row, int v) {
    const bg_record *f = &row->fields;
    if (f->at[BG_F_TOKENS])
        return field(d, f, BG_F_TOKENS, v) * field(d, f, BG_F_EPOCHS, v);
    return stream_hours(d, row, v) * 3600 * field(d, f, BG_F_FPS, v) *
           (field(d, f, BG_F_TOKENS_PER_FRAME, v) + field(d, f, BG_F_OUTPUT_TOKENS, v));
}

LANES_INLINE lanes flop_of(const desk *d, const bg_row *row, int v) {
    bool trains = row->kind == BG_TRAINING || row->kind == BG_RUN;
    return (trains ? 6e9 : 2e9) * field(d, &row->fields, BG_F_PARAMS_B, v) * tokens_of(d, row, v) *
           (1 + field(d, &row->fields, BG_F_OVERHEAD, v));
}

LANES_INLINE lanes width_of_work(const desk *d, const bg_row *row, int v) {
    const bg_record *f = &row->fields;
    lanes node_hours = field(d, f, BG_F_DAYS, v) * 24 * gpus_per_node(d, row->written_class, v);
    if (row->kind == BG_JOB)
        return field(d, f, BG_F_GPU_HOURS, v) / node_hours;
    lanes peak = field(d, &d->option->classes[row->written_class].fields, BG_F_PEAK_TFLOPS, v);
    return flop_of(d, row, v) / (peak * 3600e12 * field(d, f, BG_F_MFU, v) * node_hours);
}

LANES_INLINE void shape_period(const desk *d, const bg_record *f, shape *self) {
    const bool flexible = bg_choice(d->scenario, f, BG_F_FLEXIBLE);
    EACH (v) {
        const lanes used = field(d, f, BG_F_UTILIZATION, v), nodes = field(d, f, BG_F_NODES, v);
        self->end[v] = self->start[v] + field(d, f, BG_F_MONTHS, v);
        self->width[v] = flexible ? nodes * used : nodes;
        self->utilization[v] = flexible ? all(1) : used;
    }
}

LANES_INLINE void shape_work(const desk *d, const bg_row *row, shape *self) {
    EACH (v) {
        self->end[v] =
            self->start[v] + field(d, &row->fields, BG_F_DAYS, v) * (24 / BG_HOURS_PER_MONTH);
        self->width[v] = width_of_work(d, row, v);
        self->utilization[v] = all(1);
    }
}

LANES_INLINE lanes h100s_per_node(const desk *d, size_t gpu_class, int v) {
    return gpus_per_node(d, gpu_class, v) * h100_equivalent(d, gpu_class, v);
}

LANES_INLINE void shape_row(const desk *d, size_t index) {
    const bg_row *row = &d->option->rows[index];
    shape *self = &d->work.shapes[index];
    const bg_ref written_start = row->fields.at[BG_F_START_MONTH];
    const lanes *start = written_start || index == 0 ? d->value[written_start] : self[-1].end;
    EACH (v)
        self->start[v] = start[v];
    row->kind == BG_PERIOD ? shape_period(d, &row->fields, self) : shape_work(d, row, self);
    if (row->gpu_class != row->written_class)
        EACH (v)
            self->width[v] *=
                h100s_per_node(d, row->written_class, v) / h100s_per_node(d, row->gpu_class, v);
    EACH (v)
        self->hourly[v] = self->width[v] * self->utilization[v] *
                          gpus_per_node(d, row->gpu_class, v) * BG_HOURS_PER_MONTH;
}

static void shape_rows(const desk *d) {
    for (size_t i = 0; i < d->option->row_count; i++)
        shape_row(d, i);
}

static void note_shapes(const desk *d, bg_row_account *accounts) {
    for (size_t i = 0; i < d->option->row_count; i++) {
        const bg_row *row = &d->option->rows[i];
        const shape *self = &d->work.shapes[i];
        const double start = self->start[0][0], end = self->end[0][0];
        accounts[i] = (bg_row_account){.data_hours = stream_hours(d, row, 0)[0],
                                       .tokens = tokens_of(d, row, 0)[0],
                                       .flop = flop_of(d, row, 0)[0],
                                       .width = self->width[0][0],
                                       .utilization = self->utilization[0][0],
                                       .start = start,
                                       .end = end,
                                       .gpu_hours = self->hourly[0][0] * (end - start)};
    }
}
