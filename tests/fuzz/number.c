// Numbers and dates as text.
#include "base/number.h"

#include "base/calendar.h"
#include "fuzz.h"

#include <math.h>
#include <string.h>

static void check_number(const char *text) {
    bg_number number;
    if (bg_number_parse(text, &number))
        return;
    g_assert_true(isfinite(number.value));
    // What the C library reads whole, it must read the same.
    char *end = NULL;
    double plain = g_ascii_strtod(text, &end);
    g_assert_true(*end || plain == number.value);

    char written[G_ASCII_DTOSTR_BUF_SIZE];
    bg_number again;
    g_assert_true(!bg_number_parse(g_ascii_dtostr(written, sizeof written, number.value), &again));
    g_assert_true(again.value == number.value);
}

static void check_date(const char *text, bg_date_order order) {
    bg_date date, unaided;
    double seconds = 0;
    if (bg_date_parse(text, order, &date, &seconds) != BG_DATE_OK)
        return;
    g_assert_true(seconds >= 0 && seconds <= 24 * 3600 && bg_date_day_number(date) > 0);
    g_assert_true(*bg_month_name(bg_date_month_number(date)).s);
    // A date that needs no stated order is the same in any order that allows it.
    if (bg_date_parse(text, BG_DATES_UNKNOWN, &unaided, NULL) == BG_DATE_OK)
        g_assert_true(bg_date_day_number(date) == bg_date_day_number(unaided));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = g_strndup((const char *)data, size);
    check_number(text);
    for (bg_date_order order = BG_DATES_UNKNOWN; order <= BG_MONTH_FIRST; order++)
        check_date(text, order);
    return 0;
}
