#include "store/columns.h"

#include "store/hdf.h"

#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

typedef bg_status reading(const char *folder, bg_stored_run *run, bg_pool *pool, bg_diag *diag);

static bg_run_reader *open_with(reading *read_run, const char *folder, bg_diag *diag) {
    g_autoptr(bg_run_reader) reader = g_new0(bg_run_reader, 1);
    const bg_stored_run *run = &reader->run;
    reader->pool = bg_pool_create();
    reader->plans.descriptor = -1;
    if (read_run(folder, &reader->run, reader->pool, diag) != BG_OK)
        return NULL;
    bg_slice slice = bg_shard_slice(run->shard, run->recipe.plans);
    reader->plans = (bg_plan_file){open(run->path, O_RDONLY | O_CLOEXEC), slice.first_plan,
                                   slice.end_plan, run->column_count, run->offsets};
    if (reader->plans.descriptor < 0) {
        bg_refuse(diag, BG_NOWHERE, NULL, "cannot read %s: %s.", run->path, g_strerror(errno));
        return NULL;
    }
    return g_steal_pointer(&reader);
}

bg_run_reader *bg_run_reader_open(const char *folder, bg_diag *diag) {
    return open_with(bg_stored_run_read, folder, diag);
}

bg_run_reader *bg_run_reader_open_part(const char *folder, bg_diag *diag) {
    return open_with(bg_stored_part_read, folder, diag);
}

void bg_run_reader_free(bg_run_reader *reader) {
    if (!reader)
        return;
    if (reader->plans.descriptor >= 0)
        close(reader->plans.descriptor);
    bg_pool_free(reader->pool);
    g_free(reader);
}

static int find_column(const bg_run_reader *reader, bg_column_kind kind, const char *name) {
    g_autofree char *link = bg_hdf_name(name),
                    *path = g_strconcat(kind == BG_OUTCOME_COLUMN ? "outcomes/" : "inputs/", link,
                                        NULL);
    for (size_t i = 0; i < reader->run.column_count; i++)
        if (strcmp(reader->run.columns[i], path) == 0)
            return (int)i;
    return -1;
}

bool bg_run_reader_has(const bg_run_reader *reader, bg_column_kind kind, const char *name) {
    return find_column(reader, kind, name) >= 0;
}

static bg_status blame(const bg_run_reader *reader, int error, const char *part, bg_diag *diag) {
    if (error != BG_DAMAGED)
        return bg_fail(diag, "cannot read %s: %s.", reader->run.path, g_strerror(error));
    return bg_refuse(
        diag, BG_NOWHERE, NULL,
        "%s is damaged: %s do not match their checksum. Restore it, or run the scenario again.",
        reader->run.path, part);
}

bg_status bg_run_reader_blame(const bg_run_reader *reader, bg_plan_fault fault, bg_diag *diag) {
    g_autofree char *part = g_strdup_printf(
        "plans %" PRIu64 " to %" PRIu64 " of /%s", fault.first_plan,
        fault.first_plan + bg_plan_file_chunk_size(&reader->plans, fault.first_plan) - 1,
        reader->run.columns[fault.column]);
    return blame(reader, fault.read_error, part, diag);
}

bg_status bg_run_reader_read(const bg_run_reader *reader, bg_column_kind kind, const char *name,
                             uint64_t first_plan, size_t count, double *values, bg_diag *diag) {
    int column = find_column(reader, kind, name);
    uint64_t end = first_plan + count;
    if (column < 0 || first_plan < reader->plans.first_plan || end < first_plan ||
        end > reader->plans.end_plan)
        return bg_refuse(diag, BG_NOWHERE, name, "%s does not hold these plans.", reader->run.path);
    double chunk[BG_CHUNK];
    for (uint64_t plan = first_plan; plan < end;) {
        size_t skipped = plan % BG_CHUNK, taken = (size_t)MIN(end - plan, BG_CHUNK - skipped);
        int error = bg_plan_file_read(&reader->plans, plan - skipped, (size_t)column, chunk);
        if (error)
            return bg_run_reader_blame(
                reader, (bg_plan_fault){error, 0, plan - skipped, (size_t)column}, diag);
        memcpy(values + (plan - first_plan), chunk + skipped, taken * sizeof *values);
        plan += taken;
    }
    return BG_OK;
}

bg_status bg_run_reader_tallies(const bg_run_reader *reader, bg_bytes *tallies, bg_pool *pool,
                                bg_diag *diag) {
    const bg_stored_run *run = &reader->run;
    void *bytes = bg_pool_adopt(pool, g_try_malloc(run->tallies_size));
    *tallies = (bg_bytes){bytes, run->tallies_size};
    int error =
        bytes ? bg_read_at(reader->plans.descriptor, bytes, tallies->size, run->tallies_offset)
              : ENOMEM;
    if (!error && bg_checksum(*tallies, 0) != run->tallies_checksum)
        error = BG_DAMAGED;
    return error ? blame(reader, error, "the bytes of /replay/tallies", diag) : BG_OK;
}
