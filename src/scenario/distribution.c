// Reads a distribution as a user states it.
#include "base/number.h"
#include "base/text.h"
#include "sampling/elicit.h"
#include "scenario/reader.h"
#include "scenario/sheet.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MIN_KEY, MODE_KEY, MAX_KEY, MEAN_KEY, SD_KEY, ALPHA_KEY, BETA_KEY, BASE_KEY, NUMBER_KEYS };
static const char *const KEYS[NUMBER_KEYS] = {"min", "mode",  "max",  "mean",
                                              "sd",  "alpha", "beta", "base"};

typedef struct statement statement;

typedef struct {
    const char *name;
    bg_family family;
    bg_dist *(*build)(statement *s);
    const char *keys; // that it takes, between spaces; "pNN" for percentiles
    const char *needs;
} form;

struct statement {
    bg_reader *reader;
    const bg_node *node;
    const char *path;
    const bg_field *field;
    const form *form;
    bg_stated *stated;
    double number[NUMBER_KEYS]; // NaN if not given
    bg_point points[BG_METALOG_TERMS];
    size_t point_count;
};

#define refuse(s, ...)                                                                             \
    (bg_refuse((s)->reader->diag, (s)->node->place, (s)->path, __VA_ARGS__), NULL)

static bg_dist *refuse_incomplete(const statement *s) {
    return refuse(s, "a %s needs %s.", s->form->name, s->form->needs);
}

static bool has(const statement *s, int key) {
    return !isnan(s->number[key]);
}

static double number_or(const statement *s, int key, double otherwise) {
    return has(s, key) ? s->number[key] : otherwise;
}

static bg_dist *build_bounded(statement *s) {
    double min = s->number[MIN_KEY], mode = s->number[MODE_KEY], max = s->number[MAX_KEY];
    bg_family family = s->form->family;
    bool peaked = family == BG_TRIANGULAR || family == BG_BETA;
    if (isnan(min) || isnan(max) || (peaked && isnan(mode)))
        return refuse_incomplete(s);
    if (mode < min || mode > max)
        return refuse(s, "`mode` must lie between `min` and `max`.");
    if (family == BG_LOGUNIFORM && min <= 0)
        return refuse(s, "a loguniform's `min` must be above 0. Use a uniform to reach 0.");
    if (peaked && !has(s, BASE_KEY)) {
        s->stated->base_rule = BG_BASE_IS_MODE;
        s->stated->base = mode;
    }
    return family == BG_BETA ? bg_dist_pert(min, mode, max)
                             : bg_dist_create(family, (double[]){min, max, mode}, 3);
}

static bg_dist *build_fitted(statement *s, double min, double max) {
    bg_family family = s->form->family;
    bool moments = has(s, MEAN_KEY) && has(s, SD_KEY),
         shapes = has(s, ALPHA_KEY) && has(s, BETA_KEY);
    size_t given =
        s->point_count + has(s, MEAN_KEY) + has(s, SD_KEY) + has(s, ALPHA_KEY) + has(s, BETA_KEY);
    if (given > 2)
        return refuse(s,
                      "this is more than a %s can match: it needs %s. A metalog takes three or "
                      "more percentiles.",
                      s->form->name, s->form->needs);
    if (!moments && !shapes && s->point_count != 2)
        return refuse_incomplete(s);
    if (moments && s->number[SD_KEY] <= 0)
        return refuse(s,
                      "`sd` must be above 0. For a value that is certain, write a plain number.");
    if (shapes && fmin(s->number[ALPHA_KEY], s->number[BETA_KEY]) <= 0)
        return refuse(s, "`alpha` and `beta` must be above 0.");
    double mean = s->number[MEAN_KEY], sd = s->number[SD_KEY];
    double least = moments ? mean : s->points[0].value,
           greatest = moments ? mean : s->points[1].value;
    if (!shapes && (least <= min || greatest >= max))
        return family == BG_BETA
                   ? refuse(
                         s,
                         "a beta lies strictly between `min` and `max`, which are 0 and 1 unless "
                         "given. Set them, or move the other values inside.")
                   : refuse(s,
                            "a %s is always above 0, and takes the values themselves, not their "
                            "logarithms. To reach 0, use a pert or a normal with `min`.",
                            s->form->name);
    if (family == BG_BETA && moments && sd * sd >= (mean - min) * (max - mean))
        return refuse(s, "`sd` is too large: with this mean and range it must be below %s.",
                      bg_amount(sqrt((mean - min) * (max - mean)), s->field->unit,
                                s->reader->scenario->currency)
                          .s);
    bg_dist *dist = shapes ? bg_dist_beta(s->number[ALPHA_KEY], s->number[BETA_KEY], min, max)
                    : moments
                        ? bg_dist_from_moments(family, mean, sd, min, max)
                        : bg_dist_from_percentiles(family, s->points[0], s->points[1], min, max);
    return dist
               ? dist
               : refuse(s,
                        "no %s is this narrow or this lopsided: its shape would be outside 0.01 to "
                        "100,000. Use a normal or a lognormal.",
                        s->form->name);
}

