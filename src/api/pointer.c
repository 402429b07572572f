#include "api/pointer.h"

#include "base/text.h"

static bool decode(char *step) {
    char *to = step;
    for (const char *from = step; *from; from++) {
        if (*from != '~')
            *to++ = *from;
        else if (from[1] == '0' || from[1] == '1')
            *to++ = *++from == '0' ? '~' : '/';
        else
            return false;
    }
    *to = '\0';
    return true;
}

GStrv bg_pointer_split(const char *path, bg_diag *diag) {
    if (*path && *path != '/') {
        bg_refuse(diag, BG_NOWHERE, path, "a path starts with '/', as in /outcomes/saving.");
        return NULL;
    }
    // g_strsplit makes no steps of "", but "/" has one, which is empty.
    g_auto(GStrv) steps = g_strsplit(path, "/", -1);
    for (char **step = steps; *step; step++) {
        if (!decode(*step)) {
            bg_refuse(diag, BG_NOWHERE, path, "within a name, write '~' as ~0 and '/' as ~1.");
            return NULL;
        }
    }
    return g_strdupv(steps + (*path != '\0'));
}

static json_t *enter_map(json_t *map, const char *step, const char *path, bg_diag *diag) {
    json_t *entry = json_object_get(map, step);
    if (entry)
        return entry;
    bg_guess guess = bg_guess_start(step);
    for (void *at = json_object_iter(map); at; at = json_object_iter_next(map, at))
        bg_guess_offer(&guess, json_object_iter_key(at));
    g_autofree char *hint = bg_guess_hint(&guess);
    bg_refuse(diag, BG_NOWHERE, path, "these results have no '%s' there. %s", step, hint);
    return NULL;
}

static json_t *enter_list(json_t *list, const char *step, const char *path, bg_diag *diag) {
    guint64 index = 0;
    if (g_ascii_string_to_unsigned(step, 10, 0, G_MAXUINT64, &index, NULL) &&
        index < json_array_size(list))
        return json_array_get(list, (size_t)index);
    bg_refuse(diag, BG_NOWHERE, path, "'%s' is no place in a list of %zu, which counts from 0.",
              step, json_array_size(list));
    return NULL;
}

json_t *bg_pointer_follow(json_t *root, const char *path, bg_diag *diag) {
    g_auto(GStrv) steps = bg_pointer_split(path, diag);
    json_t *at = steps ? root : NULL;
    for (char **step = steps; at && *step; step++) {
        if (!json_is_object(at) && !json_is_array(at)) {
            bg_refuse(diag, BG_NOWHERE, path,
                      "a single value comes before '%s'. End the path there.", *step);
            return NULL;
        }
        at = (json_is_object(at) ? enter_map : enter_list)(at, *step, path, diag);
    }
    return at;
}
