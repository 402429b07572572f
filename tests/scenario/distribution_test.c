// Every form of distribution, against closed forms and the figures that it was given.
#include "reading.h"

static const double Z90 = 1.2815515655446004, Z95 = 1.6448536269514722;

static const bg_input *input_at(const char *path, const char *written) {
    return input_named(scenario_of(CLEAN, text_of("%s=%s", path, written)), path);
}

// On a field with no bounds to speak of.
static const bg_input *input_of(const char *written) {
    const char *extra = text_of("extras=[{name: x, for: own, amount: %s}]", written);
    return input_named(scenario_of(CLEAN, extra), "extras.x.amount");
}

TEST(quantiles_of_every_form) {
    const struct {
        const char *written;
        double level, value;
    } cases[] = {
        {"{dist: uniform, min: 2, max: 7}", 0.3, 3.5},
        {"{dist: loguniform, min: 2, max: 32}", 0.25, 4},
        {"{dist: triangular, min: 1, mode: 3, max: 9}", 0.16, 2.6},
        {"{dist: pert, min: 1, mode: 1, max: 3}", 0.3, 3 - 2 * pow(0.7, 0.2)},
        {"{dist: normal, mean: 5, sd: 2}", 0.9, 5 + 2 * Z90},
        {"{dist: normal, median: 5, p90: 8}", 0.1, 2},
        {"{dist: normal, mean: 0, sd: 1, min: 0}", 0.8, Z90},
        {"{dist: lognormal, mean: 5, sd: 0.4}", 0.5, 5 / sqrt(1 + 0.0064)},
        {"{dist: lognormal, p10: 2, p90: 8}", 0.95, 4 * pow(2, Z95 / Z90)},
        {"{dist: gamma, mean: 3, sd: 3}", 0.7, -3 * log(0.3)},
        {"{dist: gamma, p2.5: 2, p80: 9}", 0.025, 2},
        {"{dist: gamma, p2.5: 2, p80: 9}", 0.8, 9},
        {"{dist: weibull, mean: 3, sd: 3}", 0.7, -3 * log(0.3)},
        {"{dist: weibull, p50: 1, p75: 2}", 0.875, 3},
        {"{dist: beta, alpha: 3, beta: 1, min: 10, max: 20}", 0.125, 15},
        {"{dist: beta, mean: 0.5, sd: 0.28867513459481287}", 0.37, 0.37},
        {"{dist: beta, p25: 0.5, p81: 0.9}", 0.49, 0.7},
        {"{dist: metalog, p25: 1, p50: 2, p75: 3}", 0.9, 4},
        {"{dist: metalog, p10: 1, p50: 3, p90: 9, min: 0}", 0.25, sqrt(3)},
        {"{dist: discrete, values: [7, 2, 4], weights: [1, 2, 7]}", 0.85, 4},
        {"{dist: discrete, values: [7, 2, 4], weights: [1, 2, 7]}", 0.95, 7},
        {"{dist: empirical, values: [5, 1, 1, 9]}", 0.45, 1},
        {"{dist: mixture, of: [0, {dist: uniform, min: 10, max: 27}], weights: [15%, 85%]}", 0.14,
         0},
        {"{dist: mixture, of: [0, {dist: uniform, min: 10, max: 27}], weights: [15%, 85%]}", 0.5,
         17},
        {"{dist: mixture, of: [1 to 2, 100 to 400]}", 0.75, 200},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        double value = bg_dist_quantile(input_of(cases[i].written)->dist, cases[i].level);
        CHECK_THAT(fabs(value - cases[i].value) < 1e-7, "%s at %g is %.12g, not %.12g",
                   cases[i].written, cases[i].level, value, cases[i].value);
    }
}

TEST(a_range_holds_nine_in_ten_and_takes_its_family_from_its_field) {
    static const struct {
        const char *path, *written;
        bg_family family;
        double low, high;
    } cases[] = {{"own.availability", "60% to 97%", BG_BETA, 0.6, 0.97},
                 {"own.site_setup", "$250k TO $320k", BG_LOGNORMAL, 250e3, 320e3},
                 {"own.site_setup", "500 to 2k", BG_LOGNORMAL, 500, 2000},
                 {"rent.price_trend", "-20% to 5%", BG_NORMAL, -0.2, 0.05}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const bg_dist *dist = input_at(cases[i].path, cases[i].written)->dist;
        CHECK_EQUAL(dist->family, cases[i].family);
        CHECK_RELATIVE(bg_dist_quantile(dist, 0.05), cases[i].low, 1e-7);
        CHECK_RELATIVE(bg_dist_quantile(dist, 0.95), cases[i].high, 1e-7);
    }
}

