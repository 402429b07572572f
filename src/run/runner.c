#include "run/runner.h"

#include "replay/stored.h"
#include "report/json/json.h"
#include "run/publish.h"

// Copying pauses after about this much for each thread, to be stopped or saved.
enum { COPY_BYTES_PER_THREAD = 8 << 20 };

bg_status bg_runner_start(bg_runner *runner, bg_study *study, const bg_run_request *request,
                          bg_diag *diag) {
    const bg_outputs *outputs = &study->costing->outputs;
    bg_slice slice = bg_shard_slice(request->shard, study->recipe.plans);
    *runner =
        (bg_runner){.study = study,
                    .request = request,
                    .diag = diag,
                    .slice = slice,
                    .key = bg_run_key_of(study->scenario, study->recipe, request->shard),
                    .tallies = bg_tallies_create(outputs->kinds, outputs->count, slice.first_plan),
                    .stored = slice.first_plan,
                    .saver.folder = request->folder};
    return bg_study_fingerprint(study, &runner->fingerprint, diag);
}

bg_status bg_runner_open_file(bg_runner *runner) {
    const bg_study *study = runner->study;
    runner->writer = bg_run_writer_create(runner->request->folder, study->scenario,
                                          &study->costing->outputs, &runner->key, runner->diag);
    return runner->writer ? BG_OK : BG_FAILED;
}

void bg_runner_clear(bg_runner *runner) {
    bg_saver_clear(&runner->saver);
    g_clear_pointer(&runner->writer, bg_run_writer_free);
    g_clear_pointer(&runner->tallies, bg_tallies_free);
}

bg_tallies *bg_runner_unpack(const bg_runner *runner, bg_bytes bytes, uint64_t first_plan) {
    const bg_outputs *outputs = &runner->study->costing->outputs;
    g_autoptr(bg_tallies) tallies = bg_tallies_create(outputs->kinds, outputs->count, first_plan);
    bg_pack pack = bg_unpack(bytes);
    bg_tallies_pack(tallies, &pack);
    return pack.failed ? NULL : g_steal_pointer(&tallies);
}

static void save_what_was_taken(bg_runner *runner) {
    bg_plan_file plans =
        runner->writer ? *bg_run_writer_plans(runner->writer) : (bg_plan_file){.descriptor = -1};
    if (runner->saver.name)
        bg_saver_start(&runner->saver, (bg_saved_run){.key = runner->key,
                                                      .fingerprint = runner->fingerprint,
                                                      .plans = plans,
                                                      .stored = runner->stored});
}

void bg_runner_save(bg_runner *runner) {
    bg_saver_take(&runner->saver, runner->tallies, runner->study->threads);
    save_what_was_taken(runner);
}

// False if the run must end here.
static bool take_breath(bg_runner *runner, const bg_phase *phase) {
    bg_phase_reach(phase, runner->stored - runner->slice.first_plan,
                   runner->slice.end_plan - runner->slice.first_plan);
    bool stopped = runner->stopped = bg_stop_asked();
    // A checkpoint at the very end would only hold up the results.
    bool due =
        bg_saver_is_due(&runner->saver) && runner->stored + BG_CHUNK <= runner->slice.end_plan;
    if (!runner->saver.name || !(stopped || due))
        return !stopped;
    if (bg_saver_wait(&runner->saver))
        return false;
    bg_runner_save(runner);
    return !stopped;
}

static bg_status check_saver(bg_runner *runner) {
    int error = bg_saver_wait(&runner->saver);
    return error ? bg_fail_to_store(runner->request->folder, error, runner->diag) : BG_OK;
}

static bg_status end_early(bg_runner *runner) {
    const bg_slice slice = runner->slice;
    if (check_saver(runner) != BG_OK)
        return BG_FAILED;
    if (!runner->saver.name)
        return bg_fail_stopped(runner->diag, ". Nothing is lost: to go on, repeat the command.");
    if (runner->stored + BG_CHUNK > slice.end_plan)
        return bg_fail_stopped(runner->diag, " after sampling, and the plans are kept. To go on, "
                                             "repeat the command with --resume.");
    return bg_fail_stopped(runner->diag,
                           " after %s of %s plans. To go on, repeat the command with --resume.",
                           bg_count((double)(runner->stored - slice.first_plan)).s,
                           bg_count((double)(slice.end_plan - slice.first_plan)).s);
}

bg_status bg_runner_copy(bg_runner *runner, const bg_plan_file *from, uint64_t end_plan,
                         bg_plan_fault *fault) {
    int threads = bg_engine_threads(runner->study->threads);
    size_t chunk_bytes = MAX(from->column_count, 1) * BG_CHUNK * sizeof(double),
           most = (size_t)threads * (COPY_BYTES_PER_THREAD / chunk_bytes + 1);
    *fault = (bg_plan_fault){0};
    const bg_phase phase = bg_phase_begin("Copying", "plans", runner->diag);
    bool goes_on = true;
    while (goes_on && runner->stored < end_plan) {
        size_t count = (size_t)MIN((end_plan - runner->stored) / BG_CHUNK, (uint64_t)most);
        *fault = bg_plan_file_pass(from, bg_run_writer_plans(runner->writer), runner->stored, count,
                                   BG_CHUNK, threads);
        if (fault->read_error || fault->write_error)
            break;
        runner->stored = from->column_count > 0 ? runner->stored + count * BG_CHUNK : end_plan;
        goes_on = take_breath(runner, &phase);
    }
    const bg_status status = bg_phase_end(&phase, BG_OK);
    if (fault->read_error)
        return BG_FAILED;
    if (fault->write_error)
        return bg_fail_to_store(runner->request->folder, fault->write_error, runner->diag);
    return goes_on ? status : end_early(runner);
}

