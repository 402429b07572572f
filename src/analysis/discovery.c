#include "analysis/discovery.h"

#include "analysis/cuts.h"
#include "analysis/ratio.h"

#include <math.h>

// The first replicates find the clauses, and the rest judge them.
enum { FINDERS = BG_REPLICATES / 2, JUDGES = BG_REPLICATES - FINDERS };

// A rule's merit is the correlation between meeting it and being bad. Unlike accuracy, that is 0
// for a rule that says nothing, however rare or common the bad plans are.
static const double LEAST_MERIT = 0.1;
static const double CLAUSE_PRICE = 0.02;     // the merit that another clause must add
static const double ROUNDNESS_PRICE = 0.005; // the merit that a rounder threshold may cost

enum { MOST_SWEEPS = 8, LEAST_PLANS_CAUGHT = 5 };

typedef struct {
    double plans, bad;
} headcount;

typedef struct {
    const double *values;
    size_t cut_count;
    bg_cut cuts[BG_MOST_CUTS];
    uint8_t *cells;                 // for each plan, how many cuts it has reached
    double merits[BG_MOST_CUTS][2]; // by side, as last scanned
} axis;

typedef struct {
    size_t driver, cut;
    bg_side side;
} clause;

typedef struct {
    size_t count;
    clause clauses[BG_MOST_CLAUSES];
    double merit;
} rule;

typedef struct {
    const bg_subject *subject;
    const bg_sample *sample;
    const bool *bad;
    size_t driver_count;
    axis *axes;
    headcount finders;
    uint32_t *inside; // the finders' plans that meet the clauses not being scanned
    size_t inside_count;
} search;

static bool is_finder(const search *self, size_t plan) {
    return plan % BG_REPLICATES < FINDERS && !isnan(self->sample->outcome[plan]);
}

static double merit_of(headcount caught, headcount all) {
    double spread = caught.plans * (all.plans - caught.plans) * all.bad * (all.plans - all.bad);
    return spread > 0 ? (caught.bad * all.plans - caught.plans * all.bad) / sqrt(spread) : 0;
}

static void lay_axis(void *context, size_t driver) {
    const search *self = context;
    axis *own = &self->axes[driver];
    bool is_path = bg_driver_at(self->subject->space, driver).path;
    own->values = bg_column(is_path ? self->sample->ranks : self->sample->values, driver);
    bg_lineup lineup = {bg_sample_order(self->sample, driver), self->sample->count};
    own->cut_count = bg_cuts_of(lineup, own->values, own->cuts);
    uint8_t cell = 0;
    for (size_t i = 0; i < lineup.count; i++) {
        while (cell < own->cut_count && own->values[lineup.plans[i]] >= own->cuts[cell].value)
            cell++;
        own->cells[lineup.plans[i]] = cell;
    }
}

static bool meets(const search *self, const rule *all, size_t skipped, size_t plan) {
    for (size_t i = 0; i < all->count; i++) {
        const clause *one = &all->clauses[i];
        bool under = self->axes[one->driver].cells[plan] <= one->cut;
        if (i != skipped && under != (one->side == BG_LOWER))
            return false;
    }
    return true;
}

static void scan_axis(void *context, size_t driver) {
    const search *self = context;
    axis *own = &self->axes[driver];
    uint32_t cells[BG_MOST_CUTS + 1][2] = {0}; // good and bad
    for (size_t i = 0; i < self->inside_count; i++)
        cells[own->cells[self->inside[i]]][self->bad[self->inside[i]]]++;
    headcount under = {0}, over = {(double)self->inside_count, 0};
    for (size_t cell = 0; cell <= own->cut_count; cell++)
        over.bad += cells[cell][true];
    for (size_t cut = 0; cut < own->cut_count; cut++) {
        double bad = cells[cut][true], plans = bad + cells[cut][false];
        under = (headcount){under.plans + plans, under.bad + bad};
        over = (headcount){over.plans - plans, over.bad - bad};
        own->merits[cut][BG_LOWER] = merit_of(under, self->finders);
        own->merits[cut][BG_UPPER] = merit_of(over, self->finders);
    }
}

// Finds the merit of the rule with every possible clause in the given place.
static void scan(search *self, const rule *current, size_t place) {
    self->inside_count = 0;
    for (size_t plan = 0; plan < self->sample->count; plan++)
        if (is_finder(self, plan) && meets(self, current, place, plan))
            self->inside[self->inside_count++] = (uint32_t)plan;
    bg_engine_each(self->driver_count, self->subject->threads, scan_axis, self);
}

// False if no clause in this place beats the rule's merit.
static bool improve(search *self, rule *current, size_t place) {
    if (bg_stop_asked())
        return false;
    scan(self, current, place);
    double before = current->merit;
    for (size_t driver = 0; driver < self->driver_count; driver++) {
        for (size_t cut = 0; cut < self->axes[driver].cut_count; cut++) {
            for (bg_side side = BG_LOWER; side <= BG_UPPER; side++) {
                if (self->axes[driver].merits[cut][side] > current->merit) {
                    current->merit = self->axes[driver].merits[cut][side];
                    current->clauses[place] = (clause){driver, cut, side};
                }
            }
        }
    }
    return current->merit > before;
}

// A clause that was best alone is too strict beside another, so each is chosen again in turn.
static bool lengthen(search *self, rule *current) {
    size_t place = current->count++;
    if (!improve(self, current, place))
        return false;
    for (size_t settled = 1, tries = 0;
         settled < current->count && tries < MOST_SWEEPS * current->count; tries++) {
        place = (place + 1) % current->count;
        settled = improve(self, current, place) ? 1 : settled + 1;
    }
    return true;
}

