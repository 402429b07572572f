#include "study/study.h"

#include <math.h>
#include <string.h>

static void keep_warnings(bg_study *study, const bg_diag *diag, size_t first) {
    study->warnings = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = first; i < bg_diag_count(diag); i++) {
        const bg_message *message = bg_diag_message(diag, i);
        char *text = message->field ? g_strdup_printf("%s: %s", message->field, message->text)
                                    : g_strdup(message->text);
        if (!message->field)
            text[0] = g_ascii_toupper(text[0]);
        g_ptr_array_add(study->warnings, text);
    }
}

bg_study *bg_study_open(const bg_request *request, bg_diag *diag) {
    size_t earlier_messages = bg_diag_count(diag);
    bg_scenario *scenario = bg_scenario_load(request, diag);
    if (!scenario)
        return NULL;
    g_autoptr(bg_study) study = g_new0(bg_study, 1);
    study->pool = bg_pool_create();
    study->scenario = scenario;
    study->recipe = (bg_run_recipe){BG_DEFAULT_PLANS, BG_DEFAULT_SEED, BG_SOBOL, BG_STORE_OUTCOMES};
    keep_warnings(study, diag, earlier_messages);
    study->costing = bg_costing_create(scenario, NULL, 0);
    study->itemizer = bg_itemizer_create(study->costing);
    if (!study->itemizer) {
        bg_fail(diag, "out of memory.");
        return NULL;
    }
    study->base = bg_itemize(study->itemizer, NULL);
    if (!bg_study_is_uncertain(study) && bg_study_check_stake(study, diag) != BG_OK)
        return NULL;
    return g_steal_pointer(&study);
}

bg_study *bg_study_changed(const bg_study *study, const char *change, bg_diag *diag) {
    const bg_scenario *scenario = study->scenario;
    g_autofree const char **changes = g_new(const char *, scenario->change_count + 1);
    for (size_t i = 0; i <= scenario->change_count; i++)
        changes[i] = i < scenario->change_count ? scenario->changes[i] : change;
    bg_request request = {.changes = changes,
                          .change_count = scenario->change_count + (change != NULL),
                          .threads = study->threads,
                          .sources = scenario->sources,
                          .source_count = scenario->source_count};
    bg_study *changed = bg_study_open(&request, diag);
    if (changed) {
        changed->recipe = study->recipe;
        changed->threads = study->threads;
    }
    return changed;
}

bg_status bg_study_take_sizes(bg_study *study, const bg_source *sources, size_t count,
                              bg_diag *diag) {
    const char *sizes = bg_source_text(sources, count, BG_CHOSEN_SOURCE);
    bg_source *ours = &study->scenario->sources[study->scenario->source_count - 1];
    if (!sizes || strcmp(ours->name, BG_CHOSEN_SOURCE) != 0 || strcmp(ours->text, sizes) == 0)
        return BG_OK;
    ours->text = sizes;
    g_autoptr(bg_study) resized = bg_study_changed(study, NULL, diag);
    if (!resized)
        return BG_BAD_INPUT;
    const bg_study former = *study;
    *study = *resized;
    *resized = former;
    return BG_OK;
}

void bg_study_free(bg_study *study) {
    if (!study)
        return;
    bg_study_free(study->rival.with);
    bg_itemizer_free(study->itemizer);
    bg_costing_free(study->costing);
    bg_scenario_free(study->scenario);
    g_ptr_array_unref(study->warnings);
    bg_pool_free(study->pool);
    g_free(study);
}

void bg_study_warn(bg_study *study, char *sentence, bg_diag *diag) {
    bg_warn(diag, BG_NOWHERE, NULL, "%c%s", g_ascii_tolower(*sentence), sentence + 1);
    g_ptr_array_add(study->warnings, sentence);
}

bg_status bg_study_prepare(bg_study *study, bg_diag *diag) {
    return bg_engine_tabulate(&study->scenario->space, study->threads, diag);
}

