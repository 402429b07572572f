#include "base/text.h"

#include <stdint.h>
#include <string.h>

enum { LONGEST_GUESSED_WORD = 64, MOST_CANDIDATES_LISTED = 40 };

// NULL for bytes that are not UTF-16.
static const char *wide_encoding_of(const char *bytes, size_t size) {
    if (size < 2)
        return NULL;
    if (!memcmp(bytes, "\xFF\xFE", 2) || !memcmp(bytes, "\xFE\xFF", 2))
        return "UTF-16";
    if (bytes[0] && !bytes[1])
        return "UTF-16LE";
    return !bytes[0] && bytes[1] ? "UTF-16BE" : NULL;
}

static bool append_converted(GString *out, const char *bytes, size_t size, const char *encoding) {
    gsize length = 0;
    g_autofree char *text = g_convert(bytes, (gssize)size, "UTF-8", encoding, NULL, &length, NULL);
    if (text)
        g_string_append_len(out, text, (gssize)length);
    return text != NULL;
}

// Line by line, since a file in UTF-8 may have had a line pasted in from Windows.
static bool append_narrow(GString *out, const char *bytes, size_t size) {
    for (const char *end = bytes + size; bytes < end;) {
        const char *line_end = memchr(bytes, '\n', (size_t)(end - bytes));
        size_t length = (size_t)((line_end ? line_end + 1 : end) - bytes);
        if (g_utf8_validate_len(bytes, length, NULL))
            g_string_append_len(out, bytes, (gssize)length);
        else if (!append_converted(out, bytes, length, "WINDOWS-1252"))
            return false;
        bytes += length;
    }
    return true;
}

char *bg_decode(const char *bytes, size_t size) {
    static const char mark[] = "\uFEFF";
    const char *wide = wide_encoding_of(bytes, size);
    size_t skipped = size >= strlen(mark) && !memcmp(bytes, mark, strlen(mark)) ? strlen(mark) : 0;
    g_autoptr(GString) text = g_string_sized_new(size);
    bool decoded = wide ? append_converted(text, bytes, size, wide)
                        : append_narrow(text, bytes + skipped, size - skipped);
    if (!decoded || strlen(text->str) != text->len)
        return NULL;
    GString *out = g_string_sized_new(text->len);
    for (const char *at = text->str; *at; at++) {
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
    if (character >= 'A' && character <= 'Z')
        return character - 'A' + 'a';
    return character == '-' || character == ' ' ? '_' : (unsigned char)character;
}

// What is left of `text` after `word`, or NULL if it does not start with it.
static const char *after_word(const char *text, const char *word) {
    while (*word && folded(*text) == folded(*word)) {
        text++;
        word++;
    }
    return *word ? NULL : text;
}

bool bg_same_word(const char *a, const char *b) {
    const char *rest = after_word(a, b);
    return rest && !*rest;
}

bool bg_starts_with_word(const char *text, const char *word) {
    return after_word(text, word) != NULL;
}

static guint hash_of_word(const void *word) {
    guint hash = 0;
    for (const char *at = word; *at; at++)
        hash = 33 * hash + (guint)folded(*at);
    return hash;
}

static gboolean words_are_equal(const void *a, const void *b) {
    return bg_same_word(a, b);
}

GHashTable *bg_word_table(void) {
    return g_hash_table_new(hash_of_word, words_are_equal);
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
