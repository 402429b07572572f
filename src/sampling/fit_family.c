// The likeliest member of one family, and its distance from the data.
#include "base/root.h"
#include "sampling/elicit.h"
#include "sampling/fit.h"

#include <float.h>
#include <glib.h>
#include <gsl/gsl_sf_psi.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

// Well inside the shapes that a scenario accepts, so that rounding cannot take a line outside.
static const double LEAST_SHAPE = 5 * BG_LEAST_SHAPE, GREATEST_SHAPE = BG_GREATEST_SHAPE / 2;
static const double TOLERANCE = 1e-12;

typedef struct {
    size_t count;
    const double *values;
    double *logs;
    double mean, mean_log, variance;
} sample;

static bool usable(double shape) {
    return shape > LEAST_SHAPE && shape < GREATEST_SHAPE;
}

static double normal_log_likelihood(double variance) {
    return -(log(2 * G_PI * variance) + 1) / 2;
}

// Each of these sets the log-likelihood of one value, on average.
static void fit_normal(const sample *data, bg_family_fit *fit) {
    fit->mean = data->mean;
    fit->sd = sqrt(data->variance);
    fit->dist = bg_dist_create(BG_NORMAL, (double[]){fit->mean, fit->sd}, 2);
    fit->log_likelihood = normal_log_likelihood(data->variance);
}

static void fit_lognormal(const sample *data, bg_family_fit *fit) {
    double variance =
        gsl_stats_variance_with_fixed_mean(data->logs, 1, data->count, data->mean_log);
    if (!(variance > 0))
        return;
    fit->mean = exp(data->mean_log + variance / 2);
    fit->sd = fit->mean * sqrt(expm1(variance));
    fit->dist = bg_dist_create(BG_LOGNORMAL, (double[]){data->mean_log, sqrt(variance)}, 2);
    fit->log_likelihood = normal_log_likelihood(variance) - data->mean_log;
}

static double gamma_score(double shape, void *context) {
    const sample *data = context;
    return log(data->mean) - data->mean_log - log(shape) + gsl_sf_psi(shape);
}

static void fit_gamma(sample *data, bg_family_fit *fit) {
    double shape =
               bg_root_rising(gamma_score, data, LEAST_SHAPE / 2, GREATEST_SHAPE * 2, TOLERANCE),
           scale = data->mean / shape;
    if (!usable(shape))
        return;
    fit->mean = data->mean;
    fit->sd = sqrt(shape) * scale;
    fit->dist = bg_dist_create(BG_GAMMA, (double[]){shape, scale}, 2);
    fit->log_likelihood = (shape - 1) * data->mean_log - shape * (1 + log(scale)) - lgamma(shape);
}

// The mean of (x / greatest)^shape, which cannot overflow, and the mean of ln x weighted by it.
static double mean_power(const sample *data, double shape, double *weighted_log) {
    double total = 0, weighted = 0;
    for (size_t i = 0; i < data->count; i++) {
        double power = exp(shape * (data->logs[i] - data->logs[data->count - 1]));
        total += power;
        weighted += power * data->logs[i];
    }
    *weighted_log = weighted / total;
    return total / (double)data->count;
}

static double weibull_score(double shape, void *context) {
    const sample *data = context;
    double weighted_log = 0;
    mean_power(data, shape, &weighted_log);
    return shape * (weighted_log - data->mean_log) - 1;
}

static void fit_weibull(sample *data, bg_family_fit *fit) {
    double shape =
               bg_root_rising(weibull_score, data, LEAST_SHAPE / 2, GREATEST_SHAPE * 2, TOLERANCE),
           unused = 0;
    if (!usable(shape))
        return;
    double scale = data->values[data->count - 1] * pow(mean_power(data, shape, &unused), 1 / shape);
    fit->mean = scale * tgamma(1 + 1 / shape);
    fit->sd = fit->mean * sqrt(expm1(lgamma(1 + 2 / shape) - 2 * lgamma(1 + 1 / shape)));
    fit->dist = bg_dist_create(BG_WEIBULL, (double[]){shape, scale}, 2);
    fit->log_likelihood = log(shape) - shape * log(scale) + (shape - 1) * data->mean_log - 1;
}