static bg_dist *build_beta(statement *s) {
    return build_fitted(s, number_or(s, MIN_KEY, 0), number_or(s, MAX_KEY, 1));
}

static bg_dist *truncated(statement *s, bg_dist *dist) {
    if (dist && !bg_dist_truncate(dist, number_or(s, MIN_KEY, -INFINITY),
                                  number_or(s, MAX_KEY, INFINITY))) {
        bg_dist_free(dist);
        return refuse(s,
                      "none of this distribution lies between `min` and `max`. Check their units.");
    }
    return dist;
}

static bg_dist *build_unbounded(statement *s) {
    return truncated(s, build_fitted(s, s->form->family == BG_NORMAL ? -INFINITY : 0, INFINITY));
}

static bg_dist *build_metalog(statement *s) {
    double min = number_or(s, MIN_KEY, -INFINITY), max = number_or(s, MAX_KEY, INFINITY);
    if (s->point_count < 3)
        return refuse_incomplete(s);
    if (s->points[0].value <= min || s->points[s->point_count - 1].value >= max)
        return refuse(s, "every percentile must lie strictly between `min` and `max`.");
    bg_dist *dist = bg_dist_metalog(s->points, s->point_count, min, max);
    return dist ? dist
                : refuse(s, "no metalog passes through these percentiles: they are too lopsided or "
                            "too uneven. "
                            "Bound it with `min` or `max`, drop a percentile, or use a mixture.");
}

// NULL after an error. The pool owns the numbers.
static double *read_numbers(statement *s, const bg_node *list, const bg_field *field) {
    const char *path = bg_join_path(s->reader, s->path, list->key);
    if (!bg_expect_list(s->reader, list, path))
        return NULL;
    if (list->count == 0)
        return refuse(s, "`%s` is empty.", list->key);
    double *numbers = bg_pool_new(s->reader->pool, double, list->count);
    for (size_t i = 0; i < list->count; i++) {
        const bg_node *item = list->children[i];
        if (!bg_read_number(s->reader, item, path, field, &numbers[i]))
            return NULL;
        // YAML reads [230,500] as two values. JSON, whose keys are quoted, means just that.
        const bg_node *before = i > 0 ? list->children[i - 1] : NULL;
        bool joined =
            before && !item->quoted && before->place.line == item->place.line &&
            before->place.column + (int)g_utf8_strlen(before->text, -1) + 1 == item->place.column;
        bool three_digits = strspn(item->text, "0123456789") == 3;
        if (three_digits && (item->text[0] == '0' || (joined && !list->quoted_key)))
            return refuse(
                s,
                "inside [ ], a comma ends the value, so '%s' may be the tail of the number before "
                "it. Write "
                "thousands without commas, and put a space after each comma between values.",
                item->text);
    }
    return numbers;
}

// Leaves `weights` NULL if they are to be equal.
static bool read_weights(statement *s, size_t count, double **weights) {
    const bg_node *list = bg_node_get(s->node, "weights");
    *weights = list ? read_numbers(s, list, &BG_ANY_NUMBER) : NULL;
    if (!*weights)
        return !list;
    if (list->count != count)
        return refuse(s, "there are %zu weights for %zu values. Give one for each.", list->count,
                      count);
    double total = 0, least = 0;
    for (size_t i = 0; i < count; i++) {
        total += (*weights)[i];
        least = fmin(least, (*weights)[i]);
    }
    if (least < 0 || total <= 0)
        return refuse(s, "weights cannot be negative, and at least one must be above 0.");
    if (strchr(list->children[0]->text, '%') && fabs(total - 1) > 0.011)
        bg_warn(s->reader->diag, list->place, s->path,
                "the weights add up to %s, and are rescaled to 100%%.", bg_percent(total).s);
    return true;
}

static bg_dist *build_discrete(statement *s) {
    const bg_node *list = bg_node_get(s->node, "values");
    if (!list)
        return refuse_incomplete(s);
    double *values = read_numbers(s, list, s->field), *weights = NULL;
    return values && read_weights(s, list->count, &weights)
               ? bg_dist_discrete(values, weights, list->count)
               : NULL;
}

