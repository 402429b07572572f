#include "history/slurm.h"

#include "history/readers.h"

#include <string.h>

// The share of a GPU that a type such as h100_3g.40gb stands for: 1 unless it is a MIG slice, and
// NaN for a slice of unknown size.
static double share_of(const char *type) {
    static GRegex *pattern;
    if (g_once_init_enter(&pattern))
        g_once_init_leave(&pattern,
                          g_regex_new("(?<![a-z0-9])([1-7])g(?:[._-]?(\\d+)(?:gb?)?)?(?![a-z0-9])",
                                      G_REGEX_CASELESS, 0, NULL));
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, type, 0, &match))
        return strstr(type, "mig") ? NAN : 1;
    g_autofree char *size = g_match_info_fetch(match, 1), *memory = g_match_info_fetch(match, 2);
    double slices = g_ascii_strtod(size, NULL),
           each = memory ? g_ascii_strtod(memory, NULL) / slices : 0;
    // The A30 and the RTX PRO 6000 have four slices, of 6 and 24 GB. Other GPUs have seven.
    bool of_four = strstr(type, "a30") || strstr(type, "rtx") || strstr(type, "6000") ||
                   each == 6 || (each == 24 && slices > 1);
    return fmin(1, slices / (of_four ? 4 : 7));
}

// What follows the name in `gres/NAME=` or `gres/NAME:TYPE=`; NULL for another resource.
static const char *after_name(const char *entry, const char *name) {
    size_t length = strlen(name);
    return strncmp(entry, name, length) == 0 && strchr("=:", entry[length]) ? entry + length : NULL;
}

bg_tres bg_tres_parse(const char *list) {
    enum { UNTYPED, TYPED };
    g_autofree char *lower = g_ascii_strdown(list, -1);
    g_auto(GStrv) entries = g_strsplit(lower, ",", -1);
    double devices[2] = {0}, shards[2] = {0}, less = 0;
    bg_tres tres = {0};
    for (char **entry = entries; *entry; entry++) {
        char *equals = strchr(g_strstrip(*entry), '=');
        const char *gpu = after_name(*entry, "gres/gpu"), *shard = after_name(*entry, "gres/shard"),
                   *type = gpu     ? gpu
                           : shard ? shard
                                   : after_name(*entry, "gres/mps");
        guint64 count = 0;
        if (!equals ||
            (type && !g_ascii_string_to_unsigned(equals + 1, 10, 0, G_MAXINT, &count, NULL)))
            return (bg_tres){.gpus = NAN};
        if (!type)
            continue;
        bool typed = *type == ':';
        (gpu ? devices : shards)[typed] += (double)count;
        *equals = '\0';
        double share = gpu && typed ? share_of(type) : 1;
        tres.unsized |= isnan(share) != 0;
        tres.sliced |= share < 1;
        less += share < 1 ? (double)count * (1 - share) : 0;
    }
    tres.gpus = fmax(devices[UNTYPED], devices[TYPED]) - less;
    tres.shards = tres.gpus > 0 ? 0 : fmax(shards[UNTYPED], shards[TYPED]);
    return tres;
}

double bg_slurm_hours(const char *text) {
    if (!g_ascii_isdigit(*text))
        return NAN;
    char *end = NULL;
    double first = (double)g_ascii_strtoll(text, &end, 10), days = 0, seconds = first;
    if (*end == '-') {
        days = first;
        seconds = (double)g_ascii_strtoll(end + 1, &end, 10);
    }
    int parts = 1;
    for (; *end == ':'; parts++)
        seconds = 60 * seconds + (double)g_ascii_strtoll(end + 1, &end, 10);
    return *end || parts < 2 || parts > 3 || seconds < 0
               ? NAN
               : BG_HOURS_PER_DAY * days + seconds / BG_SECONDS_PER_HOUR;
}