bg_subject bg_study_subject(const bg_study *study, const bg_costing *costing, int output) {
    double scale =
        output == costing->outputs.saving
            ? bg_study_base(study, bg_study_output(study, study->scenario->gate.rivals[0], BG_COST))
            : 0;
    return (bg_subject){
        &study->scenario->space,
        bg_costing_model(costing),
        (size_t)output,
        {.method = study->recipe.method, .seed = study->recipe.seed, .isa = bg_isa_best()},
        study->threads,
        scale};
}

static double margin_of(bg_estimate odds) {
    return fmax(odds.high - odds.value, odds.value - odds.low);
}

double bg_study_margin(const bg_study *study) {
    double margin = 0;
    for (size_t rival = 0; rival < study->scenario->gate.rival_count; rival++)
        margin =
            fmax(margin,
                 margin_of(bg_study_mean(study, study->costing->outputs.against[rival].all_hold)));
    return margin;
}

double bg_study_margin_so_far(const bg_study *study, const bg_tallies *tallies) {
    double margin = 0;
    for (size_t rival = 0; rival < study->scenario->gate.rival_count; rival++)
        margin = fmax(margin, margin_of(bg_tallies_probability(
                                  tallies, (size_t)study->costing->outputs.against[rival].all_hold,
                                  study->recipe.method == BG_RANDOM)));
    return margin;
}

bg_job bg_study_job(const bg_study *study) {
    const bg_outputs *outputs = &study->costing->outputs;
    bg_subject subject = bg_study_subject(study, study->costing, outputs->saving);
    bg_job job = bg_subject_job(&subject, subject.model, study->recipe.plans);
    job.kinds = outputs->kinds;
    return job;
}

void bg_study_conclude(bg_study *study, const bg_summary *summaries) {
    const bg_outputs *outputs = &study->costing->outputs;
    study->summaries =
        bg_pool_adopt(study->pool, g_memdup2(summaries, outputs->count * sizeof *summaries));
    bg_estimate odds[BG_MOST_OPTIONS];
    for (size_t rival = 0; rival < study->scenario->gate.rival_count; rival++)
        odds[rival] = bg_study_mean(study, outputs->against[rival].all_hold);
    study->search = NULL;
    study->verdict = bg_gate_verdict(study->scenario, odds);
}

static bool show_plans(void *context, const bg_progress *progress) {
    bg_phase_reach(context, bg_progress_plans(progress), bg_progress_goal(progress));
    return true;
}

bg_status bg_study_simulate(bg_study *study, bg_diag *diag) {
    bg_job job = bg_study_job(study);
    g_autofree bg_summary *summaries = g_new(bg_summary, job.model.output_count);
    bg_phase phase = bg_phase_begin("Sampling", "plans", diag);
    job.watch = show_plans;
    job.watch_context = &phase;
    bg_status status = bg_phase_end(&phase, bg_engine_run(&job, summaries, NULL, diag));
    if (status != BG_OK)
        return status;
    bg_study_conclude(study, summaries);
    return bg_study_challenge(study, diag);
}

bg_status bg_study_challenge(bg_study *study, bg_diag *diag) {
    const bg_phase phase = bg_phase_begin("Searching for a stronger rival", NULL, diag);
    bg_status status = bg_study_check_stake(study, diag);
    return bg_phase_end(&phase,
                        status == BG_OK ? bg_study_try_stronger_rival(study, diag) : status);
}

static const bg_estimate UNKNOWN = {NAN, NAN, NAN, NAN};

double bg_study_base(const bg_study *study, int output) {
    return output == BG_NO_OUTPUT ? NAN : study->base->outputs[output];
}

bg_estimate bg_study_mean(const bg_study *study, int output) {
    return output == BG_NO_OUTPUT ? UNKNOWN : study->summaries[output].mean;
}

bg_estimate bg_study_percentile(const bg_study *study, int output, bg_percentile percentile) {
    return output == BG_NO_OUTPUT ? UNKNOWN : study->summaries[output].percentiles[percentile];
}

bg_return bg_study_return(const bg_study *study) {
    const bg_scenario *scenario = study->scenario;
    return bg_return_over(bg_account_of(study, bg_candidate(scenario)),
                          bg_account_of(study, bg_baseline(scenario)), scenario->months);
}
