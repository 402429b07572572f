// Writes results.h5.
//
// Changing an HDF5 file in place does not survive a crash, and HDF5 has one global lock. So HDF5
// only lays out an empty, sparse scratch file. The plans go straight to the same places in a second
// file, which a later run can take up again, and HDF5's own bytes are copied around them at the
// end.
#pragma once

#include "store/run_file.h"

typedef struct bg_run_writer bg_run_writer;

// Checks the disk space, and opens the file of plans in the folder of unfinished work. If one of
// the same layout is there, it keeps its plans. NULL after an error.
bg_run_writer *bg_run_writer_create(const char *folder, const bg_scenario *scenario,
                                    const bg_outputs *outputs, const bg_run_key *key,
                                    bg_diag *diag);
// Call this before removing the unfinished folder: NFS keeps a file that is deleted while open.
void bg_run_writer_free(bg_run_writer *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(bg_run_writer, bg_run_writer_free)

const bg_plan_file *bg_run_writer_plans(const bg_run_writer *writer);

// A sink for the engine. Threads write their own chunks, side by side.
bool bg_run_writer_store(void *writer, const bg_chunk *chunk);
// Reports why a chunk could not be stored.
bg_status bg_run_writer_check(const bg_run_writer *writer, bg_diag *diag);

typedef struct {
    const bg_summary *summaries; // NULL for a shard, like the next
    const char *summary_json;
    bg_fingerprint fingerprint;
    bg_bytes tallies;
} bg_run_ending;

// The first makes the file whole and puts it on the disk. Only the second gives it its name.
bg_status bg_run_writer_complete(bg_run_writer *writer, const bg_run_ending *ending, bg_diag *diag);
bg_status bg_run_writer_commit(bg_run_writer *writer, bg_diag *diag);

// Reports an errno that was met in writing the folder's results.
bg_status bg_fail_to_store(const char *folder, int error, bg_diag *diag);