bg_status bg_runner_copy_results(bg_runner *runner, const bg_run_reader *from, uint64_t end_plan) {
    bg_plan_fault fault;
    bg_status status = bg_runner_copy(runner, &from->plans, end_plan, &fault);
    return fault.read_error ? bg_run_reader_blame(from, fault, runner->diag) : status;
}

typedef struct {
    bg_runner *runner;
    bg_phase phase;
    bool goes_on;
} watcher;

static bool watch(void *context, const bg_progress *progress) {
    watcher *self = context;
    // A short last chunk is never saved, since a longer run must cost it again.
    if (bg_progress_plans(progress) % BG_CHUNK == 0) {
        self->runner->stored = bg_progress_plans(progress);
        self->goes_on = take_breath(self->runner, &self->phase);
    }
    return self->goes_on;
}

bg_status bg_runner_advance(bg_runner *runner, uint64_t end_plan) {
    if (runner->tallies->end_plan >= end_plan)
        return BG_OK;
    bool storing = runner->writer && runner->key.recipe.store != BG_STORE_NONE;
    watcher self = {runner, bg_phase_begin("Sampling", "plans", runner->diag), true};
    bg_job job = bg_study_job(runner->study);
    job.plans = end_plan;
    job.tallies = runner->tallies;
    job.sink = storing ? bg_run_writer_store : NULL;
    job.sink_context = runner->writer;
    job.keeps_inputs = storing && runner->key.recipe.store == BG_STORE_ALL;
    job.watch = watch;
    job.watch_context = &self;
    bg_status status = bg_phase_end(&self.phase, bg_engine_run(&job, NULL, NULL, runner->diag));
    if (storing && bg_run_writer_check(runner->writer, runner->diag) != BG_OK)
        return BG_FAILED;
    // A stop within a round leaves the tallies of the round before.
    if (self.goes_on && status != BG_OK && bg_stop_asked() &&
        runner->tallies->end_plan == runner->stored)
        self.goes_on = take_breath(runner, &(bg_phase){0});
    return self.goes_on ? status : end_early(runner);
}

static bg_status summarise(bg_runner *runner) {
    bg_study *study = runner->study;
    g_autofree bg_summary *summaries = g_new(bg_summary, runner->tallies->count);
    if (bg_tallies_summarise(runner->tallies, study->recipe.method == BG_RANDOM, study->threads,
                             summaries, runner->diag) != BG_OK)
        return BG_FAILED;
    bg_study_conclude(study, summaries);
    return bg_study_challenge(study, runner->diag);
}

// Once the last tallies are taken, a stop saves those.
static bool stops_before_the_end(bg_runner *runner) {
    if (runner->stopped || !bg_stop_asked())
        return runner->stopped;
    runner->stopped = true;
    save_what_was_taken(runner);
    end_early(runner);
    return true;
}

// The tallies that the file keeps are those of its whole chunks.
static bg_status cost_the_rest(bg_runner *runner) {
    uint64_t end_plan = runner->slice.end_plan;
    if (bg_runner_advance(runner, end_plan - end_plan % BG_CHUNK) != BG_OK)
        return BG_FAILED;
    bg_tallies_sort(runner->tallies, runner->study->threads);
    bg_saver_take(&runner->saver, runner->tallies, runner->study->threads);
    if (check_saver(runner) != BG_OK)
        return BG_FAILED;
    bg_status status = bg_runner_advance(runner, end_plan);
    if (status == BG_OK)
        bg_saver_flush(&runner->saver, bg_run_writer_plans(runner->writer));
    if (status == BG_OK && runner->key.shard.count == 0)
        status = summarise(runner);
    g_clear_pointer(&runner->tallies, bg_tallies_free);
    return stops_before_the_end(runner) ? BG_FAILED : status;
}

bg_status bg_runner_finish(bg_runner *runner, char **summary_json) {
    bg_study *study = runner->study;
    const bg_run_request *request = runner->request;
    bool whole = request->shard.count == 0, wanted = whole && request->report;
    if (cost_the_rest(runner) != BG_OK)
        return BG_FAILED;
    // The plans are worth keeping even if an analysis fails.
    g_auto(bg_findings) findings = {0};
    bool found =
        wanted && bg_study_find(study, &BG_EVERY_QUESTION, &findings, runner->diag) == BG_OK;
    if (stops_before_the_end(runner))
        return BG_FAILED;
    g_autofree char *json = whole ? bg_run_json(study, found ? &findings : NULL) : NULL;
    bg_run_ending ending = {whole ? study->summaries : NULL, json, runner->fingerprint,
                            bg_packed(&runner->saver.tallies)};
    if (check_saver(runner) != BG_OK ||
        bg_run_writer_complete(runner->writer, &ending, runner->diag) != BG_OK)
        return BG_FAILED;
    bg_unpublish(request->folder);
    if (bg_run_writer_commit(runner->writer, runner->diag) != BG_OK)
        return BG_FAILED;
    bg_runner_clear(runner);
    bg_unfinished_remove(request->folder);
    if (!whole)
        return BG_OK;
    *summary_json = g_steal_pointer(&json);
    bg_status status = bg_publish(study, found ? &findings : NULL, *summary_json, request->folder,
                                  request->pdf, runner->diag);
    return wanted && !found ? BG_FAILED : status;
}
