// Real decisions on which the advice once went wrong. The figures come from separate runs, in which
// the missing rival or the missing warning was written out in the scenario.
#include "page.h"

#define CASE(name) "'" TEST_DATA "advice/" name ".yaml'"
#define PLANS " -n 2048"

static const char *first_page(page made) {
    return captured(made.words, "(Verdict: .*?)Sign-off");
}

static const char *warnings_of(const char *arguments) {
    return unwrapped(buygate("cost %s", arguments).err);
}

TEST(course_of_the_lab_counts_the_contract_that_its_own_discount_implies) {
    page made = page_of(CASE("robotics-lab") PLANS, false);
    json_t *rival = json_at(made.summary, "advice/stronger_rival");
    CHECK_NEAR(number_at(made.summary, "outcomes/saving/mean"), 1.48e6, 0.01e6);
    CHECK_NEAR(number_at(made.summary, "gate/p_all/value"), 0.62, 0.015);
    CHECK_NEAR(number_at(rival, "saving/value"), 0.94e6, 0.05e6);
    CHECK_NEAR(number_at(rival, "p_all/value"), 0.50, 0.025);
    CHECK(is_figure_of(
        captured(first_page(made), "better way to rent.* saves " FIGURE " on average, where"),
        number_at(rival, "saving/value")));
    CHECK_CONTAINS(first_page(made), string_at(rival, "recipe"));
    CHECK_CONTAINS(first_page(made), "counting later terms");
    CHECK_CONTAINS(first_page(made), "Against the gate's own rivals only, the numbers would pass");
}

TEST(course_is_not_to_buy_where_the_vendors_three_year_price_wins) {
    page made = page_of(CASE("three-year-price") PLANS, false);
    CHECK_TEXT(string_at(made.summary, "gate/verdict"), "buy");
    CHECK(number_at(made.summary, "gate/p_all/value") > 0.99);
    CHECK(number_at(made.summary, "advice/stronger_rival/p_all/value") < 0.01);
    CHECK(matches(first_page(made),
                  "weak rival.*Do not sign yet.*eserve \\d H200 nodes for 3 years"));
    CHECK_CONTAINS(first_page(made), "odds are under 1%, not over 99%");
    CHECK(matches(unwrapped(buygate("run " CASE("three-year-price") PLANS " --no-report").out),
                  "odds are under 1%.*months: 36"));
}

TEST(course_warns_when_only_one_option_reserves) {
    page made = page_of(CASE("own-and-reserve"), false);
    CHECK_NEAR(number_at(made.summary, "outcomes/saving/mean"), -974e3, 500);
    CHECK(matches(made.words, "'rent' reserves it, but 'own' .* use rent\\.contracts"));
    CHECK_CONTAINS(warnings_of(CASE("own-and-reserve")), "use rent.contracts");
}

TEST(course_warns_of_a_saving_that_rests_on_rows_taking_turns) {
    CHECK(matches(warnings_of(CASE("daily-peak")),
                  "saving of \\$761k rests on rows taking turns.*loss of \\$102k.*`profile`"));
}

TEST(course_names_the_option_to_take_and_the_grant_that_was_lost) {
    page made = page_of(CASE("keep-or-refresh") PLANS, false);
    const char *course = string_at(made.summary, "advice/option");
    CHECK(matches(warnings_of(CASE("keep-or-refresh")),
                  "€1\\.3M of 'sell A100s' and 'grant' is lost.*`cash: true`"));
    CHECK(number_at(made.summary, text_of("outcomes/%s.cost/mean", course)) <
          number_at(made.summary, "outcomes/rent.cost/mean"));
    CHECK_CONTAINS(first_page(made), text_of("ake option '%s'", course));
    CHECK(!strstr(first_page(made), "What to do. Rent"));
    CHECK(!matches(made.words, "€(400k|400,000|1M|1,000,000)/month"));
}

// It loses 40,400, give or take the error of so few plans.
TEST(course_without_resale_takes_the_baselines_away_too) {
    CHECK(matches(page_of(CASE("baseline-owns") PLANS, false).words,
                  "Without resale in either option, owning loses \\$(3[89]|4[0-2])(\\.\\d)?k"));
}

