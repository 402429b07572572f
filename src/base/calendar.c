#include "base/calendar.h"

#include <glib.h>
#include <string.h>

static const char *const MONTHS[] = {"January",   "February", "March",    "April",
                                     "May",       "June",     "July",     "August",
                                     "September", "October",  "November", "December"};

typedef struct {
    int value;
    size_t digits; // 0 for a month's name
} part;

static int month_named(const char *text, size_t length) {
    for (int month = 0; length >= 3 && month < 12; month++)
        if (g_ascii_strncasecmp(text, MONTHS[month], length) == 0)
            return month + 1;
    return 0;
}

static bool take_part(const char **at, part *out) {
    size_t length = strspn(*at, "0123456789");
    if (length > 4)
        return false;
    *out = (part){(int)g_ascii_strtoll(*at, NULL, 10), length};
    if (out->digits == 0) {
        while (g_ascii_isalpha((*at)[length]))
            length++;
        out->value = month_named(*at, length);
    }
    *at += length;
    return out->value > 0;
}

static bool read_time(const char *text, double *seconds) {
    char *end = NULL;
    *seconds = 0;
    text += strspn(text, "T ,");
    if (!*text)
        return true;
    double hours = (double)g_ascii_strtoll(text, &end, 10);
    if (end == text || *end != ':' || !g_ascii_isdigit(end[1]) || hours < 0)
        return false;
    *seconds = 60 * (double)g_ascii_strtoll(end + 1, &end, 10);
    if (*end == ':')
        *seconds += g_ascii_strtod(end + 1, &end);
    end += strspn(end, " ");
    bool afternoon = g_ascii_strcasecmp(end, "PM") == 0;
    bool of_twelve = afternoon || g_ascii_strcasecmp(end, "AM") == 0;
    bool in_range = *seconds >= 0 && *seconds <= 3600 && (!of_twelve || hours <= 12);
    if (of_twelve)
        hours = (hours == 12 ? 0 : hours) + (afternoon ? 12 : 0);
    *seconds += 3600 * hours;
    return in_range && *seconds <= 24 * 3600;
}

static bg_date_status arrange(const part *parts, int count, bg_date_order order, bg_date *date) {
    if (count == 3 && (parts[2].digits == 0 || parts[0].digits + parts[1].digits == 0))
        return BG_DATE_INVALID;
    if (parts[0].digits == 4) {
        *date = (bg_date){parts[0].value, parts[1].value, count == 3 ? parts[2].value : 0};
        return BG_DATE_OK;
    }
    if (parts[count - 1].digits != 4)
        return BG_DATE_INVALID;
    if (count == 2) {
        *date = (bg_date){parts[1].value, parts[0].value, 0};
        return BG_DATE_OK;
    }
    int first = parts[0].value, second = parts[1].value;
    if (parts[0].digits == 0 || parts[1].digits == 0)
        order = parts[0].digits == 0 ? BG_MONTH_FIRST : BG_DAY_FIRST;
    else if (order == BG_DATES_UNKNOWN && first <= 12 && second <= 12 && first != second)
        return BG_DATE_AMBIGUOUS;
    else if (order == BG_DATES_UNKNOWN)
        order = first > 12 ? BG_DAY_FIRST : BG_MONTH_FIRST;
    *date = order == BG_DAY_FIRST ? (bg_date){parts[2].value, second, first}
                                  : (bg_date){parts[2].value, first, second};
    return BG_DATE_OK;
}

bg_date_status bg_date_parse(const char *text, bg_date_order order, bg_date *date,
                             double *seconds) {
    part parts[3];
    int count = 0;
    for (text += strspn(text, " "); text[strspn(text, " ")] && count < 3; count++) {
        text += count > 0 ? strspn(text, "-/., ") : 0;
        if (!take_part(&text, &parts[count]))
            return BG_DATE_INVALID;
    }
    double time_of_day = 0;
    if (count < 2 || !read_time(text, &time_of_day))
        return BG_DATE_INVALID;
    if (seconds)
        *seconds = time_of_day;
    bg_date_status status = arrange(parts, count, order, date);
    if (status != BG_DATE_OK)
        return status;
    bool valid = date->month <= 12 && date->day <= 31 &&
                 g_date_valid_dmy((GDateDay)MAX(date->day, 1), (GDateMonth)date->month,
                                  (GDateYear)date->year);
    return valid ? BG_DATE_OK : BG_DATE_INVALID;
}

int bg_month_of_year(const char *text) {
    part month;
    return take_part(&text, &month) && !*text && month.value <= 12 ? month.value : 0;
}

int bg_date_month_number(bg_date date) {
    return 12 * date.year + date.month - 1;
}

int bg_date_day_number(bg_date date) {
    GDate day;
    g_date_clear(&day, 1);
    g_date_set_dmy(&day, (GDateDay)MAX(date.day, 1), (GDateMonth)date.month, (GDateYear)date.year);
    return (int)g_date_get_julian(&day);
}

bg_date bg_date_of_month_number(int number) {
    return (bg_date){number / 12, number % 12 + 1, 0};
}

bg_word bg_month_name(int month_number) {
    bg_word word;
    g_snprintf(word.s, sizeof word.s, "%.3s %d", MONTHS[month_number % 12], month_number / 12);
    return word;
}
