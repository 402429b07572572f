// Stresses, ways to pay and wider doubts, on a scenario that can be costed by hand.
#include "study/simple.h"
#include "tco/stress.h"

#include <gsl/gsl_cdf.h>

static const double RENT = 3 * USED_HOURS;

static json_t *analyses_of(const char *flags) {
    return json_at(json_from(shell("PATH= \"$BUYGATE\" run " SIMPLE " --force --json %s", flags)),
                   "analyses");
}

static double stressed(json_t *analyses, int index) {
    return number_at(analyses, text_of("stresses/%d/saving/mean", index));
}

TEST(the_built_in_stresses_leave_the_fleet_as_it_was_signed) {
    json_t *found = analyses_of("--set own.residual_value=25%");
    CHECK_TEXT(string_at(found, "stresses/2/name"), "Demand halves");
    CHECK_NEAR(stressed(found, 2), RENT / 2 - FLEET_PRICE * 0.75, 1e-6);
    // Six months old at the end, the nodes have kept the root of 25%.
    CHECK_NEAR(stressed(found, 3), RENT / 2 - FLEET_PRICE * 0.5, 1e-6);
    CHECK_NEAR(stressed(found, 4), RENT - FLEET_PRICE, 1e-6);
    CHECK(json_is_true(json_at(found, "stresses/4/passes")));
    CHECK(json_is_false(json_at(found, "stresses/2/passes")));
}

TEST(rents_repeat_the_surveys_figures) {
    const bg_scenario *scenario =
        scenario_of(read_text(SOURCE_ROOT "/tests/study/simple.yaml"), "horizon_months=36");
    g_autoptr(bg_pool) pool = bg_pool_create();
    const double *fall = bg_variant_stressed(scenario, &BG_STRESSES[0], pool)->fixed_index,
                 *rise = bg_variant_stressed(scenario, &BG_STRESSES[1], pool)->fixed_index;
    CHECK_EQUAL(fall[0], 1);
    CHECK_NEAR(3.05 * fall[13], 2.35, 1e-12);
    CHECK_NEAR(3.05 * fall[36], 1.70, 1e-12);
    CHECK_NEAR(1.70 * rise[4], sqrt(1.84 * 2.35), 1e-12);
    CHECK_NEAR(1.70 * rise[10], 2.80, 1e-12);
}

TEST(demand_halves_in_every_kind_of_row) {
    for (const char *const *file = (const char *[]){"every-field", "every-portfolio-field", NULL};
         *file; file++) {
        const bg_scenario *scenario =
            scenario_of(read_text(text_of(TEST_DATA "%s.yaml", *file)), NULL);
        g_autoptr(bg_pool) pool = bg_pool_create();
        const bg_account *whole =
                             &cost_plan(scenario, NULL).ledger->accounts[scenario->gate.candidate],
                         *half =
                             cost_plan(bg_variant_stressed(scenario, &BG_STRESSES[2], pool), NULL)
                                 .ledger->accounts;
        for (size_t i = 0; i < bg_candidate(scenario)->row_count; i++)
            CHECK_RELATIVE(half->rows[i].used_hours, whole->rows[i].used_hours / 2, 1e-12);
    }
}

TEST(a_stress_of_ones_own_sets_rents_and_fields) {
    json_t *found = analyses_of(
        UNCERTAIN_RENT
        " -n 256 --set own.residual_value=50% --set own.market_link=100% --set "
        "rent.price_volatility=10% --set 'stresses={"
        "Glut: {rents: {6: 50%}, set: {gpus.G.rent_price: 3}}, "
        "Slide: {set: {rent.price_trend: -50%, rent.price_volatility: 0, gpus.G.rent_price: 2}}, "
        "Pivot: {exit_month: 3, demand: 50%, resale: 0, rents: {1: 100%}, "
        "set: {gpus.G.rent_price: 3}}}'");
    double glut = 0, slide = 0;
    for (int m = 0; m < 12; m++) {
        glut += RENT / 12 * pow(0.5, MIN(m, 6) / 6.0);
        slide += 2 * USED_HOURS / 12 * pow(0.5, m / 12.0);
    }
    // In both, used nodes have followed rents down to half.
    CHECK_NEAR(stressed(found, 5), glut - FLEET_PRICE * 0.75, 1e-6);
    CHECK_NEAR(stressed(found, 6), slide - FLEET_PRICE * 0.75, 1e-6);
    CHECK_NEAR(stressed(found, 7), RENT / 8 - FLEET_PRICE, 1e-6);
}

