#include "run/runs.h"
#include "store/columns.h"

static void make_shards(const char *folder, int count, const char *flags) {
    for (int i = 0; i < count; i++)
        SUCCEED(QUIET_RUN "%s --shard %d/%d -o %s/%d --threads %d", flags, i, count, folder, i,
                1 + i % 2);
}

static ran merge(const char *arguments) {
    return shell("PATH= \"$BUYGATE\" merge %s", arguments);
}

static bg_run_reader *reader_of(const char *folder) {
    bg_init();
    g_autoptr(bg_diag) diag = bg_diag_create();
    bg_run_reader *reader = bg_run_reader_open_part(scratch_path(folder), diag);
    REQUIRE(reader);
    return until_test_ends(reader, (GDestroyNotify)bg_run_reader_free);
}

static void check_same_plans(const char *first, const char *second) {
    const bg_plan_file *a = &reader_of(first)->plans, *b = &reader_of(second)->plans;
    REQUIRE(a->column_count == b->column_count && a->end_plan == b->end_plan);
    for (size_t i = 0; i < a->column_count; i++) {
        size_t size = bg_plan_file_extent(a, i);
        g_autofree char *ours = g_malloc(size), *theirs = g_malloc(size);
        CHECK(!bg_read_at(a->descriptor, ours, size, a->offsets[i]) &&
              !bg_read_at(b->descriptor, theirs, size, b->offsets[i]) &&
              memcmp(ours, theirs, size) == 0);
    }
}

TEST(merged_shards_give_the_plans_and_summary_of_one_run) {
    static const struct {
        int shards;
        const char *flags;
    } cases[] = {{3, "-n 70001 --store all"},
                 {4, "-n 65536 --store none --sampler random"},
                 {5, "-n 9000 --sampler lhs --seed 7"},
                 {2, "-n 3"},
                 {1, "-n 5000"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        REQUIRE(shell("rm -rf shards whole merged").status == 0);
        make_shards("shards", cases[i].shards, cases[i].flags);
        SUCCEED(QUIET_RUN "%s -o whole", cases[i].flags);
        REQUIRE(shell("\"$BUYGATE\" merge $(ls -dr shards/*) -o merged --no-report").status == 0);
        CHECK_THAT(are_same("whole/summary.json", "merged/summary.json"), "%s", cases[i].flags);
        check_same_plans("whole", "merged");
        SUCCEED("verify merged");
    }
}

TEST(a_merged_run_has_the_same_report_and_can_be_extended) {
    make_shards("shards", 2, "-n 9000");
    REQUIRE(merge("shards/* -o merged").status == 0);
    REQUIRE(shell("PATH= \"$BUYGATE\" run " REFERENCE " -n 9000 -o whole").status == 0);
    CHECK(are_same("whole", "merged -x results.h5"));
    SUCCEED(QUIET_RUN "-n 40001 -o merged --resume");
    SUCCEED(QUIET_RUN "-n 40001 -o whole --force");
    CHECK(are_same("whole/summary.json", "merged/summary.json"));
    check_same_plans("whole", "merged");
}

TEST(missing_repeated_and_foreign_shards_are_refused) {
    static const char *const strangers[][2] = {
        {"-n 20k --shard 1/4 --seed 2", "--seed 2, not 1"},
        {"-n 20k --shard 1/4 --sampler lhs", "--sampler lhs, not sobol"},
        {"-n 20k --shard 1/4 --store none", "--store none, not outcomes"},
        {"-n 20k --shard 1/4 --set own.nodes.H100=3", "another scenario"},
        {"-n 20001 --shard 1/4", "--plans 20001, not 20000"},
        {"-n 20k --shard 1/5", "5 shards, not 4"},
        {"-n 20k", "a whole run, not a shard"}};
    make_shards("s", 4, "-n 20k");
    for (size_t i = 0; i < G_N_ELEMENTS(strangers); i++) {
        SUCCEED(QUIET_RUN "%s -o stranger --force", strangers[i][0]);
        CHECK_FAILS(merge("s/0 stranger s/2 s/3 -o out"), 2, strangers[i][1]);
    }
    CHECK_FAILS(merge("s/1 -o out"), 2, "3 of the 4 shards are missing: 0,2-3.");
    CHECK_FAILS(merge("s/* s/2 -o out"), 2, "shard 2 is repeated");
    CHECK_FAILS(merge("s/0 s/1 s/1/results.h5 s/3 -o out"), 2, "shard 1 is repeated");
    CHECK_FAILS(merge("s/* -o s/2 --force"), 2, "is one of the shards");
    CHECK_FAILS(merge("s/*"), 2, "-o DIR");
    CHECK_FAILS(merge("s/* -o stranger"), 2, "--force");
    flip_bit("s/2/results.h5", (long)reader_of("s/2")->plans.offsets[3] + 100);
    CHECK_FAILS(merge("s/* -o out"), 2, "s/2/results.h5 is damaged");
    CHECK_TEXT(shell("ls out").out, "");
}

TEST(a_shard_does_not_pass_for_a_run) {
    json_t *shard = json_from(buygate(QUIET_RUN "-n 20k --shard 1/2 -o half --json"));
    CHECK_EQUAL(number_at(shard, "first_plan") + number_at(shard, "shard_plans"), 20000);
    CHECK_TEXT(shell("ls half").out, "results.h5\n");
    CHECK_FAILS(buygate("report half"), 2, "only shard 1/2");
    CHECK_FAILS(buygate(QUIET_RUN "-n 20k -o half --resume"), 2, "--shard 1/2");
    CHECK_FAILS(buygate(QUIET_RUN "-n 30k --shard 1/2 -o half --resume"), 2, "only a merged run");
    SUCCEED(QUIET_RUN "-n 20k --shard 1/2 -o half --resume");
    for (const char *const *text =
             (const char *[]){"2/2", "1", "0/0", "-1/2", "1/2/3", "a/b", NULL};
         *text; text++)
        CHECK_FAILS(buygate(QUIET_RUN "--shard=%s", *text), 2, "must be I/N");
    CHECK_FAILS(buygate(QUIET_RUN "--shard 0/2 --until 1%%"), 2, "Give --plans");
}

static double first_saving(const char *folder, uint64_t plan) {
    g_autoptr(bg_diag) diag = bg_diag_create();
    double saving = 0;
    REQUIRE(bg_run_reader_read(reader_of(folder), BG_OUTCOME_COLUMN, "saving", plan, 1, &saving,
                               diag) == BG_OK);
    return saving;
}

TEST(plans_beyond_32_bits_are_stored_and_are_new) {
    const uint64_t far = UINT64_C(1) << 32;
    for (const char *const *name = (const char *[]){"sobol", "lhs", "random", NULL}; *name;
         name++) {
        const char *run = text_of(QUIET_RUN "-n 8589934592 --force --sampler %s", *name);
        SUCCEED("%s --shard 0/524288 -o near", run);
        json_t *shard = json_from(buygate("%s --shard 262144/524288 -o far --json", run));
        CHECK_EQUAL(number_at(shard, "first_plan"), far);
        CHECK(first_saving("far", far) != first_saving("near", 0));
        CHECK_EQUAL(number_at(json_from(buygate("verify far --json")), "replayed"), 16384);
    }
}
