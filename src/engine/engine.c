#include "engine/engine.h"

#include "base/format.h"

#include <omp.h>
#include <stdatomic.h>
#include <string.h>

// Threads wait for each other after a round. Long rounds make that rare; each chunk's moments are
// held until then, which limits their length.
enum { ROUND_CHUNKS_PER_THREAD = 64, ROUND_MOMENTS_BYTES = 24 << 20 };

// Rounds stop growing at this length, so that a slow model can still be stopped and saved.
static const double LONG_ROUND_SECONDS = 0.5;

// A chunk is tallied a slice at a time, while its outputs are in the cache. Only a sink needs more.
enum { SLICE = 4 * BG_BLOCK };

typedef struct {
    bg_draws *draws;
    void *workspace;
    bg_chunk chunk;
    bg_tallies *tallies;
    bool started;
} worker;

struct bg_progress {
    const bg_job *job;
    const bg_scan_kernel *scan;
    bg_sampler *sampler;
    size_t outputs;
    int threads;
    worker *workers;
    bg_tallies *tallies;

    uint64_t first_chunk;
    size_t round_chunks, next_round_chunks, most_round_chunks;
    bg_moments *moments; // by output, then by chunk of the round
    atomic_bool sink_failed, out_of_memory, stopped;
};

int bg_engine_threads(int asked) {
    return asked > 0 ? asked : omp_get_max_threads();
}

typedef struct {
    size_t count, batches;
    void (*task)(void *context, size_t first, size_t count);
    void *context;
} batching;

static void run_batch(void *context, size_t index) {
    const batching *self = context;
    const size_t first = index * self->count / self->batches;
    self->task(self->context, first, (index + 1) * self->count / self->batches - first);
}

void bg_engine_in_batches(size_t count, size_t most, int threads,
                          void (*task)(void *context, size_t first, size_t count), void *context) {
    const size_t team = (size_t)bg_engine_threads(threads),
                 turns = (count + team * most - 1) / (team * most);
    batching self = {count, MIN(turns * team, count), task, context};
    bg_engine_each(self.batches, threads, run_batch, &self);
}

typedef struct {
    bg_space *space;
    bg_phase phase;
} tabulating;

static void tabulate_part(void *context, size_t part) {
    const tabulating *self = context;
    if (!bg_stop_asked())
        bg_space_tabulate(self->space, part);
    bg_phase_advance(&self->phase, bg_space_table_count(self->space));
}

bg_status bg_engine_tabulate(bg_space *space, int threads, bg_diag *diag) {
    tabulating self = {space, bg_phase_begin("Preparing", "distributions", diag)};
    bg_engine_each(bg_space_table_count(space), threads, tabulate_part, &self);
    return bg_phase_end(&self.phase, bg_space_check_tables(space, diag));
}

// Columns a power of two apart would all compete for the same cache sets.
static bg_columns columns_create(size_t count, size_t plans) {
    size_t stride = plans + BG_WIDEST_LANES;
    return (bg_columns){bg_aligned_alloc(count * stride, sizeof(double)), stride};
}

// Each thread sets itself up, so that its memory is near its core.
static bool worker_start(const bg_progress *run, worker *self) {
    const bg_job *job = run->job;
    size_t kept_inputs = job->keeps_inputs ? job->space->count : 0;
    self->started = true;
    self->draws = bg_draws_create(job->space, job->sampling.paired);
    self->chunk.outputs = columns_create(run->outputs, job->sink ? BG_CHUNK : SLICE);
    self->chunk.values = columns_create(kept_inputs, BG_CHUNK);
    self->chunk.ranks = columns_create(kept_inputs, BG_CHUNK);
    if (job->model.workspace_create)
        self->workspace = job->model.workspace_create(job->model.self, job->sampling.isa);
    return self->draws && self->chunk.outputs.data && self->chunk.values.data &&
           self->chunk.ranks.data && (self->workspace || !job->model.workspace_create);
}

static void worker_stop(void *context, size_t thread) {
    const bg_progress *run = context;
    const worker *self = &run->workers[thread];
    bg_tallies_free(self->tallies);
    bg_draws_free(self->draws);
    free(self->chunk.outputs.data);
    free(self->chunk.values.data);
    free(self->chunk.ranks.data);
    if (self->workspace)
        run->job->model.workspace_free(self->workspace);
}

static void give_tallies(void *context, size_t thread) {
    const bg_progress *run = context;
    run->workers[thread].tallies = bg_tallies_create(run->job->kinds, run->outputs, 0);
}

