// If all went to plan, moving on changes nothing about the months that are left.
#include "reviewing.h"
#include "support/portfolios.h"

#include <stdlib.h>

#define COMMON                                                                                     \
    "start: 2027-01\nhorizon_months: 36\ndiscount_rate: 9%\n"                                      \
    "gpus: {G: {node_price: 213k, rent_price: 3.17, node_kw: 8}}\n"                                \
    "demand:\n"                                                                                    \
    "  - {name: work, gpu: G, nodes: 7, months: 33.5, utilization: 71%, growth: 23%}  # ours\n"    \
    "  - {kind: job, gpu: G, start_month: 1, gpu_hours: 9000, days: 40}\n"                         \
    "  - {kind: job, gpu: G, gpu_hours: 70000, days: 400}\n"                                       \
    "  - {name: last, kind: job, gpu: G, gpu_hours: 5000, days: 50}\n"                             \
    "rent: {price_trend: -11%, ops_labor_per_month: 3100, reserved_discount: 17%}\n"               \
    "own: {lead_months: 2.3, fabric_per_node: 19k, site_setup: 31k, sales_tax: 7%, support: 3%,\n" \
    "      hosting_per_kw_month: 170, electricity_per_kwh: 0.13, ops_labor_per_month: 7k,\n"       \
    "      inflation: 4%, residual_value: 27%, selling_cost: 9%, node_price_trend: -13%}\n"        \
    "tax: {rate: 21%, depreciation: macrs-5}\n"                                                    \
    "extras:\n"                                                                                    \
    "  - {name: insurance, for: own, amount: 1300, months: 30}\n"                                  \
    "  - {name: grant, for: own, amount: -90k, month: 14, cash: true}\n"                           \
    "  - {name: credits, for: rent, amount: -5k, month: 2, months: 12}\n"

static void check_same_cash(const char *label, const bg_account *before, const bg_account *after,
                            int today, int months) {
    for (int m = today; m < months; m++) {
        const bg_month_account *was = &before->months[m], *now = &after->months[m - today];
        const double size = fabs(was->cash) + 10 * was->used_hours + 1e5;
        if (!CHECK_THAT(fabs(now->cash - was->cash) <= 2e-6 * size &&
                            fabs(now->used_hours - was->used_hours) <= 2e-6 * size,
                        "%s: month %d has %.2f for %.1f hours, not %.2f for %.1f", label, m,
                        now->cash, now->used_hours, was->cash, was->used_hours))
            return;
    }
}

// What the months from `today` on cost, as seen from then, with every sale.
static double cost_from(const bg_account *plan, int today, int months) {
    double cost = 0;
    for (int m = today; m < months; m++)
        cost += plan->months[m].cash + plan->months[m].lines[BG_LINE_RESALE] +
                plan->months[m].lines[BG_LINE_EXISTING_RESALE];
    return cost;
}

static const char *moved_on(costed plan, const char *followed, int today) {
    const bg_option *option = bg_option_named(plan.scenario, followed);
    reviewed(actuals_of(account_of(plan, followed), today,
                        plan.scenario->values[option->rows[0].price].number),
             text_of("--option %s --write today.yaml --force", followed));
    return read_text(scratch_path("today.yaml"));
}

// `changes` are for the text of the first scenario, and `carries_on` is the option of the second
// that does as `followed` would have.
static void check_carried(const char *more, const char *changes, const char *followed, int today,
                          const char *carries_on) {
    scratch_file("run.yaml", text_of("%s%s", COMMON, more));
    const char *flags = "";
    g_auto(GStrv) list = g_strsplit(changes, "; ", -1);
    for (char **change = list; *change; change++)
        flags = text_of("%s --set '%s'", flags, *change);
    REQUIRE(buygate("run run.yaml -n 64 --no-report --force -o run%s", flags).status == 0);
    const costed before = cost_base(text_of("%s%s", COMMON, more), changes);
    const char *text = moved_on(before, followed, today);
    const costed after = cost_base(text, NULL);
    const bg_account *was = account_of(before, followed), *now = account_of(after, carries_on);
    CHECK_EQUAL(after.scenario->months, 36 - today);
    CHECK_EQUAL(after.scenario->start, before.scenario->start + today);
    CHECK_CONTAINS(text, "# ours");
    check_same_cash(text_of("%s after %d", changes, today), was, now, today, 36);
    CHECK_RELATIVE(cost_from(now, 0, 36 - today), cost_from(was, today, 36), 1e-5);
}

