#include "run/run.h"

#include "base/file.h"
#include "replay/stored.h"
#include "report/json/json.h"
#include "run/earlier.h"
#include "run/publish.h"

// Fewer plans than this give too rough an error to stop on.
enum { FEWEST_PLANS_TO_STOP = 2 * BG_CHUNK };

static bg_status publish_again(bg_study *study, const bg_run_request *request, char **json,
                               bg_diag *diag) {
    g_auto(bg_findings) findings = {0};
    if (bg_study_challenge(study, diag) != BG_OK ||
        bg_study_find(study, &BG_EVERY_QUESTION, &findings, diag) != BG_OK)
        return BG_FAILED;
    *json = bg_run_json(study, &findings);
    return bg_publish(study, &findings, *json, request->folder, request->pdf, diag);
}

static bg_status report_finished(bg_study *study, const bg_run_request *request,
                                 const bg_stored_run *run, char **json, bg_diag *diag) {
    bg_unfinished_remove(request->folder);
    if (request->shard.count > 0)
        return BG_OK;
    if (bg_study_take_statistics(study, run, diag) != BG_OK)
        return BG_BAD_INPUT;
    if (request->report)
        return publish_again(study, request, json, diag);
    const bg_phase phase = bg_phase_begin("Searching for a stronger rival", NULL, diag);
    if (bg_phase_end(&phase, bg_study_try_stronger_rival(study, diag)) != BG_OK)
        return BG_FAILED;
    *json = g_strdup(run->summary_json);
    g_autofree char *path = g_build_filename(request->folder, BG_SUMMARY_FILE, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS)
               ? BG_OK
               : bg_publish(study, NULL, *json, request->folder, false, diag);
}

// The file is laid out for a known number of plans, so that number is found first, storing nothing.
// Only powers of two are looked at, where Sobol is at its best.
static bg_status count_plans(bg_runner *counter, bg_earlier *earlier) {
    bg_study *study = counter->study;
    bg_status status = bg_earlier_give_tallies(earlier, earlier->counting, counter);
    if (status != BG_OK)
        return status;
    counter->stored = counter->tallies->end_plan;
    counter->saver.name = BG_COUNTING_FILE;
    uint64_t finished = earlier->finished ? earlier->finished->run.recipe.plans : 0,
             plans = FEWEST_PLANS_TO_STOP;
    while (plans < (earlier->counting ? counter->stored : finished))
        plans *= 2;
    for (; plans < study->recipe.plans; plans *= 2) {
        if (bg_runner_advance(counter, plans) != BG_OK)
            return BG_FAILED;
        if (bg_study_margin_so_far(study, counter->tallies) <= counter->request->until)
            break;
    }
    study->recipe.plans = MIN(study->recipe.plans, plans);
    if (counter->stored > finished)
        bg_runner_save(counter);
    if (finished > study->recipe.plans)
        g_clear_pointer(&earlier->finished, bg_run_reader_free);
    return BG_OK;
}

// Work that was saved is kept for --resume. A run that failed before it saved any leaves nothing.
static void tidy_after_failure(bg_runner *runner, const bg_earlier *earlier, bool resumed) {
    const char *folder = runner->request->folder;
    bg_runner_clear(runner);
    if (earlier->stopped && !runner->saver.has_saved)
        bg_unfinished_tidy(folder, &earlier->stopped->plans);
    if (!resumed && !runner->stopped && !runner->saver.has_saved_plans)
        bg_unfinished_remove(folder);
    else if (!runner->stopped && runner->saver.has_saved_plans && bg_unfinished_exists(folder))
        bg_warn(runner->diag, BG_NOWHERE, NULL,
                "the work so far is kept in %s/" BG_UNFINISHED_FOLDER
                ". To go on, repeat the command with --resume. To give up, delete that folder.",
                folder);
}

