// Numbers as text for people. Results come back by value, to be used in place: `bg_count(n).s`.
#pragma once

#include <stdbool.h>

typedef struct {
    char s[96];
} bg_word;

// A unit is a pattern in which # stands for the number and $ for the currency: "$#/GPU-hour",
// "# months". Under "#%" the number is shown times 100.
#define BG_PLAIN "#"
#define BG_MONEY "$#"
#define BG_PERCENT "#%"

bool bg_unit_is_percent(const char *unit);

// To three significant digits: "$1.08M", "75%", "2.41 months".
bg_word bg_amount(double value, const char *unit, const char *currency);

// A result: the same, with its trailing zeros ("$4.50M") and no digit finer than the standard
// error `se` supports.
bg_word bg_estimate_text(double value, double se, const char *unit, const char *currency);

// With every digit that `se` supports, or else up to seven: "$1,478,900", "$12.15753".
bg_word bg_in_full(double value, double se, const char *unit, const char *currency);

// To a fixed number of decimals, with thousands marked: "$5,119,775".
bg_word bg_fixed(double value, int decimals, const char *unit, const char *currency);

static inline bg_word bg_count(double value) {
    return bg_fixed(value, 0, BG_PLAIN, "");
}

static inline bg_word bg_plain(double value) {
    return bg_amount(value, BG_PLAIN, "");
}

static inline bg_word bg_percent(double value) {
    return bg_amount(value, BG_PERCENT, "");
}

// The shortest text that reads back as the same double.
bg_word bg_exact(double value);

// "45 s", "12 min", "3 h 20 min".
bg_word bg_duration(double seconds);
