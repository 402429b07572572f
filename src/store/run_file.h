// results.h5, as docs/results.md describes it.
#pragma once

#include "store/plan_file.h"
#include "tco/outputs.h"

#define BG_RESULTS_FILE "results.h5"
#define BG_RUN_FORMAT "buygate results"
#define BG_SHARD_FORMAT "buygate shard"
enum { BG_FORMAT_VERSION = 1 };

typedef enum { BG_STORE_NONE, BG_STORE_OUTCOMES, BG_STORE_ALL, BG_STORE_CHOICES } bg_store_choice;
extern const char *const BG_STORE_NAMES[BG_STORE_CHOICES + 1];

// With the scenario, this fixes every stored bit.
typedef struct {
    uint64_t plans, seed;
    bg_method method;
    bg_store_choice store;
} bg_run_recipe;

enum { BG_MOST_SHARDS = 1000000 };

// Slice `index` of `count`. A count of 0 is the whole run.
typedef struct {
    uint64_t index, count;
} bg_shard;

typedef struct {
    uint64_t first_plan, end_plan;
} bg_slice;

// Slices are cut between chunks, so some are empty if there are more shards than chunks.
bg_slice bg_shard_slice(bg_shard shard, uint64_t plans);

// What tells one run from another.
typedef struct {
    bg_run_recipe recipe;
    bg_shard shard;
    uint8_t scenario[32]; // a digest of its text, of the user's files that it drew on, and of its
                          // changes
} bg_run_key;

bg_run_key bg_run_key_of(const bg_scenario *scenario, bg_run_recipe recipe, bg_shard shard);

// How `other` differs, as in "--seed 5, not 1", for g_free(). NULL if in nothing but its number of
// plans and its shard.
char *bg_run_key_difference(const bg_run_key *other, const bg_run_key *key);

// What shows whether another program or machine gives a run's plans, and helps it to.
typedef struct {
    bg_bytes tables; // as store/tables.h packs them
    bg_bytes sample; // doubles: BG_SAMPLE_PLANS of each output, then of each input
} bg_fingerprint;

enum { BG_SAMPLE_PLANS = 64 };

// The columns of /statistics/values, which holds a bg_summary in each row.
enum { BG_SUMMARY_NUMBERS = sizeof(bg_summary) / sizeof(double) };

// What a finished file holds, less its plans and its tallies. A shard has no statistics or summary.
typedef struct {
    const char *path, *version; // of the file, and of the program that wrote it
    bg_run_recipe recipe;
    bg_shard shard;
    size_t source_count, change_count, output_count, column_count;
    const bg_source *sources;
    const char *const *changes, *const *output_names;
    const char *const *columns; // the paths of those stored, as "outcomes/saving"
    const bg_summary *summaries;
    const char *summary_json;
    bg_fingerprint fingerprint;

    uint64_t *offsets; // as in bg_plan_file
    uint64_t tallies_offset, tallies_size, tallies_checksum;
} bg_stored_run;

bg_run_key bg_stored_run_key(const bg_stored_run *run);

// HDF5 reads a flipped bit in a dataset without complaint, so this is kept beside them.
char *bg_stored_run_checksum(const bg_stored_run *run);

// `folder` may be the file itself. The pool owns what is read. Only the second takes a shard.
bg_status bg_stored_run_read(const char *folder, bg_stored_run *run, bg_pool *pool, bg_diag *diag);
bg_status bg_stored_part_read(const char *folder, bg_stored_run *run, bg_pool *pool, bg_diag *diag);
