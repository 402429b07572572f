#include "study/simple.h"

#define QUICK_RUN "\"$BUYGATE\" run " SIMPLE UNCERTAIN_RENT " -o out"

TEST(a_run_is_replaced_only_when_forced_and_leaves_no_stale_report) {
    REQUIRE(
        shell("PATH= " QUICK_RUN " -n 64 && cp out/results.h5 first && echo mine >out/charts/notes")
            .status == 0);
    ran refused = shell(QUICK_RUN " -n 128 --no-report");
    CHECK_EQUAL(refused.status, 2);
    CHECK_CONTAINS(refused.err, "--force");
    CHECK_EQUAL(shell("cmp first out/results.h5").status, 0);
    CHECK_EQUAL(
        number_at(json_from(shell(QUICK_RUN " -n 128 --no-report --force --json")), "plans"), 128);
    CHECK_TEXT(shell("cd out && find . -type f | sort").out,
               "./charts/notes\n./results.h5\n./summary.json\n");
}

TEST(a_file_size_limit_fails_the_run_and_spares_the_earlier_one) {
    REQUIRE(shell(QUICK_RUN " -n 64 --no-report && cp out/results.h5 first").status == 0);
    // With a limit of one block, LLVM's OpenMP library crashes as it starts.
    for (int blocks = 2; blocks <= 2000; blocks *= 10) {
        ran result = shell("ulimit -f %d && " QUICK_RUN " -n 100k --no-report --force", blocks);
        CHECK_EQUAL(result.status, 1);
        CHECK_CONTAINS(result.err, "cannot write out/results.h5");
        CHECK_TEXT(shell("cmp first out/results.h5 && ls out").out, "results.h5\nsummary.json\n");
    }
}

// Permissions would not stop root, but a file in the way does.
TEST(a_folder_that_cannot_be_made_fails_the_run) {
    scratch_file("file", "");
    ran result = buygate("run " SIMPLE " -o file/out");
    CHECK_EQUAL(result.status, 1);
    CHECK_CONTAINS(result.err, "file/out");
    CHECK_TEXT(result.out, "");
}

TEST(output_that_cannot_be_written_is_a_failure) {
    ran result = shell("ulimit -f 1 && \"$BUYGATE\" cost " SIMPLE " --json >cost.json");
    CHECK_EQUAL(result.status, 1);
    CHECK_CONTAINS(result.err, "cannot write to standard output");
}

TEST(without_gnuplot_the_appendix_has_tables_and_the_run_says_what_to_install) {
    ran result = shell("PATH= " QUICK_RUN " -n 256");
    CHECK_EQUAL(result.status, 0);
    CHECK_CONTAINS(unwrapped(result.err), "gnuplot-nox");
    CHECK_CONTAINS(unwrapped(result.err), "buygate report out");
    const char *appendix = read_text(scratch_path("out/appendix.md"));
    CHECK(!strstr(appendix, "!["));
    CHECK_CONTAINS(appendix, "Result when low");
    CHECK_CONTAINS(appendix, "utilization (across)");
}

TEST(a_failing_gnuplot_fails_the_run_but_leaves_an_appendix) {
    scratch_file("bin/gnuplot", "#!/bin/sh\necho no such terminal >&2\nexit 1\n");
    ran result = shell("chmod +x bin/gnuplot && PATH=\"$PWD/bin\" " QUICK_RUN " -n 64");
    CHECK_EQUAL(result.status, 1);
    CHECK_CONTAINS(unwrapped(result.err), "no such terminal");
    CHECK(!strstr(read_text(scratch_path("out/appendix.html")), "<img"));
}

TEST(an_appendix_with_no_run_beside_it_is_replaced_only_when_forced) {
    REQUIRE(shell("mkdir out && echo mine >out/appendix.md").status == 0);
    for (int resume = 0; resume < 2; resume++) {
        ran refused = shell(QUICK_RUN " -n 64 --no-report %s", resume ? "--resume" : "");
        CHECK_EQUAL(refused.status, 2);
        CHECK_CONTAINS(refused.err, "appendix.md");
    }
    CHECK_TEXT(shell("cat out/appendix.md").out, "mine\n");
    CHECK_EQUAL(shell(QUICK_RUN " -n 64 --no-report --force").status, 0);
}

TEST(a_report_is_not_written_beside_another_runs_results) {
    REQUIRE(shell(QUICK_RUN " -n 64 --no-report && cp out/results.h5 out/old.h5 && " QUICK_RUN
                            " -n 128 --no-report --force && cp out/summary.json kept")
                .status == 0);
    ran refused = buygate("report out/old.h5");
    CHECK_EQUAL(refused.status, 2);
    CHECK_CONTAINS(refused.err, "out/results.h5");
    CHECK_EQUAL(shell("cmp kept out/summary.json").status, 0);
    CHECK_EQUAL(shell("PATH= \"$BUYGATE\" report out/results.h5").status, 0);
}

TEST(init_follows_a_link_and_leaves_a_pipe_alone) {
    REQUIRE(shell("mkfifo pipe && echo old >target && ln -s target link").status == 0);
    CHECK_EQUAL(buygate("init pipe --force").status, 2);
    CHECK_EQUAL(buygate("init link --force").status, 0);
    CHECK_EQUAL(shell("test -p pipe && test -L link && grep -q horizon_months target").status, 0);
}

TEST(cost_replaces_a_table_only_when_forced) {
    const char *mine = scratch_file("demand.csv", "mine");
    ran refused = buygate("cost " SIMPLE " -o .");
    CHECK_EQUAL(refused.status, 2);
    CHECK_CONTAINS(refused.err, "demand.csv");
    CHECK_TEXT(read_text(mine), "mine");
    CHECK_EQUAL(buygate("cost " SIMPLE " -o . --force").status, 0);
    CHECK_CONTAINS(read_text(mine), "GPU-hours");
}

TEST(a_pdf_with_nowhere_to_go_is_refused) {
    ran refused = buygate("sensitivity " SIMPLE " --pdf");
    CHECK_EQUAL(refused.status, 2);
    CHECK_CONTAINS(refused.err, "-o DIR");
}
