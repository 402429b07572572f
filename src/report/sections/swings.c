// The tornado, in both its forms.
#include "report/sections/ranking.h"
#include "report/sections/sections.h"

#include <math.h>

static bg_word input_text(const bg_study *study, bg_driver driver, bg_side side, double value) {
    bg_word text = bg_in_unit(study, value, bg_bare_unit(driver.unit));
    if (driver.path)
        g_strlcpy(text.s, side == BG_LOWER ? "low" : "high", sizeof text.s);
    return text;
}

static bg_word outcome_text(const bg_study *study, const bg_findings *findings, double value) {
    return bg_outcome_text(study, findings->output, bg_certain(value));
}

void bg_show_tornado(bg_doc *doc, const bg_study *study, const bg_findings *findings,
                     bool with_table) {
    const bg_tornado *tornado = &findings->drivers.tornado;
    const bg_output *about = &study->costing->outputs.about[findings->output];
    const char *outcome = bg_in_sentence(study, about->label);
    if (tornado->count == 0 || bg_tornado_swing(tornado, tornado->bars) == 0) {
        bg_doc_say(doc,
                   "No input, moved alone from its low value to its high one, changes the %s of "
                   "the base plan.",
                   outcome);
        return;
    }
    const bg_tornado_bar *widest = tornado->bars;
    const bg_space *space = &study->scenario->space;
    g_autoptr(GString) paths = g_string_new(NULL);
    for (const bg_path *path = space->paths; path < space->paths + space->path_count; path++)
        g_string_append_printf(paths, " %s is the random drift of %s around the trend.",
                               bg_capitalized(study, bg_the(study, path->label)), path->subject);
    double origin = bg_censored(study, findings->output, tornado->base);
    bg_doc_say(doc,
               "One input at a time, the %s moves most with %s: it is %s with that input low, %s "
               "with it high, and %s in the base plan. Low and high are the values that only one "
               "plan in ten goes beyond.%s",
               outcome, bg_the(study, widest->driver.label),
               outcome_text(study, findings, widest->outcomes[BG_LOWER]).s,
               outcome_text(study, findings, widest->outcomes[BG_UPPER]).s,
               outcome_text(study, findings, tornado->base).s, paths->str);
    bg_grid *table = bg_grid_with("Input|>Low|>High|>Result when low|>Result when high");
    g_autofree bg_ranked *rows = g_new0(bg_ranked, tornado->count);
    for (size_t i = 0; i < tornado->count; i++) {
        const bg_tornado_bar *bar = &tornado->bars[i];
        rows[i].label = bar->driver.label;
        for (bg_side side = BG_LOWER; side <= BG_UPPER; side++)
            rows[i].bars[side] =
                (bg_bar){true, bg_censored(study, findings->output, bar->outcomes[side]), NAN, NAN,
                         input_text(study, bar->driver, side, bar->inputs[side])};
        if (with_table) {
            bg_grid_text(table, bg_capitalized(study, bar->driver.label));
            for (size_t cell = 0; cell < 4; cell++)
                bg_grid_text(table, cell < 2
                                        ? rows[i].bars[cell].text.s
                                        : outcome_text(study, findings, bar->outcomes[cell - 2]).s);
        }
        if (bg_tornado_swing(tornado, bar) == 0)
            rows[i] = (bg_ranked){bar->driver.label,
                                  .bars = {{true, origin, NAN, NAN, {"no effect alone"}}}};
    }
    bg_doc_table(doc, table);
    g_autofree char *title =
        g_strdup_printf("The %s moves most with %s", outcome, bg_the(study, widest->driver.label));
    g_autofree char *subtitle = g_strdup_printf(
        "Bars start at the base plan's result (%s). Each end shows the input's value%s",
        outcome_text(study, findings, tornado->base).s, bg_censoring_note(study, findings->output));
    bg_ranking chart = {"tornado",
                        title,
                        subtitle,
                        bg_axis_label(study, about->label, about->unit),
                        about->unit,
                        origin,
                        {"Input low", "Input high"}};
    bg_doc_chart(doc, bg_ranking_chart(study, chart, rows, tornado->count));
}

static bg_word tenth_text(const bg_study *study, bg_driver driver, bg_side side,
                          const bg_tenth *tenth) {
    bg_word edge = input_text(study, driver, side, side == BG_LOWER ? tenth->to : tenth->from),
            text = edge;
    if (!driver.path && tenth->from != tenth->to)
        g_snprintf(text.s, sizeof text.s, "%s %.60s", side == BG_LOWER ? "≤" : "≥", edge.s);
    return text;
}

// A tenth in which the outcome is never defined has no mean, and is the largest effect of all.
static double weight_of(const bg_tenth_pair *pair) {
    if (isnan(pair->low.mean.value) != isnan(pair->high.mean.value))
        return INFINITY;
    return pair->is_noise ? 0 : fabs(pair->swing.value);
}

