// What is refused, and how the message leads to the mend.
#include "reading.h"

static const char *refusal(const char *text) {
    loaded result = try_loading(text, NULL);
    CHECK_THAT(!result.scenario, "accepted: %.200s", text);
    return result.messages;
}

static const char *refusal_of_addition(const char *lines) {
    return refusal(text_of("%s%s", CLEAN, lines));
}

TEST(an_error_gives_its_file_line_column_field_and_a_suggestion) {
    CHECK_CONTAINS(refusal_of_addition("storage:\n  hot_tbb: 5\n"),
                   "plan.yaml:14:3: error: storage.hot_tbb: there is no such field. Did you mean "
                   "'hot_tb'?\n   14 |   hot_tbb: 5\n      |   ^\n");
    CHECK_CONTAINS(refusal_of_addition("exit_month: {dist: uniform, min: 3, max: soon}\n"),
                   "plan.yaml:13:42: error: exit_month.max: 'soon' is not a number");
    CHECK_CONTAINS(refusal_of_addition("lead_months: 3\n"), "It belongs under own.");
    CHECK_CONTAINS(try_loading(CLEAN, "own.pue=x").messages, "--set own.pue=x: error: own.pue:");
}

TEST(all_of_a_files_errors_come_at_once_and_each_only_once) {
    const char *messages =
        refusal("horizon_months: 2.5\n"
                "demand:\n"
                "  - {name: a, gpu: H10O, nodes: -1, months: 3, utilization: 80}\n"
                "options: {more: {like: own}}\n"
                "own: {payment: lease}\n");
    static const char *const parts[] = {"a whole number", "Did you mean 'H100'?",
                                        "at least 0, not -1", "Write 80% or 0.8",
                                        "Choose from: cash, financed."};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        CHECK_CONTAINS(messages, parts[i]);
    g_auto(GStrv) pieces = g_strsplit(messages, " error: ", -1);
    CHECK_EQUAL(g_strv_length(pieces), G_N_ELEMENTS(parts) + 1);
}

TEST(yaml_that_could_be_misread_is_refused_with_its_cause) {
    static const char *const cases[][2] = {
        {"discount_rate: 5%\n", "given twice, here and on line 1"},
        {"Discount-Rate: 5%\n", "given twice, in two spellings"},
        {"storage:\n\thot_tb: 5\n", "Replace the tab"},
        {"exit_month:\n", "has no value"},
        {"---\nname: other\n", "a second document"},
        {"company: {cash: 230,000, burn_per_month: 0}\n", "a comma ends the value"},
        {"exit_month: {dist: uniform, min: 2,5, max: 9}\n", "a comma ends the value"},
        {"exit_month: 2,99\n", "could be read two ways"},
        {"start: 01/02/2027\n", "day first or month first"},
        {"name: *missing\n", "no finished anchor"},
        {"storage: {hot_tb: 5\ngate: {}\n", "starts on line 13"},
        {"```\n", "Markdown fence"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        CHECK_CONTAINS(refusal_of_addition(cases[i][0]), cases[i][1]);
    CHECK_CONTAINS(refusal("{\n// a note\n\"name\": \"a\"}"), "not //");
    CHECK_CONTAINS(refusal("# nothing\n"), "there is nothing in it");
    CHECK_CONTAINS(refusal("name: a\n"), "demand: is missing");
}

TEST(values_outside_their_field_are_refused) {
    static const remark errors[] = {
        {"own.sales_tax=8", "Write 8% or 0.08"},
        {"own.availability=101%", "between 0% and 100%"},
        {"rent.price_trend=-100%", "above -100%"},
        {"own.site_setup=5%", "is a percentage"},
        {"own.lead_months=$3", "is money"},
        {"own.site_setup=€5000", "not in the scenario's currency"},
        {"own.site_setup=1e19", "too large"},
        {"own.site_setup=.nan", "not a number"},
        {"horizon_months=241", "between 1 and 240"},
        {"own.order_month=0 to 3", "cannot be uncertain"},
        {"own.nodes=4", "nodes: {H100: 4}"},
        {"demand=[{kind: training, gpu: H100, params_b: 7e9, tokens: 1T, days: 9}]",
         "counts billions"},
    };
    CHECK_REFUSED(errors);
}

TEST(fields_that_are_missing_or_contradict_each_other_are_refused) {
    static const remark errors[] = {
        {"demand=[{gpu: H100, nodes: 1, months: 3}]", "demand.row1.utilization: is missing"},
        {"demand.work.days=3", "a period row has no such field"},
        {"demand=[{kind: training, gpu: H100, params_b: 7, tokens: 1T, hours: 9, days: 9}]",
         "not both"},
        {"extras=[{name: a, for: own, amount: 1}, {name: a, for: own, amount: 2}]",
         "two entries are named 'a'"},
        {"extras=[{name: a, for: mixed, amount: 1}]", "once a row states its `sourcing`"},
        {"company.cash=1M", "company.burn_per_month: is missing"},
        {"own.cost_of_capital=5%", "count it twice"},
        {"own.payment=financed", "needs own.apr"},
        {"own.order_month=36", "below the horizon"},
        {"gate.min_runway_months=9", "without `company`"},
        {"company={cash: 1M, burn_per_month: 0}; gate.min_runway_months=37", "past the horizon"},
        {"gate.baseline=own", "is the candidate itself"},
    };
    CHECK_REFUSED(errors);
}

// Each entry has its number between `before` and `after`.
static const char *repeated(const char *head, const char *before, const char *after, int count) {
    GString *text = g_string_new(head);
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, "%s%d%s", before, i, after);
    return until_test_ends(g_string_free(text, FALSE), g_free);
}

TEST(limits_are_refused_by_name) {
    const char *row = ", gpu: H100, nodes: 1, months: 0.01, utilization: 1}\n";
    CHECK(try_loading(repeated("demand:\n", "- {name: r", row, 1000), NULL).scenario);
    CHECK_CONTAINS(refusal(repeated("demand:\n", "- {name: r", row, 1001)), "more than 1000 rows");
    CHECK_CONTAINS(refusal(repeated("options:\n", "  o", ": {like: own}\n", 63)),
                   "more than 64 options");
    CHECK_CONTAINS(refusal(repeated("uncertain:\n", "  u", ": 1\n", 1001)),
                   "more than 1,000 entries");
    CHECK_CONTAINS(refusal(repeated("name: ", "[", ",", 40)), "nested more than 32");

    GString *laughs = g_string_new("x-0: &a0 [1, 1]\n");
    for (int i = 1; i < 25; i++)
        g_string_append_printf(laughs, "x-%d: &a%d [*a%d, *a%d]\n", i, i, i - 1, i - 1);
    CHECK_CONTAINS(refusal(until_test_ends(g_string_free(laughs, FALSE), g_free)), "too large");
}
