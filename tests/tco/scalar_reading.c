// From a scenario's JSON to each option's own copy of it, with a plain number in every field.
#include "scalar_plan.h"

static void release_json(void *json) {
    json_decref(json);
}

json_t *scalar_kept(json_t *json) {
    return until_test_ends(json, release_json);
}

typedef struct {
    json_t *shared, *inputs;
} sources;

static double written_number(json_t *value) {
    return json_is_string(value) ? g_ascii_strtod(json_string_value(value), NULL) / 100
                                 : json_number_value(value);
}

static double base_value(json_t *dist) {
    if (json_object_get(dist, "base"))
        return written_number(json_object_get(dist, "base"));
    if (json_object_get(dist, "mode"))
        return written_number(json_object_get(dist, "mode"));
    REQUIRE(same(word_or(dist, "dist", NULL), "uniform"));
    double least = written_number(json_object_get(dist, "min"));
    return (least + written_number(json_object_get(dist, "max"))) / 2;
}

static double value_of(const sources *from, json_t *value, const char *path) {
    if (json_object_get(value, "dist"))
        return number_or(from->inputs, path, base_value(value));
    const char *name = word_or(value, "use", NULL);
    if (!name)
        return written_number(value);
    json_t *times = json_object_get(value, "times"), *plus = json_object_get(value, "plus");
    return value_of(from, json_object_get(from->shared, name), name) *
               (times ? value_of(from, times, path) : 1) +
           (plus ? value_of(from, plus, path) : 0);
}

static bool stands_for_number(json_t *value) {
    return json_is_string(value) ? g_str_has_suffix(json_string_value(value), "%")
                                 : json_object_get(value, "dist") || json_object_get(value, "use");
}

static json_t *copy_with_values(const sources *from, json_t *json, const char *path) {
    if (stands_for_number(json))
        return json_real(value_of(from, json, path));
    json_t *copy = json_copy(json), *child = NULL;
    const char *key = NULL;
    size_t i = 0;
    json_object_foreach(json, key, child) {
        g_autofree char *inner = g_strconcat(path, *path ? "." : "", key, NULL);
        json_object_set_new(copy, key, copy_with_values(from, child, inner));
    }
    json_array_foreach(json, i, child) {
        g_autofree char *inner = g_strconcat(path, ".", word_or(child, "name", ""), NULL);
        json_array_set_new(copy, i, copy_with_values(from, child, inner));
    }
    return copy;
}

json_t *scalar_with_values(json_t *scenario, json_t *inputs) {
    const sources from = {json_object_get(scenario, "uncertain"), inputs};
    return scalar_kept(copy_with_values(&from, scenario, ""));
}

static json_t *child_named(json_t *parent, const char *name) {
    json_t *entry = NULL;
    size_t i = 0;
    json_array_foreach(parent, i, entry) {
        if (same(word_or(entry, "name", NULL), name))
            return entry;
    }
    REQUIRE(json_is_object(parent));
    if (!json_object_get(parent, name))
        json_object_set_new(parent, name, json_object());
    return json_object_get(parent, name);
}

// Names with dots in them are beyond this model.
static void set_field(json_t *fields, const char *path, json_t *value) {
    g_auto(GStrv) keys = g_strsplit(path, ".", -1);
    char **key = keys;
    for (; key[1]; key++)
        fields = child_named(fields, *key);
    json_object_set_new(fields, *key, json_deep_copy(value));
}

json_t *scalar_option_fields(json_t *scenario, json_t *option) {
    json_t *fields = scalar_kept(json_deep_copy(scenario)), *value = NULL;
    const char *path = NULL;
    json_object_foreach(json_object_get(option, "set"), path, value) {
        set_field(fields, path, value);
    }
    return fields;
}

static bool states_sourcing(json_t *scenario) {
    json_t *row = NULL;
    size_t i = 0;
    json_array_foreach(json_object_get(scenario, "demand"), i, row) {
        if (json_object_get(row, "sourcing"))
            return true;
    }
    return false;
}

const char *scalar_candidate(json_t *scenario) {
    return word_or(json_object_get(scenario, "gate"), "candidate",
                   states_sourcing(scenario) ? "mixed" : "own");
}

// By name, in the order that breaks ties.
json_t *scalar_options(json_t *scenario) {
    json_t *options =
        scalar_kept(json_pack("{s{ss}s{ss}}", "rent", "like", "rent", "own", "like", "own"));
    if (states_sourcing(scenario))
        json_object_set_new(options, "mixed", json_pack("{ss}", "like", "mixed"));
    json_object_update(options, json_object_get(scenario, "options"));
    if (json_array_size(json_object_get(scenario, "existing")) > 0 &&
        !json_object_get(options, "keep")) {
        json_t *keep = json_deep_copy(json_object_get(options, scalar_candidate(scenario)));
        json_object_set_new(child_named(keep, "set"), "own.orders", json_array());
        json_object_set_new(options, "keep", keep);
    }
    return options;
}
