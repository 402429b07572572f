#include "replay/stored.h"

#include "store/tables.h"

#include <math.h>
#include <string.h>

// Tables that are built again agree to about a billionth. A difference of two costs can be all
// rounding, so it has a floor too, far under a cent.
static const double ROUNDING_SHARE = 1e-7, ROUNDING_FLOOR = 1e-6;

bg_likeness bg_column_likeness(const double *stored, const double *replayed, size_t count) {
    double size = 0;
    for (size_t i = 0; i < count; i++)
        size = isfinite(stored[i]) ? fmax(size, fabs(stored[i])) : size;
    bg_likeness likeness = BG_SAME_BITS;
    for (size_t i = 0; i < count; i++) {
        if (stored[i] == replayed[i] || (isnan(stored[i]) && isnan(replayed[i])))
            continue;
        if (!(fabs(stored[i] - replayed[i]) <= ROUNDING_SHARE * size + ROUNDING_FLOOR))
            return BG_DIFFERENT;
        likeness = BG_SAME_BUT_ROUNDING;
    }
    return likeness;
}

bg_likeness bg_sample_likeness(bg_bytes stored, bg_bytes replayed) {
    if (stored.size != replayed.size)
        return BG_DIFFERENT;
    bg_likeness worst = BG_SAME_BITS;
    for (size_t at = 0; at < stored.size / sizeof(double); at += BG_SAMPLE_PLANS) {
        bg_likeness likeness = bg_column_likeness(
            (const double *)stored.data + at, (const double *)replayed.data + at, BG_SAMPLE_PLANS);
        worst = MAX(worst, likeness);
    }
    return worst;
}

typedef struct {
    size_t outputs, columns;
    double *values;
} sampling;

static bool keep_sample(void *context, const bg_chunk *chunk) {
    sampling *work = context;
    for (size_t i = 0; i < work->columns; i++)
        memcpy(work->values + i * BG_SAMPLE_PLANS,
               i < work->outputs ? bg_column(chunk->outputs, i)
                                 : bg_column(chunk->values, i - work->outputs),
               BG_SAMPLE_PLANS * sizeof(double));
    return true;
}

static bg_status take_sample(bg_study *study, bg_bytes *sample, bg_diag *diag) {
    bg_job job = bg_study_job(study);
    size_t columns = job.model.output_count + job.space->count;
    sampling work = {job.model.output_count, columns,
                     bg_pool_new(study->pool, double, columns *BG_SAMPLE_PLANS)};
    job.plans = BG_SAMPLE_PLANS;
    job.kinds = NULL;
    job.keeps_inputs = true;
    job.sink = keep_sample;
    job.sink_context = &work;
    *sample = (bg_bytes){work.values, columns * BG_SAMPLE_PLANS * sizeof(double)};
    return bg_engine_run(&job, NULL, NULL, diag);
}

bg_status bg_study_fingerprint(bg_study *study, bg_fingerprint *fingerprint, bg_diag *diag) {
    bg_pack tables = {0};
    bg_tables_pack(&study->scenario->space, &tables);
    bg_pool_adopt(study->pool, tables.data);
    fingerprint->tables = bg_packed(&tables);
    return tables.failed ? bg_fail(diag, "out of memory.")
                         : take_sample(study, &fingerprint->sample, diag);
}

static bg_status measure_likeness(bg_study *study, const bg_fingerprint *stored, bg_diag *diag) {
    bg_bytes replayed = {0};
    bg_status status = bg_study_prepare(study, diag);
    if (status == BG_OK)
        status = take_sample(study, &replayed, diag);
    study->likeness = status == BG_OK ? bg_sample_likeness(stored->sample, replayed) : BG_DIFFERENT;
    // A few plans can agree by chance, where later ones and the sums do not.
    if (bg_tables_were_fused(stored->tables) != bg_isa_fuses(bg_isa_best()))
        study->likeness = MAX(study->likeness, BG_SAME_BUT_ROUNDING);
    return status;
}

bg_status bg_study_adopt(bg_study *study, const bg_fingerprint *fingerprint, bg_diag *diag) {
    bg_tables_unpack(&study->scenario->space, fingerprint->tables);
    bg_status status = measure_likeness(study, fingerprint, diag);
    if (status != BG_OK || study->likeness != BG_DIFFERENT)
        return status;
    bg_tables_drop(&study->scenario->space);
    return measure_likeness(study, fingerprint, diag);
}

bg_study *bg_study_restore(const bg_stored_run *run, int threads, bg_diag *diag) {
    bg_request request = {.changes = run->changes,
                          .change_count = run->change_count,
                          .sources = run->sources,
                          .source_count = run->source_count};
    g_autoptr(bg_study) study = bg_study_open(&request, diag);
    if (!study)
        return NULL;
    study->recipe = run->recipe;
    study->threads = threads;
    study->stored_by = bg_pool_printf(study->pool, "%s", run->version);
    return bg_study_adopt(study, &run->fingerprint, diag) == BG_OK ? g_steal_pointer(&study) : NULL;
}

bg_status bg_study_take_statistics(bg_study *study, const bg_stored_run *run, bg_diag *diag) {
    const bg_outputs *outputs = &study->costing->outputs;
    g_autofree bg_summary *summaries = g_new(bg_summary, outputs->count);
    for (size_t i = 0; i < outputs->count; i++) {
        // Two outputs may share a name, so the search starts where this one is expected.
        size_t step = 0, count = run->output_count;
        while (step < count &&
               strcmp(run->output_names[(i + step) % count], outputs->about[i].name) != 0)
            step++;
        if (step == count)
            return bg_refuse(diag, BG_NOWHERE, NULL,
                             "%s has no statistics of %s, which this buygate needs. Use buygate "
                             "%s, which made it, or run the scenario again.",
                             run->path, outputs->about[i].name, run->version);
        summaries[i] = run->summaries[(i + step) % count];
    }
    study->recipe = run->recipe;
    bg_study_conclude(study, summaries);
    return BG_OK;
}

bg_study *bg_study_of_run(const bg_stored_run *run, int threads, bg_diag *diag) {
    g_autoptr(bg_study) study = bg_study_restore(run, threads, diag);
    if (!study || bg_study_take_statistics(study, run, diag) != BG_OK)
        return NULL;
    if (study->likeness != BG_SAME_BITS)
        bg_study_warn(study,
                      g_strdup_printf(
                          "This run was made by buygate %s, and buygate %s on this machine gives "
                          "%s. The odds and percentiles are as stored. The base plan and the "
                          "analyses are worked out anew%s.",
                          run->version, BUYGATE_VERSION,
                          study->likeness == BG_DIFFERENT ? "different plans"
                                                          : "plans that differ in the last digits",
                          study->likeness == BG_DIFFERENT
                              ? ", and may not agree with them or with /summary in results.h5"
                              : ""),
                      diag);
    return g_steal_pointer(&study);
}

bg_study *bg_study_reopen(const char *folder, int threads, bg_diag *diag) {
    g_autoptr(bg_pool) pool = bg_pool_create();
    bg_stored_run run;
    return bg_stored_run_read(folder, &run, pool, diag) == BG_OK
               ? bg_study_of_run(&run, threads, diag)
               : NULL;
}

bg_status bg_study_prepare_replay(bg_study *study, bg_diag *diag) {
    if (study->likeness != BG_DIFFERENT)
        return bg_study_prepare(study, diag);
    return bg_refuse(diag, BG_NOWHERE, NULL,
                     "this buygate does not give the plans that were stored, so it cannot replay "
                     "them. Use buygate %s, which made the run, or run the scenario again.",
                     study->stored_by);
}
