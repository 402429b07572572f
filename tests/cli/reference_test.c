// The two benchmark scenarios against figures that were computed elsewhere.
#include "study/simple.h"

static json_t *expected(const char *part) {
    return json_at(json_of(read_text(TEST_DATA "reference.expected.json")), part);
}

static void check_among(json_t *sampled, const char *name, double value, double se) {
    json_t *truth = json_at(sampled, name);
    double margin = 4 * hypot(se, number_at(truth, "se"));
    CHECK_THAT(fabs(value - number_at(truth, "value")) <= margin, "%s is %g ± %g", name, value,
               margin);
    CHECK_THAT(se < 0.03 * fabs(value), "%s has an error of %g", name, se);
}

static void check_sampled(const char *name, double value, double se) {
    check_among(expected("sampled"), name, value, se);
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

#define GROWTH "'" TEST_DATA "growth.yaml'"

static json_t *expected_of_growth(const char *part) {
    return json_at(json_of(read_text(TEST_DATA "growth.expected.json")), part);
}

TEST(the_growing_labs_base_plan_is_as_computed_elsewhere_and_draws_no_warning) {
    ran result = buygate("cost " GROWTH " --json");
    json_t *found = json_from(result), *outcomes = expected_of_growth("base/outcomes"),
           *value = NULL;
    const char *name = NULL;
    json_object_foreach(outcomes, name, value) {
        CHECK_RELATIVE(number_at(found, text_of("outcomes/%s", name)), json_number_value(value),
                       1e-9);
    }
    CHECK(json_equal(json_at(found, "fleet"), expected_of_growth("base/fleet")));
    CHECK_TEXT(result.err, "");
}

TEST(the_growing_labs_sampled_figures_are_as_computed_elsewhere) {
    static const char *const figures[][3] = {
        {"saving.mean", "outcomes/saving/mean", "outcomes/saving/se"},
        {"own.cost.mean", "outcomes/own.cost/mean", "outcomes/own.cost/se"},
        {"rent.cost.mean", "outcomes/rent.cost/mean", "outcomes/rent.cost/se"},
        {"on-demand.cost.mean", "outcomes/on-demand.cost/mean", "outcomes/on-demand.cost/se"},
        {"own.nodes_bought.mean", "outcomes/own.nodes_bought/mean", "outcomes/own.nodes_bought/se"},
        {"saving.p10", "outcomes/saving/p10", "outcomes/saving/p10_se"},
        {"saving.p50", "outcomes/saving/p50", "outcomes/saving/p50_se"},
        {"saving.p90", "outcomes/saving/p90", "outcomes/saving/p90_se"},
        {"p_candidate_cheaper", "p_candidate_cheaper/value", "p_candidate_cheaper/se"},
        {"gate.p_all", "gate/p_all/value", "gate/p_all/se"}};
    json_t *found = json_from(buygate("run " GROWTH " -n 65536 --no-report --store none --json")),
           *sampled = expected_of_growth("sampled");
    CHECK_EQUAL(json_object_size(sampled), G_N_ELEMENTS(figures));
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        check_among(sampled, figures[i][0], number_at(found, figures[i][1]),
                    number_at(found, figures[i][2]));
}

TEST(each_of_the_growing_labs_two_walks_is_one_driver) {
    json_t *found = json_from(buygate("sensitivity " GROWTH " -n 64 --json"));
    for (const char *const *view =
             (const char *[]){"tornado", "tenths", "shapley", "rank_correlations", "evppi", NULL};
         *view; view++) {
        json_t *drivers = json_at(found, *view);
        // The file has 19 distributions.
        CHECK_EQUAL(json_object_size(drivers), 19 + 2);
        CHECK(json_object_get(drivers, "demand_shock") &&
              json_object_get(drivers, "rent.price_shock"));
    }
    CHECK(number_at(found, "tornado/demand_shock/high") >
          number_at(found, "tornado/demand_shock/low") + 100e3);
}
