#include "scenario/yaml/tidy.h"

#include <glib.h>

#include <string.h>

enum { ESCAPE_LENGTH = 6, HIGH_SURROGATES = 0xD800, LOW_SURROGATES = 0xDC00, HALF_BITS = 10 };

// The ten bits that the escape at `text` holds, if it is a surrogate from `first` on; else -1.
static int surrogate_at(const char *text, int first) {
    if (strncmp(text, "\\u", 2) != 0)
        return -1;
    int code = 0;
    for (int i = 2; i < ESCAPE_LENGTH; i++) {
        if (!g_ascii_isxdigit(text[i]))
            return -1;
        code = 16 * code + g_ascii_xdigit_value(text[i]);
    }
    return code >= first && code < first + (1 << HALF_BITS) ? code - first : -1;
}

// Returns the number of bytes taken.
static size_t copy_escape(const char *text, GString *out) {
    int high = surrogate_at(text, HIGH_SURROGATES);
    int low = high < 0 ? -1 : surrogate_at(text + ESCAPE_LENGTH, LOW_SURROGATES);
    if (low >= 0) {
        g_string_append_printf(out, "\\U%08X", 0x10000 + (high << HALF_BITS) + low);
        return 2 * ESCAPE_LENGTH;
    }
    size_t length = text[1] == '\\' ? 2 : 1;
    g_string_append_len(out, text, (gssize)length);
    return length;
}

bool bg_is_json(const char *text) {
    return text[strspn(text, " \t\n")] == '{';
}

static bool is_unusual_space(gunichar character) {
    return g_unichar_type(character) == G_UNICODE_SPACE_SEPARATOR;
}

// Soft hyphens, zero-width spaces, marks of direction and stray byte-order marks. The joiners are
// not among them: some scripts spell with those.
static bool is_invisible(gunichar character) {
    return character == 0xAD || character == 0x200B || character == 0x200E || character == 0x200F ||
           (character >= 0x202A && character <= 0x202E) || character == 0x2060 ||
           character == 0xFEFF;
}

char *bg_tidy_yaml(const char *text) {
    bool json = bg_is_json(text);
    GString *out = g_string_new(NULL);
    while (*text) {
        gunichar wide = *text & 0x80 ? g_utf8_get_char_validated(text, -1) : 0;
        if (is_unusual_space(wide) || is_invisible(wide)) {
            g_string_append(out, is_invisible(wide) ? "" : " ");
            text = g_utf8_next_char(text);
        } else if (json && *text == '\\') {
            text += copy_escape(text, out);
        } else {
            g_string_append_c(out, *text++);
        }
    }
    return g_string_free(out, FALSE);
}

char *bg_restore_surrogates(const char *json) {
    enum { JOINED_LENGTH = 10 };
    GString *out = g_string_new(NULL);
    while (*json) {
        char digits[JOINED_LENGTH - 1] = "";
        if (strncmp(json, "\\U", 2) == 0)
            memcpy(digits, json + 2, strnlen(json + 2, sizeof digits - 1));
        int code = (int)g_ascii_strtoll(digits, NULL, 16) - 0x10000;
        if (code >= 0 && strlen(digits) == sizeof digits - 1) {
            g_string_append_printf(out, "\\u%04x\\u%04x", HIGH_SURROGATES + (code >> HALF_BITS),
                                   LOW_SURROGATES + code % (1 << HALF_BITS));
            json += JOINED_LENGTH;
        } else if (*json == '\\') {
            json += copy_escape(json, out);
        } else {
            g_string_append_c(out, *json++);
        }
    }
    return g_string_free(out, FALSE);
}
