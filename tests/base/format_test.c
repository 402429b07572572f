#include "base/format.h"
#include "support/suite.h"

#include <float.h>

TEST(amounts_have_three_significant_digits) {
    CHECK_TEXT(bg_amount(1084090.72, BG_MONEY, "$").s, "$1.08M");
    CHECK_TEXT(bg_amount(-861972.6, BG_MONEY, "€").s, "-€862k");
    CHECK_TEXT(bg_amount(999600, BG_MONEY, "$").s, "$1M");
    CHECK_TEXT(bg_amount(1504, BG_MONEY, "$").s, "$1,500");
    CHECK_TEXT(bg_amount(3.1, "$#/GPU-hour", "$").s, "$3.10/GPU-hour");
    CHECK_TEXT(bg_amount(0.0853, BG_MONEY, "$").s, "$0.0853");
    CHECK_TEXT(bg_amount(2.4137, "# months", "").s, "2.41 months");
    CHECK_TEXT(bg_plain(149459.6).s, "149,000");
    CHECK_TEXT(bg_plain(2e12).s, "2T");
    CHECK_TEXT(bg_plain(-0.0).s, "0");
    CHECK_TEXT(bg_percent(0.75).s, "75%");
}

TEST(estimates_stop_at_the_first_digit_of_their_margin) {
    CHECK_TEXT(bg_estimate_text(861972.6, 21, BG_MONEY, "$").s, "$862k");
    CHECK_TEXT(bg_estimate_text(861972.6, 15000, BG_MONEY, "$").s, "$860k");
    CHECK_TEXT(bg_estimate_text(861972.6, 150000, BG_MONEY, "$").s, "$900k");
    CHECK_TEXT(bg_estimate_text(0.41846, 0.0004, BG_PERCENT, "").s, "41.8%");
    CHECK_TEXT(bg_estimate_text(0.41846, 0.015, BG_PERCENT, "").s, "42%");
    CHECK_TEXT(bg_estimate_text(-300, 15000, BG_MONEY, "$").s, "$0");
    CHECK_TEXT(bg_estimate_text(1.2444, NAN, BG_PLAIN, "").s, "1.24");
}

TEST(results_keep_their_trailing_zeros_and_counts_do_not) {
    CHECK_TEXT(bg_estimate_text(4.5e6, 90, BG_MONEY, "$").s, "$4.50M");
    CHECK_TEXT(bg_estimate_text(999600, 0, BG_MONEY, "$").s, "$1.00M");
    CHECK_TEXT(bg_estimate_text(4, 0, BG_MONEY, "$").s, "$4.00");
    CHECK_TEXT(bg_estimate_text(0.81002, 0.0001, BG_PERCENT, "").s, "81.0%");
    CHECK_TEXT(bg_estimate_text(25, 0, "# months", "").s, "25 months");
    CHECK_TEXT(bg_estimate_text(1, 0, BG_PERCENT, "").s, "100%");
}

TEST(cents_are_true_cents) {
    CHECK_TEXT(bg_amount(12.1575, BG_MONEY, "$").s, "$12.16");
    CHECK_TEXT(bg_amount(3, BG_MONEY, "$").s, "$3.00");
    CHECK_TEXT(bg_amount(40, BG_MONEY, "$").s, "$40");
}

TEST(a_figure_in_full_has_all_the_digits_that_its_error_supports) {
    CHECK_TEXT(bg_in_full(1478934.2, 250, BG_MONEY, "$").s, "$1,478,900");
    CHECK_TEXT(bg_in_full(0.61604, 0.0002, BG_PERCENT, "").s, "61.60%");
    CHECK_TEXT(bg_in_full(123456789, 0, BG_MONEY, "$").s, "$123,456,789");
    CHECK_TEXT(bg_in_full(3.9, 0, BG_MONEY, "$").s, "$3.90");
    CHECK_TEXT(bg_in_full(0.08875, 0, BG_PERCENT, "").s, "8.875%");
    CHECK_TEXT(bg_in_full(0, 0, BG_MONEY, "$").s, "$0");
}

TEST(a_share_short_of_certain_never_reads_as_certain) {
    CHECK_TEXT(bg_percent(0.9996).s, "99.96%");
    CHECK_TEXT(bg_estimate_text(0.9996, 0.00002, BG_PERCENT, "").s, "99.96%");
    CHECK_TEXT(bg_estimate_text(0.9996, 0.001, BG_PERCENT, "").s, "100%");
    CHECK_TEXT(bg_percent(1 - DBL_EPSILON).s, "100%");
}

TEST(fixed_decimals_are_kept_and_thousands_marked) {
    CHECK_TEXT(bg_fixed(5119774.879, 0, BG_MONEY, "$").s, "$5,119,775");
    CHECK_TEXT(bg_fixed(-1234.5, 2, BG_PLAIN, "").s, "-1,234.50");
    CHECK_TEXT(bg_fixed(-0.001, 2, BG_PLAIN, "").s, "0.00");
    CHECK_TEXT(bg_fixed(0.4, 1, BG_PERCENT, "").s, "40.0%");
    CHECK_TEXT(bg_count(100).s, "100");
}

TEST(extreme_values_stay_readable) {
    CHECK_TEXT(bg_plain(NAN).s, "undefined");
    CHECK_TEXT(bg_count(INFINITY).s, "infinite");
    CHECK_TEXT(bg_plain(-INFINITY).s, "-infinite");
    CHECK_TEXT(bg_plain(3.17e-20).s, "3.17e-20");
    CHECK_TEXT(bg_plain(3.17e40).s, "3.17e+40");
    CHECK_TEXT(bg_plain(DBL_MAX).s, "1.8e+308");
    CHECK_TEXT(bg_count(3.17e40).s, "3.17e+40");
}

TEST(exact_text_is_short_and_reads_back) {
    CHECK_TEXT(bg_exact(0.1).s, "0.1");
    CHECK_TEXT(bg_exact(0.1 + 0.2).s, "0.30000000000000004");
    CHECK_TEXT(bg_exact(1.0 / 3).s, "0.3333333333333333");
}

TEST(durations_take_a_fitting_unit) {
    CHECK_TEXT(bg_duration(3.17).s, "3.2 s");
    CHECK_TEXT(bg_duration(45.2).s, "45 s");
    CHECK_TEXT(bg_duration(725).s, "12 min");
    CHECK_TEXT(bg_duration(12000).s, "3 h 20 min");
}
