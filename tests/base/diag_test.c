#include "base/diag.h"
#include "support/suite.h"

static const char *rendered(const bg_diag *diag, size_t index) {
    return until_test_ends(bg_diag_render(diag, index), g_free);
}

TEST(an_error_quotes_its_line_with_a_caret) {
    g_autoptr(bg_diag) diag = bg_diag_create();
    bg_diag_add_source(diag, "plan.yaml", "own:\n  pue: x\n");
    CHECK(bg_refuse(diag, (bg_place){"plan.yaml", 2, 8}, "own.pue", "'%s' is odd.", "x") ==
          BG_BAD_INPUT);
    CHECK_TEXT(rendered(diag, 0), "plan.yaml:2:8: error: own.pue: 'x' is odd.\n"
                                  "    2 |   pue: x\n"
                                  "      |        ^\n");
}

TEST(what_is_unknown_about_a_place_is_left_out) {
    g_autoptr(bg_diag) diag = bg_diag_create();
    bg_diag_add_source(diag, "plan.yaml", "one line");
    bg_warn(diag, (bg_place){"plan.yaml", 1, 0}, "", "unused.");
    CHECK(bg_fail(diag, "disk\nfull.") == BG_FAILED);
    bg_refuse(diag, (bg_place){"plan.yaml", 9, 1}, NULL, "ends early.");
    CHECK_TEXT(rendered(diag, 0), "plan.yaml:1: warning: unused.\n");
    CHECK_TEXT(rendered(diag, 1), "buygate: error: disk full.\n");
    CHECK_TEXT(rendered(diag, 2), "plan.yaml:9:1: error: ends early.\n");
    CHECK_EQUAL(bg_diag_error_count(diag), 2);
}

TEST(a_repeat_is_dropped_but_a_warning_never_hides_an_error) {
    g_autoptr(bg_diag) diag = bg_diag_create();
    bg_warn(diag, BG_NOWHERE, "a", "odd.");
    bg_warn(diag, BG_NOWHERE, "a", "odd.");
    bg_warn(diag, BG_NOWHERE, "b", "odd.");
    CHECK_EQUAL(bg_diag_count(diag), 2);
    bg_refuse(diag, BG_NOWHERE, "a", "odd.");
    CHECK_EQUAL(bg_diag_error_count(diag), 1);
}

TEST(messages_keep_their_own_copies) {
    g_autoptr(bg_diag) diag = bg_diag_create();
    char name[] = "plan.yaml";
    bg_warn(diag, (bg_place){name, 0, 0}, name, "odd.");
    name[0] = 'X';
    CHECK_TEXT(rendered(diag, 0), "plan.yaml: warning: plan.yaml: odd.\n");
}
