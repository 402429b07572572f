// What all the general analyses promise alike.
#include "battery.h"
#include "support/kernels.h"
#include "support/scenarios.h"

static void check_nothing_drives(const bg_subject *subject, size_t plans, bg_finding finding) {
    bg_tenths tenths = tenths_of(subject, plans);
    bg_rank_correlations ranks = rank_correlations_of(subject, plans);
    bg_sobol_indices sobol = sobol_of(subject, plans);
    bg_shapley shapley = shapley_of(subject, plans);
    bg_information information = information_of(subject, plans);
    CHECK(tenths.finding == finding && ranks.finding == finding && sobol.finding == finding &&
          shapley.finding == finding && information.finding == finding);
    CHECK(sobol.pair_count == 0 && sobol.variance.value == 0 && information.evpi.value == 0);
    for (size_t i = 0; i < bg_driver_count(subject->space); i++) {
        CHECK(tenths.drivers[i].swing.value == 0 && tenths.drivers[i].is_noise);
        CHECK(ranks.drivers[i].rho.value == 0 && ranks.drivers[i].is_noise);
        CHECK(sobol.groups[i].total.value == 0 && sobol.groups[i].total_is_noise);
        CHECK(shapley.drivers[i].share.value == 0 && shapley.drivers[i].is_noise);
        CHECK(information.drivers[i].evppi.value == 0 && information.drivers[i].is_noise);
    }
    CHECK_EQUAL(discovery_of(subject, plans).count, 0);
}

static double rounding_around_zero(const double *x) {
    return (x[0] + x[1]) - x[0] - x[1];
}

TEST(nothing_drives_an_outcome_that_is_constant_up_to_rounding) {
    bg_subject subject = constant_but_for_rounding();
    const bg_sample *sample = sample_of(&subject, 1000);
    size_t rounded = 0;
    for (size_t plan = 0; plan < sample->count; plan++)
        rounded += sample->outcome[plan] != 1000;
    CHECK(rounded > 0);
    check_nothing_drives(&subject, 1000, BG_CONSTANT);

    subject = subject_of(uniform_space(2, 1e6, 5e6), rounding_around_zero);
    subject.scale = 5e6;
    check_nothing_drives(&subject, 1000, BG_CONSTANT);
}

TEST(nothing_drives_a_model_without_inputs) {
    bg_subject subject = without_inputs();
    for (bg_method method = 0; method < BG_METHOD_COUNT; method++) {
        subject.sampling.method = method;
        check_nothing_drives(&subject, 1000, BG_CONSTANT);
    }
    CHECK_EQUAL(tenths_of(&subject, 1000).mean.value, 3.17);
}

static double never_defined(const double *x) {
    return x[0] * NAN;
}

TEST(nothing_is_made_of_one_plan_or_of_undefined_ones) {
    bg_subject subject = ishigami();
    check_nothing_drives(&subject, 0, BG_TOO_FEW_PLANS);
    check_nothing_drives(&subject, 1, BG_TOO_FEW_PLANS);
    subject = subject_of(uniform_space(2, 0, 1), never_defined);
    check_nothing_drives(&subject, 100, BG_NOT_FINITE);
    CHECK(discovery_of(&subject, 100).finding == BG_DISCOVERY_UNDEFINED);
}

TEST(means_and_variances_decline_outcomes_that_are_not_finite_and_count_them) {
    bg_subject subject = sometimes_not_finite();
    bg_sobol_indices sobol = sobol_of(&subject, 8192);
    bg_shapley shapley = shapley_of(&subject, 8192);
    bg_information information = information_of(&subject, 8192);
    CHECK(sobol.finding == BG_NOT_FINITE && shapley.finding == BG_NOT_FINITE &&
          information.finding == BG_NOT_FINITE);
    const bg_census censuses[] = {sobol.census, shapley.census, information.census};
    for (size_t i = 0; i < G_N_ELEMENTS(censuses); i++) {
        CHECK_NEAR(censuses[i].infinite / censuses[i].plans, 0.1, 0.005);
        CHECK_NEAR(censuses[i].undefined / censuses[i].plans, 0.18, 0.005);
    }
}

static double cube(const double *x) {
    return x[0] * x[0] * x[0];
}

TEST(one_input_explains_everything_on_however_few_plans) {
    bg_subject subject = subject_of(uniform_space(1, -1, 1), cube);
    const size_t sizes[] = {2, 3, 31, 33, 257, 1000};
    for (const size_t *plans = sizes; plans < sizes + G_N_ELEMENTS(sizes); plans++) {
        bg_sobol_index index = sobol_of(&subject, *plans).groups[0];
        CHECK_NEAR(index.first.value, 1, 1e-12);
        CHECK_NEAR(index.total.value, 1, 1e-12);
        CHECK_NEAR(shapley_of(&subject, *plans).drivers[0].share.value, 1, 1e-12);
        CHECK_NEAR(rank_correlations_of(&subject, *plans).drivers[0].rho.value, 1, 1e-12);
        bg_estimate swing = tenths_of(&subject, *plans).drivers[0].swing;
        CHECK(swing.value > 0 && (isnan(swing.se) != 0) == (*plans < 320));
        bg_information information = information_of(&subject, *plans);
        bg_estimate evppi = information.drivers[0].evppi;
        CHECK(evppi.value >= 0 && evppi.value <= information.evpi.value);
    }
    CHECK(discovery_of(&subject, 8).finding == BG_DISCOVERY_UNEXPLAINED);
    CHECK_EQUAL(discovery_of(&subject, 257).count, 1);
}

