// Reads the inputs of a caller's model with the scenario's own reader.
#include "api/own_model.h"
#include "scenario/reader.h"

#include <string.h>

enum { MOST_NAMES = BG_MOST_INPUTS };
static const char SOURCE[] = "yaml";

static const char **copy_names(bg_reader *reader, const char *const *names, const char *argument,
                               size_t *count) {
    *count = g_strv_length((char **)names);
    const char **copies = bg_pool_new(reader->pool, const char *, *count + 1);
    if (*count == 0 || *count > MOST_NAMES)
        bg_refuse(reader->diag, BG_NOWHERE, argument, "must have from 1 to %d names.", MOST_NAMES);
    for (size_t i = 0; i < *count && !bg_reader_failed(reader); i++) {
        if (!*names[i] || !g_utf8_validate(names[i], -1, NULL))
            bg_refuse(reader->diag, BG_NOWHERE, argument, "name %zu is empty, or is not UTF-8.", i);
        else if (g_strv_contains(copies, names[i]))
            bg_refuse(reader->diag, BG_NOWHERE, argument, "'%s' is given twice. Keep one.",
                      names[i]);
        copies[i] = bg_pool_printf(reader->pool, "%s", names[i]);
    }
    return copies;
}

static void read_sections(bg_reader *reader, const char *yaml) {
    static const char *const sections[] = {"uncertain", "correlations", NULL};
    if (strlen(yaml) > BG_LARGEST_SCENARIO || !g_utf8_validate(yaml, -1, NULL)) {
        bg_refuse(reader->diag, BG_NOWHERE, SOURCE, "must be UTF-8, and at most %d MB long.",
                  BG_LARGEST_SCENARIO >> 20);
        return;
    }
    bg_diag_add_source(reader->diag, SOURCE, yaml);
    const bg_node *root = bg_tree_parse(yaml, SOURCE, true, reader->pool, reader->diag);
    if (!root || !bg_expect_map(reader, root, NULL))
        return;
    for (size_t i = 0; i < root->count; i++) {
        const bg_node *section = root->children[i];
        bg_node key = {.text = section->key, .place = section->key_place};
        if (bg_read_choice(reader, &key, "", sections) >= 0 &&
            bg_node_get(root, section->key) != section)
            bg_refuse(reader->diag, key.place, key.text, "is given twice. Keep one.");
    }
    bg_declare_shared_inputs(reader, bg_node_get(root, sections[0]));
    bg_settle_shared_inputs(reader);
    if (!bg_reader_failed(reader))
        bg_read_correlations(reader, bg_node_get(root, sections[1]));
}

// Inputs go by name, so that putting the YAML in another order cannot swap two of them.
static void match_inputs(bg_reader *reader, const char *const *names, bg_own_input *inputs) {
    const bg_value *written = &reader->scenario->values[reader->first_shared];
    size_t count = bg_node_count(reader->shared);
    for (size_t i = 0; names[i]; i++) {
        const bg_value *value = written;
        while (value < written + count && strcmp(value->path, names[i]) != 0)
            value++;
        if (value == written + count)
            bg_refuse(reader->diag, BG_NOWHERE, "inputs",
                      "'%s' is not under `uncertain`. Give it a distribution or a number there.",
                      names[i]);
        else
            inputs[i] = (bg_own_input){names[i], value->form == BG_DRAWN ? (int)value->input : -1,
                                       value->number};
    }
    for (const bg_value *value = written; value < written + count; value++)
        if (!g_strv_contains(names, value->path))
            bg_refuse(reader->diag, value->place, value->path,
                      "is not among `inputs`, so the function would never see it. Add it there.");
}

bool bg_own_model_read(bg_own_model *model, const char *yaml, const char *const *inputs,
                       const char *const *outcomes, bg_diag *diag) {
    const bg_request request = {.file = SOURCE};
    bg_reader reader = bg_reader_start(&request, diag);
    model->holder = reader.scenario;
    model->failure = bg_pool_new(reader.pool, atomic_int, 1);
    const char **names = copy_names(&reader, inputs, "inputs", &model->input_count);
    model->outcomes = copy_names(&reader, outcomes, "outcomes", &model->outcome_count);
    model->inputs = bg_pool_new(reader.pool, bg_own_input, model->input_count);
    if (!bg_reader_failed(&reader))
        read_sections(&reader, yaml);
    if (!bg_reader_failed(&reader))
        match_inputs(&reader, names, model->inputs);
    bg_reader_stop(&reader);
    return !bg_reader_failed(&reader);
}
