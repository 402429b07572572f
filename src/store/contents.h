// What goes into results.h5, group by group.
#pragma once

#include "store/hdf.h"
#include "store/run_file.h"

// Sets aside room for the run's columns and their checksums, and fills in its `columns`,
// `column_count` and `offsets`, which the pool owns.
void bg_contents_reserve(bg_hdf file, const bg_scenario *scenario, const bg_outputs *outputs,
                         bg_stored_run *run, bg_pool *pool);

// Writes all the rest but the tallies. For those it sets aside room, and fills in `tallies_offset`.
void bg_contents_describe(bg_hdf file, const char *name, bg_stored_run *run);
