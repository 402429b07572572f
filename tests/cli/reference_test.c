// The reference scenario against figures that were computed elsewhere.
#include "study/simple.h"

static json_t *expected(const char *part) {
    return json_at(json_of(read_text(TEST_DATA "reference.expected.json")), part);
}

static void check_sampled(const char *name, double value, double se) {
    json_t *truth = json_at(expected("sampled"), name);
    double margin = 4 * hypot(se, number_at(truth, "se"));
    CHECK_THAT(fabs(value - number_at(truth, "value")) <= margin, "%s is %g ± %g", name, value,
               margin);
    CHECK_THAT(se < 0.03 * fabs(value), "%s has an error of %g", name, se);
}

TEST(the_base_plan_is_the_reference) {
    json_t *found = json_from(buygate("cost " REFERENCE " --json")), *value = NULL;
    json_t *outcomes = expected("base/outcomes"), *rows = expected("base/rows");
    const char *name = NULL;
    json_object_foreach(outcomes, name, value) {
        CHECK_RELATIVE(number_at(found, text_of("outcomes/%s", name)), json_number_value(value),
                       1e-6);
    }
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_at(found, text_of("rows/%zu", i)), *truth = json_array_get(rows, i);
        CHECK_TEXT(string_at(row, "name"), string_at(truth, "name"));
        CHECK_RELATIVE(number_at(row, "gpu_hours"), number_at(truth, "gpu_hours"), 1e-6);
        CHECK_EQUAL(number_at(row, "nodes"), number_at(truth, "nodes"));
    }
    CHECK(json_equal(json_at(found, "fleet/own"), expected("base/fleet/own")));
    CHECK_TEXT(string_at(found, "candidate"), "own");
    CHECK_TEXT(string_at(found, "baseline"), "rent");
}

TEST(sampled_figures_are_the_reference_under_every_sampler) {
    static const char *const odds[][2] = {{"p_candidate_cheaper", "p_candidate_cheaper"},
                                          {"p_no_payback", "p_no_payback"},
                                          {"gate.p_all", "gate/p_all"},
                                          {"gate.min_ratio", "gate/lines/min_ratio"}};
    for (const char *const *sampler = (const char *[]){"sobol", "lhs", "random", NULL}; *sampler;
         sampler++) {
        json_t *found = json_from(buygate(
            "run " REFERENCE " -n 131072 --no-report --store none --json --sampler %s -o %s",
            *sampler, *sampler));
        for (size_t i = 0; i < G_N_ELEMENTS(odds); i++)
            check_sampled(odds[i][0], number_at(json_at(found, odds[i][1]), "value"),
                          number_at(json_at(found, odds[i][1]), "se"));
        for (const char *const *name = (const char *[]){"saving", "own.cost", "rent.cost", NULL};
             *name; name++)
            check_sampled(text_of("%s.mean", *name),
                          number_at(found, text_of("outcomes/%s/mean", *name)),
                          number_at(found, text_of("outcomes/%s/se", *name)));
        json_t *saving = json_at(found, "outcomes/saving");
        for (const char *const *key =
                 (const char *[]){"sd", "p5", "p10", "p50", "p90", "p95", NULL};
             *key; key++)
            check_sampled(text_of("saving.%s", *key), number_at(saving, *key),
                          number_at(saving, text_of("%s_se", *key)));
        CHECK_TEXT(string_at(found, "gate/verdict"), "rent");
    }
}

TEST(the_tornado_and_the_value_of_information_are_the_reference) {
    json_t *found = json_from(buygate("sensitivity " REFERENCE " -n 8192 --json")), *bar = NULL,
           *bars = expected("tornado");
    const char *name = NULL;
    json_object_foreach(bars, name, bar) {
        CHECK_RELATIVE(number_at(found, text_of("tornado/%s/low", name)), number_at(bar, "low"),
                       1e-6);
        CHECK_RELATIVE(number_at(found, text_of("tornado/%s/high", name)), number_at(bar, "high"),
                       1e-6);
    }
    check_sampled("evpi", number_at(found, "evpi"), number_at(found, "evpi_se"));
}

TEST(break_even_values_are_the_reference) {
    json_t *inputs = expected("breakeven"), *truth = NULL;
    const char *name = NULL;
    json_object_foreach(inputs, name, truth) {
        json_t *found = json_from(buygate("breakeven " REFERENCE " -n 64 --json --input %s", name));
        CHECK_TEXT(string_at(found, "input"), name);
        CHECK_RELATIVE(number_at(found, "base/even"), number_at(truth, "even"), 1e-6);
        CHECK_RELATIVE(number_at(found, "base/gate"), number_at(truth, "gate"), 1e-6);
    }
}
