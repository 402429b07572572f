#include "battery.h"

// E max(0, X) for a normal X with this sd and a mean of -gap.
static double normal_loss(double gap, double sd) {
    double z = gap / sd;
    return sd * exp(-z * z / 2) / sqrt(2 * G_PI) - gap * erfc(z / G_SQRT2) / 2;
}

static double difference(const double *x) {
    return x[0] - x[1];
}

static bg_space *two_prices(double first_mean) {
    bg_space *space = empty_space();
    add_normal(space, first_mean, 1);
    add_normal(space, 0, 2);
    return space;
}

TEST(the_value_of_two_prices_holds_as_inputs_are_added) {
    for (size_t added = 0; added <= 6; added += 6) {
        bg_space *space = two_prices(1);
        add_uniforms(space, added, 0, 1);
        bg_subject subject = subject_of(space, difference);
        for (bg_method method = 0; method < BG_METHOD_COUNT; method++) {
            subject.sampling.method = method;
            bg_information found = information_of(&subject, bg_sample_default_plans(2));
            CHECK(found.finding == BG_FOUND && found.best == 1);
            CHECK_ESTIMATE(found.evpi, 0.47981071, 0.006);
            CHECK_ESTIMATE(found.drivers[0].evppi, 0.08331547, 0.006);
            CHECK_ESTIMATE(found.drivers[1].evppi, 0.39559311, 0.006);
            for (size_t i = 0; i < found.count; i++)
                CHECK(found.drivers[i].is_noise == (i >= 2) &&
                      (found.drivers[i].evppi.value == 0) == (i >= 2));
        }
    }
}

TEST(noise_gives_an_unused_input_no_value_in_a_close_call) {
    bg_space *space = two_prices(0);
    enum { UNUSED = 100 };
    add_uniforms(space, UNUSED, 0, 1);
    bg_subject subject = subject_of(space, difference);
    for (bg_method method = 0; method < BG_METHOD_COUNT; method++) {
        subject.sampling.method = method;
        bg_information found = information_of(&subject, 16384);
        double mean = 0, noticed = 0;
        for (size_t i = 2; i < found.count; i++) {
            bg_estimate evppi = found.drivers[i].evppi;
            CHECK(0 <= evppi.low && evppi.low <= evppi.value && evppi.value <= evppi.high);
            mean += evppi.value / UNUSED;
            noticed += !found.drivers[i].is_noise;
        }
        // Hindsight in bins of 256 random plans would seem to gain 0.4 sqrt(5 / 256) = 0.056.
        CHECK_NEAR(mean, 0, 0.015);
        CHECK_NEAR(noticed, 0, 7);
    }
}

TEST(an_input_tells_about_those_correlated_with_it) {
    bg_space *space = two_prices(1);
    add_uniforms(space, 1, 0, 1);
    correlate(space, 1, 2, 0.6);
    bg_subject subject = subject_of(space, difference);
    CHECK_ESTIMATE(information_of(&subject, 65536).drivers[2].evppi, normal_loss(1, 1.2), 0.003);
}

static double loses_on_odd_numbers(const double *x) {
    return (fmod(x[0], 2) == 1 ? -1 : 3) + x[1];
}

TEST(each_value_of_a_discrete_input_gets_its_own_choice) {
    double values[200];
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        values[i] = (double)i;
    bg_space *space = empty_space();
    add_discrete(space, values, NULL, G_N_ELEMENTS(values));
    add_normal(space, 0, 2);
    bg_subject subject = subject_of(space, loses_on_odd_numbers);
    CHECK_ESTIMATE(information_of(&subject, 65536).drivers[0].evppi, 0.5, 0.01);
}

static double first_price(const double *x) {
    return x[0];
}

static double mirrored_price(const double *x) {
    return 0.5 - x[0];
}

static double safe_price(const double *x) {
    (void)x;
    return -0.2;
}

TEST(information_on_several_costs_is_worth_no_more_than_all_of_it) {
    formula *costs[] = {difference, first_price, mirrored_price, safe_price};
    bg_subject subject = subject_of_several(two_prices(0), costs, 4);
    g_auto(bg_sample) sample = {0};
    REQUIRE(bg_sample_draw_outputs(&subject, (size_t[]){2, 1, 3}, 3, 65536, &sample, test_diag()) ==
            BG_OK);
    g_auto(bg_information) found = bg_information_on_costs(&subject, &sample);
    double truth = normal_loss(0.2, 1) + normal_loss(0.7, 1);
    CHECK_EQUAL(found.best, 2);
    CHECK_ESTIMATE(found.evpi, truth, 0.001);
    CHECK_NEAR(found.drivers[0].evppi.value, truth, 0.001);
    CHECK(found.drivers[0].evppi.value <= found.evpi.value);
    CHECK(found.drivers[0].evppi.high <= found.evpi.high);
    CHECK_EQUAL(found.drivers[1].evppi.value, 0);
}

static double mean_level(const double *x) {
    double level = 0, sum = 0;
    for (size_t step = 0; step < 12; step++) {
        level += x[step];
        sum += level;
    }
    return 1 + sum / 12;
}

TEST(the_first_component_is_nearly_all_of_a_paths_mean_level) {
    bg_space *space = empty_space();
    add_path(space, 12);
    bg_subject subject = subject_of(space, mean_level);
    bg_information found = information_of(&subject, 32768);
    double truth = normal_loss(1, sqrt(650.0) / 12);
    CHECK_ESTIMATE(found.evpi, truth, 0.002);
    CHECK_RELATIVE(found.drivers[0].evppi.value, truth, 0.02);
}
