// Runs that are stopped at a chosen pause, through the library.
#include "run/run.h"
#include "run/runs.h"
#include "store/unfinished.h"

typedef struct {
    bg_watch watch;
    int pauses_left; // negative never stops
    uint64_t first_seen;
    bool seen;
} stopper;

static void stop_in_time(bg_watch *watch) {
    stopper *self = (stopper *)watch;
    if (g_strcmp0(watch->unit, "plans") != 0 || watch->total == 0)
        return;
    self->first_seen = self->seen ? self->first_seen : watch->done;
    self->seen = true;
    watch->stop = self->pauses_left == 0;
    self->pauses_left -= self->pauses_left > 0;
}

typedef struct {
    uint64_t plans;
    bg_store_choice store;
    double until;
    bool force;
} order;

static bg_status run_into(const char *folder, order wanted, stopper *stop) {
    bg_init();
    g_autoptr(bg_diag) diag = bg_diag_create();
    g_autoptr(bg_study) study =
        bg_study_open(&(bg_request){.file = TEST_DATA "reference.yaml"}, diag);
    REQUIRE(study);
    study->recipe.plans = wanted.plans;
    study->recipe.store = wanted.store;
    study->threads = 1 + abs(stop->pauses_left) % 3;
    bg_run_request request = {.folder = scratch_path(folder),
                              .force = wanted.force,
                              .resume = !wanted.force,
                              .until = wanted.until};
    stop->watch.changed = stop_in_time;
    bg_watch_set(&stop->watch);
    const bg_status status = bg_run(study, &request, NULL, diag);
    bg_watch_set(NULL);
    return status;
}

static void finish(const char *folder, order wanted) {
    REQUIRE(run_into(folder, wanted, &(stopper){.pauses_left = -1}) == BG_OK);
}

static void stop_after(const char *folder, order wanted, int pauses) {
    REQUIRE(run_into(folder, wanted, &(stopper){.pauses_left = pauses}) == BG_FAILED);
}

// `earlier` is a folder to start from, or NULL.
static void check_every_stop(order wanted, const char *earlier) {
    REQUIRE(shell("rm -rf whole").status == 0);
    finish("whole", wanted);
    int pauses = 0;
    for (;; pauses++) {
        REQUIRE(
            shell("rm -rf out && %s", earlier ? text_of("cp -r %s out", earlier) : "true").status ==
            0);
        if (run_into("out", wanted, &(stopper){.pauses_left = pauses}) == BG_OK)
            break;
        CHECK_EQUAL(earlier ? shell("cmp %s/results.h5 out/results.h5", earlier).status
                            : shell("test ! -e out/results.h5").status,
                    0);
        finish("out", wanted);
        CHECK_THAT(are_same("whole", "out"), "stopped at pause %d", pauses);
    }
    CHECK(pauses >= 3 && are_same("whole", "out"));
}

TEST(a_run_stopped_at_any_pause_ends_with_the_same_bytes) {
    check_every_stop((order){.plans = 50001, .store = BG_STORE_ALL}, NULL);
    check_every_stop((order){.plans = 32768, .store = BG_STORE_NONE}, NULL);
}

TEST(an_extension_stopped_at_any_pause_ends_with_the_same_bytes) {
    finish("short", (order){.plans = 21001, .store = BG_STORE_OUTCOMES});
    check_every_stop((order){.plans = 50001, .store = BG_STORE_OUTCOMES}, "short");
}

TEST(until_stopped_at_any_pause_ends_with_the_same_bytes) {
    check_every_stop((order){.plans = 1000000, .store = BG_STORE_OUTCOMES, .until = 0.004}, NULL);
    finish("short", (order){.plans = 5000, .store = BG_STORE_NONE});
    check_every_stop((order){.plans = 1000000, .store = BG_STORE_NONE, .until = 0.004}, "short");
}

TEST(a_run_under_until_is_not_resumed_without_it) {
    stop_after("out", (order){.plans = 1000000, .store = BG_STORE_OUTCOMES, .until = 0.004}, 0);
    CHECK_FAILS(buygate(QUIET_RUN "-o out --resume"), 2, "started with --until");
    CHECK_FAILS(buygate(QUIET_RUN "-o out --resume --until 0.4%% --seed 2"), 2, "--seed 1");
}

TEST(resuming_and_extending_do_not_start_again) {
    order wanted = {.plans = 40 * (uint64_t)BG_CHUNK, .store = BG_STORE_NONE};
    stop_after("out", wanted, 4);
    stopper resumed = {.pauses_left = -1}, extended = {.pauses_left = -1};
    CHECK(run_into("out", wanted, &resumed) == BG_OK);
    CHECK(resumed.first_seen > 16 * (uint64_t)BG_CHUNK);
    wanted.plans *= 2;
    CHECK(run_into("out", wanted, &extended) == BG_OK);
    CHECK(extended.first_seen > wanted.plans / 2);
}