static bg_dist *build_from_file(statement *s, const bg_node *file, const bg_node *column) {
    bg_reader *reader = s->reader;
    if (!bg_expect_text(reader, file, s->path) || !bg_expect_text(reader, column, s->path))
        return NULL;
    g_autofree char *name = g_strconcat("data/", file->text, NULL),
                    *path = bg_path_beside_scenario(reader, file->text);
    const char *text = bg_read_source(reader, name, path, BG_LARGEST_SHEET, file->place, s->path);
    g_autoptr(bg_sheet) sheet =
        text ? bg_sheet_parse(text, path, column->text, reader->diag) : NULL;
    bg_series series;
    if (!sheet ||
        bg_sheet_numbers(sheet, column->text, BG_DECIMAL_UNKNOWN, &series, reader->diag) != BG_OK)
        return NULL;
    g_autofree char *account = bg_sheet_account(sheet);
    if (bg_sheet_skipped(sheet) > 0)
        bg_warn(reader->diag, file->place, s->path, "%s: %s", file->text, account);
    for (size_t i = 0; i < series.count; i++)
        if (bg_unit_is_percent(s->field->unit) && !series.percent && fabs(series.values[i]) > 1)
            return refuse(s,
                          "%s has %s, which would be %s. Write the column as fractions, or put %% "
                          "in its cells or its header.",
                          file->text, bg_exact(series.values[i]).s, bg_percent(series.values[i]).s);
    if (series.percent && !bg_unit_is_percent(s->field->unit) &&
        strcmp(s->field->unit, BG_PLAIN) != 0)
        return refuse(s, "the column '%s' holds percentages, but this field is not one.",
                      column->text);
    return bg_dist_discrete(series.values, NULL, series.count);
}

static bg_dist *build_empirical(statement *s) {
    const bg_node *file = bg_node_get(s->node, "file"), *column = bg_node_get(s->node, "column");
    if (!has(s, BASE_KEY))
        s->stated->base_rule = BG_BASE_IS_MIDDLE;
    if (bg_node_get(s->node, "values") ? file || column : !file || !column)
        return refuse_incomplete(s);
    return truncated(s, file ? build_from_file(s, file, column) : build_discrete(s));
}

static bg_dist *read_part(statement *s, const bg_node *node) {
    bg_stated part = {0};
    double number = 0;
    if (bg_is_distribution(node))
        return bg_read_distribution(s->reader, node, s->path, s->field, &part) ? part.dist : NULL;
    return bg_read_number(s->reader, node, s->path, s->field, &number)
               ? bg_dist_discrete(&number, NULL, 1)
               : NULL;
}

static bg_dist *build_mixture(statement *s) {
    enum { MOST_PARTS = 32 };
    const bg_node *list = bg_node_get(s->node, "of");
    double *weights = NULL;
    if (!list || list->type != BG_LIST || list->count == 0)
        return refuse_incomplete(s);
    if (list->count > MOST_PARTS)
        return refuse(s, "a mixture can have %d parts at most. For single values, use a discrete.",
                      MOST_PARTS);
    bg_dist *parts[MOST_PARTS];
    bool whole = read_weights(s, list->count, &weights);
    for (size_t i = 0; i < list->count; i++)
        whole &= (parts[i] = read_part(s, list->children[i])) != NULL;
    for (size_t i = 0; !whole && i < list->count; i++)
        bg_dist_free(parts[i]);
    return whole ? truncated(s, bg_dist_mixture(parts, weights, list->count)) : NULL;
}

#define FITTED_KEYS "mean sd pNN median min max"
#define FITTED_NEEDS "`mean` and `sd`, or two percentiles such as `p10` and `p90`"
static const form FORMS[] = {
    {"uniform", BG_UNIFORM, build_bounded, "min max", "`min` and `max`"},
    {"loguniform", BG_LOGUNIFORM, build_bounded, "min max", "`min` and `max`"},
    {"triangular", BG_TRIANGULAR, build_bounded, "min mode max", "`min`, `mode` and `max`"},
    {"pert", BG_BETA, build_bounded, "min mode max", "`min`, `mode` and `max`"},
    {"normal", BG_NORMAL, build_unbounded, FITTED_KEYS, FITTED_NEEDS},
    {"lognormal", BG_LOGNORMAL, build_unbounded, FITTED_KEYS, FITTED_NEEDS},
    {"gamma", BG_GAMMA, build_unbounded, FITTED_KEYS, FITTED_NEEDS},
    {"weibull", BG_WEIBULL, build_unbounded, FITTED_KEYS, FITTED_NEEDS},
    {"beta", BG_BETA, build_beta, "alpha beta " FITTED_KEYS, "`alpha` and `beta`, " FITTED_NEEDS},
    {"metalog", BG_METALOG, build_metalog, "pNN median min max",
     "three or more percentiles, such as `p10`, `p50` and `p90`"},
    {"discrete", BG_DISCRETE, build_discrete, "values weights", "`values`"},
    {"empirical", BG_DISCRETE, build_empirical, "values file column min max",
     "either `values`, or `file` and `column`"},
    {"mixture", BG_MIXTURE, build_mixture, "of weights min max",
     "`of`, a list of distributions or numbers"},
};