// Newton's method, from the shapes that match the moments.
static void fit_beta(const sample *data, bg_family_fit *fit) {
    enum { MOST_STEPS = 100 };
    double mean_log_rest = 0, size = data->mean * (1 - data->mean) / data->variance - 1;
    for (size_t i = 0; i < data->count; i++)
        mean_log_rest += log1p(-data->values[i]) / (double)data->count;
    double a = fmax(size * data->mean, LEAST_SHAPE), b = fmax(size * (1 - data->mean), LEAST_SHAPE);
    bool settled = false;
    for (int step = 0; step < MOST_STEPS && !settled && a + b < 10 * GREATEST_SHAPE; step++) {
        double both = gsl_sf_psi(a + b), shared = gsl_sf_psi_1(a + b);
        double score_a = data->mean_log - gsl_sf_psi(a) + both,
               score_b = mean_log_rest - gsl_sf_psi(b) + both;
        double curve_a = gsl_sf_psi_1(a) - shared, curve_b = gsl_sf_psi_1(b) - shared,
               determinant = curve_a * curve_b - shared * shared;
        double move_a = (curve_b * score_a + shared * score_b) / determinant,
               move_b = (shared * score_a + curve_a * score_b) / determinant;
        settled = fabs(move_a / a) + fabs(move_b / b) < sqrt(TOLERANCE);
        a = fmax(a + move_a, a / 2);
        b = fmax(b + move_b, b / 2);
    }
    if (!settled || !usable(a) || !usable(b))
        return;
    fit->mean = a / (a + b);
    fit->sd = sqrt(fit->mean * (1 - fit->mean) / (a + b + 1));
    fit->dist = bg_dist_beta(a, b, 0, 1);
    fit->log_likelihood =
        (a - 1) * data->mean_log + (b - 1) * mean_log_rest + lgamma(a + b) - lgamma(a) - lgamma(b);
}

static double anderson_darling(const bg_dist *dist, const double *sorted, size_t count) {
    double n = (double)count, sum = 0;
    for (size_t i = 0; i < count; i++) {
        double rank = 2 * (double)i + 1;
        sum += rank * log(fmax(bg_dist_tail(dist, sorted[i], BG_LOWER), DBL_MIN)) +
               (2 * n - rank) * log(fmax(bg_dist_tail(dist, sorted[i], BG_UPPER), DBL_MIN));
    }
    return -n - sum / n;
}

bool bg_fit_family(bg_family family, const double *sorted, size_t count, bg_family_fit *fit) {
    *fit = (bg_family_fit){0};
    sample data = {count, sorted, .mean = gsl_stats_mean(sorted, 1, count)};
    data.variance = gsl_stats_variance_with_fixed_mean(sorted, 1, count, data.mean);
    if (!(data.variance > 0) || (family != BG_NORMAL && sorted[0] <= 0) ||
        (family == BG_BETA && sorted[count - 1] >= 1))
        return false;
    g_autofree double *logs = data.logs = g_new0(double, count);
    for (size_t i = 0; family != BG_NORMAL && i < count; i++)
        logs[i] = log(sorted[i]);
    data.mean_log = gsl_stats_mean(logs, 1, count);
    if (family == BG_NORMAL)
        fit_normal(&data, fit);
    else if (family == BG_LOGNORMAL)
        fit_lognormal(&data, fit);
    else if (family == BG_GAMMA)
        fit_gamma(&data, fit);
    else if (family == BG_WEIBULL)
        fit_weibull(&data, fit);
    else
        fit_beta(&data, fit);
    if (!fit->dist)
        return false;
    fit->log_likelihood *= (double)count;
    fit->distance = anderson_darling(fit->dist, sorted, count);
    return true;
}