static bg_status run_with(bg_runner *runner, bg_earlier *earlier, bg_study *study,
                          const bg_run_request *request, char **json, bg_diag *diag) {
    g_autoptr(bg_tallies) counted = NULL;
    bg_status status = bg_runner_start(runner, study, request, diag);
    if (status == BG_OK && request->until > 0) {
        status = count_plans(runner, earlier);
        if (status != BG_OK)
            return status;
        counted = g_steal_pointer(&runner->tallies);
        bg_runner_clear(runner);
        status = bg_runner_start(runner, study, request, diag);
    }
    if (status != BG_OK)
        return status;
    const bg_run_reader *finished = earlier->finished;
    if (finished && !earlier->stopped && finished->run.recipe.plans == study->recipe.plans)
        return report_finished(study, request, &finished->run, json, diag);

    if (counted && !earlier->stopped && study->recipe.store == BG_STORE_NONE) {
        bg_tallies_free(runner->tallies);
        runner->tallies = g_steal_pointer(&counted);
    } else {
        g_clear_pointer(&counted, bg_tallies_free);
        status = bg_earlier_give_tallies(earlier, earlier->stopped, runner);
    }
    if (status == BG_OK)
        status = bg_earlier_give_plans(earlier, runner);
    if (status != BG_OK)
        return status;
    bg_earlier_clear(earlier);
    return bg_runner_finish(runner, json);
}

static bg_status check_request(const bg_study *study, const bg_run_request *request,
                               bg_diag *diag) {
    bg_shard shard = request->shard;
    if (study->recipe.plans == 0 || study->recipe.plans > BG_MOST_PLANS)
        return bg_refuse(diag, BG_NOWHERE, NULL, "the number of plans must be from 1 to %s.",
                         bg_count((double)BG_MOST_PLANS).s);
    if (shard.count > BG_MOST_SHARDS || shard.index >= MAX(shard.count, 1))
        return bg_refuse(diag, BG_NOWHERE, "--shard",
                         "in I/N, I counts from 0 to N - 1, and N is at most %s.",
                         bg_count(BG_MOST_SHARDS).s);
    if (shard.count > 0 && request->until > 0)
        return bg_refuse(diag, BG_NOWHERE, "--until",
                         "a shard cannot know when the whole run has enough plans. Give --plans.");
    return BG_OK;
}

bg_status bg_run(bg_study *study, const bg_run_request *request, char **summary_json,
                 bg_diag *diag) {
    g_auto(bg_folder_lock) lock = BG_NO_LOCK;
    g_auto(bg_earlier) earlier = {0};
    g_auto(bg_runner) runner = {0};
    g_autofree char *json = NULL;
    bg_status status = check_request(study, request, diag);
    if (status == BG_OK)
        status = bg_study_prepare(study, diag);
    if (status == BG_OK)
        status = bg_folder_make(request->folder, diag);
    if (status == BG_OK)
        status = bg_folder_claim(request->folder, &lock, diag);
    if (status == BG_OK)
        status = bg_earlier_find(&earlier, study, request, diag);
    if (status == BG_OK) {
        bool resumed = earlier.stopped || earlier.counting;
        status = run_with(&runner, &earlier, study, request, &json, diag);
        if (status != BG_OK)
            tidy_after_failure(&runner, &earlier, resumed);
    }
    if (json && request->until > 0 && !(bg_study_margin(study) <= request->until))
        bg_warn(
            diag, BG_NOWHERE, "--until",
            "after all %s plans, the gate's odds are known to within %s, not %s. Raise --plans.",
            bg_count((double)study->recipe.plans).s, bg_percent(bg_study_margin(study)).s,
            bg_percent(request->until).s);
    if (summary_json)
        *summary_json = g_steal_pointer(&json);
    return status;
}

bg_status bg_run_report(bg_study *study, const bg_run_request *request, char **summary_json,
                        bg_diag *diag) {
    g_auto(bg_folder_lock) lock = BG_NO_LOCK;
    g_autofree char *json = NULL;
    bg_status status = bg_folder_claim(request->folder, &lock, diag);
    if (status == BG_OK)
        status = publish_again(study, request, &json, diag);
    if (summary_json)
        *summary_json = g_steal_pointer(&json);
    return status;
}
