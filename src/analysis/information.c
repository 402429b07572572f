#include "analysis/information.h"

#include "analysis/order.h"
#include "analysis/ratio.h"

#include <math.h>
#include <string.h>

// No rule is learned on a bin of fewer plans, unless it lies between values that many plans share.
enum { LEAST_BIN = 32 };

typedef struct {
    const bg_sample *sample;
    size_t alternatives;
    double *gains; // by plan, then by alternative: what it saves against the best one
    bg_information *information;
} choice;

// Wide bins blur the point at which the choice flips, and narrow ones learn it from noise. They
// narrow towards the ends, where a rare value can be the only one that matters.
static size_t bin_end(bg_lineup lineup, const double *values, size_t start) {
    size_t widest = (size_t)(2 * sqrt((double)lineup.count));
    size_t room = MIN(start, (lineup.count - start) / 2);
    size_t width = MAX(MIN(room, widest), (size_t)LEAST_BIN), end = start;
    while (end < lineup.count && end - start < width) {
        size_t next = bg_lineup_tie_end(lineup, values, end);
        // A value that many plans share has a bin to itself.
        if (next - end >= LEAST_BIN)
            return end == start ? next : end;
        end = next;
    }
    return end;
}

// Sums over the bins.
typedef struct {
    double learned[BG_REPLICATES]; // each replicate's gain, choosing by the others' plans
    double hindsight;              // the gain of choosing by all plans
    double wavering;               // squared gaps between the two
} winnings;

static void settle_bin(const choice *self, double (*sums)[BG_REPLICATES], winnings *won) {
    double hindsight = 0, promised[BG_REPLICATES] = {0}, got[BG_REPLICATES] = {0};
    for (size_t a = 0; a < self->alternatives; a++) {
        double total = bg_sum_of(sums[a]);
        hindsight = fmax(hindsight, total);
        for (size_t r = 0; r < BG_REPLICATES; r++) {
            if (total - sums[a][r] > promised[r]) {
                promised[r] = total - sums[a][r];
                got[r] = sums[a][r];
            }
        }
    }
    for (size_t r = 0; r < BG_REPLICATES; r++)
        won->learned[r] += got[r];
    double gap = hindsight - bg_sum_of(got);
    won->hindsight += hindsight;
    won->wavering += gap * gap;
}

static bg_estimate evppi_of(const winnings *won, size_t plans, bg_estimate evpi) {
    bg_estimate mean = bg_mean_of(won->learned, plans);
    // Where the choice wavers all replicates lose together, which their spread does not show.
    double se = sqrt(mean.se * mean.se + won->wavering / (double)plans / (double)plans);
    double margin = se * bg_margin_factor(fmin((double)plans, BG_REPLICATES));
    // Noise lowers the learned gain and raises the hindsight, so the truth lies between them.
    double low = mean.value - margin, high = won->hindsight / (double)plans + margin;
    double value = CLAMP(mean.value, 0, evpi.value);
    return (bg_estimate){value, se, CLAMP(low, 0, value), CLAMP(high, value, evpi.high)};
}

static void study_driver(void *context, size_t driver) {
    const choice *self = context;
    bg_lineup lineup = {bg_sample_order(self->sample, driver), self->sample->count};
    g_autofree void *memory = g_new(double, self->alternatives *BG_REPLICATES);
    double(*sums)[BG_REPLICATES] = memory;
    winnings won = {0};
    for (size_t start = 0, end; start < lineup.count; start = end) {
        end = bin_end(lineup, bg_column(self->sample->values, driver), start);
        memset(sums, 0, self->alternatives * sizeof *sums);
        for (const uint32_t *plan = lineup.plans + start; plan < lineup.plans + end; plan++)
            for (size_t a = 0; a < self->alternatives; a++)
                sums[a][*plan % BG_REPLICATES] += self->gains[*plan * self->alternatives + a];
        settle_bin(self, sums, &won);
    }
    self->information->drivers[driver].evppi =
        evppi_of(&won, lineup.count, self->information->evpi);
}

