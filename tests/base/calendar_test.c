#include "base/calendar.h"
#include "support/suite.h"

static const char *read_as(const char *text, bg_date_order order) {
    bg_date date;
    double seconds = 0;
    bg_date_status status = bg_date_parse(text, order, &date, &seconds);
    if (status != BG_DATE_OK)
        return status == BG_DATE_AMBIGUOUS ? "ambiguous" : "invalid";
    return text_of("%d %d %d %g", date.year, date.month, date.day, seconds);
}

static void check_all_read_as(const char *list, const char *expected) {
    g_auto(GStrv) texts = g_strsplit(list, "|", -1);
    for (char **text = texts; *text; text++) {
        const char *actual = read_as(*text, BG_DATES_UNKNOWN);
        CHECK_THAT(strcmp(actual, expected) == 0, "'%s' was read as %s", *text, actual);
    }
}

TEST(dates_are_read_in_the_usual_forms) {
    check_all_read_as("2027-03|2027/3|Mar 2027|march 2027|03/2027| 2027-03 ", "2027 3 0 0");
    check_all_read_as("2027-03-15|2027/03/15|15 March 2027|Mar 15, 2027|15/03/2027|3/15/2027|"
                      "15.3.2027|15-Mar-2027",
                      "2027 3 15 0");
    check_all_read_as("2028-02-29", "2028 2 29 0");
}

TEST(a_time_of_day_may_follow) {
    check_all_read_as("2027-03-15T13:05:07Z|2027/03/15 13:05:07.000|Mar 15, 2027, 1:05:07 PM|"
                      "2027-03-15T13:05:07+02:00",
                      "2027 3 15 47107");
    check_all_read_as("2027-03-15 12:30 am|2027-03-15 00:30", "2027 3 15 1800");
}

TEST(day_and_month_are_never_guessed) {
    check_all_read_as("01/02/2027", "ambiguous");
    check_all_read_as("02/02/2027", "2027 2 2 0");
    CHECK_TEXT(read_as("01/02/2027", BG_DAY_FIRST), "2027 2 1 0");
    CHECK_TEXT(read_as("01/02/2027", BG_MONTH_FIRST), "2027 1 2 0");
    CHECK_TEXT(read_as("15/02/2027", BG_MONTH_FIRST), "invalid");
}

TEST(impossible_dates_are_refused) {
    check_all_read_as("|2027|soon|2027-13|2027-00|2027-02-29|2027-04-31|1/2/27|20270315|"
                      "2027-03-15 25:00|2027-03-15 10:75|2027-03-15 noon|Jan Feb 2027|2027-03-Jan|"
                      "2027-03-15 13:00 PM|2027-03-15 10:|2027-03-15 24:30",
                      "invalid");
}

TEST(months_and_days_are_counted) {
    int start = bg_date_month_number((bg_date){2027, 11, 0});
    CHECK_TEXT(bg_month_name(start + 8).s, "Jul 2028");
    CHECK_EQUAL(bg_date_of_month_number(start + 1).month, 12);
    CHECK_EQUAL(bg_date_of_month_number(start + 2).year, 2028);
    CHECK_EQUAL(bg_date_day_number((bg_date){1970, 1, 1}), 719163);
    CHECK_EQUAL(
        bg_date_day_number((bg_date){2028, 3, 0}) - bg_date_day_number((bg_date){2028, 2, 1}), 29);
}
