// results.h5, as docs/results.md describes it.
#pragma once

#include "engine/engine.h"
#include "tco/outputs.h"

#define BG_RESULTS_FILE "results.h5"
enum { BG_FORMAT_VERSION = 1 };

typedef enum { BG_STORE_NONE, BG_STORE_OUTCOMES, BG_STORE_ALL, BG_STORE_CHOICES } bg_store_choice;
extern const char *const BG_STORE_NAMES[BG_STORE_CHOICES + 1];

// With the scenario, this fixes every stored bit.
typedef struct {
    uint64_t plans, seed;
    bg_method method;
    bg_store_choice store;
} bg_run_recipe;

// The columns of /statistics/values, which holds a bg_summary in each row.
enum { BG_SUMMARY_NUMBERS = sizeof(bg_summary) / sizeof(double) };

typedef struct bg_run_writer bg_run_writer;

// Starts the file under a temporary name, with all its space set aside. NULL after an error.
bg_run_writer *bg_run_writer_create(const char *folder, const bg_scenario *scenario,
                                    const bg_outputs *outputs, bg_run_recipe recipe, bg_diag *diag);

// A sink for the engine. Threads write their own chunks, side by side.
bool bg_run_writer_store(void *writer, const bg_chunk *chunk);
// Reports why a chunk could not be stored.
bg_status bg_run_writer_check(const bg_run_writer *writer, bg_diag *diag);

// Adds the statistics and the summary, and only then gives the file its name.
bg_status bg_run_writer_finish(bg_run_writer *writer, const bg_summary *summaries,
                               const char *summary_json, bg_diag *diag);

// An unfinished file is removed.
void bg_run_writer_free(bg_run_writer *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(bg_run_writer, bg_run_writer_free)

// What a finished file holds, less the plans themselves. The pool owns all of it.
typedef struct {
    bg_run_recipe recipe;
    size_t source_count, change_count, output_count;
    bg_source *sources;
    const char **changes, **output_names;
    bg_summary *summaries;
} bg_stored_run;

// HDF5 reads a flipped bit in a dataset without complaint, so this is kept beside them.
char *bg_stored_run_checksum(const bg_stored_run *run);

bg_status bg_stored_run_read(const char *folder, bg_stored_run *run, bg_pool *pool, bg_diag *diag);
