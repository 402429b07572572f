#include "stats/column.h"

TEST(a_probability_gets_wilsons_interval) {
    // SciPy's, for 81 of 263.
    double share = 81.0 / 263;
    bg_estimate odds = bg_probability_of(share, sqrt(share * (1 - share) / 263), 1e9, 263);
    CHECK_NEAR(odds.low, 0.25528852, 1e-6);
    CHECK_NEAR(odds.high, 0.36620958, 1e-6);
}

TEST(an_event_never_or_always_seen_gets_a_bound) {
    bg_estimate never = summary_of(column_of(1000, floor), 1000, BG_TALLY_EVENT, NULL).mean;
    bg_estimate always = summary_of(column_of(1000, ceil), 1000, BG_TALLY_EVENT, NULL).mean;
    CHECK(never.value == 0 && never.low == 0 && always.value == 1 && always.high == 1);
    CHECK_NEAR(pow(1 - never.high, 1000), 0.05, 1e-12);
    CHECK_NEAR(pow(always.low, 1000), 0.05, 1e-12);
}

TEST(an_event_seen_once_is_an_exact_share_with_an_interval_above_zero) {
    double *values = column_of(10007, floor);
    values[5000] = 1;
    bg_estimate odds = summary_of(values, 10007, BG_TALLY_EVENT, NULL).mean;
    CHECK_EQUAL(odds.value, 1.0 / 10007);
    CHECK(odds.low > 0 && odds.low < odds.value && odds.high > 5 * odds.value);
}

TEST(replicates_that_agree_exactly_still_leave_an_error_of_one_plan) {
    CHECK_EQUAL(bg_probability_of(0.25, 0, BG_REPLICATES, 4096).se, 1.0 / 4096);
}

TEST(replicates_without_a_value_give_no_degrees_of_freedom) {
    double values[BG_REPLICATES] = {2, 4, 9};
    for (size_t r = 3; r < BG_REPLICATES; r++)
        values[r] = NAN;
    bg_estimate estimate = bg_estimate_over_replicates(5, values);
    CHECK_NEAR(estimate.se, sqrt(13.0 / 3), 1e-14);
    // Student's t for 2 degrees of freedom, from SciPy.
    CHECK_NEAR(estimate.high, 5 + 4.30265273 * sqrt(13.0 / 3), 1e-7);
}
