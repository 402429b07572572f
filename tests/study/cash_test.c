#include "study/simple.h"

// A thousand plans end part of the way through a block.
TEST(cash_bands_follow_the_rent_on_every_month_and_quarter) {
    json_t *json = json_from(
        shell("PATH= \"$BUYGATE\" run " SIMPLE UNCERTAIN_RENT " -n 1000 --threads 3 --json"));
    json_t *cash = json_object_get(json_object_get(json, "analyses"), "cash");
    CHECK_EQUAL(number_at(cash, "plans"), 1000);
    for (int m = 0; m < 12; m++) {
        double hours = USED_HOURS * (m + 1) / 12;
        CHECK_RELATIVE(number_at(cash, text_of("baseline_cash/%d/mean", m)), 3 * hours, 0.002);
        CHECK_RELATIVE(number_at(cash, text_of("baseline_cash/%d/p10", m)), 2.2 * hours, 0.01);
        CHECK_RELATIVE(number_at(cash, text_of("candidate_cash/%d/p10", m)), FLEET_PRICE, 1e-9);
    }
    CHECK_RELATIVE(number_at(cash, "baseline_by_quarter/3/p90"), 3.8 * USED_HOURS / 4, 0.01);
    CHECK_NEAR(number_at(cash, "candidate_by_quarter/1/p90"), 0, 1e-6);
}
