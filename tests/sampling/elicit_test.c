#include "sampling/fixtures.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>

static const bg_family FITTED[] = {BG_NORMAL, BG_LOGNORMAL, BG_GAMMA, BG_WEIBULL, BG_BETA};

TEST(draws_have_the_mean_and_sd_that_were_asked_for) {
    enum { PLANS = 1 << 16 };
    for (size_t i = 0; i < G_N_ELEMENTS(FITTED); i++) {
        bg_dist *dist = bg_dist_from_moments(FITTED[i], 5, 0.4, 3, 11);
        REQUIRE(dist);
        double *draws = draw_plans(space_of(&dist, 1), (bg_sampling){.seed = 1}, PLANS);
        CHECK_NEAR(gsl_stats_mean(draws, 1, PLANS), 5, 1e-4);
        CHECK_NEAR(gsl_stats_sd(draws, 1, PLANS), 0.4, 4e-4);
    }
}

static double share_under(const bg_dist *dist, double x) {
    const double *p = dist->parameters;
    switch (dist->family) {
    case BG_NORMAL:
        return gsl_cdf_gaussian_P(x - p[0], p[1]);
    case BG_LOGNORMAL:
        return gsl_cdf_lognormal_P(x, p[0], p[1]);
    case BG_GAMMA:
        return gsl_cdf_gamma_P(x, p[0], p[1]);
    case BG_WEIBULL:
        return gsl_cdf_weibull_P(x, p[1], p[0]);
    default:
        return gsl_cdf_beta_P((x - p[0]) / (p[1] - p[0]), p[2], p[3]);
    }
}

TEST(fitted_percentiles_are_where_gsl_finds_them) {
    const bg_point pairs[][2] = {{{0.1, 0.21}, {0.9, 0.36}},   {{0.05, 0.001}, {0.95, 0.999}},
                                 {{0.5, 0.9}, {0.99, 0.97}},   {{0.01, 0.02}, {0.05, 0.3}},
                                 {{0.05, 0.95}, {0.95, 0.99}}, {{0.05, 1e-4}, {0.95, 3e-4}},
                                 {{0.8, 0.01}, {0.9, 0.2}}};
    for (size_t i = 0; i < G_N_ELEMENTS(FITTED); i++) {
        for (size_t k = 0; k < G_N_ELEMENTS(pairs); k++) {
            bg_dist *dist = bg_dist_from_percentiles(FITTED[i], pairs[k][0], pairs[k][1], 0, 1);
            CHECK_THAT(dist, "family %d has no fit to pair %zu", FITTED[i], k);
            for (size_t end = 0; dist && end < 2; end++)
                CHECK_NEAR(share_under(dist, pairs[k][end].value), pairs[k][end].level, 1e-9);
            bg_dist_free(dist);
        }
    }
}

TEST(a_pert_has_the_textbook_shapes) {
    const bg_dist *pert = owned(bg_dist_pert(30, 48, 72));
    CHECK_NEAR(pert->parameters[2], 19.0 / 7, 1e-15);
    CHECK_NEAR(pert->parameters[3], 23.0 / 7, 1e-15);
}

TEST(what_no_member_of_a_family_fits_is_refused) {
    CHECK(!bg_dist_from_moments(BG_BETA, 0.5, 0.6, 0, 1));
    CHECK(!bg_dist_from_moments(BG_BETA, 1.5, 0.1, 0, 1));
    CHECK(!bg_dist_from_moments(BG_LOGNORMAL, -5, 1, 0, 0));
    CHECK(!bg_dist_from_moments(BG_GAMMA, -5, 1, 0, 0));
    CHECK(!bg_dist_from_moments(BG_GAMMA, 5, 1e-6, 0, 0));
    CHECK(!bg_dist_from_moments(BG_WEIBULL, 5, 1e-9, 0, 0));
    CHECK(!bg_dist_from_moments(BG_NORMAL, 5, 0, 0, 0));
    CHECK(!bg_dist_from_percentiles(BG_BETA, (bg_point){0.1, 0.5}, (bg_point){0.9, 0.50001}, 0, 1));
    CHECK(!bg_dist_from_percentiles(BG_GAMMA, (bg_point){0.1, 5}, (bg_point){0.9, 5.0001}, 0, 0));
    CHECK(!bg_dist_metalog((bg_point[]){{0.1, 1}, {0.5, 1.1}, {0.9, 9}}, 3, -INFINITY, INFINITY));
}

TEST(a_metalog_passes_through_any_number_of_points) {
    for (size_t count = 3; count <= BG_METALOG_TERMS; count++) {
        bg_point points[BG_METALOG_TERMS];
        for (size_t i = 0; i < count; i++) {
            double level = ((double)i + 0.5) / (double)count;
            points[i] = (bg_point){level, gsl_cdf_lognormal_Pinv(level, 1.3, 0.4)};
        }
        const bg_table *table = table_of(owned(bg_dist_metalog(points, count, 0, INFINITY)));
        for (size_t i = 0; i < count; i++)
            CHECK_RELATIVE(drawn_at(table, points[i].level, bg_isa_best()), points[i].value, 1e-9);
    }
}

TEST(evenly_spaced_percentiles_give_a_uniform_metalog) {
    const bg_point points[] = {{0.1, 11}, {0.3, 13}, {0.7, 17}, {0.9, 19}};
    const bg_table *table = table_of(owned(bg_dist_metalog(points, 4, -INFINITY, INFINITY)));
    CHECK_NEAR(drawn_at(table, 0.0317, bg_isa_best()), 10.317, 1e-9);
}
