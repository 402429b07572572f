// A changed scenario beside its file, on common draws. The changed one has the draws that `run`
// would give it, and the file is given the same for every input that they share.
#pragma once

#include "replay/comparison.h"

// So many plans of a study. Its pool owns the moments, one for each output.
typedef struct {
    bg_study *study;
    bg_moments *moments;
} bg_tallied;

// Simulates the study without its challenges. `dimensions` is as in bg_sampling.
bg_status bg_tally_plans(bg_tallied *tallied, uint64_t plans, const size_t *dimensions,
                         bg_diag *diag);

// The file's results by number of plans, which hold for as long as the changes leave its inputs'
// draws where they were.
typedef struct bg_reference bg_reference;

// The study must be prepared, and outlive the reference.
bg_reference *bg_reference_create(const bg_study *file);
void bg_reference_free(bg_reference *reference);
// On as many plans as `changed` has. It holds until the next call. NULL after an error.
const bg_tallied *bg_reference_for(bg_reference *reference, const bg_study *changed, bg_diag *diag);

typedef struct {
    bg_shift shift; // its first figure is NaN where the file has none, or is not compared
    bool paired;    // else the change's error is that of independent runs, which is too wide
} bg_figure;

// Of bg_figure: the gate's odds, the chance of being cheaper and the average saving come first.
// `file` may be NULL.
GArray *bg_contrast(const bg_tallied *file, const bg_tallied *changed);
