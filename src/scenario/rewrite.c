#include "scenario/rewrite.h"

#include "base/text.h"
#include "scenario/yaml/change.h"
#include "scenario/yaml/emit.h"
#include "scenario/yaml/splice.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *from, *to; // folders, as real_folder gives them
    bg_pool *pool;
} move;

// With links followed as far as it exists, since `..` leads out of where a link points.
static const char *real_folder(const char *path, bg_pool *pool) {
    g_autofree char *folder = g_path_get_dirname(path);
    char *real = realpath(folder, NULL);
    if (real || strcmp(folder, path) == 0)
        return bg_pool_adopt(pool, real ? real : g_canonicalize_filename(folder, NULL));
    g_autofree char *name = g_path_get_basename(folder);
    return bg_pool_adopt(pool, g_canonicalize_filename(name, real_folder(folder, pool)));
}

static const char *moved_path(const move *m, const char *path) {
    g_autofree char *whole = g_build_filename(m->from, path, NULL),
                    *name = g_path_get_basename(path);
    g_autofree char *target = g_canonicalize_filename(name, real_folder(whole, m->pool));
    g_autofree char *target_slash = g_strconcat(target, "/", NULL);
    g_autoptr(GString) shared = g_string_new(m->to), out = g_string_new(NULL);
    if (!g_str_has_suffix(shared->str, "/"))
        g_string_append_c(shared, '/');
    while (!g_str_has_prefix(target_slash, shared->str)) {
        do
            g_string_truncate(shared, shared->len - 1);
        while (!g_str_has_suffix(shared->str, "/"));
        g_string_append(out, "../");
    }
    g_string_append(out, target + MIN(shared->len, strlen(target)));
    return bg_pool_adopt(m->pool, g_utf8_make_valid(out->len ? out->str : ".", -1));
}

static bool names_a_file(const bg_node *parent, const bg_node *node) {
    if (parent->type != BG_MAP || node->type != BG_SCALAR || bg_node_is_empty(node))
        return false;
    const char *dot = strrchr(node->key, '.');
    if (dot && bg_node_holds_changes(parent))
        return bg_same_word(dot + 1, "file");
    return bg_same_word(node->key, "file") && bg_node_get(parent, "column");
}

static bg_node *with_moved_paths(const move *m, const bg_node *node, const bg_node *priors) {
    bg_node *copy = bg_node_copy(node, m->pool);
    for (size_t i = 0; i < node->count; i++) {
        const bg_node *child = node->children[i];
        bool is_path =
            child == priors ? child->text && !bg_node_is_empty(child) : names_a_file(node, child);
        copy->children[i] = with_moved_paths(m, child, priors);
        if (is_path && !g_path_is_absolute(child->text))
            copy->children[i]->text = moved_path(m, child->text);
    }
    return copy;
}

// A prior's `file` is looked for beside the scenario too, but is written in a file not ours to
// change.
static bool check_priors_can_move(const bg_scenario *scenario, const char *destination,
                                  bg_diag *diag) {
    const bg_source *end = scenario->sources + scenario->source_count;
    for (const bg_source *data = scenario->sources + 1; data < end; data++) {
        const char *file =
            g_str_has_prefix(data->name, "data/") ? data->name + strlen("data/") : NULL;
        for (const bg_source *priors = scenario->sources + 1; file && priors < end; priors++)
            if (!g_path_is_absolute(file) && g_str_has_prefix(priors->name, "priors/") &&
                strstr(priors->text, file)) {
                bg_refuse(diag, (bg_place){destination, 0, 0}, NULL,
                          "your priors read %s, which would not be found from this folder. Save "
                          "the file beside %s, or give the prior an absolute path.",
                          file, scenario->sources[0].name);
                return false;
            }
    }
    return true;
}

static void ask_for_edits_by_hand(const bg_scenario *scenario, const bg_edit *edits, size_t count,
                                  bool moves, bg_diag *diag) {
    g_autoptr(GPtrArray) steps = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < scenario->change_count; i++)
        g_ptr_array_add(steps, g_strdup_printf("set `%s`", scenario->changes[i]));
    for (const bg_edit *edit = edits; edit < edits + count; edit++)
        g_ptr_array_add(steps, edit->value ? g_strdup_printf("set `%s=%s`", edit->path, edit->value)
                                           : g_strdup_printf("remove `%s`", edit->path));
    if (moves)
        g_ptr_array_add(steps, g_strdup("point any relative `file` or `priors` at its old folder"));
    g_autofree char *list = bg_join_words(steps, "and");
    bg_refuse(
        diag, (bg_place){scenario->sources[0].name, 0, 0}, NULL,
        "the way this file is laid out keeps it from being changed safely. In a copy, by hand, %s.",
        list);
}

char *bg_scenario_rewrite(const bg_scenario *scenario, const bg_edit *edits, size_t count,
                          const char *destination, bg_diag *diag) {
    g_autoptr(bg_pool) pool = bg_pool_create();
    const bg_source *source = &scenario->sources[0];
    const move m = {real_folder(source->name, pool), real_folder(destination, pool), pool};
    const bool moves = strcmp(m.from, m.to) != 0;
    bg_document document;
    if (!bg_document_parse(&document, source->text, source->name, pool, diag) ||
        (moves && !check_priors_can_move(scenario, destination, diag)))
        return NULL;

    // One change at a time, each to the text that the last one left, so that no two collide.
    bool faithful = true;
    for (size_t i = 0; faithful && i < scenario->change_count + count; i++) {
        const bg_edit *edit =
            i < scenario->change_count ? NULL : &edits[i - scenario->change_count];
        const bg_node *wanted =
            edit ? bg_tree_edit(document.root, edit->path, edit->value, pool, diag)
                 : bg_tree_change(document.root, scenario->changes[i], pool, diag);
        if (!wanted)
            return NULL;
        faithful = bg_document_change(&document, wanted, pool);
    }
    if (faithful && moves)
        faithful = bg_document_change(
            &document, with_moved_paths(&m, document.root, bg_node_get(document.root, "priors")),
            pool);
    if (faithful)
        return bg_document_text(&document);
    ask_for_edits_by_hand(scenario, edits, count, moves, diag);
    return NULL;
}

const char *bg_yaml_text(const char *text, bg_pool *pool) {
    return bg_emit_flow((bg_emitter){.pool = pool}, &(bg_node){.text = text});
}

bg_word bg_yaml_share(double share) {
    bg_word word = bg_exact(round(share * 1e14) / 1e12);
    g_strlcat(word.s, "%", sizeof word.s);
    return word;
}
