#include "history/demand.h"

#include "csv/sheet.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>

enum { BY_MONTH = 0, FEWEST_BLOCKS = 4 };
static const double HOURS_PER_YEAR = BG_DAYS_PER_YEAR * BG_HOURS_PER_DAY;

// The means of whole periods, which take out the rhythm of the day and the week.
typedef struct {
    size_t count;
    double *years, *means;
} blocks;

static void clear_blocks(blocks *self) {
    g_free(self->years);
    g_free(self->means);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(blocks, clear_blocks)

// Periods count back from the end. One that is known half as well as the rest is left out.
static blocks blocks_of(const bg_demand *demand, int width) {
    const bg_load *load = &demand->load;
    size_t room = (size_t)load->count / BG_HOURS_PER_DAY + 1;
    blocks self = {0, g_new(double, room), g_new(double, room)};
    int last_month = bg_month_of_hour(load->first + load->count - 1);
    for (int from = width == BY_MONTH ? 0 : load->count % width, to = 0; from < load->count;
         from = to) {
        int month = bg_month_of_hour(load->first + from), known = 0;
        to = width != BY_MONTH    ? from + width
             : month < last_month ? bg_first_hour_of(month + 1) - load->first
                                  : load->count;
        double mean = bg_known_mean(load->used, from, to, &known);
        if (2.0 * known / (to - from) < (double)demand->known_hours / load->count)
            continue;
        self.years[self.count] = (from + to) / 2.0 / HOURS_PER_YEAR;
        self.means[self.count++] = mean;
    }
    return self;
}

static int shortest_block(const bg_load *load) {
    return bg_load_is_monthly(load) ? BY_MONTH : MAX(load->step, BG_HOURS_PER_WEEK);
}

// Neighbouring periods are alike, and so count for fewer. A short series understates how alike.
static double error_of_mean(const blocks *periods, double *freedom) {
    const double GREATEST_LIKENESS = 0.8;
    double count = (double)periods->count, sd = gsl_stats_sd(periods->means, 1, periods->count),
           likeness =
               sd > 0 ? gsl_stats_lag1_autocorrelation(periods->means, 1, periods->count) : 0;
    likeness = CLAMP(likeness + (1 + 4 * likeness) / count, 0, GREATEST_LIKENESS);
    double worth = fmax(1, count * (1 - likeness) / (1 + likeness));
    *freedom = fmax(worth - 1, FEWEST_BLOCKS - 1);
    return sd / sqrt(worth);
}

// The doubt is a factor, so that no draw of the nodes is below 0.
static void fit_mean(bg_demand *demand, double gpus_per_node) {
    double mean = demand->gpu_hours / demand->known_hours / gpus_per_node, freedom = 0;
    bool by_day = demand->load.step <= BG_HOURS_PER_DAY &&
                  demand->known_hours < FEWEST_BLOCKS * BG_HOURS_PER_WEEK;
    g_auto(blocks) periods =
        blocks_of(demand, by_day ? BG_HOURS_PER_DAY : shortest_block(&demand->load));
    demand->mean_nodes = (bg_estimate){mean, NAN, NAN, NAN};
    demand->nodes_p10 = demand->nodes_p90 = NAN;
    if (periods.count >= FEWEST_BLOCKS) {
        double se = error_of_mean(&periods, &freedom) / gpus_per_node,
               wide = exp(gsl_cdf_tdist_Pinv(0.975, freedom) * se / mean),
               narrow = exp(gsl_cdf_tdist_Pinv(0.9, freedom) * se / mean);
        demand->mean_nodes = (bg_estimate){mean, se, mean / wide, mean * wide};
        demand->nodes_p10 = mean / narrow;
        demand->nodes_p90 = mean * narrow;
    }
    demand->nodes = demand->mean_nodes;
}

// A period that is all but idle would pass for a collapse and a recovery.
static bool has_idle_period(const blocks *periods) {
    const double GREATEST_STEP = 10;
    for (size_t i = 1; i < periods->count; i++)
        if (!(fabs(log(periods->means[i] / periods->means[i - 1])) < log(GREATEST_STEP)))
            return true;
    return false;
}

// Beyond these factors a year, a few draws carried over the horizon would decide every mean.
static bool is_plausible(const bg_walk *walk) {
    const double WIDEST_DOUBT = 5, GREATEST_FACTOR = 10;
    const double *drift = walk->drift.at;
    return drift[BG_WALK_MOST] - drift[BG_WALK_MEDIAN] < log(WIDEST_DOUBT) &&
           fabs(drift[BG_WALK_MEDIAN]) < log(GREATEST_FACTOR) &&
           walk->volatility.at[BG_WALK_MOST] < 0.9 * BG_FIELDS[BG_F_VOLATILITY].max;
}

static bool fit_growth_by(bg_demand *demand, int width, double gpus_per_node) {
    g_auto(blocks) periods = blocks_of(demand, width);
    if (periods.count < BG_FEWEST_FOR_WALK || has_idle_period(&periods))
        return false;
    double last = periods.means[periods.count - 1];
    for (size_t i = 0; i < periods.count; i++)
        periods.means[i] = log(periods.means[i]);
    bg_walk walk = bg_fit_averaged_walk(periods.years, periods.means, periods.count,
                                        width == BY_MONTH ? 1.0 / 12 : width / HOURS_PER_YEAR);
    if (!is_plausible(&walk))
        return false;
    // The walk runs through the median of the noise, and hours go by its mean.
    double scale = last / gpus_per_node * exp(walk.noise * walk.noise / 2);
    bg_estimate level = walk.last.estimate;
    demand->nodes = (bg_estimate){scale * exp(level.value), scale * exp(level.value) * level.se,
                                  scale * exp(level.low), scale * exp(level.high)};
    demand->nodes_p10 = scale * exp(walk.last.at[BG_WALK_P10]);
    demand->nodes_p90 = scale * exp(walk.last.at[BG_WALK_P90]);
    demand->walk = walk;
    demand->mean_nodes = (bg_estimate){demand->mean_nodes.value, NAN, NAN, NAN};
    return true;
}

static void fit_growth(bg_demand *demand, double gpus_per_node) {
    int width = shortest_block(&demand->load);
    // The first half of a year has 181 days.
    int needed = BG_WEEKS_FOR_GROWTH * BG_HOURS_PER_WEEK - BG_HOURS_PER_DAY;
    g_auto(blocks) periods = blocks_of(demand, width);
    if (demand->load.count < needed || periods.count < BG_FEWEST_FOR_WALK)
        demand->growth = BG_TOO_SHORT;
    else if (!fit_growth_by(demand, width, gpus_per_node) &&
             (width != BG_HOURS_PER_WEEK || !fit_growth_by(demand, 4 * width, gpus_per_node)))
        demand->growth = BG_TOO_ERRATIC;
}

double *bg_duration_curve(const double *values, int count, int *known) {
    double *curve = g_new(double, count);
    *known = 0;
    for (int i = 0; i < count; i++)
        if (!isnan(values[i]))
            curve[(*known)++] = -values[i];
    gsl_sort(curve, 1, (size_t)*known);
    for (int i = 0; i < *known; i++)
        curve[i] = -curve[i];
    return curve;
}

// As a scenario reads a profile.
static void take_bands(const double *values, int count, double bands[BG_BANDS]) {
    int known = 0;
    g_autofree double *curve = bg_duration_curve(values, count, &known);
    double whole = known * bg_known_mean(curve, 0, known, NULL);
    for (int q = 0; q < BG_BANDS; q++) {
        bands[BG_BANDS - 1 - q] = 0;
        for (int unit = q * known; unit < (q + 1) * known; unit++)
            bands[BG_BANDS - 1 - q] += curve[unit / BG_BANDS] / whole;
    }
}

// With growth and volatility, what changes from month to month must not be in the profile too.
static double *shape_of(const bg_demand *demand, const double *values) {
    const bg_load *load = &demand->load;
    double *shape = g_memdup2(values, (size_t)load->count * sizeof *values);
    for (int from = 0, to = 0; demand->growth == BG_GROWS && from < load->count; from = to) {
        to = MIN(load->count,
                 bg_first_hour_of(bg_month_of_hour(load->first + from) + 1) - load->first);
        double mean = bg_known_mean(values, from, to, NULL);
        for (int h = from; h < to; h++)
            shape[h] = mean > 0 ? shape[h] / mean : NAN;
    }
    return shape;
}

// The errors are a jackknife's, which leaves out one stretch of time after another.
static void fit_profile(bg_demand *demand) {
    const bg_load *load = &demand->load;
    g_autofree double *as_run = shape_of(demand, load->used),
                      *shape = shape_of(demand, load->asked ? load->asked : load->used);
    take_bands(as_run, load->count, demand->bands_as_run);
    take_bands(shape, load->count, demand->bands);
    double without[BG_PROFILE_PARTS][BG_BANDS];
    for (int part = 0; part < BG_PROFILE_PARTS; part++) {
        g_autofree double *rest = g_memdup2(shape, (size_t)load->count * sizeof *shape);
        for (int h = part * load->count / BG_PROFILE_PARTS;
             h < (part + 1) * load->count / BG_PROFILE_PARTS; h++)
            rest[h] = NAN;
        take_bands(rest, load->count, without[part]);
    }
    for (int q = 0; q < BG_BANDS; q++)
        demand->band_errors[q] = gsl_stats_sd(&without[0][q], BG_BANDS, BG_PROFILE_PARTS) *
                                 (BG_PROFILE_PARTS - 1) / sqrt(BG_PROFILE_PARTS);
    demand->has_profile = true;
}

static void find_quota(bg_demand *demand) {
    // With no quota to go by, only a flat top shows one.
    const double FLAT = 0.995, SHORTEST_TOP = 0.2;
    const bg_load *load = &demand->load;
    double peak = 0, at_peak = 0, at_quota = 0;
    for (int h = 0; h < load->count; h++)
        peak = fmax(peak, load->used[h]);
    for (int h = 0; h < load->count; h++) {
        at_peak += load->used[h] >= FLAT * peak;
        at_quota +=
            load->quota && load->quota[h] > 0 && load->used[h] >= BG_NEAR_QUOTA * load->quota[h];
    }
    bool flat =
        at_peak > at_quota && at_peak > fmax(SHORTEST_TOP * demand->known_hours, 2 * load->step);
    demand->quota = flat || !load->quota ? peak : bg_known_mean(load->quota, 0, load->count, NULL);
    demand->at_quota = (flat ? at_peak : at_quota) / demand->known_hours;
}

bg_demand *bg_demand_fit(bg_load load, double gpus_per_node) {
    int known = 0;
    double mean = bg_known_mean(load.used, 0, load.count, &known);
    if (known < BG_HOURS_PER_DAY || !(mean > 0)) {
        bg_load_clear(&load);
        return NULL;
    }
    if (load.asked && !(bg_known_mean(load.asked, 0, load.count, NULL) > 0))
        g_clear_pointer(&load.asked, g_free);
    bg_demand *demand = g_new(bg_demand, 1);
    *demand = (bg_demand){.load = load, .known_hours = known, .gpu_hours = mean * known};
    fit_mean(demand, gpus_per_node);
    fit_growth(demand, gpus_per_node);
    if (load.step <= BG_HOURS_PER_WEEK && known >= BG_BANDS * load.step)
        fit_profile(demand);
    find_quota(demand);
    return demand;
}

void bg_demand_free(bg_demand *demand) {
    if (demand)
        bg_load_clear(&demand->load);
    g_free(demand);
}
