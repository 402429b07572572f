// A fitted history, for programs.
#include "report/fit.h"
#include "report/json/parts.h"

static void put_rows(json_t *root, const bg_row_counts *account) {
    json_t *rows = bg_json_add_object(root, "rows");
    bg_json_put(rows, "used", bg_json_count((double)account->used));
    bg_json_put(rows, "skipped", bg_json_count((double)account->skipped));
    json_t *reasons = bg_json_add_object(rows, "reasons");
    for (guint i = 0; account->reasons && i < account->reasons->len; i++) {
        const bg_skipped_rows *skipped = &g_array_index(account->reasons, bg_skipped_rows, i);
        bg_json_put(reasons, skipped->reason, bg_json_count((double)skipped->count));
    }
}

static json_t *add_month(json_t *list, int month) {
    bg_date date = bg_date_of_month_number(month);
    json_t *entry = bg_json_add_object(list, NULL);
    bg_json_put(entry, "month", json_sprintf("%d-%02d", date.year, date.month));
    return entry;
}

static void put_months(json_t *root, const bg_history *history) {
    json_t *months = bg_json_add_array(root, "months");
    for (guint i = 0; i < history->months->len; i++) {
        const bg_history_month *month = &g_array_index(history->months, bg_history_month, i);
        json_t *entry = add_month(months, month->month);
        bg_json_put_number(entry, "value", month->amount / month->basis);
        if (bg_history_is_log(history))
            bg_json_put_number(entry, "gpu_hours", month->gpu_hours);
        if (history->has_capacity)
            bg_json_put(entry, "capacity_gpu_hours", bg_json_count(month->basis));
        else if (history->kind != BG_HISTORY_SACCT)
            bg_json_put(entry, "readings", bg_json_count(month->rows));
        bg_json_put(entry, "partial", json_boolean(month->partial));
    }
}

static void put_classes(json_t *root, const bg_history *history) {
    bg_json_put(root, "currency", bg_json_text(*history->currency ? history->currency : NULL));
    json_t *classes = bg_json_add_array(root, "classes");
    for (guint i = 0; i < history->class_months->len; i++) {
        const bg_class_month *month = &g_array_index(history->class_months, bg_class_month, i);
        json_t *entry = add_month(classes, month->month);
        bg_json_put(entry, "gpu", bg_json_text(month->gpu));
        bg_json_put_number(entry, "gpu_hours", month->gpu_hours);
        bg_json_put_number(entry, "cost", month->cost);
        bg_json_put_number(entry, "price",
                           month->gpu_hours > 0 ? month->cost / month->gpu_hours : NAN);
    }
}

static void put_spread(json_t *root, const bg_fit *fit) {
    static const char *const keys[BG_FIT_LEVEL_COUNT] = {"p10", "p50", "p90"};
    bg_json_put(root, "family",
                bg_json_text(fit->chosen < 0 ? "empirical" : fit->families[fit->chosen].name));
    bg_json_put(root, "mean", bg_json_estimate(fit->mean));
    bg_json_put_number(root, "sd", fit->sd);
    for (int k = 0; k < BG_FIT_LEVEL_COUNT; k++)
        bg_json_put(root, keys[k], bg_json_estimate(fit->percentiles[k]));
    json_t *families = bg_json_add_array(root, "families");
    for (const bg_family_fit *one = fit->families; one < fit->families + fit->family_count; one++) {
        json_t *entry = bg_json_add_object(families, NULL);
        bg_json_put(entry, "family", bg_json_text(one->name));
        bg_json_put_number(entry, "mean", one->mean);
        bg_json_put_number(entry, "sd", one->sd);
        bg_json_put_number(entry, "log_likelihood", one->log_likelihood);
        bg_json_put_number(entry, "anderson_darling", one->distance);
        bg_json_put_number(entry, "p_value", one->p_value);
    }
}

static void put_rate(json_t *root, const char *key, bg_walk_quantity rate) {
    json_t *entry = bg_json_estimate(rate.estimate);
    bg_json_put_number(entry, "p10", rate.at[BG_WALK_P10]);
    bg_json_put_number(entry, "p90", rate.at[BG_WALK_P90]);
    bg_json_put(root, key, entry);
}

