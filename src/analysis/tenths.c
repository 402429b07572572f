#include "analysis/tenths.h"

#include "analysis/order.h"
#include "analysis/ratio.h"

#include <math.h>

enum { PARTS = 10 };

typedef struct {
    const bg_sample *sample;
    double origin; // sums are taken from here, so that a large mean costs no digits
    bg_tenths *tenths;
} search;

// Weights are in plans.
typedef struct {
    double finite, infinite, undefined, sum;
    double outermost, innermost;
} tenth_sums;

static tenth_sums sum_tenth(const search *self, const double *values, bg_lineup lineup,
                            bg_side side) {
    tenth_sums sums = {.outermost = NAN, .innermost = NAN};
    double room = (double)lineup.count / PARTS;
    ptrdiff_t step = side == BG_LOWER ? 1 : -1;
    ptrdiff_t count = (ptrdiff_t)lineup.count, first = side == BG_LOWER ? 0 : count - 1;
    for (ptrdiff_t start = 0, end = 0; (double)start < room; start = end) {
        sums.innermost = values[lineup.plans[first + step * start]];
        if (start == 0)
            sums.outermost = sums.innermost;
        do
            end++;
        while (end < count && values[lineup.plans[first + step * end]] == sums.innermost);
        double weight = MIN(1, (room - (double)start) / (double)(end - start));
        for (ptrdiff_t i = start; i < end; i++) {
            double outcome = self->sample->outcome[lineup.plans[first + step * i]];
            if (isfinite(outcome)) {
                sums.finite += weight;
                sums.sum += weight * (outcome - self->origin);
            } else {
                *(isnan(outcome) ? &sums.undefined : &sums.infinite) += weight;
            }
        }
    }
    return sums;
}

// Each replicate finds its own tenth, so the error includes that of the tenth's edge.
static bg_tenth tenth_of(const search *self, const double *values, bg_lineup whole,
                         const bg_lineup replicates[BG_REPLICATES], bg_side side,
                         double means[BG_REPLICATES]) {
    for (size_t r = 0; r < BG_REPLICATES; r++) {
        tenth_sums own = sum_tenth(self, values, replicates[r], side);
        means[r] = replicates[r].count >= PARTS ? own.sum / own.finite : NAN;
    }
    tenth_sums sums = sum_tenth(self, values, whole, side);
    double plans = sums.finite + sums.infinite + sums.undefined;
    return (bg_tenth){bg_estimate_over_replicates(self->origin + sums.sum / sums.finite, means),
                      sums.infinite / plans, sums.undefined / plans,
                      fmin(sums.outermost, sums.innermost), fmax(sums.outermost, sums.innermost)};
}

static void study_driver(void *context, size_t driver) {
    const search *self = context;
    const double *values = bg_column(self->sample->values, driver);
    bg_lineup whole = {bg_sample_order(self->sample, driver), self->sample->count};
    bg_lineup replicates[BG_REPLICATES];
    g_autofree uint32_t *room = g_new(uint32_t, whole.count + BG_DEALING_ROOM);
    bg_lineup_deal(whole, room, replicates);

    double lows[BG_REPLICATES], highs[BG_REPLICATES], swings[BG_REPLICATES];
    bg_tenth_pair *pair = &self->tenths->drivers[driver];
    pair->low = tenth_of(self, values, whole, replicates, BG_LOWER, lows);
    pair->high = tenth_of(self, values, whole, replicates, BG_UPPER, highs);
    for (size_t r = 0; r < BG_REPLICATES; r++)
        swings[r] = highs[r] - lows[r];
    if (self->tenths->finding == BG_FOUND)
        pair->swing =
            bg_estimate_over_replicates(pair->high.mean.value - pair->low.mean.value, swings);
    pair->is_noise = bg_is_noise(pair->swing);
}

static bg_estimate finite_mean(const search *self) {
    double sums[BG_REPLICATES] = {0}, counts[BG_REPLICATES] = {0};
    for (size_t plan = 0; plan < self->sample->count; plan++) {
        if (isfinite(self->sample->outcome[plan])) {
            sums[plan % BG_REPLICATES] += self->sample->outcome[plan] - self->origin;
            counts[plan % BG_REPLICATES]++;
        }
    }
    bg_estimate mean = bg_ratio_of(sums, counts, self->sample->count);
    return (bg_estimate){self->origin + mean.value, mean.se, self->origin + mean.low,
                         self->origin + mean.high};
}

bg_tenths bg_tenths_find(const bg_subject *subject, const bg_sample *sample) {
    size_t count = bg_driver_count(subject->space);
    bg_tenths tenths = {.census = bg_census_of(sample->outcome, sample->count),
                        .count = count,
                        .drivers = g_new0(bg_tenth_pair, count)};
    search self = {sample, NAN, &tenths};
    for (size_t plan = 0; plan < sample->count && !isfinite(self.origin); plan++)
        self.origin = sample->outcome[plan];
    if (sample->count < 2)
        tenths.finding = BG_TOO_FEW_PLANS;
    else if (!isfinite(self.origin))
        tenths.finding = BG_NOT_FINITE;
    else if (bg_subject_is_constant(subject, sample->outcome, sample->count))
        tenths.finding = BG_CONSTANT;
    tenths.mean = finite_mean(&self);
    bg_engine_each(count, subject->threads, study_driver, &self);
    return tenths;
}

void bg_tenths_clear(bg_tenths *tenths) {
    g_free(tenths->drivers);
    *tenths = (bg_tenths){0};
}
