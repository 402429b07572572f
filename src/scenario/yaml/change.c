#include "scenario/yaml/change.h"

#include "scenario/yaml/path.h"
#include "scenario/yaml/tidy.h"

#include <string.h>

// A value is YAML only if it is a map, a list or quoted. Otherwise it is taken as it stands, so
// that a colon or a # in a name needs no quotes.
static const bg_node *parse_value(const char *text, bg_place place, bg_pool *pool, bg_diag *diag) {
    if (*text && strchr("{[\"'", *text))
        return bg_tree_parse(text, place.file, false, pool, diag);
    if (strlen(text) > BG_LONGEST_TEXT) {
        bg_refuse(diag, place, NULL, "the value is longer than the limit of %d bytes.",
                  BG_LONGEST_TEXT);
        return NULL;
    }
    bg_node *node = bg_pool_new(pool, bg_node, 1);
    *node = (bg_node){.text = text, .place = place};
    return node;
}

static const bg_node *set_text(const bg_node *root, char *path, char *text, bg_place place,
                               bg_pool *pool, bg_diag *diag) {
    const bg_node *value = text ? parse_value(g_strstrip(text), place, pool, diag) : NULL;
    if (text && !value)
        return NULL;
    return bg_tree_set(root, g_strstrip(path), value, NULL, place, pool, diag);
}

const bg_node *bg_tree_change(const bg_node *root, const char *written, bg_pool *pool,
                              bg_diag *diag) {
    bg_place place = {bg_pool_printf(pool, "--set %s", written), 0, 0};
    char *path = bg_pool_adopt(pool, bg_tidy_yaml(written)), *equals = strchr(path, '=');
    if (!equals || equals == path || !g_utf8_validate(path, -1, NULL)) {
        bg_refuse(diag, place, NULL, "write PATH=VALUE, as in own.availability=95%%.");
        return NULL;
    }
    *equals = '\0';
    char *value = g_strstrip(equals + 1);
    const bg_node *changed =
        set_text(root, path, strcmp(value, BG_REMOVED) == 0 ? NULL : value, place, pool, diag);
    if (changed == root)
        bg_warn(diag, place, path, "is not in the file, so nothing was removed.");
    return changed;
}

const bg_node *bg_tree_edit(const bg_node *root, const char *path, const char *value, bg_pool *pool,
                            bg_diag *diag) {
    bg_place place = {value ? bg_pool_printf(pool, "%s=%s", path, value)
                            : bg_pool_printf(pool, "removing %s", path),
                      0, 0};
    if (!g_utf8_validate(place.file, -1, NULL)) {
        bg_refuse(diag, BG_NOWHERE, NULL, "a change to the scenario is not UTF-8 text.");
        return NULL;
    }
    return set_text(root, bg_pool_adopt(pool, bg_tidy_yaml(path)),
                    value ? bg_pool_adopt(pool, bg_tidy_yaml(value)) : NULL, place, pool, diag);
}
