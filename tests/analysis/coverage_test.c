// A 95% interval must hold the truth about 95 times in 100, under every sampler.
#include "battery.h"

enum { SEEDS = 100, PLANS = 2048 };

// Honest intervals miss more than this many times in 100 with odds of 1 in 2,000.
enum { MOST_MISSES = 13 };

typedef bg_estimate estimator(const bg_subject *subject);

static void check_coverage(bg_subject subject, estimator *estimate_of, double truth) {
    for (bg_method method = 0; method < BG_METHOD_COUNT; method++) {
        subject.sampling.method = method;
        double misses = 0, squares = 0, claimed = 0;
        for (subject.sampling.seed = 1; subject.sampling.seed <= SEEDS; subject.sampling.seed++) {
            bg_estimate estimate = estimate_of(&subject);
            misses += !covers(estimate, truth);
            squares += (estimate.value - truth) * (estimate.value - truth);
            claimed += estimate.se * estimate.se;
        }
        double overstated = sqrt(claimed / squares);
        CHECK_THAT(misses <= MOST_MISSES && overstated < 2,
                   "%s: %g misses, with errors %.2f times the true ones", BG_METHOD_NAMES[method],
                   misses, overstated);
    }
}

static bg_estimate first_order(const bg_subject *subject) {
    return sobol_of(subject, PLANS / 2).groups[0].first;
}

static bg_estimate total(const bg_subject *subject) {
    return sobol_of(subject, PLANS / 2).groups[0].total;
}

static bg_estimate pair(const bg_subject *subject) {
    return sobol_of(subject, PLANS / 2).pairs[0].second;
}

TEST(sobol_intervals_cover) {
    check_coverage(ishigami(), first_order, 0.31390519);
    check_coverage(ishigami(), total, 0.55758886);
    check_coverage(ishigami(), pair, 0.24368366);
}

static bg_estimate shapley_share(const bg_subject *subject) {
    return shapley_of(subject, PLANS).drivers[1].share;
}

TEST(shapley_intervals_cover) {
    check_coverage(correlated_sum(), shapley_share, 0.41822917);
}

static bg_estimate high_tenth(const bg_subject *subject) {
    return tenths_of(subject, PLANS).drivers[1].high.mean;
}

static bg_estimate rho(const bg_subject *subject) {
    return rank_correlations_of(subject, PLANS).drivers[0].rho;
}

TEST(intervals_of_tenths_and_rank_correlations_cover) {
    check_coverage(correlated_sum(), high_tenth, 2.8 * 1.7549833193);
    check_coverage(correlated_sum(), rho, 6 / G_PI * asin(1 / sqrt(9.6) / 2));
}

static double difference(const double *x) {
    return x[0] - x[1];
}

static bg_estimate evpi(const bg_subject *subject) {
    return information_of(subject, PLANS).evpi;
}

static bg_estimate evppi(const bg_subject *subject) {
    return information_of(subject, PLANS).drivers[0].evppi;
}

TEST(intervals_of_information_cover) {
    bg_space *space = empty_space();
    add_normal(space, 1, 1);
    add_normal(space, 0, 2);
    check_coverage(subject_of(space, difference), evpi, 0.47981071);
    check_coverage(subject_of(space, difference), evppi, 0.08331547);
}
