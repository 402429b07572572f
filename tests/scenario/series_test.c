// A profile's readings become ten bands, wherever they come from.
#include "reading.h"

static void check_bands(const char *profile, const double *expected) {
    const bg_value *value =
        value_at(scenario_of(CLEAN, text_of("own.nodes.H100=2; demand.work.profile=%s", profile)),
                 "demand.work.profile");
    REQUIRE(value->numbers && value->count == BG_BANDS);
    for (int q = 0; q < BG_BANDS; q++)
        CHECK_NEAR(value->numbers[q], expected[q], 1e-12);
}

// The steps end at a quarter, a half and three quarters, so two bands straddle a pair of them.
TEST(readings_in_a_list_or_a_file_are_sorted_and_averaged_over_tenths) {
    static const double bands[] = {0, 0, 0.25, 0.5, 0.5, 1, 1, 1.75, 2.5, 2.5};
    check_bands("[5, 0, 2, 1]", bands);
    scratch_file("load.csv",
                 "day;gpus\n2026-11-01;12,5\n2026-11-02;0\n2026-11-03;2,5\n2026-11-04;5\n");
    check_bands("{file: load.csv, column: gpus}", bands);
}

TEST(a_profile_from_the_catalog_has_its_published_bands) {
    check_bands("research-team",
                (double[]){0.28, 0.49, 0.72, 0.91, 1.01, 1.14, 1.25, 1.33, 1.42, 1.45});
}

TEST(a_gap_in_a_profiles_file_is_not_passed_over_in_silence) {
    scratch_file("load.csv", "day,gpus\n1,4\n2,n/a\n3,8\n");
    static const remark warnings[] = {
        {"own.nodes.H100=2; demand.work.profile={file: load.csv, column: gpus}",
         "warning: demand.work.profile: load.csv:"}};
    CHECK_WARNED(warnings);
}
