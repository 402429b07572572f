// A scenario keeps what it was made from, so that a stored run never changes.
#include "reading.h"
#include "scenario/load.h"

static bg_scenario *reloaded(const bg_scenario *original, const bg_source *sources, size_t count) {
    const bg_request request = {.changes = original->changes,
                                .change_count = original->change_count,
                                .sources = sources,
                                .source_count = count};
    g_autoptr(bg_diag) diag = bg_diag_create();
    return until_test_ends(bg_scenario_load(&request, diag), (GDestroyNotify)bg_scenario_free);
}

TEST(reloading_ignores_the_disk) {
    scratch_file("ours/a.yaml", "wait: {value: {dist: uniform, min: 1, max: 2}}\n");
    scratch_file("fees.csv", "fee\n700\n900\n1700\n");
    const bg_scenario *first =
        scenario_of(CLEAN, "priors=ours; own.lead_months={prior: wait}; "
                           "own.site_setup={dist: empirical, file: fees.csv, column: fee}");
    scratch_file("plan.yaml", "name: another\n");
    scratch_file("ours/a.yaml", "wait: {value: 5 to 9}\n");
    scratch_file("fees.csv", "fee\n1\n");

    const bg_scenario *again = reloaded(first, first->sources, first->source_count);
    REQUIRE(again);
    CHECK_EQUAL(input_named(again, "own.lead_months")->base, 1.5);
    CHECK_EQUAL(input_named(again, "own.site_setup")->base, 900);
    CHECK_EQUAL(again->source_count, first->source_count);
    CHECK(!reloaded(first, first->sources, 1));
}

TEST(reloading_ignores_the_built_in_catalog) {
    const bg_scenario *first =
        scenario_of("demand: [{gpu: H100, nodes: 1, months: 1, utilization: 1, vendor: AWS}]\n"
                    "own: {lead_months: {prior: lead-time}}\n",
                    NULL);
    const bg_source older[] = {
        first->sources[0],
        {"distributions/gpus.yaml", "H100: {node_price: 317k}"},
        {"distributions/vendors.yaml", "AWS: {prices: {H100: {on_demand: 9.5}}}"},
        {"distributions/priors.yaml", "lead-time: {value: {dist: uniform, min: 0, max: 1}}"}};
    REQUIRE(first->source_count == G_N_ELEMENTS(older));
    for (size_t i = 0; i < first->source_count; i++)
        CHECK_TEXT(first->sources[i].name, older[i].name);

    const bg_scenario *again = reloaded(first, older, G_N_ELEMENTS(older));
    REQUIRE(again);
    CHECK_NEAR(outcome(cost_plan(again, NULL), "own.cost"),
               317000 + 8 * 730 * 9.5 * (0.5 + 0.5 * 0.04), 1e-6);
}
