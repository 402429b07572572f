#include "run/earlier.h"

#include "replay/stored.h"
#include "report/words.h"
#include "run/publish.h"

#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>

// Reading back all that a stopped run stored could take as long as storing it did.
enum { MOST_CHUNKS_CHECKED = 1024 };

static bool has_results(const char *folder) {
    g_autofree char *results = g_build_filename(folder, BG_RESULTS_FILE, NULL);
    return g_file_test(results, G_FILE_TEST_EXISTS);
}

// An appendix with no run beside it cannot be made again, and may be somebody's own.
static bg_status check_no_report(const char *folder, bg_diag *diag) {
    const char *file = bg_published_file(folder);
    if (!file)
        return BG_OK;
    return bg_refuse(
        diag, BG_NOWHERE, NULL,
        "%s already holds %s. Replace it with --force, or choose another folder with -o.", folder,
        file);
}

bg_status bg_check_folder_is_free(const char *folder, bool can_resume, bg_diag *diag) {
    bool unfinished = bg_unfinished_exists(folder);
    if (!unfinished && !has_results(folder))
        return check_no_report(folder, diag);
    return bg_refuse(diag, BG_NOWHERE, NULL,
                     "%s already holds %s. %seplace it with --force, or choose another folder with "
                     "-o.",
                     folder, unfinished ? "an unfinished run" : "a run",
                     unfinished && can_resume ? "Go on with --resume, r" : "R");
}

static bg_status refuse_to_resume(const char *folder, const char *reason, bg_diag *diag) {
    return bg_refuse(diag, BG_NOWHERE, "--resume",
                     "the run in %s %s. To start again, use --force in place of --resume, or "
                     "choose another folder with -o.",
                     folder, reason);
}

static char *shard_text(bg_shard shard) {
    return shard.count ? g_strdup_printf("--shard %" PRIu64 "/%" PRIu64, shard.index, shard.count)
                       : g_strdup("no --shard");
}

// Why a run that has got as far as `done` cannot become the one in hand. NULL if it can.
static char *obstacle(const bg_run_key *old, uint64_t done, const bg_study *study,
                      const bg_run_request *request) {
    bg_run_key key = bg_run_key_of(study->scenario, study->recipe, request->shard);
    g_autofree char *difference = bg_run_key_difference(old, &key), *was = shard_text(old->shard),
                    *now = shard_text(key.shard);
    uint64_t plans = request->same_plans ? old->recipe.plans : key.recipe.plans;
    if (difference)
        return g_strconcat("was made with ", difference, NULL);
    if (old->shard.index != key.shard.index || old->shard.count != key.shard.count)
        return g_strdup_printf("was made with %s, and this one has %s", was, now);
    if (key.shard.count > 0 && plans != old->recipe.plans)
        return g_strdup_printf("is a shard of %s plans, and only a merged run can be extended",
                               bg_count((double)old->recipe.plans).s);
    if (plans < done)
        return g_strdup_printf("already has %s, more than the %s asked for",
                               bg_counted((double)done, "plan").s, bg_count((double)plans).s);
    return NULL;
}

static bg_status find_checkpoint(bg_earlier *earlier, const char *name, bg_saved_run **found,
                                 const bg_study *study, const bg_run_request *request,
                                 bg_diag *diag) {
    bg_saved_run *saved = bg_pool_new(earlier->pool, bg_saved_run, 1);
    int error = bg_saved_run_read(request->folder, name, saved, earlier->pool);
    if (error == ENOENT)
        return BG_OK;
    if (error == BG_DAMAGED)
        return refuse_to_resume(
            request->folder, "has a checkpoint that is damaged, or is from another release", diag);
    if (error)
        return bg_fail(diag, "cannot read the checkpoint in %s: %s.", request->folder,
                       g_strerror(error));
    if (saved->plans.offsets) {
        // Without its file of plans, the checkpoint is that of a run which got its name just before
        // it was killed.
        g_autofree char *path = bg_unfinished_plans_path(request->folder, &saved->plans);
        saved->plans.descriptor = open(path, O_RDONLY | O_CLOEXEC);
        if (saved->plans.descriptor < 0)
            return errno == ENOENT ? BG_OK
                                   : bg_fail(diag, "cannot read %s: %s.", path, g_strerror(errno));
    }
    *found = saved;
    g_autofree char *reason = obstacle(&saved->key, saved->stored, study, request);
    return reason ? refuse_to_resume(request->folder, reason, diag) : BG_OK;
}