TEST(a_stopped_run_can_be_given_more_or_fewer_plans) {
    for (const int *plans = (const int[]){90001, 17000, 0}; *plans; plans++) {
        REQUIRE(shell("rm -rf out whole").status == 0);
        stop_after("out", (order){.plans = 50000, .store = BG_STORE_OUTCOMES}, 2);
        CHECK_FAILS(buygate(QUIET_RUN "-n 16000 -o out --resume"), 2, "already has 16,384 plans");
        SUCCEED(QUIET_RUN "-n %d -o out --resume", *plans);
        SUCCEED(QUIET_RUN "-n %d -o whole", *plans);
        CHECK(are_same("whole", "out"));
    }
}

TEST(a_changed_run_is_refused_and_nothing_is_lost) {
    static const char *const changes[][2] = {{"--seed 2", "--seed 1, not 2"},
                                             {"--sampler lhs", "--sampler sobol, not lhs"},
                                             {"--store all", "--store outcomes, not all"},
                                             {"--set own.nodes.H100=3", "another scenario"},
                                             {"--shard 0/2", "no --shard"}};
    order wanted = {.plans = 20000, .store = BG_STORE_OUTCOMES};
    stop_after("stopped", wanted, 1);
    finish("finished", wanted);
    scratch_file("edited.yaml", text_of("%s\n# edited\n", read_text(TEST_DATA "reference.yaml")));
    for (const char *const *name = (const char *[]){"stopped", "finished", NULL}; *name; name++) {
        REQUIRE(shell("rm -rf before && cp -r %s before", *name).status == 0);
        for (size_t i = 0; i < G_N_ELEMENTS(changes); i++)
            CHECK_FAILS(buygate(QUIET_RUN "-n 20k -o %s --resume %s", *name, changes[i][0]), 2,
                        changes[i][1]);
        CHECK_FAILS(buygate("run edited.yaml -n 20k -o %s --resume", *name), 2, "another scenario");
        CHECK_FAILS(buygate(QUIET_RUN "-n 20k -o %s", *name), 2, "--force");
        CHECK(are_same("before", *name));
    }
    CHECK_FAILS(buygate(QUIET_RUN "-o stopped --resume --force --seed 2"), 2, "--seed 1");
    CHECK_FAILS(buygate("report stopped"), 2, "--resume");
    SUCCEED(QUIET_RUN "-o stopped --resume");
    CHECK(are_same("stopped", "finished"));
}

TEST(a_forced_run_replaces_the_old_one_only_once_it_is_whole) {
    SUCCEED(QUIET_RUN "-n 100 --seed 9 -o out");
    REQUIRE(shell("cp -r out old").status == 0);
    stop_after("out", (order){.plans = 20000, .store = BG_STORE_OUTCOMES, .force = true}, 1);
    CHECK(are_same("old", "out -x unfinished"));
    SUCCEED(QUIET_RUN "-n 20k -o out --resume");
    SUCCEED(QUIET_RUN "-n 20k -o whole");
    CHECK(are_same("whole", "out"));
}

TEST(resuming_a_finished_run_only_reports) {
    SUCCEED(QUIET_RUN "-n 300 -o out --resume");
    const char *file = shell("ls -i out/results.h5").out;
    json_t *summary =
        json_from(shell("PATH= \"$BUYGATE\" run " REFERENCE " -o out --resume --json"));
    CHECK_EQUAL(number_at(summary, "plans"), 300);
    CHECK_TEXT(shell("test -s out/appendix.md && ls -i out/results.h5").out, file);
    CHECK_FAILS(buygate(QUIET_RUN "-n 299 -o out --resume"), 2, "already has 300 plans");
}

TEST(damaged_work_is_not_resumed) {
    order wanted = {.plans = 20000, .store = BG_STORE_OUTCOMES};
    stop_after("out", wanted, 2);
    REQUIRE(shell("cp -r out flipped && cp -r out cut && truncate -s 500k cut/unfinished/plans-*")
                .status == 0);
    flip_bit("flipped/unfinished/checkpoint", -100);
    CHECK_FAILS(buygate(QUIET_RUN "-o flipped --resume"), 2, "checkpoint that is damaged");
    CHECK_FAILS(buygate(QUIET_RUN "-o cut --resume"), 2, "damaged plans");
    SUCCEED(QUIET_RUN "-n 20k -o cut --force");
    finish("out", wanted);
    CHECK(are_same("out", "cut"));
}

// The two ends of naming the file: it is whole but not yet renamed, or the checkpoint outlives it.
TEST(a_kill_around_the_renaming_loses_nothing) {
    order wanted = {.plans = 20000, .store = BG_STORE_OUTCOMES};
    finish("whole", wanted);
    stop_after("before", wanted, 2);
    REQUIRE(shell("cp -r before after && cp whole/results.h5 before/unfinished/plans-* && "
                  "rm after/unfinished/plans-* && cp whole/results.h5 after")
                .status == 0);
    scratch_file("after/summary.json.buygate-new", "{");
    finish("before", wanted);
    finish("after", wanted);
    CHECK(are_same("whole", "before") && are_same("whole", "after"));
}
