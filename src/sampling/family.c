#include "sampling/family.h"

#include "sampling/incomplete.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

// Weights such as ten times 0.1 miss their round sum by rounding; a percentile that falls on a
// step between two values takes the lower one all the same.
static const double STEP_SLACK = 1e-14;

void bg_family_support(const bg_dist *dist, double *low, double *high) {
    *low = dist->parameters[0];
    *high = dist->parameters[1];
    switch (dist->family) {
    case BG_NORMAL:
    case BG_LOGNORMAL:
    case BG_GAMMA:
    case BG_WEIBULL:
        *low = dist->family == BG_NORMAL ? -INFINITY : 0;
        *high = INFINITY;
        break;
    case BG_DISCRETE:
        *low = dist->values[0];
        *high = dist->values[dist->count - 1];
        break;
    case BG_MIXTURE:
        *low = INFINITY;
        *high = -INFINITY;
        for (size_t i = 0; i < dist->count; i++) {
            *low = fmin(*low, dist->parts[i]->low);
            *high = fmax(*high, dist->parts[i]->high);
        }
        break;
    default:
        break;
    }
}

void bg_family_prepare(bg_dist *dist) {
    if (dist->family == BG_GAMMA)
        dist->factor = bg_gamma_factor(dist->parameters[0]);
    if (dist->family == BG_BETA)
        dist->factor = bg_beta_factor(dist->parameters[2], dist->parameters[3]);
}

// Keelin (2016), but for terms 7 and 8, and 11 and 12, which swap places. 2k + 1 levels that are
// symmetric about the median need k + 1 even terms and k odd ones, and at 7 and 11 his order has
// them the other way round, which leaves the equations singular.
void bg_metalog_basis(double log_odds, double basis[BG_METALOG_TERMS]) {
    double centred = tanh(log_odds / 2) / 2, power = 1;
    for (size_t degree = 0; 2 * degree < BG_METALOG_TERMS; degree++) {
        basis[2 * degree + degree % 2] = power;
        basis[2 * degree + 1 - degree % 2] = power * log_odds;
        power *= centred;
    }
}

double bg_metalog_sum(const double *coefficients, double log_odds) {
    double basis[BG_METALOG_TERMS], sum = 0;
    bg_metalog_basis(log_odds, basis);
    for (size_t i = BG_METALOG_TERMS; i-- > 0;)
        sum += coefficients[i] * basis[i];
    return sum;
}

double bg_metalog_unbound(double x, double min, double max) {
    if (isinf(min) && isinf(max))
        return x;
    return (isinf(min) ? 0 : log(x - min)) - (isinf(max) ? 0 : log(max - x));
}

static double metalog_quantile(const double *parameters, double log_odds) {
    double min = parameters[0], max = parameters[1];
    double sum = bg_metalog_sum(parameters + 2, log_odds);
    if (isinf(min))
        return isinf(max) ? sum : max - exp(-sum);
    if (isinf(max))
        return min + exp(sum);
    return sum < 0 ? min + (max - min) / (1 + exp(-sum)) : max - (max - min) / (1 + exp(sum));
}

static double metalog_tail(const double *parameters, double x, double sign) {
    double target = bg_metalog_unbound(x, parameters[0], parameters[1]);
    double low = -64, high = 64; // log-odds far beyond any draw
    for (int halving = 0; halving < 56; halving++) {
        double middle = (low + high) / 2;
        *(bg_metalog_sum(parameters + 2, middle) <= target ? &low : &high) = middle;
    }
    return 1 / (1 + exp(-sign * low));
}

// The share of a triangle within `reach` of one end, whose peak is `peak` from that end.
static double triangle_share(double reach, double peak, double width) {
    if (reach <= peak)
        return reach * reach / (width * peak);
    return (peak + (reach - peak) * (2 * width - reach - peak) / (width - peak)) / width;
}

static double triangle_reach(double p, double peak, double width) {
    if (p * width <= peak)
        return sqrt(p * width * peak);
    double far = sqrt((1 - p) * width * (width - peak));
    return width * (peak + p * (width - peak)) / (width + far);
}

