// How a run starts, stops and fails.
#include "engine/toy.h"

static bool until_a_million(void *seen, const bg_progress *progress) {
    uint64_t plans = bg_progress_plans(progress);
    if (plans & (plans - 1))
        return true;
    *(uint64_t *)seen += plans;
    return plans < 1000000;
}

TEST(a_watch_sees_every_power_of_two_and_stops_at_the_same_plan_on_any_threads) {
    g_autoptr(bg_diag) diag = bg_diag_create();
    bg_job job = toy_job(2, 0, 1, 1 << 24);
    job.watch = until_a_million;
    for (job.threads = 1; job.threads <= 3; job.threads += 2) {
        uint64_t seen = 0, plans = 0;
        bg_summary summaries[TOY_OUTPUTS];
        job.watch_context = &seen;
        CHECK(bg_engine_run(&job, summaries, &plans, diag) == BG_OK);

        CHECK_EQUAL(plans, 1 << 20);
        CHECK_EQUAL(summaries[SUM].finite, 1 << 20);
        CHECK_EQUAL(seen, 2 * plans - BG_CHUNK);
    }
}

static bool fail_on_third_chunk(void *calls, const bg_chunk *chunk) {
    (void)chunk;
    return ++*(int *)calls < 3;
}

TEST(a_failing_sink_ends_the_run) {
    g_autoptr(bg_diag) diag = bg_diag_create();
    int calls = 0;
    bg_job job = toy_job(2, 0, 1, 100 * BG_CHUNK);
    job.sink = fail_on_third_chunk;
    job.sink_context = &calls;
    CHECK(bg_engine_run(&job, NULL, NULL, diag) == BG_FAILED);
    CHECK_EQUAL(calls, 3);
}

static void *no_workspace(const void *self, bg_isa isa) {
    (void)self, (void)isa;
    return NULL;
}

TEST(a_workspace_that_cannot_be_had_fails_the_run) {
    g_autoptr(bg_diag) diag = bg_diag_create();
    bg_job job = toy_job(2, 0, 1, 100000);
    job.threads = 3;
    job.model.workspace_create = no_workspace;
    REQUIRE(bg_engine_run(&job, NULL, NULL, diag) == BG_FAILED);
    CHECK_CONTAINS(bg_diag_message(diag, 0)->text, "out of memory");
    CHECK(!bg_probe_create(job.model, 2, BG_ISA_PORTABLE));
}

static bool stop_at_once(void *context, const bg_progress *progress) {
    (void)context, (void)progress;
    return false;
}

TEST(the_number_of_plans_must_be_within_the_samplers_reach) {
    g_autoptr(bg_diag) diag = bg_diag_create();
    bg_job job = toy_job(2, 0, 1, BG_MOST_PLANS);
    job.watch = stop_at_once;
    CHECK(bg_engine_run(&job, NULL, NULL, diag) == BG_OK);
    job.plans++;
    CHECK(bg_engine_run(&job, NULL, NULL, diag) == BG_BAD_INPUT);
    job.plans = 0;
    CHECK(bg_engine_run(&job, NULL, NULL, diag) == BG_BAD_INPUT);
}

TEST(every_plan_is_counted_once) {
    const uint64_t sizes[] = {1, 2, 31, 257, BG_CHUNK - 1, BG_CHUNK + 1, 7 * BG_CHUNK};
    bg_job job = toy_job(2, 0, 1, 0);
    job.threads = 3;
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        job.plans = sizes[i];
        const bg_summary *summary = &summaries_of(&job)[SUM];
        CHECK_EQUAL(summary->finite, sizes[i]);
        CHECK_EQUAL(summary->undefined, 0);
    }
}

TEST(a_probe_evaluates_chosen_points) {
    bg_job job = toy_job(3, 1, 2, 0);
    g_autoptr(bg_probe) probe = bg_probe_create(job.model, 3, bg_isa_best());
    bg_probe_reset(probe, job.space, 3);
    bg_column(probe->inputs, 2)[1] = -5;
    bg_probe_evaluate(probe, 3);
    CHECK_NEAR(bg_column(probe->outputs, SUM)[1], 0.6 - 4, 1e-15);
    CHECK_NEAR(bg_column(probe->outputs, SUM)[2], 0.6 + 1.6, 1e-15);
}
