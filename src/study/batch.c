#include "study/batch.h"

#include "study/value_list.h"

#include <string.h>

// Texts that runs have in common are held once.
static const char *keep(const bg_batch *batch, const char *text) {
    return g_string_chunk_insert_const(batch->texts, text);
}

static bool refuse_repeats(const char *const *texts, size_t count, const char *field,
                           bg_diag *diag) {
    for (size_t i = 0; i < count; i++) {
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (g_str_equal(texts[i], texts[earlier])) {
                bg_refuse(diag, BG_NOWHERE, field, "'%s' is given twice. Remove one.", texts[i]);
                return true;
            }
        }
    }
    return false;
}

// NULL after an error.
static GPtrArray *read_sweep(bg_batch *batch, const char *sweep, bg_diag *diag) {
    size_t length = strcspn(sweep, "=");
    if (length == 0 || !sweep[length] || !g_utf8_validate(sweep, -1, NULL)) {
        bg_refuse(diag, BG_NOWHERE, "--sweep", "write PATH=V1,V2, as in own.lead_months=2,4,6.");
        return NULL;
    }
    batch->paths[batch->sweep_count++] =
        g_strstrip(bg_pool_adopt(batch->pool, g_strndup(sweep, length)));
    g_autoptr(GPtrArray) values = bg_split_values(sweep + length + 1, "--sweep", diag);
    if (!values || refuse_repeats((const char *const *)values->pdata, values->len, "--sweep", diag))
        return NULL;
    return g_steal_pointer(&values);
}

// The last sweep changes fastest, and the file slowest.
static void describe_run(bg_batch *batch, size_t index, const GPtrArray *files,
                         const GPtrArray *lists) {
    bg_batch_run *run = &batch->runs[index];
    run->values = bg_pool_new(batch->pool, const char *, batch->sweep_count + 1);
    run->changes = bg_pool_new(batch->pool, const char *, batch->sweep_count + 1);
    for (size_t sweep = batch->sweep_count; sweep-- > 0;) {
        const GPtrArray *values = lists->pdata[sweep];
        run->values[sweep] = keep(batch, values->pdata[index % values->len]);
        run->changes[sweep] =
            bg_pool_printf(batch->pool, "%s=%s", batch->paths[sweep], run->values[sweep]);
        index /= values->len;
    }
    run->file = keep(batch, files->pdata[index]);
}

bg_batch *bg_batch_create(const GPtrArray *files, const GPtrArray *sweeps, bg_diag *diag) {
    g_autoptr(bg_batch) batch = g_new0(bg_batch, 1);
    batch->pool = bg_pool_create();
    batch->texts = g_string_chunk_new(1024);
    batch->uncommon = g_ptr_array_new();
    batch->ranks = g_hash_table_new(g_str_hash, g_str_equal);
    batch->paths = bg_pool_new(batch->pool, const char *, sweeps->len);
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    double count = files->len;
    for (guint i = 0; i < sweeps->len; i++) {
        GPtrArray *values = read_sweep(batch, sweeps->pdata[i], diag);
        if (!values)
            return NULL;
        g_ptr_array_add(lists, values);
        count *= values->len;
    }
    if (count > BG_MOST_BATCH_RUNS) {
        bg_refuse(diag, BG_NOWHERE, NULL, "that makes %s runs, and a batch may have %s. Split it.",
                  bg_count(count).s, bg_count(BG_MOST_BATCH_RUNS).s);
        return NULL;
    }
    if (refuse_repeats(batch->paths, batch->sweep_count, "--sweep", diag) ||
        refuse_repeats((const char *const *)files->pdata, files->len, NULL, diag))
        return NULL;
    batch->file_count = files->len;
    batch->run_count = (size_t)count;
    batch->runs = bg_pool_new(batch->pool, bg_batch_run, batch->run_count);
    for (size_t i = 0; i < batch->run_count; i++)
        describe_run(batch, i, files, lists);
    bg_batch_name_runs(batch);
    return g_steal_pointer(&batch);
}

void bg_batch_free(bg_batch *batch) {
    if (!batch)
        return;
    g_string_chunk_free(batch->texts);
    g_hash_table_unref(batch->ranks);
    g_ptr_array_unref(batch->uncommon);
    bg_pool_free(batch->pool);
    g_free(batch);
}

