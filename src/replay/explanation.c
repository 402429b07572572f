#include "replay/explanation.h"

#include "replay/stored.h"

#include <math.h>

static bg_status take_plan(void *columns, const bg_page *page, bg_diag *diag) {
    (void)diag;
    for (size_t i = 0; i < page->column_count; i++)
        ((double *)columns)[i] = *bg_column(page->columns, i);
    return BG_OK;
}

static double *effects_of(const bg_study *study, const bg_explanation *self) {
    const bg_space *space = &study->scenario->space;
    // One to spare, since a scenario may have no inputs.
    g_autofree double *inputs = g_new(double, space->count + 1);
    double *effects = bg_pool_new(study->pool, double, space->count),
           base = study->base->outputs[self->outcome];
    for (size_t moved = 0; moved < space->count; moved++) {
        for (size_t i = 0; i < space->count; i++)
            inputs[i] = i == moved ? self->inputs[i] : space->inputs[i].base;
        effects[moved] = bg_itemize(self->itemizer, inputs)->outputs[self->outcome] - base;
    }
    return effects;
}

static double *values_of(const bg_study *study, const double *inputs) {
    double *values = bg_pool_new(study->pool, double, study->scenario->value_count);
    for (size_t i = 0; i < study->scenario->value_count; i++) {
        const bg_value *value = &study->scenario->values[i];
        if (value->form == BG_DERIVED)
            values[i] = values[value->source] * values[value->times] + values[value->plus];
        else
            values[i] = value->form == BG_DRAWN ? inputs[value->input] : value->number;
    }
    return values;
}

// Another maths library can change the last bits, but no more.
static bg_status check_outcomes(const bg_explanation *self, const double *stored, bg_diag *diag) {
    const bg_study *view = &self->view;
    double cost =
        bg_study_base(view, bg_study_output(view, view->scenario->gate.candidate, BG_COST));
    for (size_t i = 0; i < bg_first_input_column(view); i++) {
        const bg_output *about = &view->costing->outputs.about[i];
        double replayed = view->base->outputs[i],
               scale = fabs(replayed) + (g_str_equal(about->unit, BG_MONEY) ? fabs(cost) : 1);
        if (!(replayed == stored[i] || (isnan(replayed) && isnan(stored[i])) ||
              (isfinite(replayed) && fabs(replayed - stored[i]) <= 1e-9 * scale)))
            return bg_refuse(diag, BG_NOWHERE, about->name,
                             "the run stored %s for this plan, but replaying it gives %s. Use the "
                             "version of buygate that made the run.",
                             bg_exact(stored[i]).s, bg_exact(replayed).s);
    }
    return BG_OK;
}

bg_status bg_explain(const bg_replay *replay, bg_explanation *explanation, bg_diag *diag) {
    const bg_study *study = replay->study;
    size_t count = bg_column_count(study), *all = bg_pool_new(study->pool, size_t, count);
    double *columns = bg_pool_new(study->pool, double, count);
    for (size_t i = 0; i < count; i++)
        all[i] = i;
    const bg_excerpt excerpt = {count, 1, all, &(bg_plan_range){explanation->plan, 1}};
    bg_status status = bg_study_prepare_replay(replay->study, diag);
    if (status == BG_OK)
        status = bg_replay_read(replay, &excerpt, (bg_page_reader){NULL, take_plan, columns}, diag);
    if (status != BG_OK)
        return status;
    explanation->itemizer = bg_itemizer_create(study->costing);
    if (!explanation->itemizer)
        return bg_fail(diag, "out of memory.");
    explanation->inputs = columns + bg_first_input_column(study);
    explanation->values = values_of(study, explanation->inputs);
    explanation->effects = effects_of(study, explanation);
    explanation->view = *study;
    explanation->view.base = bg_itemize(explanation->itemizer, explanation->inputs);
    return check_outcomes(explanation, columns, diag);
}

void bg_explanation_clear(bg_explanation *explanation) {
    g_clear_pointer(&explanation->itemizer, bg_itemizer_free);
}
