// The bands and the rules, against closed forms and against the run's own plans.
#include "review/review.h"
#include "reviewing.h"

#define WANDERING                                                                                  \
    "horizon_months: 24\ngpus: {G: {node_price: 180k to 230k, rent_price: 2.8 to 3.9}}\n"          \
    "demand: [{name: work, gpu: G, nodes: 20, months: 24, utilization: 55% to 85%,\n"              \
    "          growth: 10% to 60%, volatility: 30%}]\n"                                            \
    "rent: {price_trend: -25% to 10%, price_volatility: 25%,\n"                                    \
    "       contracts: [{name: yearly, renew: true, cover: 110%, discount: 20%}]}\n"               \
    "own: {lead_months: 1 to 4, orders: [{name: first, nodes: 6},\n"                               \
    "      {name: second, month: 12, cover: 80%, if_rent_above: 85%}]}\n"

static bg_review *review_of(const char *actuals) {
    g_autoptr(bg_diag) diag = bg_diag_create();
    const bg_review_request request = {
        scratch_path("run"), "own", {.file = scratch_file("actuals.csv", actuals)}, 1};
    bg_review *review = bg_review_open(&request, diag);
    REQUIRE(review);
    return review;
}

// Plans that the bands were not made from, as `explain` gives them.
TEST(eight_in_ten_of_a_runs_own_plans_fall_within_the_band_and_sign_what_the_rules_say) {
    enum { PLANS = 40, MONTHS = 12 };
    scratch_file("run.yaml", WANDERING);
    REQUIRE(buygate("run run.yaml -n 8192 --no-report --store none -o run").status == 0);
    double within[BG_ACTUAL_COUNT] = {0};
    int fired = 0;
    for (int plan = 0; plan < PLANS; plan++) {
        json_t *json = json_from(buygate("explain run --plan %d --json", 4096 + 32 * plan));
        const bg_scenario *scenario = scenario_of(WANDERING, NULL);
        double inputs[32];
        for (size_t i = 0; i < scenario->space.count; i++)
            inputs[i] = number_at(json, text_of("inputs/%s", scenario->space.inputs[i].name));
        const bg_account *own = account_of(cost_plan(scenario, inputs), "own");
        const double rent = number_at(json, "inputs/gpus.G.rent_price");
        g_autoptr(bg_review) review =
            review_of(text_of("%s12,,,%s\n", actuals_of(own, MONTHS, rent),
                              bg_exact(rent * own->months[MONTHS].rent_index).s));
        for (bg_actual which = 0; which < BG_ACTUAL_COUNT; which++)
            for (int m = 0; m < MONTHS; m++)
                within[which] += review->forecast.tracks[which].months[m].standing == BG_HOLDS;
        REQUIRE(review->later_count == 2 && review->actuals.today == MONTHS);
        for (size_t i = 0; i < 2; i++) {
            CHECK(review->later[i].settled);
            CHECK_EQUAL(review->later[i].nodes, own->holdings[2 + i].nodes);
        }
        fired += review->later[0].nodes > 0;
    }
    for (bg_actual which = 0; which < BG_ACTUAL_COUNT; which++)
        CHECK_NEAR(within[which] / (PLANS * MONTHS), 0.8, 0.08);
    CHECK(fired > PLANS / 5 && fired < PLANS * 4 / 5);
}