TEST(the_base_is_as_given_else_the_mode_else_the_median) {
    CHECK_EQUAL(input_of("{dist: pert, min: 1, mode: 2, max: 9, base: 7}")->base, 7);
    CHECK_EQUAL(input_of("{dist: pert, min: 1, mode: 2, max: 9}")->base, 2);
    CHECK_EQUAL(input_of("{dist: triangular, min: 1, mode: 9, max: 9}")->base, 9);
    CHECK_NEAR(input_of("2 to 8")->base, 4, 1e-12);
    CHECK_NEAR(input_of("{dist: normal, mean: 0, sd: 1, min: 0}")->base, 0.6744897501960817, 1e-12);
    CHECK_EQUAL(input_of("{dist: discrete, values: [1, 2, 4, 8]}")->base, 2);
    CHECK_EQUAL(input_of("{dist: empirical, values: [1, 2, 4, 8]}")->base, 3);
    CHECK_EQUAL(input_of("{dist: empirical, values: [1, 2, 8]}")->base, 2);
}

TEST(notes_and_sources_stay_with_their_input) {
    const bg_scenario *scenario = scenario_of(
        CLEAN, "own.pue={dist: uniform, min: 1, max: 2, note: A guess, source: The host}");
    CHECK_TEXT(scenario->provenance->note, "A guess");
    CHECK_TEXT(scenario->provenance->source, "The host");
    CHECK_TEXT(scenario->provenance->written, "min 1, max 2");
}

TEST(history_is_read_from_a_file_beside_the_scenario) {
    scratch_file("use.csv", "month,used %,raw\n1,61,61\n2,N/A,70\n3,83,83\n4,72,72\n");
    loaded result = try_loading(
        CLEAN, "demand.work.utilization={dist: empirical, file: use.csv, column: used %}");
    REQUIRE(result.scenario);
    CHECK_NEAR(result.scenario->space.inputs->base, 0.72, 1e-15);
    CHECK_CONTAINS(result.messages, "warning: demand.work.utilization: use.csv");
    static const remark errors[] = {
        {"own.availability={dist: empirical, file: use.csv, column: raw}",
         "Write the column as fractions"},
        {"own.site_setup={dist: empirical, file: use.csv, column: used %}", "holds percentages"},
        {"own.site_setup={dist: empirical, file: none.csv, column: raw}", "cannot read"}};
    CHECK_REFUSED(errors);
}

TEST(impossible_or_ambiguous_statements_are_refused_in_the_users_terms) {
    static const remark errors[] = {
        {"exit_month={min: 1, max: 2}", "needs `dist`, `use` or `prior`"},
        {"exit_month={dist: lognormall, p10: 1, p90: 2}", "Did you mean 'lognormal'?"},
        {"exit_month={dist: pert, min: 1, max: 2}", "needs `min`, `mode` and `max`"},
        {"exit_month={dist: pert, min: 1, mode: 3, max: 2}", "`mode` must lie between"},
        {"exit_month={dist: uniform, min: 2, max: 2}", "`min` must be below `max`"},
        {"exit_month={dist: loguniform, min: 0, max: 2}", "must be above 0"},
        {"exit_month={dist: normal, mean: 9, std: 2}", "has no 'std'"},
        {"exit_month={dist: normal, mean: 9, sd: 0}", "`sd` must be above 0"},
        {"exit_month={dist: normal, mean: 9, sd: 1, p90: 12}", "more than a normal can match"},
        {"exit_month={dist: normal, p10: 9, p90: 3}", "p10 must be below p90"},
        {"exit_month={dist: normal, p50: 9, median: 9}", "given twice"},
        {"exit_month={dist: normal, mean: 9, sd: 1, min: 900}", "none of this distribution"},
        {"exit_month={dist: lognormal, mean: -1, sd: 1}", "not their logarithms"},
        {"exit_month={dist: beta, mean: 9, sd: 1}", "strictly between `min` and `max`"},
        {"exit_month={dist: beta, mean: 0.5, sd: 0.6}", "`sd` is too large"},
        {"exit_month={dist: metalog, p10: 1, p50: 1.01, p90: 90}", "no metalog passes"},
        {"exit_month={dist: discrete, values: []}", "`values` is empty"},
        {"exit_month={dist: discrete, values: [1, 2], weights: [1]}", "1 weights for 2 values"},
        {"exit_month={dist: discrete, values: [1, 2], weights: [0, 0]}",
         "at least one must be above 0"},
        {"exit_month={dist: mixture, of: [1, {dist: uniform, min: 2, max: 3, base: 2}]}",
         "Put `base` beside `of`"},
        {"exit_month=9 to 3", "the first number must be the lower"},
        {"own.site_setup=250 to 320k", "could be read two ways"},
        {"own.support=1 to 5%", "could be read two ways"},
    };
    CHECK_REFUSED(errors);
}

TEST(a_comma_within_a_listed_number_is_never_taken_for_a_separator) {
    static const remark errors[] = {
        {"own.site_setup={dist: discrete, values: [230,500]}", "a comma ends the value"},
        {"own.site_setup={dist: discrete, values: [1,5, 2,5]}", "a comma ends the value"},
        {"own.site_setup={dist: mixture, of: [0, 12,000,000]}", "a comma ends the value"},
        {"own.site_setup={dist: mixture, of: [0, 9k to 12,500]}", "a comma ends the value"},
    };
    CHECK_REFUSED(errors);
    check_quiet("own.site_setup={dist: discrete, values: [230, 500]}");
    check_quiet("own.lead_months={dist: discrete, values: [1,2,12]}");
}
