#include "api/own_model.h"

#include "base/text.h"
#include "report/json/parts.h"

#include <math.h>
#include <string.h>

typedef struct {
    const double **inputs;
    double **outcomes;
    double fixed[][BG_BLOCK]; // for each input, its base value throughout
} workspace;

static void *workspace_create(const void *self, bg_isa isa) {
    (void)isa;
    const bg_own_model *model = self;
    workspace *work = g_malloc(sizeof *work + model->input_count * sizeof *work->fixed);
    work->inputs = g_new(const double *, model->input_count);
    work->outcomes = g_new(double *, model->outcome_count);
    for (size_t i = 0; i < model->input_count; i++)
        for (size_t plan = 0; plan < BG_BLOCK; plan++)
            work->fixed[i][plan] = model->inputs[i].base;
    return work;
}

static void workspace_free(void *memory) {
    workspace *work = memory;
    g_free(work->inputs);
    g_free(work->outcomes);
    g_free(work);
}

static void evaluate(const void *self, void *memory, const bg_block *block, bg_columns outputs) {
    const bg_own_model *model = self;
    workspace *work = memory;
    for (size_t i = 0; i < model->input_count; i++) {
        int drawn = model->inputs[i].drawn;
        work->inputs[i] = drawn < 0 ? work->fixed[i] : bg_column(block->values, (size_t)drawn);
    }
    // An outcome that the function leaves out is then undefined, rather than an earlier plan's.
    for (size_t k = 0; k < model->outcome_count; k++) {
        work->outcomes[k] = bg_column(outputs, k);
        for (size_t plan = 0; plan < block->count; plan++)
            work->outcomes[k][plan] = NAN;
    }
    if (*model->failure != 0 || block->count == 0)
        return;
    int failure = model->function(model->context, block->count, work->inputs, work->outcomes);
    if (failure != 0)
        *model->failure = failure;
}

static bg_subject start(const bg_own_model *model, bg_own_work work) {
    *model->failure = 0;
    return (bg_subject){
        .space = &model->holder->space,
        .model = {model, model->outcome_count, workspace_create, workspace_free, evaluate},
        .sampling = work.sampling,
        .threads = work.threads};
}

static bg_status finish(const bg_own_model *model, bg_status status, json_t *root, char **json,
                        bg_diag *diag) {
    bg_json_put(root, "version", bg_json_text(bg_version()));
    *json = bg_json_finish(root);
    return *model->failure == 0
               ? status
               : bg_fail(diag, "the model's function returned %d.", atomic_load(model->failure));
}

static json_t *draws_json(bg_own_work work) {
    return json_pack("{sI ss}", "seed", (json_int_t)work.sampling.seed, "sampler",
                     BG_METHOD_NAMES[work.sampling.method]);
}

bg_status bg_own_model_cost(const bg_own_model *model, char **json, bg_diag *diag) {
    bg_subject subject = start(model, (bg_own_work){0});
    g_autoptr(bg_probe) probe =
        bg_probe_create(subject.model, subject.space->count, BG_ISA_PORTABLE);
    if (!probe)
        return bg_fail(diag, "out of memory.");
    bg_probe_reset(probe, subject.space, 1);
    bg_probe_evaluate(probe, 1);
    json_t *root = json_object(), *inputs = bg_json_add_object(root, "inputs"),
           *outcomes = bg_json_add_object(root, "outcomes");
    for (size_t i = 0; i < model->input_count; i++)
        bg_json_put_number(bg_json_add_object(inputs, model->inputs[i].name), "base",
                           model->inputs[i].base);
    for (size_t k = 0; k < model->outcome_count; k++)
        bg_json_put_number(outcomes, model->outcomes[k], *bg_column(probe->outputs, k));
    return finish(model, BG_OK, root, json, diag);
}

static bool has_not_failed(void *failure, const bg_progress *progress) {
    (void)progress;
    return atomic_load((atomic_int *)failure) == 0;
}