static void compare_ranks(bg_batch *batch, const char *input, const double *ranks) {
    const void *earlier = g_hash_table_lookup(batch->ranks, input);
    size_t size = BG_BLOCK * sizeof *ranks;
    if (!earlier)
        g_hash_table_insert(batch->ranks, (char *)keep(batch, input),
                            bg_pool_adopt(batch->pool, g_memdup2(ranks, size)));
    else if (memcmp(earlier, ranks, size) != 0 &&
             !g_ptr_array_find_with_equal_func(batch->uncommon, input, g_str_equal, NULL))
        g_ptr_array_add(batch->uncommon, (char *)keep(batch, input));
}

static bg_status compare_draws(bg_batch *batch, bg_study *study, bg_diag *diag) {
    bg_status status = bg_study_prepare(study, diag);
    if (status != BG_OK)
        return status;
    bg_subject subject = bg_study_subject(study, study->costing, 0);
    subject.sampling.path_ranks = true;
    bg_sampler *sampler = bg_sampler_create(subject.space, subject.sampling);
    bg_draws *draws = bg_draws_create(subject.space, false);
    if (sampler && draws) {
        // Not the first block, whose first Sobol points are alike in every dimension.
        bg_sampler_draw(sampler, BG_CHUNK, draws);
        for (size_t i = 0; i < subject.space->count; i++)
            compare_ranks(batch, subject.space->inputs[i].name, draws->ranks + i * BG_BLOCK);
    } else {
        status = bg_fail(diag, "out of memory.");
    }
    bg_draws_free(draws);
    bg_sampler_free(sampler);
    return status;
}

bg_status bg_batch_admit(bg_batch *batch, bg_batch_run *run, bg_study *study, bg_diag *diag) {
    const bg_scenario *scenario = study->scenario;
    bg_source *sources = bg_pool_new(batch->pool, bg_source, scenario->source_count);
    const char **changes = bg_pool_new(batch->pool, const char *, scenario->change_count);
    for (size_t i = 0; i < scenario->source_count; i++)
        sources[i] = (bg_source){keep(batch, scenario->sources[i].name),
                                 keep(batch, scenario->sources[i].text)};
    for (size_t i = 0; i < scenario->change_count; i++)
        changes[i] = keep(batch, scenario->changes[i]);
    run->request = (bg_request){.changes = changes,
                                .change_count = scenario->change_count,
                                .sources = sources,
                                .source_count = scenario->source_count};
    return compare_draws(batch, study, diag);
}

bg_study *bg_batch_study(const bg_batch *batch, const bg_batch_run *run, bg_diag *diag) {
    bg_study *study = bg_study_open(&run->request, diag);
    if (study) {
        study->recipe = batch->recipe;
        study->threads = batch->threads;
    }
    return study;
}

void bg_batch_keep_results(bg_batch *batch, bg_batch_run *run, const bg_study *study) {
    const bg_scenario *scenario = study->scenario;
    const bg_outputs *outputs = &study->costing->outputs;
    run->state = BG_DONE;
    run->has_results = true;
    run->currency = keep(batch, scenario->currency);
    run->candidate = keep(batch, bg_candidate(scenario)->name);
    run->baseline = keep(batch, bg_baseline(scenario)->name);
    run->plans = study->recipe.plans;
    run->verdict = study->verdict;
    run->cheaper = bg_study_mean(study, outputs->against[0].cheaper);
    run->saving = study->summaries[outputs->saving];
    run->capex = study->base->accounts[scenario->gate.candidate].capex;
}

void bg_batch_keep_failure(bg_batch *batch, bg_batch_run *run, const bg_diag *diag) {
    run->state = BG_RUN_FAILED;
    for (size_t i = 0; !run->error && i < bg_diag_count(diag); i++) {
        const bg_message *message = bg_diag_message(diag, i);
        if (message->severity == BG_ERROR)
            run->error = bg_pool_printf(batch->pool, "%s%s%s", message->field ? message->field : "",
                                        message->field ? ": " : "", message->text);
    }
}

size_t bg_batch_count(const bg_batch *batch, bg_run_state state) {
    size_t count = 0;
    for (size_t i = 0; i < batch->run_count; i++)
        count += batch->runs[i].state == state;
    return count;
}
