// The ratio, payback and runway, and how options are ranked.
#include "plain.h"

TEST(the_ratio_leaves_out_what_both_sides_pay) {
    double bare = 12 * NODE_RENT / NODE_PRICE;
    CHECK_OUTCOME(plain(NULL), "ratio", bare);
    CHECK_OUTCOME(plain("storage={hot_tb: 100, hot_per_tb_month: 70}; "
                        "demand=[{gpu: X, nodes: 2, months: 12, utilization: 1, sourcing: own}, "
                        "{gpu: X, nodes: 9, months: 5, utilization: 1, start_month: 1}]"),
                  "ratio", bare);
}

TEST(a_ratio_with_no_stake_is_undefined_and_fails_its_line) {
    static const char *const reasons[] = {"exit_month=0", "gpus.X.node_price=0"};
    for (size_t i = 0; i < G_N_ELEMENTS(reasons); i++) {
        costed plan = plain(text_of("gate.min_ratio=0; %s", reasons[i]));
        CHECK(isnan(outcome(plan, "ratio")));
        CHECK_EQUAL(plan.ledger->outputs[plan.costing->outputs.against[0].holds[BG_RATIO_LINE]], 0);
    }
}

TEST(payback_is_for_good_and_counts_what_is_owed) {
    CHECK_EQUAL(outcome(plain(NULL), "payback_month"), ceil(NODE_PRICE / NODE_RENT));
    CHECK_EQUAL(outcome(plain("own.payment=financed; own.apr=0"), "payback_month"), 5);
    CHECK_EQUAL(outcome(plain("own.order_month=3"), "payback_month"), 8);
    CHECK_EQUAL(
        outcome(plain("extras=[{name: a, for: own, amount: 150k, month: 7}]"), "payback_month"), 9);
    CHECK_EQUAL(outcome(plain("demand.work.utilization=30%"), "payback_month"), INFINITY);
    CHECK_EQUAL(outcome(plain("own.nodes.X=0"), "payback_month"), 1);
}

TEST(a_vast_bill_in_later_years_does_not_hasten_the_payback) {
    const double growth = pow(3.5, 1.0 / 12);
    CHECK_EQUAL(outcome(plain("rent.price_trend=250%; demand.work.months=180; horizon_months=180"),
                        "payback_month"),
                ceil(log(1 + NODE_PRICE / NODE_RENT * (growth - 1)) / log(growth)));
}

TEST(rent_that_credits_cover_leaves_nothing_behind) {
    // The two options pay nothing until the credits end, and the reservation is cheaper after.
    for (int months = 3; months <= 12; months++) {
        costed plan = plain(
            text_of("rent={price_trend: 7%%, reserved_discount: 23%%}; demand.work.nodes=317; "
                    "extras=[{name: a, for: rent, amount: -90M, months: %d}]; gate.candidate=b; "
                    "options.b={like: rent, set: {rent.term: reserved}}",
                    months));
        CHECK_EQUAL(outcome(plan, "payback_month"), 1);
        CHECK_EQUAL(outcome(plan, "b.cost") == 0, months == 12);
        CHECK_EQUAL(outcome(plan, "b.cash_out") == 0, months == 12);
    }
}

static double runway(const char *changes) {
    return outcome(plain(text_of("company={cash: 225k, burn_per_month: 10k}; %s", changes)),
                   "own.runway_months");
}

TEST(runway_is_the_first_month_that_ends_short) {
    // The purchase leaves 45k.
    CHECK_EQUAL(runway("company.raise=0"), 4);
    CHECK_EQUAL(runway("company.cash=220k"), 4);
    CHECK_EQUAL(runway("company.cash=100k"), 0);
    CHECK_EQUAL(runway("company.raise=30k; company.raise_month=4"), 7);
    CHECK_EQUAL(runway("company.raise=9M; company.raise_month=4.5"), 4);
    CHECK_EQUAL(runway("company.burn_per_month=-1k"), INFINITY);
}

TEST(resale_lengthens_the_runway_only_before_the_horizon) {
    CHECK_EQUAL(runway("own.residual_value=100%; exit_month=5"), INFINITY);
    CHECK_EQUAL(runway("own.residual_value=100%; exit_month=5.1"), 4);
    CHECK_EQUAL(runway("own.residual_value=100%; company.cash=295k"), 11);
}

#define THREE_ROWS                                                                                 \
    "demand=[{gpu: X, nodes: 1.7, months: 12, utilization: 61%, sourcing: own}, "                  \
    "{gpu: X, nodes: 3.1, months: 7, utilization: 83%, start_month: 0}, "                          \
    "{gpu: Y, nodes: 0.3, months: 9, utilization: 37%, start_month: 0}]; "

TEST(options_that_do_the_same_thing_tie_exactly) {
    // With the order cancelled, `mixed` rents what `rent` does, but adds it up in another order.
    const bg_scenario *scenario = scenario_of(
        PLAIN_SCENARIO, THREE_ROWS "own.order_month=9; exit_month={dist: uniform, min: 0, max: 9}");
    for (int step = 1; step < 60; step++) {
        costed plan = cost_plan(scenario, (double[]){0.143 * step});
        const bg_outputs *outputs = &plan.costing->outputs;
        CHECK_EQUAL(outcome(plan, "saving"), 0);
        CHECK_EQUAL(plan.ledger->outputs[outputs->against[0].cheaper], 0);
        CHECK_EQUAL(plan.ledger->outputs[outputs->of_option[BG_LIKE_RENT][BG_CHEAPEST]], 1.0 / 3);
    }
}

static const char *baseline(const char *changes) {
    return bg_baseline(scenario_of(PLAIN_SCENARIO, changes))->name;
}

TEST(the_baseline_is_the_cheapest_way_to_rent_and_ties_go_to_the_earlier) {
    const char *options = "options={b: {like: rent, set: {rent.term: reserved}}, "
                          "a: {like: rent, set: {rent.term: spot}}}; ";
    CHECK_TEXT(baseline(text_of("%srent.spot_discount=0", options)), "rent");
    CHECK_TEXT(baseline(text_of("%srent.spot_discount=9%%", options)), "a");
    CHECK_TEXT(baseline(text_of("%srent={spot_discount: 9%%, reserved_discount: 9%%}", options)),
               "b");
    CHECK_TEXT(baseline(text_of("%srent.spot_discount=9%%; gate.baseline=b", options)), "b");
    CHECK_TEXT(baseline("own.nodes.X=0; gate.candidate=rent"), "own");
    CHECK_CONTAINS(try_loading(PLAIN_SCENARIO, "gate.candidate=rent").messages,
                   "no other way to rent");
}
