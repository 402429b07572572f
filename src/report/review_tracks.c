// One figure of the actuals against its forecast: in words, by month and as a chart.
#include "report/review.h"
#include "report/sections/sections.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

static const struct {
    const char *chart, *title, *unit;
} FIGURES[BG_ACTUAL_COUNT] = {{"review-gpu-hours", "GPU-hours used", BG_PLAIN},
                              {"review-cash", "Cash paid", BG_MONEY},
                              {"review-rent", "Rent on demand", BG_MONEY}};

static bg_word amount(const bg_review *review, bg_actual which, double value) {
    const char *currency = review->study->scenario->currency;
    return which == BG_RENT_SEEN ? bg_fixed(value, 2, BG_MONEY, currency)
                                 : bg_amount(value, FIGURES[which].unit, currency);
}

static bg_word month_name(const bg_review *review, int month) {
    return bg_scenario_month(review->study->scenario, month);
}

static const char *position(const bg_review *review, const bg_placing *it) {
    if (it->certain)
        return it->standing == BG_HOLDS ? "as planned" : it->rank.value > 0.5 ? "above" : "below";
    if (it->rank.value == 0 || it->rank.value == 1)
        return it->rank.value == 1 ? "above all" : "below all";
    const double percentile = CLAMP(round(100 * it->rank.value), 1, 99);
    return bg_pool_printf(review->study->pool, "%sP%.0f",
                          100 * it->rank.value < 0.5    ? "under "
                          : 100 * it->rank.value > 99.5 ? "over "
                                                        : "",
                          percentile);
}

static void append_suspects(GString *out, const bg_review *review, const bg_track *track) {
    const bg_study *study = review->study;
    const bool within = track->overall.rank.value > 0 && track->overall.rank.value < 1;
    for (const bg_suspect *it = track->suspects; it < track->suspects + track->suspect_count;
         it++) {
        const char *unit = it->input->unit;
        g_string_append(out, it == track->suspects ? " It rests on " : "; and on ");
        if (it->walk)
            g_string_append_printf(out, "how far %s can wander (`%s`)", it->walk->subject,
                                   it->walk->first == study->scenario->price_walk.first &&
                                           study->scenario->price_walk.count > 0
                                       ? "rent.price_volatility"
                                       : "volatility");
        else
            g_string_append_printf(out, "`%s`, which is %s in the base plan", it->input->name,
                                   bg_in_unit(study, it->input->base, unit).s);
        if (!it->walk && within)
            g_string_append_printf(out, " and %s to %s in the plans that came closest",
                                   bg_in_unit(study, it->low, unit).s,
                                   bg_in_unit(study, it->high, unit).s);
    }
    g_string_append(out, track->suspect_count > 0 ? "." : "");
}

// Cash follows the other two, so they are the first place to look.
static void append_cash_causes(GString *out, const bg_review *review) {
    const bg_track *tracks = review->forecast.tracks, *cash = &tracks[BG_CASH_PAID];
    int widest = cash->last;
    for (int m = cash->first; m < cash->last; m++)
        if (fabs(cash->months[m].actual - cash->months[m].p50.value) >
            fabs(cash->months[widest].actual - cash->months[widest].p50.value))
            widest = m;
    if (cash->first < cash->last)
        g_string_append_printf(out, " It is furthest from the median in %s.",
                               month_name(review, widest).s);
    if (tracks[BG_HOURS_USED].overall.standing > BG_HOLDS ||
        tracks[BG_RENT_SEEN].overall.standing > BG_HOLDS)
        g_string_append(out, " Demand or rent may be the cause.");
    else
        g_string_append(out, " Check that it counts the same costs as `buygate cost`.");
}

// Gaps can cancel in a sum, or hide behind a purchase.
static void append_stray_months(GString *out, const bg_track *track) {
    int given = 0, outside = 0;
    for (int m = 0; m <= track->last; m++) {
        given += track->months[m].standing != BG_NOT_GIVEN;
        outside += track->months[m].standing > BG_HOLDS;
    }
    if (outside > 0)
        g_string_append_printf(out, " Taken one by one, it missed in %d of the %d months.", outside,
                               given);
}

const char *bg_track_finding(const bg_review *review, bg_actual which) {
    static const char *const subjects[] = {"demand", "cash", "rent"}, *const verdicts[] = {
                                                                          "", "holds",
                                                                          "is in doubt",
                                                                          "has broken"};
    const bg_track *track = &review->forecast.tracks[which];
    const bg_placing *all = &track->overall;
    bg_pool *pool = review->study->pool;
    if (all->standing == BG_NOT_GIVEN)
        return bg_pool_printf(pool, "The forecast of %s is not judged, since the file has no `%s`.",
                              subjects[which], BG_ACTUAL_KEYS[which]);
    GString *out = g_string_new(NULL);
    g_string_printf(out, "The forecast of %s %s: %s%s ", subjects[which], verdicts[all->standing],
                    amount(review, which, all->actual).s,
                    (const char *[]){" GPU-hours", " paid", " a GPU-hour"}[which]);
    if (track->first < track->last)
        g_string_append_printf(out, "from %s to ", month_name(review, track->first).s);
    g_string_append_printf(out, "%s%s", track->first < track->last ? "" : "in ",
                           month_name(review, track->last).s);
    if (all->certain)
        g_string_append_printf(out, ", where the run took %s as certain.",
                               amount(review, which, all->p50.value).s);
    else
        g_string_append_printf(out, ", where eight plans in ten had %s to %s (%s).",
                               amount(review, which, all->p10.value).s,
                               amount(review, which, all->p90.value).s, position(review, all));
    if (all->standing == BG_HOLDS)
        append_stray_months(out, track);
    append_suspects(out, review, track);
    if (all->standing > BG_HOLDS && which == BG_CASH_PAID)
        append_cash_causes(out, review);
    else if (all->standing > BG_HOLDS && track->suspect_count == 0)
        g_string_append_printf(
            out, " It rests on `%s`.",
            which == BG_HOURS_USED
                ? "demand"
                : bg_pool_printf(
                      pool, "%s` and `rent.price_trend",
                      review->study->scenario->values[review->outturn.priced->price].path));
    return bg_pool_adopt(pool, g_string_free(out, FALSE));
}

