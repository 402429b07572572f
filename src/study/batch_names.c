// A name depends on the run and not on its place in the batch, so that --resume finds it again.
#include "base/text.h"
#include "study/batch.h"

#include <string.h>

enum { LONGEST_NAME = 120, HASH_DIGITS = 12 };

// What a shell or another file system might trip over becomes one underscore, or goes.
static void append_safely(GString *name, const char *text) {
    g_autofree char *valid = bg_printable(text);
    size_t start = name->len;
    bool gap = false;
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        bool kept =
            g_unichar_isalnum(letter) || strchr("=%_", *at) || (name->len > 0 && strchr(".-", *at));
        if (kept && gap && name->len > start && *at != '=' && name->str[name->len - 1] != '=')
            g_string_append_c(name, '_');
        if (kept)
            g_string_append_unichar(name, letter);
        gap = !kept && (gap || *at != ',');
    }
}

static char *file_stem(const char *file, bool with_folder) {
    g_autofree char *stem = g_path_get_basename(file), *path = g_path_get_dirname(file),
                    *folder = g_path_get_basename(path);
    char *dot = strrchr(stem, '.');
    if (dot && dot > stem)
        *dot = '\0';
    return with_folder ? g_strconcat(folder, "-", stem, NULL) : g_steal_pointer(&stem);
}

typedef enum { PLAIN, WITH_FOLDER, WITH_HASH, DETAILS } detail;

static char *name_of(const bg_batch_run *run, bool several_files, detail wanted) {
    GString *name = g_string_new(NULL);
    g_autofree char *stem = file_stem(run->file, wanted == WITH_FOLDER);
    if (several_files)
        append_safely(name, stem);
    for (const char **change = run->changes; *change; change++) {
        g_string_append(name, name->len ? "+" : "");
        append_safely(name, *change);
    }
    if (wanted < WITH_HASH && name->len > 0 && name->len <= LONGEST_NAME)
        return g_string_free(name, FALSE);
    if (name->len > LONGEST_NAME)
        g_string_truncate(name, (gsize)(g_utf8_prev_char(name->str + LONGEST_NAME) - name->str));
    g_autofree char *changes = g_strjoinv("\n", (char **)run->changes),
                    *whole = g_strconcat(several_files ? run->file : "", "\n", changes, NULL),
                    *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, whole, -1);
    g_string_append_printf(name, "%s%.*s", name->len ? "-" : "", HASH_DIGITS, hash);
    return g_string_free(name, FALSE);
}

// Runs whose names clash get more detail, until none do.
void bg_batch_name_runs(bg_batch *batch) {
    g_autofree bool *settled = g_new0(bool, batch->run_count);
    for (detail wanted = PLAIN; wanted < DETAILS; wanted++) {
        g_autoptr(GPtrArray) folded = g_ptr_array_new_with_free_func(g_free);
        for (size_t i = 0; i < batch->run_count; i++) {
            bg_batch_run *run = &batch->runs[i];
            if (!settled[i])
                run->name = bg_pool_adopt(batch->pool, name_of(run, batch->file_count > 1, wanted));
            g_ptr_array_add(folded, g_utf8_casefold(run->name, -1));
        }
        for (size_t i = 0; i < batch->run_count; i++) {
            bool unique = !g_str_equal(folded->pdata[i], BG_BATCH_TABLE);
            for (size_t other = 0; unique && other < batch->run_count; other++)
                unique = other == i || !g_str_equal(folded->pdata[i], folded->pdata[other]);
            settled[i] |= unique;
        }
    }
}
