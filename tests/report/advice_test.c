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
