#include "sampling/elicit.h"

#include "base/root.h"
#include "sampling/family.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_linalg.h>
#include <math.h>

// A fitted distribution must put each stated percentile this close to its level.
static const double FIT_TOLERANCE = 1e-9;
static const double SEARCH_TOLERANCE = 1e-14;

static bool usable_shape(double shape) {
    return shape >= BG_LEAST_SHAPE && shape <= BG_GREATEST_SHAPE;
}

static bg_dist *with_two(bg_family family, double first, double second) {
    bool shaped = family == BG_GAMMA || family == BG_WEIBULL;
    if (!isfinite(first) || !isfinite(second) || second <= 0 || (shaped && !usable_shape(first)))
        return NULL;
    return bg_dist_create(family, (double[]){first, second}, 2);
}

bg_dist *bg_dist_beta(double alpha, double beta, double min, double max) {
    if (!usable_shape(alpha) || !usable_shape(beta))
        return NULL;
    return bg_dist_create(BG_BETA, (double[]){min, max, alpha, beta}, 4);
}

bg_dist *bg_dist_pert(double min, double mode, double max) {
    return bg_dist_beta(1 + 4 * (mode - min) / (max - min), 1 + 4 * (max - mode) / (max - min), min,
                        max);
}

static double weibull_spread_gap(double shape, void *context) {
    double log_second_moment = *(double *)context; // ln(E[X^2] / E[X]^2)
    return log_second_moment - (lgamma(1 + 2 / shape) - 2 * lgamma(1 + 1 / shape));
}

bg_dist *bg_dist_from_moments(bg_family family, double mean, double sd, double min, double max) {
    double variation = sd / mean, spread = log1p(variation * variation);
    switch (family) {
    case BG_LOGNORMAL:
        return with_two(family, log(mean) - spread / 2, sqrt(spread));
    case BG_GAMMA:
        return with_two(family, 1 / (variation * variation), sd * variation);
    case BG_WEIBULL: {
        double shape = bg_root_rising(weibull_spread_gap, &spread, BG_LEAST_SHAPE / 2,
                                      BG_GREATEST_SHAPE * 2, 0);
        return with_two(family, shape, mean / tgamma(1 + 1 / shape));
    }
    case BG_BETA: {
        double size = (mean - min) * (max - mean) / (sd * sd) - 1;
        return bg_dist_beta(size * (mean - min) / (max - min), size * (max - mean) / (max - min),
                            min, max);
    }
    default:
        return with_two(BG_NORMAL, mean, sd);
    }
}

// A trial distribution, moved until it passes through both points.
typedef struct {
    bg_dist *trial;
    bg_point first, second;
} fitting;

static double miss(const fitting *fit, bg_point point) {
    return bg_dist_tail(fit->trial, point.value, BG_LOWER) - point.level;
}

static void set_shape(fitting *fit, size_t parameter, double shape) {
    fit->trial->parameters[parameter] = shape;
    bg_family_prepare(fit->trial);
}

// Each search pins the first point with one parameter, then tightens the shape until the second
// is met too.
static double gamma_shape_gap(double shape, void *context) {
    fitting *fit = context;
    set_shape(fit, 0, shape);
    fit->trial->parameters[1] = 1;
    fit->trial->parameters[1] = fit->first.value / bg_dist_quantile(fit->trial, fit->first.level);
    return miss(fit, fit->second);
}

static double beta_second_shape_gap(double beta, void *context) {
    fitting *fit = context;
    set_shape(fit, 3, beta);
    return miss(fit, fit->first);
}

static double beta_first_shape_gap(double alpha, void *context) {
    fitting *fit = context;
    set_shape(fit, 2, alpha);
    double beta = bg_root_rising(beta_second_shape_gap, fit, BG_LEAST_SHAPE, BG_GREATEST_SHAPE,
                                 SEARCH_TOLERANCE);
    set_shape(fit, 3, beta);
    if (beta == BG_GREATEST_SHAPE || beta == BG_LEAST_SHAPE)
        return beta == BG_GREATEST_SHAPE ? 1 : -1;
    return miss(fit, fit->second);
}

static bg_dist *search_shape(bg_dist *trial, bg_function *gap, bg_point first, bg_point second) {
    fitting fit = {trial, first, second};
    gap(bg_root_rising(gap, &fit, BG_LEAST_SHAPE, BG_GREATEST_SHAPE, SEARCH_TOLERANCE), &fit);
    if (fabs(miss(&fit, first)) < FIT_TOLERANCE && fabs(miss(&fit, second)) < FIT_TOLERANCE)
        return trial;
    bg_dist_free(trial);
    return NULL;
}

bg_dist *bg_dist_from_percentiles(bg_family family, bg_point first, bg_point second, double min,
                                  double max) {
    double z1 = gsl_cdf_ugaussian_Pinv(first.level), z2 = gsl_cdf_ugaussian_Pinv(second.level);
    switch (family) {
    case BG_LOGNORMAL: {
        double sigma = log(second.value / first.value) / (z2 - z1);
        return with_two(family, log(first.value) - z1 * sigma, sigma);
    }
    case BG_WEIBULL: {
        double h1 = -log1p(-first.level), h2 = -log1p(-second.level);
        double shape = log(h2 / h1) / log(second.value / first.value);
        return with_two(family, shape, first.value / pow(h1, 1 / shape));
    }
    case BG_GAMMA:
        return search_shape(with_two(family, 1, 1), gamma_shape_gap, first, second);
    case BG_BETA:
        return search_shape(bg_dist_beta(1, 1, min, max), beta_first_shape_gap, first, second);
    default: {
        double sd = (second.value - first.value) / (z2 - z1);
        return with_two(BG_NORMAL, first.value - z1 * sd, sd);
    }
    }
}

// A curve through the points is a distribution only if it never turns back.
static bool metalog_rises(const double *coefficients) {
    enum { STEPS_PER_UNIT = 64, REACH = 64 };
    double previous = -INFINITY;
    for (int step = -REACH * STEPS_PER_UNIT; step <= REACH * STEPS_PER_UNIT; step++) {
        double sum = bg_metalog_sum(coefficients, (double)step / STEPS_PER_UNIT);
        // The slack is for rounding where a tail is flat, as with evenly spaced percentiles.
        if (!(sum > previous - 1e-13 * fabs(sum)))
            return false;
        previous = sum;
    }
    return true;
}

bg_dist *bg_dist_metalog(const bg_point *points, size_t count, double min, double max) {
    double basis[BG_METALOG_TERMS][BG_METALOG_TERMS];
    double parameters[BG_MOST_PARAMETERS] = {min, max}, *coefficients = parameters + 2;
    for (size_t i = 0; i < count; i++) {
        bg_metalog_basis(log(points[i].level / (1 - points[i].level)), basis[i]);
        coefficients[i] = bg_metalog_unbound(points[i].value, min, max);
    }
    gsl_matrix_view matrix =
        gsl_matrix_view_array_with_tda(basis[0], count, count, BG_METALOG_TERMS);
    gsl_vector_view solution = gsl_vector_view_array(coefficients, count);
    size_t order[BG_METALOG_TERMS];
    gsl_permutation permutation = {count, order};
    int sign = 0;
    if (gsl_linalg_LU_decomp(&matrix.matrix, &permutation, &sign) ||
        gsl_linalg_LU_svx(&matrix.matrix, &permutation, &solution.vector) ||
        !metalog_rises(coefficients))
        return NULL;
    return bg_dist_create(BG_METALOG, parameters, BG_MOST_PARAMETERS);
}
