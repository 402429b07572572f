#include "run/merge.h"

#include "base/file.h"
#include "replay/stored.h"
#include "run/earlier.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_GAPS_NAMED = 20 };

static bg_status check_belongs(const bg_stored_run *run, const char *folder, const bg_run_key *key,
                               const char *model, bg_diag *diag) {
    if (run->shard.count == 0)
        return bg_refuse(diag, BG_NOWHERE, NULL,
                         "%s holds a whole run, not a shard. Shards come from `buygate run --shard "
                         "I/N`.",
                         folder);
    bg_run_key own = bg_stored_run_key(run);
    g_autofree char *difference = bg_run_key_difference(&own, key);
    if (!difference && own.recipe.plans != key->recipe.plans)
        difference = g_strdup_printf("--plans %" PRIu64 ", not %" PRIu64, own.recipe.plans,
                                     key->recipe.plans);
    if (!difference && own.shard.count != key->shard.count)
        difference =
            g_strdup_printf("%" PRIu64 " shards, not %" PRIu64, own.shard.count, key->shard.count);
    if (!difference)
        return BG_OK;
    return bg_refuse(diag, BG_NOWHERE, NULL,
                     "%s is not a shard of the same run as %s: it was made with %s.", folder, model,
                     difference);
}

// The gaps are written as sbatch's --array takes them.
static bg_status check_none_missing(const char *const *by_index, uint64_t count, bg_diag *diag) {
    g_autoptr(GString) list = g_string_new(NULL);
    uint64_t missing = 0, gaps = 0;
    for (uint64_t i = 0; i < count; i++) {
        if (by_index[i])
            continue;
        uint64_t first = i;
        while (i + 1 < count && !by_index[i + 1])
            i++;
        missing += i - first + 1;
        if (++gaps <= MOST_GAPS_NAMED)
            g_string_append_printf(list, "%s%" PRIu64, gaps > 1 ? "," : "", first);
        if (gaps <= MOST_GAPS_NAMED && i > first)
            g_string_append_printf(list, "-%" PRIu64, i);
    }
    if (missing == 0)
        return BG_OK;
    return bg_refuse(diag, BG_NOWHERE, NULL,
                     "%" PRIu64 " of the %" PRIu64
                     " shards %s missing: %s%s. Run each with --shard "
                     "I/%" PRIu64 ", and name every shard's folder.",
                     missing, count, missing == 1 ? "is" : "are", list->str,
                     gaps > MOST_GAPS_NAMED ? " and more" : "", count);
}

static bg_status place_shard(const char *folder, const bg_run_key *key, const char *model,
                             const char **by_index, bg_diag *diag) {
    g_autoptr(bg_pool) pool = bg_pool_create();
    bg_stored_run run;
    if (bg_stored_part_read(folder, &run, pool, diag) != BG_OK ||
        check_belongs(&run, folder, key, model, diag) != BG_OK)
        return BG_BAD_INPUT;
    const char **place = &by_index[run.shard.index];
    if (*place)
        return bg_refuse(diag, BG_NOWHERE, NULL,
                         "shard %" PRIu64 " is repeated, in %s and in %s. Name it once.",
                         run.shard.index, *place, folder);
    *place = folder;
    return BG_OK;
}

bg_study *bg_merge_open(const char **folders, size_t count, int threads, bg_diag *diag) {
    g_autoptr(bg_pool) pool = bg_pool_create();
    bg_stored_run first;
    if (bg_stored_part_read(folders[0], &first, pool, diag) != BG_OK)
        return NULL;
    bg_run_key key = bg_stored_run_key(&first);
    if (check_belongs(&first, folders[0], &key, folders[0], diag) != BG_OK)
        return NULL;
    const char **by_index = bg_pool_new(pool, const char *, key.shard.count);
    bool placed = true;
    for (size_t i = 0; i < count; i++)
        placed &= place_shard(folders[i], &key, folders[0], by_index, diag) == BG_OK;
    if (!placed || check_none_missing(by_index, key.shard.count, diag) != BG_OK)
        return NULL;
    memcpy(folders, by_index, count * sizeof *folders);
    return bg_stored_part_read(folders[0], &first, pool, diag) == BG_OK
               ? bg_study_restore(&first, threads, diag)
               : NULL;
}

