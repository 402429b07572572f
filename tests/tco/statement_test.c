#include "generated.h"
#include "support/portfolios.h"
#include "tco/statement.h"

#include <stdlib.h>

// A node gives 5,840 GPU-hours a month, which cost 11,680 on demand.
static const char SCENARIO[] = "start: 2027-01\n"
                               "horizon_months: 30\n"
                               "gpus: {G: {node_price: 120000, rent_price: 2}}\n"
                               "demand: [{gpu: G, nodes: 1, months: 30, utilization: 100%}]\n"
                               "own: {availability: 100%, depreciation_months: 24}\n";
static const double RENT = 11680;

static double in_year(costed plan, const char *option, int year, bg_year_item item) {
    return bg_statement_of(account_of(plan, option), plan.scenario->months,
                           bg_year_at(plan.scenario, year))
        .items[item];
}

TEST(fiscal_years_start_in_the_month_given) {
    const bg_scenario *scenario = scenario_of(SCENARIO, "fiscal_year_start=April");
    CHECK_EQUAL(bg_year_count(scenario), 4);
    CHECK_TEXT(bg_year_name(scenario, 0).s, "Jan 2027 to Mar 2027");
    CHECK_TEXT(bg_year_name(scenario, 1).s, "Year to Mar 2028");
    CHECK_EQUAL(bg_year_at(scenario, 3).first, 27);
    CHECK_EQUAL(bg_year_at(scenario_of(SCENARIO, "fiscal_year_start=10; start=2027-12"), 0).end,
                10);
    CHECK_TEXT(bg_year_name(scenario_of(SCENARIO, NULL), 1).s, "2028");
    CHECK_CONTAINS(try_loading(SCENARIO, "fiscal_year_start=13").messages,
                   "Write it as April or 4");
    CHECK_CONTAINS(try_loading(strchr(SCENARIO, '\n') + 1, "fiscal_year_start=4").messages,
                   "needs the date of month 0");
}

TEST(a_purchase_is_capex_and_depreciation_where_rent_is_ebitda) {
    costed plan = cost_base(SCENARIO, "tax.rate=25%; own.residual_value=20%; own.resale=book; "
                                      "own.selling_cost=10%");
    CHECK_NEAR(in_year(plan, "rent", 0, BG_YEAR_EBITDA), -12 * RENT, 1e-6);
    CHECK_NEAR(in_year(plan, "rent", 2, BG_YEAR_TAX), 0.25 * 6 * RENT, 1e-6);
    CHECK_NEAR(in_year(plan, "own", 0, BG_YEAR_CAPEX), -120000, 1e-6);
    CHECK_NEAR(in_year(plan, "own", 0, BG_YEAR_EBITDA), 0, 1e-6);
    CHECK_NEAR(in_year(plan, "own", 1, BG_YEAR_DEPRECIATION), -48000, 1e-6);
    CHECK_NEAR(in_year(plan, "own", 1, BG_YEAR_TAX), 0.25 * 60000, 1e-6);
    CHECK_NEAR(in_year(plan, "own", 2, BG_YEAR_DEPRECIATION), 0, 1e-6);
    CHECK_NEAR(in_year(plan, "own", 2, BG_YEAR_SALES), 21600, 1e-6);
    CHECK_NEAR(in_year(plan, "own", 2, BG_YEAR_GAIN), -2400, 1e-6);
    CHECK_NEAR(in_year(plan, "own", 2, BG_YEAR_TAX), -0.25 * 21600, 1e-6);
    const bg_return found = bg_return_over(account_of(plan, "own"), account_of(plan, "rent"), 30);
    CHECK_NEAR(found.npv_before_tax, 30 * RENT - 120000 + 21600, 1e-6);
    CHECK_NEAR(found.npv, 0.75 * found.npv_before_tax, 1e-6);
}

TEST(a_loan_leaves_its_principal_as_a_commitment) {
    costed plan = cost_base(SCENARIO, "own.payment=financed; own.apr=12%; own.finance_months=36; "
                                      "own.down_payment=25%");
    const double payment = 90000 * 0.01 / (1 - pow(1.01, -36)),
                 owed = payment * (1 - pow(1.01, -24)) / 0.01;
    CHECK_NEAR(in_year(plan, "own", 0, BG_YEAR_COMMITMENTS), owed, 1e-6);
    CHECK_NEAR(in_year(plan, "own", 0, BG_YEAR_BORROWING), owed, 1e-6);
    CHECK_NEAR(in_year(plan, "own", 0, BG_YEAR_INTEREST), 90000 - owed - 12 * payment, 1e-6);
    CHECK_NEAR(in_year(plan, "own", 2, BG_YEAR_NET_CASH), -6 * payment, 1e-6);
    CHECK_NEAR(in_year(plan, "own", 2, BG_YEAR_COMMITMENTS), payment * (1 - pow(1.01, -6)) / 0.01,
               1e-6);
}

