#include "study/simple.h"

TEST(every_command_has_help_with_an_example) {
    g_auto(GStrv) lines = g_strsplit(buygate("--help").out, "\n", -1);
    size_t commands = 0;
    for (char **line = lines; *line; line++) {
        if (!g_str_has_prefix(*line, "  ") || g_str_has_prefix(*line, "  buygate"))
            continue;
        const char *name = text_of("%.*s", (int)strcspn(*line + 2, " "), *line + 2);
        ran help = buygate("%s --help", name);
        CHECK_EQUAL(help.status, 0);
        CHECK_CONTAINS(help.out, text_of("Usage: buygate %s", name));
        CHECK_CONTAINS(help.out, text_of("Example:\n  buygate %s", name));
        commands++;
    }
    CHECK(commands >= 11);
}

TEST(bad_usage_exits_with_2_and_says_what_to_do) {
    static const char *const cases[][2] = {
        {"", "Usage"},
        {"rnu", "Did you mean 'run'?"},
        {"run", "buygate run FILE"},
        {"run missing.yaml", "missing.yaml"},
        {"run " SIMPLE " --plnas 5", "Did you mean '--plans'?"},
        {"run " SIMPLE " -n 0", "whole number from 1"},
        {"run " SIMPLE " -n 1.5", "whole number from 1"},
        {"run " SIMPLE " --seed", "needs a value"},
        {"run " SIMPLE " --until 5", "must be a share"},
        {"run " SIMPLE " --sampler sobel", "Did you mean 'sobol'?"},
        {"run " SIMPLE " --set own.availability=8", "8%"},
        {"cost " SIMPLE " --json --csv", "not both"},
        {"sensitivity " SIMPLE " --outcome savng", "Did you mean 'saving'?"},
        {"breakeven " SIMPLE " --input own.availabilty", "Did you mean 'own.availability'?"},
        {"breakeven " SIMPLE " --input utilization --against demand.work.utilization",
         "same field"},
        {"breakeven " SIMPLE " --against own.nodes.G", "is a decision"},
        {"report nowhere", "no finished run"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ran result = buygate("%s", cases[i][0]);
        CHECK_THAT(result.status == 2 && !*result.out, "`%s` exits with %d", cases[i][0],
                   result.status);
        CHECK_CONTAINS(unwrapped(result.err), cases[i][1]);
    }
    CHECK_TEXT(shell("ls").out, "");
}

TEST(require_buy_exits_with_3_on_a_verdict_to_rent) {
    const char *run = "run " SIMPLE " -n 64 --no-report --force";
    CHECK_EQUAL(buygate("%s --require-buy", run).status, 0);
    CHECK_EQUAL(buygate("%s --require-buy --set gpus.G.rent_price=2", run).status, 3);
    CHECK_EQUAL(buygate("%s --require-buy --set gate.attest.Power=false", run).status, 3);
    CHECK_EQUAL(buygate("%s --set gpus.G.rent_price=2", run).status, 0);
}

TEST(the_starter_runs_as_it_is_from_any_folder) {
    ran result = shell("mkdir 'a b' && cd 'a b' && \"$BUYGATE\" init && \"$BUYGATE\" check "
                       "scenario.yaml && \"$BUYGATE\" run scenario.yaml -n 256 --no-report");
    CHECK_EQUAL(result.status, 0);
    CHECK_CONTAINS(result.out, "Verdict: ");
    CHECK_TEXT(shell("ls 'a b/results/scenario'").out, "results.h5\nsummary.json\n");
}

TEST(init_replaces_a_file_only_when_forced) {
    const char *path = scratch_file("plan.yaml", "mine");
    CHECK_EQUAL(buygate("init plan.yaml").status, 2);
    CHECK_TEXT(read_text(path), "mine");
    CHECK_EQUAL(buygate("init plan.yaml --force").status, 0);
    CHECK_TEXT(read_text(path), read_text(SOURCE_ROOT "/runs/starter.yaml"));
}

TEST(init_like_writes_each_example_and_it_needs_no_other_file) {
    g_autoptr(GDir) folder = g_dir_open(SOURCE_ROOT "/runs", 0, NULL);
    int count = 0;
    for (const char *name = g_dir_read_name(folder); name; name = g_dir_read_name(folder)) {
        if (!g_str_has_suffix(name, ".yaml"))
            continue;
        CHECK_EQUAL(buygate("init %s --like %.*s", name, (int)strcspn(name, "."), name).status, 0);
        CHECK_TEXT(read_text(scratch_path(name)), read_text(text_of(SOURCE_ROOT "/runs/%s", name)));
        ran checked = buygate("check %s", name);
        CHECK_THAT(checked.status == 0, "%s", checked.err);
        count++;
    }
    CHECK(count >= 8);
}

TEST(init_like_a_misspelt_example_suggests_one_and_writes_nothing) {
    ran result = buygate("init --like univercity");
    CHECK_EQUAL(result.status, 2);
    CHECK_CONTAINS(unwrapped(result.err), "Did you mean 'university'?");
    CHECK_TEXT(shell("ls").out, "");
}

TEST(a_log_gets_no_progress_bar) {
    ran result = buygate("run " REFERENCE " -n 100k --no-report --store none");
    CHECK(g_str_has_prefix(result.out, "Verdict: rent."));
    CHECK(!strchr(result.err, '\r') && !strchr(result.out, '\r'));
}
