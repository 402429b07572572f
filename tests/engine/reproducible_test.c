// The reference scenario gives the same bits however it is run, and the answers known for it.
#include "engine/toy.h"
#include "support/kernels.h"
#include "support/scenarios.h"

static bg_job reference_job(uint64_t plans, const bg_outputs **outputs) {
    bg_scenario *scenario = scenario_of(read_text(TEST_DATA "reference.yaml"), NULL);
    bg_diag *diag = until_test_ends(bg_diag_create(), (GDestroyNotify)bg_diag_free);
    REQUIRE(bg_engine_tabulate(&scenario->space, 0, diag) == BG_OK);
    const bg_costing *costing = cost_plan(scenario, NULL).costing;
    if (outputs)
        *outputs = &costing->outputs;
    return (bg_job){.space = &scenario->space,
                    .model = bg_costing_model(costing),
                    .kinds = costing->outputs.kinds,
                    .sampling = {.seed = 317, .isa = bg_isa_best()},
                    .plans = plans};
}

static bool same_bits(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

TEST(threads_and_instruction_sets_leave_every_bit_alone) {
    bg_job job = reference_job(9 * BG_CHUNK + 77, NULL);
    for (job.sampling.method = 0; job.sampling.method < BG_METHOD_COUNT; job.sampling.method++) {
        const bg_summary *first[BG_ISA_COUNT] = {0};
        for (job.threads = 1; job.threads <= 6; job.threads++) {
            bg_isa isa = (bg_isa)(job.threads % BG_ISA_COUNT);
            job.sampling.isa = bg_isa_supported(isa) ? isa : BG_ISA_PORTABLE;
            const bg_summary *summaries = summaries_of(&job),
                             **like = &first[narrowest_like(job.sampling.isa)];
            CHECK(!*like || same_bits(*like, summaries, job.model.output_count * sizeof **like));
            *like = summaries;
        }
    }
}

// Only a long run has rounds whose length depends on the number of threads.
TEST(the_length_of_rounds_leaves_every_bit_alone) {
    bg_job job = toy_job(2, 0, 1, 400 * BG_CHUNK + 5);
    const bg_summary *alone = summaries_of(&job);
    job.threads = 3;
    CHECK(same_bits(alone, summaries_of(&job), TOY_OUTPUTS * sizeof *alone));
}

typedef struct {
    size_t inputs, outputs;
    double *rows;
} plan_table;

static bool keep_rows(void *context, const bg_chunk *chunk) {
    const plan_table *table = context;
    double *cell = table->rows + chunk->first_plan * (table->inputs + table->outputs);
    for (size_t plan = 0; plan < chunk->count; plan++) {
        for (size_t i = 0; i < table->inputs; i++)
            *cell++ = bg_column(chunk->values, i)[plan];
        for (size_t i = 0; i < table->outputs; i++)
            *cell++ = bg_column(chunk->outputs, i)[plan];
    }
    return true;
}

static const double *plans_of(bg_job job, uint64_t plans) {
    plan_table table = {job.space->count, job.model.output_count, NULL};
    table.rows = until_test_ends(g_new0(double, (table.inputs + table.outputs) * plans), g_free);
    job.plans = plans;
    job.sink = keep_rows;
    job.sink_context = &table;
    job.keeps_inputs = true;
    summaries_of(&job);
    return table.rows;
}

TEST(a_longer_run_begins_with_the_plans_of_a_shorter_one) {
    bg_job job = reference_job(0, NULL);
    size_t row_size = (job.space->count + job.model.output_count) * sizeof(double);
    for (job.sampling.method = 0; job.sampling.method < BG_METHOD_COUNT; job.sampling.method++) {
        const double *longer = plans_of(job, 10000);
        CHECK(longer[0] > 0);
        CHECK(same_bits(longer, plans_of(job, 1), row_size));
        CHECK(same_bits(longer, plans_of(job, 4999), 4999 * row_size));
    }
}

static void check_figure(json_t *known, const char *name, bg_estimate found) {
    json_t *figure = json_at(known, text_of("sampled/%s", name));
    double margin = 4 * hypot(found.se, number_at(figure, "se"));
    CHECK_THAT(fabs(found.value - number_at(figure, "value")) < margin, "%s is %.9g", name,
               found.value);
}

TEST(every_sampler_finds_the_known_figures) {
    const bg_outputs *outputs = NULL;
    bg_job job = reference_job(1 << 17, &outputs);
    json_t *known = json_of(read_text(TEST_DATA "reference.expected.json"));
    for (job.sampling.method = 0; job.sampling.method < BG_METHOD_COUNT; job.sampling.method++) {
        const bg_summary *all = summaries_of(&job), *saving = &all[outputs->saving];
        check_figure(known, "saving.mean", saving->mean);
        check_figure(known, "saving.sd", saving->sd);
        check_figure(known, "saving.p5", saving->percentiles[BG_P5]);
        check_figure(known, "saving.p50", saving->percentiles[BG_P50]);
        check_figure(known, "saving.p90", saving->percentiles[BG_P90]);
        check_figure(known, "own.cost.mean", all[bg_outputs_find(outputs, "own.cost")].mean);
        check_figure(known, "p_candidate_cheaper", all[outputs->against[0].cheaper].mean);
        check_figure(known, "p_no_payback", all[outputs->no_payback].mean);
        check_figure(known, "gate.p_all", all[outputs->against[0].all_hold].mean);
    }
}
