#include "support/scenarios.h"

#include "scenario/load.h"

#include <stdlib.h>

loaded try_loading(const char *text, const char *changes) {
    g_auto(GStrv) list = g_strsplit(changes ? changes : "", "; ", -1);
    bg_request request = {.file = scratch_file("plan.yaml", text),
                          .changes = (const char *const *)list,
                          .change_count = g_strv_length(list)};
    g_autoptr(bg_diag) diag = bg_diag_create();
    bg_scenario *scenario =
        until_test_ends(bg_scenario_load(&request, diag), (GDestroyNotify)bg_scenario_free);
    GString *messages = g_string_new(NULL);
    for (size_t i = 0; i < bg_diag_count(diag); i++)
        g_string_append(messages, until_test_ends(bg_diag_render(diag, i), g_free));
    return (loaded){scenario, until_test_ends(g_string_free(messages, FALSE), g_free)};
}

bg_scenario *scenario_of(const char *text, const char *changes) {
    loaded result = try_loading(text, changes);
    if (!result.scenario)
        abandon_test(result.messages, __FILE__, __LINE__);
    return result.scenario;
}

costed cost_plan(const bg_scenario *scenario, const double *inputs) {
    bg_costing *costing =
        until_test_ends(bg_costing_create(scenario, NULL, 0), (GDestroyNotify)bg_costing_free);
    bg_itemizer *itemizer =
        until_test_ends(bg_itemizer_create(costing), (GDestroyNotify)bg_itemizer_free);
    return (costed){scenario, costing, bg_itemize(itemizer, inputs)};
}

costed cost_base(const char *text, const char *changes) {
    return cost_plan(scenario_of(text, changes), NULL);
}

double outcome(costed plan, const char *name) {
    int output = bg_outputs_find(&plan.costing->outputs, name);
    if (output == BG_NO_OUTPUT)
        abandon_test(text_of("no outcome is named %s", name), __FILE__, __LINE__);
    return plan.ledger->outputs[output];
}

const bg_account *account_of(costed plan, const char *option) {
    for (size_t i = 0; i < plan.scenario->option_count; i++)
        if (strcmp(plan.scenario->options[i].name, option) == 0)
            return &plan.ledger->accounts[i];
    abandon_test(text_of("no option is named %s", option), __FILE__, __LINE__);
}

static void release_json(void *json) {
    json_decref(json);
}

json_t *json_of(const char *text) {
    json_t *json = json_loads(text, JSON_REJECT_DUPLICATES, NULL);
    if (!json)
        abandon_test(text_of("not JSON: %.300s", text), __FILE__, __LINE__);
    return until_test_ends(json, release_json);
}

json_t *json_at(json_t *json, const char *path) {
    char **keys = until_test_ends(g_strsplit(path, "/", -1), (GDestroyNotify)g_strfreev);
    for (; json && *keys; keys++)
        json = json_is_array(json) ? json_array_get(json, strtoul(*keys, NULL, 10))
                                   : json_object_get(json, *keys);
    if (!json)
        abandon_test(text_of("the JSON has no %s", path), __FILE__, __LINE__);
    return json;
}

double number_at(json_t *json, const char *path) {
    json_t *number = json_at(json, path);
    return json_is_number(number) ? json_number_value(number) : NAN;
}

const char *string_at(json_t *json, const char *path) {
    return json_string_value(json_at(json, path));
}
