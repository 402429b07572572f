// Sizing, service, payment and sale of the fleet, on the model's edges.
#include "plain.h"

static double nodes_owned(const char *changes) {
    return scenario_of(PLAIN_SCENARIO, changes)->options[BG_LIKE_OWN].holdings[0].nodes;
}

static const char *two_rows(const char *first, const char *second) {
    return text_of("demand=[{gpu: X, utilization: 1, %s}, {gpu: X, utilization: 1, %s}]", first,
                   second);
}

TEST(the_fleet_is_sized_for_the_peak_while_it_serves) {
    const char *three = "nodes: 3, months: 6";
    CHECK_EQUAL(nodes_owned(two_rows(three, "nodes: 2, months: 6")), 3);
    CHECK_EQUAL(nodes_owned(two_rows(three, "nodes: 2, months: 6, start_month: 5.9999999999")), 3);
    CHECK_EQUAL(nodes_owned(two_rows(three, "nodes: 1.2, months: 6, start_month: 5.9")), 5);
    CHECK_EQUAL(nodes_owned(two_rows(three, "nodes: 9, months: 0, start_month: 2")), 3);
    CHECK_EQUAL(nodes_owned(two_rows(three, "nodes: 9, months: 6, start_month: 12")), 3);
    CHECK_EQUAL(
        nodes_owned(text_of("%s; own.lead_months=6", two_rows(three, "nodes: 2, months: 6"))), 2);
    CHECK_EQUAL(nodes_owned("demand.work.nodes=10; own.burst_share=70%"), 3);
    CHECK_EQUAL(
        nodes_owned("demand.work.nodes=10; demand.work.utilization=41%; demand.work.flexible=yes"),
        5);
    CHECK_EQUAL(nodes_owned("exit_month=0"), 2);
}

TEST(a_draw_never_resizes_the_fleet) {
    const char *uncertain = "demand.work.nodes={dist: uniform, min: 1, max: 3}";
    CHECK_OUTCOME(plain_drawn(uncertain, 2.75), "own.cost", 2 * NODE_PRICE + 0.75 * 12 * NODE_RENT);
    CHECK_OUTCOME(plain_drawn(uncertain, 1.25), "own.cost", 2 * NODE_PRICE);
    CHECK_OUTCOME(plain_drawn(uncertain, 1.25), "own.fleet_utilization", 0.625);
}

TEST(a_fractional_fleet_is_bought_and_used_in_proportion) {
    CHECK_OUTCOME(plain("own.nodes.X=1.5; own.hosting_per_kw_month=200"), "own.cost",
                  1.5 * (NODE_PRICE + 10 * 200 * 12) + 0.5 * 12 * NODE_RENT);
}

TEST(without_nodes_no_cost_of_owning_arises_and_rows_keep_their_term) {
    static const char *const reasons[] = {"own.nodes.X=0", "own.lead_months=12",
                                          "own.burst_share=100%", "gpus.X.rent_only=true"};
    for (size_t i = 0; i < G_N_ELEMENTS(reasons); i++)
        CHECK_OUTCOME(plain(text_of("%s; own.site_setup=5k; own.ops_labor_per_month=1k; "
                                    "rent.term=spot; rent.spot_discount=40%%; "
                                    "extras=[{name: lease, for: own, amount: 7k}]",
                                    reasons[i])),
                      "own.cost", 24 * NODE_RENT * 0.6);
}

TEST(overflow_is_rented_on_demand_whatever_the_term) {
    CHECK_OUTCOME(plain("rent.term=reserved; rent.reserved_discount=30%; own.lead_months=2.5; "
                        "own.availability=90%"),
                  "own.cost", 2 * NODE_PRICE + 2 * NODE_RENT * (2.5 + 0.1 * 9.5));
}

TEST(rows_take_turns_but_none_is_wider_than_the_fleet) {
    const char *narrow = "nodes: 2, months: 0.5",
               *same_time = "nodes: 2, months: 0.5, start_month: 0";
    CHECK_OUTCOME(plain(text_of("%s; own.nodes.X=2", two_rows(narrow, same_time))), "own.cost",
                  2 * NODE_PRICE);
    CHECK_OUTCOME(plain("demand.work.nodes=4; demand.work.months=0.5; own.nodes.X=2"), "own.cost",
                  2 * NODE_PRICE + NODE_RENT);
}

