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

typedef struct {
    const bg_scenario *scenario;
    bg_ref ref;
    bg_side side;  // of the field's range
    interval *box; // for each input
    bool *involved;
} trimming;

static interval reach_of(const trimming *trim, bg_ref ref) {
    const bg_value *value = &trim->scenario->values[ref];
    if (value->form == BG_FIXED)
        return (interval){{value->number, value->number}};
    if (value->form == BG_DRAWN) {
        trim->involved[value->input] = true;
        return trim->box[value->input];
    }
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
    for (size_t i = 0; i < trim->scenario->space.count; i++) {
        const bg_dist *dist = trim->scenario->space.inputs[i].dist;
        for (bg_side side = BG_LOWER; side <= BG_UPPER; side++)
            trim->box[i].end[side] =
                tail > 0 && trim->involved[i]
                    ? bg_dist_tail_quantile(dist, tail, side, dist->low, dist->high)
                    : (side == BG_LOWER ? dist->low : dist->high);
    }
    return in_range(trim) ? 1 : -1;
}

// Gives back each end that did not need trimming, truncates, and returns the share lost.
static double cut_needed_ends(const trimming *trim, bg_provenance *provenance) {
    double kept = 1;
    for (size_t i = 0; i < trim->scenario->space.count; i++) {
        bg_dist *dist = trim->scenario->space.inputs[i].dist;
        double *end = trim->box[i].end;
        for (bg_side side = BG_LOWER; trim->involved[i] && side <= BG_UPPER; side++) {
            double trimmed = end[side];
            end[side] = side == BG_LOWER ? dist->low : dist->high;
            end[side] = in_range(trim) ? end[side] : trimmed;
        }
        double lost = bg_dist_outside(dist, end[BG_LOWER], end[BG_UPPER]);
        bg_dist_truncate(dist, end[BG_LOWER], end[BG_UPPER]);
        provenance[i].truncated |= lost >= SILENT_SHARE;
        kept *= 1 - lost;
    }
    return 1 - kept;
}

void bg_fit_derived_to_range(bg_reader *reader, bg_ref ref) {
    const bg_scenario *scenario = reader->scenario;
    const bg_value *value = &scenario->values[ref];
    const bg_field *field = &BG_FIELDS[value->field];
    g_autofree interval *box = g_new(interval, scenario->space.count);
    g_autofree bool *involved = g_new0(bool, scenario->space.count);
    double kept = 1;
    for (bg_side side = BG_LOWER; side <= BG_UPPER; side++) {
        trimming trim = {scenario, ref, side, box, involved};
        if (in_range_at(0, &trim) > 0)
            continue;
        bool possible = in_range_at(bg_root_rising(in_range_at, &trim, 1e-300, 0.5, 0), &trim) > 0;
        kept *= possible ? 1 - cut_needed_ends(&trim, scenario->provenance) : 0;
    }
    report_cut(reader, value->place, value->path, field, "what it uses", 1 - kept);
}
