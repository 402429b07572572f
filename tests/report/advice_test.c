// The first page says what to do, and the advice holds when it is taken.
#include "page.h"

#define PLAN SIMPLE UNCERTAIN_RENT " -n 4096"
#define LAB "'" SOURCE_ROOT "/runs/robotics-lab.yaml'"

TEST(a_failing_gate_names_the_terms_and_the_order_that_would_pass) {
    // With a rent from $2 to $4, four plans in five pass only at a fleet price of 2.4 / 1.2 per
    // hour used: 89,702 for each of five nodes.
    page made = page_of(PLAN " --set own.nodes.G=5 --set gpus.G.node_price=100k", false);
    CHECK(matches(made.words, "What to do\\. Rent, and do not sign.*node price at \\$8[89]\\.\\dk "
                              "or less \\(now \\$100k\\)"));
    CHECK_CONTAINS(made.words, "Another order does pass: 4 G nodes, ordered in month 0.");
    CHECK_CONTAINS(page_of(PLAN " --set gpus.G.node_price=100k", false).words,
                   "What to do. The numbers support signing.");
}

#define TWO_CLASSES                                                                                \
    SIMPLE " -n 256 --set 'gpus.G.rent_price=1 to 2' --set gpus.H200.rent_price=1 --set "          \
           "'demand=[{name: a, gpu: G, nodes: 4, months: 12, utilization: 80%}, {name: b, gpu: "   \
           "H200, nodes: 1, start_month: 0, months: 12, utilization: 80%}]'"

TEST(a_rent_that_would_pass_says_when_other_rents_move_with_it) {
    page made = page_of(TWO_CLASSES, false);
    CHECK(matches(made.words, "would pass with.*\\(now \\S+; other rents in proportion\\)"));
    CHECK_CONTAINS(made.words, "G on-demand price, and other rents in proportion");
    CHECK(!strstr(page_of(PLAN, false).words, "other rents"));
}

TEST(rows_of_several_classes_are_named_and_need_no_h100_equivalent) {
    page made = page_of(TWO_CLASSES, false);
    CHECK_CONTAINS(made.words, "b (H200)");
    CHECK(!strstr(made.words, "undefined"));
}

TEST(vendors_dollar_prices_do_not_pass_for_another_currency) {
    CHECK_CONTAINS(
        buygate("vendors '" SOURCE_ROOT "/runs/one-node.yaml' -n 256 --set currency=€").out,
        "Left out (the catalog's prices are in dollars)");
}

TEST(a_line_that_the_base_plan_meets_still_fails_if_it_holds_too_seldom) {
    page made = page_of(PLAN, false);
    CHECK(matches(made.words, "at least 1\\.2 1\\.40 71\\.\\d% ± \\S+ fails"));
    CHECK(matches(made.words, "in 80% of plans all hold 71\\.\\d% ± \\S+ fails"));
}

TEST(good_odds_do_not_hide_an_unmet_condition) {
    page made = page_of(
        PLAN " --set gpus.G.node_price=50k --set 'gate.attest={Power is confirmed: false}'", false);
    CHECK(matches(
        made.words,
        "Verdict: rent.*numeric lines in 100%.*but rent until.*Not met: Power is confirmed"));
}

TEST(the_chance_of_a_flip_is_the_inputs_own_tail) {
    json_t *flips = json_at(json_from(buygate("breakeven " PLAN " --json")), "flips");
    CHECK_NEAR(number_at(flips, "gpus.G.rent_price/p_flip"),
               (1.2 * FLEET_PRICE / USED_HOURS - 2) / 2, 1e-9);
}

TEST(a_warnings_settings_are_shown_as_code) {
    page made = page_of(PLAN, false);
    CHECK_CONTAINS(made.html, "or price: <code>rent: {contracts: [{name: yearly");
    CHECK(!strchr(made.words, '`'));
}

TEST(each_uncertainty_of_the_quick_start_visibly_moves_its_saving) {
    json_t *found = json_from(buygate("sensitivity " LAB " -n 256 --json"));
    for (const char *const *input =
             (const char *[]){"demand.research.utilization", "demand.scaling.mfu",
                              "gpus.H100.rent_price", "gpus.H100.node_price", "own.availability",
                              "own.depreciation_months", "own.residual_value", NULL};
         *input; input++) {
        json_t *bar = json_at(found, text_of("tornado/%s", *input));
        CHECK_THAT(fabs(number_at(bar, "high") - number_at(bar, "low")) > 100e3, "%s", *input);
    }
}

TEST(every_analysis_is_the_same_on_any_number_of_threads) {
    const char *one = page_of(LAB " -n 1024 --threads 1", false).markdown,
               *summary = read_text(scratch_path("out/summary.json"));
    CHECK_TEXT(page_of(LAB " -n 1024 --threads 3", false).markdown, one);
    CHECK_TEXT(read_text(scratch_path("out/summary.json")), summary);
}