static bg_status find_stopped(bg_earlier *earlier, const bg_study *study,
                              const bg_run_request *request, bg_diag *diag) {
    bg_status status =
        find_checkpoint(earlier, BG_CHECKPOINT_FILE, &earlier->stopped, study, request, diag);
    if (status != BG_OK || (earlier->stopped && request->until == 0))
        return status;
    status = find_checkpoint(earlier, BG_COUNTING_FILE, &earlier->counting, study, request, diag);
    if (status == BG_OK && earlier->counting && request->until == 0)
        return refuse_to_resume(request->folder, "was started with --until, and needs it to go on",
                                diag);
    return status;
}

// A run that was started under --force may replace what is there, also once it is resumed.
static bg_status find_finished(bg_earlier *earlier, const bg_study *study,
                               const bg_run_request *request, bg_diag *diag) {
    if (!has_results(request->folder))
        return BG_OK;
    bool may_replace = request->force || earlier->stopped || earlier->counting;
    g_autoptr(bg_diag) unheeded = bg_diag_create();
    g_autoptr(bg_run_reader) reader =
        bg_run_reader_open_part(request->folder, may_replace ? unheeded : diag);
    if (!reader)
        return may_replace ? BG_OK : BG_BAD_INPUT;
    bg_run_key key = bg_stored_run_key(&reader->run);
    g_autofree char *reason = obstacle(&key, key.recipe.plans, study, request);
    if (reason)
        return may_replace ? BG_OK : refuse_to_resume(request->folder, reason, diag);
    earlier->finished = g_steal_pointer(&reader);
    return BG_OK;
}

static bg_status adopt(const bg_earlier *earlier, bg_study *study, const bg_run_request *request,
                       bg_diag *diag) {
    const bg_saved_run *saved = earlier->stopped ? earlier->stopped : earlier->counting;
    if (!saved && !earlier->finished)
        return bg_study_prepare(study, diag);
    if (request->same_plans)
        study->recipe.plans = saved ? saved->key.recipe.plans : earlier->finished->run.recipe.plans;
    const bg_stored_run *finished = earlier->finished ? &earlier->finished->run : NULL;
    if (finished &&
        bg_study_take_sizes(study, finished->sources, finished->source_count, diag) != BG_OK)
        return BG_BAD_INPUT;
    bg_status status = bg_study_adopt(
        study, saved ? &saved->fingerprint : &earlier->finished->run.fingerprint, diag);
    if (status == BG_OK && study->likeness == BG_DIFFERENT)
        return refuse_to_resume(
            request->folder, "was made by a release of buygate that gives different plans", diag);
    if (status == BG_OK && study->likeness == BG_SAME_BUT_ROUNDING)
        bg_study_warn(study,
                      g_strdup("This run was resumed on a machine, or by a release, whose plans "
                               "differ in the last digits from those it began with."),
                      diag);
    return status;
}

bg_status bg_earlier_find(bg_earlier *earlier, bg_study *study, const bg_run_request *request,
                          bg_diag *diag) {
    *earlier = (bg_earlier){.pool = bg_pool_create()};
    bg_status status = BG_OK;
    if (request->resume) {
        status = find_stopped(earlier, study, request, diag);
        if (status == BG_OK)
            status = find_finished(earlier, study, request, diag);
    }
    bool goes_on = earlier->stopped || earlier->counting || earlier->finished;
    if (status == BG_OK && !request->force && !goes_on)
        status = request->resume ? check_no_report(request->folder, diag)
                                 : bg_check_folder_is_free(request->folder, true, diag);
    if (status == BG_OK)
        status = adopt(earlier, study, request, diag);
    if (status == BG_OK && !earlier->stopped && !earlier->counting)
        bg_unfinished_remove(request->folder);
    return status;
}

