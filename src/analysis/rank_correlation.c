#include "analysis/rank_correlation.h"

#include "analysis/order.h"

#include <math.h>

// With fewer plans than this, a replicate's correlation can only be 1 or -1.
enum { LEAST_PLANS_FOR_ERROR = 3 };

// Midranks less their mean, by plan.
typedef struct {
    double *overall, *in_replicate;
} ranking;

typedef struct {
    const bg_sample *sample;
    size_t defined;
    ranking outcome;
    bg_rank_correlation *drivers;
} search;

static void rank(bg_lineup lineup, const double *values, double *ranks) {
    for (size_t start = 0, end; start < lineup.count; start = end) {
        end = bg_lineup_tie_end(lineup, values, start);
        for (size_t i = start; i < end; i++)
            ranks[lineup.plans[i]] = ((double)(start + end) - (double)lineup.count) / 2;
    }
}

// 0 if either side is all ties.
static double correlation(bg_lineup lineup, const double *values, const double *outcome_ranks) {
    double product = 0, own_squares = 0, outcome_squares = 0;
    for (size_t start = 0, end; start < lineup.count; start = end) {
        end = bg_lineup_tie_end(lineup, values, start);
        double own = ((double)(start + end) - (double)lineup.count) / 2;
        for (size_t i = start; i < end; i++) {
            double other = outcome_ranks[lineup.plans[i]];
            product += own * other;
            own_squares += own * own;
            outcome_squares += other * other;
        }
    }
    return product == 0 ? 0 : product / sqrt(own_squares * outcome_squares);
}

static void study_driver(void *context, size_t driver) {
    const search *self = context;
    const bg_sample *sample = self->sample;
    const double *values = bg_column(sample->values, driver);
    const uint32_t *order = bg_sample_order(sample, driver);
    g_autofree uint32_t *defined = g_new(uint32_t, 2 * self->defined + BG_DEALING_ROOM);
    bg_lineup whole = {defined, 0}, replicates[BG_REPLICATES];
    for (size_t i = 0; i < sample->count; i++)
        if (!isnan(sample->outcome[order[i]]))
            defined[whole.count++] = order[i];
    bg_lineup_deal(whole, defined + whole.count, replicates);

    double own[BG_REPLICATES];
    for (size_t r = 0; r < BG_REPLICATES; r++)
        own[r] = replicates[r].count >= LEAST_PLANS_FOR_ERROR
                     ? correlation(replicates[r], values, self->outcome.in_replicate)
                     : NAN;
    bg_estimate rho =
        bg_estimate_over_replicates(correlation(whole, values, self->outcome.overall), own);
    rho.low = CLAMP(rho.low, -1, 1);
    rho.high = CLAMP(rho.high, -1, 1);
    self->drivers[driver].rho = rho;
}

static void study(const bg_subject *subject, const bg_sample *sample, size_t defined,
                  bg_rank_correlations *result) {
    g_autofree double *ranks = g_new(double, 2 * sample->count);
    g_autofree uint32_t *order = g_new(uint32_t, 2 * sample->count + BG_DEALING_ROOM);
    search self = {sample, defined, {ranks, ranks + sample->count}, result->drivers};
    bg_order_by(sample->outcome, sample->count, order);
    bg_lineup whole = {order, defined}, replicates[BG_REPLICATES];
    bg_lineup_deal(whole, order + sample->count, replicates);
    rank(whole, sample->outcome, self.outcome.overall);
    for (size_t r = 0; r < BG_REPLICATES; r++)
        rank(replicates[r], sample->outcome, self.outcome.in_replicate);
    bg_engine_each(result->count, subject->threads, study_driver, &self);
}

bg_rank_correlations bg_rank_correlations_find(const bg_subject *subject, const bg_sample *sample) {
    size_t count = bg_driver_count(subject->space);
    bg_rank_correlations result = {.census = bg_census_of(sample->outcome, sample->count),
                                   .count = count,
                                   .drivers = g_new0(bg_rank_correlation, count)};
    size_t defined = sample->count - (size_t)result.census.undefined;
    if (defined < 2)
        result.finding = sample->count < 2 ? BG_TOO_FEW_PLANS : BG_NOT_FINITE;
    else if (bg_subject_is_constant(subject, sample->outcome, sample->count))
        result.finding = BG_CONSTANT;
    else
        study(subject, sample, defined, &result);
    for (size_t i = 0; i < count; i++)
        result.drivers[i].is_noise = bg_is_noise(result.drivers[i].rho);
    return result;
}

void bg_rank_correlations_clear(bg_rank_correlations *correlations) {
    g_free(correlations->drivers);
    *correlations = (bg_rank_correlations){0};
}
