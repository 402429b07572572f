// From a row's fields to its width, its window and its load in each month.
#pragma once

#include "tco/model/market.h"
#include "tco/model/window.h"

typedef struct {
    const bg_row *row;
    bool moves; // it can grow or wander

    strip first_width, utilization; // n and u
    strip uncut_end;
    window time;      // from s to e, which is cut at the exit
    strip log_growth; // a month
    strip *bands;     // b, for a row with a profile; else NULL

    // In the month in hand.
    strip scale, width; // n(m) / n, and n(m)
    strip load;         // in nodes
    strip hours;        // h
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
            self->first_width[v] = packs ? nodes * used : nodes;
            self->utilization[v] = packs ? all(1) : used;
        }
    } else {
        EACH (v) {
            self->first_width[v] = width_of_work(in, row, v);
            self->utilization[v] = all(1);
        }
    }
    if (row->gpu_class != row->written_class)
        EACH (v)
            self->first_width[v] *= worth_in(in, row->written_class, row->gpu_class, v);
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

// `follows` is where the row above ends, or NULL for the first.
static void begin_demand(const fields *in, demand *self, const lanes *follows, const strip exit) {
    const bg_record *f = &self->row->fields;
    const lanes *start =
        f->at[BG_F_START_MONTH] || !follows ? field(in, f, BG_F_START_MONTH) : follows;
    find_width(in, self);
    EACH (v) {
        self->time.start[v] = start[v];
        self->uncut_end[v] = start[v] + length_of(in, self->row, v);
        self->time.end[v] = least(self->uncut_end[v], exit[v]);
        self->scale[v] = all(1);
        self->width[v] = self->first_width[v];
        self->load[v] = self->hours[v] = all(0);
    }
    begin_window(&self->time, in->scenario->months);
    if (self->moves)
        EACH (v)
            self->log_growth[v] = monthly_log_growth(field(in, f, BG_F_GROWTH)[v]);
    if (self->bands)
        swing_bands(in, self);
}

static void move_width(const fields *in, demand *self, const strip walk, int m) {
    const lanes *volatility = field(in, &self->row->fields, BG_F_VOLATILITY);
    EACH (v) {
        self->scale[v] = exponential(self->log_growth[v] * at_least_0(m - self->time.start[v]) +
                                     volatility[v] * walk[v]);
        self->width[v] = self->first_width[v] * self->scale[v];
    }
}

// Moves on to month m. Returns false if the row is as it was in the month before.
LANES_INLINE bool advance_demand(const fields *in, demand *self, const strip walk, int m) {
    const bool moves = self->moves && is_open(&self->time, m);
    if (!advance_window(&self->time, m) && !moves)
        return false;
    if (moves)
        move_width(in, self, walk, m);
    EACH (v) {
        self->load[v] = self->width[v] * (self->utilization[v] * self->time.share[v]);
        self->hours[v] = self->load[v] * node_hours(in, self->row->gpu_class, v);
    }
    return true;
}

// w
LANES_INLINE lanes width_in_band(const demand *self, int band, int v) {
    return self->bands ? self->width[v] * self->bands[band][v] : self->width[v];
}

static void note_shape(const fields *in, const demand *self, bg_row_account *account) {
    const bg_row *row = self->row;
    const double start = followed(self->time.start), end = followed(self->uncut_end);
    const double width = followed(self->first_width), used = followed(self->utilization);
    *account = (bg_row_account){.data_hours = stream_hours(in, row, 0)[0],
                                .tokens = tokens_of(in, row, 0)[0],
                                .flop = flop_of(in, row, 0)[0],
                                .width = width,
                                .utilization = used,
                                .start = start,
                                .end = end,
                                .gpu_hours = width * used * node_hours(in, row->gpu_class, 0)[0] *
                                             (end - start)};
}
