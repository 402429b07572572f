// What the ratio sets the saving against.
#include "study/simple.h"

#define ONE_ROW "cost '" TEST_DATA "one-row.yaml' --json"
#define TWO_ROWS "cost '" TEST_DATA "two-rows.yaml' --json"
#define WARNING "only because gate.ratio_of is left at `plan`"

TEST(one_purchase_has_one_ratio_of_purchase_however_its_rows_are_written) {
    CHECK_NEAR(
        number_at(json_from(buygate(ONE_ROW " --set gate.ratio_of=purchase")), "outcomes/ratio"),
        1.4423, 5e-5);
    CHECK_NEAR(
        number_at(json_from(buygate(TWO_ROWS " --set gate.ratio_of=purchase")), "outcomes/ratio"),
        1.4423, 5e-5);
}

TEST(the_default_stake_draws_a_warning_only_where_it_decides_the_verdict) {
    ran one = buygate(ONE_ROW), two = buygate(TWO_ROWS);
    CHECK_NEAR(number_at(json_from(one), "outcomes/ratio"), 1.07, 0.005);
    CHECK_NEAR(number_at(json_from(two), "outcomes/ratio"), 1.37, 0.005);
    CHECK_CONTAINS(one.err, "lines fail " WARNING);
    CHECK(!strstr(two.err, WARNING));
    CHECK(!strstr(buygate(ONE_ROW " --set gate.ratio_of=plan").err, WARNING));
    CHECK_CONTAINS(
        buygate("run '" TEST_DATA "one-row.yaml' -n 256 --no-report --set 'own.support=2%% to 4%%'")
            .err,
        WARNING);
}

TEST(a_list_of_holdings_makes_the_purchase_the_stake_unless_only_an_option_has_it) {
    CHECK_NEAR(number_at(json_from(buygate(ONE_ROW " --set rent.contracts=[]")), "outcomes/ratio"),
               1.4423, 5e-5);
    CHECK_NEAR(number_at(json_from(buygate(
                             ONE_ROW " --set 'options.o={like: rent, set: {rent.contracts: []}}'")),
                         "outcomes/ratio"),
               1.07, 0.005);
}
