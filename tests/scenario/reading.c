#include "reading.h"

const char CLEAN[] =
    "discount_rate: 10%\n"
    "gpus:\n"
    "  H100: {node_price: 240k, rent_price: 4}\n"
    "demand:\n"
    "  - {name: work, gpu: H100, nodes: 2, months: 36, utilization: 75%}\n"
    "rent: {reserved_discount: 20%}\n"
    "options:\n"
    "  reserved: {like: rent, set: {rent.term: reserved}}\n"
    "own: {fabric_per_node: 25k, setup_per_node: 1500, site_setup: 15k, sales_tax: 8%,\n"
    "      buildout_labor: 15k, hosting_per_kw_month: 285, network_per_node_month: 200,\n"
    "      internet_per_month: 1k, ops_labor_per_month: 8k, remote_hands_per_month: 600,\n"
    "      support: 3%}\n";

void check_remarks(const remark *remarks, size_t count, bool refused) {
    for (const remark *wanted = remarks; wanted < remarks + count; wanted++) {
        loaded result = try_loading(CLEAN, wanted->changes);
        CHECK_THAT((result.scenario == NULL) == refused && strstr(result.messages, wanted->message),
                   "%s: expected %s \"%s\", but it was %s with \"%s\"", wanted->changes,
                   refused ? "the error" : "the warning", wanted->message,
                   result.scenario ? "accepted" : "refused", result.messages);
    }
}

void check_quiet(const char *changes) {
    const char *messages = try_loading(CLEAN, changes).messages;
    CHECK_THAT(!*messages, "%s: %s", changes ? changes : "no changes", messages);
}

const bg_value *value_at(const bg_scenario *scenario, const char *path) {
    // What a scenario writes is read after the catalog's figure that it replaces.
    for (size_t ref = scenario->value_count; ref-- > 0;)
        if (g_strcmp0(scenario->values[ref].path, path) == 0)
            return &scenario->values[ref];
    abandon_test(text_of("no value is at %s", path), __FILE__, __LINE__);
}

const bg_input *input_named(const bg_scenario *scenario, const char *name) {
    int input = bg_space_find(&scenario->space, name);
    if (input < 0)
        abandon_test(text_of("no input is named %s", name), __FILE__, __LINE__);
    return &scenario->space.inputs[input];
}

const bg_option *option_named(const bg_scenario *scenario, const char *name) {
    for (size_t i = 0; i < scenario->option_count; i++)
        if (strcmp(scenario->options[i].name, name) == 0)
            return &scenario->options[i];
    abandon_test(text_of("no option is named %s", name), __FILE__, __LINE__);
}
