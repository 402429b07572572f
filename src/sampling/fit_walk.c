// Bayes' rule over a grid of guesses at the noise: its size beside the walk, and how long it lasts.
// Given a guess, a Kalman filter gives the likelihood, the drift is Student's t and the variance an
// inverse chi-square. The likeliest guess alone would often put the volatility at exactly 0.
#include "sampling/fit_walk.h"

#include "base/root.h"

#include <glib.h>
#include <gsl/gsl_cdf.h>
#include <math.h>

// Ratios of the noise to a year's walk, evenly spaced in their logarithm.
enum { RATIOS = 280 };
static const double LEAST_RATIO = 1e-4, GREATEST_RATIO = 1e3;
// The prior on the ratio is half a Cauchy. At its median, the noise matches a month of the walk.
static const double MEDIAN_RATIO_SQUARED = 1.0 / 12;
static const struct {
    double days, prior;
} MEMORIES[] = {{0, 0.55}, {1, 0.15}, {3, 0.15}, {7, 0.1}, {14, 0.05}};
enum { GUESSES = RATIOS * G_N_ELEMENTS(MEMORIES) };

static const double NEGLIGIBLE_WEIGHT = 1e-12, TOLERANCE = 1e-10;
// A smaller volatility is rounding: the series is a straight line.
static const double LEAST_VOLATILITY = 1e-9;

typedef struct {
    double ratio, weight;
    double drift, information;  // the drift's variance is the walk's over this
    double last, last_variance; // of the walk at the end, less the last value; in the walk's units
    double squares;             // of the surprises, each over its variance in units of the walk's
} guess;

typedef struct {
    guess guesses[GUESSES];
    double freedom, level;
    enum { OF_VOLATILITY, OF_DRIFT, OF_LAST } subject;
} posterior;

typedef struct {
    const double *years, *values;
    size_t count;
    double width; // of the period that each value averages
    double line;  // the slope from the first value to the last
} series;

// The state is the noise alone: a value is exact, so the walk is the value less the noise. Time is
// filtered beside the values, which makes the drift a regression of one's surprises on the other's.
// An average over a period is like the walk at its middle, plus a second noise that has no memory
// and a variance of minus a sixth of the period.
static guess filter(const series *data, double ratio, double memory) {
    double noise_variance = ratio * ratio, blur_variance = -data->width / 6;
    double doubt = noise_variance, blur_doubt = blur_variance, shared_doubt = 0;
    double noise = 0, blur = 0, time_noise = 0, time_blur = 0;
    double time_time = 0, time_value = 0, value_value = 0, log_variances = 0;
    for (size_t i = 1; i < data->count; i++) {
        double gap = data->years[i] - data->years[i - 1],
               kept = memory > 0 ? exp(-gap / memory) : 0, lost = 1 - kept,
               fresh = noise_variance * (1 - kept * kept);
        double variance = gap + lost * lost * doubt + fresh + 2 * lost * shared_doubt + blur_doubt +
                          blur_variance,
               gain = (fresh - kept * lost * doubt - kept * shared_doubt) / variance,
               blur_gain = blur_variance / variance;
        double surprise =
                   data->values[i] - data->values[i - 1] - data->line * gap + lost * noise + blur,
               time_surprise = gap + lost * time_noise + time_blur;
        time_time += time_surprise * time_surprise / variance;
        time_value += time_surprise * surprise / variance;
        value_value += surprise * surprise / variance;
        log_variances += log(variance);
        noise = kept * noise + gain * surprise;
        blur = blur_gain * surprise;
        time_noise = kept * time_noise + gain * time_surprise;
        time_blur = blur_gain * time_surprise;
        doubt = kept * kept * doubt + fresh - gain * gain * variance;
        blur_doubt = blur_variance * (1 - blur_gain);
        shared_doubt = -gain * blur_variance;
    }
    double squares = value_value - time_value * time_value / time_time,
           off_line = time_value / time_time, half = data->width / 2,
           lag = time_noise + time_blur + half;
    return (guess){
        .ratio = ratio,
        .weight = -(log_variances + log(time_time) + (double)(data->count - 2) * log(squares)) / 2,
        .drift = data->line + off_line,
        .information = time_time,
        .last = data->line * half + off_line * lag - noise - blur,
        .last_variance = doubt + 2 * shared_doubt + blur_doubt + half + lag * lag / time_time,
        .squares = squares};
}