static const char *title_of(const bg_review *review, bg_actual which) {
    const bg_row *row = review->outturn.priced;
    return which != BG_RENT_SEEN ? FIGURES[which].title
                                 : bg_pool_printf(review->study->pool, "%s rent on demand",
                                                  review->option->classes[row->gpu_class].name);
}

// A purchase would flatten every other month, so it is left off the scale, and told in `subtitle`.
static bg_axis scale_for(const bg_review *review, bg_actual which, int months, GString *subtitle) {
    enum { TOWERING = 4 };
    const bg_track *track = &review->forecast.tracks[which];
    double highs[BG_MOST_MONTHS];
    for (int m = 0; m < months; m++)
        highs[m] = track->months[m].p90.value;
    const double usual = gsl_stats_median(highs, 1, (size_t)months);
    bg_axis up = {.label = which == BG_RENT_SEEN ? "Per GPU-hour" : "In the month",
                  .unit = FIGURES[which].unit,
                  .currency = review->study->scenario->currency};
    for (int m = 0; m < months; m++) {
        const bg_placing *it = &track->months[m];
        const bool given = it->standing != BG_NOT_GIVEN;
        if (which == BG_CASH_PAID && usual > 0 && m != track->last &&
            (given ? fmin(it->actual, it->p50.value) : it->p90.value) > TOWERING * usual) {
            g_string_append_printf(subtitle, ". Off the scale in %s: ", month_name(review, m).s);
            if (given)
                g_string_append_printf(subtitle, "%s paid, and ",
                                       amount(review, which, it->actual).s);
            g_string_append_printf(subtitle, "%s to %s forecast",
                                   amount(review, which, it->p10.value).s,
                                   amount(review, which, it->p90.value).s);
            continue;
        }
        bg_axis_include(&up, 1.05 * it->p10.value);
        bg_axis_include(&up, 1.05 * it->p90.value);
        bg_axis_include(&up, 1.05 * it->actual);
    }
    return up;
}

static bg_chart *track_chart(const bg_review *review, bg_actual which) {
    const bg_scenario *scenario = review->study->scenario;
    const bg_track *track = &review->forecast.tracks[which];
    const int months = MIN(scenario->months, track->last + 1 + BG_MONTHS_PER_SHOCK);
    double band[BG_MOST_MONTHS][4], dots[BG_MOST_MONTHS][3];
    size_t given = 0, inside = 0;
    bool certain = true;
    for (int m = 0; m < months; m++) {
        const bg_placing *it = &track->months[m];
        memcpy(band[m], (double[]){m, it->p50.value, it->p10.value, it->p90.value}, sizeof *band);
        certain &= it->certain;
        inside += it->standing == BG_HOLDS;
        if (it->standing != BG_NOT_GIVEN)
            memcpy(dots[given++], (double[]){m, it->actual, it->standing != BG_HOLDS},
                   sizeof *dots);
    }
    g_autofree char *title = g_strdup_printf("%s: %s in %zu of %s", title_of(review, which),
                                             certain ? "as planned" : "within the forecast band",
                                             inside, bg_counted((double)given, "month").s);
    g_autoptr(GString) subtitle = g_string_new(NULL);
    g_string_printf(subtitle, "Actuals against the run's forecast for option '%s'",
                    review->option->name);
    const bg_axis up = scale_for(review, which, months, subtitle);
    bg_chart *chart = bg_chart_create(FIGURES[which].chart, "actuals", title, subtitle->str);
    bg_chart_data(chart, "month, median, P10, P90", (const double *)band, (size_t)months, 4);
    bg_chart_data(chart, "month, actual, outside", (const double *)dots, given, 3);
    bg_chart_key(chart, certain ? "Forecast" : "Forecast: median, and P10 to P90");
    bg_chart_key(chart, certain ? "Actual, as planned" : "Actual, within the band");
    bg_chart_key(chart, certain ? "Actual, off the plan" : "Actual, outside it");
    bg_axis across = bg_time_axis(review->study);
    across.low = -0.5;
    across.high = months - 0.5;
    bg_chart_axis(chart, 'x', across);
    bg_chart_axis(chart, 'y', up);
    chart->plot_height = 220;
    return chart;
}

void bg_show_track(bg_doc *doc, const bg_review *review, bg_actual which) {
    const bg_track *track = &review->forecast.tracks[which];
    if (track->last < 0)
        return;
    bg_grid *table = bg_grid_with("Month|>Actual|>P10|>P50|>P90|>Fell at|Band");
    for (int m = 0; m <= track->last; m++) {
        const bg_placing *it = &track->months[m];
        const double figures[] = {it->actual, it->certain ? NAN : it->p10.value, it->p50.value,
                                  it->certain ? NAN : it->p90.value};
        if (it->standing == BG_NOT_GIVEN)
            continue;
        bg_grid_text(table, month_name(review, m).s);
        for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
            bg_grid_number(table, figures[i], amount(review, which, figures[i]));
        bg_grid_text(table, position(review, it));
        bg_grid_text(table, it->certain ? NULL : it->standing == BG_HOLDS ? "within" : "outside");
    }
    bg_doc_heading(doc, 2, "%s", title_of(review, which));
    bg_doc_table(doc, table);
    bg_doc_extra_chart(doc, track_chart(review, which));
}
