#include "plain.h"
#include "tco/vendors.h"

// "" for a vendor that passes.
static const char *objection(const char *rent, const char *facts) {
    const bg_scenario *scenario =
        scenario_of(PLAIN_SCENARIO, text_of("rent={%s}; vendors.Ours={%s}", rent, facts));
    const bg_option *option = scenario->options;
    char *text = bg_vendor_objection(scenario, &option->terms, bg_option_vendor(option, "Ours"));
    return text ? until_test_ends(text, g_free) : "";
}

TEST(a_requirement_passes_only_on_a_known_yes) {
    static const char *const cases[][4] = {
        {"require: data-bar", "data_bar: yes", "data_bar: no", "fails the data bar"},
        {"require: in-stock", "in_stock: yes", "in_stock: no", "out of stock"},
        {"require: private-data", "marketplace: no", "marketplace: yes", "a marketplace"},
        {"require: infiniband", "fabric: NDR infiniband", "fabric: RoCE", "no InfiniBand"},
        {"require: infiniband", "fabric: 400G IB", "fabric: fibre", "no InfiniBand"},
        {"require: infiniband", "fabric: non-blocking InfiniBand", "fabric: non-InfiniBand",
         "no InfiniBand"},
        {"require: infiniband", "fabric: InfiniBand", "fabric: Ethernet (no InfiniBand)",
         "no InfiniBand"},
        {"regions: [eu, US]", "region: us-east-1", "region: australia",
         "outside the regions allowed"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        CHECK_TEXT(objection(cases[i][0], cases[i][1]), "");
        CHECK_TEXT(objection(cases[i][0], cases[i][2]), cases[i][3]);
        CHECK_CONTAINS(objection(cases[i][0], "terms: monthly"), "known");
        CHECK_TEXT(objection("require: []", cases[i][2]), "");
    }
}

TEST(every_reason_is_given) {
    CHECK_TEXT(objection("require: [in-stock, data-bar], regions: eu", "data_bar: no, region: us"),
               "fails the data bar; stock unknown; outside the regions allowed");
}