// Both keep the digits of a narrow distribution, whose values differ only in their last ones.
static double log_ratio(double x, double median) {
    return x > median / 2 ? log1p((x - median) / median) : log(x / median);
}

static double times_exp(double median, double power) {
    return power > -1 ? median + median * expm1(power) : median * exp(power);
}

// How many of the sorted numbers are at most x.
static size_t count_up_to(const double *sorted, size_t count, double x) {
    size_t low = 0;
    while (low < count) {
        size_t middle = (low + count) / 2;
        if (sorted[middle] <= x)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

static double tail_inside(const bg_dist *dist, double x, bg_side side) {
    const double a = dist->parameters[0], b = dist->parameters[1], c = dist->parameters[2];
    const bool lower = side == BG_LOWER;
    const double sign = lower ? 1 : -1;
    double sum = 0;
    switch (dist->family) {
    case BG_UNIFORM:
        return (lower ? x - a : b - x) / (b - a);
    case BG_LOGUNIFORM:
        return (lower ? log1p((x - a) / a) : log1p((b - x) / x)) / log1p((b - a) / a);
    case BG_TRIANGULAR:
        return lower ? triangle_share(x - a, c - a, b - a) : triangle_share(b - x, b - c, b - a);
    case BG_NORMAL:
        return gsl_cdf_ugaussian_P(sign * (x - a) / b);
    case BG_LOGNORMAL:
        return gsl_cdf_ugaussian_P(sign * log_ratio(x, exp(a)) / b);
    case BG_GAMMA:
        return bg_incomplete_gamma(a, dist->factor, x / b, side);
    case BG_WEIBULL:
        return lower ? -expm1(-pow(x / b, a)) : exp(-pow(x / b, a));
    case BG_BETA:
        return bg_incomplete_beta(c, dist->parameters[3], dist->factor, (x - a) / (b - a),
                                  (b - x) / (b - a), side);
    case BG_METALOG:
        return metalog_tail(dist->parameters, x, sign);
    case BG_DISCRETE:
        sum = dist->weights[count_up_to(dist->values, dist->count, x)];
        return lower ? sum : 1 - sum;
    case BG_MIXTURE:
        break;
    }
    return NAN;
}

double bg_family_tail(const bg_dist *dist, double x, bg_side side) {
    double low = 0, high = 0;
    bg_family_support(dist, &low, &high);
    if (x >= high)
        return side == BG_LOWER;
    if (x < low || (x == low && dist->family != BG_DISCRETE))
        return side == BG_UPPER;
    return tail_inside(dist, x, side);
}

double bg_family_quantile(const bg_dist *dist, double p, bg_side side) {
    const double a = dist->parameters[0], b = dist->parameters[1], c = dist->parameters[2];
    const bool lower = side == BG_LOWER;
    const double sign = lower ? 1 : -1;
    switch (dist->family) {
    case BG_UNIFORM:
        return lower ? a + p * (b - a) : b - p * (b - a);
    case BG_LOGUNIFORM:
        return times_exp(lower ? a : b, sign * p * log1p((b - a) / a));
    case BG_TRIANGULAR:
        return lower ? a + triangle_reach(p, c - a, b - a) : b - triangle_reach(p, b - c, b - a);
    case BG_NORMAL:
        return a + sign * b * gsl_cdf_ugaussian_Pinv(p);
    case BG_LOGNORMAL:
        return times_exp(exp(a), sign * b * gsl_cdf_ugaussian_Pinv(p));
    case BG_WEIBULL:
        return b * pow(lower ? -log1p(-p) : -log(p), 1 / a);
    case BG_METALOG:
        return metalog_quantile(dist->parameters, sign * (log(p) - log1p(-p)));
    case BG_DISCRETE:
        return dist->values[count_up_to(dist->weights + 1, dist->count - 1,
                                        (lower ? p : 1 - p) - STEP_SLACK)];
    default:
        return NAN;
    }
}
