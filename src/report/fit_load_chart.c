// A load over time, and its load-duration curve.
#include "report/fit.h"

enum { MOST_POINTS = 400, FEWEST_DAYS_FOR_MONTHS = 80, CURVE_POINTS = 200 };

typedef struct {
    bg_chart *chart;
    const bg_load *load;
    int width; // of the hours in one point
    bg_axis across, up;
} drawing;

static double place_of(const drawing *self, double hour) {
    double day = bg_day_of_hour(self->load->first + hour);
    return self->across.in_months ? bg_months_since(self->across.start_month, day)
                                  : day - floor(bg_day_of_hour(self->load->first));
}

// The mean of `values` and `more`, which may be NULL; with the least and the greatest if `banded`.
static void add_line(drawing *self, const double *values, const double *more, bool banded) {
    size_t count = 0;
    g_autofree double *rows = g_new(double, 4 * (self->load->count / self->width + 1));
    for (int from = self->load->count % self->width; from < self->load->count;
         from += self->width) {
        int to = from + self->width;
        double *row = rows + 4 * count++;
        row[0] = place_of(self, (from + to) / 2.0);
        row[1] = bg_known_mean(values, from, to, NULL) +
                 (more ? bg_known_mean(more, from, to, NULL) : 0);
        row[2] = row[3] = row[1];
        for (int h = from; banded && h < to; h++) {
            row[2] = fmin(row[2], values[h]);
            row[3] = fmax(row[3], values[h]);
        }
        bg_axis_include(&self->up, row[3]);
    }
    bg_chart_data(self->chart, "time, mean, least, greatest", rows, count, 4);
    bg_chart_push_number(self->chart, "has_band", banded);
}

static void add_row(drawing *self, const bg_demand *demand, double gpus_per_node) {
    enum { POINTS = 50 };
    double rows[POINTS + 1][2];
    for (int i = 0; i <= POINTS; i++) {
        double hour = (double)self->load->count * i / POINTS,
               years = bg_day_of_hour(hour - self->load->count) / BG_DAYS_PER_YEAR;
        rows[i][0] = place_of(self, hour);
        rows[i][1] =
            demand->nodes.value * gpus_per_node * exp(demand->walk.drift.estimate.value * years);
        bg_axis_include(&self->up, rows[i][1]);
    }
    bg_chart_data(self->chart, "time, the row", (const double *)rows, POINTS + 1, 2);
    bg_chart_push_number(self->chart, "has_band", 0);
    bg_chart_key(self->chart, demand->growth == BG_GROWS ? "The row, carried back at its growth"
                                                         : "The row's mean");
}

bg_chart *bg_load_chart(const bg_history *history, const bg_demand *demand, const char *suffix) {
    const bg_load *load = &demand->load;
    int width = load->count <= MOST_POINTS                      ? 1
                : load->count <= MOST_POINTS * BG_HOURS_PER_DAY ? BG_HOURS_PER_DAY
                                                                : BG_HOURS_PER_WEEK;
    bool banded = width > load->step;
    const char *period = width == BG_HOURS_PER_DAY ? "day" : "week";
    bg_word mean = bg_plain(demand->gpu_hours / demand->known_hours),
            start = bg_day_name(bg_day_of_hour(load->first));
    g_autofree char
        *name = g_strconcat("load", suffix, NULL),
        *title =
            demand->growth == BG_GROWS
                ? g_strdup_printf(
                      "The load ends at about %s GPUs, and its trend is %s a year",
                      bg_plain(demand->nodes.value * history->gpus_per_node).s,
                      bg_fixed(bg_yearly_change(&demand->walk).estimate.value, 0, BG_PERCENT, "").s)
                : g_strdup_printf("%s GPUs were in use on average", mean.s),
        *subtitle = banded
                        ? g_strdup_printf("Each %s's mean, with its least and its greatest", period)
                        : g_strdup("As it was recorded"),
        *days = g_strdup_printf("Days since %s", start.s);
    drawing self = {bg_chart_create(name, "curves", title, subtitle),
                    load,
                    width,
                    {.label = days, .unit = BG_PLAIN},
                    {.label = "GPUs", .unit = BG_PLAIN}};
    if (bg_day_of_hour(load->count) >= FEWEST_DAYS_FOR_MONTHS)
        self.across = (bg_axis){.label = "",
                                .unit = BG_PLAIN,
                                .start_month = bg_month_of_hour(load->first),
                                .in_months = true};
    self.across.high = place_of(&self, load->count);
    add_line(&self, load->used, NULL, banded);
    bg_chart_key(self.chart, "In use%s%s", demand->gpu ? ", " : "", demand->gpu ? demand->gpu : "");
    add_row(&self, demand, history->gpus_per_node);
    if (load->quota) {
        add_line(&self, load->quota, NULL, false);
        bg_chart_key(self.chart, "The most that could be used");
    }
    if (load->queue && bg_known_mean(load->queue, 0, load->count, NULL) > 0) {
        // A burst of submissions would flatten all the rest.
        double ceiling = 3 * self.up.high;
        add_line(&self, load->used, load->queue, false);
        self.up.high = fmin(self.up.high, ceiling);
        bg_chart_key(self.chart, "In use or waited for");
    }
    self.up.high *= 1.05;
    self.chart->plot_height = 240;
    bg_chart_axis(self.chart, 'x', self.across);
    bg_chart_axis(self.chart, 'y', self.up);
    return self.chart;
}

