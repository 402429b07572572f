// From a row's fields to its width, its window and its load in each month.
#pragma once

#include "tco/model/market.h"

typedef struct {
    strip width, utilization; // n and u
    strip start, end;         // s and e, before the exit and the horizon cut them
    window time;              // once they have
    strip *bands;             // b, for a row with a profile; else NULL
    strip *scale;             // n(m) / n by month, for a row that can grow or wander; else NULL
    const bg_row *row;        // of any option in this world, so not to be read for prices or terms
} demand;

// Hours of one camera's recordings, each counted as often as it is used.
LANES_INLINE lanes stream_hours(const fields *in, const bg_row *row, int v) {
    const bg_record *f = &row->fields;
    if (row->kind != BG_RUN)
        return field(in, f, BG_F_HOURS)[v] * field(in, f, BG_F_CAMERAS)[v] *
               field(in, f, row->kind == BG_TRAINING ? BG_F_EPOCHS : BG_F_PASSES)[v];
    lanes hours = at_least_0(field(in, f, BG_F_HOURS)[v] - in->values[row->earlier_hours][v]);
    lanes post =
        at_least_0(field(in, f, BG_F_POST_HOURS)[v] - in->values[row->earlier_post_hours][v]);
    return hours * field(in, f, BG_F_CAMERAS)[v] * field(in, f, BG_F_EPOCHS)[v] +
           post * field(in, f, BG_F_POST_CAMERAS)[v] * field(in, f, BG_F_POST_EPOCHS)[v];
}

LANES_INLINE lanes tokens_of(const fields *in, const bg_row *row, int v) {
    const bg_record *f = &row->fields;
    if (f->at[BG_F_TOKENS])
        return field(in, f, BG_F_TOKENS)[v] * field(in, f, BG_F_EPOCHS)[v];
    return stream_hours(in, row, v) * 3600 * field(in, f, BG_F_FPS)[v] *
           (field(in, f, BG_F_TOKENS_PER_FRAME)[v] + field(in, f, BG_F_OUTPUT_TOKENS)[v]);
}

LANES_INLINE lanes flop_of(const fields *in, const bg_row *row, int v) {
    bool trains = row->kind == BG_TRAINING || row->kind == BG_RUN;
    return (trains ? 6e9 : 2e9) * field(in, &row->fields, BG_F_PARAMS_B)[v] *
           tokens_of(in, row, v) * (1 + field(in, &row->fields, BG_F_OVERHEAD)[v]);
}

// Of any row but a period.
LANES_INLINE lanes width_of_work(const fields *in, const bg_row *row, int v) {
    const bg_record *f = &row->fields;
    const lanes gpus = of_class(in, row->written_class, BG_F_GPUS_PER_NODE)[v];
    if (row->kind == BG_SERVING)
        return field(in, f, BG_F_TOKENS_PER_DAY)[v] /
               (86400 * field(in, f, BG_F_THROUGHPUT)[v] * gpus);
    const lanes hours_per_node = field(in, f, BG_F_DAYS)[v] * 24 * gpus;
    if (row->kind == BG_JOB)
        return field(in, f, BG_F_GPU_HOURS)[v] / hours_per_node;
    const lanes peak = of_class(in, row->written_class, BG_F_PEAK_TFLOPS)[v];
    return flop_of(in, row, v) / (peak * 3600e12 * field(in, f, BG_F_MFU)[v] * hours_per_node);
}

LANES_INLINE lanes length_of(const fields *in, const bg_row *row, int v) {
    return bg_is_lasting(row) ? field(in, &row->fields, BG_F_MONTHS)[v]
                              : field(in, &row->fields, BG_F_DAYS)[v] * (24 / BG_HOURS_PER_MONTH);
}

LANES_INLINE void find_width(const fields *in, demand *self) {
    const bg_row *row = self->row;
    const bg_record *f = &row->fields;
    if (row->kind == BG_PERIOD) {
        const bool packs = setting(in, f, BG_F_FLEXIBLE) || self->bands;
        EACH (v) {
            const lanes nodes = field(in, f, BG_F_NODES)[v],
                        used = field(in, f, BG_F_UTILIZATION)[v];
            self->width[v] = packs ? nodes * used : nodes;
            self->utilization[v] = packs ? all(1) : used;
        }
    } else {
        EACH (v) {
            self->width[v] = width_of_work(in, row, v);
            self->utilization[v] = all(1);
        }
    }
    if (row->gpu_class != row->written_class)
        EACH (v)
            self->width[v] *= worth_in(in, row->written_class, row->gpu_class, v);
}

