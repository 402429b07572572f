#include "review/forecast.h"

#include "tco/variant.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum { PLANS = BG_REVIEW_PLANS, CLOSEST_PLANS = PLANS / 20 };
// A figure that the run took as certain may be off by this share, for rounding.
static const double LEEWAY = 0.005;
static const double LEAST_CORRELATION = 0.3;

double bg_forecast_value(const bg_forecast *forecast, bg_ref ref, size_t plan) {
    const bg_value *value = &forecast->scenario->values[ref];
    if (value->form == BG_DERIVED)
        return bg_forecast_value(forecast, value->source, plan) *
                   bg_forecast_value(forecast, value->times, plan) +
               bg_forecast_value(forecast, value->plus, plan);
    return value->form == BG_DRAWN
               ? forecast->inputs[plan * forecast->scenario->space.count + value->input]
               : value->number;
}

static bool draw_inputs(const bg_study *study, double *inputs) {
    const bg_subject subject = bg_study_subject(study, study->costing, 0);
    const size_t count = subject.space->count;
    bg_sampler *sampler = bg_sampler_create(subject.space, subject.sampling);
    bg_draws *draws = sampler ? bg_draws_create(subject.space, false) : NULL;
    const bool drawn = draws != NULL;
    for (size_t plan = 0; drawn && plan < PLANS; plan++) {
        if (plan % BG_BLOCK == 0)
            bg_sampler_draw(sampler, plan / BG_BLOCK, draws);
        for (size_t i = 0; i < count; i++)
            inputs[plan * count + i] = draws->values[i * BG_BLOCK + plan % BG_BLOCK];
    }
    bg_draws_free(draws);
    bg_sampler_free(sampler);
    return drawn;
}

// `figures` has each kind's months, one after another.
static bool itemize_plans(const bg_forecast *self, const bg_option *option, bg_ref price,
                          bg_columns figures) {
    g_autoptr(bg_pool) pool = bg_pool_create();
    g_autoptr(bg_costing) costing =
        bg_costing_create(bg_variant_of(self->scenario, option, 0, pool), NULL, 0);
    g_autoptr(bg_itemizer) itemizer = bg_itemizer_create(costing);
    const size_t months = (size_t)self->scenario->months, inputs = self->scenario->space.count;
    const bg_ledger *ledger = NULL;
    for (size_t plan = 0; itemizer && plan < PLANS; plan++) {
        if (!ledger || inputs > 0)
            ledger = bg_itemize_accounts(itemizer, self->inputs + plan * inputs);
        const double first_price = bg_forecast_value(self, price, plan);
        for (size_t m = 0; m < months; m++) {
            const bg_month_account *month = &ledger->accounts->months[m];
            bg_column(figures, BG_HOURS_USED * months + m)[plan] = month->used_hours;
            bg_column(figures, BG_CASH_PAID * months + m)[plan] = month->cash;
            bg_column(figures, BG_RENT_SEEN * months + m)[plan] = first_price * month->rent_index;
        }
    }
    return itemizer != NULL;
}

static bg_estimate rank_among(const double *values, double actual, double slack) {
    double shares[BG_REPLICATES] = {0}, share = 0;
    for (size_t plan = 0; plan < PLANS; plan++) {
        const double under = fabs(values[plan] - actual) <= slack ? 0.5 : values[plan] < actual;
        shares[plan % BG_REPLICATES] += under * BG_REPLICATES / PLANS;
        share += under / PLANS;
    }
    return bg_probability_of(share, bg_estimate_over_replicates(share, shares).se, BG_REPLICATES,
                             PLANS);
}

static bool place(const bg_study *study, double *values, double actual, bg_placing *placing) {
    bg_summary summary = {0};
    bg_tally tally;
    bg_moments moments = {0};
    bg_tally_init(&tally, BG_TALLY_PERCENTILES);
    bg_tally_start(&tally, BG_PICK_KERNEL(bg_scan, bg_isa_best()), values, PLANS, &moments);
    bg_moment_tree_add(&tally.tree, 0, &moments);
    const bool done = bg_tally_summarise(&tally, study->recipe.method == BG_RANDOM, &summary);
    bg_tally_clear(&tally);

    const bg_estimate *at = summary.percentiles;
    double least = 0, most = 0;
    gsl_stats_minmax(&least, &most, values, 1, PLANS);
    const bool certain = most - least <= BG_SLACK * fabs(most);
    const double slack = (certain ? LEEWAY : BG_SLACK) * fabs(at[BG_P50].value) + BG_SLACK;
    *placing = (bg_placing){actual,     at[BG_P10],           at[BG_P50],
                            at[BG_P90], {NAN, NAN, NAN, NAN}, .certain = certain};
    if (isnan(actual))
        return done;
    placing->rank = rank_among(values, actual, slack);
    placing->standing =
        actual < at[BG_P5].value - slack || actual > at[BG_P95].value + slack    ? BG_BROKEN
        : actual < at[BG_P10].value - slack || actual > at[BG_P90].value + slack ? BG_DOUBTFUL
                                                                                 : BG_HOLDS;
    return done;
}

