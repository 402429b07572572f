#include "reading.h"
#include "scenario/distribution/priors.h"

static bg_prior_list listed(const char *folder) {
    g_autoptr(bg_diag) diag = bg_diag_create();
    bg_prior_list list;
    CHECK_EQUAL(bg_priors_list(folder, &list, diag), BG_OK);
    CHECK_EQUAL(bg_diag_count(diag), 0);
    until_test_ends(list.holder, (GDestroyNotify)bg_scenario_free);
    return list;
}

static const bg_prior *prior_named(bg_prior_list list, const char *name) {
    for (size_t i = 0; i < list.count; i++)
        if (strcmp(list.priors[i].name, name) == 0)
            return &list.priors[i];
    abandon_test(text_of("no prior is named %s", name), __FILE__, __LINE__);
}

TEST(the_built_in_priors_have_the_percentiles_drawn_from_their_evidence) {
    static const struct {
        const char *name;
        double p10, p50, p90;
    } judged[] = {{"rent-price-trend", -0.25, -0.10, 0.10},
                  {"training-mfu", 0.22, 0.35, 0.44},
                  {"owned-availability", 0.94, 0.975, 0.99},
                  {"resale-36-months", 0.15, 0.35, 0.55},
                  {"useful-life", 36, 48, 66},
                  {"lead-time", 2, 4, 9},
                  {"hosting-all-in", 210, 285, 380},
                  {"pue-own-room", 1.55, 1.75, 1.95}};
    bg_prior_list list = listed(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(judged); i++) {
        const bg_prior *prior = prior_named(list, judged[i].name);
        CHECK_RELATIVE(prior->p10, judged[i].p10, 1e-9);
        CHECK_RELATIVE(prior->p50, judged[i].p50, 1e-9);
        CHECK_RELATIVE(prior->p90, judged[i].p90, 1e-9);
    }
}

TEST(the_other_priors_span_the_figures_that_they_cite) {
    static const struct {
        const char *path, *name;
        double low, base, high;
    } cited[] = {{"rent.price_volatility", "rent-price-volatility", 0.13, 0.25, 0.30},
                 {"gpus.H100.node_price", "h100-node-price", 230000, 250142, 375000},
                 {"gpus.H100.node_price", "b200-node-price", 338496, 443278, 457798},
                 {"own.electricity_per_kwh", "electricity-us", 0.06, 0.0862, 0.20}};
    for (size_t i = 0; i < G_N_ELEMENTS(cited); i++) {
        const char *change = text_of("%s={prior: %s}", cited[i].path, cited[i].name);
        const bg_input *input = input_named(scenario_of(CLEAN, change), cited[i].path);
        CHECK(input->dist->low == cited[i].low && input->dist->high == cited[i].high);
        CHECK_EQUAL(input->base, cited[i].base);
    }
}

TEST(every_prior_states_its_evidence_and_none_guesses_utilization) {
    bg_prior_list list = listed(NULL);
    for (const bg_prior *prior = list.priors; prior < list.priors + list.count; prior++) {
        CHECK(*prior->date && *prior->evidence && *prior->field_path);
        CHECK(strstr(prior->source, "judgement") || strstr(prior->source, "planning estimate"));
        CHECK(!strstr(prior->field_path, "utilization"));
    }
}

TEST(a_prior_is_cited_and_can_be_adjusted) {
    const bg_scenario *scenario = scenario_of(CLEAN, "own.lead_months={prior: lead-time, p90: 7}");
    CHECK_CONTAINS(scenario->provenance->source, "Prior 'lead-time', 2026-12, weak evidence.");
    CHECK_NEAR(bg_dist_quantile(scenario->space.inputs->dist, 0.9), 7, 1e-9);
    static const remark errors[] = {
        {"own.lead_months={prior: leadtime}", "Did you mean 'lead-time'?"},
        {"own.site_setup={prior: lead-time}", "in another unit"}};
    CHECK_REFUSED(errors);
}

TEST(a_users_folder_adds_priors_and_replaces_the_built_in_ones) {
    scratch_file("ours/a.yaml", "lead-time: {value: {dist: uniform, min: 1, max: 2}}\n"
                                "our-use: {for: demand.NAME.utilization, value: 40% to 60%}\n");
    CHECK_EQUAL(base_at("priors=ours; own.lead_months={prior: lead-time}", "own.lead_months"), 1.5);
    CHECK_NEAR(base_at("priors=ours; own.availability={prior: our-use}", "own.availability"), 0.5,
               1e-9);
    CHECK_EQUAL(listed(scratch_path("ours")).count, listed(NULL).count + 1);

    scratch_file("bad/a.yaml", "typo: {valeu: 1 to 2}\n");
    static const remark errors[] = {
        {"priors=bad; own.lead_months={prior: lead-time}", "a.yaml:1:8: error: typo: 'valeu'"},
        {"priors=absent; own.lead_months={prior: lead-time}", "It must be a folder"}};
    CHECK_REFUSED(errors);
}
