// Files as people write and save them give the same scenario as a clean one.
#include "reading.h"
#include "scenario/load.h"

static const char TIDY[] =
    "name: Café\n"
    "start: 2027-01\n"
    "gpus: {H100: {node_price: 240000, rent_price: 3.17}}\n"
    "demand:\n"
    "  - {name: a, gpu: H100, nodes: 2, months: 9, utilization: 0.75, flexible: true}\n"
    "  - {name: b, gpu: H100, nodes: 3, months: 9, utilization: 0.75, flexible: true}\n"
    "rent: {term: on-demand, price_trend: -0.1}\n";

static void check_same_as_tidy(const bg_scenario *scenario) {
    costed tidy = cost_base(TIDY, NULL), plan = cost_plan(scenario, NULL);
    CHECK_TEXT(scenario->name, "Café");
    CHECK_EQUAL(scenario->start, tidy.scenario->start);
    CHECK_EQUAL(outcome(plan, "rent.cost"), outcome(tidy, "rent.cost"));
    CHECK_EQUAL(outcome(plan, "own.cost"), outcome(tidy, "own.cost"));
}

static const char *tidy_with(const char *old, const char *new) {
    GString *text = g_string_new(TIDY);
    REQUIRE(g_string_replace(text, old, new, 0) > 0);
    return until_test_ends(g_string_free(text, FALSE), g_free);
}

TEST(numbers_words_and_white_space_in_any_usual_spelling) {
    static const char *const respellings[][2] = {
        {"240000", "\"$240,000\""},
        {"240000", "$240,000"},
        {"240000, ", "240,000.00 , "},
        {"240000", "\u200E240\u2019000\u200B"},
        {"rent:", "\uFEFFrent:"},
        {"on-demand", "\" on-demand \""},
        {"-0.1", "\u201110%"},
        {"name: Café", "\uFEFFname: Caf\xE9"},
        {"start:", "# caf\xE9\nstart:"},
        {"240000", "240k"},
        {"240000", "0.24M"},
        {"240000", "240_000"},
        {"240000", "2.4e5"},
        {"240000", "240\u00A0000"},
        {"0.75", "75 %"},
        {"-0.1", "\u221210%"},
        {"true", "Yes"},
        {"gpu: H100", "GPU: h100"},
        {"on-demand", "On_Demand"},
        {"price_trend", "Price Trend"},
        {"2027-01", "Jan 2027"},
        {"2027-01", "2027-01-01"},
        {"\n", "\r\n"},
        {"name: C", "\uFEFF---\nname: C"},
        {" ", "\u00A0"},
        {"é", "\xE9"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(respellings); i++)
        check_same_as_tidy(scenario_of(tidy_with(respellings[i][0], respellings[i][1]), NULL));
}

TEST(utf_16) {
    gsize size = 0;
    g_autofree char *bytes = g_convert(TIDY, -1, "UTF-16", "UTF-8", NULL, &size, NULL);
    const bg_request request = {.file = scratch_path("wide.yaml")};
    REQUIRE(g_file_set_contents(request.file, bytes, (gssize)size, NULL));
    g_autoptr(bg_diag) diag = bg_diag_create();
    bg_scenario *scenario = bg_scenario_load(&request, diag);
    REQUIRE(until_test_ends(scenario, (GDestroyNotify)bg_scenario_free));
    check_same_as_tidy(scenario);
}

TEST(anchors_and_merge_keys) {
    check_same_as_tidy(scenario_of(
        "x-row: &row {gpu: H100, nodes: 2, months: 9, utilization: 0.75, flexible: true}\n"
        "name: Café\nstart: 2027-01\nrent: {price_trend: -0.1}\n"
        "gpus: {H100: {node_price: 240000, rent_price: 3.17}}\n"
        "demand: [*row, {nodes: 3, <<: *row}]\n",
        NULL));
}

TEST(json_with_tabs_and_escapes) {
    const bg_scenario *scenario = scenario_of(
        "{\n\t\"name\":\"R\\/D \\ud83d\\ude80 \\\\ud83d\\\\ude80\",\n"
        "\t\"exit_month\": {\"dist\":\"discrete\",\"values\":[12,120, 240]},\n"
        "\t\"demand\": "
        "[\n\t\t{\"gpu\":\"H100\",\"nodes\":2,\"months\":9,\"utilization\":0.75}\n\t]\n}",
        NULL);
    CHECK_TEXT(scenario->name, "R/D \U0001F680 \\ud83d\\ude80");
    CHECK_EQUAL(input_named(scenario, "exit_month")->base, 120);
}

TEST(a_model_size_may_carry_its_magnitude) {
    const char *row = "demand=[{name: t, kind: training, gpu: H100, tokens: 1T, days: 90}]";
    CHECK_EQUAL(base_at(text_of("%s; demand.t.params_b=7B", row), "demand.t.params_b"), 7);
    CHECK_EQUAL(base_at(text_of("%s; demand.t.params_b=70b", row), "demand.t.params_b"), 70);
    CHECK_EQUAL(base_at(text_of("%s; demand.t.params_b=350M", row), "demand.t.params_b"), 0.35);
}

TEST(money_may_carry_the_scenarios_own_sign) {
    CHECK_EQUAL(base_at("currency=€; own.site_setup=40 000 €", "own.site_setup"), 40000);
    check_quiet("currency=USD; own.site_setup=$40,000");
}

TEST(thousands_inside_braces_are_joined_again) {
    const char *range = "own.site_setup={dist: uniform, min: 1,230,000, max: 1,300,000}";
    CHECK_EQUAL(base_at(range, "own.site_setup"), 1265000);
    CHECK_NEAR(base_at("own={site_setup: 1,000 to 4,000}", "own.site_setup"), 2000, 1e-9);
}

TEST(a_change_is_tidied_as_a_file_is) {
    CHECK_NEAR(base_at("own.site_setup=1k\u00A0to\u00A04k\u200B", "own.site_setup"), 2000, 1e-9);
    CHECK_EQUAL(scenario_of(CLEAN, "start=Jan\u00A02027")->start, 12 * 2027);
    CHECK_EQUAL(scenario_of(CLEAN, "Options.RESERVED.like=rent")->option_count, 3);
}

TEST(a_placeholder_is_no_owner) {
    static const char *const nobody[] = {"TBD", "n/a", "?", "None", "to do", "-"};
    static const char *const somebody[] = {"Noah", "李明", "TBD Consulting"};
    for (size_t i = 0; i < G_N_ELEMENTS(nobody) + G_N_ELEMENTS(somebody); i++) {
        bool named = i >= G_N_ELEMENTS(nobody);
        const char *owner = named ? somebody[i - G_N_ELEMENTS(nobody)] : nobody[i];
        const bg_scenario *scenario = scenario_of(CLEAN, text_of("gate.ops_owner=%s", owner));
        CHECK_TEXT(value_at(scenario, "gate.ops_owner")->text, named ? owner : "");
    }
}

TEST(a_list_of_words_needs_no_brackets) {
    const bg_value *regions = value_at(scenario_of(CLEAN, "rent.regions=us, eu"), "rent.regions");
    REQUIRE(g_strv_length((char **)regions->words) == 2);
    CHECK_TEXT(regions->words[1], "eu");
    CHECK_EQUAL(base_at("rent.require=infiniband,in-stock", "rent.require"),
                base_at("rent.require=[infiniband, in-stock]", "rent.require"));
}