static void find_suspects(const bg_forecast *self, const double *values, bg_track *track) {
    const bg_space *space = &self->scenario->space;
    g_autofree double *strength = g_new0(double, space->count + 1), *gaps = g_new(double, PLANS);
    size_t closest[CLOSEST_PLANS];
    for (size_t plan = 0; plan < PLANS; plan++)
        gaps[plan] = fabs(values[plan] - track->overall.actual);
    gsl_sort_smallest_index(closest, CLOSEST_PLANS, gaps, 1, PLANS);
    // A walk counts as one input, at its first step.
    for (size_t i = 0; i < space->count; i++) {
        const bg_path *walk = bg_space_path_of(space, i);
        const double r = gsl_stats_correlation(self->inputs + i, space->count, values, 1, PLANS);
        strength[walk ? walk->first : i] += isfinite(r) ? r * r : 0;
    }
    while (track->suspect_count < BG_MOST_SUSPECTS) {
        const size_t input = gsl_stats_max_index(strength, 1, space->count + 1);
        if (strength[input] < LEAST_CORRELATION * LEAST_CORRELATION)
            break;
        strength[input] = 0;
        for (size_t i = 0; i < CLOSEST_PLANS; i++)
            gaps[i] = self->inputs[closest[i] * space->count + input];
        gsl_sort(gaps, 1, CLOSEST_PLANS);
        track->suspects[track->suspect_count++] =
            (bg_suspect){&space->inputs[input], bg_space_path_of(space, input),
                         gaps[CLOSEST_PLANS / 10], gaps[CLOSEST_PLANS * 9 / 10]};
    }
}

// `sum` is room for one more column.
static bool follow(const bg_study *study, bg_forecast *self, bg_actual which,
                   const bg_actuals *actuals, bg_columns figures, double *sum) {
    static const int judged_months[] = {BG_MONTHS_LOOKED_BACK, BG_MOST_MONTHS, 1};
    const int months = self->scenario->months;
    bg_track *track = &self->tracks[which];
    track->months = bg_pool_new(study->pool, bg_placing, (size_t)months);
    track->first = track->last = bg_latest_given(actuals, which, months);
    double actual = track->last < 0 ? NAN : 0;
    bool done = true;
    for (size_t plan = 0; plan < PLANS; plan++)
        sum[plan] = 0;
    for (int m = 0; m < months; m++) {
        double *values = bg_column(figures, which * (size_t)months + (size_t)m);
        if (!isnan(actuals->of[which][m]) && m > track->last - judged_months[which]) {
            track->first = MIN(track->first, m);
            actual += actuals->of[which][m];
            for (size_t plan = 0; plan < PLANS; plan++)
                sum[plan] += values[plan];
        }
        done &= place(study, values, actuals->of[which][m], &track->months[m]);
    }
    done &= place(study, sum, actual, &track->overall);
    if (track->overall.standing > BG_HOLDS && !track->overall.certain)
        find_suspects(self, sum, track);
    return done;
}

bg_status bg_forecast_find(const bg_study *study, const bg_option *option, const bg_row *priced,
                           const bg_actuals *actuals, bg_forecast *forecast, bg_diag *diag) {
    _Static_assert((int)PLANS <= (int)BG_CHUNK, "a column is tallied as one chunk");
    enum { STRIDE = PLANS + BG_WIDEST_LANES };
    const bg_scenario *scenario = study->scenario;
    const size_t columns = BG_ACTUAL_COUNT * (size_t)scenario->months;
    *forecast = (bg_forecast){
        scenario, .inputs = bg_pool_new(study->pool, double, (scenario->space.count * PLANS) + 1)};
    const bg_columns figures = {bg_aligned_alloc((columns + 1) * STRIDE, sizeof(double)), STRIDE};
    bool done = figures.data && draw_inputs(study, forecast->inputs) &&
                itemize_plans(forecast, option, priced->price, figures);
    for (bg_actual which = 0; done && which < BG_ACTUAL_COUNT; which++)
        done = follow(study, forecast, which, actuals, figures, bg_column(figures, columns));
    free(figures.data);
    return done ? BG_OK : bg_fail(diag, "out of memory.");
}