static bool start(bg_progress *run) {
    uint64_t chunks = bg_chunks_in(run->job->plans - run->tallies->end_plan);
    run->threads = (int)MIN((uint64_t)bg_engine_threads(run->job->threads), chunks);
    size_t threads = (size_t)run->threads, longest = 1;
    while (longest < chunks && longest < threads * ROUND_CHUNKS_PER_THREAD &&
           (longest < threads ||
            2 * longest * run->outputs * sizeof(bg_moments) <= ROUND_MOMENTS_BYTES))
        longest *= 2;
    run->most_round_chunks = longest;
    run->next_round_chunks = threads;
    run->moments = g_try_new(bg_moments, run->job->kinds ? longest * run->outputs + 1 : 1);
    run->sampler = bg_sampler_create(run->job->space, run->job->sampling);
    run->workers = g_new0(worker, threads);
    bg_engine_each(threads, run->threads, give_tallies, run);
    return run->moments && run->sampler;
}

static void stop(bg_progress *run) {
    bg_engine_each((size_t)run->threads, run->threads, worker_stop, run);
    g_free(run->workers);
    bg_sampler_free(run->sampler);
    g_free(run->moments);
}

static void keep(bg_columns from, bg_columns to, size_t columns, size_t offset) {
    for (size_t i = 0; i < columns; i++)
        memcpy(bg_column(to, i) + offset, bg_column(from, i), BG_BLOCK * sizeof(double));
}

static void cost_block(const bg_job *job, const bg_sampler *sampler, worker *self, size_t offset,
                       bg_columns outputs) {
    const bg_chunk *chunk = &self->chunk;
    bg_sampler_draw(sampler, (chunk->first_plan + offset) / BG_BLOCK, self->draws);
    bg_block block = {MIN(chunk->count - offset, (size_t)BG_BLOCK),
                      {self->draws->values, BG_BLOCK},
                      {self->draws->ranks, BG_BLOCK}};
    job->model.evaluate(job->model.self, self->workspace, &block, outputs);
    if (job->keeps_inputs) {
        keep(block.values, chunk->values, job->space->count, offset);
        keep(block.ranks, chunk->ranks, job->space->count, offset);
    }
}

// The first chunk has a round to itself, and goes straight into the whole's tallies.
static void tally_slice(const bg_progress *run, const worker *self, size_t index, size_t offset,
                        bg_columns outputs) {
    const bool first = self->chunk.first_plan == run->tallies->first_plan;
    bg_tally *tallies = (first ? run->tallies : self->tallies)->outputs;
    for (size_t i = 0; i < run->outputs; i++) {
        if (tallies[i].kind == BG_TALLY_NOTHING)
            continue;
        bg_moments *moments = &run->moments[i * run->most_round_chunks + index];
        if (offset == 0)
            *moments = (bg_moments){0};
        (first && offset == 0 ? bg_tally_start : bg_tally_scan)(
            &tallies[i], run->scan, bg_column(outputs, i),
            MIN(self->chunk.count - offset, (size_t)SLICE), moments);
    }
}

static void run_chunk(void *context, size_t index) {
    bg_progress *run = context;
    const bg_job *job = run->job;
    worker *self = &run->workers[omp_get_thread_num()];
    if (!self->started && !worker_start(run, self))
        run->out_of_memory = true;
    if (run->out_of_memory)
        return;
    bg_chunk *chunk = &self->chunk;
    chunk->first_plan = (run->first_chunk + index) * BG_CHUNK;
    chunk->count = (size_t)MIN(job->plans - chunk->first_plan, (uint64_t)BG_CHUNK);

    for (size_t start = 0; start < chunk->count; start += SLICE) {
        const bg_columns slice = {chunk->outputs.data + (job->sink ? start : 0),
                                  chunk->outputs.stride};
        for (size_t at = 0; at < SLICE && start + at < chunk->count; at += BG_BLOCK) {
            if (!bg_watch_costed(MIN(chunk->count - start - at, (size_t)BG_BLOCK))) {
                run->stopped = true;
                return;
            }
            cost_block(job, run->sampler, self, start + at,
                       (bg_columns){slice.data + at, slice.stride});
        }
        if (job->kinds)
            tally_slice(run, self, index, start, slice);
    }
    if (job->sink && !run->sink_failed && !job->sink(job->sink_context, chunk))
        run->sink_failed = true;
}

static uint64_t chunks_done(const bg_progress *run) {
    return (run->tallies->end_plan - run->tallies->first_plan) / BG_CHUNK;
}

// Windows close in at each doubling and nowhere else, so their bounds do not depend on the threads.
static bool at_doubling(const bg_progress *run) {
    return (chunks_done(run) & (chunks_done(run) - 1)) == 0;
}

static void aim_window(void *context, size_t task) {
    bg_progress *run = context;
    size_t output = task / BG_PERCENTILE_COUNT, i = task % BG_PERCENTILE_COUNT;
    bg_tally *whole = &run->tallies->outputs[output];
    if (i >= whole->window_count)
        return;
    if (at_doubling(run))
        bg_window_narrow(&whole->windows[i], whole->defined);
    for (const worker *each = run->workers; each < run->workers + run->threads; each++)
        bg_window_follow(&each->tallies->outputs[output].windows[i], &whole->windows[i]);
}

