#include "analysis/censor.h"
#include "analysis/order.h"
#include "study/inquiry.h"
#include "tco/variant.h"

#include <math.h>
#include <string.h>

// Every driver's rank and value are held for each plan of the sample.
enum { MOST_SAMPLED_NUMBERS = 1 << 25 };

bg_status bg_inquiry_sample(bg_inquiry *inquiry) {
    const bg_study *study = inquiry->study;
    const bg_scenario *scenario = study->scenario;
    const bg_outputs *outputs = &study->costing->outputs;
    if (inquiry->sample.count > 0)
        return BG_OK;
    size_t columns[BG_SAMPLED_OPTIONS + BG_MOST_OPTIONS] = {
        [BG_SAMPLED_SAVING] = (size_t)outputs->saving,
        [BG_SAMPLED_COST] = (size_t)bg_study_output(study, scenario->gate.candidate, BG_COST),
        [BG_SAMPLED_BASELINE_COST] =
            (size_t)bg_study_output(study, scenario->gate.rivals[0], BG_COST),
        [BG_SAMPLED_PAYBACK] = (size_t)outputs->payback,
        [BG_SAMPLED_PASSES] = (size_t)outputs->against[study->verdict.hardest].all_hold,
        [BG_SAMPLED_OUTCOME] = (size_t)inquiry->findings->output};
    for (size_t i = 0; i < scenario->option_count; i++)
        columns[BG_SAMPLED_OPTIONS + i] = (size_t)bg_study_output(study, i, BG_COST);
    size_t drivers = bg_driver_count(&scenario->space),
           count = BG_SAMPLED_OPTIONS + scenario->option_count;
    size_t plans = (size_t)MIN(bg_inquiry_plans(inquiry, bg_sample_default_plans(drivers)),
                               MOST_SAMPLED_NUMBERS / (drivers + count));
    // Reports call these the run's first plans, so there cannot be more of them than it has.
    if (bg_study_is_uncertain(study))
        plans = (size_t)MIN(plans, study->recipe.plans);
    inquiry->findings->sample_plans = plans;
    bg_subject subject = bg_study_subject(study, study->costing, outputs->saving);
    return bg_sample_draw_outputs(&subject, columns, count, plans, &inquiry->sample, inquiry->diag);
}

// The same sample, seen as having only some of its columns.
static bg_sample view_of(const bg_inquiry *inquiry, size_t first, size_t count) {
    bg_sample view = inquiry->sample;
    view.outcome = view.outcomes.data = bg_column(view.outcomes, first);
    view.outcome_count = count;
    return view;
}

static bool measures(const bg_study *study, int output, bg_measure measure) {
    for (size_t i = 0; i < study->scenario->option_count; i++)
        if (bg_study_output(study, i, measure) == output)
            return true;
    return false;
}

double bg_censoring_limit(const bg_study *study, int output) {
    return output == study->costing->outputs.payback ? study->scenario->months + 1.0
           : measures(study, output, BG_RUNWAY)      ? (double)study->scenario->months
                                                     : NAN;
}

// A mean that left out the plans that never get there would show an input that helps as harmful.
static bg_tenths find_tenths(const bg_subject *subject, bg_sample sample, double cap) {
    g_autofree double *capped = g_new(double, sample.count);
    for (size_t plan = 0; plan < sample.count; plan++)
        capped[plan] = sample.outcome[plan] > cap ? cap : sample.outcome[plan];
    sample.outcome = capped;
    return bg_tenths_find(subject, &sample);
}

// It costs only the two options whose difference the saving is.
static bg_costing *saving_alone(const bg_study *study) {
    bg_costing *costing =
        bg_costing_create(bg_variant_with_baseline(study->scenario, study->pool), NULL, 0);
    bg_costing_ignore_timing(costing);
    return costing;
}

bg_status bg_find_drivers(bg_inquiry *inquiry) {
    bg_study *study = inquiry->study;
    bg_drivers *found = &inquiry->findings->drivers;
    int output = inquiry->findings->output;
    bg_subject subject = bg_study_subject(study, study->costing, output);
    bg_subject saving = bg_study_subject(study, study->costing, study->costing->outputs.saving);
    if (bg_inquiry_sample(inquiry) != BG_OK || bg_stop_asked() ||
        bg_tornado_find(&subject, &found->tornado, inquiry->diag) != BG_OK)
        return BG_FAILED;
    bg_sample of_outcome = view_of(inquiry, BG_SAMPLED_OUTCOME, 1),
              of_saving = view_of(inquiry, BG_SAMPLED_SAVING, 1);
    bg_sample of_costs = view_of(inquiry, BG_SAMPLED_OPTIONS, study->scenario->option_count);
    found->cap = bg_censoring_limit(study, output);
    found->tenths = find_tenths(&subject, of_outcome, found->cap);
    found->ranks = bg_rank_correlations_find(&subject, &of_outcome);
    if (bg_stop_asked())
        return BG_FAILED;
    found->information = bg_information_on_gain(&saving, &of_saving);
    if (study->scenario->option_count > 2)
        found->information_on_all = bg_information_on_costs(&saving, &of_costs);

    g_autoptr(bg_costing) narrow =
        output == study->costing->outputs.saving ? saving_alone(study) : NULL;
    if (narrow)
        subject = bg_study_subject(study, narrow, narrow->outputs.saving);
    if (!isnan(found->cap))
        subject = bg_subject_censored(&subject, 0, found->cap, study->pool);
    size_t drivers = bg_driver_count(subject.space);
    if (bg_sobol_indices_find(&subject, bg_inquiry_plans(inquiry, bg_sobol_default_plans(drivers)),
                              &found->sobol, inquiry->diag) != BG_OK)
        return BG_FAILED;
    return bg_shapley_find(&subject, &found->sobol,
                           bg_inquiry_plans(inquiry, bg_shapley_default_plans(drivers)),
                           &found->shapley, inquiry->diag);
}

