// Reads the stored plans of a finished run.
#pragma once

#include "store/run_file.h"

// An outcome and an input may have the same name.
typedef enum { BG_OUTCOME_COLUMN, BG_INPUT_COLUMN } bg_column_kind;

typedef struct {
    bg_pool *pool;
    bg_stored_run run;
    bg_plan_file plans;
} bg_run_reader;

// `folder` may be the file itself. NULL after an error. Only the second takes a shard.
bg_run_reader *bg_run_reader_open(const char *folder, bg_diag *diag);
bg_run_reader *bg_run_reader_open_part(const char *folder, bg_diag *diag);
void bg_run_reader_free(bg_run_reader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(bg_run_reader, bg_run_reader_free)

bool bg_run_reader_has(const bg_run_reader *reader, bg_column_kind kind, const char *name);

// Fills `values` with `count` plans. Every chunk of BG_CHUNK plans that the range touches is read
// whole and checked against its checksum. Threads may read at once, each with its own `diag`.
bg_status bg_run_reader_read(const bg_run_reader *reader, bg_column_kind kind, const char *name,
                             uint64_t first_plan, size_t count, double *values, bg_diag *diag);

// Reports a chunk that could not be read.
bg_status bg_run_reader_blame(const bg_run_reader *reader, bg_plan_fault fault, bg_diag *diag);

// The run's packed tallies, which the pool owns.
bg_status bg_run_reader_tallies(const bg_run_reader *reader, bg_bytes *tallies, bg_pool *pool,
                                bg_diag *diag);
