#include "store/contents.h"

#include "store/axis.h"

#include <gsl/gsl_version.h>

typedef struct {
    const char *currency;
    bg_axis plan;
    uint64_t plans;
    const char **paths;
    bg_stored_run *run;
    bg_pool *pool;
} reserving;

static void reserve_column(reserving *work, bg_hdf group, const char *group_name, bg_output about) {
    size_t index = work->run->column_count++;
    g_autofree char *link = bg_hdf_name(about.name);
    work->paths[index] = bg_pool_printf(work->pool, "%s/%s", group_name, link);
    bg_hdf column = bg_hdf_reserve(group, about.name, H5T_NATIVE_DOUBLE, 1,
                                   (hsize_t[]){work->plans}, &work->run->offsets[index]);
    g_autoptr(GString) unit = g_string_new(about.unit);
    g_string_replace(unit, "#%", "fraction", 0);
    g_string_replace(unit, "#", "", 0);
    g_string_replace(unit, "$", work->currency, 0);
    bg_hdf_note_text(column, "name", about.name);
    bg_hdf_note_text(column, "long_name", about.label);
    bg_hdf_note_text(column, "unit", g_strstrip(unit->str));
    bg_axis_lay(column, &work->plan, NULL);
}

static void reserve_checksums(bg_hdf file, const bg_stored_run *run, uint64_t plans) {
    bg_hdf group = bg_hdf_group(file, "checksums");
    bg_hdf_note_text(group, "algorithm", "XXH3-64, seeded with the chunk's number in the run");
    bg_hdf_note_count(group, "chunk_plans", BG_CHUNK);
    bg_axis chunks = bg_axis_bare(group, "chunk", bg_chunks_in(plans));
    bg_axis columns =
        bg_axis_of(bg_hdf_texts(group, "columns", run->columns, run->column_count), "columns");
    bg_axis_lay(bg_hdf_reserve(group, "values", H5T_NATIVE_UINT64, 2,
                               (hsize_t[]){bg_chunks_in(plans), run->column_count},
                               &run->offsets[run->column_count]),
                &chunks, &columns);
    bg_axis_close(chunks);
    bg_axis_close(columns);
    bg_hdf_close(group);
}

void bg_contents_reserve(bg_hdf file, const bg_scenario *scenario, const bg_outputs *outputs,
                         bg_stored_run *run, bg_pool *pool) {
    size_t room = outputs->outcome_count + scenario->space.count + 1;
    run->offsets = bg_pool_new(pool, uint64_t, room);
    if (run->recipe.store == BG_STORE_NONE)
        return;
    bg_slice slice = bg_shard_slice(run->shard, run->recipe.plans);
    uint64_t plans = slice.end_plan - slice.first_plan;
    reserving work = {scenario->currency,
                      bg_axis_bare(file, "plan", plans),
                      plans,
                      bg_pool_new(pool, const char *, room),
                      run,
                      pool};
    run->columns = work.paths;
    bg_hdf group = bg_hdf_group(file, "outcomes");
    for (size_t i = 0; i < outputs->outcome_count; i++)
        reserve_column(&work, group, "outcomes", outputs->about[i]);
    bg_hdf_close(group);
    if (run->recipe.store == BG_STORE_ALL) {
        group = bg_hdf_group(file, "inputs");
        for (size_t i = 0; i < scenario->space.count; i++) {
            const bg_input *input = &scenario->space.inputs[i];
            reserve_column(&work, group, "inputs",
                           (bg_output){input->name, input->label, input->unit});
        }
        bg_hdf_close(group);
    }
    bg_axis_close(work.plan);
    reserve_checksums(file, run, plans);
}

static void write_root(bg_hdf file, const char *name, const bg_stored_run *run) {
    g_autofree char *checksum = bg_stored_run_checksum(run);
    bg_hdf_note_text(file, "format", run->shard.count ? BG_SHARD_FORMAT : BG_RUN_FORMAT);
    bg_hdf_note_count(file, "format_version", BG_FORMAT_VERSION);
    bg_hdf_note_text(file, "name", name);
    bg_hdf_note_count(file, "plans", run->recipe.plans);
    bg_hdf_note_count(file, "seed", run->recipe.seed);
    bg_hdf_note_text(file, "sampler", BG_METHOD_NAMES[run->recipe.method]);
    bg_hdf_note_text(file, "store", BG_STORE_NAMES[run->recipe.store]);
    bg_hdf_note_text(file, "buygate_version", BUYGATE_VERSION);
    bg_hdf_note_text(file, "gsl_version", gsl_version);
    bg_hdf_note_text(
        file, "hdf5_version",
        G_STRINGIFY(H5_VERS_MAJOR) "." G_STRINGIFY(H5_VERS_MINOR) "." G_STRINGIFY(H5_VERS_RELEASE));
    bg_hdf_note_text(file, "checksum", checksum);
    if (run->shard.count == 0)
        return;
    bg_hdf_note_count(file, "shard", run->shard.index);
    bg_hdf_note_count(file, "shards", run->shard.count);
    bg_hdf_note_count(file, "first_plan", bg_shard_slice(run->shard, run->recipe.plans).first_plan);
}

