// The files that a scenario draws on.
#include "base/file.h"
#include "base/resource.h"
#include "scenario/reader.h"

#include <string.h>

void bg_add_source(bg_reader *reader, const char *name, const char *text) {
    bg_scenario *scenario = reader->scenario;
    scenario->sources = g_renew(bg_source, scenario->sources, scenario->source_count + 1);
    scenario->sources[scenario->source_count++] =
        (bg_source){bg_pool_printf(reader->pool, "%s", name), text};
}

const char *bg_read_source(bg_reader *reader, const char *name, const char *path, bg_place place,
                           const char *field) {
    bg_scenario *scenario = reader->scenario;
    const bg_request *request = reader->request;
    const char *text = bg_source_text(scenario->sources, scenario->source_count, name);
    if (text)
        return text;
    text = bg_source_text(request->sources, request->source_count, name);
    // Decoding makes text at most three times as long as the file that it was stored from.
    if (text && strlen(text) > 3 * (size_t)BG_LARGEST_SCENARIO) {
        bg_refuse(reader->diag, place, field, "%s is larger than the limit of %d MB.", name,
                  BG_LARGEST_SCENARIO >> 20);
        return NULL;
    }
    if (text)
        text = bg_pool_adopt(reader->pool, g_strdup(text));
    else if (!path)
        text = bg_resource_text(name);
    else if (request->source_count > 0)
        bg_refuse(reader->diag, place, field, "%s was not stored with the run.", name);
    else
        text = bg_pool_adopt(
            reader->pool, bg_file_read_text(path, BG_LARGEST_SCENARIO, place, field, reader->diag));
    if (text)
        bg_add_source(reader, name, text);
    return text;
}

const bg_node *bg_read_yaml_source(bg_reader *reader, const char *name, const char *path) {
    const char *text = bg_read_source(reader, name, path, BG_NOWHERE, NULL);
    if (!text)
        return NULL;
    const char *file = bg_pool_printf(reader->pool, "%s", path ? path : name);
    if (path)
        bg_diag_add_source(reader->diag, file, text);
    const bg_node *root = bg_tree_parse(text, file, true, reader->pool, reader->diag);
    return root && bg_expect_map(reader, root, NULL) ? root : NULL;
}

char *bg_path_beside_scenario(const bg_reader *reader, const bg_node *node, const char *field) {
    const char *path = node->text;
    // Only what a change wrote has no line.
    if (reader->request->changes_name_no_files && node->place.line == 0) {
        bg_refuse(reader->diag, node->place, field,
                  "a change made while exploring cannot name a file or a folder. Write it in the "
                  "scenario's file.");
        return NULL;
    }
    if (g_path_is_absolute(path))
        return g_strdup(path);
    g_autofree char *folder =
        g_path_get_dirname(reader->request->file ? reader->request->file : ".");
    return g_build_filename(folder, path, NULL);
}
