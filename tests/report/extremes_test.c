// Every sentence stays true at the edges.
#include "page.h"

TEST(when_owning_always_loses_nothing_speaks_of_a_gain) {
    page made = page_of(SIMPLE UNCERTAIN_RENT " -n 256 --set gpus.G.node_price=500k", true);
    CHECK_CONTAINS(made.words, "Verdict: rent.");
    CHECK_CONTAINS(made.words, "in 0% of plans and loses $1.33M on average");
    CHECK_CONTAINS(made.words, "does not pay back within 12 months");
    CHECK_CONTAINS(made.words, "Owning loses money in all of the 256 plans");
    CHECK_CONTAINS(made.words, "By expected cost it is best to buy no nodes");
    CHECK(!matches(made.words, "owning (still )?saves|has paid back after"));
    CHECK(json_is_null(json_at(made.summary, "outcomes/payback_month/p5")));
}

TEST(when_owning_always_wins_nothing_speaks_of_a_loss) {
    page made = page_of(SIMPLE UNCERTAIN_RENT " -n 256 --set gpus.G.node_price=20k", false);
    CHECK_CONTAINS(made.words, "Verdict: buy, once it is signed off.");
    CHECK_CONTAINS(made.words, "owning still saves");
    CHECK_CONTAINS(made.words, "Owning loses money in none of the 256 plans");
    CHECK(!matches(made.words, "What would make it pass|When it goes wrong|Find out|ten loses"));
}

TEST(a_verdict_to_buy_owns_up_to_cheaper_vendors_before_the_signatures) {
    page made = page_of(
        SIMPLE
        " -n 1 --set vendors.Cheap.prices.G.on_demand=1 --set vendors.Dear.prices.G.on_demand=9",
        false);
    CHECK(matches(made.words,
                  "Verdict: buy.*1 of the 2 vendors compared, renting beats owning.*Sign-off"));
}

TEST(when_nothing_is_uncertain_there_are_no_odds) {
    page made = page_of(SIMPLE " -n 1", true);
    CHECK_CONTAINS(made.words, "It costs $193k less than renting on demand over 12 months.");
    CHECK_CONTAINS(made.words, "months 3 to 5 $0 $168k");
    CHECK(!matches(made.words, "What drives|range of outcomes|more plans are needed|±|P90"));
}

TEST(a_candidate_without_a_fleet_has_nothing_to_sign_for) {
    page made = page_of(SIMPLE UNCERTAIN_RENT
                        " -n 256 --set 'options.deal={like: rent, set: {rent.term: reserved}}' "
                        "--set rent.reserved_discount=50% --set gate.candidate=deal",
                        false);
    CHECK_CONTAINS(made.words, "no nodes to purchase");
    CHECK(!matches(made.words, "Buying|What would be signed|fewer nodes|Fleet utilization \\("));
}

TEST(without_period_rows_there_is_no_utilization_to_move) {
    const char *plan = SIMPLE UNCERTAIN_RENT
        " -n 256 --set 'demand=[{name: job, kind: job, gpu: G, gpu_hours: 250k, days: 360}]'";
    page made = page_of(plan, false);
    CHECK_EQUAL(json_object_size(json_at(made.summary, "analyses/breakeven")), 1);
    CHECK(!matches(made.words, "Utilization\\.|Both together"));
    CHECK_CONTAINS(unwrapped(buygate("breakeven %s --input utilization", plan).err),
                   "no row is a period");
}

TEST(a_horizon_of_one_month_is_in_the_singular) {
    page made = page_of(SIMPLE UNCERTAIN_RENT
                        " -n 256 --set horizon_months=1 --set gate.max_payback_months=1",
                        true);
    CHECK_CONTAINS(made.words, "on average over 1 month;");
    CHECK(!strstr(made.words, "Leaving early"));
}

TEST(one_plan_claims_no_more_than_it_knows) {
    page made = page_of(SIMPLE UNCERTAIN_RENT " -n 1", true);
    CHECK_CONTAINS(made.words, "more plans are needed");
    CHECK_CONTAINS(made.words, "One plan shows no range.");
    CHECK(!matches(made.words, "plans in ten fall between a|hardly move|would knowing more"));
}

TEST(of_sixty_inputs_the_cut_tables_say_that_they_are_cut) {
    g_autoptr(GString) plan = g_string_new(read_text(SOURCE_ROOT "/tests/study/simple.yaml"));
    g_string_append(plan, "extras:\n");
    for (int i = 0; i < 60; i++)
        g_string_append_printf(plan, "  - {name: cost %d, for: own, amount: %d to %d}\n", i,
                               500 + 10 * i, 2000 + 40 * i);
    scratch_file("plan.yaml", plan->str);
    page made = page_of("plan.yaml -n 512", true);
    CHECK_EQUAL(json_object_size(json_at(made.summary, "analyses/tornado")), 60);
    CHECK_CONTAINS(made.words, "far enough. The table shows the top 12 of 60.");
    CHECK_CONTAINS(read_text(scratch_path("out/charts/tornado.svg")), "The top 12 of 60");
}

#define WITH_COMPANY                                                                               \
    SIMPLE UNCERTAIN_RENT " -n 256 --set 'company={cash: 700k, burn_per_month: 5k to 30k}'"

TEST(every_outcome_can_be_studied) {
    json_t *outcomes =
               json_at(json_from(buygate("cost " SIMPLE
                                         " --json --set 'company={cash: 1M, burn_per_month: 0}'")),
                       "outcomes"),
           *value = NULL;
    const char *name = NULL;
    CHECK(json_object_size(outcomes) >= 15);
    json_object_foreach(outcomes, name, value) {
        for (int drivers = 0; drivers < 2; drivers++) {
            ran result = buygate("%s " WITH_COMPANY " --outcome %s",
                                 drivers ? "sensitivity" : "breakeven --input utilization", name);
            CHECK_THAT(result.status == 0 && *result.out, "%s: %s", name, result.err);
            check_no_broken_numbers(unwrapped(result.out));
        }
    }
}

TEST(a_month_that_never_comes_counts_as_the_horizons_end_in_means_and_charts) {
    const char *study =
        "sensitivity " WITH_COMPANY " --set gpus.G.node_price=150k --outcome payback_month -n 1024";
    ran result = buygate("%s -o out", study);
    // Paying back within the year takes a rent of $2.68, which a third of the plans do not reach.
    CHECK_CONTAINS(unwrapped(result.out), "is 13 months in the lowest tenth");
    CHECK_CONTAINS(unwrapped(result.out), "Not paying back within 12 months counts as 13 months");
    CHECK_CONTAINS(read_text(scratch_path("out/charts/tornado.gp")), " 11 13 1 13 13 13 1\n");
    json_t *curve = json_from(
        buygate("breakeven " WITH_COMPANY " --input utilization --outcome payback_month --json"));
    CHECK(number_at(curve, "curve/0/mean_leaves_out") > 0);
}
