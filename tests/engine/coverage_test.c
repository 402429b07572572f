// How often 95% intervals hold the true value, over many seeds.
#include "engine/toy.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>

enum { SEEDS = 500, MOST_FIGURES = 16 };

typedef struct {
    const char *name;
    bg_estimate found;
    double truth;
} figure;

static size_t list_figures(const bg_summary *summaries, figure figures[MOST_FIGURES]) {
    size_t count = 0;
    figures[count++] = (figure){"mean", summaries[SUM].mean, 0};
    figures[count++] = (figure){"sd", summaries[SUM].sd, 1};
    figures[count++] = (figure){"skewed mean", summaries[GROWTH].mean, exp(0.5)};
    figures[count++] = (figure){"probability", summaries[OVER_ONE].mean, gsl_cdf_ugaussian_Q(1)};
    figures[count++] = (figure){"rare event", summaries[OVER_3].mean, gsl_cdf_ugaussian_Q(3)};
    for (size_t i = 0; i < BG_PERCENTILE_COUNT; i++) {
        double level = BG_PERCENTILE_LEVELS[i], z = gsl_cdf_ugaussian_Pinv(level);
        figures[count++] = (figure){"percentile", summaries[SUM].percentiles[i], z};
        if (i < BG_TAIL_COUNT)
            figures[count++] = (figure){"tail mean", summaries[SUM].tail_means[i],
                                        -gsl_ran_ugaussian_pdf(z) / level};
    }
    return count;
}

static void check_coverage(bg_method method, uint64_t plans) {
    bg_job job = toy_job(3, 1, 2, plans);
    job.sampling.method = method;
    figure figures[MOST_FIGURES];
    double covered[MOST_FIGURES] = {0}, overall = 0;
    size_t count = 0;
    for (; job.sampling.seed < SEEDS; job.sampling.seed++) {
        count = list_figures(summaries_of(&job), figures);
        for (size_t i = 0; i < count; i++)
            covered[i] += figures[i].found.low <= figures[i].truth &&
                          figures[i].truth <= figures[i].found.high;
    }
    // One share has a standard error of 0.01.
    for (size_t i = 0; i < count; i++) {
        double share = covered[i] / SEEDS;
        CHECK_THAT(share > 0.9 && share < 0.985, "figure %zu, a %s, is covered %g of the time", i,
                   figures[i].name, share);
        overall += share / (double)count;
    }
    CHECK_NEAR(overall, 0.95, 0.015);
}

TEST(intervals_cover_under_sobol) {
    check_coverage(BG_SOBOL, 8192);
    check_coverage(BG_SOBOL, 5000);
}

TEST(intervals_cover_under_latin_hypercubes) {
    check_coverage(BG_LHS, 5000);
}

TEST(intervals_cover_under_plain_sampling) {
    check_coverage(BG_RANDOM, 5000);
}
