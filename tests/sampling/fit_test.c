#include "sampling/fit.h"
#include "support/suite.h"

#include <gsl/gsl_randist.h>

TEST(likeliest_members_match_scipy) {
    static const double values[] = {0.31, 0.42, 0.47, 0.52, 0.55, 0.58,
                                    0.61, 0.63, 0.66, 0.71, 0.74, 0.83};
    // From scipy.stats' fit(), with the location fixed at 0.
    static const struct {
        bg_family family;
        double mean, sd, log_likelihood, distance;
    } cases[] = {{BG_NORMAL, 0.5858333, 0.1382907, 6.7135089, 0.0952566},
                 {BG_LOGNORMAL, 0.5871600, 0.1546583, 5.9760201, 0.2462097},
                 {BG_GAMMA, 0.5858333, 0.1457728, 6.3327414, 0.1779466},
                 {BG_WEIBULL, 0.5863618, 0.1374236, 6.8404054, 0.0852264},
                 {BG_BETA, 0.5856548, 0.1373948, 6.9016997, 0.0913217}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        bg_family_fit fit;
        REQUIRE(bg_fit_family(cases[i].family, values, G_N_ELEMENTS(values), &fit));
        CHECK_NEAR(fit.mean, cases[i].mean, 2e-5);
        CHECK_NEAR(fit.sd, cases[i].sd, 2e-5);
        CHECK_NEAR(fit.log_likelihood, cases[i].log_likelihood, 1e-6);
        CHECK_NEAR(fit.distance, cases[i].distance, 1e-4);
        bg_dist_free(fit.dist);
    }
}

// D'Agostino and Stephens' formula for a normal with both parameters fitted.
static double tabled_p_value(double distance, double n) {
    double a = distance * (1 + 0.75 / n + 2.25 / (n * n));
    return a >= 0.6    ? exp(1.2937 - 5.709 * a + 0.0186 * a * a)
           : a >= 0.34 ? exp(0.9177 - 4.279 * a - 1.38 * a * a)
           : a >= 0.2  ? 1 - exp(-8.318 + 42.796 * a - 59.938 * a * a)
                       : 1 - exp(-13.436 + 101.14 * a - 223.73 * a * a);
}

TEST(p_values_and_errors_allow_for_fitting) {
    gsl_rng *generator =
        until_test_ends(gsl_rng_alloc(gsl_rng_mt19937), (GDestroyNotify)gsl_rng_free);
    double values[1000];
    for (int trial = 0; trial < 8; trial++) {
        size_t count = trial % 2 ? 1000 : 80;
        for (size_t i = 0; i < count; i++)
            values[i] = -3 + gsl_ran_gaussian(generator, 1.7);
        bg_fit fit;
        bg_fit_values(values, count, -INFINITY, INFINITY, &fit);
        const bg_family_fit *normal = &fit.families[0];
        REQUIRE(fit.family_count == 1);
        CHECK_NEAR(normal->p_value, tabled_p_value(normal->distance, (double)count), 0.07);
        CHECK_RELATIVE(normal->percentiles[2].se,
                       normal->sd * sqrt((1 + 1.2816 * 1.2816 / 2) / (double)count), 0.1);
        bg_fit_clear(&fit);
    }
}

TEST(two_humps_fit_no_family) {
    double values[60];
    for (int i = 0; i < 60; i++)
        values[i] = (i % 2 ? 20 : 31) + 0.02 * i;
    bg_fit fit;
    bg_fit_values(values, 60, 0, INFINITY, &fit);
    CHECK_EQUAL(fit.family_count, 4);
    CHECK_EQUAL(fit.chosen, -1);
    bg_fit_clear(&fit);
}
