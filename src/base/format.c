#include "base/format.h"

#include <glib.h>
#include <math.h>
#include <string.h>

enum { SIGNIFICANT_DIGITS = 3 };
// From here up, numbers are written with an exponent.
static const double EXTREME = 1e18;

bool bg_unit_is_percent(const char *unit) {
    return strstr(unit, "#%") != NULL;
}

static bg_word word_of(const char *text) {
    bg_word word;
    g_strlcpy(word.s, text, sizeof word.s);
    return word;
}

static bg_word not_finite(double value) {
    if (isnan(value))
        return word_of("undefined");
    return word_of(value > 0 ? "infinite" : "-infinite");
}

// Trailing zeros are dropped, down to `kept` decimals.
static bg_word digits_of(double magnitude, int decimals, int kept) {
    char format[16], plain[64];
    bool extreme = magnitude >= EXTREME || decimals > 12;
    g_snprintf(format, sizeof format, extreme ? "%%.3g" : "%%.%df", MAX(decimals, kept));
    g_ascii_formatd(plain, sizeof plain, format, magnitude);
    size_t length = strlen(plain), whole = strspn(plain, "0123456789");
    size_t shortest = whole + (kept > 0 ? 1 + (size_t)kept : 0);
    while (!extreme && length > shortest && strchr("0.", plain[length - 1]))
        length--;
    bg_word word = {{0}};
    for (size_t i = 0, out = 0; i < length; i++) {
        if (i > 0 && i < whole && (whole - i) % 3 == 0)
            word.s[out++] = ',';
        word.s[out++] = plain[i];
    }
    return word;
}

static bg_word in_unit(bool negative, const char *digits, const char *suffix, const char *unit,
                       const char *currency) {
    g_autoptr(GString) out = g_string_new(negative && strpbrk(digits, "123456789") ? "-" : "");
    for (; *unit; unit++) {
        if (*unit == '#')
            g_string_append_printf(out, "%s%s", digits, suffix);
        else if (*unit == '$')
            g_string_append(out, currency);
        else
            g_string_append_c(out, *unit);
    }
    for (const char *const *one =
             (const char *[]){"1 months", "1 nodes", "1 days", "1 hours", NULL};
         *one; one++)
        if (strcmp(out->str, *one) == 0)
            g_string_truncate(out, out->len - 1);
    return word_of(out->str);
}

static int decade_of(double magnitude) {
    return magnitude > 0 ? (int)floor(log10(fmin(magnitude, DBL_MAX))) : 0;
}

// The power of ten of the last digit worth showing.
static int last_place_of(double magnitude, double se, const char *unit, int digits) {
    int last_place = decade_of(magnitude) - digits + 1;
    // A share just short of the whole must not pass for it, unless the gap is only rounding.
    double gap = 100 - magnitude;
    if (bg_unit_is_percent(unit) && gap > 1e-9 && gap < 0.06)
        last_place = MIN(last_place, decade_of(gap));
    // A price that shows cents must have the right ones.
    if (strchr(unit, '$') && magnitude < 100)
        last_place = MIN(last_place, -2);
    // The last digit shown is the first one of the 95% margin.
    return se > 0 && isfinite(se) ? MAX(last_place, decade_of(2 * se)) : last_place;
}

// A price of a few dollars shows its cents even if there are none.
static bool has_cents(double magnitude, int decimals) {
    return decimals > 0 && (magnitude < 10 || fabs(magnitude - round(magnitude)) > 1e-9);
}

static bg_word rounded(double value, double se, const char *unit, const char *currency,
                       bool keeps_zeros) {
    if (!isfinite(value))
        return not_finite(value);
    double scale = bg_unit_is_percent(unit) ? 100 : 1, exact = fabs(value) * scale;
    int last_place = last_place_of(exact, se * scale, unit, SIGNIFICANT_DIGITS);
    double step = pow(10, last_place);
    double magnitude = exact < EXTREME && step > 0 ? round(exact / step) * step : exact;
    // Rounding up to a power of ten must not gain a digit.
    if (decade_of(magnitude) > decade_of(exact))
        last_place = MAX(last_place, last_place_of(magnitude, 0, unit, SIGNIFICANT_DIGITS));

    static const char *const suffixes[] = {"", "k", "M", "B", "T"};
    bool money = strchr(unit, '$') != NULL;
    bool abbreviated = magnitude >= (money ? 1e4 : 1e6) && magnitude < EXTREME;
    int thousands = abbreviated ? MIN(decade_of(magnitude) / 3, 4) : 0;
    int decimals = magnitude == 0 ? 0 : MAX(3 * thousands - last_place, 0);
    bool counts = !money && fabs(exact - round(exact)) < 1e-9;
    int kept = keeps_zeros && !counts ? decimals : 0;
    if (money && magnitude < 100 && (kept > 0 || has_cents(magnitude, decimals)))
        kept = 2;
    bg_word digits = digits_of(magnitude / pow(1000, thousands), decimals, kept);
    return in_unit(value < 0, digits.s, suffixes[thousands], unit, currency);
}

bg_word bg_estimate_text(double value, double se, const char *unit, const char *currency) {
    return rounded(value, se, unit, currency, true);
}

bg_word bg_amount(double value, const char *unit, const char *currency) {
    return rounded(value, 0, unit, currency, false);
}

bg_word bg_in_full(double value, double se, const char *unit, const char *currency) {
    enum { MOST_DIGITS = 7 };
    if (!isfinite(value))
        return not_finite(value);
    double scale = bg_unit_is_percent(unit) ? 100 : 1, magnitude = fabs(value) * scale;
    int last_place =
        last_place_of(magnitude, se * scale, unit, MAX(MOST_DIGITS, decade_of(magnitude) + 1));
    if (last_place > 0)
        magnitude = round(magnitude / pow(10, last_place)) * pow(10, last_place);
    int decimals = magnitude == 0 ? 0 : MAX(-last_place, 0);
    bool cents = strchr(unit, '$') && has_cents(magnitude, decimals);
    return in_unit(value < 0,
                   digits_of(magnitude, decimals,
                             cents    ? 2
                             : se > 0 ? decimals
                                      : 0)
                       .s,
                   "", unit, currency);
}

bg_word bg_fixed(double value, int decimals, const char *unit, const char *currency) {
    if (!isfinite(value))
        return not_finite(value);
    double magnitude = fabs(value) * (bg_unit_is_percent(unit) ? 100 : 1);
    return in_unit(value < 0, digits_of(magnitude, decimals, decimals).s, "", unit, currency);
}

bg_word bg_exact(double value) {
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    bg_word word;
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_ascii_strtod(g_ascii_formatd(word.s, sizeof word.s, formats[i], value), NULL) ==
            value)
            break;
    return word;
}

bg_word bg_duration(double seconds) {
    bg_word word;
    long minutes = lround(seconds / 60);
    if (seconds < 90)
        return bg_fixed(seconds, seconds < 10 ? 1 : 0, "# s", "");
    if (minutes < 90)
        g_snprintf(word.s, sizeof word.s, "%ld min", minutes);
    else
        g_snprintf(word.s, sizeof word.s, "%ld h %ld min", minutes / 60, minutes % 60);
    return word;
}
