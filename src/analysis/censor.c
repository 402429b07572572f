#include "analysis/censor.h"

typedef struct {
    bg_model model;
    size_t output;
    double low, high;
} censor;

static void *workspace_create(const void *context, bg_isa isa) {
    const censor *self = context;
    return self->model.workspace_create(self->model.self, isa);
}

static void evaluate(const void *context, void *workspace, const bg_block *block,
                     bg_columns outputs) {
    const censor *self = context;
    self->model.evaluate(self->model.self, workspace, block, outputs);
    double *outcomes = bg_column(outputs, self->output);
    for (size_t plan = 0; plan < block->count; plan++)
        outcomes[plan] = CLAMP(outcomes[plan], self->low, self->high);
}

bg_subject bg_subject_censored(const bg_subject *subject, double low, double high, bg_pool *pool) {
    censor *self = bg_pool_new(pool, censor, 1);
    *self = (censor){subject->model, subject->output, low, high};
    bg_subject capped = *subject;
    capped.model.self = self;
    capped.model.evaluate = evaluate;
    if (subject->model.workspace_create)
        capped.model.workspace_create = workspace_create;
    return capped;
}
