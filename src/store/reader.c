#include "store/hdf.h"
#include "store/run_file.h"

#include <string.h>

static int index_among(const char *const *names, int count, const char *name) {
    for (int i = 0; i < count; i++)
        if (strcmp(names[i], name) == 0)
            return i;
    return -1;
}

static void read_recipe(bg_hdf file, bg_run_recipe *recipe, bg_pool *pool) {
    int method =
        index_among(BG_METHOD_NAMES, BG_METHOD_COUNT, bg_hdf_read_note(file, ".", "sampler", pool));
    int store =
        index_among(BG_STORE_NAMES, BG_STORE_CHOICES, bg_hdf_read_note(file, ".", "store", pool));
    *recipe = (bg_run_recipe){bg_hdf_read_count(file, "plans"), bg_hdf_read_count(file, "seed"),
                              (bg_method)MAX(method, 0), (bg_store_choice)MAX(store, 0)};
    *file.failed |= method < 0 || store < 0 || recipe->plans == 0;
}

static void read_sources(bg_hdf file, bg_stored_run *run, bg_pool *pool) {
    size_t scenarios = 0, name_count = 0, text_count = 0;
    const char **scenario = bg_hdf_read_texts(file, "scenario/text", &scenarios, pool);
    const char **names = bg_hdf_read_texts(file, "scenario/source_names", &name_count, pool);
    const char **texts = bg_hdf_read_texts(file, "scenario/source_texts", &text_count, pool);
    run->changes = bg_hdf_read_texts(file, "scenario/changes", &run->change_count, pool);
    *file.failed |= scenarios != 1 || name_count != text_count;
    if (*file.failed)
        return;
    run->source_count = 1 + name_count;
    run->sources = bg_pool_new(pool, bg_source, run->source_count);
    run->sources[0] =
        (bg_source){bg_hdf_read_note(file, "scenario/text", "file", pool), scenario[0]};
    for (size_t i = 0; i < name_count; i++)
        run->sources[i + 1] = (bg_source){names[i], texts[i]};
}

bg_status bg_stored_run_read(const char *folder, bg_stored_run *run, bg_pool *pool, bg_diag *diag) {
    g_autofree char *path = g_file_test(folder, G_FILE_TEST_IS_REGULAR)
                                ? g_strdup(folder)
                                : g_build_filename(folder, BG_RESULTS_FILE, NULL);
    *run = (bg_stored_run){0};
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return bg_refuse(
            diag, BG_NOWHERE, NULL,
            "there is no finished run in %s: it has no %s. `buygate run FILE -o DIR` makes one.",
            folder, BG_RESULTS_FILE);
    bool failed = false;
    bg_hdf file = bg_hdf_open(path, &failed);
    bool ours = strcmp(bg_hdf_read_note(file, ".", "format", pool), "buygate results") == 0;
    uint64_t version = bg_hdf_read_count(file, "format_version");
    if (ours && version == BG_FORMAT_VERSION) {
        read_recipe(file, &run->recipe, pool);
        read_sources(file, run, pool);
        run->output_names = bg_hdf_read_texts(file, "statistics/names", &run->output_count, pool);
        run->summaries = (bg_summary *)bg_hdf_read_numbers(
            file, "statistics/values", run->output_count * BG_SUMMARY_NUMBERS, pool);
        g_autofree char *checksum = failed ? NULL : bg_stored_run_checksum(run);
        failed |= g_strcmp0(checksum, bg_hdf_read_note(file, ".", "checksum", pool)) != 0;
    }
    bg_hdf_close(file);
    if (ours && version > BG_FORMAT_VERSION)
        return bg_refuse(diag, BG_NOWHERE, NULL,
                         "%s has format version %" G_GUINT64_FORMAT
                         ", and this buygate reads up to %d. Use a newer buygate.",
                         path, version, BG_FORMAT_VERSION);
    if (failed || !ours || version != BG_FORMAT_VERSION)
        return bg_refuse(
            diag, BG_NOWHERE, NULL,
            "%s is damaged, or is not a buygate run. Restore it, or run the scenario again.", path);
    return BG_OK;
}
