#include "api/results.h"

#include "api/call.h"
#include "api/pointer.h"
#include "store/columns.h"
#include "store/hdf.h"

#include <math.h>
#include <string.h>

struct bg_results {
    char *text;
    json_t *json;
    bg_run_reader *plans; // held open, so they stay this run's even if the folder is replaced
};

bg_results *bg_results_create(char *json, const char *folder, bg_diag *diag) {
    bg_run_reader *plans = folder ? bg_run_reader_open(folder, diag) : NULL;
    if (folder && !plans) {
        g_free(json);
        return NULL;
    }
    char *text = plans && !json ? g_strdup(plans->run.summary_json) : json;
    bg_results *results = g_new(bg_results, 1);
    *results = (bg_results){text, json_loads(text, 0, NULL), plans};
    if (!results->json) {
        bg_fail(diag, "the summary is not valid JSON.");
        g_clear_pointer(&results, bg_results_free);
    }
    return results;
}

void bg_results_free(bg_results *results) {
    if (!results)
        return;
    bg_run_reader_free(results->plans);
    json_decref(results->json);
    g_free(results->text);
    g_free(results);
}

bg_status bg_results_open(const char *folder, bg_results **results, bg_log *log) {
    bg_call call = bg_call_start(__func__, log);
    if (results)
        *results = NULL;
    if (!BG_HAS(&call, folder) || !BG_HAS(&call, results))
        return bg_call_end(&call, BG_BAD_INPUT);
    bg_hdf_quiet();
    *results = bg_results_create(NULL, folder, call.diag);
    return bg_call_end(&call, *results ? BG_OK : BG_BAD_INPUT);
}

typedef enum { NUMBER = 1, TEXT = 2, LIST = 4, MAP = 8 } kind;

// NULL unless the path leads to one of `kinds`. null passes for a number and for text.
static json_t *find(const bg_call *call, const bg_results *results, const char *path,
                    unsigned kinds) {
    json_t *json = BG_HAS(call, results) && BG_HAS(call, path)
                       ? bg_pointer_follow(results->json, path, call->diag)
                       : NULL;
    unsigned found = json_is_object(json)   ? MAP
                     : json_is_array(json)  ? LIST
                     : json_is_string(json) ? TEXT
                     : json_is_null(json)   ? NUMBER | TEXT
                                            : NUMBER;
    if (!json || found & kinds)
        return json;
    bg_refuse(call->diag, BG_NOWHERE, path, "is %s.",
              found == MAP    ? "a map. Add one of its keys to the path"
              : found == LIST ? "a list. Add a place in it to the path, such as /0"
              : found == TEXT ? "text. Read it with bg_results_text"
                              : "a number. Read it with bg_results_number");
    return NULL;
}

bg_status bg_results_number(const bg_results *results, const char *path, double *number,
                            bg_log *log) {
    bg_call call = bg_call_start(__func__, log);
    const json_t *json = BG_HAS(&call, number) ? find(&call, results, path, NUMBER) : NULL;
    if (number)
        *number = json_is_number(json)    ? json_number_value(json)
                  : json_is_boolean(json) ? (double)json_is_true(json)
                                          : NAN;
    return bg_call_end(&call, json ? BG_OK : BG_BAD_INPUT);
}

bg_status bg_results_text(const bg_results *results, const char *path, const char **text,
                          bg_log *log) {
    bg_call call = bg_call_start(__func__, log);
    const json_t *json = BG_HAS(&call, text) ? find(&call, results, path, TEXT) : NULL;
    if (text)
        *text = json_string_value(json);
    return bg_call_end(&call, json ? BG_OK : BG_BAD_INPUT);
}

bg_status bg_results_count(const bg_results *results, const char *path, size_t *count,
                           bg_log *log) {
    bg_call call = bg_call_start(__func__, log);
    const json_t *json = BG_HAS(&call, count) ? find(&call, results, path, LIST | MAP) : NULL;
    if (count)
        *count = json_is_array(json) ? json_array_size(json) : json_object_size(json);
    return bg_call_end(&call, json ? BG_OK : BG_BAD_INPUT);
}

bg_status bg_results_key(const bg_results *results, const char *path, size_t index,
                         const char **key, bg_log *log) {
    bg_call call = bg_call_start(__func__, log);
    json_t *map = BG_HAS(&call, key) ? find(&call, results, path, MAP) : NULL;
    void *entry = json_object_iter(map);
    for (size_t i = 0; entry && i < index; i++)
        entry = json_object_iter_next(map, entry);
    if (map && !entry)
        bg_refuse(call.diag, BG_NOWHERE, path, "has %zu keys, counted from 0, so no key %zu.",
                  json_object_size(map), index);
    if (key)
        *key = json_object_iter_key(entry);
    return bg_call_end(&call, entry ? BG_OK : BG_BAD_INPUT);
}

bg_status bg_results_json(const bg_results *results, const char **json, bg_log *log) {
    bg_call call = bg_call_start(__func__, log);
    bool given = BG_HAS(&call, results) && BG_HAS(&call, json);
    if (json)
        *json = given ? results->text : NULL;
    return bg_call_end(&call, given ? BG_OK : BG_BAD_INPUT);
}

static bg_status read_plans(const bg_results *results, const char *path, uint64_t first,
                            size_t count, double *values, bg_diag *diag) {
    if (!results->plans)
        return bg_refuse(diag, BG_NOWHERE, path,
                         "these results hold no plans. Give bg_problem_run a folder.");
    g_auto(GStrv) steps = bg_pointer_split(path, diag);
    if (!steps)
        return BG_BAD_INPUT;
    bool is_input = g_strcmp0(steps[0], "inputs") == 0;
    if (g_strv_length(steps) != 2 || (!is_input && strcmp(steps[0], "outcomes") != 0))
        return bg_refuse(diag, BG_NOWHERE, path, "write /outcomes/NAME or /inputs/NAME.");
    bg_column_kind column = is_input ? BG_INPUT_COLUMN : BG_OUTCOME_COLUMN;
    if (bg_run_reader_has(results->plans, column, steps[1]))
        return bg_run_reader_read(results->plans, column, steps[1], first, count, values, diag);
    return bg_pointer_follow(results->json, path, diag)
               ? bg_refuse(diag, BG_NOWHERE, path, "was not stored. Run with `store` set to %s.",
                           is_input ? "all" : "outcomes")
               : BG_BAD_INPUT;
}

bg_status bg_results_plans(const bg_results *results, const char *path, uint64_t first,
                           size_t count, double *values, bg_log *log) {
    bg_call call = bg_call_start(__func__, log);
    if (!BG_HAS(&call, results) || !BG_HAS(&call, path) || !BG_HAS(&call, values))
        return bg_call_end(&call, BG_BAD_INPUT);
    bg_hdf_quiet();
    return bg_call_end(&call, read_plans(results, path, first, count, values, call.diag));
}
