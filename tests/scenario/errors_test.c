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

static void check_errors_are(const char *text, const char *const *parts, size_t count) {
    const char *messages = refusal(text);
    for (size_t i = 0; i < count; i++)
        CHECK_CONTAINS(messages, parts[i]);
    g_auto(GStrv) pieces = g_strsplit(messages, " error: ", -1);
    CHECK_THAT(g_strv_length(pieces) == count + 1 && !strstr(messages, " warning: "), "%s",
               messages);
}

TEST(all_of_a_files_errors_come_at_once_and_each_only_once) {
    static const char *const parts[] = {"a whole number", "Did you mean 'H100'?",
                                        "at least 0, not -1", "Write 80% or 0.8",
                                        "Did you mean 'leased'?"};
    check_errors_are("horizon_months: 2.5\n"
                     "demand:\n"
                     "  - {name: a, gpu: H10O, nodes: -1, months: 3, utilization: 80}\n"
                     "options: {more: {like: own}}\n"
                     "own: {payment: lease}\n",
                     parts, G_N_ELEMENTS(parts));
}

TEST(one_kind_of_error_neither_hides_nor_causes_another) {
    static const char *const parts[] = {"given twice", "'soon' is not a number",
                                        "must be the lower", "needs own.apr", "between -1 and 1"};
    check_errors_are("name: a\nname: b\nhorizon_months: soon\nexit_month: 9 to 3\n"
                     "demand: [{gpu: H100, nodes: 1 to 2, months: 3, utilization: 1}]\n"
                     "own: {payment: financed, order_month: 6}\n"
                     "correlations: [[exit_month, demand.row1.nodes, 2]]\n",
                     parts, G_N_ELEMENTS(parts));
}

TEST(a_figure_that_several_rows_need_is_asked_for_once) {
    static const char *const parts[] = {"Set gpus.X.rent_price"};
    check_errors_are("gpus: {X: {}}\n"
                     "demand: [&a {gpu: X, nodes: 1, months: 3, utilization: 1}, *a, *a]\n",
                     parts, 1);
}

TEST(of_a_long_line_the_part_with_the_error_is_shown) {
    const char *messages = refusal(text_of("{\"name\": \"%0500d\", \"exit_month\": \"é\"}", 0));
    g_auto(GStrv) lines = g_strsplit(strstr(messages, "exit_month: 'é'"), "\n", -1);
    CHECK(strlen(lines[1]) < 150 && strstr(lines[1], "...000"));
    CHECK_TEXT(lines[1] + strlen(lines[2]) - 1, "\"é\"}");
}

TEST(yaml_that_could_be_misread_is_refused_with_its_cause) {
    static const char *const cases[][2] = {
        {"discount_rate: 5%\n", "given twice, here and on line 1"},
        {"Discount-Rate: 5%\n", "given twice, in two spellings"},
        {"storage:\n\thot_tb: 5\n", "Replace the tab"},
        {"exit_month:\n", "has no value"},
        {"---\nname: other\n", "a second document"},
        {"company: {cash: 230, 000, burn_per_month: 0}\n", "a comma ends the value"},
        {"exit_month: {dist: uniform, min: 2,5, max: 9}\n", "'2,5' could be read two ways"},
        {"gate: {ops_owner: Smith, Jones}\n", "Put the whole value in quotes"},
        {"exit_month: {dist: uniform, min:1, max: 9}\n", "put a space after the colon"},
        {"storage:\n  hot_tb:5\n", "Put a space after each colon"},
        {"exit_month = 5\nname: a\n", "write `key: value`"},
        {"extras:\n  \u2013 name: a\n    for: own\n", "a plain hyphen"},
        {"name: \u201Ca: b\u201D\n", "curly quotes"},
        {"exit_month: !include other.yaml\n", "a YAML tag"},
        {"defaults: &a {gpu: H100}\n", "start its name with `x-`"},
        {"exit_month: 2,99\n", "could be read two ways"},
        {"start: 01/02/2027\n", "day first or month first"},
        {"name: *missing\n", "no finished anchor"},
        {"storage: {hot_tb: 5\ngate: {}\n", "starts on line 13"},
        {"```\n", "Markdown fence"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        CHECK_CONTAINS(refusal_of_addition(cases[i][0]), cases[i][1]);
    CHECK_CONTAINS(refusal("{\n// a note\n\"name\": \"a\"}"), "not //");
    CHECK_CONTAINS(refusal("// a note\n{\n\"name\": \"a\"}"), ":1:1: error: a comment starts");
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
        {"own.site_setup=10k-20k", "Write a range with `to`"},
        {"own.site_setup=1.5m", "Write M for millions"},
        {"gpus.H100.node_kw=10.2kW", "here 12 means 12 kW"},
        {"own.warranty_months=36M", "millions of months"},
        {"own.site_setup={dist: beta, alpha: 2, beta: 2, min: 5}", "must be below its `max`"},
        {"own.site_setup={dist: lognormal, mean: 1, sd: 1e-308}", "too narrow or too wide"},
        {"own.site_setup=1e-308 to 1e17", "for a lognormal"},
        {"demand=[]", "is empty"},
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
        {"options.reserved.set={own.pue: 2, Own.PUE: 3}", "given twice, in two spellings"},
        {"own.lead_months={prior: lead-time, max: 9, Max: 8}", "given twice"},
        {"gate.baseline=own", "is the candidate itself"},
    };
    CHECK_REFUSED(errors);
}
