#include "plain.h"

// 1 or 0 in the base plan; NaN if the line does not apply.
static double holds(bg_gate_line line, const char *changes) {
    costed plan = plain(changes);
    int column = plan.costing->outputs.against[0].holds[line];
    return column == BG_NO_OUTPUT ? NAN : plan.ledger->outputs[column];
}

TEST(each_line_holds_on_its_limit_and_fails_beyond) {
    static const struct {
        bg_gate_line line;
        const char *setting, *on, *beyond;
    } cases[] = {
        {BG_RATIO_LINE, "gpus.X.node_price=58400; gate.min_ratio", "3.804", "3.8041"},
        {BG_UTILIZATION_LINE,
         "own.availability=95%; demand.work.utilization=60%; gate.min_utilization", "57%",
         "57.01%"},
        {BG_PAYBACK_LINE, "own.order_month=3; gate.max_payback_months", "5", "4.9"},
        {BG_RUNWAY_LINE, "company={cash: 225k, burn_per_month: 10k}; gate.min_runway_months", "4",
         "4.1"},
        {BG_CAPEX_LINE, "own.sales_tax=10%; gate.max_capex", "198k", "197999.99"},
        {BG_COST_LINE, "own.sales_tax=10%; own.site_setup=1k; gate.max_cost", "199k", "198999.99"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *on = text_of("%s=%s", cases[i].setting, cases[i].on);
        const char *beyond = text_of("%s=%s", cases[i].setting, cases[i].beyond);
        CHECK_THAT(holds(cases[i].line, on) == 1, "fails with %s", on);
        CHECK_THAT(holds(cases[i].line, beyond) == 0, "holds with %s", beyond);
    }
}

TEST(default_lines_apply_only_where_they_can) {
    CHECK(isnan(holds(BG_CAPEX_LINE, NULL)) && isnan(holds(BG_COST_LINE, NULL)));
    CHECK(isnan(holds(BG_RUNWAY_LINE, NULL)));
    CHECK(isnan(holds(BG_UTILIZATION_LINE, "own.nodes.X=0")));
    CHECK_EQUAL(holds(BG_UTILIZATION_LINE, "own.nodes.X=0; gate.min_utilization=40%"), 0);
    CHECK_EQUAL(holds(BG_UTILIZATION_LINE, "demand.work.utilization=39%"), 0);
    const char *company = "company={cash: 1M, burn_per_month: 0}";
    CHECK_EQUAL(plain(company).costing->thresholds[BG_RUNWAY_LINE].limit, 12);
    CHECK_EQUAL(
        plain(text_of("%s; horizon_months=24", company)).costing->thresholds[BG_RUNWAY_LINE].limit,
        18);
}

TEST(all_lines_must_hold_against_each_way_to_rent) {
    costed plan = plain("options.cheap={like: rent, set: {gpus.X.rent_price: 1.4}}");
    const bg_contest *against = plan.costing->outputs.against;
    REQUIRE(plan.scenario->gate.rival_count == 2);
    CHECK_EQUAL(plan.ledger->outputs[against[0].cheaper], 1);
    CHECK_EQUAL(plan.ledger->outputs[against[0].all_hold], 0);
    CHECK_EQUAL(plan.ledger->outputs[against[1].all_hold], 1);
}

static bg_verdict verdict(const char *changes, double first, double second) {
    const bg_estimate odds[] = {{.value = first, .low = first - 0.01, .high = first + 0.01},
                                {.value = second, .low = second - 0.01, .high = second + 0.01}};
    return bg_gate_verdict(
        scenario_of(PLAIN_SCENARIO,
                    text_of("options.other={like: rent}; own.lead_months=1 to 2; %s", changes)),
        odds);
}

TEST(the_verdict_goes_by_the_hardest_rival) {
    const char *owned = "gate.ops_owner=Platform lead";
    CHECK(verdict(owned, 0.9, 0.8).buy);
    CHECK(!verdict(owned, 0.9, 0.79).buy);
    CHECK_EQUAL(verdict(owned, 0.9, 0.79).hardest, 1);
    CHECK(verdict("gate={ops_owner: Platform lead, baseline: rent}", 0.9, 0.1).buy);
    CHECK(!verdict("gate={ops_owner: Platform lead, confidence: 95%}", 0.9, 0.9).buy);
}

TEST(more_plans_are_needed_only_while_they_could_change_the_verdict) {
    CHECK(verdict("name=a", 0.9, 0.805).needs_more_plans);
    CHECK(verdict("name=a", 0.795, 0.9).needs_more_plans);
    CHECK(!verdict("name=a", 0.805, 0.5).needs_more_plans);
    CHECK(!verdict("name=a", 0.82, 0.9).needs_more_plans);
}

TEST(no_odds_make_up_for_a_missing_owner_or_condition) {
    static const char *const nobody[] = {"",     "' '", "null",  "TBD", "n/a",
                                         "none", "?",   "false", "“”"};
    CHECK(!verdict("name=a", 1, 1).buy);
    for (size_t i = 0; i < G_N_ELEMENTS(nobody); i++)
        CHECK_THAT(!verdict(text_of("gate.ops_owner=%s", nobody[i]), 1, 1).buy, "'%s' is an owner",
                   nobody[i]);
    CHECK(verdict("gate={ops_owner: 運用部, attest: {power: yes, space: true}}", 1, 1).buy);
    CHECK(!verdict("gate={ops_owner: 運用部, attest: {power: no, space: true}}", 1, 1).buy);
}
