// The first plans of a run, held in memory for analyses that look at them all together.
#pragma once

#include "analysis/subject.h"

typedef struct {
    size_t count;
    double *outcome; // the first column of `outcomes`
    // For each driver, its rank from 0 to 1 and its value. The path's are those of its first
    // principal component, a standard normal that says how high the path runs as a whole.
    bg_columns ranks, values;
    size_t outcome_count;
    bg_columns outcomes;
    uint32_t *orders;
} bg_sample;

size_t bg_sample_default_plans(size_t driver_count);

bg_status bg_sample_draw(const bg_subject *subject, size_t plans, bg_sample *sample, bg_diag *diag);
// Keeps these outputs, at least one, instead of the subject's own.
bg_status bg_sample_draw_outputs(const bg_subject *subject, const size_t *outputs,
                                 size_t output_count, size_t plans, bg_sample *sample,
                                 bg_diag *diag);
void bg_sample_clear(bg_sample *sample);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(bg_sample, bg_sample_clear)

// The plans' numbers, from the driver's lowest value to its highest.
static inline const uint32_t *bg_sample_order(const bg_sample *sample, size_t driver) {
    return sample->orders + driver * sample->count;
}
