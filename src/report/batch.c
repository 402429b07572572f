#include "report/batch.h"

#include "base/text.h"
#include "report/words.h"

#include <math.h>

enum { MOST_INPUTS_NAMED = 3 };

const char *const BG_RUN_STATE_NAMES[BG_RUN_STATES] = {[BG_WAITING] = "waiting",
                                                       [BG_DONE] = "done",
                                                       [BG_RUN_FAILED] = "failed",
                                                       [BG_STOPPED] = "stopped"};

char *bg_batch_draws_warning(const bg_batch *batch) {
    const GPtrArray *inputs = batch->uncommon;
    if (inputs->len == 0)
        return NULL;
    g_autoptr(GPtrArray) named = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < MIN(inputs->len, MOST_INPUTS_NAMED); i++)
        g_ptr_array_add(named, g_strdup(inputs->pdata[i]));
    if (inputs->len > MOST_INPUTS_NAMED)
        g_ptr_array_add(named,
                        g_strdup(bg_counted(inputs->len - MOST_INPUTS_NAMED, "more input").s));
    g_autofree char *list = bg_join_words(named, "and");
    return g_strdup_printf("the draws of %s are not common to all runs, so differences between "
                           "runs carry more sampling error. %s",
                           list,
                           batch->recipe.method == BG_SOBOL
                               ? "The runs differ in their uncertain inputs, correlations or "
                                 "horizon. Under --sampler lhs, "
                                 "an input keeps its draws when others come and go."
                               : "The runs differ in their correlations or horizon.");
}

static void add_estimate(bg_grid *table, bg_estimate estimate, const char *unit,
                         const char *currency) {
    bg_grid_number(table, estimate.value,
                   bg_estimate_text(estimate.value, estimate.se, unit, currency));
}

static void add_results(bg_grid *table, const bg_batch_run *run) {

    if (run->state == BG_DONE)
        bg_grid_printf(table, "%s%s", run->verdict.buy ? "buy" : "rent",
                       run->verdict.needs_more_plans ? "?" : "");
    else
        bg_grid_text(table, run->state == BG_WAITING ? "not run" : BG_RUN_STATE_NAMES[run->state]);
    const bg_estimate none = bg_certain(NAN),
                      figures[] = {run->verdict.odds, run->cheaper, run->saving.mean,
                                   run->saving.percentiles[BG_P10], bg_certain(run->capex)};
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        add_estimate(table, run->has_results ? figures[i] : none, i < 2 ? BG_PERCENT : BG_MONEY,
                     run->currency);
}

static bg_grid *table_of(const bg_batch *batch) {
    static const char *const titles[] = {"Verdict",         "Passes the gate", "Candidate cheaper",
                                         "Expected saving", "P10 saving",      "Capex"};
    bool names_files = batch->file_count > 1;
    bg_grid *table = bg_grid_with(names_files ? ">Run|Scenario" : ">Run");
    for (size_t i = 0; i < batch->sweep_count; i++)
        bg_grid_column(table, batch->paths[i], false);
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        bg_grid_column(table, titles[i], i > 0);
    for (size_t i = 0; i < batch->run_count; i++) {
        const bg_batch_run *run = &batch->runs[i];
        bg_grid_printf(table, "%zu", i + 1);
        if (names_files)
            bg_grid_text(table, run->file);
        for (const char **value = run->values; *value; value++)
            bg_grid_text(table, *value);
        add_results(table, run);
    }
    return table;
}

// Runs that failed alike share a line.
static void show_failures(bg_doc *doc, const bg_batch *batch) {
    g_autofree bool *listed = g_new0(bool, batch->run_count);
    for (size_t first = 0; first < batch->run_count; first++) {
        const char *error = batch->runs[first].error;
        if (listed[first] || batch->runs[first].state != BG_RUN_FAILED || !error)
            continue;
        g_autoptr(GPtrArray) numbers = g_ptr_array_new_with_free_func(g_free);
        for (size_t i = first; i < batch->run_count; i++) {
            if (g_strcmp0(batch->runs[i].error, error) == 0) {
                listed[i] = true;
                g_ptr_array_add(numbers, g_strdup_printf("%zu", i + 1));
            }
        }
        g_autofree char *list = bg_join_words(numbers, "and");
        bg_doc_item(doc, "Run%s %s failed: %s", bg_plural(numbers->len), list, error);
    }
}

void bg_show_batch(bg_doc *doc, const bg_batch *batch) {
    bg_doc_table(doc, table_of(batch));
    bool any_close = false;
    for (size_t i = 0; i < batch->run_count; i++)
        any_close |= batch->runs[i].state == BG_DONE && batch->runs[i].verdict.needs_more_plans;
    if (any_close)
        bg_doc_say(
            doc,
            "A ? marks odds within sampling error of the policy's line: more plans are needed.");
    show_failures(doc, batch);
    size_t done = bg_batch_count(batch, BG_DONE);
    bg_doc_say(doc, "%zu of %s done, under seed %" G_GUINT64_FORMAT "%s.%s", done,
               bg_counted((double)batch->run_count, "run").s, batch->recipe.seed,
               batch->uncommon->len || done < 2 ? "" : " and on common draws",
               done ? " Figures are rounded to their sampling error, which the CSV gives." : "");
}