TEST(an_order_is_carried_however_it_is_paid_and_whether_or_not_it_has_come) {
    static const char *const payments[] = {
        "own.payment=cash",
        "own.payment=financed; own.apr=11%; own.down_payment=20%; own.finance_months=27",
        "own.payment=financed; own.apr=0%; own.finance_months=5; tax.depreciation=immediate",
        "own.payment=leased; own.lease_rate=3.1%; own.finance_months=24",
        "own.end_of_life=retire; own.useful_life_months=20.5; tax.depreciation=straight-line",
        "own.inflation=0%; own.warranty_months=12; own.support_after_warranty=8%; own.resale=book"};
    for (size_t i = 0; i < G_N_ELEMENTS(payments); i++)
        for (int today = 2; today <= 7; today += 5)
            check_carried("", text_of("own.nodes.G=5; %s", payments[i]), "own", today, "keep");
}

TEST(a_later_order_and_renewals_go_on_by_the_same_rules) {
    static const char portfolio[] =
        "own.orders=[{name: first, nodes: 3, payment: financed, apr: 8%, finance_months: 24}, "
        "{name: second, month: 12, cover: 90%, if_rent_above: 85%}]; "
        "rent.contracts=[{name: bridge, nodes: 1, months: 8, price: 2.9}, "
        "{name: yearly, cover: 95%, renew: true, discount: 19%, prepay: 30%}]; "
        "existing=[{name: old, nodes: 1, value: 50k, support_per_node_month: 300, sell_month: 10}]";
    check_carried("", portfolio, "own", 6, "own");
    check_carried("", portfolio, "own", 12, "own");
    check_carried("", portfolio, "own", 18, "keep");
    check_carried("", portfolio, "rent", 6, "rent");
    check_carried("", portfolio, "rent", 17, "rent");
}

TEST(what_one_option_signed_is_carried_with_its_own_terms) {
    static const char options[] =
        "options:\n"
        "  long: {like: rent, set: {rent.contracts: [{name: two, nodes: 4, months: 24, price: 2.2,"
        " prepay: 100%}]}}\n"
        "  wait: {like: own, set: {own.order_month: 9, own.hosting_per_kw_month: 90}}\n";
    check_carried(options, "own.nodes.G=5", "long", 6, "rent");
    check_carried(options, "own.nodes.G=5; extras=[]", "wait", 6, "wait");
}

TEST(a_reservation_is_carried_as_a_contract) {
    store_run(STEADY "rent: {term: reserved, reserved_discount: 20%, price_trend: -30%}\n");
    reviewed("month,gpu_hours\n4,17520\n", "--option rent --write today.yaml");
    const costed after = cost_base(read_text(scratch_path("today.yaml")), NULL);
    for (size_t option = 0; option < after.scenario->option_count; option++)
        CHECK_RELATIVE(after.ledger->accounts[option].lines[BG_LINE_CONTRACTS],
                       19 * 4 * 8 * 730 * 3.17 * 0.8, 1e-9);
    CHECK_RELATIVE(outcome(after, "rent.cost"), 19 * 4 * 8 * 730 * 3.17 * 0.8, 1e-9);
}

TEST(a_scenario_that_was_moved_on_can_be_moved_on_again) {
    const char *first = text_of("%sexisting: []\n", COMMON);
    const char *changes =
        "own.orders=[{name: first, nodes: 4, payment: financed, apr: 8%}]; "
        "rent.contracts=[{name: c, nodes: 1, months: 20, price: 2.9, prepay: 40%}]";
    check_carried("existing: []\n", changes, "own", 5, "keep");
    const char *second = read_text(scratch_path("today.yaml"));
    store_run(second);
    const char *third = moved_on(cost_base(second, NULL), "keep", 8);
    check_same_cash("twice", account_of(cost_base(first, changes), "own"),
                    account_of(cost_base(third, NULL), "keep"), 13, 36);
    CHECK(!strstr(third, "Moved on by 5"));
}

