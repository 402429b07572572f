#include "store/writer.h"

#include "base/file.h"
#include "store/contents.h"
#include "store/seal.h"
#include "store/unfinished.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

struct bg_run_writer {
    bg_pool *pool;
    const char *folder, *layout_path, *plans_path, *name;
    const bg_outputs *outputs;
    bg_stored_run run;
    bg_plan_file plans;
    bg_hdf layout;
    int layout_descriptor;
    bool hdf_failed;
    atomic_int error;
};

bg_status bg_fail_to_store(const char *folder, int error, bg_diag *diag) {
    bool out_of_room = error == ENOSPC || error == EFBIG || error == EDQUOT;
    g_autofree char *path = g_build_filename(folder, BG_RESULTS_FILE, NULL);
    return bg_fail(diag, "cannot write %s: %s.%s", path,
                   error ? g_strerror(error) : "HDF5 reported an error",
                   out_of_room ? " Make room, run fewer --plans, or use --store none." : "");
}

static int lay_out(bg_run_writer *writer, const bg_scenario *scenario) {
    const char *path = writer->layout_path =
        bg_pool_adopt(writer->pool, bg_unfinished_path(writer->folder, BG_LAYOUT_FILE));
    g_autofree char *unfinished = g_path_get_dirname(path);
    if (mkdir(unfinished, 0777) != 0 && errno != EEXIST)
        return errno;
    writer->layout_descriptor = open(path, O_RDONLY | O_CREAT | O_CLOEXEC, 0666);
    if (writer->layout_descriptor < 0)
        return errno;
    errno = EIO;
    writer->layout = bg_hdf_create(path, &writer->hdf_failed);
    bg_contents_reserve(writer->layout, scenario, writer->outputs, &writer->run, writer->pool);
    int error = writer->hdf_failed ? errno : 0;
    writer->plans.column_count = writer->run.column_count;
    writer->plans.offsets = writer->run.offsets;
    return error;
}

static bg_status check_room(const bg_run_writer *writer, bg_diag *diag) {
    enum { STAT_BLOCK = 512 };
    struct statvfs disk;
    struct stat held;
    uint64_t needed = 0, have = stat(writer->plans_path, &held) == 0
                                    ? (uint64_t)held.st_blocks * STAT_BLOCK
                                    : 0;
    for (size_t i = 0; i <= writer->plans.column_count; i++)
        needed += bg_plan_file_extent(&writer->plans, i);
    // Some network and user-space file systems give no sizes at all.
    if (statvfs(writer->folder, &disk) != 0 || disk.f_blocks == 0 ||
        needed <= have + (uint64_t)disk.f_bavail * disk.f_frsize)
        return BG_OK;
    g_autofree char *wanted = g_format_size(needed - have),
                    *left = g_format_size((guint64)disk.f_bavail * disk.f_frsize);
    return bg_fail(diag,
                   "%s needs %s more disk space, and %s is free. Make room, run fewer --plans, or "
                   "use --store none.",
                   writer->run.path, wanted, left);
}