static void write_scenario(bg_hdf file, const bg_stored_run *run) {
    g_autofree const char **names = g_new(const char *, run->source_count);
    g_autofree const char **texts = g_new(const char *, run->source_count);
    for (size_t i = 1; i < run->source_count; i++) {
        names[i - 1] = run->sources[i].name;
        texts[i - 1] = run->sources[i].text;
    }
    bg_hdf group = bg_hdf_group(file, "scenario"),
           text = bg_hdf_text(group, "text", run->sources[0].text);
    bg_hdf_note_text(text, "file", run->sources[0].name);
    bg_hdf_close(text);
    bg_axis_close(
        bg_axis_of(bg_hdf_texts(group, "changes", run->changes, run->change_count), "changes"));
    bg_axis sources = bg_axis_of(bg_hdf_texts(group, "source_names", names, run->source_count - 1),
                                 "source_names");
    bg_axis_lay(bg_hdf_texts(group, "source_texts", texts, run->source_count - 1), &sources, NULL);
    bg_axis_close(sources);
    bg_hdf_close(group);
}

static void write_statistics(bg_hdf file, const bg_stored_run *run) {
    static const char *const estimates[] = {"mean", "sd",  "p5",  "p10",      "p50",
                                            "p80",  "p90", "p95", "lowest_5", "lowest_10"};
    static const char *const parts[] = {"", "_se", "_low", "_high"};
    _Static_assert(3 + G_N_ELEMENTS(estimates) * G_N_ELEMENTS(parts) == BG_SUMMARY_NUMBERS,
                   "a new statistic changes the file's format");
    g_autoptr(bg_pool) pool = bg_pool_create();
    const char *titles[BG_SUMMARY_NUMBERS] = {"finite", "infinite", "undefined"};
    for (size_t i = 0; i + 3 < BG_SUMMARY_NUMBERS; i++)
        titles[i + 3] = bg_pool_printf(pool, "%s%s", estimates[i / G_N_ELEMENTS(parts)],
                                       parts[i % G_N_ELEMENTS(parts)]);
    bg_hdf group = bg_hdf_group(file, "statistics");
    bg_axis names =
        bg_axis_of(bg_hdf_texts(group, "names", run->output_names, run->output_count), "names");
    bg_axis columns =
        bg_axis_of(bg_hdf_texts(group, "columns", titles, BG_SUMMARY_NUMBERS), "columns");
    bg_axis_lay(bg_hdf_dataset(group, "values", H5T_NATIVE_DOUBLE, 2,
                               (hsize_t[]){run->output_count, BG_SUMMARY_NUMBERS}, run->summaries),
                &names, &columns);
    bg_axis_close(names);
    bg_axis_close(columns);
    bg_hdf_close(group);
}

static void write_array(bg_hdf group, const char *name, hid_t type, bg_bytes bytes) {
    hsize_t count = bytes.size / H5Tget_size(type);
    bg_axis_close(bg_axis_of(bg_hdf_dataset(group, name, type, 1, &count, bytes.data), name));
}

void bg_contents_describe(bg_hdf file, const char *name, bg_stored_run *run) {
    write_root(file, name, run);
    write_scenario(file, run);
    if (run->shard.count == 0) {
        write_statistics(file, run);
        bg_hdf_close(bg_hdf_text(file, "summary", run->summary_json));
    }
    bg_hdf group = bg_hdf_group(file, "replay");
    write_array(group, "sample", H5T_NATIVE_DOUBLE, run->fingerprint.sample);
    write_array(group, "tables", H5T_NATIVE_UINT8, run->fingerprint.tables);
    bg_hdf tallies = bg_hdf_reserve(group, "tallies", H5T_NATIVE_UINT8, 1,
                                    (hsize_t[]){run->tallies_size}, &run->tallies_offset);
    bg_axis_close(bg_axis_of(tallies, "tallies"));
    bg_hdf_note_count(group, "tallies_checksum", run->tallies_checksum);
    bg_hdf_close(group);
}