static double add_curve(bg_chart *chart, const double *values, int count) {
    int known = 0;
    g_autofree double *curve = bg_duration_curve(values, count, &known);
    double rows[CURVE_POINTS + 1][2];
    for (int i = 0; i <= CURVE_POINTS; i++) {
        rows[i][0] = (double)i / CURVE_POINTS;
        rows[i][1] = curve[lround(rows[i][0] * (known - 1))];
    }
    bg_chart_data(chart, "share of the time, GPUs", (const double *)rows, CURVE_POINTS + 1, 2);
    bg_chart_push_number(chart, "has_band", 0);
    return rows[0][1];
}

bg_chart *bg_duration_chart(const bg_demand *demand, const char *suffix) {
    const bg_load *load = &demand->load;
    if (!demand->has_profile)
        return NULL;
    int known = 0;
    g_autofree double *curve = bg_duration_curve(load->used, load->count, &known);
    g_autofree char *name = g_strconcat("load-duration", suffix, NULL),
                    *title = g_strdup_printf("For eight hours in ten, %s to %s GPUs were in use",
                                             bg_plain(curve[known * 9 / 10]).s,
                                             bg_plain(curve[known / 10]).s);
    bg_chart *chart = bg_chart_create(
        name, "curves", title,
        demand->growth == BG_GROWS
            ? "The hours, from the busiest. The profile has only the changes within a month"
            : "The hours, from the busiest to the quietest");
    bg_axis up = {.label = "GPUs", .unit = BG_PLAIN};
    bg_axis_include(&up, add_curve(chart, load->used, load->count));
    bg_chart_key(chart, "In use%s%s", demand->gpu ? ", " : "", demand->gpu ? demand->gpu : "");
    double steps[2 * BG_BANDS][2];
    for (int i = 0; i < 2 * BG_BANDS; i++) {
        int band = i / 2, edge = band + i % 2;
        steps[i][0] = (double)edge / BG_BANDS;
        steps[i][1] = demand->bands[BG_BANDS - 1 - band] * demand->gpu_hours / demand->known_hours;
        bg_axis_include(&up, steps[i][1]);
    }
    bg_chart_data(chart, "share of the time, the profile", (const double *)steps,
                  G_N_ELEMENTS(steps), 2);
    bg_chart_push_number(chart, "has_band", 0);
    bg_chart_key(chart, "The row's profile, at the mean load");
    if (load->asked) {
        double ceiling = 2 * up.high;
        bg_axis_include(&up, fmin(add_curve(chart, load->asked, load->count), ceiling));
        bg_chart_key(chart, "Had no job waited");
    }
    up.high *= 1.05;
    chart->plot_height = 240;
    bg_chart_axis(chart, 'x', (bg_axis){0, 1, "Share of the time at or above", .unit = BG_PERCENT});
    bg_chart_axis(chart, 'y', up);
    return chart;
}
