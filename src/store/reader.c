#include "store/hdf.h"
#include "store/run_file.h"
#include "store/seal.h"
#include "store/unfinished.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static int index_among(const char *const *names, int count, const char *name) {
    for (int i = 0; i < count; i++)
        if (strcmp(names[i], name) == 0)
            return i;
    return -1;
}

static void read_root(bg_hdf file, bg_stored_run *run, bg_pool *pool) {
    const char *format = bg_hdf_read_note(file, ".", "format", pool);
    int method =
        index_among(BG_METHOD_NAMES, BG_METHOD_COUNT, bg_hdf_read_note(file, ".", "sampler", pool));
    int store =
        index_among(BG_STORE_NAMES, BG_STORE_CHOICES, bg_hdf_read_note(file, ".", "store", pool));
    run->version = bg_hdf_read_note(file, ".", "buygate_version", pool);
    run->recipe =
        (bg_run_recipe){bg_hdf_read_count(file, ".", "plans"), bg_hdf_read_count(file, ".", "seed"),
                        (bg_method)MAX(method, 0), (bg_store_choice)MAX(store, 0)};
    *file.failed |=
        method < 0 || store < 0 || run->recipe.plans == 0 || run->recipe.plans > BG_MOST_PLANS;
    if (strcmp(format, BG_RUN_FORMAT) == 0)
        return;
    run->shard =
        (bg_shard){bg_hdf_read_count(file, ".", "shard"), bg_hdf_read_count(file, ".", "shards")};
    *file.failed |= strcmp(format, BG_SHARD_FORMAT) != 0 || run->shard.index >= run->shard.count ||
                    run->shard.count > BG_MOST_SHARDS;
}

static const char *read_one_text(bg_hdf file, const char *path, bg_pool *pool) {
    size_t count = 0;
    const char **texts = bg_hdf_read_texts(file, path, &count, pool);
    *file.failed |= count != 1;
    return count == 1 ? texts[0] : "";
}

static void read_scenario(bg_hdf file, bg_stored_run *run, bg_pool *pool) {
    size_t name_count = 0, text_count = 0;
    const char **names = bg_hdf_read_texts(file, "scenario/source_names", &name_count, pool);
    const char **texts = bg_hdf_read_texts(file, "scenario/source_texts", &text_count, pool);
    run->changes = bg_hdf_read_texts(file, "scenario/changes", &run->change_count, pool);
    *file.failed |= name_count != text_count;
    run->source_count = 1 + MIN(name_count, text_count);
    bg_source *sources = bg_pool_new(pool, bg_source, run->source_count);
    sources[0] = (bg_source){bg_hdf_read_note(file, "scenario/text", "file", pool),
                             read_one_text(file, "scenario/text", pool)};
    for (size_t i = 1; i < run->source_count; i++)
        sources[i] = (bg_source){names[i - 1], texts[i - 1]};
    run->sources = sources;
}

static void read_statistics(bg_hdf file, bg_stored_run *run, bg_pool *pool) {
    run->output_names = bg_hdf_read_texts(file, "statistics/names", &run->output_count, pool);
    bg_bytes values = bg_hdf_read_array(file, "statistics/values", H5T_NATIVE_DOUBLE, pool);
    *file.failed |= values.size != run->output_count * sizeof(bg_summary);
    run->summaries = values.data;
    run->summary_json = read_one_text(file, "summary", pool);
}

static void find_plans(bg_hdf file, bg_stored_run *run, bg_pool *pool) {
    if (run->recipe.store != BG_STORE_NONE)
        run->columns = bg_hdf_read_texts(file, "checksums/columns", &run->column_count, pool);
    run->offsets = bg_pool_new(pool, uint64_t, run->column_count + 1);
    bg_slice slice = bg_shard_slice(run->shard, run->recipe.plans);
    bg_plan_file plans = {-1, slice.first_plan, slice.end_plan, run->column_count, run->offsets};
    for (size_t i = 0; run->column_count > 0 && i <= run->column_count; i++) {
        bool is_column = i < run->column_count;
        uint64_t size = 0;
        run->offsets[i] = bg_hdf_locate(file, is_column ? run->columns[i] : "checksums/values",
                                        is_column ? H5T_NATIVE_DOUBLE : H5T_NATIVE_UINT64, &size);
        *file.failed |= size != bg_plan_file_extent(&plans, i);
    }
}

static void read_all(bg_hdf file, bg_stored_run *run, bg_pool *pool) {
    read_root(file, run, pool);
    if (*file.failed)
        return;
    read_scenario(file, run, pool);
    if (run->shard.count == 0)
        read_statistics(file, run, pool);
    find_plans(file, run, pool);
    run->fingerprint =
        (bg_fingerprint){bg_hdf_read_array(file, "replay/tables", H5T_NATIVE_UINT8, pool),
                         bg_hdf_read_array(file, "replay/sample", H5T_NATIVE_DOUBLE, pool)};
    run->tallies_offset =
        bg_hdf_locate(file, "replay/tallies", H5T_NATIVE_UINT8, &run->tallies_size);
    run->tallies_checksum = bg_hdf_read_count(file, "replay", "tallies_checksum");
    g_autofree char *checksum = *file.failed ? NULL : bg_stored_run_checksum(run);
    *file.failed |= g_strcmp0(checksum, bg_hdf_read_note(file, ".", "checksum", pool)) != 0;
}

