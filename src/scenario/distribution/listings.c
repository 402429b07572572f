// Distributions given as lists: of values, of observations, or of other distributions.
#include "base/text.h"
#include "csv/sheet.h"
#include "scenario/distribution/statement.h"

#include <string.h>

// Only a comma lies between the two.
static bool touches(const bg_node *before, const bg_node *item) {
    return before->type == BG_SCALAR && item->type == BG_SCALAR && !before->quoted &&
           !item->quoted && *before->text && before->place.line == item->place.line &&
           before->place.column + (int)g_utf8_strlen(before->text, -1) + 1 == item->place.column;
}

// YAML reads [230,500] as two values, and [1,5, 2,5] as four. JSON, whose keys are quoted, means
// just that.
static bool check_commas(statement *s, const bg_node *list) {
    size_t touching = 0;
    for (size_t i = 1; i < list->count; i++)
        touching += touches(list->children[i - 1], list->children[i]);
    for (size_t i = 1; i < list->count; i++) {
        const bg_node *before = list->children[i - 1], *item = list->children[i];
        size_t digits = item->type == BG_SCALAR ? strspn(item->text, "0123456789") : 0;
        bool joined = digits > 0 && !list->quoted_key && touches(before, item) &&
                      g_ascii_isdigit(before->text[strlen(before->text) - 1]);
        if ((digits == 3 && item->text[0] == '0') ||
            (joined && (digits == 3 || touching < list->count - 1)))
            return refuse(s,
                          "inside [ ], a comma ends the value, so '%s' may be the tail of the "
                          "number before it. Write numbers without commas, and put a space after "
                          "each comma between values.",
                          item->text);
    }
    return true;
}

double *bg_read_numbers(statement *s, const bg_node *list, const bg_field *field) {
    const char *path = list == s->node ? s->path : bg_join_path(s->reader, s->path, list->key);
    if (!bg_expect_list(s->reader, list, path))
        return NULL;
    if (list->count == 0)
        return refuse(s, "`%s` is empty.", list->key);
    double *numbers = bg_pool_new(s->reader->pool, double, list->count);
    for (size_t i = 0; i < list->count; i++)
        if (!bg_read_number(s->reader, list->children[i], path, field, &numbers[i]))
            return NULL;
    return check_commas(s, list) ? numbers : NULL;
}

// Leaves `weights` NULL if they are to be equal.
static bool read_weights(statement *s, size_t count, double **weights) {
    const bg_node *list = bg_node_get(s->node, "weights");
    *weights = list ? bg_read_numbers(s, list, &BG_ANY_NUMBER) : NULL;
    if (!*weights)
        return !list;
    if (list->count != count)
        return refuse(s, "there are %zu weights for %zu values. Give one for each.", list->count,
                      count);
    double total = 0, least = 0;
    bool percent = false;
    for (size_t i = 0; i < count; i++) {
        total += (*weights)[i];
        least = fmin(least, (*weights)[i]);
        percent |= strchr(list->children[i]->text, '%') != NULL;
    }
    if (least < 0 || total <= 0)
        return refuse(s, "weights cannot be negative, and at least one must be above 0.");
    if (percent && fabs(total - 1) > 0.011)
        bg_warn(s->reader->diag, list->place, s->path,
                "the weights add up to %s, and are rescaled to 100%%.", bg_percent(total).s);
    return true;
}

bg_dist *bg_build_discrete(statement *s) {
    const bg_node *list = bg_node_get(s->node, "values");
    if (!list)
        return refuse_incomplete(s);
    double *values = bg_read_numbers(s, list, s->field), *weights = NULL;
    return values && read_weights(s, list->count, &weights)
               ? bg_dist_discrete(values, weights, list->count)
               : NULL;
}

double *bg_read_column(statement *s, const bg_node *file, const bg_node *column, size_t *count) {
    bg_reader *reader = s->reader;
    if (!bg_expect_text(reader, file, s->path) || !bg_expect_text(reader, column, s->path))
        return NULL;
    g_autofree char *name = g_strconcat("data/", file->text, NULL),
                    *path = bg_path_beside_scenario(reader, file, s->path);
    const char *text = path ? bg_read_source(reader, name, path, file->place, s->path) : NULL;
    reader->data_read += text ? strlen(text) : 0;
    if (reader->data_read > BG_MOST_DATA)
        return refuse(s,
                      "the inputs read more than %d MB of data files between them, which is the "
                      "limit. Fit a distribution with `buygate fit` instead.",
                      BG_MOST_DATA >> 20);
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
    *count = series.count;
    return bg_pool_adopt(reader->pool, g_memdup2(series.values, series.count * sizeof(double)));
}

static bg_dist *build_from_file(statement *s, const bg_node *file, const bg_node *column) {
    size_t count = 0;
    const double *values = bg_read_column(s, file, column, &count);
    return values ? bg_dist_discrete(values, NULL, count) : NULL;
}

bg_dist *bg_build_empirical(statement *s) {
    const bg_node *file = bg_node_get(s->node, "file"), *column = bg_node_get(s->node, "column");
    if (!has(s, BASE_KEY))
        s->stated->base_rule = BG_BASE_IS_MIDDLE;
    if (bg_node_get(s->node, "values") ? file || column : !file || !column)
        return refuse_incomplete(s);
    return truncated(s, file ? build_from_file(s, file, column) : bg_build_discrete(s));
}

static bg_dist *read_part(statement *s, const bg_node *node) {
    bg_stated part = {0};
    double number = 0;
    if (bg_node_get(node, "base"))
        return refuse(s, "a part of a mixture has no base value. Put `base` beside `of`.");
    if (bg_is_distribution(node)) {
        const bool read = bg_read_distribution(s->reader, node, s->path, s->field, &part);
        s->stated->provenance.weak |= part.provenance.weak;
        return read ? part.dist : NULL;
    }
    return bg_read_number(s->reader, node, s->path, s->field, &number)
               ? bg_dist_discrete(&number, NULL, 1)
               : NULL;
}

bg_dist *bg_build_mixture(statement *s) {
    bg_reader *reader = s->reader;
    const bg_node *list = bg_node_get(s->node, "of");
    double *weights = NULL;
    if (!list || list->type != BG_LIST || list->count == 0)
        return refuse_incomplete(s);
    reader->mixture_parts = list->count + (reader->mixture_depth > 0 ? reader->mixture_parts : 0);
    if (reader->mixture_parts > BG_MOST_PARTS)
        return refuse(s,
                      "a mixture can have %d parts at most, with those of any mixture within it. "
                      "For single values, use a discrete.",
                      BG_MOST_PARTS);
    if (!check_commas(s, list))
        return NULL;
    bg_dist *parts[BG_MOST_PARTS];
    bool whole = read_weights(s, list->count, &weights);
    reader->mixture_depth++;
    for (size_t i = 0; i < list->count; i++)
        whole &= (parts[i] = read_part(s, list->children[i])) != NULL;
    reader->mixture_depth--;
    for (size_t i = 0; !whole && i < list->count; i++)
        bg_dist_free(parts[i]);
    return whole ? truncated(s, bg_dist_mixture(parts, weights, list->count)) : NULL;
}