TEST(an_exit_by_the_order_month_cancels_the_order_and_what_follows_it) {
    costed plan =
        plain("own.order_month=3; exit_month=3; own.buildout_labor=9k; own.site_setup=5k; "
              "own.residual_value=50%; own.payment=financed; own.apr=9%; "
              "extras=[{name: before, for: own, amount: 700, month: 2, months: 4}, "
              "{name: after, for: own, amount: 9k, month: 3}]");
    CHECK_OUTCOME(plan, "own.cost", 6 * NODE_RENT + 4 * 700);
    CHECK_OUTCOME(plan, "own.resale", 0);
    CHECK_OUTCOME(plan, "own.fleet_utilization", 0);
    CHECK_EQUAL(plan.ledger->gate_values[BG_CAPEX_LINE], 0);
}

TEST(an_exit_before_delivery_sells_the_fleet_as_new) {
    const char *early =
        "own.lead_months=4; exit_month=2.5; own.sales_tax=10%; own.selling_cost=20%; "
        "own.ops_labor_per_month=1k; discount_rate=12%";
    double weight = 0.8 * pow(1.12, -2.5 / 12);
    CHECK_OUTCOME(plain(text_of("%s; own.residual_value=30%%", early)), "own.resale",
                  2 * NODE_PRICE * weight);
    CHECK_OUTCOME(plain(text_of("%s; own.resale=book", early)), "own.resale",
                  2.2 * NODE_PRICE * weight);
    CHECK_OUTCOME(plain(early), "own.resale", 0);
    CHECK_EQUAL(account_of(plain(early), "own")->lines[BG_LINE_LABOR], 0);
}

TEST(a_retired_fleet_is_sold_at_its_residual_value_and_the_work_is_rented) {
    CHECK_OUTCOME(
        plain("own.end_of_life=retire; own.depreciation_months=8.5; own.residual_value=30%"),
        "own.cost", 2 * NODE_PRICE * 0.7 + 2 * 3.5 * NODE_RENT);
    CHECK_OUTCOME(plain("own.useful_life_months=8; own.residual_value=25%"), "own.resale",
                  2 * NODE_PRICE * 0.125);
}

TEST(a_loan_runs_on_after_an_exit_and_its_balance_is_charged_at_the_horizon) {
    costed plan = plain("exit_month=5; own.payment=financed; own.apr=12%; own.finance_months=30; "
                        "own.down_payment=25%");
    double borrowed = 1.5 * NODE_PRICE, payment = borrowed * 0.01 / (1 - pow(1.01, -30));
    double paid = 0.5 * NODE_PRICE + 12 * payment;
    CHECK_OUTCOME(plan, "own.cash_out", paid);
    CHECK_OUTCOME(plan, "own.cost", paid + payment * (1 - pow(1.01, -18)) / 0.01);
    CHECK_OUTCOME(plain("own.payment=financed; own.apr=0; own.finance_months=48"), "own.cash_out",
                  2 * NODE_PRICE / 4);
}

TEST(running_costs_follow_service_load_and_warranty) {
    const double *lines =
        account_of(plain("own.lead_months=1.5; demand.work.utilization=60%; own.pue=1.4; "
                         "own.electricity_per_kwh=0.11; own.support=3%; own.warranty_months=4; "
                         "own.support_after_warranty=9%; own.cost_of_capital=6%"),
                   "own")
            ->lines;
    CHECK_NEAR(lines[BG_LINE_POWER], 20 * 1.4 * 0.11 * 730 * 10.5 * (0.3 + 0.7 * 0.6), 1e-6);
    CHECK_NEAR(lines[BG_LINE_SUPPORT], 2 * NODE_PRICE / 12 * (0.03 * 4 + 0.09 * 6.5), 1e-6);
    CHECK_NEAR(lines[BG_LINE_CAPITAL], 2 * NODE_PRICE * 0.06, 1e-6);
}

TEST(moved_work_is_scaled_before_its_nodes_are_planned_and_loses_its_own_price) {
    costed plan = plain("demand.work.price=1; options.buy={like: own, gpu: Y}; "
                        "options.hire={like: rent, gpu: Y}");
    // Sixteen X are 6.4 Y, which is 1.6 nodes of four.
    CHECK_OUTCOME(plan, "buy.cost", 2 * 70000);
    CHECK_OUTCOME(plan, "buy.fleet_utilization", 0.8);
    CHECK_OUTCOME(plan, "hire.cost", 6.4 * 730 * 12 * 7.3);
    CHECK_OUTCOME(plan, "hire.cost_per_h100_hour", 7.3 / 2.5);
}
