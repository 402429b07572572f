// A watch stops the engine within a round, and only on the threads that work for it.
#include "engine/toy.h"

static bg_model toy_model;
static atomic_int blocks_left;

static void stop_in_time(const void *self, void *workspace, const bg_block *block,
                         bg_columns outputs) {
    if (--blocks_left == 0)
        bg_watch_get()->stop = true;
    toy_model.evaluate(self, workspace, block, outputs);
}

static GBytes *bytes_of(bg_tallies *tallies) {
    g_auto(bg_pack) pack = {0};
    bg_tallies_sort(tallies, 1);
    bg_tallies_pack(tallies, &pack);
    return g_bytes_new(pack.data, pack.used);
}

TEST(a_run_stopped_in_any_round_goes_on_to_the_same_tallies) {
    enum { BLOCKS = 20 * BG_CHUNK / BG_BLOCK };
    bg_job job = toy_job(2, 0, 1, (uint64_t)BLOCKS * BG_BLOCK);
    g_autoptr(bg_diag) diag = bg_diag_create();
    g_autoptr(bg_tallies) whole = job.tallies = bg_tallies_create(job.kinds, TOY_OUTPUTS, 0);
    REQUIRE(bg_engine_run(&job, NULL, NULL, diag) == BG_OK);
    g_autoptr(GBytes) expected = bytes_of(whole);
    toy_model = job.model;
    job.model.evaluate = stop_in_time;
    for (int blocks = 7; blocks < BLOCKS - BG_CHUNK / BG_BLOCK * 3; blocks += 19) {
        g_autoptr(bg_tallies) tallies = job.tallies = bg_tallies_create(job.kinds, TOY_OUTPUTS, 0);
        job.threads = 1 + blocks % 3;
        bg_watch watch = {0};
        blocks_left = blocks;
        bg_watch_set(&watch);
        CHECK_EQUAL(bg_engine_run(&job, NULL, NULL, diag), BG_FAILED);
        bg_watch_set(NULL);
        CHECK(job.threads > 1 || blocks_left == 0);
        CHECK(tallies->end_plan <=
              (uint64_t)blocks * BG_BLOCK + (job.threads > 1 ? 3 * BG_CHUNK : 0));
        REQUIRE(bg_engine_run(&job, NULL, NULL, diag) == BG_OK);
        g_autoptr(GBytes) resumed = bytes_of(tallies);
        CHECK_THAT(g_bytes_equal(resumed, expected), "stopped after %d blocks", blocks);
    }
    CHECK_TEXT(bg_diag_message(diag, 0)->text, "stopped.");
}

static void *run_unwatched(void *job) {
    g_autoptr(bg_diag) diag = bg_diag_create();
    return bg_engine_run(job, NULL, NULL, diag) == BG_OK ? job : NULL;
}

TEST(a_stop_leaves_another_threads_work_alone) {
    bg_job job = toy_job(2, 0, 1, 5 * (uint64_t)BG_CHUNK);
    job.threads = 2;
    bg_watch_set(&(bg_watch){.stop = true});
    CHECK(!run_unwatched(&job));
    CHECK(g_thread_join(g_thread_new("other", run_unwatched, &job)));
    bg_watch_set(NULL);
}
