// The real program, under real signals and limits.
#include "run/runs.h"

#include <signal.h>
#include <unistd.h>

// Far more plans than any machine costs while a test waits.
#define ENDLESS QUIET_RUN "-n 1e11 --store none --threads 1 -o out"

// The delays spread the kills over a run's whole life, however fast the machine is.
TEST(a_run_killed_again_and_again_ends_with_the_same_bytes) {
    const char *run = QUIET_RUN "-n 300001 --store all --resume -o";
    int64_t started = g_get_monotonic_time();
    SUCCEED("%s whole", run);
    gulong life = (gulong)(g_get_monotonic_time() - started);
    for (gulong round = 0; round < 3; round++) {
        REQUIRE(shell("rm -rf out").status == 0);
        for (gulong delay = life * (round + 1) / 24; delay < life; delay += life / 8) {
            GPid child = start_buygate(text_of("%s out", run));
            g_usleep(delay);
            int status = end_buygate(child, SIGKILL);
            CHECK_THAT(status == 0 || status == 128 + SIGKILL, "%s",
                       read_text(scratch_path("log")));
            CHECK_EQUAL(
                shell("test ! -e out/results.h5 || cmp whole/results.h5 out/results.h5").status, 0);
        }
        SUCCEED("%s out", run);
        CHECK_EQUAL(shell("cmp whole/results.h5 out/results.h5 && cmp whole/summary.json "
                          "out/summary.json && test ! -e out/unfinished")
                        .status,
                    0);
    }
}

TEST(checkpoints_carry_a_killed_run_forward) {
    uint64_t saved = 0;
    for (int kills = 0; kills < 2; kills++) {
        GPid child = start_buygate(ENDLESS " --resume");
        uint64_t later = wait_for_checkpoint(child, "out", saved);
        CHECK_EQUAL(end_buygate(child, SIGKILL), 128 + SIGKILL);
        CHECK(later > saved);
        saved = later;
    }
    const char *shorter =
        text_of(QUIET_RUN "--store none -n %" G_GUINT64_FORMAT, plans_saved("out") + 10001);
    SUCCEED("%s -o out --resume", shorter);
    SUCCEED("%s -o whole", shorter);
    CHECK(are_same("whole", "out"));
}

TEST(sigint_and_sigterm_stop_cleanly_and_say_how_to_go_on) {
    uint64_t saved = 0;
    for (const int *number = (const int[]){SIGINT, SIGTERM, 0}; *number; number++) {
        GPid child = start_buygate(ENDLESS " --resume");
        // A later checkpoint than the last run left shows that this one is under way.
        wait_for_checkpoint(child, "out", saved);
        int status = end_buygate(child, *number);
        CHECK_FAILS(((ran){status, "", read_text(scratch_path("log"))}), 1, "with --resume");
        CHECK_TEXT(shell("ls out").out, "unfinished\n");
        saved = plans_saved("out");
    }
}

TEST(two_runs_cannot_write_one_folder) {
    GPid child = start_buygate(ENDLESS);
    wait_for_checkpoint(child, "out", 0);
    CHECK_FAILS(buygate(QUIET_RUN "-n 10 -o out --force"), 1, "another buygate is writing to out");
    CHECK_FAILS(buygate(QUIET_RUN "-n 10 -o out --resume"), 1, "another buygate is writing to out");
    CHECK_EQUAL(end_buygate(child, SIGKILL), 128 + SIGKILL);
    SUCCEED(QUIET_RUN "-n 10 -o out --force");
}

TEST(the_disk_space_is_checked_before_any_work) {
    SUCCEED(QUIET_RUN "-n 10 -o out");
    REQUIRE(shell("cp -r out before").status == 0);
    // About 40 TB. The limit makes sure that a larger disk is not filled.
    ran result =
        shell("ulimit -f 100000 && \"$BUYGATE\" " QUIET_RUN "-n 137e9 --store all -o out --force");
    CHECK_FAILS(result, 1, "--store none");
    CHECK(strstr(result.err, "disk space") || strstr(result.err, "too large"));
    CHECK(are_same("before", "out"));
}

TEST(a_failure_to_write_keeps_the_work_that_was_saved) {
    GPid child = start_buygate(ENDLESS);
    wait_for_checkpoint(child, "out", 0);
    end_buygate(child, SIGTERM);
    REQUIRE(shell("cp -r out before").status == 0);
    CHECK_FAILS(shell("ulimit -f 100 && \"$BUYGATE\" " ENDLESS " --resume"), 1, "File too large");
    CHECK(are_same("before", "out"));
}

// Root may write anywhere, so it gives that right up first.
TEST(a_read_only_folder_fails_the_run_and_spares_the_earlier_one) {
    const char *humbly =
        geteuid() == 0 ? "setpriv --bounding-set -dac_override --inh-caps -all" : "";
    if (shell("%s true", humbly).status != 0) {
        (void)fputs("SKIPPED, nothing checked (root cannot give up its rights here) ... ", stdout);
        return;
    }
    SUCCEED(QUIET_RUN "-n 10 -o out");
    REQUIRE(shell("cp -r out before && chmod a-w out").status == 0);
    for (const char *const *flag = (const char *[]){"--force", "--resume", NULL}; *flag; flag++)
        CHECK_FAILS(shell("%s \"$BUYGATE\" " QUIET_RUN "-n 20 -o out %s", humbly, *flag), 1,
                    "cannot write out/results.h5: Permission denied");
    CHECK(shell("chmod u+w out").status == 0 && are_same("before", "out"));
}
