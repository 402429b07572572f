#include "report/sections/ranking.h"

#include "base/text.h"

#include <math.h>

static int heaviest_first(const void *a, const void *b, void *unused) {
    (void)unused;
    double first = ((const bg_ranked *)a)->weight, second = ((const bg_ranked *)b)->weight;
    return (first < second) - (first > second);
}

void bg_rank(bg_ranked *rows, size_t count) {
    g_qsort_with_data(rows, (int)count, sizeof *rows, heaviest_first, NULL);
}

const char *bg_top_rows_note(const bg_study *study, size_t shown, size_t count) {
    return shown < count
               ? bg_pool_printf(study->pool, " The table shows the top %zu of %zu.", shown, count)
               : "";
}

bg_bar bg_bar_of_estimate(bg_estimate estimate, bg_word text) {
    return (bg_bar){true, estimate.value, estimate.low, estimate.high, text};
}

static bool points_up(const bg_bar *bar, double origin) {
    return !(bar->to < origin);
}

// Leaves room at each end for the labels that stand beyond the bars.
static bg_axis axis_for(const bg_chart *chart, bg_ranking about, const bg_ranked *rows,
                        size_t count, bg_axis *bars_reach) {
    double room[2] = {0, 0}, pixels = BG_CHART_WIDTH - chart->left - 36;
    *bars_reach = (bg_axis){.low = about.origin, .high = about.origin};
    for (size_t i = 0; i < 2 * count; i++) {
        const bg_bar *bar = &rows[i / 2].bars[i % 2];
        if (!bar->shown)
            continue;
        bg_axis_include(bars_reach, bar->to);
        bg_axis_include(bars_reach, bar->low);
        bg_axis_include(bars_reach, bar->high);
        room[points_up(bar, about.origin)] =
            fmax(room[points_up(bar, about.origin)], 10 + 6.8 * (double)bg_text_width(bar->text.s));
    }
    bg_axis_pad(bars_reach, 0);
    double per_pixel =
        (bars_reach->high - bars_reach->low) / fmax(pixels - room[0] - room[1], pixels / 4);
    return (bg_axis){bars_reach->low - room[0] * per_pixel, bars_reach->high + room[1] * per_pixel,
                     about.axis_label, .unit = about.unit};
}

bg_chart *bg_ranking_chart(const bg_study *study, bg_ranking about, const bg_ranked *rows,
                           size_t count) {
    if (count == 0 || !isfinite(about.origin))
        return NULL;
    size_t shown = MIN(count, (size_t)BG_MOST_CHARTED_ROWS);
    g_autofree char *subtitle =
        shown < count ? g_strdup_printf("%s. The top %zu of %zu", about.subtitle, shown, count)
                      : g_strdup(about.subtitle);
    bg_chart *chart = bg_chart_create(about.name, "bars", about.title, subtitle);
    for (size_t i = 0; i < shown; i++)
        bg_chart_row(chart, bg_capitalized(study, rows[i].label));
    bg_axis reach, across = axis_for(chart, about, rows, shown, &reach);
    across.currency = study->scenario->currency;
    bg_chart_axis(chart, 'x', across);
    bg_chart_number(chart, "origin", about.origin);
    for (size_t key = 0; key < 2 && about.keys[key]; key++)
        bg_chart_key(chart, "%s", about.keys[key]);

    g_autoptr(GArray) data = g_array_new(FALSE, FALSE, sizeof(double));
    for (size_t i = 0; i < 2 * shown; i++) {
        const bg_bar *bar = &rows[i / 2].bars[i % 2], *other = &rows[i / 2].bars[1 - i % 2];
        if (!bar->shown)
            continue;
        // Two bars on one side of the origin share their row.
        bool up = points_up(bar, about.origin),
             shares = other->shown && up == points_up(other, about.origin);
        double row = (double)(i - i % 2) / 2 + 1,
               to = isnan(bar->to) ? about.origin : CLAMP(bar->to, reach.low, reach.high);
        const double line[] = {row - (!shares ? 0.28
                                      : i % 2 ? -0.02
                                              : 0.4),
                               row + (!shares ? 0.28
                                      : i % 2 ? 0.4
                                              : -0.02),
                               about.origin,
                               to,
                               (double)(i % 2) + 1,
                               isnan(bar->low) ? to : bar->low,
                               isnan(bar->high) ? to : bar->high,
                               up ? fmax(to, bar->high) : fmin(to, bar->low),
                               up};
        g_array_append_vals(data, line, G_N_ELEMENTS(line));
        bg_chart_push_text(chart, "bar_text", bar->text.s);
    }
    bg_chart_data(chart,
                  "top, bottom, from, to, key entry, whisker low, whisker high, label, rightwards",
                  (void *)data->data, data->len / 9, 9);
    return chart;
}
