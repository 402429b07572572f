#include "base/text.h"

#include <stdint.h>
#include <string.h>

enum { LONGEST_GUESSED_WORD = 64, MOST_CANDIDATES_LISTED = 40 };

static const char *encoding_of(const char *bytes, size_t size) {
    if (size >= 2 && (!memcmp(bytes, "\xFF\xFE", 2) || !memcmp(bytes, "\xFE\xFF", 2)))
        return "UTF-16";
    if (size >= 2 && bytes[0] && !bytes[1])
        return "UTF-16LE";
    if (size >= 2 && !bytes[0] && bytes[1])
        return "UTF-16BE";
    return g_utf8_validate_len(bytes, size, NULL) ? "UTF-8" : "WINDOWS-1252";
}

char *bg_decode(const char *bytes, size_t size) {
    gsize length = 0;
    g_autofree char *text =
        g_convert(bytes, (gssize)size, "UTF-8", encoding_of(bytes, size), NULL, &length, NULL);
    if (!text || strlen(text) != length)
        return NULL;
    GString *out = g_string_sized_new(length);
    for (const char *at = text + (g_str_has_prefix(text, "\uFEFF") ? 3 : 0); *at; at++) {
        if (*at != '\r')
            g_string_append_c(out, *at);
        else if (at[1] != '\n')
            g_string_append_c(out, '\n');
    }
    return g_string_free(out, FALSE);
}

char *bg_printable(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *out = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        GUnicodeType type = g_unichar_type(character);
        bool breaks = type == G_UNICODE_CONTROL || type == G_UNICODE_LINE_SEPARATOR ||
                      type == G_UNICODE_PARAGRAPH_SEPARATOR;
        g_string_append_unichar(out, breaks ? ' ' : character);
    }
    return g_string_free(out, FALSE);
}

size_t bg_text_width(const char *text) {
    size_t width = 0;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (!g_unichar_iszerowidth(character))
            width += g_unichar_iswide(character) ? 2 : 1;
    }
    return width;
}

static int folded(char character) {
    return character == '-' || character == ' ' ? '_' : g_ascii_tolower(character);
}

bool bg_same_word(const char *a, const char *b) {
    while (*a && folded(*a) == folded(*b)) {
        a++;
        b++;
    }
    return !*a && !*b;
}

// Edits between two words, a swap of neighbours counting as one.
static size_t edit_distance(const char *a, const char *b) {
    size_t rows = strlen(a), columns = strlen(b);
    if (rows > LONGEST_GUESSED_WORD || columns > LONGEST_GUESSED_WORD)
        return SIZE_MAX;
    size_t edits[LONGEST_GUESSED_WORD + 1][LONGEST_GUESSED_WORD + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                edits[i][j] = i + j;
                continue;
            }
            size_t best = edits[i - 1][j - 1] + (folded(a[i - 1]) != folded(b[j - 1]));
            best = MIN(best, MIN(edits[i - 1][j], edits[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, edits[i - 2][j - 2] + 1);
            edits[i][j] = best;
        }
    }
    return edits[rows][columns];
}

bg_guess bg_guess_start(const char *written) {
    // More edits than a third of the word make another word.
    return (bg_guess){written, NULL, strlen(written) / 3 + 2, g_string_new(NULL), 0};
}

void bg_guess_offer(bg_guess *guess, const char *candidate) {
    size_t distance = edit_distance(guess->written, candidate);
    if (strlen(guess->written) > 3 && strstr(candidate, guess->written))
        distance = MIN(distance, 2);
    if (distance < guess->distance) {
        guess->distance = distance;
        guess->best = candidate;
    }
    if (++guess->count <= MOST_CANDIDATES_LISTED)
        g_string_append_printf(guess->all, "%s%s", guess->count > 1 ? ", " : "", candidate);
}

char *bg_guess_hint(bg_guess *guess) {
    g_autofree char *all = g_string_free(guess->all, FALSE);
    if (guess->best)
        return g_strdup_printf("Did you mean '%s'?", guess->best);
    if (guess->count == 0)
        return g_strdup("There are none to choose from.");
    return g_strdup_printf("Choose from: %s%s", all,
                           guess->count > MOST_CANDIDATES_LISTED ? " and others." : ".");
}

char *bg_join_words(const GPtrArray *words, const char *conjunction) {
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < words->len; i++) {
        if (i > 0 && i + 1 == words->len)
            g_string_append_printf(out, " %s ", conjunction);
        else if (i > 0)
            g_string_append(out, ", ");
        g_string_append(out, words->pdata[i]);
    }
    return g_string_free(out, FALSE);
}
