#include "base/wrap.h"

#include "base/text.h"

#include <string.h>

static size_t width_at(const char *at) {
    char character[8] = {0};
    g_utf8_strncpy(character, at, 1);
    return bg_text_width(character);
}

// The end of the longest start of `text` that fits; at least one character.
static const char *fitting_end(const char *text, size_t width) {
    const char *end = text;
    for (size_t used = 0; *end && ((used += width_at(end)) <= width || end == text);)
        end = g_utf8_next_char(end);
    return end;
}

GStrv bg_wrap(const char *text, size_t width) {
    g_autofree char *clean = bg_printable(text);
    GPtrArray *lines = g_ptr_array_new();
    const char *rest = clean;
    do {
        const char *end = fitting_end(rest, width), *space = end;
        while (*end && space > rest && *space != ' ')
            space--;
        end = space > rest ? space : end;
        g_ptr_array_add(lines, g_strndup(rest, (size_t)(end - rest)));
        rest = end + strspn(end, " ");
    } while (*rest);
    g_ptr_array_add(lines, NULL);
    return (GStrv)g_ptr_array_free(lines, FALSE);
}

char *bg_shorten(const char *text, size_t width) {
    g_autofree char *clean = bg_printable(text);
    if (bg_text_width(clean) <= width)
        return g_steal_pointer(&clean);
    const char *head_end = fitting_end(clean, width / 2), *tail = clean + strlen(clean);
    for (size_t used = width / 2 + 1; (used += width_at(g_utf8_prev_char(tail))) <= width;)
        tail = g_utf8_prev_char(tail);
    return g_strdup_printf("%.*s…%s", (int)(head_end - clean), clean, tail);
}
