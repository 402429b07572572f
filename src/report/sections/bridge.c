// From the baseline's cost to the candidate's, line by line.
#include "base/text.h"
#include "report/sections/sections.h"

#include <math.h>

// The key's entries in plots/bars.gp.
enum { SAVES = 1, ADDS, TOTAL };

typedef struct {
    const char *label;
    double from, to;
    int kind;
} step;

static int by_change(const void *a, const void *b) {
    const double first = ((const step *)a)->to, second = ((const step *)b)->to;
    return (first < second) - (first > second);
}

// The lines that differ, from the greatest cost to the greatest saving, so that no bar dips below
// the end. Each is from 0.
static GArray *changes_of(const bg_study *study) {
    const double *ours = bg_account_of(study, bg_candidate(study->scenario))->lines,
                 *theirs = bg_account_of(study, bg_baseline(study->scenario))->lines;
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(step));
    for (bg_line line = 0; line < BG_LINE_COUNT; line++) {
        const double change = ours[line] - theirs[line];
        step it = {BG_LINES[line].label, 0, change, change < 0 ? SAVES : ADDS};
        if (fabs(change) >= 0.5)
            g_array_append_val(changes, it);
    }
    g_array_sort(changes, by_change);
    return changes;
}

static bg_chart *chart_of(const bg_study *study, const char *title, const step *steps,
                          size_t count) {
    const bg_scenario *scenario = study->scenario;
    g_autofree char *subtitle =
        g_strconcat("Each bar starts where the one above it ends",
                    bg_account_of(study, bg_candidate(scenario))->lines[BG_LINE_BURST] >= 0.5
                        ? ". Burst rent pays for work that the fleet cannot take"
                        : "",
                    NULL);
    bg_chart *chart = bg_chart_create("bridge", "bars", title, subtitle);
    bg_axis across = {.label =
                          bg_matters(scenario, &bg_candidate(scenario)->terms, BG_F_DISCOUNT_RATE)
                              ? "Cost in today's money"
                              : "Cost",
                      .unit = BG_MONEY,
                      .currency = scenario->currency};
    enum { COLUMNS = 9 };
    g_autoptr(GArray) data = g_array_new(FALSE, FALSE, sizeof(double));
    for (size_t i = 0; i < count; i++) {
        const step *it = &steps[i];
        const double row = (double)i + 1,
                     line[COLUMNS] = {row - 0.34, row + 0.34, it->from, it->to,
                                      it->kind,   it->to,     it->to,   fmax(it->from, it->to),
                                      1};
        g_array_append_vals(data, line, COLUMNS);
        bg_chart_row(chart, it->label);
        bg_chart_push_text(chart, "bar_text",
                           bg_pool_printf(study->pool, "%s%s", it->kind == ADDS ? "+" : "",
                                          bg_money(study, it->to - it->from).s));
        bg_axis_include(&across, it->to);
    }
    // For the labels.
    across.high += 0.2 * (across.high - across.low);
    bg_chart_axis(chart, 'x', across);
    chart->plot_height = chart->rows * 19;
    bg_chart_number(chart, "origin", 0);
    bg_chart_key(chart, "Lowers the cost");
    bg_chart_key(chart, "Raises the cost");
    bg_chart_data(chart, "top, bottom, from, to, key entry, to, to, label, rightwards",
                  (void *)data->data, count, COLUMNS);
    return chart;
}

// The rows are too close for a second line. The title has the whole phrase.
static const char *total_label(const bg_study *study, const char *phrase, const char *role) {
    enum { WIDEST = 24 };
    return bg_text_width(phrase) <= WIDEST ? bg_capitalized(study, phrase) : role;
}

void bg_show_bridge(bg_doc *doc, const bg_study *study) {
    const bg_scenario *scenario = study->scenario;
    const char *candidate = bg_option_phrase(study, bg_candidate(scenario)),
               *baseline = bg_option_phrase(study, bg_baseline(scenario));
    const double start =
        bg_study_base(study, bg_study_output(study, scenario->gate.rivals[0], BG_COST));
    g_autoptr(GArray) steps = changes_of(study);
    if (steps->len == 0)
        return;
    double level = start;
    for (step *it = (void *)steps->data; it < (step *)(void *)steps->data + steps->len; it++) {
        it->from = level;
        it->to = level += it->to;
    }
    step first = {total_label(study, baseline, "The baseline"), 0, start, TOTAL},
         last = {total_label(study, candidate, "The candidate"), 0, level, TOTAL};
    g_array_prepend_val(steps, first);
    g_array_append_val(steps, last);
    g_autofree char *title =
        g_strdup_printf("In the base plan %s costs %s %s", candidate,
                        bg_less_or_more(study, bg_certain(start - level)).s, baseline);
    if (!doc->shows_charts)
        bg_doc_say(doc, "%s. The annex has the lines, under Where the money goes.", title);
    bg_doc_chart(doc, chart_of(study, title, (void *)steps->data, steps->len));
}
