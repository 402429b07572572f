#include "explore/contrast.h"

#include "report/words.h"

#include <math.h>
#include <string.h>

bg_status bg_tally_plans(bg_tallied *tallied, uint64_t plans, const size_t *dimensions,
                         bg_diag *diag) {
    bg_study *study = tallied->study;
    study->recipe.plans = plans;
    bg_job job = bg_study_job(study);
    const size_t count = job.model.output_count;
    g_autoptr(bg_tallies) tallies = bg_tallies_create(job.kinds, count, 0);
    g_autofree bg_summary *summaries = g_new(bg_summary, count);
    job.tallies = tallies;
    job.sampling.dimensions = dimensions;
    const bg_status status = bg_engine_run(&job, summaries, NULL, diag);
    if (status != BG_OK)
        return status;
    bg_study_conclude(study, summaries);
    tallied->moments = bg_pool_new(study->pool, bg_moments, count);
    for (size_t i = 0; i < count; i++)
        tallied->moments[i] = bg_moment_tree_total(&tallies->outputs[i].tree);
    return BG_OK;
}

struct bg_reference {
    const bg_study *file;
    size_t *dimensions;
    bg_pool *pool;
    GArray *results; // of bg_tallied, each with a shallow copy of the file's study
};

bg_reference *bg_reference_create(const bg_study *file) {
    const bg_reference reference = {file, NULL, bg_pool_create(),
                                    g_array_new(FALSE, FALSE, sizeof(bg_tallied))};
    return g_memdup2(&reference, sizeof reference);
}

void bg_reference_free(bg_reference *reference) {
    if (!reference)
        return;
    g_free(reference->dimensions);
    bg_pool_free(reference->pool);
    g_array_unref(reference->results);
    g_free(reference);
}

const bg_tallied *bg_reference_for(bg_reference *reference, const bg_study *changed,
                                   bg_diag *diag) {
    const bg_space *space = &reference->file->scenario->space;
    GArray *results = reference->results;
    g_autofree size_t *former = reference->dimensions;
    reference->dimensions = bg_common_dimensions(space, &changed->scenario->space);
    if (!former || memcmp(former, reference->dimensions, space->count * sizeof *former) != 0) {
        g_array_set_size(results, 0);
        g_ptr_array_set_size(reference->pool, 0);
    }
    for (guint i = 0; i < results->len; i++)
        if (g_array_index(results, bg_tallied, i).study->recipe.plans == changed->recipe.plans)
            return &g_array_index(results, bg_tallied, i);
    bg_study copy = *reference->file;
    copy.pool = reference->pool;
    bg_tallied tallied = {.study = &copy};
    if (bg_tally_plans(&tallied, changed->recipe.plans, reference->dimensions, diag) != BG_OK)
        return NULL;
    tallied.study = bg_pool_adopt(reference->pool, g_memdup2(&copy, sizeof copy));
    g_array_append_val(results, tallied);
    return &g_array_index(results, bg_tallied, results->len - 1);
}

typedef struct {
    const bg_tallied *sides[2]; // the file, then the changed scenario
    GArray *figures;
} contrast;

static const bg_estimate NONE = {NAN, NAN, NAN, NAN};

// Both sides have the same plans in each replicate, so the differences between their replicates'
// means are independent, and their spread is the change's error.
static void add_mean(contrast *self, const char *label, const char *unit, const int outputs[2]) {
    bg_figure it = {{.label = label, .unit = unit, {NONE, NONE}, NONE}, true};
    for (size_t side = 0; side < 2; side++)
        if (outputs[side] != BG_NO_OUTPUT)
            it.shift.figures[side] = bg_study_mean(self->sides[side]->study, outputs[side]);
    if (outputs[0] != BG_NO_OUTPUT) {
        const bg_moments *before = &self->sides[0]->moments[outputs[0]],
                         *after = &self->sides[1]->moments[outputs[1]];
        double moves[BG_REPLICATES];
        for (size_t r = 0; r < BG_REPLICATES; r++)
            moves[r] = after->count[r] > 0 ? after->mean[r] - before->mean[r] : NAN;
        it.shift.difference = bg_estimate_over_replicates(
            it.shift.figures[1].value - it.shift.figures[0].value, moves);
    }
    g_array_append_val(self->figures, it);
}

