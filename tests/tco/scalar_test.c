// The scalar model must itself give the known answers before it can vouch for the product.
#include "scalar.h"

#include "support/scenarios.h"

static const double TOLERANCE = 1e-9;

static void check_numbers(const char *label, json_t *actual, json_t *expected) {
    CHECK_THAT(json_object_size(actual) == json_object_size(expected), "%s: %zu numbers, not %zu",
               label, json_object_size(actual), json_object_size(expected));
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(expected, name, value) {
        json_t *found = json_object_get(actual, name);
        double number = scalar_number(found), wanted = scalar_number(value);
        bool agrees = json_is_null(value)
                          ? !isfinite(number)
                          : fabs(number - wanted) <= TOLERANCE * fmax(fabs(wanted), 1);
        CHECK_THAT(found && agrees, "%s: %s is %.12g, not %.12g", label, name, number, wanted);
    }
}

static void check_fleets(const char *label, json_t *actual, json_t *expected) {
    CHECK_THAT(json_object_size(actual) == json_object_size(expected), "%s: %zu fleets, not %zu",
               label, json_object_size(actual), json_object_size(expected));
    const char *option = NULL;
    json_t *fleet = NULL;
    json_object_foreach(expected, option, fleet) {
        check_numbers(text_of("%s, the fleet of %s", label, option),
                      json_object_get(actual, option), fleet);
    }
}

static void check_case(json_t *known) {
    const char *name = string_at(known, "scenario/name");
    json_t *base = scalar_results(json_at(known, "scenario"), NULL);
    check_numbers(name, json_at(base, "outcomes"), json_at(known, "base/outcomes"));
    check_fleets(name, json_at(base, "fleet"), json_at(known, "base/fleet"));
    CHECK_TEXT(string_at(base, "candidate"), string_at(known, "base/candidate"));
    CHECK_TEXT(string_at(base, "baseline"), string_at(known, "base/baseline"));
    json_t *drawn = scalar_results(json_at(known, "scenario"), json_at(known, "drawn/inputs"));
    check_numbers(text_of("%s, drawn", name), json_at(drawn, "outcomes"),
                  json_at(known, "drawn/outcomes"));
}

static void check_cases(const char *path, size_t expected_count) {
    char **lines =
        until_test_ends(g_strsplit(read_text(path), "\n", -1), (GDestroyNotify)g_strfreev);
    size_t count = 0;
    for (; lines[count] && *lines[count]; count++)
        check_case(json_of(lines[count]));
    CHECK_EQUAL(count, expected_count);
}

TEST(scalar_model_gives_the_single_order_cases) {
    check_cases(TEST_DATA "model-cases.jsonl", 40);
}

TEST(scalar_model_gives_the_portfolio_cases) {
    check_cases(TEST_DATA "portfolio-cases.jsonl", 100);
}

// The known cases reach none of what follows. Two nodes are always busy, for a year.
static const double NODE_YEAR_RENT = 12 * 8 * 730 * 3.17;

static json_t *plain_results(const char *more_fields) {
    const char *text =
        text_of("{'horizon_months': 12,"
                " 'gpus': {'X': {'node_price': 90000, 'rent_price': 3.17, 'h100_equivalent': 1},"
                "          'Y': {'rent_price': 7.3, 'h100_equivalent': 2}},"
                " 'demand': [{'name': 'work', 'gpu': 'X', 'nodes': 2, 'months': 12, 'utilization': "
                "1}], %s}",
                more_fields);
    char *quoted = until_test_ends(g_strdelimit(g_strdup(text), "'", '"'), g_free);
    return scalar_results(json_of(quoted), NULL);
}

TEST(scalar_model_takes_keep_as_baseline_only_where_it_is_cheaper) {
    static const char existing[] = "'existing': [{'name': 'old', 'nodes': 1}]";
    CHECK_TEXT(string_at(plain_results(existing), "baseline"), "rent");
    json_t *results = plain_results(
        text_of("%s, 'own': {'availability': 1}, 'rent': {'term': 'reserved'}", existing));
    CHECK_TEXT(string_at(results, "baseline"), "keep");
    CHECK_RELATIVE(number_at(results, "outcomes/keep.cost"), NODE_YEAR_RENT, TOLERANCE);
}

TEST(scalar_model_reads_a_left_out_gpu_as_the_class_written) {
    json_t *results =
        plain_results("'own': {'availability': 1, 'orders': [{'name': 'first', 'nodes': 1}]},"
                      "'options': {'moved': {'like': 'own', 'gpu': 'Y'}}");
    CHECK_EQUAL(number_at(results, "fleet/moved/X"), 1);
    CHECK_RELATIVE(number_at(results, "outcomes/moved.cost"), 90000 + 0.5 * 12 * 8 * 730 * 7.3,
                   TOLERANCE);
}

TEST(scalar_model_tells_an_infinite_ratio_from_an_undefined_one) {
    static const char free_order[] =
        "'own': {'orders': [{'name': 'gift', 'month': 3, 'nodes': 1, 'node_price': 0}]}";
    CHECK_EQUAL(scalar_number(json_at(plain_results(free_order), "outcomes/ratio")), INFINITY);
    json_t *never_placed = plain_results(text_of("%s, 'exit_month': 3", free_order));
    CHECK(isnan(scalar_number(json_at(never_placed, "outcomes/ratio"))));
}
