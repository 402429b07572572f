// The map of the cheapest option.
#include "page.h"

#define RESERVED                                                                                   \
    " --set rent.reserved_discount=40% --set 'options.reserved={like: rent, set: {rent.term: "     \
    "reserved}}'"

// On demand pays for the hours used, a reservation for 60% of all hours, and owning is fixed.
static const char *cheapest_by_hand(double utilization, double price) {
    const double all_hours = 4 * NODE_HOURS * price;
    if (FLEET_PRICE < fmin(utilization, 0.6) * all_hours)
        return "own";
    return utilization > 0.6 ? "reserved" : "rent";
}

// A cell within `error` of a border, as a share of its price, may go either way.
static void check_every_cell(json_t *map, size_t side, double error) {
    CHECK_EQUAL(json_array_size(json_at(map, "cheapest")), side);
    for (size_t cell = 0; cell < side * side; cell++) {
        const size_t row = cell / side, column = cell % side;
        const double utilization = number_at(map, text_of("x/values/%zu", column)),
                     price = number_at(map, text_of("y/values/%zu", row));
        const char *cheapest = cheapest_by_hand(utilization, price * (1 - error));
        if (g_str_equal(cheapest, cheapest_by_hand(utilization, price * (1 + error))))
            CHECK_TEXT(string_at(map, text_of("cheapest/%zu/%zu", row, column)), cheapest);
    }
}

TEST(winners_have_the_borders_that_their_costs_give) {
    page made = page_of(SIMPLE RESERVED " -n 1", false);
    check_every_cell(json_at(made.summary, "analyses/map"), 46, 0);
    // At $3, a reservation costs 504,576.
    CHECK_TEXT(string_at(made.summary, "analyses/map/cheapest_at_base"), "own");
    CHECK_CONTAINS(made.words, "Owning is cheapest at your base values; renting on demand or "
                               "renting reserved capacity wins at some others.");
    CHECK_CONTAINS(made.words, "as already sized");
    CHECK(matches(made.words, "/GPU-hour rent rent( rent)* reserved"));
}

TEST(winners_go_by_the_mean_and_not_by_the_base_plan) {
    // The base price of a node is 60k, and its mean 120k.
    page made = page_of(
        SIMPLE RESERVED
        " -n 1024 --set 'gpus.G.node_price={dist: uniform, min: 40k, max: 200k, base: 60k}'",
        false);
    check_every_cell(json_at(made.summary, "analyses/map"), 16, 0.005);
}

TEST(winners_that_tie_are_the_earlier_and_the_key_has_no_losers) {
    page made = page_of(SIMPLE " -n 1 --set 'options.twin={like: own}'", true);
    CHECK(!strstr(until_test_ends(json_dumps(json_at(made.summary, "analyses/map"), 0), free),
                  "twin"));
    CHECK_CONTAINS(made.words, "Owning ties for cheapest at your base values");
    CHECK_CONTAINS(made.markdown, "charts/winners");
    const char *chart = read_text(scratch_path("out/charts/winners.svg"));
    CHECK_CONTAINS(chart, "Renting on demand");
    CHECK(!strstr(chart, "twin"));
}

TEST(options_that_split_the_chance_of_being_cheapest_are_named) {
    const char *uncertain = SIMPLE " -n 256 --set 'gpus.G.rent_price=2 to 4'";
    CHECK(!strstr(page_of(uncertain, false).words, "Options that tie"));
    CHECK_CONTAINS(page_of(text_of("%s --set 'options.twin={like: own}'", uncertain), false).words,
                   "Options that tie, as 'own' and 'twin' do, share the chance of being cheapest.");
}

TEST(winners_need_only_a_sentence_where_one_wins_everywhere) {
    page made = page_of(SIMPLE " -n 1 --set gpus.G.node_price=100M", true);
    CHECK_CONTAINS(made.words, "Renting on demand is cheapest at every pairing tried.");
    CHECK(!strstr(made.markdown, "charts/winners"));
    CHECK_CONTAINS(read_text(scratch_path("out/charts/winners.svg")), "<svg");
}