static void add_percentile(contrast *self, const char *label, bg_percentile percentile) {
    bg_figure it = {{.label = label, .unit = BG_MONEY, {NONE, NONE}, NONE}, false};
    bg_estimate *at = it.shift.figures;
    for (size_t side = self->sides[0] ? 0 : 1; side < 2; side++) {
        const bg_study *study = self->sides[side]->study;
        at[side] = bg_study_percentile(study, study->costing->outputs.saving, percentile);
    }
    it.shift.difference =
        bg_estimate_of(at[1].value - at[0].value, hypot(at[0].se, at[1].se), BG_REPLICATES);
    g_array_append_val(self->figures, it);
}

enum { PASSES, CHEAPER, SAVING, FIRST_LINE, CONTESTED = FIRST_LINE + BG_GATE_LINE_COUNT };

static int contested_output(const bg_tallied *side, int which) {
    if (!side)
        return BG_NO_OUTPUT;
    const bg_study *study = side->study;
    const bg_contest *against = study->costing->outputs.against;
    if (which >= FIRST_LINE)
        return study->costing->thresholds[which - FIRST_LINE].applies
                   ? against->holds[which - FIRST_LINE]
                   : BG_NO_OUTPUT;
    return which == PASSES    ? against[study->verdict.hardest].all_hold
           : which == CHEAPER ? against->cheaper
                              : study->costing->outputs.saving;
}

static void add_contested(contrast *self, int which, const char *label) {
    const int outputs[] = {contested_output(self->sides[0], which),
                           contested_output(self->sides[1], which)};
    if (outputs[1] != BG_NO_OUTPUT)
        add_mean(self, label, which == SAVING ? BG_MONEY : BG_PERCENT, outputs);
}

static void add_options(contrast *self, bg_measure measure, const char *what, const char *unit) {
    const bg_study *file = self->sides[0] ? self->sides[0]->study : NULL,
                   *study = self->sides[1]->study;
    for (size_t i = 0; i < study->scenario->option_count; i++) {
        const char *name = study->scenario->options[i].name;
        const bg_option *twin = file ? bg_option_named(file->scenario, name) : NULL;
        const int outputs[] = {
            twin ? bg_study_output(file, (size_t)(twin - file->scenario->options), measure)
                 : BG_NO_OUTPUT,
            bg_study_output(study, i, measure)};
        add_mean(self, bg_pool_printf(study->pool, "%s: %s", what, name), unit, outputs);
    }
}

GArray *bg_contrast(const bg_tallied *file, const bg_tallied *changed) {
    const bg_study *study = changed->study;
    const bool uncertain = bg_study_is_uncertain(study);
    contrast self = {{file, changed}, g_array_new(FALSE, FALSE, sizeof(bg_figure))};
    add_contested(&self, PASSES, "Chance of passing the gate");
    add_contested(&self, CHEAPER, "Chance of being cheaper");
    add_contested(&self, SAVING, uncertain ? "Average saving" : "Saving");
    if (uncertain) {
        add_percentile(&self, "Saving that one plan in ten falls under", BG_P10);
        add_percentile(&self, "Saving that one plan in ten exceeds", BG_P90);
    }
    for (int line = 0; line < BG_GATE_LINE_COUNT; line++) {
        const char *name = BG_FIELDS[study->costing->thresholds[line].field].label;
        add_contested(&self, FIRST_LINE + line,
                      bg_pool_printf(study->pool, "Chance that the %s line holds",
                                     bg_in_sentence(study, name)));
    }
    add_options(&self, BG_COST, uncertain ? "Average cost" : "Cost", BG_MONEY);
    if (uncertain)
        add_options(&self, BG_CHEAPEST, "Chance of being cheapest", BG_PERCENT);
    return self.figures;
}