// Setting the size now finds a limit on it before any work is done.
static int open_plans(bg_run_writer *writer) {
    uint64_t size = bg_plan_file_size(&writer->plans);
    writer->plans.descriptor = open(writer->plans_path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    return writer->plans.descriptor < 0 || ftruncate(writer->plans.descriptor, (off_t)size) != 0
               ? errno
               : 0;
}

bg_run_writer *bg_run_writer_create(const char *folder, const bg_scenario *scenario,
                                    const bg_outputs *outputs, const bg_run_key *key,
                                    bg_diag *diag) {
    g_autoptr(bg_run_writer) writer = g_new0(bg_run_writer, 1);
    bg_pool *pool = writer->pool = bg_pool_create();
    bg_slice slice = bg_shard_slice(key->shard, key->recipe.plans);
    writer->folder = bg_pool_printf(pool, "%s", folder);
    writer->name = scenario->name;
    writer->outputs = outputs;
    writer->run = (bg_stored_run){
        .path = bg_pool_adopt(pool, g_build_filename(folder, BG_RESULTS_FILE, NULL)),
        .recipe = key->recipe,
        .shard = key->shard,
        .sources = scenario->sources,
        .source_count = scenario->source_count,
        .changes = scenario->changes,
        .change_count = scenario->change_count};
    writer->plans = (bg_plan_file){-1, slice.first_plan, slice.end_plan, 0, NULL};
    writer->layout.id = H5I_INVALID_HID;
    writer->layout_descriptor = -1;

    int error = lay_out(writer, scenario);
    if (!error) {
        writer->plans_path = bg_pool_adopt(pool, bg_unfinished_plans_path(folder, &writer->plans));
        if (check_room(writer, diag) != BG_OK)
            return NULL;
        error = open_plans(writer);
    }
    if (error) {
        bg_fail_to_store(folder, error, diag);
        return NULL;
    }
    return g_steal_pointer(&writer);
}

const bg_plan_file *bg_run_writer_plans(const bg_run_writer *writer) {
    return &writer->plans;
}

bool bg_run_writer_store(void *context, const bg_chunk *chunk) {
    bg_run_writer *writer = context;
    size_t outcomes = writer->outputs->outcome_count;
    g_autofree const double **columns = g_new(const double *, writer->plans.column_count);
    for (size_t i = 0; i < writer->plans.column_count; i++)
        columns[i] =
            i < outcomes ? bg_column(chunk->outputs, i) : bg_column(chunk->values, i - outcomes);
    int error = bg_plan_file_write(&writer->plans, chunk->first_plan, columns);
    if (error)
        writer->error = error;
    return !error;
}

bg_status bg_run_writer_check(const bg_run_writer *writer, bg_diag *diag) {
    return writer->error ? bg_fail_to_store(writer->folder, writer->error, diag) : BG_OK;
}

bg_status bg_run_writer_complete(bg_run_writer *writer, const bg_run_ending *ending,
                                 bg_diag *diag) {
    bg_stored_run *run = &writer->run;
    run->output_count = ending->summaries ? writer->outputs->count : 0;
    const char **names = bg_pool_new(writer->pool, const char *, run->output_count);
    for (size_t i = 0; i < run->output_count; i++)
        names[i] = writer->outputs->about[i].name;
    run->output_names = names;
    run->summaries = ending->summaries;
    run->summary_json = ending->summary_json;
    run->fingerprint = ending->fingerprint;
    run->tallies_size = ending->tallies.size;
    run->tallies_checksum = bg_checksum(ending->tallies, 0);

    errno = 0;
    bg_contents_describe(writer->layout, writer->name, run);
    bg_hdf_close_written(writer->layout);
    writer->layout.id = H5I_INVALID_HID;
    if (writer->hdf_failed)
        return bg_fail_to_store(writer->folder, errno, diag);
    int error = bg_seal_around(&writer->plans, (bg_layout){writer->layout_descriptor,
                                                           ending->tallies, run->tallies_offset});
    if (!error && fsync(writer->plans.descriptor) != 0)
        error = errno;
    return error ? bg_fail_to_store(writer->folder, error, diag) : BG_OK;
}

bg_status bg_run_writer_commit(bg_run_writer *writer, bg_diag *diag) {
    if (rename(writer->plans_path, writer->run.path) != 0)
        return bg_fail_to_store(writer->folder, errno, diag);
    bg_folder_sync(writer->folder);
    return BG_OK;
}

void bg_run_writer_free(bg_run_writer *writer) {
    if (!writer)
        return;
    if (writer->layout.id >= 0)
        bg_hdf_close_written(writer->layout);
    if (writer->layout_descriptor >= 0)
        close(writer->layout_descriptor);
    unlink(writer->layout_path);
    if (writer->plans.descriptor >= 0)
        close(writer->plans.descriptor);
    bg_pool_free(writer->pool);
    g_free(writer);
}
