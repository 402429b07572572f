// Side runs: a variant of the scenario, with only some outputs tallied.
#include "study/study.h"

typedef struct {
    bg_model inner;
    const int *outputs;
    size_t count;
} turned;

static void *turned_workspace(const void *self, bg_isa isa) {
    const bg_model *inner = &((const turned *)self)->inner;
    return inner->workspace_create(inner->self, isa);
}

static void evaluate_turned(const void *model, void *workspace, const bg_block *block,
                            bg_columns outputs) {
    const turned *self = model;
    self->inner.evaluate(self->inner.self, workspace, block, outputs);
    for (size_t i = 0; i < self->count; i++)
        for (size_t plan = 0; plan < block->count; plan++)
            bg_column(outputs, (size_t)self->outputs[i])[plan] *= -1;
}

bg_status bg_study_summarise(const bg_study *study, const bg_costing *costing, bg_wanted wanted,
                             bg_summary *summaries, bg_diag *diag) {
    const bg_outputs *outputs = &costing->outputs;
    g_autofree bg_tally_kind *kinds = g_new0(bg_tally_kind, outputs->count);
    for (size_t i = 0; i < wanted.count; i++) {
        bg_tally_kind usual = outputs->kinds[wanted.outputs[i]];
        kinds[wanted.outputs[i]] = wanted.means_only ? MIN(usual, BG_TALLY_MEAN) : usual;
    }
    bg_subject subject = bg_study_subject(study, costing, wanted.outputs[0]);
    subject.space = wanted.space ? wanted.space : subject.space;
    bg_job job = bg_subject_job(&subject, subject.model, wanted.plans);
    turned wrapper = {subject.model, wanted.outputs, wanted.turned};
    if (wanted.turned > 0)
        job.model = (bg_model){&wrapper, outputs->count, turned_workspace,
                               subject.model.workspace_free, evaluate_turned};
    for (size_t i = 0; i < wanted.turned; i++)
        kinds[wanted.outputs[i]] = BG_TALLY_DOWNSIDE;
    job.kinds = kinds;
    job.threads = wanted.threads;
    // Users' seeds are below 2^63, so this one is nobody's.
    job.sampling.seed ^= wanted.fresh ? UINT64_C(1) << 63 : 0;
    g_autofree bg_summary *all = g_new0(bg_summary, outputs->count);
    bg_status status = bg_engine_run(&job, all, NULL, diag);
    for (size_t i = 0; i < wanted.count; i++)
        summaries[i] = all[wanted.outputs[i]];
    return status;
}
