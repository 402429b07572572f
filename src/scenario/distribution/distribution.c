// Reads a distribution as a user states it: checks its keys, and hands it to its form's builder.
#include "base/text.h"
#include "scenario/distribution/statement.h"

#include <stdlib.h>
#include <string.h>

static const char *const KEYS[NUMBER_KEYS] = {"min", "mode",  "max",  "mean",
                                              "sd",  "alpha", "beta", "base"};

#define FITTED_KEYS "mean sd pNN median min max"
#define FITTED_NEEDS "`mean` and `sd`, or two percentiles such as `p10` and `p90`"
static const form FORMS[] = {
    {"uniform", BG_UNIFORM, bg_build_bounded, "min max", "`min` and `max`"},
    {"loguniform", BG_LOGUNIFORM, bg_build_bounded, "min max", "`min` and `max`"},
    {"triangular", BG_TRIANGULAR, bg_build_bounded, "min mode max", "`min`, `mode` and `max`"},
    {"pert", BG_BETA, bg_build_bounded, "min mode max", "`min`, `mode` and `max`"},
    {"normal", BG_NORMAL, bg_build_unbounded, FITTED_KEYS, FITTED_NEEDS},
    {"lognormal", BG_LOGNORMAL, bg_build_unbounded, FITTED_KEYS, FITTED_NEEDS},
    {"gamma", BG_GAMMA, bg_build_unbounded, FITTED_KEYS, FITTED_NEEDS},
    {"weibull", BG_WEIBULL, bg_build_unbounded, FITTED_KEYS, FITTED_NEEDS},
    {"beta", BG_BETA, bg_build_beta, "alpha beta " FITTED_KEYS,
     "`alpha` and `beta`, " FITTED_NEEDS},
    {"metalog", BG_METALOG, bg_build_metalog, "pNN median min max",
     "three or more percentiles, such as `p10`, `p50` and `p90`"},
    {"discrete", BG_DISCRETE, bg_build_discrete, "values weights", "`values`"},
    {"empirical", BG_DISCRETE, bg_build_empirical, "values file column min max",
     "either `values`, or `file` and `column`"},
    {"mixture", BG_MIXTURE, bg_build_mixture, "of weights min max",
     "`of`, a list of distributions or numbers"},
};

// 0.1 for "p10"; NaN for a key that is no percentile.
static double level_of(const char *key) {
    if (bg_same_word(key, "median"))
        return 0.5;
    if (g_ascii_tolower(*key) != 'p' || !g_ascii_isdigit(key[1]))
        return NAN;
    char *end = NULL;
    double percent = g_ascii_strtod(key + 1, &end);
    return percent > 0 && percent < 100 && !*end ? percent / 100 : NAN;
}

static bool check_key(statement *s, const bg_node *entry) {
    g_autofree char *all = g_strconcat(s->form->keys, " dist base note source label", NULL);
    g_auto(GStrv) keys = g_strsplit(all, " ", -1);
    const char *key = isnan(level_of(entry->key)) ? entry->key : "pNN";
    for (char **known = keys; *known; known++)
        if (bg_same_word(*known, key) && !bg_same_word(entry->key, "pNN"))
            return true;

    bg_guess guess = bg_guess_start(entry->key);
    for (char **known = keys; *known; known++)
        bg_guess_offer(&guess, strcmp(*known, "pNN") == 0 ? "p90" : *known);
    g_autofree char *hint = bg_guess_hint(&guess);
    bg_refuse(s->reader->diag, entry->key_place, s->path, "a %s has no '%s': it needs %s. %s",
              s->form->name, entry->key, s->form->needs, hint);
    return false;
}

static bool read_parameter(statement *s, const bg_node *entry) {
    const char *path = bg_join_path(s->reader, s->path, entry->key);
    if (bg_node_get(s->node, entry->key) != entry)
        return refuse(s, "`%s` is given twice. Keep one.", entry->key);
    double level = level_of(entry->key);
    if (!isnan(level) && s->point_count == BG_METALOG_TERMS)
        return refuse(s, "%d percentiles are the most that can be given.", BG_METALOG_TERMS);
    if (!isnan(level)) {
        s->points[s->point_count].level = level;
        return bg_read_number(s->reader, entry, path, s->field, &s->points[s->point_count++].value);
    }
    for (int key = 0; key < NUMBER_KEYS; key++)
        if (bg_same_word(KEYS[key], entry->key))
            return bg_read_number(s->reader, entry, path,
                                  key == ALPHA_KEY || key == BETA_KEY ? &BG_ANY_NUMBER : s->field,
                                  &s->number[key]);
    bool is_text = bg_same_word(entry->key, "note") || bg_same_word(entry->key, "source") ||
                   bg_same_word(entry->key, "label");
    return !is_text || bg_expect_text(s->reader, entry, path);
}

static int by_level(const void *a, const void *b) {
    double gap = ((const bg_point *)a)->level - ((const bg_point *)b)->level;
    return (gap > 0) - (gap < 0);
}