static void show_tenths_table(bg_doc *doc, const bg_study *study, const bg_findings *findings,
                              const bg_ranked *rows) {
    const bg_tenths *tenths = &findings->drivers.tenths;
    const bg_output *about = &study->costing->outputs.about[findings->output];
    bg_grid *table = bg_grid_with("Input|>Lowest tenth|>Highest tenth|>Mean in the lowest|>Mean in "
                                  "the highest|>Gap's 95% margin|>Left out|Note");
    for (size_t i = 0; i < tenths->count; i++) {
        const bg_tenth_pair *pair = &tenths->drivers[rows[i].index];
        bg_grid_text(table, bg_capitalized(study, rows[i].label));
        bg_grid_text(table, rows[i].bars[BG_LOWER].text.s);
        bg_grid_text(table, rows[i].bars[BG_UPPER].text.s);
        bg_grid_text(table, bg_outcome_text(study, findings->output, pair->low.mean).s);
        bg_grid_text(table, bg_outcome_text(study, findings->output, pair->high.mean).s);
        bg_grid_number(table, pair->swing.value, bg_margin(study, pair->swing, about->unit));
        double low = pair->low.infinite + pair->low.undefined,
               high = pair->high.infinite + pair->high.undefined;
        bg_grid_text(table, low + high > 0
                                ? bg_pool_printf(study->pool, "%s, %s", bg_odds(bg_certain(low)).s,
                                                 bg_odds(bg_certain(high)).s)
                                : NULL);
        bg_grid_text(table, rows[i].weight == 0                   ? "noise"
                            : rows[tenths->count - 1].weight == 0 ? ""
                                                                  : NULL);
    }
    bg_doc_table(doc, table);
}

void bg_show_tenths(bg_doc *doc, const bg_study *study, const bg_findings *findings,
                    bool with_table) {
    const bg_tenths *tenths = &findings->drivers.tenths;
    const bg_output *about = &study->costing->outputs.about[findings->output];
    const char *outcome = bg_in_sentence(study, about->label);
    if (tenths->finding != BG_FOUND || tenths->count == 0)
        return;
    g_autofree bg_ranked *rows = g_new0(bg_ranked, tenths->count);
    for (size_t i = 0; i < tenths->count; i++) {
        const bg_tenth_pair *pair = &tenths->drivers[i];
        bg_driver driver = bg_driver_at(&study->scenario->space, i);
        rows[i] = (bg_ranked){
            driver.label,
            weight_of(pair),
            i,
            {bg_bar_of_estimate(pair->low.mean, tenth_text(study, driver, BG_LOWER, &pair->low)),
             bg_bar_of_estimate(pair->high.mean,
                                tenth_text(study, driver, BG_UPPER, &pair->high))}};
    }
    bg_rank(rows, tenths->count);
    const bg_tenth_pair *top = &tenths->drivers[rows[0].index];
    if (rows[0].weight == 0 && isnan(top->swing.se)) {
        bg_doc_say(doc, "There are too few plans to compare each input's lowest and highest "
                        "tenths. Ask for more with --plans.");
        return;
    }
    if (rows[0].weight == 0) {
        bg_doc_say(doc,
                   "No input's lowest and highest tenths give an average %s that differs by more "
                   "than sampling error.",
                   outcome);
        return;
    }
    double left_out = tenths->census.undefined / tenths->census.plans;
    const char *caveat =
        left_out > 0
            ? bg_pool_printf(study->pool,
                             ". Averages leave out the plans (%s) that have nothing to divide by",
                             bg_odds(bg_certain(left_out)).s)
            : bg_censoring_note(study, findings->output);
    bg_doc_say(doc,
               "With all inputs moving%s, the average %s is %s in the "
               "lowest tenth of %s, and %s in the highest%s.",
               study->scenario->space.cluster_count ? ", and their correlations kept" : "", outcome,
               bg_outcome_text(study, findings->output, top->low.mean).s,
               bg_the(study, rows[0].label),
               bg_outcome_text(study, findings->output, top->high.mean).s, caveat);
    if (with_table)
        show_tenths_table(doc, study, findings, rows);
    bool stands_out = tenths->count == 1 ||
                      !(rows[0].weight - rows[1].weight <= top->swing.high - top->swing.value);
    g_autofree char *title =
        stands_out ? g_strdup_printf("With all inputs moving, the %s varies most with %s", outcome,
                                     bg_the(study, rows[0].label))
                   : g_strdup_printf(
                         "With all inputs moving, no one input clearly moves the %s most", outcome);
    g_autofree char *subtitle =
        g_strdup_printf("From the overall average to the average in an input's lowest or highest "
                        "tenth, with 95%% intervals%s",
                        caveat);
    bg_ranking chart = {"tornado-tenths",
                        title,
                        subtitle,
                        bg_axis_label(study, about->label, about->unit),
                        about->unit,
                        tenths->mean.value,
                        {"Input in its lowest tenth", "Input in its highest tenth"}};
    bg_doc_chart(doc, bg_ranking_chart(study, chart, rows, tenths->count));
}