TEST(what_is_sunk_cannot_sway_the_new_decision) {
    static const char *const sunk[] = {"node_price: 200k", "node_price: 470k",
                                       "node_price: 470k, payment: financed, apr: 19%"};
    double first[3] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(sunk); i++) {
        store_run(
            text_of("%sown: {residual_value: 30%%, orders: [{name: a, nodes: 1, %s}, {name: b, "
                    "month: 6, nodes: 2}]}\ntax: {rate: 21%%}\ndiscount_rate: 8%%\n",
                    STEADY, sunk[i]));
        reviewed("month,rent_price\n5,3.17\n", "--option own --write today.yaml --force");
        const costed after = cost_base(read_text(scratch_path("today.yaml")), NULL);
        const double found[] = {outcome(after, "saving"), outcome(after, "ratio"),
                                outcome(after, "payback_month")};
        if (i == 0)
            memcpy(first, found, sizeof first);
        for (size_t j = 0; i > 0 && j < 3; j++)
            CHECK_RELATIVE(found[j], first[j], 1e-9);
    }
    CHECK(first[0] > 0 && isfinite(first[2]));
}

TEST(the_new_scenario_has_todays_load_and_rent_and_asks_for_the_rest) {
    store_run(STEADY "own: {nodes: {G: 2}, residual_value: 25%, useful_life_months: 12}\n"
                     "company: {cash: 5M, burn_per_month: 100k}\n");
    const char *actuals =
        "month,gpu_hours,cash,rent_price\n2027-01,17520,450k,3.17\n"
        "2027-02,26280,50k,\n2027-03,26280,50k,\n2027-04,26280,50k,\n2027-05,,,2.5\n";
    json_t *asks = json_at(reviewed(actuals, "--option own --write today.yaml"), "written/asks");
    CHECK_NEAR(g_ascii_strtod(string_at(asks, "existing.G.value/stand_in"), NULL),
               200000 * cbrt(0.25), 1);
    const costed after = cost_base(read_text(scratch_path("today.yaml")), NULL);
    const bg_option *rent = after.scenario->options;
    CHECK_EQUAL(after.scenario->values[rent->rows[0].price].number, 2.5);
    CHECK_RELATIVE(account_of(after, "rent")->months[0].used_hours, 26280, 1e-9);
    CHECK_EQUAL(bg_base(after.scenario, &rent->terms, BG_F_CASH), 5e6 - 4e5 - 6e5);

    CHECK_CONTAINS(buygate("review run actuals.csv --write today.yaml").err, "--force");
    asks = json_at(reviewed(actuals, "--option own --write today.yaml --force --set "
                                     "existing.G.value=91k"),
                   "written/asks");
    CHECK(!json_object_get(asks, "existing.G.value") && json_object_get(asks, "company.cash"));
    CHECK_CONTAINS(read_text(scratch_path("today.yaml")), "value: 91k");
    const ran wrong = buygate("review run actuals.csv --write other.yaml --set own.pue=0.2");
    CHECK(wrong.status == 2 && !g_file_test(scratch_path("other.yaml"), G_FILE_TEST_EXISTS));
    CHECK_CONTAINS(wrong.err, "own.pue");
}

TEST(what_is_still_in_doubt_keeps_its_spread) {
    store_run(
        "horizon_months: 36\nexit_month: {dist: uniform, min: 2, max: 32}\n"
        "demand: [{name: work, gpu: H100, nodes: 4, months: 36, utilization: 75%}]\n"
        "gpus: {H100: {rent_price: 3 to 4, node_price: {dist: uniform, min: 200k, max: 300k}}}\n"
        "own: {node_price_trend: -20%, inflation: 10%,\n"
        "      hosting_per_kw_month: {prior: hosting-all-in}}\n"
        "correlations: [[gpus.H100.rent_price, gpus.H100.node_price, 0.5]]\n");
    reviewed("month,rent_price\n11,3.3\n", "--option rent --write today.yaml");
    const bg_space *was = &scenario_of(read_text(scratch_path("run.yaml")), NULL)->space,
                   *now = &scenario_of(read_text(scratch_path("today.yaml")), NULL)->space;
    const char *hosting = "own.hosting_per_kw_month";
    CHECK_EQUAL(now->count, 3);
    for (int tenth = 1; tenth < 10; tenth += 4) {
        const double p = tenth / 10.0;
        CHECK_NEAR(bg_dist_quantile(now->inputs[bg_space_find(now, "exit_month")].dist, p), 20 * p,
                   0.6);
        CHECK_RELATIVE(
            bg_dist_quantile(now->inputs[bg_space_find(now, "gpus.H100.node_price")].dist, p),
            0.8 * (200e3 + 100e3 * p), 1e-6);
        CHECK_RELATIVE(bg_dist_quantile(now->inputs[bg_space_find(now, hosting)].dist, p),
                       1.1 * bg_dist_quantile(was->inputs[bg_space_find(was, hosting)].dist, p),
                       1e-6);
    }
}