static bg_estimate evpi_of(const choice *self) {
    double gained[BG_REPLICATES] = {0};
    for (size_t plan = 0; plan < self->sample->count; plan++) {
        double most = 0;
        for (size_t a = 0; a < self->alternatives; a++)
            most = MAX(most, self->gains[plan * self->alternatives + a]);
        gained[plan % BG_REPLICATES] += most;
    }
    bg_estimate evpi = bg_mean_of(gained, self->sample->count);
    evpi.low = MAX(evpi.low, 0);
    return evpi;
}

static size_t cheapest_on_average(bg_columns costs, size_t alternatives, size_t plans) {
    size_t best = 0;
    for (size_t a = 1; a < alternatives; a++) {
        double excess = 0;
        for (size_t plan = 0; plan < plans; plan++)
            excess += bg_column(costs, a)[plan] - bg_column(costs, best)[plan];
        if (excess < 0)
            best = a;
    }
    return best;
}

// False if they never change, but for rounding.
static bool fill_gains(const bg_subject *subject, bg_columns costs, const choice *self) {
    const double *best = bg_column(costs, self->information->best);
    double moved = 0, size = 0;
    for (size_t plan = 0; plan < self->sample->count; plan++) {
        for (size_t a = 0; a < self->alternatives; a++) {
            double cost = bg_column(costs, a)[plan], gain = best[plan] - cost;
            self->gains[plan * self->alternatives + a] = gain;
            moved = MAX(moved, fabs(gain - self->gains[a]));
            size = MAX(size, fabs(cost));
        }
    }
    return !bg_subject_is_rounding(subject, moved, size);
}

// A plan counts once, as undefined if any of its costs is.
static bg_census census_of(bg_columns costs, size_t alternatives, size_t plans) {
    g_autofree double *sizes = g_new0(double, plans);
    for (size_t a = 0; a < alternatives; a++)
        for (size_t plan = 0; plan < plans; plan++)
            sizes[plan] += fabs(bg_column(costs, a)[plan]);
    return bg_census_of(sizes, plans);
}

static bg_finding study(const bg_subject *subject, const bg_sample *sample, bg_columns costs,
                        size_t alternatives, bg_information *information) {
    if (sample->count < 2)
        return BG_TOO_FEW_PLANS;
    if (information->census.infinite + information->census.undefined > 0)
        return BG_NOT_FINITE;
    g_autofree double *gains = g_new(double, sample->count *alternatives);
    choice self = {sample, alternatives, gains, information};
    information->best = cheapest_on_average(costs, alternatives, sample->count);
    if (!fill_gains(subject, costs, &self))
        return BG_CONSTANT;
    information->evpi = evpi_of(&self);
    bg_engine_each(information->count, subject->threads, study_driver, &self);
    return BG_FOUND;
}

static bg_information information_on(const bg_subject *subject, const bg_sample *sample,
                                     bg_columns costs, size_t alternatives) {
    size_t count = bg_driver_count(subject->space);
    bg_information information = {.census = census_of(costs, alternatives, sample->count),
                                  .count = count,
                                  .drivers = g_new0(bg_driver_information, count)};
    information.finding = study(subject, sample, costs, alternatives, &information);
    for (size_t i = 0; i < count; i++)
        information.drivers[i].is_noise = bg_is_noise(information.drivers[i].evppi);
    return information;
}

bg_information bg_information_on_gain(const bg_subject *subject, const bg_sample *sample) {
    g_autofree double *costs = g_new0(double, 2 * sample->count);
    for (size_t plan = 0; plan < sample->count; plan++)
        costs[sample->count + plan] = -sample->outcome[plan];
    return information_on(subject, sample, (bg_columns){costs, sample->count}, 2);
}

bg_information bg_information_on_costs(const bg_subject *subject, const bg_sample *sample) {
    return information_on(subject, sample, sample->outcomes, sample->outcome_count);
}

void bg_information_clear(bg_information *information) {
    g_free(information->drivers);
    *information = (bg_information){0};
}
