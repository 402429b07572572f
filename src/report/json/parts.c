#include "report/json/parts.h"

#include <math.h>
#include <stdlib.h>

json_t *bg_json_number(double number) {
    return isfinite(number) ? json_real(number + 0.0) : json_null();
}

json_t *bg_json_text(const char *text) {
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : json_null();
}

json_t *bg_json_pair(double a, double b) {
    return json_pack("[oo]", bg_json_number(a), bg_json_number(b));
}

json_t *bg_json_estimate(bg_estimate estimate) {
    return json_pack("{so so so}", "value", bg_json_number(estimate.value), "se",
                     bg_json_number(estimate.se), "ci", bg_json_pair(estimate.low, estimate.high));
}

void bg_json_put(json_t *object, const char *key, json_t *value) {
    if (json_is_array(object))
        json_array_append_new(object, value);
    else
        json_object_set_new(object, key, value);
}

void bg_json_put_number(json_t *object, const char *key, double number) {
    bg_json_put(object, key, bg_json_number(number));
}

void bg_json_put_estimate(json_t *object, const char *key, bg_estimate estimate) {
    g_autofree char *se = g_strconcat(key, "_se", NULL), *interval = g_strconcat(key, "_ci", NULL);
    bg_json_put_number(object, key, estimate.value);
    bg_json_put_number(object, se, estimate.se);
    bg_json_put(object, interval, bg_json_pair(estimate.low, estimate.high));
}

json_t *bg_json_add_object(json_t *parent, const char *key) {
    json_t *child = json_object();
    bg_json_put(parent, key, child);
    return child;
}

json_t *bg_json_add_array(json_t *parent, const char *key) {
    json_t *child = json_array();
    bg_json_put(parent, key, child);
    return child;
}

char *bg_json_finish(json_t *json) {
    char *text = json_dumps(json, JSON_INDENT(2)), *line = g_strconcat(text, "\n", NULL);
    free(text);
    json_decref(json);
    return line;
}

static json_t *chosen_json(const bg_scenario *scenario) {
    json_t *json = json_object();
    for (const bg_option *option = scenario->options;
         option < scenario->options + scenario->option_count; option++) {
        json_t *sizes = NULL;
        for (const bg_holding *it = option->holdings; it < option->holdings + option->holding_count;
             it++) {
            if (it->size_from != BG_SIZE_CHOSEN)
                continue;
            g_autofree char *path = bg_size_path(option, it);
            sizes = sizes ? sizes : bg_json_add_object(json, option->name);
            bg_json_put(sizes, path,
                        (it->by_cover ? bg_json_number : bg_json_count)(bg_size_of(it)));
        }
    }
    return json;
}

json_t *bg_json_start(const bg_study *study) {
    const bg_scenario *scenario = study->scenario;
    json_t *root =
        json_pack("{so ss so si so so}", "name", bg_json_text(scenario->name), "version",
                  BUYGATE_VERSION, "currency", bg_json_text(scenario->currency), "horizon_months",
                  scenario->months, "candidate", bg_json_text(bg_candidate(scenario)->name),
                  "baseline", bg_json_text(bg_baseline(scenario)->name));
    json_t *fleets = bg_json_add_object(root, "fleet");
    for (const bg_option *option = scenario->options;
         option < scenario->options + scenario->option_count; option++) {
        g_autofree double *nodes = bg_account_fleet(bg_account_of(study, option), option);
        json_t *fleet = NULL;
        for (size_t i = 0; i < option->class_count; i++) {
            if (nodes[i] == 0)
                continue;
            fleet = fleet ? fleet : bg_json_add_object(fleets, option->name);
            bg_json_put(fleet, option->classes[i].name, bg_json_count(nodes[i]));
        }
    }
    bg_json_put(root, "chosen", chosen_json(scenario));
    json_t *warnings = bg_json_add_array(root, "warnings");
    for (guint i = 0; i < study->warnings->len; i++)
        bg_json_put(warnings, NULL, bg_json_text(study->warnings->pdata[i]));
    return root;
}

json_t *bg_json_count(double count) {
    return count == floor(count) && fabs(count) < 0x1p62 ? json_integer((json_int_t)count)
                                                         : bg_json_number(count);
}

json_t *bg_json_summary(const bg_summary *summary) {
    static const char *const keys[BG_PERCENTILE_COUNT] = {"p5", "p10", "p50", "p80", "p90", "p95"};
    json_t *json = json_pack("{so so so}", "mean", bg_json_number(summary->mean.value), "se",
                             bg_json_number(summary->mean.se), "ci",
                             bg_json_pair(summary->mean.low, summary->mean.high));
    if (summary->infinite + summary->undefined > 0)
        bg_json_put(json, "mean_leaves_out", bg_json_count(summary->infinite + summary->undefined));
    bg_json_put_estimate(json, "sd", summary->sd);
    for (size_t i = 0; i < BG_PERCENTILE_COUNT; i++)
        bg_json_put_estimate(json, keys[i], summary->percentiles[i]);
    for (size_t i = 0; i < BG_TAIL_COUNT && !isnan(summary->tail_means[i].value); i++)
        bg_json_put_estimate(json, i == BG_P5 ? "worst_5" : "worst_10", summary->tail_means[i]);
    bg_json_put(json, "finite", bg_json_count(summary->finite));
    bg_json_put(json, "infinite", bg_json_count(summary->infinite));
    bg_json_put(json, "undefined", bg_json_count(summary->undefined));
    return json;
}

json_t *bg_json_band(const bg_summary *summary) {
    json_t *json = json_object();
    bg_json_put_estimate(json, "mean", summary->mean);
    if (summary->infinite + summary->undefined > 0)
        bg_json_put(json, "mean_leaves_out", bg_json_count(summary->infinite + summary->undefined));
    bg_json_put_estimate(json, "p10", summary->percentiles[BG_P10]);
    bg_json_put_estimate(json, "p50", summary->percentiles[BG_P50]);
    bg_json_put_estimate(json, "p90", summary->percentiles[BG_P90]);
    return json;
}
