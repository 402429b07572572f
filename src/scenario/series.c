// Fields that hold a series of numbers: a row's profile, and a tax schedule.
#include "base/text.h"
#include "scenario/distribution/statement.h"

#include <gsl/gsl_sort_double.h>

// The load-duration curve: the readings in order, as steps of equal length, averaged over each
// tenth of that length and divided by their mean.
static double *bands_of(statement *s, double *loads, size_t count) {
    gsl_sort(loads, 1, count);
    if (loads[0] < 0)
        return refuse(s, "a load cannot be negative, and one is %s.", bg_exact(loads[0]).s);
    if (loads[count - 1] == 0)
        return refuse(
            s, "every load is 0, so they have no shape. For no work, give the row no nodes.");
    double *bands = bg_pool_new(s->reader->pool, double, BG_BANDS), sum = 0;
    // In units of which a reading has BG_BANDS, and a band has `count`.
    for (size_t unit = 0; unit < count * BG_BANDS; unit++)
        bands[unit / count] += loads[unit / BG_BANDS] / loads[count - 1];
    for (int q = 0; q < BG_BANDS; q++)
        sum += bands[q];
    for (int q = 0; q < BG_BANDS; q++)
        bands[q] *= BG_BANDS / sum;
    return bands;
}

static const bg_node *find_in_catalog(statement *s) {
    bg_reader *reader = s->reader;
    if (!reader->profiles)
        reader->profiles = bg_read_yaml_source(reader, "distributions/profiles.yaml", NULL);
    const bg_node *entry = bg_node_get(reader->profiles, s->node->text);
    if (entry)
        return bg_node_get(entry, "bands");
    bg_guess guess = bg_guess_start(s->node->text);
    bg_guess_offer(&guess, "flat");
    for (size_t i = 0; i < bg_node_count(reader->profiles); i++)
        bg_guess_offer(&guess, reader->profiles->children[i]->key);
    g_autofree char *hint = bg_guess_hint(&guess);
    return refuse(s,
                  "the catalog has no profile '%s'. %s Your own is a list, as in [2, 3, 8], or "
                  "{file: load.csv, column: gpus}.",
                  s->node->text, hint);
}

static double *read_loads(statement *s, size_t *count) {
    const bg_node *node = s->node;
    if (node->type == BG_MAP) {
        const bg_node *file = bg_node_get(node, "file"), *column = bg_node_get(node, "column");
        if (!file || !column || node->count > 2)
            return refuse(s, "a profile from a file has just `file` and `column`. It cannot be "
                             "uncertain, but the row's `swing` can.");
        return bg_read_column(s, file, column, count);
    }
    const bg_node *list = node->type == BG_LIST ? node : find_in_catalog(s);
    *count = bg_node_count(list);
    return list ? bg_read_numbers(s, list, &BG_ANY_NUMBER) : NULL;
}

// `flat` leaves the value without bands.
bool bg_read_profile(bg_reader *reader, const bg_node *node, bg_value *value) {
    statement s = {reader, node, value->path, .field = &BG_ANY_NUMBER};
    if (node->type == BG_SCALAR && bg_same_word(node->text, "flat"))
        return true;
    size_t count = 0;
    double *loads = read_loads(&s, &count);
    value->numbers = loads ? bands_of(&s, loads, count) : NULL;
    value->count = BG_BANDS;
    return value->numbers != NULL;
}

static const double *read_yearly_shares(statement *s) {
    static const bg_field share = {.unit = BG_PERCENT, .max = 1};
    // Published schedules are rounded to a hundredth of a percent.
    const double TOLERANCE = 5e-4;
    if (!bg_expect_at_most(s->reader, s->node, s->path, BG_MOST_WORDS))
        return NULL;
    const double *shares = bg_read_numbers(s, s->node, &share);
    double sum = 0;
    for (size_t i = 0; shares && i < s->node->count; i++) {
        if (!bg_check_range(s->reader, s->node->children[i]->place, s->path, &share, shares[i]))
            return NULL;
        sum += shares[i];
    }
    if (shares && fabs(sum - 1) > TOLERANCE)
        return refuse(s, "the yearly shares add up to %s. Make them add up to 100%%.",
                      bg_fixed(sum, 2, BG_PERCENT, "").s);
    return shares;
}

bool bg_read_schedule(bg_reader *reader, const bg_node *node, bg_value *value) {
    // IRS Publication 946, table A-1.
    static const double MACRS_5[] = {0.2, 0.32, 0.192, 0.1152, 0.1152, 0.0576};
    if (node->type == BG_LIST) {
        value->number = BG_YEARLY_SHARES;
        value->count = node->count;
        value->numbers = read_yearly_shares(&(statement){reader, node, .path = value->path});
        return value->numbers != NULL;
    }
    value->number = bg_read_choice(reader, node, value->path, BG_FIELDS[value->field].choices);
    if (value->number == BG_MACRS_5) {
        value->numbers = MACRS_5;
        value->count = G_N_ELEMENTS(MACRS_5);
    }
    return value->number >= 0;
}
