// The first plans of a run, held in memory for analyses that look at them all together.
#pragma once

#include "analysis/subject.h"

typedef struct {
    size_t count;
    double *outcome;
    // For each driver, its rank from 0 to 1 and its value. The path's are those of its first
    // principal component, a standard normal that says how high the path runs as a whole.
    bg_columns ranks, values;
} bg_sample;

bg_status bg_sample_draw(const bg_subject *subject, size_t plans, bg_sample *sample, bg_diag *diag);
void bg_sample_clear(bg_sample *sample);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(bg_sample, bg_sample_clear)
