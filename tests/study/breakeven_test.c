#include "study/simple.h"

static json_t *breakeven(const char *input, const char *flags) {
    return json_from(buygate("breakeven " SIMPLE " --json -n 2048 --input %s %s", input, flags));
}

TEST(certain_fields_break_even_where_arithmetic_says) {
    const double rent = 3 * USED_HOURS;
    const struct {
        const char *input;
        double even, gate;
    } cases[] = {{"utilization", 0.8 * FLEET_PRICE / rent, 0.96 * FLEET_PRICE / rent},
                 {"rent-price", FLEET_PRICE / USED_HOURS, 1.2 * FLEET_PRICE / USED_HOURS},
                 {"gpus.G.node_price", rent / 4, rent / 4.8},
                 {"own.site_setup", rent - FLEET_PRICE, rent / 1.2 - FLEET_PRICE}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        json_t *found = breakeven(cases[i].input, "");
        CHECK_RELATIVE(number_at(found, "base/even"), cases[i].even, 1e-9);
        CHECK_RELATIVE(number_at(found, "base/gate"), cases[i].gate, 1e-9);
    }
}

TEST(a_field_that_changes_nothing_has_no_crossing) {
    json_t *found = breakeven("gpus.G.node_kw", "");
    CHECK(json_is_null(json_at(found, "base/even")));
    CHECK_EQUAL(json_array_size(json_at(found, "crossings/even")), 0);
}

// Three nodes cost 528,192 with their overflow and two cost 576,384; five cost 600,000 and six
// 720,000.
TEST(a_decision_is_sized_again_at_each_value_and_may_cross_twice) {
    json_t *found = breakeven("own.nodes.G", "");
    CHECK_EQUAL(number_at(found, "base/even"), 5);
    CHECK_EQUAL(json_array_size(json_at(found, "crossings/gate")), 2);
    CHECK_EQUAL(number_at(found, "crossings/gate/0/at"), 3);
    CHECK_TEXT(string_at(found, "crossings/gate/0/holds"), "above");
    CHECK_EQUAL(number_at(found, "crossings/gate/1/at"), 4);
    ran shown = buygate("breakeven " SIMPLE UNCERTAIN_RENT " -n 256 --input own.nodes.G");
    CHECK_CONTAINS(unwrapped(shown.out), "from 3 nodes up to 4 nodes");
    CHECK_CONTAINS(unwrapped(shown.out), "at every value tried for the G nodes owned");
    CHECK(!strstr(shown.out, "owned, nodes"));
}

TEST(the_odds_along_a_curve_are_the_closed_form) {
    json_t *found = breakeven("gpus.G.node_price", UNCERTAIN_RENT),
           *curve = json_at(found, "curve");
    REQUIRE(json_array_size(curve) > 10);
    for (size_t i = 0; i < json_array_size(curve); i++) {
        json_t *point = json_array_get(curve, i);
        double even = 4 * number_at(point, "value") / USED_HOURS;
        CHECK_NEAR(number_at(point, "p_candidate_cheaper/value"), CLAMP((4 - even) / 2, 0, 1),
                   0.01);
        CHECK_NEAR(number_at(point, "p_gate/value"), CLAMP((4 - 1.2 * even) / 2, 0, 1), 0.01);
        CHECK_NEAR(number_at(point, "p10"), (2.2 - even) * USED_HOURS, 4000);
    }
    // Four plans in five have a rent above $2.40.
    CHECK_RELATIVE(number_at(found, "confident/value"), 2.4 * USED_HOURS / 4.8, 0.01);
}

TEST(the_map_passes_where_arithmetic_says) {
    json_t *map = json_at(breakeven("utilization", "--against rent-price"), "map");
    size_t side = json_array_size(json_at(map, "x/values")), passing = 0;
    for (size_t cell = 0; cell < side * side; cell++) {
        double rent = 4 * NODE_HOURS * number_at(map, text_of("x/values/%zu", cell % side)) *
                      number_at(map, text_of("y/values/%zu", cell / side));
        bool passes = rent >= 1.2 * FLEET_PRICE &&
                      number_at(map, text_of("x/values/%zu", cell % side)) >= 0.4;
        CHECK_EQUAL(number_at(map, text_of("p_gate/%zu/%zu", cell / side, cell % side)), passes);
        passing += passes;
    }
    CHECK(passing > 0 && passing < side * side);
}

TEST(the_highest_confidence_that_passes_is_the_odds_themselves) {
    json_t *json = json_from(
        buygate("breakeven " SIMPLE UNCERTAIN_RENT " --input gate.confidence -n 1024 --json"));
    CHECK_NEAR(number_at(json, "confident/value"), (4 - 2.568) / 2, 0.01);
}

TEST(the_base_utilization_weighs_rows_by_their_rent) {
    json_t *found =
        json_from(buygate("breakeven " SIMPLE
                          " --input utilization --json --set 'demand=[{name: dear, gpu: G, nodes: "
                          "2, months: 12, utilization: 90%%}, {name: cheap, gpu: G, nodes: 2, "
                          "start_month: 0, months: 12, utilization: 50%%, price: 1}]'"));
    CHECK_RELATIVE(number_at(found, "value"), (3 * 0.9 + 1 * 0.5) / 4, 1e-12);
}
