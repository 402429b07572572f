#include "base/number.h"
#include "support/suite.h"

TEST(numbers_are_read_as_people_write_them) {
    const struct {
        const char *text;
        double value;
    } cases[] = {{"3.17", 3.17},
                 {"$40,000", 40000},
                 {"40k", 40000},
                 {"1.2M", 1.2e6},
                 {"7B", 7e9},
                 {"2.5bn", 2.5e9},
                 {"15T", 15e12},
                 {"40_000", 40000},
                 {"1 234 567.5", 1234567.5},
                 {"1'000", 1000},
                 {"4e4", 40000},
                 {"2.5E-3", 0.0025},
                 {"8.1%", 0.081},
                 {" 8 % ", 0.08},
                 {".5", 0.5},
                 {"5.", 5},
                 {"+3", 3},
                 {"-$1.5k", -1500},
                 {"$-2", -2},
                 {"\u221210%", -0.1},
                 {"250k €", 250000},
                 {"0.07k", 70},
                 {"4.35M", 4350000},
                 {"1e-99999", 0},
                 {"40\u00A0000", 40000}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        bg_number number;
        const char *fault = bg_number_parse(cases[i].text, &number);
        CHECK_THAT(!fault && number.value == cases[i].value, "'%s' gave %.17g", cases[i].text,
                   number.value);
    }
}

TEST(the_way_a_number_was_written_is_kept) {
    bg_number number;
    REQUIRE(!bg_number_parse("£3M", &number));
    CHECK(number.magnitude == 6 && !number.percent);
    CHECK_TEXT(number.currency, "£");
    REQUIRE(!bg_number_parse("-0%", &number));
    CHECK(number.percent && !number.currency && !signbit(number.value));
}

static void check_refused(const char *list, const char *reason) {
    g_auto(GStrv) texts = g_strsplit(list, "|", -1);
    for (char **text = texts; *text; text++) {
        const char *fault = bg_number_parse(*text, &(bg_number){0});
        CHECK_THAT(fault && strstr(fault, reason), "'%s': %s", *text, fault ? fault : "accepted");
    }
}

TEST(a_decimal_comma_is_never_taken_for_thousands) {
    check_refused("2,99|0,125|1,0000|1234,567|1.000,50|1.000.000|,500|12,34,567", "two ways");
}

TEST(other_text_is_not_a_number) {
    check_refused("|.|-|k|nan|inf|0x10|5m|5kk|5k%|$5%|--5|1e|3 apples|$5$|5,", "not a number");
    check_refused("1e309|1e300T|1e99999999999999999999", "too large");
}