TEST(any_portfolio_moves_on_to_one_with_the_same_work_left) {
    int moved = 0;
    for (guint32 seed = 0; seed < 24; seed++) {
        json_t *portfolio = (seed % 2 ? random_portfolio : random_portfolio_with_a_past)(seed);
        json_object_del(portfolio, "exit_month");
        const char *text = until_test_ends(json_dumps(portfolio, JSON_INDENT(1)), free);
        const costed before = cost_base(text, NULL);
        const char *followed = before.scenario->options[seed % before.scenario->option_count].name;
        const int today = 1 + (int)seed % 5;
        store_run(text);
        scratch_file("actuals.csv", text_of("month,cash\n%d,1\n", today - 1));
        const ran result =
            buygate("review run actuals.csv --option %s --write today.json --force", followed);
        if (strstr(result.err, "no work left") ||
            !CHECK_THAT(result.status == 0, "portfolio %u: %s", seed, result.err))
            continue;
        const costed after = cost_base(read_text(scratch_path("today.json")), NULL);
        for (int m = today; m < before.scenario->months; m++) {
            const double was = account_of(before, "rent")->months[m].used_hours,
                         now = account_of(after, "rent")->months[m - today].used_hours;
            CHECK_THAT(fabs(now - was) <= 1e-2 * was + 50,
                       "portfolio %u, month %d: %g hours, not %g", seed, m, now, was);
        }
        moved++;
    }
    CHECK(moved >= 16);
}

TEST(no_search_resizes_or_reprices_a_signed_contract) {
    scratch_file("plan.yaml",
                 STEADY "rent: {signed: [{name: big, nodes: 9, months: 10, price: 2}]}\n"
                        "vendors: {V: {prices: {G: {on_demand: 1, reserved: 0.5}}}}\n");
    const double owed = 9 * 8 * 730 * 2 * 10;
    REQUIRE(buygate("optimize plan.yaml -n 64 --write best.yaml").status == 0);
    const costed best = cost_base(read_text(scratch_path("best.yaml")), NULL);
    for (size_t option = 0; option < best.scenario->option_count; option++)
        CHECK_RELATIVE(best.ledger->accounts[option].lines[BG_LINE_CONTRACTS], owed, 1e-9);
    CHECK_CONTAINS(buygate("vendors plan.yaml -n 64 --csv").out, bg_exact(owed + 14 * 17520).s);
    CHECK_CONTAINS(try_loading(STEADY "rent: {signed: [{name: c, discount: 5%}]}", NULL).messages,
                   "is running already");
}

TEST(a_stress_on_what_is_past_is_left_out_and_said_to_be) {
    const char *text = COMMON "stresses:\n"
                              "  No grant: {set: {extras.grant.amount: 0}}\n"
                              "  Late end: {exit_month: 30}\n"
                              "  Slump: {demand: 70%}\n";
    shell("\"$BUYGATE\" run '%s' --no-report -o run", scratch_file("plan.yaml", text));
    scratch_file("actuals.csv", "month,rent_price\n17,2.9\n");
    ran result = buygate("review run actuals.csv --option own --write today.yaml");
    CHECK_CONTAINS(unwrapped(result.out), "The stress 'No grant' no longer applies");
    const bg_scenario *today = scenario_of(read_text(scratch_path("today.yaml")), NULL);
    REQUIRE(today->stress_count == 1);
    CHECK_TEXT(today->stresses->name, "Slump");
}
