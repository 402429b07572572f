// Orders, existing nodes and leases, against figures worked out by hand.
#include "plain.h"

TEST(an_owned_cost_is_right_however_dear_the_rent) {
    CHECK_OUTCOME(plain("gpus.X.rent_price=1e13"), "own.cost", 2 * NODE_PRICE);
    CHECK_OUTCOME(plain("gpus.X.rent_price=1e13; existing=[{name: old, nodes: 1}]; "
                        "own.orders=[{name: new, nodes: 1}]"),
                  "own.cost", NODE_PRICE);
}

// Ross, Westerfield and Jordan: 10,000 written off over five years, or five rents of 2,500.
TEST(the_textbook_lease_loses_1650_to_buying) {
    costed plan = plain(text_of(
        "horizon_months=60; demand.work.months=60; demand.work.nodes=1; gpus.X.node_price=10000; "
        "own.depreciation_months=60; tax.rate=34%%; gate.baseline=own; gate.candidate=lease; "
        "options.lease={like: own, set: {own.payment: leased, own.finance_months: 60, "
        "own.lease_rate: %.17g}}",
        2500.0 / 12 / 10000));
    CHECK_OUTCOME(plan, "own.cost", 10000 * (1 - 0.34));
    CHECK_OUTCOME(plan, "saving", -1650);
}

#define ONE_OLD_NODE "existing=[{name: old, nodes: 1}]; own.orders=[{name: new, nodes: 1}]"

// Under `rent` a reserved row leaves the existing node idle.
TEST(making_do_is_the_baseline_when_it_is_cheapest_but_not_in_a_tie) {
    costed plan = plain(ONE_OLD_NODE "; rent.term=reserved; rent.reserved_discount=10%");
    CHECK_TEXT(bg_baseline(plan.scenario)->name, "keep");
    CHECK_OUTCOME(plan, "rent.cost", 0.9 * 2 * 12 * NODE_RENT);
    CHECK_OUTCOME(plan, "saving", 12 * NODE_RENT - NODE_PRICE);

    costed tie = plain(ONE_OLD_NODE);
    CHECK_OUTCOME(tie, "keep.cost", outcome(tie, "rent.cost"));
    CHECK_TEXT(bg_baseline(tie.scenario)->name, "rent");
}

TEST(nodes_that_are_ordered_but_not_delivered_do_no_work_and_draw_no_power) {
    costed plan = plain("own.lead_months=6; own.electricity_per_kwh=0.1");
    const bg_account *account = account_of(plan, "own");
    CHECK_OUTCOME(plan, "own.cost", 2 * (NODE_PRICE + 6 * NODE_RENT + 6 * 730 * 10 * 0.1));
    CHECK_EQUAL(account->months[0].hours[BG_ON_BOUGHT], 0);
    CHECK_NEAR(bg_holding_utilization(account->holdings), 1, 1e-12);
}