static void round_off(search *self, rule *current, size_t place) {
    scan(self, current, place);
    clause *one = &current->clauses[place];
    const axis *own = &self->axes[one->driver];
    double least = own->merits[one->cut][one->side] - ROUNDNESS_PRICE;
    for (size_t cut = 0; cut < own->cut_count; cut++)
        if (own->merits[cut][one->side] >= least &&
            own->cuts[cut].grain > own->cuts[one->cut].grain)
            one->cut = cut;
}

static rule best_rule(search *self) {
    // With few plans of either kind, a clause can add this much by luck.
    double luck = 1 / sqrt(fmin(self->finders.bad, self->finders.plans - self->finders.bad));
    rule best = {0};
    while (best.count < BG_MOST_CLAUSES) {
        rule longer = best;
        if (!lengthen(self, &longer) ||
            (best.count > 0 && longer.merit < best.merit + fmax(CLAUSE_PRICE, luck)))
            break;
        best = longer;
    }
    for (size_t place = 0; place < best.count; place++)
        round_off(self, &best, place);
    return best;
}

static bg_estimate share_of(const double some[BG_REPLICATES], const double all[BG_REPLICATES],
                            size_t replicates) {
    bg_estimate share = bg_ratio_of(some, all, replicates);
    return bg_probability_of(share.value, share.se, (double)replicates, bg_sum_of(all));
}

static void judge(const search *self, const rule *found, bg_discovery *discovery) {
    double plans = 0, bad[BG_REPLICATES] = {0}, met[BG_REPLICATES] = {0};
    double caught[BG_REPLICATES] = {0}, others[BG_REPLICATES] = {0}, missed[BG_REPLICATES] = {0};
    for (size_t plan = 0; plan < self->sample->count; plan++) {
        size_t r = plan % BG_REPLICATES;
        if (r < FINDERS || isnan(self->sample->outcome[plan]))
            continue;
        bool inside = meets(self, found, found->count, plan);
        plans++;
        bad[r] += self->bad[plan];
        met[r] += inside;
        caught[r] += inside && self->bad[plan];
        others[r] += !inside;
        missed[r] += !inside && self->bad[plan];
    }
    headcount inside = {bg_sum_of(met), bg_sum_of(caught)}, all = {plans, bg_sum_of(bad)};
    if (inside.bad < LEAST_PLANS_CAUGHT || merit_of(inside, all) < LEAST_MERIT)
        return;
    bg_estimate precision = share_of(caught, met, JUDGES);
    if (!(precision.low > all.bad / all.plans))
        return;
    discovery->finding = BG_DISCOVERY_FOUND;
    discovery->precision = precision;
    discovery->coverage = share_of(caught, bad, JUDGES);
    discovery->otherwise = share_of(missed, others, JUDGES);
    discovery->count = found->count;
    for (size_t i = 0; i < found->count; i++) {
        const clause *one = &found->clauses[i];
        discovery->clauses[i] =
            (bg_clause){one->driver, one->side, self->axes[one->driver].cuts[one->cut].value};
    }
}

static void explain(const bg_subject *subject, const bg_sample *sample, const bool *bad,
                    bg_discovery *discovery) {
    size_t count = bg_driver_count(subject->space);
    g_autofree axis *axes = g_new(axis, count);
    g_autofree uint8_t *cells = g_new(uint8_t, count * sample->count);
    g_autofree uint32_t *inside = g_new(uint32_t, sample->count);
    search self = {subject, sample, bad, count, axes, .inside = inside};
    for (size_t driver = 0; driver < count; driver++)
        axes[driver].cells = cells + driver * sample->count;
    bg_engine_each(count, subject->threads, lay_axis, &self);
    for (size_t plan = 0; plan < sample->count; plan++) {
        self.finders.plans += is_finder(&self, plan);
        self.finders.bad += is_finder(&self, plan) && bad[plan];
    }
    rule found = best_rule(&self);
    judge(&self, &found, discovery);
}

bg_discovery bg_discovery_find(const bg_subject *subject, const bg_sample *sample, bg_side side,
                               double limit) {
    bg_discovery discovery = {.finding = BG_DISCOVERY_UNDEFINED,
                              .census = bg_census_of(sample->outcome, sample->count)};
    if (discovery.census.undefined == discovery.census.plans)
        return discovery;
    g_autofree bool *bad = g_new(bool, sample->count);
    double bad_counts[BG_REPLICATES] = {0}, defined[BG_REPLICATES] = {0};
    for (size_t plan = 0; plan < sample->count; plan++) {
        double outcome = sample->outcome[plan];
        bad[plan] = side == BG_LOWER ? outcome < limit : outcome > limit;
        bad_counts[plan % BG_REPLICATES] += bad[plan];
        defined[plan % BG_REPLICATES] += !isnan(outcome);
    }
    discovery.bad = share_of(bad_counts, defined, MIN(sample->count, (size_t)BG_REPLICATES));
    discovery.finding = discovery.bad.value == 0   ? BG_DISCOVERY_NEVER
                        : discovery.bad.value == 1 ? BG_DISCOVERY_ALWAYS
                                                   : BG_DISCOVERY_UNEXPLAINED;
    if (discovery.finding == BG_DISCOVERY_UNEXPLAINED &&
        !bg_subject_is_constant(subject, sample->outcome, sample->count))
        explain(subject, sample, bad, &discovery);
    return discovery;
}