// The prior on the overall scale is flat in its logarithm.
static void weigh(posterior *known, const series *data) {
    double greatest = -INFINITY, total = 0;
    for (size_t i = 0; i < GUESSES; i++) {
        double ratio =
            LEAST_RATIO * pow(GREATEST_RATIO / LEAST_RATIO, (double)(i % RATIOS) / (RATIOS - 1));
        guess *one = &known->guesses[i];
        *one = filter(data, ratio, MEMORIES[i / RATIOS].days / BG_DAYS_PER_YEAR);
        one->weight +=
            log(MEMORIES[i / RATIOS].prior * ratio / (MEDIAN_RATIO_SQUARED + ratio * ratio));
        greatest = fmax(greatest, one->weight);
    }
    for (size_t i = 0; i < GUESSES; i++)
        total += known->guesses[i].weight = exp(known->guesses[i].weight - greatest);
    for (size_t i = 0; i < GUESSES; i++)
        known->guesses[i].weight /= total;
}

static double level_gap(double x, void *context) {
    const posterior *known = context;
    double below = 0, freedom = known->freedom;
    for (const guess *one = known->guesses; one < known->guesses + GUESSES; one++) {
        if (one->weight < NEGLIGIBLE_WEIGHT)
            continue;
        double variance = one->squares / freedom;
        if (known->subject == OF_VOLATILITY)
            below += one->weight * gsl_cdf_chisq_Q(one->squares / (x * x), freedom);
        else
            below += one->weight *
                     gsl_cdf_tdist_P(known->subject == OF_DRIFT
                                         ? (x - one->drift) / sqrt(variance / one->information)
                                         : (x - one->last) / sqrt(variance * one->last_variance),
                                     freedom);
    }
    return below - known->level;
}

static double quantile(posterior *known, double level, double low, double high) {
    known->level = level;
    return bg_root_rising(level_gap, known, low, high, TOLERANCE);
}

static bg_walk_quantity summarise(posterior *known, double low, double high) {
    static const double levels[BG_WALK_LEVELS] = {0.001, 0.1, 0.5, 0.9, 0.999};
    bg_walk_quantity result;
    for (int k = 0; k < BG_WALK_LEVELS; k++)
        result.at[k] = quantile(known, levels[k], low, high);
    double from = quantile(known, 0.025, low, high), to = quantile(known, 0.975, low, high);
    result.estimate = (bg_estimate){result.at[BG_WALK_MEDIAN],
                                    (to - from) / (2 * gsl_cdf_ugaussian_Pinv(0.975)), from, to};
    return result;
}

static bg_walk_quantity exactly(double x) {
    return (bg_walk_quantity){{x, 0, x, x}, {x, x, x, x, x}};
}

bg_walk bg_fit_averaged_walk(const double *years, const double *values, size_t count,
                             double width) {
    double span = years[count - 1] - years[0], line = (values[count - 1] - values[0]) / span,
           freedom = (double)count - 2;
    series data = {years, values, count, width, line};
    bg_walk walk = {.naive_volatility = sqrt(filter(&data, 0, 0).squares / freedom)};
    if (!(walk.naive_volatility > LEAST_VOLATILITY))
        return (bg_walk){.drift = exactly(line), .last = exactly(line * width / 2)};
    g_autofree posterior *known = g_new0(posterior, 1);
    known->freedom = freedom;
    weigh(known, &data);
    // No quantile comes near this, even with the fewest values.
    double reach = 100 * walk.naive_volatility;
    walk.volatility = summarise(known, 1e-9 * reach, reach);
    known->subject = OF_DRIFT;
    walk.drift = summarise(known, line - reach / sqrt(span), line + reach / sqrt(span));
    known->subject = OF_LAST;
    if (width > 0)
        walk.last = summarise(known, line * width / 2 - reach, line * width / 2 + reach);
    for (const guess *one = known->guesses; one < known->guesses + GUESSES; one++)
        walk.noise += one->weight * one->ratio * sqrt(one->squares / freedom);
    return walk;
}

bg_walk bg_fit_walk(const double *years, const double *values, size_t count) {
    return bg_fit_averaged_walk(years, values, count, 0);
}
