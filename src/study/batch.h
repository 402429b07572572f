// The runs of a batch: each scenario under each combination of the swept values.
#pragma once

#include "study/study.h"

#define BG_BATCH_TABLE "batch.csv"
enum { BG_MOST_BATCH_RUNS = 1000 };

typedef enum { BG_WAITING, BG_DONE, BG_RUN_FAILED, BG_STOPPED, BG_RUN_STATES } bg_run_state;

typedef struct {
    const char *name; // of its folder
    const char *file;
    const char **values, **changes; // for each sweep: V, and PATH=V. Both end with NULL

    bg_request request; // once admitted: all that was read for it

    bg_run_state state;
    const char *error;

    // A run whose report failed may still have its results.
    bool has_results;
    const char *currency, *candidate, *baseline;
    uint64_t plans;
    bg_verdict verdict;
    bg_estimate cheaper;
    bg_summary saving;
    double capex;
} bg_batch_run;

typedef struct {
    bg_pool *pool;
    bg_run_recipe recipe;
    int threads;
    size_t file_count, sweep_count, run_count;
    const char **paths; // for each sweep
    bg_batch_run *runs;
    // The inputs that are in several runs, but without the same ranks in all.
    GPtrArray *uncommon;
    GHashTable *ranks;
    GStringChunk *texts;
} bg_batch;

// Sweeps are written PATH=V1,V2. NULL after an error.
bg_batch *bg_batch_create(const GPtrArray *files, const GPtrArray *sweeps, bg_diag *diag);
void bg_batch_free(bg_batch *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(bg_batch, bg_batch_free)

// Keeps what the study was read from, and compares its draws with those of earlier ones.
bg_status bg_batch_admit(bg_batch *batch, bg_batch_run *run, bg_study *study, bg_diag *diag);
// The study that was admitted, whatever has become of its files since. NULL after an error.
bg_study *bg_batch_study(const bg_batch *batch, const bg_batch_run *run, bg_diag *diag);

// Keeps what the table needs of a simulated study.
void bg_batch_keep_results(bg_batch *batch, bg_batch_run *run, const bg_study *study);
// Keeps the first error.
void bg_batch_keep_failure(bg_batch *batch, bg_batch_run *run, const bg_diag *diag);

size_t bg_batch_count(const bg_batch *batch, bg_run_state state);

// batch_names.c: gives each run a folder name that is safe, and unique whatever its letter case.
void bg_batch_name_runs(bg_batch *batch);