// 0.1 for "p10"; NaN for a key that is no percentile.
static double level_of(const char *key) {
    if (bg_same_word(key, "median"))
        return 0.5;
    char *end = NULL;
    double percent =
        g_ascii_tolower(*key) == 'p' && g_ascii_isdigit(key[1]) ? g_ascii_strtod(key + 1, &end) : 0;
    return percent > 0 && percent < 100 && !*end ? percent / 100 : NAN;
}

static bool check_key(statement *s, const bg_node *entry) {
    g_autofree char *all = g_strconcat(s->form->keys, " dist base note source label", NULL);
    g_auto(GStrv) keys = g_strsplit(all, " ", -1);
    const char *key = isnan(level_of(entry->key)) ? entry->key : "pNN";
    for (char **known = keys; *known; known++)
        if (bg_same_word(*known, key) && !bg_same_word(entry->key, "pNN"))
            return true;
    if (bg_refuse_split_number(s->reader, entry, s->path))
        return false;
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
        read &= check_key(s, s->node->children[i]) && read_parameter(s, s->node->children[i]);
    if (!read || !check_order(s))
        return NULL;
    const bg_node *note = bg_node_get(s->node, "note"), *source = bg_node_get(s->node, "source");
    s->stated->provenance = (bg_provenance){.family = s->form->name,
                                            .note = note ? note->text : NULL,
                                            .source = source ? source->text : NULL};
    s->stated->base_rule = has(s, BASE_KEY) ? BG_BASE_IS_GIVEN : BG_BASE_IS_MEDIAN;
    s->stated->base = s->number[BASE_KEY];
    return s->form->build(s);
}

static const char *find_to(const char *text) {
    for (; *text; text++)
        if (g_ascii_strncasecmp(text, " to ", 4) == 0)
            return text;
    return NULL;
}

// In "250 to 320k" or "1 to 5%", the first number's suffix was surely left off.
static bool suffix_left_off(const bg_node *ends) {
    bg_number low, high;
    if (bg_number_parse(ends[0].text, &low) || bg_number_parse(ends[1].text, &high) ||
        low.value == 0)
        return false;
    return (high.percent && !low.percent) ||
           (high.magnitude && !low.magnitude && low.value * pow(10, high.magnitude) < high.value);
}

static bg_dist *read_interval(statement *s) {
    const char *text = s->node->text, *to = find_to(text);
    g_autofree char *first = g_strndup(text, (size_t)(to - text));
    const bg_node ends[2] = {{.text = first, .place = s->node->place},
                             {.text = to + 4, .place = s->node->place}};
    bg_point low = {0.05, 0}, high = {0.95, 0};
    if (suffix_left_off(ends))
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
                         "'%s' is too narrow or too lopsided for a beta. Write a plain number, or "
                         "a uniform.",
                         text);
}

bool bg_is_distribution(const bg_node *node) {
    return node->type == BG_MAP || (node->type == BG_SCALAR && find_to(node->text));
}

bool bg_read_distribution(bg_reader *reader, const bg_node *node, const char *path,
                          const bg_field *field, bg_stated *stated) {
    *stated = (bg_stated){0};
    const char *citation = NULL;
    if (bg_node_get(node, "prior"))
        node = bg_expand_prior(reader, node, path, field, &citation);
    if (!node)
        return false;
    statement s = {.reader = reader, .node = node, .path = path, .field = field, .stated = stated};
    for (int key = 0; key < NUMBER_KEYS; key++)
        s.number[key] = NAN;
    stated->dist = node->type == BG_MAP ? read_map(&s) : read_interval(&s);
    if (!stated->provenance.source)
        stated->provenance.source = citation;
    GString *written = g_string_new(NULL);
    describe(node, true, written);
    stated->provenance.written = bg_pool_adopt(reader->pool, g_string_free(written, FALSE));
    return stated->dist != NULL;
}
