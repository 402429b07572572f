// The sizes that were chosen, as one more source of the scenario. Whoever reads it again from its
// sources, to replay a run or to move one input, then has the same sizes without a search.
#include "base/watch.h"
#include "scenario/reader.h"
#include "tco/choosing.h"
#include "tco/sizing.h"

#include <string.h>

// Users' names may hold any character, and a key file's may not.
static char *escaped(const char *name) {
    return g_uri_escape_string(name, NULL, TRUE);
}

static char *key_of(const bg_option *option, bg_holding holding, bool by_cover) {
    holding.by_cover = by_cover;
    g_autofree char *path = bg_size_path(option, &holding);
    return escaped(path);
}

static void take_sizes(GKeyFile *stored, bg_option *option) {
    g_autofree char *group = escaped(option->name);
    for (bg_holding *open = option->holdings; open < option->holdings + option->holding_count;
         open++) {
        for (int by_cover = 0; by_cover < 2 && open->size_from == BG_SIZE_OPEN; by_cover++) {
            g_autofree char *key = key_of(option, *open, by_cover);
            if (g_key_file_has_key(stored, group, key, NULL))
                bg_choose_size(open, by_cover, g_key_file_get_double(stored, group, key, NULL));
        }
    }
}

static void put_sizes(GKeyFile *stored, const bg_option *option) {
    g_autofree char *group = escaped(option->name);
    for (const bg_holding *it = option->holdings; it < option->holdings + option->holding_count;
         it++) {
        g_autofree char *key = key_of(option, *it, it->by_cover);
        if (it->size_from == BG_SIZE_CHOSEN)
            g_key_file_set_string(stored, group, key, bg_exact(bg_size_of(it)).s);
    }
}

void bg_take_stored_sizes(bg_reader *reader) {
    const char *text =
        bg_source_text(reader->request->sources, reader->request->source_count, BG_CHOSEN_SOURCE);
    g_autoptr(GKeyFile) stored = g_key_file_new();
    if (text && g_key_file_load_from_data(stored, text, strlen(text), G_KEY_FILE_NONE, NULL))
        for (size_t i = 0; i < reader->scenario->option_count; i++)
            take_sizes(stored, &reader->scenario->options[i]);
}

void bg_choose_open_sizes(bg_reader *reader) {
    bg_scenario *scenario = reader->scenario;
    const bg_phase phase = bg_phase_begin("Searching for the open sizes", NULL, reader->diag);
    if (bg_phase_end(&phase,
                     bg_scenario_choose(scenario, reader->request->threads, reader->diag)) != BG_OK)
        return;
    g_autoptr(GKeyFile) stored = g_key_file_new();
    for (size_t i = 0; i < scenario->option_count; i++)
        put_sizes(stored, &scenario->options[i]);
    const char *text = bg_pool_adopt(reader->pool, g_key_file_to_data(stored, NULL, NULL));
    if (*text)
        bg_add_source(reader, BG_CHOSEN_SOURCE, text);
}
