#include "report/comparison.h"

#include "report/json/parts.h"
#include "report/words.h"

static const char *verdict_of(const bg_study *run) {
    return run->verdict.buy ? "buy" : "rent";
}

bg_word bg_shift_figure(const bg_study *run, const bg_shift *shift, bg_estimate figure) {
    return bg_unit_is_percent(shift->unit) ? bg_odds_in_full(run, figure)
                                           : bg_estimated(run, figure, shift->unit);
}

// Shares change by points. A change keeps the digits of its margin, so that the two can be
// compared.
bg_word bg_shift_change(const bg_study *run, const bg_shift *shift) {
    if (!bg_unit_is_percent(shift->unit))
        return bg_estimated(run, shift->difference, shift->unit);
    return bg_estimate_text(100 * shift->difference.value, 10 * shift->difference.se, "# points",
                            "");
}

bg_word bg_shift_margin(const bg_study *run, const bg_shift *shift) {
    bg_estimate change = shift->difference;
    if (!bg_unit_is_percent(shift->unit))
        return bg_margin(run, change, shift->unit);
    return bg_margin(
        run,
        (bg_estimate){100 * change.value, 100 * change.se, 100 * change.low, 100 * change.high},
        BG_PLAIN);
}

static void say_headline(bg_doc *doc, const bg_comparison *comparison) {
    const bg_study *before = comparison->runs[0], *after = comparison->runs[1];
    const bg_shift *odds = comparison->shifts;
    g_autofree char *verdict = before->verdict.buy == after->verdict.buy
                                   ? g_strdup_printf("The verdict stays: %s.", verdict_of(after))
                                   : g_strdup_printf("The verdict changes from %s to %s.",
                                                     verdict_of(before), verdict_of(after));
    g_autofree char *moved =
        odds->difference.value == 0
            ? g_strdup_printf("stays at %s", bg_shift_figure(after, odds, odds->figures[1]).s)
            : g_strdup_printf("goes from %s to %s, which is %s the sampling error",
                              bg_shift_figure(before, odds, odds->figures[0]).s,
                              bg_shift_figure(after, odds, odds->figures[1]).s,
                              odds->exceeds_error ? "more than" : "within");
    size_t count = comparison->change_count;
    bg_doc_lead(doc, verdict, "The chance of passing the gate %s. %s assumption%s changed.", moved,
                count ? bg_count((double)count).s : "No", count > 1 ? "s" : "");
    if (!g_str_equal(before->scenario->currency, after->scenario->currency))
        bg_doc_say(doc, "The runs are in different currencies, and nothing here is converted.");
}

static void show_runs(bg_doc *doc, const bg_comparison *comparison, const char *const names[2]) {
    bg_grid *table = bg_grid_with("Run|Verdict|Candidate|Buys|Baseline|>Plans|Sampler|>Seed");
    for (size_t i = 0; i < 2; i++) {
        const bg_study *run = comparison->runs[i];
        bg_grid_printf(table, "%s: %s", i ? "After" : "Before", names[i]);
        bg_grid_text(table, verdict_of(run));
        bg_grid_text(table, bg_candidate(run->scenario)->name);
        bg_grid_text(table, bg_fleet_phrase(run, bg_candidate(run->scenario)));
        bg_grid_text(table, bg_baseline(run->scenario)->name);
        bg_grid_text(table, bg_count((double)run->recipe.plans).s);
        bg_grid_text(table, BG_METHOD_NAMES[run->recipe.method]);
        bg_grid_printf(table, "%" G_GUINT64_FORMAT, run->recipe.seed);
    }
    bg_doc_table(doc, table);
}

void bg_show_comparison(bg_doc *doc, const bg_comparison *comparison, const char *const names[2]) {
    const bg_study *after = comparison->runs[1];
    say_headline(doc, comparison);
    show_runs(doc, comparison, names);
    bg_grid *table = bg_grid_with("Assumption|Before|After");
    for (const bg_change *change = comparison->changes;
         change < comparison->changes + comparison->change_count; change++) {
        bg_grid_text(table, change->what);
        for (size_t i = 0; i < 2; i++)
            bg_grid_text(table, change->states[i] ? change->states[i] : "not given");
    }
    bg_doc_table(doc, table);
    table = bg_grid_with("Figure|>Before|>After|>Change|>95% margin|More than sampling error?");
    for (const bg_shift *shift = comparison->shifts;
         shift < comparison->shifts + comparison->shift_count; shift++) {
        bg_grid_text(table, shift->label);
        for (size_t i = 0; i < 2; i++)
            bg_grid_text(table, bg_shift_figure(comparison->runs[i], shift, shift->figures[i]).s);
        bg_grid_printf(table, "%s%s", shift->difference.value > 0 ? "+" : "",
                       bg_shift_change(after, shift).s);
        bg_grid_text(table,
                     bg_shift_margin(comparison->runs[bg_study_is_uncertain(after)], shift).s);
        bg_grid_text(table, shift->exceeds_error ? "yes" : "no");
    }
    bg_doc_table(doc, table);
}

char *bg_comparison_json(const bg_comparison *comparison, const char *const names[2]) {
    static const char *const keys[] = {"before", "after"};
    json_t *root = json_pack("{sb}", "verdict_changed",
                             comparison->runs[0]->verdict.buy != comparison->runs[1]->verdict.buy);
    for (size_t i = 0; i < 2; i++) {
        json_t *run = bg_json_start(comparison->runs[i]);
        bg_json_put(run, "folder", bg_json_text(names[i]));
        bg_json_put(run, "verdict", bg_json_text(verdict_of(comparison->runs[i])));
        bg_json_put(run, "plans", bg_json_count((double)comparison->runs[i]->recipe.plans));
        bg_json_put(root, keys[i], run);
    }
    json_t *changes = bg_json_add_object(root, "assumptions"),
           *shifts = bg_json_add_object(root, "figures");
    for (const bg_change *change = comparison->changes;
         change < comparison->changes + comparison->change_count; change++)
        bg_json_put(changes, change->what,
                    json_pack("{so so}", keys[0], bg_json_text(change->states[0]), keys[1],
                              bg_json_text(change->states[1])));
    for (const bg_shift *shift = comparison->shifts;
         shift < comparison->shifts + comparison->shift_count; shift++)
        bg_json_put(shifts, shift->name,
                    json_pack("{so so so sb}", keys[0], bg_json_estimate(shift->figures[0]),
                              keys[1], bg_json_estimate(shift->figures[1]), "change",
                              bg_json_estimate(shift->difference), "exceeds_error",
                              shift->exceeds_error));
    return bg_json_finish(root);
}