static bool same_bytes(bg_bytes a, bg_bytes b) {
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

// A short last chunk is left for the runner to cost again.
static bg_status take_shard(bg_runner *runner, const char *folder, size_t count, bool *unlike) {
    bg_diag *diag = runner->diag;
    g_autoptr(bg_run_reader) shard = bg_run_reader_open_part(folder, diag);
    bg_run_key key = runner->key;
    key.shard.count = count;
    if (!shard || check_belongs(&shard->run, folder, &key, "the others", diag) != BG_OK)
        return BG_BAD_INPUT;
    g_autoptr(bg_pool) pool = bg_pool_create();
    bg_bytes bytes;
    bg_status status = bg_run_reader_tallies(shard, &bytes, pool, diag);
    if (status != BG_OK)
        return status;
    const bg_fingerprint *theirs = &shard->run.fingerprint, *ours = &runner->fingerprint;
    bg_likeness likeness = bg_sample_likeness(theirs->sample, ours->sample);
    g_autoptr(bg_tallies) tallies = bg_runner_unpack(runner, bytes, runner->tallies->end_plan);
    if (!tallies || likeness == BG_DIFFERENT)
        return bg_refuse(diag, BG_NOWHERE, NULL,
                         "%s was made by buygate %s, and this buygate does not give the same "
                         "plans. Run and merge all shards with one release.",
                         folder, shard->run.version);
    *unlike |= likeness != BG_SAME_BITS || !same_bytes(theirs->tables, ours->tables);
    bg_tallies_join(runner->tallies, tallies, runner->study->threads);
    return bg_runner_copy_results(runner, shard, runner->tallies->end_plan);
}

static bg_status check_apart(const char *folder, const char *const *shards, size_t count,
                             bg_diag *diag) {
    g_autofree char *results = g_build_filename(folder, BG_RESULTS_FILE, NULL);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *path = g_build_filename(shards[i], BG_RESULTS_FILE, NULL);
        if (bg_same_file(results, path) || bg_same_file(results, shards[i]))
            return bg_refuse(diag, BG_NOWHERE, "--output",
                             "%s is one of the shards. Choose another folder.", folder);
    }
    return BG_OK;
}

static bg_status join_shards(bg_study *study, const char *const *folders, size_t count,
                             const bg_run_request *request, char **json, bg_diag *diag) {
    g_auto(bg_runner) runner = {0};
    bool unlike = false;
    bg_status status = bg_runner_start(&runner, study, request, diag);
    if (status == BG_OK)
        status = bg_runner_open_file(&runner);
    for (size_t i = 0; status == BG_OK && i < count; i++)
        status = take_shard(&runner, folders[i], count, &unlike);
    if (status == BG_OK && unlike)
        bg_study_warn(study,
                      g_strdup("The shards were run or merged on unlike machines, so their plans "
                               "may differ in the last digits from those of a single run."),
                      diag);
    return status == BG_OK ? bg_runner_finish(&runner, json) : status;
}

bg_status bg_merge(bg_study *study, const char *const *folders, size_t count,
                   const bg_run_request *request, char **summary_json, bg_diag *diag) {
    g_auto(bg_folder_lock) lock = BG_NO_LOCK;
    g_autofree char *json = NULL;
    bg_run_request whole = *request;
    whole.shard = (bg_shard){0};
    bg_status status = check_apart(request->folder, folders, count, diag);
    if (status == BG_OK)
        status = bg_folder_make(request->folder, diag);
    if (status == BG_OK)
        status = bg_folder_claim(request->folder, &lock, diag);
    if (status == BG_OK && !request->force)
        status = bg_check_folder_is_free(request->folder, false, diag);
    if (status == BG_OK) {
        bg_unfinished_remove(request->folder);
        status = join_shards(study, folders, count, &whole, &json, diag);
        bg_unfinished_remove(request->folder);
    }
    if (summary_json)
        *summary_json = g_steal_pointer(&json);
    return status;
}
