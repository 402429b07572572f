#include "store/hdf.h"
#include "store/plan_file.h"
#include "store/run_file.h"

#include <errno.h>
#include <fcntl.h>
#include <gsl/gsl_version.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/statvfs.h>
#include <unistd.h>

const char *const BG_STORE_NAMES[BG_STORE_CHOICES + 1] = {"none", "outcomes", "all", NULL};

// HDF5 lays the file out, and has one global lock. The plans go straight to their places through
// a second descriptor, so that no thread waits for another.
struct bg_run_writer {
    char *folder, *path, *partial_path;
    const bg_outputs *outputs;
    bg_stored_run run; // what its checksum covers
    bg_hdf file;
    int descriptor;
    size_t outcome_count, input_count;
    uint64_t *offsets; // of each outcome's dataset, then each input's
    bool hdf_failed, finished;
    atomic_int error;
};

static bg_status fail_to_write(const bg_run_writer *writer, int error, bg_diag *diag) {
    bool out_of_room = error == ENOSPC || error == EFBIG || error == EDQUOT;
    return bg_fail(diag, "cannot write %s: %s.%s", writer->path,
                   error ? g_strerror(error) : "HDF5 reported an error",
                   out_of_room ? " Make room, run fewer --plans, or use --store none." : "");
}

static void describe_run(bg_hdf file, const bg_scenario *scenario, bg_run_recipe recipe) {
    bg_hdf_note_text(file, "format", "buygate results");
    bg_hdf_note_count(file, "format_version", BG_FORMAT_VERSION);
    bg_hdf_note_text(file, "name", scenario->name);
    bg_hdf_note_count(file, "plans", recipe.plans);
    bg_hdf_note_count(file, "seed", recipe.seed);
    bg_hdf_note_text(file, "sampler", BG_METHOD_NAMES[recipe.method]);
    bg_hdf_note_text(file, "store", BG_STORE_NAMES[recipe.store]);
    bg_hdf_note_text(file, "buygate_version", BUYGATE_VERSION);
    bg_hdf_note_text(file, "gsl_version", gsl_version);
    bg_hdf_note_text(
        file, "hdf5_version",
        G_STRINGIFY(H5_VERS_MAJOR) "." G_STRINGIFY(H5_VERS_MINOR) "." G_STRINGIFY(H5_VERS_RELEASE));

    g_autoptr(bg_pool) pool = bg_pool_create();
    const char **names = bg_pool_new(pool, const char *, scenario->source_count);
    const char **texts = bg_pool_new(pool, const char *, scenario->source_count);
    for (size_t i = 0; i < scenario->source_count; i++) {
        names[i] = bg_pool_adopt(pool, g_utf8_make_valid(scenario->sources[i].name, -1));
        texts[i] = scenario->sources[i].text;
    }
    bg_hdf group = bg_hdf_group(file, "scenario"), text = bg_hdf_text(group, "text", texts[0]);
    bg_hdf_note_text(text, "file", names[0]);
    bg_hdf_close(text);
    bg_hdf_close(bg_hdf_texts(group, "changes", scenario->changes, scenario->change_count));
    bg_hdf_close(bg_hdf_texts(group, "source_names", names + 1, scenario->source_count - 1));
    bg_hdf_close(bg_hdf_texts(group, "source_texts", texts + 1, scenario->source_count - 1));
    bg_hdf_close(group);
}

static uint64_t reserve_column(bg_hdf group, bg_output about, const char *currency,
                               uint64_t plans) {
    uint64_t offset = 0;
    bg_hdf column = bg_hdf_reserve(group, about.name, plans, &offset);
    g_autoptr(GString) unit = g_string_new(about.unit);
    g_string_replace(unit, "#%", "fraction", 0);
    g_string_replace(unit, "#", "", 0);
    g_string_replace(unit, "$", currency, 0);
    bg_hdf_note_text(column, "name", about.name);
    bg_hdf_note_text(column, "long_name", about.label);
    bg_hdf_note_text(column, "unit", g_strstrip(unit->str));
    bg_hdf_close(column);
    return offset;
}