static bool check_order(statement *s) {
    qsort(s->points, s->point_count, sizeof *s->points, by_level);
    for (size_t i = 1; i < s->point_count; i++) {
        bg_word lower = bg_plain(100 * s->points[i - 1].level),
                upper = bg_plain(100 * s->points[i].level);
        if (s->points[i].level == s->points[i - 1].level)
            return refuse(s, "p%s is given twice. Keep one.", lower.s);
        if (s->points[i].value <= s->points[i - 1].value)
            return refuse(
                s, "p%s must be below p%s: it is the value that %s%% of outcomes fall under.",
                lower.s, upper.s, lower.s);
    }
    if (s->number[MIN_KEY] >= s->number[MAX_KEY])
        return refuse(
            s, "`min` must be below `max`. For a value that is certain, write a plain number.");
    return true;
}

static bool is_amount(const bg_node *entry) {
    for (int key = 0; key < NUMBER_KEYS; key++)
        if (bg_same_word(KEYS[key], entry->key))
            return key != ALPHA_KEY && key != BETA_KEY;
    return !isnan(level_of(entry->key));
}

// {min: 230, max: 300k} is a valid distribution, but hardly the one meant.
static void warn_of_bare_amounts(const statement *s) {
    for (size_t i = 0; i < s->node->count && !bg_unit_is_percent(s->field->unit); i++) {
        const bg_node *bare = s->node->children[i];
        for (size_t j = 0; j < s->node->count && is_amount(bare); j++) {
            const bg_node *other = s->node->children[j];
            if (!is_amount(other) || strchr(other->text, '%') ||
                !bg_suffix_left_off(bare->text, other->text, s->field))
                continue;
            bg_warn(s->reader->diag, bare->place, s->path,
                    "`%s` is %s but `%s` is %s. If a suffix was left off, add it; if not, write "
                    "both in full.",
                    bare->key, bare->text, other->key, other->text);
            break;
        }
    }
}

// What was written, without its notes: "min 45%, mode 75%, max 92%".
static void describe(const bg_node *node, bool outermost, GString *out) {
    enum { MOST_ITEMS_SHOWN = 8 };
    if (node->type == BG_SCALAR || (node->type == BG_LIST && node->count > MOST_ITEMS_SHOWN)) {
        g_string_append(out, node->type == BG_SCALAR
                                 ? node->text
                                 : bg_fixed((double)node->count, 0, "(# of them)", "").s);
        return;
    }
    const char *separator = "";
    g_string_append(out, outermost ? "" : node->type == BG_LIST ? "[" : "(");
    for (size_t i = 0; i < node->count; i++) {
        const char *key = node->type == BG_MAP ? node->children[i]->key : "";
        bool is_family = bg_same_word(key, "dist");
        if (bg_same_word(key, "note") || bg_same_word(key, "source") ||
            bg_same_word(key, "label") || (is_family && outermost))
            continue;
        g_string_append_printf(out, "%s%s%s", separator, is_family ? "" : key,
                               *key && !is_family ? " " : "");
        describe(node->children[i], false, out);
        separator = ", ";
    }
    g_string_append(out, outermost ? "" : node->type == BG_LIST ? "]" : ")");
}

static bg_dist *read_map(statement *s) {
    const char *names[G_N_ELEMENTS(FORMS) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(FORMS); i++)
        names[i] = FORMS[i].name;
    const bg_node *family = bg_node_get(s->node, "dist");
    if (!family)
        return refuse(s, "%s Write, for example, `{dist: pert, min: 1, mode: 2, max: 4}`.",
                      bg_node_get(s->node, "use")
                          ? "`use` cannot be part of a mixture."
                          : "a distribution needs `dist`, `use` or `prior`.");
    int choice = bg_read_choice(s->reader, family, s->path, names);
    if (choice < 0)
        return NULL;
    s->form = &FORMS[choice];
    bool read = true;
    for (size_t i = 0; i < s->node->count; i++)
        read &= !bg_reader_gave_up(s->reader) && check_key(s, s->node->children[i]) &&
                read_parameter(s, s->node->children[i]);
    if (!read || !check_order(s))
        return NULL;
    warn_of_bare_amounts(s);
    const bg_node *note = bg_node_get(s->node, "note"), *source = bg_node_get(s->node, "source");
    s->stated->provenance = (bg_provenance){.family = s->form->name,
                                            .note = note ? note->text : NULL,
                                            .source = source ? source->text : NULL};
    s->stated->base_rule = has(s, BASE_KEY) ? BG_BASE_IS_GIVEN : BG_BASE_IS_MEDIAN;
    s->stated->base = s->number[BASE_KEY];
    return s->form->build(s);
}

bool bg_read_distribution(bg_reader *reader, const bg_node *node, const char *path,
                          const bg_field *field, bg_stated *stated) {
    *stated = (bg_stated){0};
    bg_provenance cited = {0};
    if (bg_node_get(node, "prior"))
        node = bg_expand_prior(reader, node, path, field, &cited);
    if (!node)
        return false;
    statement s = {.reader = reader, .node = node, .path = path, .field = field, .stated = stated};
    for (int key = 0; key < NUMBER_KEYS; key++)
        s.number[key] = NAN;
    stated->dist = node->type == BG_MAP ? read_map(&s) : bg_read_interval(&s);
    if (!stated->provenance.source)
        stated->provenance.source = cited.source;
    stated->provenance.weak |= cited.weak;
    GString *written = g_string_new(NULL);
    describe(node, true, written);
    stated->provenance.written = bg_pool_adopt(reader->pool, g_string_free(written, FALSE));
    return stated->dist != NULL;
}
