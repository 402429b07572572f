// What changed between two runs.
#pragma once

#include "study/study.h"

typedef struct {
    const char *what;
    const char *states[2]; // before and after; NULL where it is not there
} bg_change;

typedef struct {
    const char *name, *label, *unit;
    bg_estimate figures[2];
    // Its error treats the runs as independent, which overstates it if they share their draws.
    bg_estimate difference;
    bool exceeds_error;
} bg_shift;

typedef struct {
    const bg_study *runs[2];
    size_t change_count, shift_count;
    bg_change *changes;
    bg_shift *shifts; // the gate's odds come first
} bg_comparison;

// Both have been simulated. The second owns the result.
bg_comparison bg_compare(const bg_study *before, const bg_study *after);