void bg_earlier_clear(bg_earlier *earlier) {
    if (earlier->stopped && earlier->stopped->plans.descriptor >= 0)
        close(earlier->stopped->plans.descriptor);
    bg_run_reader_free(earlier->finished);
    bg_pool_free(earlier->pool);
    *earlier = (bg_earlier){0};
}

bg_status bg_earlier_give_tallies(const bg_earlier *earlier, const bg_saved_run *saved,
                                  bg_runner *runner) {
    if (!saved && !earlier->finished)
        return BG_OK;
    const char *folder = runner->request->folder;
    g_autoptr(bg_pool) pool = bg_pool_create();
    bg_bytes bytes = saved ? saved->tallies : (bg_bytes){0};
    bg_status status =
        saved ? BG_OK : bg_run_reader_tallies(earlier->finished, &bytes, pool, runner->diag);
    if (status != BG_OK)
        return status;
    g_autoptr(bg_tallies) tallies = bg_runner_unpack(runner, bytes, runner->slice.first_plan);
    if (!tallies && saved)
        return refuse_to_resume(folder, "has a checkpoint from another release", runner->diag);
    if (!tallies) {
        bg_warn(runner->diag, BG_NOWHERE, "--resume",
                "the run in %s is from another release, so its plans are costed again.", folder);
        return BG_OK;
    }
    if (tallies->end_plan > runner->slice.end_plan)
        return refuse_to_resume(folder, "already has more plans than are asked for", runner->diag);
    bg_tallies_free(runner->tallies);
    runner->tallies = g_steal_pointer(&tallies);
    return BG_OK;
}

// Counts back from the last chunk, which is the likeliest to be missing.
static bg_plan_fault check_some_plans(const bg_saved_run *saved, int threads) {
    uint64_t chunks = (saved->stored - saved->plans.first_plan) / BG_CHUNK;
    if (chunks == 0)
        return (bg_plan_fault){0};
    uint64_t step = (chunks - 1) / MOST_CHUNKS_CHECKED + 1, count = (chunks - 1) / step + 1;
    return bg_plan_file_pass(&saved->plans, NULL,
                             saved->stored - ((count - 1) * step + 1) * BG_CHUNK, (size_t)count,
                             step * BG_CHUNK, threads);
}

static bg_status take_stopped_plans(const bg_saved_run *saved, bg_runner *runner) {
    const char *folder = runner->request->folder;
    g_autofree char *old_path = bg_unfinished_plans_path(folder, &saved->plans),
                    *path = bg_unfinished_plans_path(folder, bg_run_writer_plans(runner->writer));
    bg_plan_fault fault;
    bg_status status = BG_OK;
    if (g_str_equal(old_path, path)) {
        fault = check_some_plans(saved, runner->study->threads);
        runner->stored = saved->stored;
    } else {
        status = bg_runner_copy(runner, &saved->plans, saved->stored, &fault);
    }
    return fault.read_error ? refuse_to_resume(folder, "has damaged plans", runner->diag) : status;
}

bg_status bg_earlier_give_plans(bg_earlier *earlier, bg_runner *runner) {
    uint64_t tallied = runner->tallies->end_plan;
    bg_status status = bg_runner_open_file(runner);
    if (status == BG_OK && earlier->stopped)
        status = take_stopped_plans(earlier->stopped, runner);
    if (status != BG_OK)
        return status;
    if (runner->key.recipe.store == BG_STORE_NONE)
        runner->stored = tallied;
    const bg_run_reader *finished = earlier->finished;
    if (runner->stored < tallied && (!finished || finished->plans.end_plan < tallied))
        return refuse_to_resume(runner->request->folder,
                                "was extending a results.h5 that is gone or damaged", runner->diag);
    runner->saver.name = BG_CHECKPOINT_FILE;
    bg_runner_save(runner);
    return runner->stored < tallied ? bg_runner_copy_results(runner, finished, tallied) : BG_OK;
}