static void put_bands(json_t *entry, const char *key, const double bands[BG_BANDS]) {
    json_t *list = bg_json_add_array(entry, key);
    for (int q = 0; q < BG_BANDS; q++)
        bg_json_put_number(list, NULL, bands[q]);
}

static void put_demand(json_t *entry, const bg_history *history, const bg_demand *demand) {
    const bg_load *load = &demand->load;
    g_autofree char *row = bg_demand_row_text(history, demand);
    bg_json_put(entry, "row", bg_json_text(row));
    bg_json_put(entry, "gpu", bg_json_text(demand->gpu));
    bg_json_put(entry, "gpus_per_node", bg_json_count(history->gpus_per_node));
    bg_json_put(entry, "hours", bg_json_count(demand->known_hours));
    bg_json_put_number(entry, "gpu_hours", demand->gpu_hours);
    bg_json_put(entry, "mean_nodes", bg_json_estimate(demand->mean_nodes));
    put_rate(entry, "nodes",
             (bg_walk_quantity){
                 demand->nodes,
                 .at = {[BG_WALK_P10] = demand->nodes_p10, [BG_WALK_P90] = demand->nodes_p90}});
    if (demand->has_profile) {
        put_bands(entry, "profile", demand->bands);
        put_bands(entry, "profile_se", demand->band_errors);
        put_bands(entry, "profile_as_run", demand->bands_as_run);
    }
    if (demand->growth == BG_GROWS) {
        put_rate(entry, "growth", bg_yearly_change(&demand->walk));
        put_rate(entry, "volatility", demand->walk.volatility);
    }
    bg_json_put_number(entry, "at_quota", demand->at_quota);
    if (load->queue)
        bg_json_put_number(entry, "queued_gpus", bg_known_mean(load->queue, 0, load->count, NULL));
    if (demand->price > 0)
        bg_json_put_number(entry, "price", demand->price);
}

char *bg_fit_json(const bg_history *history, const bg_diag *diag) {
    json_t *root = json_object();
    bg_json_put(root, "kind", bg_json_text(BG_HISTORY_KIND_NAMES[history->kind]));
    bg_json_put(root, "name", bg_json_text(history->name));
    g_auto(bg_fit_lines) lines = bg_fit_lines_of(history);
    json_t *list = bg_json_add_array(root, "lines");
    for (size_t i = 0; i < lines.count; i++) {
        g_autofree char *text = bg_fit_line_text(lines.at[i]);
        bg_json_put(list, NULL, bg_json_text(text));
    }
    put_rows(root, &history->rows);
    bg_json_put(root, "count", bg_json_count(history->values->len));
    bg_json_put(root, "too_few", json_boolean(history->too_few));
    if (history->has_walk) {
        put_rate(root, "trend", bg_yearly_change(&history->walk));
        put_rate(root, "volatility", history->walk.volatility);
        bg_json_put_number(root, "noise", history->walk.noise);
        bg_json_put_number(root, "naive_volatility", history->walk.naive_volatility);
    }
    if (history->fit.count > 0)
        put_spread(root, &history->fit);
    put_months(root, history);
    if (history->kind == BG_HISTORY_BILL)
        put_classes(root, history);
    list = bg_json_add_array(root, "demand");
    for (guint i = 0; i < history->demands->len; i++)
        put_demand(bg_json_add_object(list, NULL), history, history->demands->pdata[i]);
    list = bg_json_add_array(root, "notes");
    for (guint i = 0; i < history->notes->len; i++)
        bg_json_put(list, NULL, bg_json_text(history->notes->pdata[i]));
    list = bg_json_add_array(root, "warnings");
    for (size_t i = 0; i < bg_diag_count(diag); i++) {
        g_autofree char *text = bg_diag_render(diag, i);
        bg_json_put(list, NULL, bg_json_text(g_strchomp(text)));
    }
    return bg_json_finish(root);
}
