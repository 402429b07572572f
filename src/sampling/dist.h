// Probability distributions, computed exactly and slowly. Draws go through table.h.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    BG_UNIFORM,    // min, max
    BG_LOGUNIFORM, // min, max
    BG_TRIANGULAR, // min, max, mode
    BG_NORMAL,     // mean, sd
    BG_LOGNORMAL,  // mean and sd of the logarithm
    BG_GAMMA,      // shape, scale
    BG_WEIBULL,    // shape, scale
    BG_BETA,       // min, max, alpha, beta
    BG_METALOG,    // min, max (either may be infinite), then the coefficients
    BG_DISCRETE,
    BG_MIXTURE,
} bg_family;

enum { BG_METALOG_TERMS = 12, BG_MOST_PARAMETERS = 2 + BG_METALOG_TERMS };

// The shapes over which the distribution functions are tested.
#define BG_LEAST_SHAPE 1e-2
#define BG_GREATEST_SHAPE 1e5

typedef struct bg_dist {
    bg_family family;
    double parameters[BG_MOST_PARAMETERS];
    double factor; // follows from a gamma's or a beta's shapes

    // Discrete: sorted values, and the probability before each and after the last.
    // Mixture: parts, and the weight of each.
    size_t count;
    double *values, *weights;
    struct bg_dist **parts;

    // No value lies outside these.
    double low, high;
    // What truncation cut off below and above, and their complements, each to full precision.
    double under_low, over_low, under_high, over_high;
} bg_dist;

// The caller vouches for the parameters; elicit.h finds them from what users know.
bg_dist *bg_dist_create(bg_family family, const double *parameters, size_t count);
// NULL weights are equal. They need not add up to 1.
bg_dist *bg_dist_discrete(const double *values, const double *weights, size_t count);
// Takes over the parts.
bg_dist *bg_dist_mixture(bg_dist *const *parts, const double *weights, size_t count);
void bg_dist_free(bg_dist *dist);

// The share of the distribution outside [low, high].
double bg_dist_outside(const bg_dist *dist, double low, double high);
// Keeps the part within [low, high] and rescales it. False, with no change, if nothing is there.
bool bg_dist_truncate(bg_dist *dist, double low, double high);

typedef enum { BG_LOWER, BG_UPPER } bg_side;

// P(X <= x) or P(X > x). Each side keeps its precision far into its own tail.
double bg_dist_tail(const bg_dist *dist, double x, bg_side side);
// The value whose tail is p, known to lie in [from, to].
double bg_dist_tail_quantile(const bg_dist *dist, double p, bg_side side, double from, double to);

double bg_dist_quantile(const bg_dist *dist, double u);

// The rank of x from 0 to 1, tied values taking the middle of their ranks.
double bg_dist_midrank(const bg_dist *dist, double x);

// The values that have a probability of their own, sorted. The caller frees them with g_free().
double *bg_dist_atoms(const bg_dist *dist, size_t *count);
// The same, with the ends of every part: all the values at which the quantile function can jump.
double *bg_dist_breaks(const bg_dist *dist, size_t *count);
