#include "engine/toy.h"

typedef struct {
    bg_space space;
    size_t first, second;
} toy;

static void evaluate(const void *self, void *workspace, const bg_block *block, bg_columns outputs) {
    (void)workspace;
    const toy *model = self;
    for (size_t plan = 0; plan < block->count; plan++) {
        double sum = 0.6 * bg_column(block->values, model->first)[plan] +
                     0.8 * bg_column(block->values, model->second)[plan];
        bg_column(outputs, SUM)[plan] = sum;
        bg_column(outputs, OVER_ONE)[plan] = sum > 1;
        bg_column(outputs, OVER_3)[plan] = sum > 3;
        bg_column(outputs, GROWTH)[plan] = exp(sum);
    }
}

static void toy_free(void *self) {
    bg_space_clear(&((toy *)self)->space);
    g_free(self);
}

bg_job toy_job(size_t inputs, size_t first, size_t second, uint64_t plans) {
    static const bg_tally_kind kinds[TOY_OUTPUTS] = {BG_TALLY_DOWNSIDE, BG_TALLY_EVENT,
                                                     BG_TALLY_EVENT, BG_TALLY_MEAN};
    toy *self = until_test_ends(g_new(toy, 1), toy_free);
    *self = (toy){.first = first, .second = second};
    for (size_t i = 0; i < inputs; i++)
        bg_space_add(&self->space,
                     (bg_input){.name = text_of("x%zu", i),
                                .dist = bg_dist_create(BG_NORMAL, (double[]){0, 1}, 2),
                                .base = (double)i});
    bg_diag *diag = until_test_ends(bg_diag_create(), (GDestroyNotify)bg_diag_free);
    REQUIRE(bg_engine_tabulate(&self->space, 1, diag) == BG_OK);
    return (bg_job){.space = &self->space,
                    .model = {.self = self, .output_count = TOY_OUTPUTS, .evaluate = evaluate},
                    .kinds = kinds,
                    .sampling = {.isa = bg_isa_best()},
                    .plans = plans,
                    .threads = 1};
}

const bg_summary *summaries_of(const bg_job *job) {
    bg_summary *summaries = until_test_ends(g_new0(bg_summary, job->model.output_count), g_free);
    bg_diag *diag = until_test_ends(bg_diag_create(), (GDestroyNotify)bg_diag_free);
    if (bg_engine_run(job, summaries, NULL, diag) != BG_OK)
        abandon_test(bg_diag_message(diag, 0)->text, __FILE__, __LINE__);
    return summaries;
}
