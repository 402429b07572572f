// Terms, the price path, credits and cloud overhead.
#include "plain.h"

#define RESERVED "rent.term=reserved; rent.reserved_discount=0.25; "
static const double RESERVED_RENT = 0.75 * NODE_RENT;

TEST(a_reservation_is_whole_nodes_used_or_not) {
    CHECK_OUTCOME(plain(RESERVED "demand.work.nodes=1.2; demand.work.utilization=10%"), "rent.cost",
                  2 * 12 * RESERVED_RENT);
    CHECK_OUTCOME(plain(RESERVED "demand.work.nodes=2.0000000001"), "rent.cost_per_gpu_hour",
                  0.75 * 3.17);
}

TEST(work_outside_the_reserved_window_or_width_is_rented_on_demand) {
    CHECK_OUTCOME(plain_drawn(RESERVED "demand.work.months={dist: uniform, min: 4, max: 8}", 7.5),
                  "rent.cost", 2 * (6 * RESERVED_RENT + 1.5 * NODE_RENT));
    CHECK_OUTCOME(plain_drawn(RESERVED "demand.work.nodes={dist: uniform, min: 1, max: 3}", 2.5),
                  "rent.cost", 12 * (2 * RESERVED_RENT + 0.5 * NODE_RENT));
}

TEST(a_reserved_price_is_locked_at_its_start_and_at_each_renewal) {
    const char *late = RESERVED "rent.price_trend=-20%; demand.work.start_month=2.5";
    CHECK_OUTCOME(plain(late), "rent.cost", 2 * RESERVED_RENT * 9.5 * pow(0.8, 2.0 / 12));
    CHECK_OUTCOME(plain(text_of("%s; rent.reprice_months=4", late)), "rent.cost",
                  2 * RESERVED_RENT *
                      (3.5 * pow(0.8, 2.0 / 12) + 4 * pow(0.8, 0.5) + 2 * pow(0.8, 10.0 / 12)));
}

TEST(after_an_exit_a_reservation_runs_on_but_is_not_signed_or_renewed) {
    CHECK_OUTCOME(plain(RESERVED "exit_month=1"), "rent.cost", 2 * 12 * RESERVED_RENT);
    CHECK_OUTCOME(plain(RESERVED "rent.reprice_months=4; exit_month=4"), "rent.cost",
                  2 * 4 * RESERVED_RENT);
    CHECK_OUTCOME(plain(RESERVED "rent.reprice_months=4; exit_month=4.1"), "rent.cost",
                  2 * 8 * RESERVED_RENT);
    CHECK_OUTCOME(plain(RESERVED "demand.work.start_month=3.5; exit_month=3.25"), "rent.cost", 0);
}

TEST(spot_redoes_interrupted_work) {
    CHECK_OUTCOME(plain("rent.term=spot; rent.spot_discount=60%; rent.spot_waste=15%"), "rent.cost",
                  24 * NODE_RENT * 0.4 * 1.15);
}

TEST(the_price_path_is_straight_between_shocks) {
    const bg_scenario *scenario = scenario_of(
        PLAIN_SCENARIO, "horizon_months=9; rent.price_volatility=30%; rent.price_trend=7%");
    const double shocks[] = {1.3, -0.4};
    REQUIRE(scenario->space.count == 2);
    CHECK_TEXT(scenario->space.inputs[1].name, "rent.price_shock.2");
    const bg_account *rent = account_of(cost_plan(scenario, shocks), "rent");
    for (int m = 0; m < 9; m++) {
        double walk = sqrt(0.5) * (shocks[0] * fmin(m, 6) + shocks[1] * fmax(m - 6, 0)) / 6;
        CHECK_RELATIVE(rent->months[m].cash, 2 * NODE_RENT * pow(1.07, m / 12.0) * exp(0.3 * walk),
                       1e-12);
    }
}

TEST(credits_together_never_exceed_the_months_rent) {
    costed plan = plain("demand.work.months=3; storage={hot_tb: 10, hot_per_tb_month: 70}; "
                        "extras=[{name: a, for: rent, amount: -30k, months: 12}, "
                        "{name: b, for: rent, amount: -30k, months: 2}, "
                        "{name: c, for: own, amount: -30k, months: 12}]");
    CHECK_OUTCOME(plan, "rent.cost", 2 * NODE_RENT - 30000 + 12 * 700);
    CHECK_OUTCOME(plan, "own.cost", 2 * NODE_PRICE + 12 * 700);
}

TEST(cloud_overhead_is_paid_in_the_share_that_is_rented) {
    costed plan = plain("rent.ops_labor_per_month=1700; demand.work.months=8; own.nodes.X=1.5");
    CHECK_NEAR(account_of(plan, "rent")->lines[BG_LINE_OVERHEAD], 8 * 1700, 1e-6);
    CHECK_NEAR(account_of(plan, "own")->lines[BG_LINE_OVERHEAD], 8 * 1700 / 4.0, 1e-6);
}

TEST(rows_of_no_length_or_width_cost_nothing) {
    static const char *const empty[] = {"months=0", "nodes=0", "start_month=12"};
    for (size_t i = 0; i < G_N_ELEMENTS(empty); i++) {
        costed plan =
            plain(text_of(RESERVED "rent.ops_labor_per_month=1700; demand.work.%s", empty[i]));
        CHECK_OUTCOME(plan, "rent.cost", 0);
        CHECK_OUTCOME(plan, "own.cost", 0);
        CHECK(isnan(outcome(plan, "rent.cost_per_gpu_hour")));
    }
}

TEST(a_row_follows_the_drawn_end_of_the_row_above) {
    costed plan = plain_drawn("demand=[{gpu: X, nodes: 0, utilization: 1, months: 2 to 9}, "
                              "{gpu: X, nodes: 1, utilization: 1, months: 6}]",
                              8.25);
    CHECK_OUTCOME(plan, "rent.cost", 3.75 * NODE_RENT);
}

TEST(storage_and_the_cpu_bill_stop_at_the_exit) {
    const double *lines =
        account_of(plain("gpus.X.peak_tflops=989; exit_month=3; storage={object_tb: 10, "
                         "object_per_tb_month: 17}; "
                         "demand=[{kind: preprocessing, gpu: X, hours: 90k, cameras: 2, fps: 5, "
                         "params_b: 1, tokens_per_frame: 256, days: 365}]"),
                   "own")
            ->lines;
    CHECK_NEAR(lines[BG_LINE_STORAGE], 3 * 170, 1e-6);
    CHECK_NEAR(lines[BG_LINE_CPU], 180000 * 0.3 * 0.05 / 4, 1e-6);
}

// An analysis may hold a shared input where no draw would be.
TEST(a_field_made_from_a_shared_input_stays_in_its_range) {
    const char *shared = "uncertain={x: {dist: uniform, min: 0, max: 0.4}}; demand.work.";
    CHECK_OUTCOME(plain_drawn(text_of("%sstart_month={use: x, plus: 2}", shared), -7), "rent.cost",
                  12 * 2 * NODE_RENT);
    CHECK_OUTCOME(plain_drawn(text_of("%sutilization={use: x, plus: 0.5}", shared), 3), "rent.cost",
                  12 * 2 * NODE_RENT);
}
