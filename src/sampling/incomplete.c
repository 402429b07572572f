#include "sampling/incomplete.h"

#include <glib.h>
#include <gsl/gsl_sf_gamma.h>
#include <math.h>

// Several times what the greatest shapes need.
enum { MOST_TERMS = 10000 };

// ln(r) - (r - 1). Powers written in this form, with Stirling's factor taken out of the gamma
// function, have no large terms that cancel.
static double log_deficit(double ratio) {
    return log(ratio) - (ratio - 1);
}

// Lentz's method, for 1 / (b0 + a1 / (b1 + a2 / (b2 + ...))).
typedef struct {
    double value, c, d;
} fraction;

static fraction fraction_start(double b) {
    return (fraction){1 / b, INFINITY, 1 / b};
}

// False once a term makes no difference.
static bool fraction_extend(fraction *f, double a, double b) {
    f->d = 1 / (b + a * f->d);
    f->c = b + a / f->c;
    f->value *= f->c * f->d;
    return fabs(f->c * f->d - 1) > 2 * DBL_EPSILON;
}

double bg_gamma_factor(double shape) {
    return sqrt(shape / (2 * G_PI)) / gsl_sf_gammastar(shape);
}

double bg_beta_factor(double alpha, double beta) {
    return bg_gamma_factor(alpha) * bg_gamma_factor(beta) / bg_gamma_factor(alpha + beta);
}

double bg_incomplete_gamma(double shape, double factor, double x, bg_side side) {
    double scale = factor * exp(shape * log_deficit(x / shape));
    if (!(scale > 0))
        return (x > shape) == (side == BG_LOWER);
    if (x < shape + 1) {
        double term = 1 / shape, sum = term;
        for (int n = 1; term > sum * DBL_EPSILON / 16; n++) {
            term *= x / (shape + n);
            sum += term;
        }
        return side == BG_LOWER ? scale * sum : 1 - scale * sum;
    }
    fraction f = fraction_start(x - shape + 1);
    for (int n = 1; n < MOST_TERMS; n++)
        if (!fraction_extend(&f, n * (shape - n), x - shape + 1 + 2 * n))
            break;
    return side == BG_UPPER ? scale * f.value : 1 - scale * f.value;
}

// The lower tail, for an x that is not far above the mean.
static double beta_lower_tail(double a, double b, double factor, double x, double rest) {
    double size = a + b;
    double scale = factor * exp(a * log_deficit(x * size / a) + b * log_deficit(rest * size / b));
    // Every other step of the usual fraction, so that `rest` stands wherever 1 - x would cancel.
    double lead = a * rest - b * x + 1;
    fraction f = fraction_start(a * lead / (a + 1));
    for (int n = 1; n < MOST_TERMS; n++) {
        double span = a + (2 * n - 1), step = n * (b - n) * x / span;
        if (!fraction_extend(&f, (a + (n - 1)) * (size + (n - 1)) * x * step / span,
                             n + step + (a + n) * (lead + n * (1 + rest)) / (span + 2)))
            break;
    }
    return scale * f.value;
}

double bg_incomplete_beta(double alpha, double beta, double factor, double x, double rest,
                          bg_side side) {
    bool below = x * (beta + 1) < rest * (alpha + 1);
    double tail = below ? beta_lower_tail(alpha, beta, factor, x, rest)
                        : beta_lower_tail(beta, alpha, factor, rest, x);
    return below == (side == BG_LOWER) ? tail : 1 - tail;
}