bg_status bg_own_model_run(const bg_own_model *model, bg_own_work work, char **json,
                           bg_diag *diag) {
    bg_subject subject = start(model, work);
    g_autofree bg_tally_kind *kinds = g_new(bg_tally_kind, model->outcome_count);
    g_autofree bg_summary *summaries = g_new0(bg_summary, model->outcome_count);
    for (size_t k = 0; k < model->outcome_count; k++)
        kinds[k] = BG_TALLY_PERCENTILES;
    bg_job job =
        bg_subject_job(&subject, subject.model, work.plans ? work.plans : BG_DEFAULT_PLANS);
    job.kinds = kinds;
    job.watch = has_not_failed;
    job.watch_context = model->failure;
    bg_status status = bg_engine_tabulate(&model->holder->space, work.threads, diag);
    if (status == BG_OK)
        status = bg_engine_run(&job, summaries, NULL, diag);

    json_t *root = draws_json(work), *outcomes = bg_json_add_object(root, "outcomes");
    bg_json_put(root, "plans", json_integer((json_int_t)job.plans));
    for (size_t k = 0; k < model->outcome_count; k++)
        bg_json_put(outcomes, model->outcomes[k], bg_json_summary(&summaries[k]));
    return finish(model, status, root, json, diag);
}

static bg_status find_outcome(const bg_own_model *model, const char *name, size_t *index,
                              bg_diag *diag) {
    for (*index = 0; *index < model->outcome_count; ++*index)
        if (!name || strcmp(model->outcomes[*index], name) == 0)
            return BG_OK;
    bg_guess guess = bg_guess_start(name);
    for (size_t k = 0; k < model->outcome_count; k++)
        bg_guess_offer(&guess, model->outcomes[k]);
    g_autofree char *hint = bg_guess_hint(&guess);
    return bg_refuse(diag, BG_NOWHERE, NULL, "there is no outcome '%s'. %s", name, hint);
}

// 0 plans gives each method its usual number.
static bg_status find_drivers(const bg_subject *subject, uint64_t plans, bg_drivers *found,
                              bg_diag *diag) {
    // Every driver's rank and value are held for each plan of the sample.
    enum { MOST_HELD_PAIRS = 1 << 25 };
    size_t count = bg_driver_count(subject->space);
    size_t held =
        plans ? (size_t)MIN(plans, MOST_HELD_PAIRS / (count + 1)) : bg_sample_default_plans(count);
    g_auto(bg_sample) sample = {0};
    if (bg_sample_draw(subject, held, &sample, diag) != BG_OK ||
        bg_tornado_find(subject, &found->tornado, diag) != BG_OK ||
        bg_sobol_indices_find(subject, plans ? plans : bg_sobol_default_plans(count), &found->sobol,
                              diag) != BG_OK)
        return BG_FAILED;
    found->tenths = bg_tenths_find(subject, &sample);
    found->ranks = bg_rank_correlations_find(subject, &sample);
    found->information = bg_information_on_gain(subject, &sample);
    return bg_shapley_find(subject, &found->sobol, plans ? plans : bg_shapley_default_plans(count),
                           &found->shapley, diag);
}

bg_status bg_own_model_analyse(const bg_own_model *model, const char *outcome, bg_own_work work,
                               char **json, bg_diag *diag) {
    bg_subject subject = start(model, work);
    if (find_outcome(model, outcome, &subject.output, diag) != BG_OK)
        return BG_BAD_INPUT;
    g_auto(bg_findings) findings = {0};
    bg_status status = bg_engine_tabulate(&model->holder->space, work.threads, diag);
    if (status == BG_OK)
        status = find_drivers(&subject, work.plans, &findings.drivers, diag);

    json_t *root = draws_json(work);
    bg_json_put(root, "outcome", bg_json_text(model->outcomes[subject.output]));
    if (status == BG_OK)
        bg_json_put_drivers(root, subject.space, &findings.drivers);
    return finish(model, status, root, json, diag);
}
