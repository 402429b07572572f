// A batch's table for programs and spreadsheets, with the same figures in both.
#include "base/number.h"
#include "report/batch.h"
#include "report/json/parts.h"

#include <math.h>

enum { FIGURE_COUNT = 6 };
static const char *const FIGURE_KEYS[FIGURE_COUNT] = {
    "p_gate", "p_candidate_cheaper", "saving_mean", "saving_p10", "saving_p50", "saving_p90"};

static bg_estimate figure_of(const bg_batch_run *run, size_t index) {
    const bg_estimate *percentiles = run->saving.percentiles;
    const bg_estimate figures[FIGURE_COUNT] = {run->verdict.odds,   run->cheaper,
                                               run->saving.mean,    percentiles[BG_P10],
                                               percentiles[BG_P50], percentiles[BG_P90]};
    return run->has_results ? figures[index] : (bg_estimate){NAN, NAN, NAN, NAN};
}

static const char *verdict_of(const bg_batch_run *run) {
    return !run->has_results ? NULL : run->verdict.buy ? "buy" : "rent";
}

static void add_number(bg_grid *table, double number) {
    bg_grid_number(table, number, bg_exact(number));
}

static void add_line(bg_grid *table, const bg_batch_run *run) {
    bg_grid_text(table, run->name);
    bg_grid_text(table, run->file);
    for (const char **value = run->values; *value; value++) {
        bg_number number;
        if (bg_number_parse(*value, &number))
            bg_grid_text(table, *value);
        else
            add_number(table, number.value);
    }
    const char *texts[] = {BG_RUN_STATE_NAMES[run->state],
                           verdict_of(run),
                           !run->has_results               ? NULL
                           : run->verdict.needs_more_plans ? "true"
                                                           : "false",
                           run->candidate,
                           run->baseline,
                           run->currency};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        bg_grid_text(table, texts[i]);
    add_number(table, run->has_results ? (double)run->plans : NAN);
    add_number(table, run->has_results ? run->capex : NAN);
    for (size_t i = 0; i < FIGURE_COUNT; i++) {
        add_number(table, figure_of(run, i).value);
        add_number(table, figure_of(run, i).se);
    }
    bg_grid_text(table, run->error);
}

char *bg_batch_csv(const bg_batch *batch) {
    static const char *const titles[] = {"status",    "verdict",  "needs_more_plans",
                                         "candidate", "baseline", "currency",
                                         "plans",     "capex"};
    g_autoptr(bg_grid) table = bg_grid_with("run|file");
    for (size_t i = 0; i < batch->sweep_count; i++)
        bg_grid_column(table, batch->paths[i], false);
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        bg_grid_column(table, titles[i], false);
    for (size_t i = 0; i < FIGURE_COUNT; i++) {
        bg_grid_column(table, FIGURE_KEYS[i], true);
        bg_grid_column(table, bg_pool_printf(batch->pool, "%s_se", FIGURE_KEYS[i]), true);
    }
    bg_grid_column(table, "error", false);
    for (size_t i = 0; i < batch->run_count; i++)
        add_line(table, &batch->runs[i]);
    return bg_grid_to_csv(table);
}

static void put_run(json_t *json, const bg_batch *batch, const bg_batch_run *run,
                    const char *folder) {
    g_autofree char *path = g_build_filename(folder, run->name, NULL);
    const char *texts[][2] = {{"run", run->name},    {"folder", path},
                              {"file", run->file},   {"status", BG_RUN_STATE_NAMES[run->state]},
                              {"error", run->error}, {"verdict", verdict_of(run)}};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        bg_json_put(json, texts[i][0], bg_json_text(texts[i][1]));
    json_t *set = bg_json_add_object(json, "set");
    for (size_t i = 0; i < batch->sweep_count; i++)
        bg_json_put(set, batch->paths[i], bg_json_text(run->values[i]));
    if (!run->has_results)
        return;
    bg_json_put(json, "needs_more_plans", json_boolean(run->verdict.needs_more_plans));
    bg_json_put(json, "candidate", bg_json_text(run->candidate));
    bg_json_put(json, "baseline", bg_json_text(run->baseline));
    bg_json_put(json, "currency", bg_json_text(run->currency));
    bg_json_put(json, "plans", bg_json_count((double)run->plans));
    bg_json_put_number(json, "capex", run->capex);
    for (size_t i = 0; i < FIGURE_COUNT; i++)
        bg_json_put(json, FIGURE_KEYS[i], bg_json_estimate(figure_of(run, i)));
}

char *bg_batch_json(const bg_batch *batch, const char *folder) {
    json_t *root =
        json_pack("{ss sI ss sb}", "version", BUYGATE_VERSION, "seed",
                  (json_int_t)batch->recipe.seed, "sampler", BG_METHOD_NAMES[batch->recipe.method],
                  "common_draws", batch->uncommon->len == 0);
    json_t *uncommon = bg_json_add_array(root, "not_common"),
           *runs = bg_json_add_array(root, "runs");
    for (guint i = 0; i < batch->uncommon->len; i++)
        bg_json_put(uncommon, NULL, bg_json_text(batch->uncommon->pdata[i]));
    for (size_t i = 0; i < batch->run_count; i++)
        put_run(bg_json_add_object(runs, NULL), batch, &batch->runs[i], folder);
    return bg_json_finish(root);
}