static void merge_moments(const bg_progress *run, size_t output) {
    bg_tally *whole = &run->tallies->outputs[output];
    for (size_t index = 0; index < run->round_chunks; index++)
        bg_moment_tree_add(&whole->tree, run->first_chunk + index,
                           &run->moments[output * run->most_round_chunks + index]);
    for (const worker *each = run->workers; each < run->workers + run->threads; each++)
        bg_tally_absorb_counts(whole, &each->tallies->outputs[output]);
}

// An output merges in pieces, one for each window and one for its moments, to keep many cores busy.
enum { PIECES = BG_PERCENTILE_COUNT + 1 };

static void merge_piece(void *context, size_t task) {
    const bg_progress *run = context;
    size_t output = task / PIECES, i = task % PIECES;
    bg_tally *whole = &run->tallies->outputs[output];
    if (i == PIECES - 1 && whole->kind != BG_TALLY_NOTHING)
        merge_moments(run, output);
    for (int thread = 0; i < whole->window_count && thread < run->threads; thread++)
        bg_window_absorb(&whole->windows[i],
                         &run->workers[thread].tallies->outputs[output].windows[i]);
}

// Rounds start short and double, because the percentile windows are wide open at first.
static void run_round(bg_progress *run, bool first) {
    bg_tallies *tallies = run->tallies;
    uint64_t left = bg_chunks_in(run->job->plans - tallies->end_plan), doubling = 1;
    while (doubling <= chunks_done(run))
        doubling *= 2;
    run->first_chunk = tallies->end_plan / BG_CHUNK;
    run->round_chunks = (size_t)MIN(MIN(left, doubling - chunks_done(run)),
                                    MIN(run->next_round_chunks, run->most_round_chunks));
    if (run->job->kinds && tallies->end_plan > tallies->first_plan && (first || at_doubling(run)))
        bg_engine_each(run->outputs * BG_PERCENTILE_COUNT, run->threads, aim_window, run);

    double started = omp_get_wtime();
    bg_engine_each(run->round_chunks, run->threads, run_chunk, run);
    if (run->stopped && tallies->end_plan == tallies->first_plan)
        bg_tallies_empty(tallies);
    if (run->out_of_memory || run->stopped)
        return;
    if (omp_get_wtime() - started < LONG_ROUND_SECONDS)
        run->next_round_chunks = MAX(run->next_round_chunks, 2 * run->round_chunks);
    tallies->end_plan = MIN(run->job->plans, tallies->end_plan + run->round_chunks * BG_CHUNK);
    if (run->job->kinds)
        bg_engine_each(run->outputs * PIECES, run->threads, merge_piece, run);
}

static bool independent(const bg_job *job) {
    return job->sampling.method == BG_RANDOM;
}

uint64_t bg_progress_plans(const bg_progress *progress) {
    return progress->tallies->end_plan;
}

uint64_t bg_progress_goal(const bg_progress *progress) {
    return progress->job->plans;
}

static bg_status run_rounds(bg_progress *run) {
    const bg_job *job = run->job;
    for (bool first = true; run->tallies->end_plan < job->plans; first = false) {
        run_round(run, first);
        if (run->sink_failed || run->out_of_memory || run->stopped)
            return BG_FAILED;
        if (job->watch && !job->watch(job->watch_context, run))
            break;
    }
    return BG_OK;
}

bg_status bg_engine_run(const bg_job *job, bg_summary *summaries, uint64_t *plans, bg_diag *diag) {
    if (job->plans == 0 || job->plans > BG_MOST_PLANS)
        return bg_refuse(diag, BG_NOWHERE, NULL, "the number of plans must be from 1 to %s.",
                         bg_count((double)BG_MOST_PLANS).s);
    size_t outputs = job->model.output_count;
    g_autoptr(bg_tallies) own = job->tallies ? NULL : bg_tallies_create(job->kinds, outputs, 0);
    bg_progress run = {.job = job,
                       .scan = BG_PICK_KERNEL(bg_scan, job->sampling.isa),
                       .outputs = outputs,
                       .tallies = job->tallies ? job->tallies : own};
    bg_status status = BG_OK;
    if (run.tallies->end_plan < job->plans) {
        run.out_of_memory = !start(&run);
        if (!run.out_of_memory)
            status = run_rounds(&run);
        if (run.out_of_memory)
            status = bg_fail(diag, "out of memory. Try fewer --threads.");
        else if (run.stopped)
            status = bg_fail_stopped(diag, ".");
        stop(&run);
    }
    if (plans)
        *plans = run.tallies->end_plan;
    if (status != BG_OK || !summaries)
        return status;
    return bg_tallies_summarise(run.tallies, independent(job), job->threads, summaries, diag);
}
