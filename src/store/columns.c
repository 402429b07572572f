#include "store/columns.h"

#include "store/hdf.h"
#include "store/plan_file.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

struct bg_run_reader {
    bg_pool *pool;
    char *path;
    size_t outcome_count;
    const char **names;
    bg_plan_file plans;
};

static size_t list_group(bg_run_reader *reader, bg_hdf file, const char *group, size_t first) {
    H5G_info_t info = {0};
    H5Gget_info_by_name(file.id, group, &info, H5P_DEFAULT);
    reader->names = g_renew(const char *, reader->names, first + info.nlinks);
    reader->plans.offsets = g_renew(uint64_t, reader->plans.offsets, first + info.nlinks + 1);
    for (size_t i = 0; i < info.nlinks; i++) {
        hid_t data =
            H5Oopen_by_idx(file.id, group, H5_INDEX_CRT_ORDER, H5_ITER_INC, i, H5P_DEFAULT);
        reader->names[first + i] =
            bg_hdf_read_note((bg_hdf){data, file.failed}, ".", "name", reader->pool);
        reader->plans.offsets[first + i] = H5Dget_offset(data);
        H5Oclose(data);
    }
    return first + info.nlinks;
}

bg_run_reader *bg_run_reader_open(const char *folder, bg_diag *diag) {
    g_autoptr(bg_run_reader) reader = g_new0(bg_run_reader, 1);
    reader->pool = bg_pool_create();
    reader->path = g_file_test(folder, G_FILE_TEST_IS_REGULAR)
                       ? g_strdup(folder)
                       : g_build_filename(folder, BG_RESULTS_FILE, NULL);
    reader->plans.descriptor = open(reader->path, O_RDONLY | O_CLOEXEC);
    bg_stored_run run;
    if (bg_stored_run_read(folder, &run, reader->pool, diag) != BG_OK)
        return NULL;
    bool failed = false;
    bg_hdf file = bg_hdf_open(reader->path, &failed);
    reader->plans.end_plan = run.recipe.plans;
    reader->outcome_count = list_group(reader, file, "outcomes", 0);
    reader->plans.column_count = list_group(reader, file, "inputs", reader->outcome_count);
    hid_t checksums = H5Dopen2(file.id, "checksums", H5P_DEFAULT);
    reader->plans.offsets[reader->plans.column_count] = H5Dget_offset(checksums);
    H5Dclose(checksums);
    bg_hdf_close(file);
    return g_steal_pointer(&reader);
}

void bg_run_reader_free(bg_run_reader *reader) {
    if (!reader)
        return;
    if (reader->plans.descriptor >= 0)
        close(reader->plans.descriptor);
    bg_pool_free(reader->pool);
    g_free(reader->plans.offsets);
    g_free(reader->names);
    g_free(reader->path);
    g_free(reader);
}

static int find_column(const bg_run_reader *reader, bg_column_kind kind, const char *name) {
    for (size_t i = 0; i < reader->plans.column_count; i++)
        if ((i < reader->outcome_count) == (kind == BG_OUTCOME_COLUMN) &&
            strcmp(reader->names[i], name) == 0)
            return (int)i;
    return -1;
}

bool bg_run_reader_has(const bg_run_reader *reader, bg_column_kind kind, const char *name) {
    return find_column(reader, kind, name) >= 0;
}

bg_status bg_run_reader_read(const bg_run_reader *reader, bg_column_kind kind, const char *name,
                             uint64_t first_plan, size_t count, double *values, bg_diag *diag) {
    int column = find_column(reader, kind, name);
    uint64_t end = first_plan + count;
    if (column < 0 || end < first_plan || end > reader->plans.end_plan)
        return bg_refuse(diag, BG_NOWHERE, name, "%s does not hold these plans.", reader->path);
    double chunk[BG_CHUNK];
    for (uint64_t plan = first_plan; plan < end;) {
        size_t skipped = plan % BG_CHUNK, taken = (size_t)MIN(end - plan, BG_CHUNK - skipped);
        if (bg_plan_file_read(&reader->plans, plan - skipped, (size_t)column, chunk))
            return bg_refuse(diag, BG_NOWHERE, name,
                             "%s is damaged. Restore it, or run the scenario again.", reader->path);
        memcpy(values + (plan - first_plan), chunk + skipped, taken * sizeof *values);
        plan += taken;
    }
    return BG_OK;
}