static bg_subject reference_saving(void) {
    bg_scenario *scenario = scenario_of(read_text(TEST_DATA "reference.yaml"), NULL);
    REQUIRE(bg_engine_tabulate(&scenario->space, 0, test_diag()) == BG_OK);
    const bg_costing *costing = cost_plan(scenario, NULL).costing;
    return (bg_subject){.space = &scenario->space,
                        .model = bg_costing_model(costing),
                        .output = (size_t)costing->outputs.saving,
                        .sampling = {.method = BG_SOBOL, .seed = 1, .isa = bg_isa_best()}};
}

TEST(the_reference_scenario_has_its_known_evpi_and_variance) {
    json_t *expected = json_of(read_text(TEST_DATA "reference.expected.json"));
    bg_subject subject = reference_saving();
    bg_information information = information_of(&subject, 65536);
    CHECK_NEAR(information.evpi.value, number_at(expected, "sampled/evpi/value"),
               4 * hypot(information.evpi.se, number_at(expected, "sampled/evpi/se")));
    CHECK(information.evpi.se < 2000);
    double sd = number_at(expected, "sampled/saving.sd/value");
    bg_estimate sobol = sobol_of(&subject, 8192).variance;
    bg_estimate shapley = shapley_of(&subject, 8192).variance;
    CHECK_ESTIMATE(sobol, sd * sd, 0.02 * sd * sd);
    CHECK_ESTIMATE(shapley, sd * sd, 0.02 * sd * sd);
}

TEST(a_groups_shapley_effects_lie_between_its_sobol_indices) {
    bg_subject subject = reference_saving();
    bg_sobol_indices sobol = sobol_of(&subject, 8192);
    bg_shapley shapley = shapley_of(&subject, 8192);
    CHECK(shapley.count == 17 && sobol.count == 15);
    for (const bg_sobol_index *index = sobol.groups; index < sobol.groups + sobol.count; index++) {
        double sum = 0, se = fmax(index->first.se, index->total.se);
        for (size_t i = 0; i < index->group.driver_count; i++) {
            sum += shapley.drivers[index->group.drivers[i]].share.value;
            se += shapley.drivers[index->group.drivers[i]].share.se;
        }
        CHECK_THAT(index->first.value - 3 * se <= sum && sum <= index->total.value + 3 * se, "%s",
                   index->group.name);
    }
}

static GArray *every_estimate(const bg_subject *subject, size_t plans) {
    GArray *all = until_test_ends(g_array_new(FALSE, FALSE, sizeof(bg_estimate)),
                                  (GDestroyNotify)g_array_unref);
    bg_tenths tenths = tenths_of(subject, plans);
    bg_rank_correlations ranks = rank_correlations_of(subject, plans);
    bg_shapley shapley = shapley_of(subject, plans / 8);
    bg_information information = information_of(subject, plans);
    for (size_t i = 0; i < tenths.count; i++) {
        bg_estimate own[] = {tenths.drivers[i].swing, ranks.drivers[i].rho,
                             shapley.drivers[i].share, information.drivers[i].evppi};
        g_array_append_vals(all, own, G_N_ELEMENTS(own));
    }
    bg_sobol_indices sobol = sobol_of(subject, plans / 8);
    for (size_t i = 0; i < sobol.count; i++)
        g_array_append_vals(all, (bg_estimate[]){sobol.groups[i].first, sobol.groups[i].total}, 2);
    for (size_t i = 0; i < sobol.pair_count; i++)
        g_array_append_val(all, sobol.pairs[i].second);
    bg_discovery discovery = discovery_of(subject, plans);
    return g_array_append_vals(all, (bg_estimate[]){discovery.coverage, discovery.precision}, 2);
}

TEST(analyses_give_the_same_bits_on_any_threads_and_instruction_set) {
    bg_subject subject = reference_saving();
    for (bg_method method = 0; method < BG_METHOD_COUNT; method++) {
        subject.sampling.method = method;
        subject.sampling.isa = narrowest_like(bg_isa_best());
        subject.threads = 1;
        const GArray *one = every_estimate(&subject, 3 * BG_CHUNK + 77);
        subject.sampling.isa = bg_isa_best();
        subject.threads = 3;
        const GArray *other = every_estimate(&subject, 3 * BG_CHUNK + 77);
        REQUIRE(one->len == other->len);
        CHECK(memcmp(one->data, other->data, one->len * sizeof(bg_estimate)) == 0);
    }
}
