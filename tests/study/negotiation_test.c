#include "study/simple.h"

#define FAILING                                                                                    \
    SIMPLE UNCERTAIN_RENT " --set 'demand.work.utilization=70%% to 85%%' --set "                   \
                          "'gpus.G.node_price=110k to 135k' --set 'own.site_setup=5k to 30k'"

static double odds_with(const char *path, double value) {
    return number_at(
        json_from(
            buygate("run " FAILING
                    " -n 65536 --seed 77 --no-report --store none --force --json --set %s=%.17g",
                    path, value)),
        "gate/p_all/value");
}

TEST(a_negotiated_value_passes_on_other_draws_and_is_not_far_too_safe) {
    static const char *const terms[][2] = {{"gpus.G.node_price", "gpus.G.node_price"},
                                           {"rent-price", "gpus.G.rent_price"},
                                           {"utilization", "demand.work.utilization"}};
    json_t *found = json_from(buygate("optimize " FAILING " --json"));
    const char *shown = buygate("optimize " FAILING).out;
    for (size_t i = 0; i < G_N_ELEMENTS(terms); i++) {
        json_t *term = json_at(found, text_of("to_pass/%s", terms[i][0]));
        CHECK_TEXT(string_at(term, "holds"), i == 0 ? "below" : "above");
        CHECK_NEAR(odds_with(terms[i][1], number_at(term, "value")), 0.81, 0.01);
    }
    CHECK_CONTAINS(shown,
                   text_of("$%.0fk or less",
                           floor(number_at(found, "to_pass/gpus.G.node_price/value") / 1000)));
    CHECK_CONTAINS(shown, text_of("$%.2f/GPU-hour or more",
                                  ceil(100 * number_at(found, "to_pass/rent-price/value")) / 100));
}

TEST(a_gate_that_passes_needs_no_negotiation) {
    CHECK(!json_object_get(json_from(buygate("optimize " SIMPLE " --json")), "to_pass"));
}
