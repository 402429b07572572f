// `A to B`: a range that holds nine outcomes in ten.

#include "scenario/distribution/statement.h"

static const char *find_to(const char *text) {
    for (; *text; text++)
        if (g_ascii_strncasecmp(text, " to ", 4) == 0)
            return text;
    return NULL;
}

bg_dist *bg_read_interval(statement *s) {
    const char *text = s->node->text, *to = find_to(text);
    g_autofree char *first = g_strndup(text, (size_t)(to - text));
    const bg_node ends[2] = {{.text = first, .place = s->node->place},
                             {.text = to + 4, .place = s->node->place}};
    bg_point low = {0.05, 0}, high = {0.95, 0};
    if (bg_suffix_left_off(first, to + 4, s->field))
        return refuse(s,
                      "'%s' could be read two ways. Put the suffix on both numbers, as in 250k to "
                      "320k or 1%% to 5%%.",
                      text);
    if (!bg_read_number(s->reader, &ends[0], s->path, s->field, &low.value) ||
        !bg_read_number(s->reader, &ends[1], s->path, s->field, &high.value))
        return NULL;
    if (low.value >= high.value)
        return refuse(s, "in '%s', the first number must be the lower.", text);
    // No beta has a percentile on its very edge, so 0% or 100% makes a normal, which is then cut.
    bool share = s->field->min >= 0 && s->field->max <= 1;
    bg_family family = share && low.value > 0 && high.value < 1 ? BG_BETA
                       : !share && low.value > 0                ? BG_LOGNORMAL
                                                                : BG_NORMAL;
    bg_dist *dist = bg_dist_from_percentiles(family, low, high, 0, 1);
    s->stated->provenance.family = family == BG_BETA        ? "beta"
                                   : family == BG_LOGNORMAL ? "lognormal"
                                                            : "normal";
    return dist ? dist
                : refuse(s,
                         "'%s' is too narrow or too lopsided for a %s. Write a plain number, or a "
                         "uniform.",
                         text, s->stated->provenance.family);
}

bool bg_is_distribution(const bg_node *node) {
    return node->type == BG_MAP || (node->type == BG_SCALAR && find_to(node->text));
}