static void reserve_columns(bg_run_writer *writer, const bg_scenario *scenario,
                            bg_run_recipe recipe) {
    if (recipe.store == BG_STORE_NONE)
        return;
    bg_hdf group = bg_hdf_group(writer->file, "outcomes");
    for (size_t i = 0; i < writer->outcome_count; i++)
        writer->offsets[i] =
            reserve_column(group, writer->outputs->about[i], scenario->currency, recipe.plans);
    bg_hdf_close(group);
    size_t columns = writer->outcome_count + writer->input_count;
    bg_hdf_close(bg_hdf_reserve(writer->file, "checksums", bg_chunks_in(recipe.plans) * columns,
                                &writer->offsets[columns]));
    if (recipe.store != BG_STORE_ALL)
        return;
    group = bg_hdf_group(writer->file, "inputs");
    for (size_t i = 0; i < writer->input_count; i++) {
        const bg_input *input = &scenario->space.inputs[i];
        writer->offsets[writer->outcome_count + i] =
            reserve_column(group, (bg_output){input->name, input->label, input->unit},
                           scenario->currency, recipe.plans);
    }
    bg_hdf_close(group);
}

static bg_status check_room(const bg_run_writer *writer, uint64_t plans, bg_diag *diag) {
    struct statvfs disk;
    double needed =
        (double)plans * (double)(writer->outcome_count + writer->input_count) * sizeof(double);
    if (statvfs(writer->folder, &disk) != 0 ||
        needed <= (double)disk.f_bavail * (double)disk.f_frsize)
        return BG_OK;
    g_autofree char *wanted = g_format_size((guint64)needed),
                    *left = g_format_size((guint64)disk.f_bavail * disk.f_frsize);
    return bg_fail(
        diag, "%s would take %s, and the disk has %s free. Run fewer --plans, or use --store none.",
        writer->path, wanted, left);
}

