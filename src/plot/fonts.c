#include "plot/fonts.h"

#include "plot/child.h"

#include <string.h>

typedef struct {
    gunichar first, last;
} range;

// Latin-1, and the signs that the reports themselves use.
static bool is_everywhere(gunichar character) {
    return character < 0x100 || g_utf8_strchr("–…≤≥€", -1, character);
}

// fc-list comes with the library that gnuplot draws text with. It prints "20-7e a0 ...".
static GArray *ask_fontconfig(void) {
    const char *const arguments[] = {"fc-list", "--format", "%{charset} ", NULL};
    g_autoptr(GString) listed = g_string_new(NULL);
    if (!bg_child_run(&(bg_child){arguments, .errors = -1}, listed, NULL) || listed->len == 0)
        return NULL;
    GArray *ranges = g_array_new(FALSE, FALSE, sizeof(range));
    for (char *at = listed->str; g_ascii_isxdigit(*(at += strspn(at, " \n")));) {
        range found = {(gunichar)g_ascii_strtoull(at, &at, 16), 0};
        found.last = *at == '-' ? (gunichar)g_ascii_strtoull(at + 1, &at, 16) : found.first;
        g_array_append_val(ranges, found);
    }
    return ranges;
}

static bool has(bg_fonts *fonts, gunichar character) {
    if (is_everywhere(character))
        return true;
    if (!fonts->asked)
        *fonts = (bg_fonts){true, ask_fontconfig()};
    for (guint i = 0; fonts->ranges && i < fonts->ranges->len; i++) {
        range within = g_array_index(fonts->ranges, range, i);
        if (character >= within.first && character <= within.last)
            return true;
    }
    return !fonts->ranges;
}

char *bg_fonts_missing(bg_fonts *fonts, const char *text) {
    GString *missing = g_string_new(NULL);
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (!has(fonts, character) && !g_utf8_strchr(missing->str, -1, character))
            g_string_append_unichar(missing, character);
    }
    return g_string_free(missing, FALSE);
}

void bg_fonts_clear(bg_fonts *fonts) {
    g_clear_pointer(&fonts->ranges, g_array_unref);
}
