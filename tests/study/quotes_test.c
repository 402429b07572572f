#include "study/simple.h"

static void write_plan(void) {
    scratch_file("plan.yaml",
                 "horizon_months: 12\n"
                 "gpus: {G: {node_price: 100k to 140k, node_kw: 10, h100_equivalent: 2}}\n"
                 "demand: [{name: work, gpu: G, nodes: 4, months: 12, utilization: 60% to 90%}]\n"
                 "own: {nodes: {G: 3}}\n"
                 "rent: {vendor: Dear, price_volatility: 20%}\n"
                 "vendors:\n"
                 "  Dear: {prices: {G: {on_demand: 4, reserved: 2.5}}, region: eu, fabric: "
                 "InfiniBand, data_bar: true, in_stock: false, marketplace: false}\n"
                 "  Cheap: {prices: {G: {on_demand: 2.4}}, region: us, fabric: Ethernet, in_stock: "
                 "true, marketplace: true}\n"
                 "  Silent: {prices: {G: {on_demand: 3}}}\n");
}

TEST(a_vendors_figures_are_those_of_renting_from_it) {
    static const char *const cases[][3] = {{"Cheap", "on-demand", "on_demand"},
                                           {"Silent", "on-demand", "on_demand"},
                                           {"Dear", "reserved", "reserved"}};
    write_plan();
    json_t *vendors = json_at(json_from(buygate("vendors plan.yaml -n 1024 --json")), "vendors");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        json_t *run = json_from(buygate("run plan.yaml -n 1024 --json --no-report --force --set "
                                        "rent.vendor=%s --set rent.term=%s",
                                        cases[i][0], cases[i][1]));
        json_t *vendor = json_at(vendors, cases[i][0]), *offer = json_at(vendor, cases[i][2]);
        CHECK_RELATIVE(number_at(offer, "cost/value"), number_at(run, "outcomes/rent.cost/mean"),
                       1e-12);
        CHECK_RELATIVE(number_at(offer, "base_cost"), number_at(run, "base/outcomes/rent.cost"),
                       1e-12);
        CHECK_EQUAL(number_at(vendor, "p_candidate_cheaper/value"),
                    number_at(run, "p_candidate_cheaper/value"));
    }
    CHECK_RELATIVE(number_at(vendors, "Dear/reserved/per_h100_hour"), 1.25, 1e-12);
    CHECK_RELATIVE(number_at(vendors, "Dear/on_demand/per_node_month"), 4 * 8 * 730, 1e-12);
    CHECK(json_is_null(json_at(vendors, "Cheap/reserved")));
}

TEST(a_filter_keeps_only_vendors_known_to_meet_it) {
    static const char *const cases[][2] = {{"--require infiniband", "Dear"},
                                           {"--require data-bar", "Dear"},
                                           {"--require private-data", "Dear"},
                                           {"--require in-stock", "Cheap"},
                                           {"--region us", "Cheap"}};
    write_plan();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        json_t *found = json_from(buygate("vendors plan.yaml -n 64 --json %s", cases[i][0]));
        CHECK_EQUAL(json_object_size(json_at(found, "vendors")), 1);
        CHECK(json_object_get(json_at(found, "vendors"), cases[i][1]));
        CHECK_CONTAINS(string_at(found, "left_out/Silent"), "known");
    }
    CHECK_CONTAINS(buygate("vendors plan.yaml -n 64 --require in-stock,infiniband").out,
                   "No vendor could be compared");
}

TEST(a_scenario_in_euros_is_not_compared_with_the_catalogs_dollars) {
    json_t *found = json_from(
        buygate("vendors " SIMPLE " --json --set currency=EUR --set 'gpus.H100={node_price: €240k, "
                "rent_price: 3}' --set demand.work.gpu=H100 --set 'own.nodes={H100: 4}' "
                "--set 'vendors.Ours={prices: {H100: {on_demand: 2.5}}}'"));
    CHECK_EQUAL(json_object_size(json_at(found, "vendors")), 1);
    CHECK_CONTAINS(json_string_value(json_at(found, "left_out/Lambda")), "in dollars");
}
