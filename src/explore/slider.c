#include "explore/slider.h"

#include <glib.h>
#include <math.h>
#include <string.h>

enum { MOST_STEPS = 200 };

typedef struct {
    double size;
    const char *suffix;
} multiple;

static multiple multiple_for(const bg_field *field, double number) {
    static const multiple large[] = {{1e12, "T"}, {1e9, "B"}, {1e6, "M"}, {1e3, "k"}};
    if (bg_unit_is_percent(field->unit))
        return (multiple){0.01, "%"};
    for (size_t i = 0; i < G_N_ELEMENTS(large) && !field->in_billions; i++)
        if (fabs(number) >= large[i].size)
            return large[i];
    return (multiple){1, ""};
}

static bg_word rounded(double number, const char *format) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return bg_exact(g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, format, number), NULL));
}

bg_word bg_as_typed(const bg_field *field, double number) {
    const multiple unit = multiple_for(field, number);
    bg_word text = rounded(number / unit.size, "%.3g");
    g_strlcat(text.s, unit.suffix, sizeof text.s);
    return text;
}

static double size_of(bg_ends ends) {
    return fmax(fabs(ends.low), fabs(ends.high));
}

static bg_ends scale_around(const bg_field *field, bg_ends ends, int horizon) {
    double reach = 2 * size_of(ends);
    if (g_str_equal(field->unit, BG_PERCENT))
        reach = fmax(reach, field->max <= 1 || reach == 0 ? 1 : 0.2);
    else if (bg_unit_is_percent(field->unit) && (field->min < 0 || reach == 0))
        reach = fmax(reach, 0.5);
    else if (g_str_equal(field->unit, "month #") || (strstr(field->unit, "# months") && reach == 0))
        reach = fmax(horizon, size_of(ends));
    else if (g_str_equal(field->unit, "# nodes"))
        reach = fmax(reach, 8);
    return (bg_ends){fmax(field->min, -reach), fmin(field->max, reach)};
}

static double step_for(const bg_field *field, bg_ends scale, bg_ends now) {
    static const double leads[] = {1, 5, 10};
    const double least = (scale.high - scale.low) / MOST_STEPS,
                 power = pow(10, floor(log10(least)));
    size_t lead = 0;
    while (lead < 2 && leads[lead] * power < least * (1 - BG_LEAST_POSITIVE))
        lead++;
    const bool counts = g_str_equal(field->unit, "# nodes") || strstr(field->unit, "# months") ||
                        g_str_equal(field->unit, "month #");
    const double step = leads[lead] * power;
    if (field->whole || (counts && now.low == now.high && now.low == round(now.low)))
        return fmax(1, step);
    return bg_unit_is_percent(field->unit) && scale.high >= 0.5 ? fmax(0.01, step) : step;
}

json_t *bg_slider_json(const bg_field *field, bg_ends usual, bg_ends now, int horizon) {
    bg_ends scale = scale_around(field, usual, horizon);
    if (now.low < scale.low || now.high > scale.high)
        scale = scale_around(field, now, horizon);
    if (!(scale.high - scale.low > BG_LEAST_POSITIVE))
        return NULL;
    const double step = step_for(field, scale, now);
    const multiple unit = multiple_for(field, scale.high / 2);
    const double marks[] = {ceil(scale.low / step) * step, round(scale.high / step) * step, step,
                            now.low, now.high};
    enum { THUMBS = 3 };
    const bool is_range = now.high > now.low;
    bg_word texts[G_N_ELEMENTS(marks)];
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        texts[i] = rounded(marks[i] / unit.size + 0.0, i >= THUMBS && is_range ? "%.3g" : "%.6g");
    return json_pack("{ss ss ss ss s[ss*]}", "min", texts[0].s, "max", texts[1].s, "step",
                     texts[2].s, "suffix", unit.suffix, "thumbs", texts[THUMBS].s,
                     is_range ? texts[THUMBS + 1].s : NULL);
}
