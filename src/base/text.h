// Users' text: decoding it, comparing it and showing it. Returned strings are the caller's.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Bytes in UTF-8, UTF-16 or Windows-1252 as UTF-8 with plain line feeds. NULL if they are not text.
char *bg_decode(const char *bytes, size_t size);

// One line of valid UTF-8, with control characters turned into spaces.
char *bg_printable(const char *text);

// The columns that text takes in a terminal.
size_t bg_text_width(const char *text);

// Equal but for letter case and the choice of '-', '_' or ' '.
bool bg_same_word(const char *a, const char *b);
bool bg_starts_with_word(const char *text, const char *word);
// A table whose keys are compared in that way. It owns neither them nor its values.
GHashTable *bg_word_table(void);

// Finds what a misspelling most likely meant. Offer every candidate, then ask for the hint.
typedef struct {
    const char *written;
    const char *best;
    size_t distance;
    GString *all;
    size_t count;
} bg_guess;

bg_guess bg_guess_start(const char *written);
void bg_guess_offer(bg_guess *guess, const char *candidate);
// "Did you mean 'x'?", or else the candidates. Ends the guess.
char *bg_guess_hint(bg_guess *guess);

// "a", "a and b", "a, b and c".
char *bg_join_words(const GPtrArray *words, const char *conjunction);

static inline const char *bg_plural(double count) {
    return count == 1 ? "" : "s";
}
