// Runs from a machine whose tables differ in their last bits, or a release whose model differs.
#include "run/run.h"
#include "run/runs.h"

typedef enum { OTHER_MACHINE, OTHER_RELEASE } stranger;

static void run_elsewhere(stranger where, const char *folder, bg_shard shard) {
    bg_init();
    g_autoptr(bg_diag) diag = bg_diag_create();
    g_autoptr(bg_study) study =
        bg_study_open(&(bg_request){.file = TEST_DATA "reference.yaml"}, diag);
    REQUIRE(study && bg_study_prepare(study, diag) == BG_OK);
    study->recipe.plans = 10000;
    bg_space *space = &study->scenario->space;
    for (size_t i = 0; where == OTHER_MACHINE && i < space->count; i++)
        for (size_t piece = 0; piece < BG_TABLE_PIECES; piece++)
            space->inputs[i].table->rows[piece][0][0] *= 1 + 1e-15;
    // The draws are keyed by the input's name, which no table holds.
    for (size_t i = 0; where == OTHER_RELEASE && i < space->count; i++)
        space->inputs[i].name = text_of("%s'", space->inputs[i].name);
    REQUIRE(bg_run(study, &(bg_run_request){.folder = scratch_path(folder), .shard = shard}, NULL,
                   diag) == BG_OK);
}

TEST(a_run_brings_its_own_tables) {
    run_elsewhere(OTHER_MACHINE, "there", (bg_shard){0});
    SUCCEED(QUIET_RUN "-n 10k -o here");
    CHECK(!are_same("here/summary.json", "there/summary.json"));
    CHECK_TEXT(string_at(json_from(buygate("verify there --json")), "replay"), "identical");
    SUCCEED(QUIET_RUN "-n 20k -o there --resume");
    CHECK_TEXT(string_at(json_from(buygate("verify there --json")), "replay"), "identical");
}

TEST(shards_from_unlike_machines_merge_with_a_note) {
    SUCCEED(QUIET_RUN "-n 10k --shard 1/2 -o here");
    run_elsewhere(OTHER_MACHINE, "there", (bg_shard){0, 2});
    CHECK_CONTAINS(unwrapped(SUCCEED("merge here there -o out --no-report").err),
                   "unlike machines");
    CHECK_CONTAINS(read_text(scratch_path("out/summary.json")), "unlike machines");
    CHECK_TEXT(string_at(json_from(buygate("verify out --json")), "replay"), "rounding");
}

TEST(other_plans_are_never_passed_off_as_the_stored_ones) {
    run_elsewhere(OTHER_RELEASE, "old", (bg_shard){0});
    ran verified = buygate("verify old");
    CHECK_FAILS(verified, 1, "does not give the plans");
    CHECK_CONTAINS(verified.out, "intact");
    CHECK_FAILS(buygate("explain old --plan 3"), 2, "cannot replay");
    CHECK_FAILS(buygate(QUIET_RUN "-n 20k -o old --resume"), 2, "gives different plans");

    double stored =
        number_at(json_of(read_text(scratch_path("old/summary.json"))), "outcomes/saving/mean");
    json_t *reported = json_from(shell("PATH= \"$BUYGATE\" report old --json"));
    CHECK_EQUAL(number_at(reported, "outcomes/saving/mean"), stored);
    CHECK_CONTAINS(unwrapped(read_text(scratch_path("old/appendix.md"))), "gives different plans");

    SUCCEED(QUIET_RUN "-n 10k --shard 0/2 -o new");
    run_elsewhere(OTHER_RELEASE, "older", (bg_shard){1, 2});
    CHECK_FAILS(buygate("merge new older -o out"), 2, "one release");
}

TEST(a_problem_keeps_nothing_of_a_run_that_it_resumed) {
    run_elsewhere(OTHER_MACHINE, "there", (bg_shard){0});
    bg_problem *problem = NULL;
    REQUIRE(bg_problem_load(TEST_DATA "reference.yaml", NULL, &problem, NULL) == BG_OK);
    until_test_ends(problem, (GDestroyNotify)bg_problem_free);
    bg_problem_set(problem, "plans", "10k", NULL);
    bg_problem_set(problem, "no-report", "true", NULL);
    bg_problem_set(problem, "resume", "true", NULL);
    const char *folders[] = {NULL, scratch_path("there"), NULL}, *json[3] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        bg_results *results = NULL;
        REQUIRE(bg_problem_run(problem, folders[i], &results, NULL) == BG_OK);
        bg_results_json(until_test_ends(results, (GDestroyNotify)bg_results_free), &json[i], NULL);
    }
    CHECK(strcmp(json[0], json[1]) != 0);
    CHECK(strcmp(json[0], json[2]) == 0);
}

#define UNFUSED "BUYGATE_ISA=portable \"$BUYGATE\" "

static const char *replay_of(const char *program, const char *folder) {
    return string_at(json_from(shell("%s verify %s --json", program, folder)), "replay");
}

// The second has no uncertain input, so its plans alone might not show the difference.
TEST(fused_and_unfused_plans_agree_to_rounding_and_never_mix_unannounced) {
    if (bg_isa_fuses(bg_isa_best()) == bg_isa_fuses(BG_ISA_PORTABLE)) {
        (void)fputs("SKIPPED, nothing checked (all kernels round alike here) ... ", stdout);
        return;
    }
    const char *const files[] = {REFERENCE,
                                 "'" SOURCE_ROOT "/tests/fuzz/seeds/scenario/certain.yaml'"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        const char *run = text_of("run %s --no-report --store all", files[i]);
        REQUIRE(shell("rm -rf fused plain 0 1 merged").status == 0);
        SUCCEED("%s -n 10k -o fused", run);
        REQUIRE(shell(UNFUSED "%s -n 10k -o plain", run).status == 0);
        CHECK_TEXT(replay_of(UNFUSED, "plain"), "identical");
        CHECK_TEXT(replay_of(UNFUSED, "fused"), "rounding");
        CHECK_TEXT(replay_of("\"$BUYGATE\"", "plain"), "rounding");

        CHECK(!strstr(shell(UNFUSED "%s -n 15k -o plain --resume", run).err, "digits"));
        CHECK_FAILS(buygate("%s -n 20k -o plain --resume", run), 0, "last digits");
        CHECK_FAILS(shell(UNFUSED "%s -n 20k -o fused --resume", run), 0, "last digits");
        CHECK_CONTAINS(read_text(scratch_path("fused/summary.json")), "last digits");

        SUCCEED("%s -n 10k --shard 0/2 -o 0", run);
        REQUIRE(shell(UNFUSED "%s -n 10k --shard 1/2 -o 1", run).status == 0);
        CHECK_FAILS(buygate("merge 0 1 -o merged --no-report"), 0, "unlike machines");
    }
}
