// Keeps every draw within its field's range, by truncating and never by clamping.
#include "base/root.h"
#include "scenario/reader.h"

#include <math.h>

static const double SILENT_SHARE = 0.001, REFUSED_SHARE = 0.10;

static bool report_cut(bg_reader *reader, bg_place place, const char *path, const bg_field *field,
                       const char *what, double share) {
    g_autofree char *range = bg_range_text(reader, field);
    // A share that is 10% but for rounding, as when `p10` is 0, is not beyond 10%.
    if (share > REFUSED_SHARE + 1e-9) {
        bg_refuse(reader->diag, place, path,
                  "must be %s, but %s of %s is not. Narrow it, or bound it with `min` and `max`.",
                  range, bg_percent(share).s, what);
        return false;
    }
    if (share >= SILENT_SHARE)
        bg_warn(reader->diag, place, path,
                "must be %s, so %s of %s is cut off, which shifts its percentiles. Bound it with "
                "`min` and `max` if that is what you mean.",
                range, bg_percent(share).s, what);
    return true;
}

bool bg_fit_to_range(bg_reader *reader, bg_place place, const char *path, const bg_field *field,
                     bg_dist *dist, bool *truncated) {
    double outside = bg_dist_outside(dist, field->min, field->max);
    *truncated = outside >= SILENT_SHARE;
    return report_cut(reader, place, path, field, "this distribution", outside) &&
           bg_dist_truncate(dist, field->min, field->max);
}

typedef struct {
    double end[2]; // by bg_side
} interval;

// A shared input that a derived value is made from, and the part of it that is kept.
typedef struct {
    size_t input;
    interval kept;
} ingredient;

typedef struct {
    const bg_scenario *scenario;
    bg_ref ref;
    bg_side side; // of the field's range
    GArray *ingredients;
} trimming;

static ingredient *ingredient_for(const trimming *trim, size_t input) {
    guint i = 0;
    while (i < trim->ingredients->len &&
           g_array_index(trim->ingredients, ingredient, i).input != input)
        i++;
    if (i == trim->ingredients->len) {
        const bg_dist *dist = trim->scenario->space.inputs[input].dist;
        const ingredient whole = {input, {{dist->low, dist->high}}};
        g_array_append_val(trim->ingredients, whole);
    }
    return &g_array_index(trim->ingredients, ingredient, i);
}

static interval reach_of(const trimming *trim, bg_ref ref) {
    const bg_value *value = &trim->scenario->values[ref];
    if (value->form == BG_FIXED)
        return (interval){{value->number, value->number}};
    if (value->form == BG_DRAWN)
        return ingredient_for(trim, value->input)->kept;
    interval x = reach_of(trim, value->source), times = reach_of(trim, value->times);
    interval plus = reach_of(trim, value->plus), product = {{INFINITY, -INFINITY}};
    for (int corner = 0; corner < 4; corner++) {
        product.end[0] = fmin(product.end[0], x.end[corner / 2] * times.end[corner % 2]);
        product.end[1] = fmax(product.end[1], x.end[corner / 2] * times.end[corner % 2]);
    }
    return (interval){{product.end[0] + plus.end[0], product.end[1] + plus.end[1]}};
}

static bool in_range(const trimming *trim) {
    const bg_field *field = &BG_FIELDS[trim->scenario->values[trim->ref].field];
    double end = reach_of(trim, trim->ref).end[trim->side];
    return trim->side == BG_LOWER ? end >= field->min : end <= field->max;
}

// Trims `tail` off both ends of every input involved.
static double in_range_at(double tail, void *context) {
    const trimming *trim = context;
    for (guint i = 0; i < trim->ingredients->len; i++) {
        ingredient *part = &g_array_index(trim->ingredients, ingredient, i);
        const bg_dist *dist = trim->scenario->space.inputs[part->input].dist;
        for (bg_side side = BG_LOWER; side <= BG_UPPER; side++)
            part->kept.end[side] = bg_dist_tail_quantile(dist, tail, side, dist->low, dist->high);
    }
    return in_range(trim) ? 1 : -1;
}

// Gives back each end that did not need trimming, truncates, and returns the share lost.
static double cut_needed_ends(const trimming *trim, bg_provenance *provenance) {
    double kept = 1;
    for (guint i = 0; i < trim->ingredients->len; i++) {
        ingredient *part = &g_array_index(trim->ingredients, ingredient, i);
        bg_dist *dist = trim->scenario->space.inputs[part->input].dist;
        double *end = part->kept.end;
        for (bg_side side = BG_LOWER; side <= BG_UPPER; side++) {
            double trimmed = end[side];
            end[side] = side == BG_LOWER ? dist->low : dist->high;
            end[side] = in_range(trim) ? end[side] : trimmed;
        }
        double lost = bg_dist_outside(dist, end[BG_LOWER], end[BG_UPPER]);
        bg_dist_truncate(dist, end[BG_LOWER], end[BG_UPPER]);
        provenance[part->input].truncated |= lost >= SILENT_SHARE;
        kept *= 1 - lost;
    }
    return 1 - kept;
}

void bg_fit_derived_to_range(bg_reader *reader, bg_ref ref) {
    const bg_scenario *scenario = reader->scenario;
    const bg_value *value = &scenario->values[ref];
    const bg_field *field = &BG_FIELDS[value->field];
    double kept = 1;
    for (bg_side side = BG_LOWER; side <= BG_UPPER; side++) {
        g_autoptr(GArray) ingredients = g_array_new(FALSE, FALSE, sizeof(ingredient));
        trimming trim = {scenario, ref, side, ingredients};
        if (in_range(&trim))
            continue;
        bool possible = in_range_at(bg_root_rising(in_range_at, &trim, 1e-300, 0.5, 0), &trim) > 0;
        kept *= possible ? 1 - cut_needed_ends(&trim, scenario->provenance) : 0;
    }
    report_cut(reader, value->place, value->path, field, "what it uses", 1 - kept);
}
