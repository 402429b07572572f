// Runs a model over many plans, on many threads. The results are the same bits for any number of
// threads, and a longer run begins with the plans of a shorter one.
#pragma once

#include "base/watch.h"
#include "engine/model.h"
#include "engine/tallies.h"

// A thread takes this many plans at a time.
enum { BG_CHUNK = 16 * BG_BLOCK };

static inline uint64_t bg_chunks_in(uint64_t plans) {
    return (plans + BG_CHUNK - 1) / BG_CHUNK;
}

typedef struct {
    uint64_t first_plan;
    size_t count;
    bg_columns outputs;
    bg_columns values, ranks; // only if the job keeps inputs
} bg_chunk;

typedef struct bg_progress bg_progress;

typedef struct {
    const bg_space *space; // tabulated
    bg_model model;
    const bg_tally_kind *kinds; // for each output; NULL tallies nothing
    bg_sampling sampling;
    uint64_t plans;
    int threads; // 0 for all

    // If given, the run starts at the plan where these end, and adds to them.
    bg_tallies *tallies;

    // Gets each finished chunk, from any thread and in any order. False stops the run as failed.
    bool (*sink)(void *context, const bg_chunk *chunk);
    void *sink_context;
    bool keeps_inputs;

    // Called between rounds, on the calling thread, and at least at every power of two from
    // BG_CHUNK up. False ends the run there.
    bool (*watch)(void *context, const bg_progress *progress);
    void *watch_context;
} bg_job;

uint64_t bg_progress_plans(const bg_progress *progress);
uint64_t bg_progress_goal(const bg_progress *progress);

// Fills one summary for each output, and the number of plans run. Either may be NULL.
// A sink that fails must report why itself. If the thread's watch stops it, it fails within a
// block, and the job's tallies are those of its last whole round.
bg_status bg_engine_run(const bg_job *job, bg_summary *summaries, uint64_t *plans, bg_diag *diag);

bg_status bg_engine_tabulate(bg_space *space, int threads, bg_diag *diag);

// Calls task(context, i) for each i below count, side by side.
void bg_engine_each(size_t count, int threads, void (*task)(void *context, size_t index),
                    void *context);

// The same for batches of at most `most` items. Each thread gets as many, so that none waits.
void bg_engine_in_batches(size_t count, size_t most, int threads,
                          void (*task)(void *context, size_t first, size_t count), void *context);

int bg_engine_threads(int asked);