TEST(commitments_run_past_the_horizon) {
    costed plan =
        cost_base(SCENARIO, "rent.contracts=[{name: c, nodes: 1, months: 18, renew: true, "
                            "discount: 0, prepay: 25%}]");
    CHECK_NEAR(in_year(plan, "rent", 0, BG_YEAR_COMMITMENTS), 6 * 0.75 * RENT, 1e-6);
    CHECK_NEAR(in_year(plan, "rent", 0, BG_YEAR_OPERATING), -(18 * 0.25 + 12 * 0.75) * RENT, 1e-6);
    CHECK_NEAR(in_year(plan, "rent", 0, BG_YEAR_EBITDA), -12 * RENT, 1e-6);
    CHECK_NEAR(in_year(plan, "rent", 2, BG_YEAR_COMMITMENTS), 6 * RENT, 1e-6);

    plan = cost_base(SCENARIO, "own.payment=leased; own.lease_rate=3%; own.finance_months=30; "
                               "own.lead_months=2; rent.term=reserved; demand.row1.months=40");
    CHECK_NEAR(in_year(plan, "own", 0, BG_YEAR_COMMITMENTS), 20 * 3600, 1e-6);
    CHECK_NEAR(in_year(plan, "own", 2, BG_YEAR_COMMITMENTS), 2 * 3600, 1e-6);
    CHECK_NEAR(in_year(plan, "own", 0, BG_YEAR_CAPEX), 0, 1e-6);
    CHECK_NEAR(in_year(plan, "rent", 2, BG_YEAR_COMMITMENTS), 10 * RENT, 1e-6);
}

static void check_years(costed plan, size_t option) {
    const bg_account *account = &plan.ledger->accounts[option];
    const int *columns = plan.costing->outputs.of_option[option];
    double net = 0, sales = 0, profit = 0, expense = 0, size = 1e3;
    for (int i = 0; i < bg_year_count(plan.scenario); i++) {
        const bg_statement year =
            bg_statement_of(account, plan.scenario->months, bg_year_at(plan.scenario, i));
        const double *items = year.items;
        net += items[BG_YEAR_NET_CASH];
        profit += items[BG_YEAR_EBITDA] + items[BG_YEAR_DEPRECIATION] + items[BG_YEAR_INTEREST] +
                  items[BG_YEAR_GAIN] + items[BG_YEAR_TAX];
        size += fabs(items[BG_YEAR_OPERATING]) + fabs(items[BG_YEAR_CAPEX]);
        CHECK_THAT(items[BG_YEAR_COMMITMENTS] > -1e-9 * size, "%s", plan.scenario->name);
    }
    for (size_t i = 0; i < account->holding_count; i++)
        sales += account->holdings[i].sale.proceeds - account->holdings[i].sale.tax;
    for (int m = 0; m < plan.scenario->months; m++)
        expense += account->months[m].expense - account->months[m].lines[BG_LINE_CAPITAL];
    CHECK_NEAR(sales - net, plan.ledger->outputs[columns[BG_CASH_OUT]], 1e-9 * size);
    CHECK_NEAR(-profit, expense, 1e-9 * size);
}

// The model discounts each posting as it goes, and knows nothing of these flows.
TEST(the_flows_and_the_years_add_up_to_the_models_outcomes) {
    for (guint32 seed = 0; seed < RANDOM_PORTFOLIOS; seed++) {
        const char *text = until_test_ends(
            json_dumps((seed % 2 ? random_portfolio : random_portfolio_with_a_past)(seed), 0),
            free);
        costed plan = drawn_plan(text, "discount_rate=9%; own.cost_of_capital=0", seed);
        const bg_gate *gate = &plan.scenario->gate;
        const bg_account *ours = &plan.ledger->accounts[gate->candidate],
                         *theirs = &plan.ledger->accounts[gate->rivals[0]];
        g_autoptr(GArray) flows = bg_flows_gained(ours, theirs, plan.scenario->months);
        const bg_flow *first = (void *)flows->data;
        const double saving = outcome(plan, "saving"),
                     margin = 1e-8 * (1e3 + fabs(outcome(plan, "own.cost")) + fabs(saving));
        CHECK_NEAR(bg_present_value(first, flows->len, 0.09), saving, margin);
        CHECK_NEAR(bg_return_over(ours, theirs, plan.scenario->months).npv, saving, margin);
        check_years(plan, gate->candidate);
        check_years(plan, gate->rivals[0]);
    }
}

TEST(a_loan_already_taken_is_interest_and_repayment_and_not_ebitda) {
    costed plan =
        cost_base(SCENARIO, "extras=[{name: loan, for: all, amount: 1000, months: 18, "
                            "apr: 12%}, {name: lease, for: all, amount: 50, months: 40}]");
    const double repaid = 1000 * (pow(1.01, -6) - pow(1.01, -18)) / 0.01;
    CHECK_NEAR(in_year(plan, "rent", 0, BG_YEAR_BORROWING), -repaid, 1e-6);
    CHECK_NEAR(in_year(plan, "rent", 0, BG_YEAR_INTEREST), repaid - 12000, 1e-6);
    CHECK_NEAR(in_year(plan, "rent", 0, BG_YEAR_EBITDA), -12 * (RENT + 50), 1e-6);
    CHECK_NEAR(in_year(plan, "rent", 0, BG_YEAR_COMMITMENTS), 6 * 1000 + 28 * 50, 1e-6);
}