TEST(a_bad_stress_is_refused_with_its_fix) {
    static const char *const cases[][2] = {
        {"{demnd: 50%}", "Did you mean 'demand'?"},
        {"{set: {gpus.G.rent_prize: 2}}", "Did you mean 'gpus.G.rent_price'?"},
        {"{set: {gate.min_ratio: 2}}", "is decided before signing"},
        {"{set: {own.availability: 2 to 3}}", "write one number"},
        {"{set: {own.availability: 130%}}", "stresses.S.set.own.availability"},
        {"{rents: {6: 50%, 6.0: 40%}}", "month 6 is given twice"},
        {"{rents: {Jan: 50%}}", "stresses.S.rents.Jan"},
        {"{rents: {6: 50}}", "50%"},
        {"{exit_month: 12}", "below the horizon"},
        {"{set: {rent.price_volatility: 9%}}", "no random walk"},
        {"{rents: {6: 50%}, set: {rent.price_trend: 9%}}", "is replaced by"},
        {"{set: {exit_month: 3}}", "beside `set`"},
        {"{set: {}}", "changes nothing"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        loaded result =
            try_loading(text_of("%sstresses:\n  S: %s\n",
                                read_text(SOURCE_ROOT "/tests/study/simple.yaml"), cases[i][0]),
                        NULL);
        CHECK_THAT(!result.scenario, "%s", cases[i][0]);
        CHECK_CONTAINS(unwrapped(result.messages), cases[i][1]);
        CHECK_CONTAINS(result.messages, ":12");
    }
}

TEST(a_stress_says_that_it_spares_an_options_own_value) {
    const char *text = text_of("%soptions: {dear: {like: own, set: {own.availability: 90%%}}}\n"
                               "stresses: {S: {set: {own.availability: 50%%}}}\n",
                               read_text(SOURCE_ROOT "/tests/study/simple.yaml"));
    CHECK_CONTAINS(unwrapped(try_loading(text, NULL).messages),
                   "also set `options.dear.set.own.availability`");
}

// Reserving at 70% is the cheaper until half of it stands idle.
TEST(a_stress_is_measured_against_the_rival_that_is_cheapest_in_it) {
    json_t *found = analyses_of("--set rent.reserved_discount=30% --set "
                                "'options.reserved={like: rent, set: {rent.term: reserved}}'");
    CHECK_TEXT(string_at(found, "stresses/4/cheapest_rival"), "reserved");
    CHECK_TEXT(string_at(found, "stresses/2/cheapest_rival"), "rent");
    CHECK_NEAR(number_at(found, "stresses/2/least_saving/value"), RENT / 2 - FLEET_PRICE, 1e-6);
    CHECK_CONTAINS(read_text(scratch_path("results/simple/appendix.md")), "144k | rent | fails");
}

TEST(compare_lists_what_changed_in_a_stress) {
    shell("for n in 5 6; do PATH= \"$BUYGATE\" run " SIMPLE " --no-report -o $n --set "
          "\"stresses.S={rents: {6: ${n}0%%}, set: {gpus.G.rent_price: $n}}\"; done");
    json_t *changed = json_at(json_from(buygate("compare 5 6 --json")), "assumptions");
    CHECK_TEXT(string_at(changed, "stresses.S.rents.6/after"), "60%");
    CHECK_CONTAINS(string_at(changed, "stresses.S.set.gpus.G.rent_price/before"), "5");
}

TEST(cash_a_loan_and_a_lease_stand_side_by_side) {
    CHECK_EQUAL(json_object_size(json_at(analyses_of(""), "payments")), 0);
    const char *terms = "--set own.payment=cash --set own.apr=12% --set own.down_payment=25% --set "
                        "own.finance_months=12 --set own.lease_rate=9%";
    json_t *ways = json_at(analyses_of(terms), "payments");
    const double repaid = 12 * 0.75 * FLEET_PRICE * 0.01 / (1 - pow(1.01, -12));
    CHECK(json_is_true(json_at(ways, "cash/as_planned")));
    CHECK_NEAR(number_at(ways, "financed/base/cash_at_signing"), FLEET_PRICE / 4, 1e-6);
    CHECK_NEAR(number_at(ways, "financed/saving/mean"), RENT - FLEET_PRICE / 4 - repaid, 1e-6);
    CHECK_NEAR(number_at(ways, "leased/base/payments"), 12 * 0.09 * FLEET_PRICE, 1e-6);
    CHECK_TEXT(string_at(ways, "leased/base/irr/kind"), "always_ahead");
    CHECK(!strstr(buygate("check " SIMPLE " %s", terms).err, "does nothing"));
}

// The monthly rent at which an annuity of 12 is worth the fleet.
static double rent_for_irr(double irr) {
    const double monthly = pow(1 + irr, 1.0 / 12) - 1;
    return FLEET_PRICE * monthly / (1 - pow(1 + monthly, -12));
}

TEST(the_range_of_the_irr_follows_the_rent) {
    json_t *found = analyses_of(UNCERTAIN_RENT " -n 4096 --set tax.rate=0");
    CHECK_RELATIVE(rent_for_irr(number_at(found, "irr/p10")), 2.2 * USED_HOURS / 12, 0.002);
    CHECK_RELATIVE(rent_for_irr(number_at(found, "irr/p90")), 3.8 * USED_HOURS / 12, 0.002);
    CHECK_EQUAL(number_at(found, "irr/plans/return"), 4096);
}

TEST(a_weak_prior_has_its_share_and_is_made_twice_as_wide) {
    shell("mkdir mine");
    scratch_file("mine/p.yaml",
                 "guess: {value: {dist: uniform, min: 2, max: 4}, evidence: weak}\n");
    const char *weak = "-n 16384 --priors mine --set 'gpus.G.rent_price={prior: guess}'";
    json_t *evidence = json_at(analyses_of(weak), "evidence");
    CHECK_TEXT(string_at(evidence, "weak_priors/0"), "gpus.G.rent_price");
    CHECK_EQUAL(json_array_size(json_at(evidence, "catalog_figures")), 0);
    // Now from $1 to $5.
    CHECK_NEAR(number_at(evidence, "widened/p_gate/value"), (5 - 2.5685) / 4, 0.005);

    // The fleet's price ranges over half as much as the rent, so it has a quarter of its variance.
    evidence = json_at(
        analyses_of(text_of("%s --set 'gpus.G.node_price={dist: uniform, min: 100000, max: %g}'",
                            weak, 100000 + USED_HOURS / 4)),
        "evidence");
    CHECK_NEAR(number_at(evidence, "weak_share/value"), 0.8, 0.01);
}

TEST(a_catalog_price_is_put_in_doubt) {
    json_t *run =
        json_from(shell("PATH= \"$BUYGATE\" run " SIMPLE " --json --set demand.work.gpu=H100 "
                        "--set 'own.nodes={H100: 4}' --set gpus.H100.node_price=180k"));
    json_t *evidence = json_at(run, "analyses/evidence");
    CHECK_EQUAL(json_array_size(json_at(evidence, "catalog_figures")), 1);
    const double needed = 1.2 * 720000 / (USED_HOURS * number_at(run, "base/rows/0/price"));
    CHECK_NEAR(number_at(evidence, "widened/p_gate/value"),
               gsl_cdf_ugaussian_Q(log(needed) / log(1.25) * 1.28155), 0.005);
}
