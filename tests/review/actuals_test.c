// Actuals as people keep them.
#include "reviewing.h"

TEST(actuals_are_read_as_people_write_them) {
    static const char *const files[] = {
        "month,gpu_hours,cash,rent_price\n0,17000,1234.5,\n1,,55000,3.25\n",
        "Month;GPU-hours;Cash paid;Rental price\nFeb 2027;;55.000,00;3,25\nJan "
        "2027;17.000,0;1.234,5;\n",
        "Our bills\n\ndate,cash (USD),rent_price,gpu_hours\n2026-12-31,1,1,1\n"
        "2027-01-31,\"$1,234.50\",n/"
        "a,17k\n2027-02-28,$55k,$3.25,\n2027-03-31,,,\nTotal,56234.5,,17000\n"};
    store_run(STEADY);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        json_t *json = reviewed(files[i], "--option rent");
        CHECK_EQUAL(number_at(json, "today"), 2);
        CHECK_EQUAL(number_at(json, "gpu_hours/months/0/actual"), 17000);
        CHECK(json_is_null(json_at(json, "gpu_hours/months/1/actual")));
        CHECK_EQUAL(number_at(json, "cash/overall/actual"), 56234.5);
        CHECK_EQUAL(number_at(json, "rent_price/months/1/actual"), 3.25);
    }
}

TEST(actuals_that_could_be_misread_are_refused_or_questioned) {
    static const struct {
        const char *file;
        int status;
        const char *says;
    } cases[] = {
        {"when,cash\n0,1\n", 2, "there is no column 'month'"},
        {"month,cost\n0,1\n", 2, "'cost' is not read"},
        {"month,cash\n2027-01-05,1\n2027-01-20,2\n", 2,
         "actuals.csv:3: error: month: Jan 2027 is on line 2"},
        {"month,cash\n2031-01,1\n", 2, "past the run's horizon"},
        {"month,cash\n01/02/2027,1\n", 2, "--dates"},
        {"month,cash\n0,1\n,2\n", 2, "this row has no month"},
        {"month,cash ($k)\n0,55\n", 2, "the unit in brackets"},
        {"month,cash\n0,1.2m\n", 2, "the unit 'm'"},
        {"month,cash\n0,€55000\n", 2, "is in EUR"},
        {"month,gpu_hours\n0,75%\n", 2, "the unit '%'"},
        {"month,gpu_hours\n0,-4\n", 2, "cannot be right"},
        {"month,rent_price\n0,0\n", 2, "cannot be right"},
        {"month,cash\n1,55000\n", 0, "months count from 0"},
        {"month,cash\n0,(55000)\n", 0, "money received"},
        {"month,rent_price\n0,25.36\n", 0, "8 times the forecast"},
    };
    store_run(STEADY);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        scratch_file("actuals.csv", cases[i].file);
        const ran result = buygate("review run actuals.csv --option rent");
        CHECK_THAT(result.status == cases[i].status, "%s", cases[i].file);
        CHECK_CONTAINS(result.err, cases[i].says);
    }
    store_run(strchr(STEADY, '\n') + 1);
    scratch_file("actuals.csv", "month,cash\n2027-01,1\n");
    CHECK_CONTAINS(buygate("review run actuals.csv").err, "Number the months from 0");
}