static void swing_bands(const fields *in, demand *self) {
    const double *profile = bg_value_of(in->scenario, &self->row->fields, BG_F_PROFILE)->numbers;
    EACH (v) {
        const lanes swing = field(in, &self->row->fields, BG_F_SWING)[v];
        lanes sum = all(0);
        for (int q = 0; q < BG_BANDS; q++)
            sum += self->bands[q][v] = at_least_0(1 + swing * (profile[q] - 1));
        const lanes over_mean = BG_BANDS / sum;
        for (int q = 0; q < BG_BANDS; q++)
            self->bands[q][v] *= over_mean;
    }
}

static void find_scale(const fields *in, demand *self, bg_columns shocks) {
    const bg_record *f = &self->row->fields;
    strip growth;
    EACH (v) {
        growth[v] = monthly_log_growth(field(in, f, BG_F_GROWTH)[v]);
        self->scale[0][v] = exponential(-growth[v] * self->time.start[v]);
    }
    follow_walk(self->scale, self->time.end_of_all - 1, growth, field(in, f, BG_F_VOLATILITY),
                shocks);
    // It has not grown before its start.
    for (int m = self->time.first; m < MIN(self->time.first_whole, self->time.end_of_all); m++)
        EACH (v)
            self->scale[m][v] *= exponential(growth[v] * at_least_0(self->time.start[v] - m));
}

// `follows` is where the row above ends, or NULL for the first.
LANES_INLINE void shape_row(const fields *in, demand *self, const lanes *follows,
                            const strip exit) {
    const bg_record *f = &self->row->fields;
    const lanes *start =
        f->at[BG_F_START_MONTH] || !follows ? field(in, f, BG_F_START_MONTH) : follows;
    find_width(in, self);
    EACH (v) {
        self->start[v] = start[v];
        self->end[v] = start[v] + length_of(in, self->row, v);
        set_ends(&self->time, v, start[v], least(self->end[v], exit[v]), in->scenario->months);
    }
    find_months(&self->time);
}

// n(m)
LANES_INLINE lanes width_in(const demand *row, int m, int v) {
    return row->scale ? row->width[v] * row->scale[m][v] : row->width[v];
}

// The months of work, each as heavy as the row has grown.
LANES_INLINE quantity months_of_work(const demand *self) {
    return times(during(&self->time), self->scale);
}

// The GPU-hours that so many of the row's nodes use in a whole month.
LANES_INLINE lanes hours_at_width(const fields *in, const demand *self, lanes width, int v) {
    return width * (self->utilization[v] * node_hours(in, self->row->gpu_class, v));
}

// Adds h(m) to a series, and Σ h to `total`.
static void add_hours(const fields *in, const demand *self, strip *hours, strip total) {
    const quantity work = months_of_work(self);
    strip monthly;
    sums months;
    EACH (v)
        monthly[v] = hours_at_width(in, self, self->width[v], v);
    spread(&work, &(pass){monthly, hours, 0, NULL}, &months);
    EACH (v)
        total[v] += monthly[v] * months.plain[v];
}

static void note_shape(const fields *in, const demand *self, bg_row_account *account) {
    const bg_row *row = self->row;
    const double start = followed(self->start), end = followed(self->end);
    const double monthly = hours_at_width(in, self, self->width[0], 0)[0];
    strip months;
    find_total(months_of_work(self), months);
    *account = (bg_row_account){.data_hours = stream_hours(in, row, 0)[0],
                                .tokens = tokens_of(in, row, 0)[0],
                                .flop = flop_of(in, row, 0)[0],
                                .width = followed(self->width),
                                .utilization = followed(self->utilization),
                                .start = start,
                                .end = end,
                                .gpu_hours = monthly * (end - start),
                                .used_hours = monthly * followed(months)};
}
