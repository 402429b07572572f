// How outputs are spread when some quantities are held at chosen values, on common draws.
//
// The model takes the held quantities, its overrides, as further inputs after the space's own.
#pragma once

#include "analysis/subject.h"

// An input that an override holds at `factor` times its value. Inputs correlated with it are drawn
// given that value.
typedef struct {
    size_t input, override;
    double factor;
} bg_pin;

typedef struct {
    size_t override_count, point_count;
    const double *points; // by point, then by override
    size_t pin_count;
    const bg_pin *pins;
    size_t output_count;
    const size_t *outputs;
    const bg_tally_kind *kinds;
    uint64_t plans; // at each point
} bg_sweep;

// Fills `summaries` by point, then by output. The subject's own output is not used.
bg_status bg_sweep_run(const bg_subject *subject, const bg_sweep *sweep, bg_summary *summaries,
                       bg_diag *diag);
