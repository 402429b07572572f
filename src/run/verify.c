#include "run/verify.h"

#include "replay/stored.h"
#include "store/columns.h"

#include <stdatomic.h>

// The sample is this many stretches of plans, spread from the file's first to its last.
enum { STRETCHES = 16, CHUNKS_PER_THREAD = 16 };

static bg_status check_plans(const bg_run_reader *reader, const bg_verify_request *request,
                             bg_diag *diag) {
    const bg_plan_file *file = &reader->plans;
    uint64_t plans = file->end_plan - file->first_plan,
             step = (uint64_t)bg_engine_threads(request->threads) * CHUNKS_PER_THREAD * BG_CHUNK;
    const bg_phase phase = bg_phase_begin("Checking", "plans", diag);
    bg_plan_fault fault = {0};
    for (uint64_t done = 0;
         file->column_count > 0 && done < plans && !fault.read_error && !bg_stop_asked();
         done += step) {
        fault = bg_plan_file_pass(file, NULL, file->first_plan + done,
                                  (size_t)bg_chunks_in(MIN(step, plans - done)), BG_CHUNK,
                                  request->threads);
        bg_phase_reach(&phase, MIN(done + step, plans), plans);
    }
    return bg_phase_end(&phase,
                        fault.read_error ? bg_run_reader_blame(reader, fault, diag) : BG_OK);
}

typedef struct {
    const bg_plan_file *file;
    size_t outcomes;
    atomic_bool seen[BG_DIFFERENT + 1];
} comparing;

static bool compare_chunk(void *context, const bg_chunk *chunk) {
    comparing *work = context;
    g_autofree double *stored = g_new(double, BG_CHUNK);
    for (size_t i = 0; i < work->file->column_count; i++) {
        const double *replayed = i < work->outcomes ? bg_column(chunk->outputs, i)
                                                    : bg_column(chunk->values, i - work->outcomes);
        if (bg_plan_file_read(work->file, chunk->first_plan, i, stored))
            return false;
        work->seen[bg_column_likeness(stored, replayed, chunk->count)] = true;
    }
    return true;
}

static bg_status replay_plans(const bg_study *study, const bg_run_reader *reader, uint64_t wanted,
                              bg_verification *found, bg_diag *diag) {
    const bg_plan_file *file = &reader->plans;
    comparing work = {.file = file, .outcomes = study->costing->outputs.outcome_count};
    bg_job job = bg_study_job(study);
    job.kinds = NULL;
    job.keeps_inputs = study->recipe.store == BG_STORE_ALL;
    job.sink = compare_chunk;
    job.sink_context = &work;
    if (file->column_count != work.outcomes + (job.keeps_inputs ? job.space->count : 0)) {
        found->likeness = BG_DIFFERENT;
        return BG_OK;
    }
    // One chunk more than is wanted makes up for a short last one.
    uint64_t chunks = bg_chunks_in(found->plans),
             taken = MIN(chunks, bg_chunks_in(wanted) + (found->plans % BG_CHUNK != 0)),
             stretches = MIN(taken, (uint64_t)STRETCHES);
    found->replays = 0;
    for (uint64_t i = 0; i < stretches; i++) {
        uint64_t skipped = (chunks - taken) * i / MAX(stretches - 1, 1),
                 first = file->first_plan + (skipped + taken * i / stretches) * BG_CHUNK,
                 end = file->first_plan + (skipped + taken * (i + 1) / stretches) * BG_CHUNK;
        g_autoptr(bg_tallies) place = bg_tallies_create(NULL, job.model.output_count, first);
        job.tallies = place;
        job.plans = MIN(end, file->end_plan);
        if (bg_engine_run(&job, NULL, NULL, diag) != BG_OK)
            return bg_fail(diag, "cannot replay the plans of %s.", reader->run.path);
        found->replays += job.plans - first;
    }
    if (work.seen[BG_DIFFERENT] || work.seen[BG_SAME_BUT_ROUNDING])
        found->likeness = work.seen[BG_DIFFERENT] ? BG_DIFFERENT : BG_SAME_BUT_ROUNDING;
    return BG_OK;
}

// A stored scenario's warnings were shown when it ran, so only errors are passed on.
static bg_study *restore_quietly(const bg_stored_run *run, int threads, bg_diag *diag) {
    g_autoptr(bg_diag) messages = bg_diag_create();
    bg_study *study = bg_study_restore(run, threads, messages);
    return study ? study : bg_study_restore(run, threads, diag);
}

bg_status bg_verify(const char *folder, const bg_verify_request *request, bg_verification *found,
                    bg_diag *diag) {
    g_autoptr(bg_run_reader) reader = bg_run_reader_open_part(folder, diag);
    if (!reader)
        return BG_BAD_INPUT;
    g_autoptr(bg_pool) pool = bg_pool_create();
    bg_status status = bg_run_reader_tallies(reader, &(bg_bytes){0}, pool, diag);
    if (status == BG_OK)
        status = check_plans(reader, request, diag);
    if (status != BG_OK)
        return status;
    g_autoptr(bg_study) study = restore_quietly(&reader->run, request->threads, diag);
    if (!study)
        return BG_BAD_INPUT;
    *found = (bg_verification){.shard = reader->run.shard,
                               .plans = reader->plans.end_plan - reader->plans.first_plan,
                               .columns = reader->run.column_count,
                               .replays = BG_SAMPLE_PLANS,
                               .likeness = study->likeness};
    g_strlcpy(found->version, reader->run.version, sizeof found->version);
    if (found->likeness == BG_DIFFERENT || found->columns == 0 || found->plans == 0)
        return BG_OK;
    const bg_phase phase = bg_phase_begin("Replaying", NULL, diag);
    return bg_phase_end(&phase, replay_plans(study, reader, request->replays, found, diag));
}
