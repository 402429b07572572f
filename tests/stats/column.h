#pragma once

#include "stats/tally.h"
#include "support/suite.h"

// Tallies the values as the engine does, in chunks, under every instruction set, and checks that
// all agree. `most_kept` may be NULL.
bg_summary summary_of(const double *values, size_t count, bg_tally_kind kind, size_t *most_kept);

// Seeded values that belong to the running test.
double *column_of(size_t count, double (*from_uniform)(double));
