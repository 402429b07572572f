// Sentences that were once untrue, or no use to their reader.
#include "page.h"

#define TWO_YEARS " --set horizon_months=24 --set demand.work.months=24"
#define MONTHLY_RENT (3 * USED_HOURS / 12)

TEST(wording_sends_nobody_to_research_the_trend_of_rents) {
    static const char *const trends[][2] = {
        {"--set 'rent.price_trend={dist: uniform, min: -90%, max: 50%}'", "rent.price_trend"},
        {"--set 'uncertain.drift={dist: uniform, min: -0.45, max: 0.25}' --set "
         "'rent.price_trend={use: drift, times: 2}'",
         "drift"}};
    for (size_t i = 0; i < G_N_ELEMENTS(trends); i++) {
        page made = page_of(
            text_of("%s -n 2048 --set gpus.G.node_price=140k %s", SIMPLE, trends[i][0]), false);
        json_t *worth = json_object_get(json_at(made.summary, "analyses/evppi"), trends[i][1]);
        CHECK(number_at(worth, "value") > 0);
        CHECK(json_is_false(json_object_get(worth, "knowable")));
        CHECK(json_is_null(json_at(made.summary, "analyses/find_out_first")));
        CHECK_CONTAINS(made.words, "cannot be known in advance");
        CHECK(!matches(made.words, "Look into|most worth checking"));
    }
}

TEST(wording_asks_for_a_quote_that_gives_a_shared_input_away) {
    page made =
        page_of(SIMPLE " -n 2048 --set 'uncertain.market=1 to 4' --set 'gpus.G.rent_price={use: "
                       "market}' --set 'rent.price_trend={use: market, times: 0.01}'",
                false);
    CHECK_TEXT(string_at(made.summary, "analyses/find_out_first"), "market");
    CHECK_CONTAINS(made.words, "Look into the market first");
}

// Fully written off by month 12, and worth half at month 6.
static double saving_on_leaving(const char *changes, const char *words) {
    page made =
        page_of(text_of("%s -n 1024 --set own.resale=book %s", SIMPLE TWO_YEARS, changes), false);
    if (words)
        CHECK_CONTAINS(made.words, words);
    else
        CHECK(!matches(made.words, "[Ll]eaving early"));
    return number_at(made.summary, "analyses/early_exit/saving/mean");
}

TEST(wording_of_leaving_early_never_lengthens_the_need) {
    const double a_year = 12 * MONTHLY_RENT - FLEET_PRICE;
    CHECK_NEAR(saving_on_leaving("--set exit_month=6", NULL), a_year / 2, 0.01);
    CHECK_NEAR(saving_on_leaving("--set 'exit_month={dist: uniform, min: 3, max: 9}'", NULL),
               a_year / 2, 100);
    CHECK_NEAR(saving_on_leaving("--set exit_month=18", "after 12 months and"), a_year, 0.01);
    // Half the plans end at 9 months on average, and the rest at 12.
    CHECK_NEAR(saving_on_leaving("--set 'exit_month={dist: uniform, min: 6, max: 18}'",
                                 "after 12 months at the latest"),
               a_year * 10.5 / 12, 100);
    CHECK_NEAR(
        saving_on_leaving(
            "--set 'options.brief={like: own, set: {exit_month: 6}}' --set gate.candidate=brief",
            "at the latest"),
        12 * MONTHLY_RENT - FLEET_PRICE / 2, 0.01);
}

TEST(wording_of_a_late_payback_names_the_horizon) {
    // 800,000 against 56,064 a month pays back in month 15.
    page made = page_of(SIMPLE UNCERTAIN_RENT " -n 256 --set gpus.G.node_price=200k", false);
    CHECK_CONTAINS(made.words, "payback not within 12 months");
    CHECK_CONTAINS(made.words, "Chance of not paying back within 12 months");
    CHECK(!matches(made.words, "never (pay|catch)"));
}

TEST(wording_calls_equal_costs_a_tie) {
    static const char *const ties[] = {
        "--set own.nodes.G=0", "--set gpus.G.node_price=0 --set demand.work.utilization=0%"};
    for (size_t i = 0; i < G_N_ELEMENTS(ties); i++) {
        page made = page_of(text_of("%s -n 256 --set vendors.V.prices.G.on_demand=3 %s",
                                    SIMPLE TWO_YEARS UNCERTAIN_RENT, ties[i]),
                            false);
        const char *after_page_one = strstr(made.words, "Sign-off");
        CHECK_CONTAINS(after_page_one, "costs the same in every plan");
        CHECK_CONTAINS(after_page_one, "nothing to pay back");
        CHECK(!matches(after_page_one,
                       "(saves|saving of) \\$0|\\$0 less|renting beats|has paid back"));
    }
    CHECK_CONTAINS(unwrapped(buygate("cost " SIMPLE " --set own.nodes.G=0").out),
                   "the candidate ties with the baseline.");
}

TEST(wording_says_that_free_nodes_have_no_ratio) {
    const char *said =
        unwrapped(buygate("breakeven " SIMPLE " --input rent-price --set gpus.G.node_price=0").out);
    CHECK_CONTAINS(said, "Its ratio is undefined");
    CHECK(!strstr(said, "never meets"));
}

TEST(wording_of_a_one_off_has_no_month) {
    const char *scenario =
        SIMPLE " --set 'uncertain.fee=1k to 2k' --set 'extras=[{name: fixed, for: own, amount: "
               "7k}, {name: drawn, for: own, amount: 5k to 9k}, {name: shared, for: own, amount: "
               "{use: fee}}, {name: monthly, for: own, amount: 3k, months: 2}]'";
    page made = page_of(text_of("%s -n 256", scenario), false);
    CHECK_CONTAINS(made.words, "Fixed amount $7,000 ");
    CHECK_CONTAINS(made.words, "Monthly amount $3,000/month");
    CHECK(!strstr(made.words, "per month"));
    CHECK(!strstr(buygate("check %s", scenario).out, "/month"));
    CHECK(!matches(
        buygate("breakeven %s -n 256 --input extras.fixed.amount --against fee", scenario).out,
        "/month|per month"));
}

TEST(wording_blames_the_idle_field_and_not_the_input_that_it_uses) {
    ran result = buygate("check " SIMPLE
                         " --set 'uncertain.idle=20%% to 40%%' --set 'own.idle_power={use: idle}'");
    CHECK_CONTAINS(unwrapped(result.err), "there is no own.electricity_per_kwh");
    CHECK(!strstr(result.err, "nothing uses"));
    result = buygate("check " SIMPLE " --set own.nodes.G=0 --set 'uncertain.wage=1k to 2k' --set "
                     "'own.ops_labor_per_month={use: wage}'");
    CHECK_CONTAINS(unwrapped(result.err), "own.ops_labor_per_month uses it, but has no effect");
}