TEST(bands_and_ranks_are_those_of_the_distribution) {
    scratch_file("run.yaml", STEADY "rent: {price_volatility: 20%}\n");
    REQUIRE(buygate("run run.yaml -n 100 --no-report -o run --set "
                    "'demand.work.utilization={dist: uniform, min: 50%%, max: 100%%}'")
                .status == 0);
    const double all_hours = 4 * 8 * 730, one_sd_up = 3.17 * exp(0.2);
    json_t *json = reviewed(text_of("month,gpu_hours,rent_price\n11,%f,\n12,%f,%f\n",
                                    0.535 * all_hours, 0.535 * all_hours, one_sd_up),
                            "--option rent");
    CHECK_RELATIVE(number_at(json, "gpu_hours/months/3/p10/value"), 0.55 * all_hours, 2e-3);
    CHECK_RELATIVE(number_at(json, "gpu_hours/months/3/p90/value"), 0.95 * all_hours, 2e-3);
    CHECK_NEAR(number_at(json, "gpu_hours/overall/rank/value"), 0.07, 0.003);
    CHECK_TEXT(string_at(json, "gpu_hours/standing"), "doubtful");
    CHECK_TEXT(string_at(json, "gpu_hours/rests_on/0/input"), "demand.work.utilization");
    CHECK_NEAR(number_at(json, "gpu_hours/rests_on/0/closest/0"), 0.525, 0.003);
    CHECK_NEAR(number_at(json, "rent_price/months/12/rank/value"), 0.8413, 0.01);
    CHECK_TEXT(string_at(json, "rent_price/standing"), "holds");
    CHECK_TEXT(string_at(json, "cash/standing"), "not given");

    json = reviewed("month,rent_price\n12,1.9\n", "--option rent");
    CHECK_TEXT(string_at(json, "rent_price/standing"), "broken");
    CHECK_CONTAINS(string_at(json, "rent_price/finding"), "rent.price_volatility");
}

TEST(a_rule_is_worked_out_from_the_load_and_rent_that_were_seen) {
    store_run(STEADY "own: {orders: [{name: first, nodes: 2},\n"
                     "  {name: second, month: 6, cover: 100%, if_rent_above: 90%}]}\n");
    const char *twice = "month,gpu_hours,rent_price\n3,35040,\n4,35040,\n5,35040,";
    json_t *rule = json_at(reviewed(text_of("%s3\n", twice), "--option own"), "later/0");
    CHECK_EQUAL(number_at(rule, "nodes"), 2 * 3 - 2);
    CHECK_EQUAL(number_at(rule, "base_nodes"), 3 - 2);
    CHECK_CONTAINS(unwrapped(buygate("review run actuals.csv --option own -o out").out),
                   "due now: the rule fires for 4 G nodes");
    CHECK_CONTAINS(read_text(scratch_path("out/charts/review-gpu-hours.svg")), "0 of 3 months");

    CHECK_EQUAL(number_at(reviewed(text_of("%s2.8\n", twice), "--option own"), "later/0/nodes"), 0);
    rule = json_at(reviewed("month,gpu_hours\n2,35040\n", "--option own"), "later/0");
    CHECK(number_at(rule, "nodes") == 4 && json_is_false(json_at(rule, "settled")));
}

TEST(the_option_followed_is_the_one_advised_unless_it_is_named) {
    store_run(STEADY "own: {hosting_per_kw_month: 5000}\n"
                     "options: {yearly: {like: rent, set: {rent.contracts: [{name: c, nodes: 4, "
                     "months: 24, discount: 50%}]}}}\n");
    json_t *json = reviewed(text_of("month,cash\n0,%f\n", 4 * 8 * 730 * 3.17 / 2), "");
    CHECK_TEXT(string_at(json, "option"), "yearly");
    CHECK_TEXT(string_at(json, "cash/standing"), "holds");
    json = json_from(buygate("review run actuals.csv --json --option rent"));
    CHECK_TEXT(string_at(json, "cash/standing"), "broken");
    CHECK_CONTAINS(buygate("review run actuals.csv --option yealy").err, "Did you mean 'yearly'?");
}

TEST(released_runs_can_be_reviewed_and_moved_on) {
    static const char *const runs[] = {"one-node", "reference", "robotics-lab", "simple"};
    scratch_file("actuals.csv", "month,rent_price\n5,3.5\n");
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        const ran result =
            shell("mkdir -p run && cp '" TEST_DATA "version-1/%s.h5' run/results.h5 && "
                  "\"$BUYGATE\" review run actuals.csv --option own --write new.yaml "
                  "--force && \"$BUYGATE\" cost new.yaml",
                  runs[i]);
        CHECK_THAT(result.status == 0, "%s: %s", runs[i], result.err);
        CHECK_CONTAINS(result.out, "Existing '");
    }
}
