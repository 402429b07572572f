// A fitted history, for programs.
#include "report/fit.h"
#include "report/json/parts.h"

static void put_rows(json_t *root, const bg_sheet *sheet) {
    json_t *rows = bg_json_add_object(root, "rows");
    size_t skipped = bg_sheet_skipped(sheet);
    bg_json_put(rows, "used", bg_json_count((double)(sheet->row_count - skipped)));
    bg_json_put(rows, "skipped", bg_json_count((double)skipped));
    json_t *reasons = bg_json_add_object(rows, "reasons");
    for (size_t i = 0; i < sheet->row_count; i++) {
        const char *reason = sheet->rows[i].skipped;
        if (reason)
            bg_json_put(reasons, reason,
                        json_integer(json_integer_value(json_object_get(reasons, reason)) + 1));
    }
}

static void put_months(json_t *root, const bg_history *history) {
    json_t *months = bg_json_add_array(root, "months");
    bool usage = bg_history_is_usage(history);
    for (guint i = 0; i < history->months->len; i++) {
        const bg_history_month *month = &g_array_index(history->months, bg_history_month, i);
        bg_date date = bg_date_of_month_number(month->month);
        json_t *entry = bg_json_add_object(months, NULL);
        bg_json_put(entry, "month", json_sprintf("%d-%02d", date.year, date.month));
        bg_json_put_number(entry, "value", month->amount / month->basis);
        if (usage)
            bg_json_put_number(entry, "gpu_hours", month->amount);
        bg_json_put(entry, usage ? "capacity_gpu_hours" : "readings", bg_json_count(month->basis));
        bg_json_put(entry, "partial", json_boolean(month->partial));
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
    put_rows(root, history->sheet);
    bg_json_put(root, "count", bg_json_count(history->values->len));
    bg_json_put(root, "too_few", json_boolean(history->too_few));
    if (history->has_walk) {
        put_rate(root, "trend", bg_price_trend(&history->walk));
        put_rate(root, "volatility", history->walk.volatility);
        bg_json_put_number(root, "noise", history->walk.noise);
        bg_json_put_number(root, "naive_volatility", history->walk.naive_volatility);
    }
    if (history->fit.count > 0)
        put_spread(root, &history->fit);
    put_months(root, history);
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
