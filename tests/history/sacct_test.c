#include "history/slurm.h"
#include "records.h"

static fitted case_of(const char *name) {
    return FIT_FILE(text_of(TEST_DATA "history/%s", name), BG_HISTORY_KINDS, .gpus = 8);
}

// With two jobs that hold no GPU, to show that the records span January.
static const char *january(const char *columns, const char *jobs) {
    return text_of("JobID|State|Start|End|AllocTRES|%s\n"
                   "1|COMPLETED|2026-12-31T23:00:00|2027-01-01T00:00:00|cpu=1\n"
                   "2|COMPLETED|2027-02-01T00:00:00|2027-02-01T00:00:00|cpu=1\n%s",
                   columns, jobs);
}

static double hours_in_january(fitted result) {
    return month_of(result, 1)->gpu_hours;
}

TEST(slices_of_any_size_are_their_share_of_a_gpu) {
    static const struct {
        const char *list;
        double gpus;
    } cases[] = {{"gres/gpu:1g.5gb=7,gres/gpu=7", 1},
                 {"gres/gpu:nvidia_h100_80gb_hbm3_3g.40gb=1", 3.0 / 7},
                 {"gres/gpu=4,gres/gpu:a100=1,gres/gpu:2g.20gb=2", 2 + 4.0 / 7},
                 {"gres/gpu:a100_7g.80gb=2", 2},
                 {"gres/gpu:1g.10gb+me=1", 1.0 / 7},
                 {"gres/gpu:a100-4g=1", 4.0 / 7},
                 {"gres/gpu:2g.12gb=1", 0.5},
                 {"gres/gpu:rtx_pro_6000_1g.24gb=1", 0.25},
                 {"gres/gpu:a100_80g=2,gres/gpu:v100_32gb=1,gres/gpumem=80G", 3},
                 {"gres/gpu=1,gres/shard=8", 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        CHECK_NEAR(bg_tres_parse(cases[i].list).gpus, cases[i].gpus, 1e-12);
    CHECK_NEAR(value_of(case_of("sacct-mig.txt"), 0), 14 / 31.0 / 8, 1e-12);
    CHECK_CONTAINS(FIT(january("", "3|COMPLETED|2027-01-02|2027-01-03|gres/gpu:mig=1\n")).messages,
                   ":4: warning: job 3 holds a MIG slice whose name does not give its size");
}

TEST(shards_count_once_their_size_is_stated) {
    const char *text = january("", "3|COMPLETED|2027-01-02|2027-01-03|gres/gpu=2\n"
                                   "4|COMPLETED|2027-01-02|2027-01-03|gres/shard:a=3,gres/shard=3\n"
                                   "5|COMPLETED|2027-01-02|2027-01-03|gres/mps=6\n");
    CHECK_EQUAL(hours_in_january(FIT(text)), 48);
    CHECK_CONTAINS(FIT(text).messages, "job 4, like 1 more, holds shards");
    CHECK_NEAR(hours_in_january(FIT_WITH(text, .shards = 12)), 48 + 18, 1e-9);
    CHECK_CONTAINS(FIT(january("", "4|COMPLETED|2027-01-02|2027-01-03|gres/shard=3\n")).messages,
                   "error: AllocTRES: jobs held only shards");
}

TEST(time_suspended_is_not_use) {
    const char *job = "3|COMPLETED|2027-01-02|2027-01-07|gres/gpu=3";
    CHECK_NEAR(hours_in_january(FIT(january("Suspended", text_of("%s|1-06:30:00\n", job)))),
               3 * (120 - 30.5), 1e-9);
    CHECK_NEAR(hours_in_january(FIT(january("Suspended", text_of("%s|45:00\n", job)))),
               3 * (120 - 0.75), 1e-9);
    CHECK_NEAR(hours_in_january(FIT(january("Elapsed", text_of("%s|17:00:00\n", job)))), 3 * 17,
               1e-9);
    CHECK_CONTAINS(FIT(january("", "3|SUSPENDED|2027-01-30|Unknown|gres/gpu=3\n")).messages,
                   "Add Suspended to sacct's -o");
}

TEST(a_job_with_no_end_counts_only_if_it_can_be_running) {
    fitted stale = case_of("sacct-stale-job.txt");
    CHECK_NEAR(value_of(stale, 0), 14 / 31.0 / 2, 1e-12);
    CHECK_CONTAINS(stale.messages, ":7: warning: End: job 50 started on 1 Jun 2025");
    CHECK_CONTAINS(stale.messages,
                   "23.3% without such jobs, as they are left out here, and 73.3% with");
    static const struct {
        const char *jobs;
        double hours;
    } cases[] = {{"3|RUNNING|2027-01-22|Unknown|gres/gpu=1|\n", 240},
                 {"3|RUNNING|2027-01-22|Unknown|gres/gpu=1|2-00:00:00\n", 0},
                 {"3|RUNNING|2026-12-02|Unknown|gres/gpu=1|90-00:00:00\n", 744},
                 {"3|RUNNING|2026-12-02|Unknown|gres/gpu=1|UNLIMITED\n", 0},
                 {"3|NODE_FAIL|2027-01-22|Unknown|gres/gpu=1|\n", 0},
                 {"3|CANCELLED by 7|2027-01-22|None|gres/gpu=1|\n", 0},
                 {"3|RUNNING|2027-01-22|Unknown|gres/gpu=1|\n"
                  "3|COMPLETED|2027-01-25|2027-01-26|gres/gpu=1|\n",
                  24}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        fitted result = FIT(january("Timelimit", cases[i].jobs));
        CHECK_NEAR(hours_in_january(result), cases[i].hours, 1e-9);
        CHECK_EQUAL(strstr(result.messages, "job 3 started") != NULL, cases[i].hours < 240);
    }
}

TEST(every_attempt_counts_and_the_advice_asks_for_them) {
    CHECK_NEAR(value_of(case_of("sacct-requeued.txt"), 0), 14 / 31.0 / 2, 1e-12);
    const char *advice = case_of("sacct-no-header.txt").messages;
    CHECK_CONTAINS(advice, "the header is missing");
    CHECK_CONTAINS(advice, "SLURM_TIME_FORMAT=standard sacct -a -X --duplicates");
    CHECK_CONTAINS(FIT(january("", "3|COMPLETED|Ystday 12:10|14:00:00|gres/gpu=1\n")).messages,
                   ":4: error: Start: 'Ystday 12:10' is not a time");
    CHECK_CONTAINS(
        FIT(january("User", "3|COMPLETED|2027-01-02|2027-01-03|gres/gpu=1|kim\n")).messages,
        "PrivateData");
}

// Each midnight four jobs of 8 GPUs and 6 hours are submitted, and run in turn on the only node.
TEST(a_queue_changes_the_profile_and_not_the_hours) {
    GString *jobs = test_string("9|CANCELLED|None|2027-01-04|cpu=0|2027-01-03|gres/gpu=31\n");
    for (int k = 0; k < 4 * 31; k++)
        g_string_append_printf(jobs, "%d|COMPLETED|%s|%s|gres/gpu=8|%s|gres/gpu=8\n", 10 + k,
                               time_at(6 * k), time_at(6 * k + 6), time_at(6 * (k - k % 4)));
    fitted result = FIT_WITH(january("Submit|ReqTRES", jobs->str), .gpus = 8, .page_size = 1000);
    const bg_demand *demand = demand_of(result);
    CHECK_EQUAL(demand->gpu_hours, 8 * 744);
    static const double asked[BG_BANDS] = {[7] = 2, 4, 4};
    for (int q = 0; q < BG_BANDS; q++) {
        CHECK_NEAR(demand->bands[q], asked[q], 1e-9);
        CHECK_NEAR(demand->bands_as_run[q], 1, 1e-9);
    }
    CHECK_NEAR(bg_known_mean(demand->load.queue, 0, 744, NULL), (24 + 16 + 8) / 4.0 + 1, 1e-9);
    CHECK_CONTAINS(result.messages, "use sits at a ceiling of 8 GPUs for 100% of the time");
}