// Plans and tallies are read from their places in the file, without HDF5. NULL if all can be.
static const char *find_chunked(bg_hdf file, const bg_stored_run *run) {
    static const char *const others[] = {"checksums/values", "replay/tallies", "replay/tables",
                                         "replay/sample"};
    for (size_t i = 0; i < run->column_count; i++)
        if (bg_hdf_is_chunked(file, run->columns[i]))
            return run->columns[i];
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (bg_hdf_is_chunked(file, others[i]))
            return others[i];
    return NULL;
}

static bg_status refuse_chunked(const char *path, const char *dataset, bg_diag *diag) {
    g_autofree char *quoted = g_shell_quote(path);
    return bg_refuse(diag, BG_NOWHERE, NULL,
                     "%s has /%s compressed or in chunks, which buygate does not read. Make a "
                     "plain copy with `h5repack -f NONE -l CONTI %s plain.h5`, and use that.",
                     path, dataset, quoted);
}

static bg_status check_present(const char *folder, const char *path, bg_diag *diag) {
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return access(path, R_OK) == 0 ? BG_OK
                                       : bg_refuse(diag, BG_NOWHERE, NULL, "cannot read %s: %s.",
                                                   path, g_strerror(errno));
    if (bg_unfinished_exists(folder))
        return bg_refuse(diag, BG_NOWHERE, NULL,
                         "the run in %s is unfinished. If it has stopped, repeat the `buygate run` "
                         "that started it, with --resume.",
                         folder);
    return bg_refuse(
        diag, BG_NOWHERE, NULL,
        "there is no finished run in %s: it has no %s. `buygate run FILE -o DIR` makes one.",
        folder, BG_RESULTS_FILE);
}

static bg_status refuse_damaged(const char *path, bool is_ours, bg_diag *diag) {
    return bg_refuse(diag, BG_NOWHERE, NULL, "%s is %s. Restore it, or run the scenario again.",
                     path,
                     is_ours ? "damaged, or was changed by another program"
                             : "damaged or cut short, or is not a buygate run");
}

bg_status bg_stored_part_read(const char *folder, bg_stored_run *run, bg_pool *pool,
                              bg_diag *diag) {
    const char *path = bg_pool_adopt(pool, g_file_test(folder, G_FILE_TEST_IS_REGULAR)
                                               ? g_strdup(folder)
                                               : g_build_filename(folder, BG_RESULTS_FILE, NULL));
    *run = (bg_stored_run){.path = path};
    if (check_present(folder, path, diag) != BG_OK)
        return BG_BAD_INPUT;
    uint64_t size = 0;
    bg_seal seal = bg_seal_check(path, &size);
    if (seal == BG_SEAL_BROKEN)
        return refuse_damaged(path, true, diag);
    bool failed = false;
    bg_hdf file = bg_hdf_open(path, &failed);
    // Numbers, unlike texts, are under HDF5's own checksums, and are safe to read in any file.
    bool ours = H5Aexists(file.id, "buygate_version") > 0;
    uint64_t version = bg_hdf_read_count(file, ".", "format_version");
    bool intact = seal == BG_SEALED || size <= bg_hdf_size(file);
    failed |= !ours || !intact || version != BG_FORMAT_VERSION;
    const char *chunked = NULL;
    if (!failed) {
        read_all(file, run, pool);
        chunked = failed ? find_chunked(file, run) : NULL;
    }
    bg_hdf_close(file);
    if (chunked)
        return refuse_chunked(path, chunked, diag);
    if (ours && version > BG_FORMAT_VERSION)
        return bg_refuse(diag, BG_NOWHERE, NULL,
                         "%s has format version %" PRIu64
                         ", and this buygate reads up to %d. Use a newer buygate.",
                         path, version, BG_FORMAT_VERSION);
    return failed ? refuse_damaged(path, ours, diag) : BG_OK;
}

bg_status bg_stored_run_read(const char *folder, bg_stored_run *run, bg_pool *pool, bg_diag *diag) {
    bg_status status = bg_stored_part_read(folder, run, pool, diag);
    if (status != BG_OK || run->shard.count == 0)
        return status;
    return bg_refuse(diag, BG_NOWHERE, NULL,
                     "%s is only shard %" PRIu64 "/%" PRIu64
                     " of a run. Join the shards first: `buygate merge DIR... -o DIR`.",
                     folder, run->shard.index, run->shard.count);
}
