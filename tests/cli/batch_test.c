#include "study/simple.h"

#define QUICK " -n 4096 --no-report -o out "
#define SWEEP "run " SIMPLE UNCERTAIN_RENT QUICK
#define PRICES "--sweep 'gpus.G.node_price=$50,000,$120,000'"

TEST(a_sweep_gives_the_runs_that_set_would_and_a_table_of_them) {
    json_t *json = json_from(buygate(SWEEP PRICES " --json"));
    CHECK(json_is_true(json_at(json, "common_draws")));
    CHECK_TEXT(string_at(json, "runs/0/set/gpus.G.node_price"), "$50,000");
    CHECK_TEXT(string_at(json, "runs/0/verdict"), "buy");
    CHECK_TEXT(string_at(json, "runs/1/verdict"), "rent");
    CHECK_NEAR(number_at(json, "runs/1/p_gate/value"), (4 - 1.2 * FLEET_PRICE / USED_HOURS) / 2,
               0.005);
    // On common draws the difference has no sampling error.
    CHECK_NEAR(number_at(json, "runs/0/saving_p10/value") -
                   number_at(json, "runs/1/saving_p10/value"),
               4 * 70000, 1e-6);
    CHECK_CONTAINS(read_text(scratch_path("out/batch.csv")),
                   ",50000,done,buy,false,own,rent,$,4096,200000,1,0,");

    REQUIRE(buygate(SWEEP "--set 'gpus.G.node_price=$120,000' -o alone").status == 0);
    CHECK_EQUAL(
        shell("cmp alone/results.h5 '%s/results.h5'", string_at(json, "runs/1/folder")).status, 0);
    CHECK_TEXT(read_text(scratch_path("alone/summary.json")),
               read_text(scratch_path("out/gpus.G.node_price=120000/summary.json")));
}

TEST(a_batch_goes_on_past_bad_input_and_past_a_failure) {
    scratch_file("bad.yaml", "horizon_month: 3\n");
    ran result = buygate("run bad.yaml " SIMPLE QUICK "--require-buy");
    CHECK_EQUAL(result.status, 2);
    CHECK_CONTAINS(result.err, "bad.yaml:1:");
    CHECK_CONTAINS(unwrapped(result.out), "1 bad.yaml failed");
    CHECK_CONTAINS(unwrapped(result.out), " buy 100% 100% $193k $193k $480k");
    CHECK_CONTAINS(result.out, "1 of 2 runs done");

    scratch_file("out/own.lead_months=1", "a file in the way");
    result = buygate(SWEEP "--sweep own.lead_months=1,-1,2 --force --json");
    CHECK_EQUAL(result.status, 1);
    json_t *json = json_of(result.out);
    CHECK_CONTAINS(string_at(json, "runs/0/error"), "out/own.lead_months=1");
    CHECK_TEXT(string_at(json, "runs/1/status"), "failed");
    CHECK_TEXT(string_at(json, "runs/2/status"), "done");
}

TEST(a_batch_that_cannot_start_writes_nothing) {
    static const char *const cases[][2] = {{"--sweep own.lead_month=1,2", "lead_months"},
                                           {"--sweep gpus.G.node_price=40,000,50,000", "two ways"},
                                           {PRICES " --shard 0/2", "--shard"},
                                           {PRICES " --seed x", "--seed"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ran result = buygate(SWEEP "%s", cases[i][0]);
        CHECK_EQUAL(result.status, 2);
        CHECK_CONTAINS(result.err, cases[i][1]);
    }
    CHECK_TEXT(shell("ls").out, "");
}

TEST(a_batch_is_replaced_only_when_forced_and_must_all_buy_when_required) {
    ran first = buygate(SWEEP PRICES " --csv --require-buy");
    CHECK_EQUAL(first.status, 3);
    ran again = buygate(SWEEP "--sweep gpus.G.node_price=40k,50k");
    CHECK_EQUAL(again.status, 2);
    CHECK_CONTAINS(again.err, "--force");
    CHECK_TEXT(read_text(scratch_path("out/batch.csv")), first.out);
    CHECK_EQUAL(buygate(SWEEP "--sweep gpus.G.node_price=40k,50k --force --require-buy").status, 0);
}

TEST(a_resumed_batch_ends_as_one_that_never_stopped) {
    const char *table = buygate(SWEEP PRICES " -n 10k -o whole --csv").out;
    REQUIRE(buygate(SWEEP "--sweep 'gpus.G.node_price=$50,000, $70,000'").status == 0);
    // One run is extended and one is started. The second time, both are finished.
    for (int again = 0; again < 2; again++) {
        ran resumed = buygate(SWEEP PRICES " -n 10k --resume --csv");
        CHECK_EQUAL(resumed.status, 0);
        CHECK_TEXT(resumed.out, table);
    }
    CHECK_EQUAL(buygate(SWEEP PRICES " -n 10k --resume --seed 2").status, 2);
    CHECK_TEXT(read_text(scratch_path("out/batch.csv")), table);
}

// The second run has one more input, which comes before the utilization.
TEST(a_batch_says_truly_whether_its_draws_are_common) {
    static const char *const samplers[] = {"sobol", "lhs", "random"};
    for (size_t i = 0; i < G_N_ELEMENTS(samplers); i++) {
        ran result =
            buygate("run " SIMPLE QUICK
                    "--set 'demand.work.utilization=50%% to 90%%' --force --json --sampler %s "
                    "--sweep 'gpus.G.rent_price=3,{dist: uniform, min: 2, max: 4}'",
                    samplers[i]);
        json_t *json = json_from(result);
        const char *draws[2];
        for (int run = 0; run < 2; run++)
            draws[run] = buygate("export %s --columns demand.work.utilization",
                                 string_at(json, text_of("runs/%d/folder", run)))
                             .out;
        bool common = strlen(draws[0]) > 4096 && g_str_equal(draws[0], draws[1]);
        CHECK(common || i == 0);
        CHECK_EQUAL(json_is_true(json_at(json, "common_draws")), common);
        CHECK_EQUAL(strstr(result.err, "--sampler lhs") == NULL, common);
    }
}

TEST(a_batch_reads_its_files_once_at_the_start) {
    json_t *json =
        json_from(shell("cat " SIMPLE " | \"$BUYGATE\" run /dev/stdin " SIMPLE QUICK "--json"));
    CHECK_NEAR(number_at(json, "runs/0/saving_mean/value"), 3 * USED_HOURS - FLEET_PRICE, 1e-6);
}

// The first run would take far longer than any test, so the signal always finds it running.
TEST(a_signal_stops_the_whole_batch_and_leaves_its_table) {
    ran result =
        shell("\"$BUYGATE\" " SWEEP PRICES " -n 100B --store none --threads 1 2>log & "
              "until grep -qs 'Run 1\\|error' log; do sleep 0.02; done; kill -TERM $!; wait $!");
    CHECK_EQUAL(result.status, 1);
    CHECK_CONTAINS(unwrapped(result.out), "$50,000 stopped");
    CHECK_CONTAINS(unwrapped(result.out), "$120,000 not run");
    CHECK_CONTAINS(read_text(scratch_path("log")), "--resume");
    CHECK_CONTAINS(read_text(scratch_path("out/batch.csv")), ",120000,waiting,");
}
