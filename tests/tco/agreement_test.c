// The product against the scalar model, on portfolios that neither was written for.
#include "generated.h"
#include "scalar.h"
#include "support/portfolios.h"

#include <stdlib.h>

static const double TOLERANCE = 1e-9;
// Money that nets to nothing keeps the rounding of the millions that went into it.
static const double MONEY_ROUNDING = 1e-6;

static bool is_total_of_money(const char *name) {
    return strcmp(name, "saving") == 0 || g_str_has_suffix(name, ".cost") ||
           g_str_has_suffix(name, ".cash_out") || g_str_has_suffix(name, ".resale");
}

static bool agree(const char *name, double actual, double wanted) {
    if (!isfinite(wanted))
        return isnan(wanted) ? isnan(actual) : actual == wanted;
    return fabs(actual - wanted) <=
           fmax(TOLERANCE * fabs(wanted), is_total_of_money(name) ? MONEY_ROUNDING : TOLERANCE);
}

static void check_plan(const char *label, costed plan, json_t *results) {
    const bg_outputs *outputs = &plan.costing->outputs;
    json_t *expected = json_at(results, "outcomes"), *value = NULL;
    for (size_t i = 0; i < outputs->outcome_count; i++) {
        const char *name = outputs->about[i].name;
        CHECK_THAT(json_object_get(expected, name) || g_str_has_suffix(name, ".cost_per_h100_hour"),
                   "%s: only the product has %s", label, name);
    }
    const char *name = NULL;
    json_object_foreach(expected, name, value) {
        if (!CHECK_THAT(bg_outputs_find(outputs, name) != BG_NO_OUTPUT, "%s: the product has no %s",
                        label, name))
            continue;
        double actual = outcome(plan, name), wanted = scalar_number(value);
        CHECK_THAT(agree(name, actual, wanted), "%s: %s is %.12g, not %.12g", label, name, actual,
                   wanted);
    }
}

static json_t *inputs_by_name(const bg_scenario *scenario, const double *inputs) {
    json_t *named = json_of("{}");
    for (size_t i = 0; i < scenario->space.count; i++)
        json_object_set_new(named, scenario->space.inputs[i].name, json_real(inputs[i]));
    return named;
}

static void check_portfolio(guint32 seed, json_t *portfolio) {
    loaded product =
        try_loading(until_test_ends(json_dumps(portfolio, JSON_INDENT(1)), free), NULL);
    if (!CHECK_THAT(product.scenario, "portfolio %u is refused:\n%.600s", seed, product.messages))
        return;
    check_plan(text_of("portfolio %u, base", seed), cost_plan(product.scenario, NULL),
               scalar_results(portfolio, NULL));
    for (guint32 draw = 0; draw < 2; draw++) {
        const double *inputs = drawn_inputs(product.scenario, 2 * seed + draw);
        check_plan(text_of("portfolio %u, draw %u", seed, draw),
                   cost_plan(product.scenario, inputs),
                   scalar_results(portfolio, inputs_by_name(product.scenario, inputs)));
    }
}

TEST(product_agrees_with_the_scalar_model_on_random_portfolios) {
    for (guint32 seed = 0; seed < RANDOM_PORTFOLIOS; seed++)
        check_portfolio(seed, random_portfolio(seed));
}

TEST(product_agrees_with_the_scalar_model_on_what_was_signed_before) {
    for (guint32 seed = 0; seed < RANDOM_PORTFOLIOS / 2; seed++)
        check_portfolio(seed, random_portfolio_with_a_past(seed));
}
