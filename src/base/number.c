#include "base/number.h"

#include <glib.h>
#include <math.h>
#include <string.h>

static const char NOT_A_NUMBER[] = "is not a number. Write it like 40000, 40k, 2.99 or 8%";
static const char BAD_GROUPS[] =
    "could be read two ways. Write decimals with a point (2.99) and thousands in threes (40,000)";

static const char *const SPACES[] = {" ", "\t", "\n", "\u00A0", "\u202F", "\u2009", NULL};
static const char *const MINUSES[] = {"-",      "\u2212", "\u2010", "\u2011",
                                      "\u2012", "\u2013", "\u2014", NULL};
static const char *const CURRENCIES[] = {"$", "€", "£", "¥", "₹", NULL};
static const char *const GROUPERS[] = {",",      "_",      "'",      "\u2019", " ",
                                       "\u00A0", "\u202F", "\u2009", NULL};

static const char *take(const char **at, const char *const *choices) {
    for (; *choices; choices++) {
        if (g_str_has_prefix(*at, *choices)) {
            *at += strlen(*choices);
            return *choices;
        }
    }
    return NULL;
}

static void skip_spaces(const char **at) {
    while (take(at, SPACES))
        ;
}

static size_t take_digits(const char **at, GString *digits) {
    size_t count = strspn(*at, "0123456789");
    g_string_append_len(digits, *at, (gssize)count);
    *at += count;
    return count;
}

// Thousands must come in threes, so that a decimal comma is never taken for one.
static bool take_whole_part(const char **at, GString *digits) {
    bool leading_zero = **at == '0';
    size_t first = take_digits(at, digits);
    for (const char *next = *at; take(&next, GROUPERS) && g_ascii_isdigit(*next); *at = next)
        if (first == 0 || first > 3 || leading_zero || take_digits(&next, digits) != 3)
            return false;
    return true;
}

static int take_exponent(const char **at) {
    if (g_ascii_tolower(**at) != 'e')
        return 0;
    const char *digits = *at + 1 + ((*at)[1] == '-' || (*at)[1] == '+');
    if (!g_ascii_isdigit(*digits))
        return 0;
    char *end = NULL;
    gint64 exponent = g_ascii_strtoll(*at + 1, &end, 10);
    *at = end;
    return (int)CLAMP(exponent, -INT_MAX / 4, INT_MAX / 4);
}

static int take_magnitude(const char **at) {
    // A small m is left out: it could be millions or months.
    static const char *const suffixes[][4] = {{"k", "K"}, {"M"}, {"bn", "B", "b"}, {"T"}};
    for (int i = 0; i < (int)G_N_ELEMENTS(suffixes); i++)
        if (take(at, suffixes[i]))
            return 3 * (i + 1);
    return 0;
}

const char *bg_number_parse(const char *text, bg_number *number) {
    *number = (bg_number){0};
    skip_spaces(&text);
    bool negative = take(&text, MINUSES) != NULL;
    text += !negative && *text == '+';
    skip_spaces(&text);
    number->currency = take(&text, CURRENCIES);
    if (number->currency) {
        skip_spaces(&text);
        negative = negative || take(&text, MINUSES);
    }

    g_autoptr(GString) digits = g_string_new(NULL);
    if (!take_whole_part(&text, digits))
        return BAD_GROUPS;
    int exponent = 0;
    if (*text == '.') {
        text++;
        exponent -= (int)take_digits(&text, digits);
        if ((*text == ',' || *text == '.') && g_ascii_isdigit(text[1]))
            return BAD_GROUPS;
    }
    if (digits->len == 0)
        return NOT_A_NUMBER;
    exponent += take_exponent(&text);

    skip_spaces(&text);
    number->percent = *text == '%';
    text += number->percent;
    number->magnitude = number->percent ? 0 : take_magnitude(&text);
    skip_spaces(&text);
    if (!number->currency)
        number->currency = take(&text, CURRENCIES);
    skip_spaces(&text);
    if (strcmp(text, "m") == 0)
        return "is not a number. Write M for millions, and leave out any unit";
    if (*text || (number->percent && number->currency))
        return NOT_A_NUMBER;

    // Scaling in the text rounds once, so 8.1% and 0.081 are the same double.
    g_string_append_printf(digits, "e%d", exponent + number->magnitude - 2 * number->percent);
    double value = g_ascii_strtod(digits->str, NULL);
    number->value = negative && value != 0 ? -value : value;
    return isfinite(value) ? NULL : "is too large";
}
