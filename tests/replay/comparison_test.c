#include "study/simple.h"

static void run_into(const char *folder, const char *flags) {
    REQUIRE(buygate("run " SIMPLE UNCERTAIN_RENT " -n 4096 --no-report -o %s %s", folder, flags)
                .status == 0);
}

TEST(compare_names_a_revised_quote_and_what_it_changed) {
    run_into("a", "");
    run_into("b", "--set gpus.G.node_price=100k");
    json_t *found = json_from(buygate("compare a b --json"));
    CHECK_EQUAL(json_object_size(json_at(found, "assumptions")), 1);
    CHECK_TEXT(string_at(found, "assumptions/gpus.G.node_price/before"), "120000");
    CHECK_TEXT(string_at(found, "assumptions/gpus.G.node_price/after"), "100000");
    CHECK_RELATIVE(number_at(found, "figures/saving.mean/change/value"), 80000, 1e-9);
    CHECK_NEAR(number_at(found, "figures/p_gate/change/value"), 1.2 * 80000 / USED_HOURS / 2,
               0.005);
    CHECK(json_is_true(json_at(found, "figures/p_gate/exceeds_error")));
    CHECK(json_is_false(json_at(found, "figures/rent.cost/exceeds_error")));
    CHECK_CONTAINS(buygate("compare a b").out, "The verdict changes from rent to buy.");
}

TEST(another_seed_changes_no_assumption_and_stays_within_the_error) {
    run_into("a", "--sampler random");
    run_into("b", "--sampler random --seed 2");
    const char *shown = unwrapped(buygate("compare a b").out);
    CHECK_CONTAINS(shown, "The verdict stays: rent.");
    CHECK_CONTAINS(shown, "within the sampling error. No assumption changed.");
    CHECK_EQUAL(buygate("compare a missing").status, 2);
}
