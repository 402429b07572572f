#include "study/parameter.h"
#include "study/simple.h"

// The work starts at 2 * delay + wait / 2, which is month 7 in the base plan, and never before 0.
TEST(a_shared_input_goes_as_far_as_its_fields_allow_through_uses_within_uses) {
    const char *changes[] = {
        "uncertain={delay: {dist: uniform, min: 0, max: 4}, wait: {dist: uniform, min: 0, max: "
        "12}}",
        "demand.work.start_month={use: delay, times: 2, plus: {use: wait, times: 0.5}}"};
    bg_init();
    g_autoptr(bg_diag) diag = bg_diag_create();
    g_autoptr(bg_study) study = bg_study_open(
        &(bg_request){
            .file = SOURCE_ROOT "/tests/study/simple.yaml", .change_count = 2, .changes = changes},
        diag);
    REQUIRE(study);
    bg_parameter delay, wait;
    REQUIRE(bg_parameter_try(study, "delay", &delay) && bg_parameter_try(study, "wait", &wait));
    CHECK_NEAR(delay.min, -1.5, 1e-9);
    CHECK_NEAR(wait.min, -8, 1e-9);
}