bg_run_writer *bg_run_writer_create(const char *folder, const bg_scenario *scenario,
                                    const bg_outputs *outputs, bg_run_recipe recipe,
                                    bg_diag *diag) {
    g_autoptr(bg_run_writer) writer = g_new0(bg_run_writer, 1);
    writer->folder = g_strdup(folder);
    writer->path = g_build_filename(folder, BG_RESULTS_FILE, NULL);
    writer->partial_path = g_strconcat(writer->path, ".partial", NULL);
    writer->outputs = outputs;
    writer->run = (bg_stored_run){
        recipe,           scenario->source_count,         scenario->change_count,
        outputs->count,   (bg_source *)scenario->sources, (const char **)scenario->changes,
        .summaries = NULL};
    writer->outcome_count = recipe.store == BG_STORE_NONE ? 0 : outputs->outcome_count;
    writer->input_count = recipe.store == BG_STORE_ALL ? scenario->space.count : 0;
    writer->offsets = g_new(uint64_t, writer->outcome_count + writer->input_count + 1);
    writer->file.id = H5I_INVALID_HID;
    writer->descriptor = open(writer->partial_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (writer->descriptor < 0) {
        fail_to_write(writer, errno, diag);
        return NULL;
    }
    if (check_room(writer, recipe.plans, diag) != BG_OK)
        return NULL;
    errno = 0;
    writer->file = bg_hdf_create(writer->partial_path, &writer->hdf_failed);
    describe_run(writer->file, scenario, recipe);
    reserve_columns(writer, scenario, recipe);
    if (writer->hdf_failed || H5Fflush(writer->file.id, H5F_SCOPE_LOCAL) < 0) {
        fail_to_write(writer, errno, diag);
        return NULL;
    }
    return g_steal_pointer(&writer);
}

bool bg_run_writer_store(void *context, const bg_chunk *chunk) {
    bg_run_writer *writer = context;
    bg_plan_file file = {writer->descriptor, 0, writer->run.recipe.plans,
                         writer->outcome_count + writer->input_count, writer->offsets};
    g_autofree const double **columns = g_new(const double *, file.column_count);
    for (size_t i = 0; i < file.column_count; i++)
        columns[i] = i < writer->outcome_count
                         ? bg_column(chunk->outputs, i)
                         : bg_column(chunk->values, i - writer->outcome_count);
    int error = file.column_count ? bg_plan_file_write(&file, chunk->first_plan, columns) : 0;
    if (error)
        writer->error = error;
    return !error;
}

bg_status bg_run_writer_check(const bg_run_writer *writer, bg_diag *diag) {
    return writer->error ? fail_to_write(writer, writer->error, diag) : BG_OK;
}

static void store_statistics(bg_hdf file, const bg_outputs *outputs, const bg_summary *summaries) {
    static const char *const estimates[] = {"mean", "sd",  "p5",  "p10",      "p50",
                                            "p80",  "p90", "p95", "lowest_5", "lowest_10"};
    static const char *const parts[] = {"", "_se", "_low", "_high"};
    _Static_assert(3 + G_N_ELEMENTS(estimates) * G_N_ELEMENTS(parts) == BG_SUMMARY_NUMBERS,
                   "a new statistic changes the file's format");
    g_autoptr(bg_pool) pool = bg_pool_create();
    const char *columns[BG_SUMMARY_NUMBERS] = {"finite", "infinite", "undefined"};
    for (size_t i = 0; i + 3 < BG_SUMMARY_NUMBERS; i++)
        columns[i + 3] = bg_pool_printf(pool, "%s%s", estimates[i / G_N_ELEMENTS(parts)],
                                        parts[i % G_N_ELEMENTS(parts)]);
    const char **names = bg_pool_new(pool, const char *, outputs->count);
    for (size_t i = 0; i < outputs->count; i++)
        names[i] = outputs->about[i].name;
    bg_hdf group = bg_hdf_group(file, "statistics");
    bg_hdf_close(bg_hdf_texts(group, "names", names, outputs->count));
    bg_hdf_close(bg_hdf_texts(group, "columns", columns, BG_SUMMARY_NUMBERS));
    bg_hdf_close(bg_hdf_numbers(group, "values", (const double *)summaries, outputs->count,
                                BG_SUMMARY_NUMBERS));
    bg_hdf_close(group);
}

// The new name lasts through a power cut only once the folder is on disk too.
static void sync_folder(const char *folder) {
    int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

bg_status bg_run_writer_finish(bg_run_writer *writer, const bg_summary *summaries,
                               const char *summary_json, bg_diag *diag) {
    writer->run.summaries = (bg_summary *)summaries;
    g_autofree char *checksum = bg_stored_run_checksum(&writer->run);
    errno = 0;
    bg_hdf_note_text(writer->file, "checksum", checksum);
    store_statistics(writer->file, writer->outputs, summaries);
    bg_hdf_close(bg_hdf_text(writer->file, "summary", summary_json));
    bg_hdf_close(writer->file);
    writer->file.id = H5I_INVALID_HID;
    if (writer->hdf_failed || fsync(writer->descriptor) != 0 ||
        rename(writer->partial_path, writer->path) != 0)
        return fail_to_write(writer, errno, diag);
    writer->finished = true;
    sync_folder(writer->folder);
    return BG_OK;
}

void bg_run_writer_free(bg_run_writer *writer) {
    if (!writer)
        return;
    if (writer->file.id >= 0)
        bg_hdf_close(writer->file);
    if (writer->descriptor >= 0)
        close(writer->descriptor);
    if (writer->descriptor >= 0 && !writer->finished)
        unlink(writer->partial_path);
    g_free(writer->folder);
    g_free(writer->path);
    g_free(writer->partial_path);
    g_free(writer->offsets);
    g_free(writer);
}