static const double *sorted_column(bg_inquiry *inquiry, size_t column) {
    size_t count = inquiry->sample.count;
    const double *values = bg_column(inquiry->sample.outcomes, column);
    g_autofree uint32_t *order = g_new(uint32_t, count);
    double *sorted = bg_pool_new(inquiry->study->pool, double, count);
    bg_order_by(values, count, order);
    for (size_t i = 0; i < count; i++)
        sorted[i] = values[order[i]];
    return sorted;
}

// Of the first `count` values; or, with a limit, the share of them that are at most that.
static bg_estimate mean_of(const bg_inquiry *inquiry, size_t column, size_t count, bool is_event,
                           double limit) {
    const double *values = bg_column(inquiry->sample.outcomes, column);
    g_autofree double *copy = g_new(double, count + BG_REPLICATES);
    for (size_t i = 0; i < count; i++)
        copy[i] = isnan(limit) ? values[i] : values[i] <= limit;
    bg_tally tally;
    bg_moments moments = {0};
    bg_tally_init(&tally, BG_TALLY_MEAN);
    bg_tally_scan(&tally, BG_PICK_KERNEL(bg_scan, bg_isa_best()), copy, count, &moments);
    bg_tally_clear(&tally);
    return (is_event ? bg_moments_probability
                     : bg_moments_mean)(&moments, inquiry->study->recipe.method == BG_RANDOM);
}

// A bad plan is strictly beyond the edge. Where ties, as of whole months, would leave under half of
// the tenth beyond it, the edge moves in to the next value.
static double worst_tenths_edge(const double *sorted, size_t count, bg_side side) {
    const double *worst = side == BG_LOWER ? sorted : sorted + count - 1;
    ptrdiff_t step = side == BG_LOWER ? 1 : -1, at = (ptrdiff_t)count / 10, next = at;
    while (next < (ptrdiff_t)count && worst[step * next] == worst[step * at])
        next++;
    bool tied = worst[step * (at / 2)] == worst[step * at];
    return worst[step * (tied && next < (ptrdiff_t)count ? next : at)];
}

bg_status bg_find_discovery(bg_inquiry *inquiry) {
    bg_study *study = inquiry->study;
    bg_findings *found = inquiry->findings;
    const bg_outputs *outputs = &study->costing->outputs;
    if (bg_inquiry_sample(inquiry) != BG_OK)
        return BG_FAILED;
    size_t count = inquiry->sample.count;
    bool more_is_better = found->output == outputs->saving || found->output == outputs->ratio ||
                          measures(study, found->output, BG_RESALE) ||
                          measures(study, found->output, BG_FLEET_UTILIZATION) ||
                          measures(study, found->output, BG_RUNWAY);
    found->discovery_side = more_is_better ? BG_LOWER : BG_UPPER;
    if (found->output != outputs->saving) {
        const double *sorted = sorted_column(inquiry, BG_SAMPLED_OUTCOME);
        size_t defined = count - (size_t)bg_census_of(sorted, count).undefined;
        double limit = defined ? worst_tenths_edge(sorted, defined, found->discovery_side) : NAN;
        found->discovery_limit = isinf(limit) ? study->scenario->months : limit;
    }
    bg_subject subject = bg_study_subject(study, study->costing, found->output);
    bg_sample of_outcome = view_of(inquiry, BG_SAMPLED_OUTCOME, 1);
    found->discovery =
        bg_discovery_find(&subject, &of_outcome, found->discovery_side, found->discovery_limit);

    found->paid_back = bg_pool_new(study->pool, bg_estimate, (size_t)study->scenario->months);
    for (int m = 0; m < study->scenario->months; m++)
        found->paid_back[m] = mean_of(inquiry, BG_SAMPLED_PAYBACK, count, true, m + 1);
    return BG_OK;
}

bg_status bg_find_spread(bg_inquiry *inquiry) {
    bg_findings *found = inquiry->findings;
    if (bg_inquiry_sample(inquiry) != BG_OK)
        return BG_FAILED;
    for (size_t column = 0; column < BG_SAMPLED_MONEY; column++)
        found->sorted[column] = sorted_column(inquiry, column);
    for (size_t plans = 1024;
         plans <= inquiry->sample.count && plans < inquiry->study->recipe.plans; plans *= 4)
        found->checkpoints[found->checkpoint_count++] =
            (bg_checkpoint){plans, mean_of(inquiry, BG_SAMPLED_SAVING, plans, false, NAN),
                            mean_of(inquiry, BG_SAMPLED_PASSES, plans, true, NAN)};
    return BG_OK;
}