TEST(course_is_not_to_sign_where_an_option_outside_the_gate_costs_half) {
    page made =
        page_of(CASE("starter") PLANS " --set gate.baseline=rent --set gpus.H100.rent_price=9 "
                                      "--set rent.reserved_discount=80% --set gate.ops_owner=Ops",
                false);
    CHECK_NEAR(number_at(made.summary, "outcomes/reserved.cost/mean") /
                   number_at(made.summary, "outcomes/own.cost/mean"),
               0.5, 0.1);
    CHECK(!strstr(made.words, "support signing"));
    CHECK(
        matches(first_page(made), "Do not sign yet.*Option 'reserved' costs .* [45]\\d% cheaper"));
}

TEST(course_for_idle_reserved_nodes_is_no_token_order) {
    json_t *found = json_from(buygate("optimize " CASE(
        "starter") " -n 1024 --json --set rent.term=reserved --set "
                   "'demand.research.utilization=20%% to 35%%' --set own.lead_months=0"));
    CHECK_EQUAL(number_at(found, "optimize/best/nodes/H100"), 0);
}

// These pass only with nodes at 2,660, at five times the rent, and at a utilization under 72%.
TEST(course_offers_no_value_that_nobody_could_negotiate) {
    static const char *const cases[][2] = {
        {SIMPLE " --set own.site_setup=550k", "node price at"},
        {SIMPLE " --set gpus.G.rent_price=0.5", "on-demand price at"},
        {SIMPLE " --set rent.term=reserved --set own.nodes.G=2 --set gpus.G.node_price=200k",
         "utilization at"}};
    static const char *const inputs[] = {"gpus.G.node_price", "rent-price", "utilization"};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        page made = page_of(cases[i][0], false);
        json_t *term = json_object_get(json_at(made.summary, "analyses/to_pass"), inputs[i]);
        CHECK_THAT(json_is_number(json_object_get(term, "value")), "%s passes nowhere", inputs[i]);
        CHECK_THAT(!strstr(made.words, cases[i][1]), "%s is offered", cases[i][1]);
    }
}

TEST(course_does_not_call_the_baseline_owning_when_the_candidate_buys_too) {
    const char *said =
        first_page(page_of(SIMPLE " --set 'options.small={like: own, set: {own.nodes.G: "
                                  "3}}' --set gate.candidate=small --set gate.baseline=own",
                           false));
    CHECK_CONTAINS(said, "than option 'own'");
}

// Renting costs 672,768. Without the site, four nodes cost 480,000 and eight 960,000.
#define DEAR_SITE                                                                                  \
    SIMPLE " --set 'options.dear={like: own, set: {own.site_setup: 1M}}' --set "                   \
           "gate.candidate=dear"

TEST(course_commits_to_no_rental_while_a_cheaper_purchase_is_untried) {
    CHECK_CONTAINS(
        first_page(page_of(DEAR_SITE, false)),
        "Put option 'own' to the gate before committing to anything else. If it fails, rent");
    CHECK(!strstr(first_page(page_of(DEAR_SITE " --set own.nodes.G=8", false)), "ption 'own'"));
}

TEST(course_with_no_nodes_has_nothing_to_refuse) {
    const char *said =
        first_page(page_of(SIMPLE " --set own.nodes.G=0 --set rent.reserved_discount=50%", false));
    CHECK_CONTAINS(said, "no purchase to sign");
    CHECK_CONTAINS(said, "where it ties against renting");
}

TEST(course_lists_every_order_and_keeps_the_existing_nodes_once) {
    json_t *summary = page_of(LAYERED " --set 'existing=[{name: a, nodes: 1}, {name: b, nodes: "
                                      "1}]' --set gate.min_ratio=1 --set rent.contracts=[]",
                              false)
                          .summary;
    CHECK_TEXT(string_at(summary, "advice/steps"),
               "keep the 2 G nodes that you own, order 3 G nodes now, place the later order when "
               "it is due and rent the rest by the hour");
}

// The mean saving is 672,768 - 4 * 168,100 = 368, far less than its error on 64 plans.
TEST(course_calls_a_saving_within_its_error_no_sure_saving) {
    const char *said =
        first_page(page_of(SIMPLE UNCERTAIN_RENT " -n 64 --set gpus.G.node_price=168.1k", false));
    CHECK(matches(said, "(saves|loses) \\$[1-9]\\S* on average over 12 months, which is within "
                        "sampling error of a tie"));
}
