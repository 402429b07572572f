#include "sampling/dist.h"

#include "base/root.h"
#include "sampling/family.h"

#include <glib.h>
#include <gsl/gsl_sort_double.h>
#include <math.h>
#include <string.h>

// A quantile found by search stops once its tail is within this share of the one wanted.
static const double SEARCH_TOLERANCE = 1e-13;
// Less than this cannot be rescaled into a distribution.
static const double LEAST_MASS = 1e-280;

static bg_dist *finish(bg_dist *dist) {
    bg_family_prepare(dist);
    bg_family_support(dist, &dist->low, &dist->high);
    dist->over_low = dist->under_high = 1;
    return dist;
}

bg_dist *bg_dist_create(bg_family family, const double *parameters, size_t count) {
    bg_dist *dist = g_new0(bg_dist, 1);
    dist->family = family;
    memcpy(dist->parameters, parameters, count * sizeof(double));
    return finish(dist);
}

bg_dist *bg_dist_discrete(const double *values, const double *weights, size_t count) {
    bg_dist *dist = g_new0(bg_dist, 1);
    dist->family = BG_DISCRETE;
    dist->values = g_memdup2(values, count * sizeof(double));
    dist->weights = g_new0(double, count + 1);
    g_autofree double *sorted_weights = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        sorted_weights[i] = weights ? weights[i] : 1;
    gsl_sort2(dist->values, 1, sorted_weights, 1, count);

    double total = 0;
    for (size_t i = 0; i < count; i++) {
        if (sorted_weights[i] == 0)
            continue;
        if (dist->count == 0 || dist->values[dist->count - 1] != dist->values[i])
            dist->values[dist->count++] = dist->values[i];
        total += sorted_weights[i];
        dist->weights[dist->count] = total;
    }
    for (size_t i = 1; i <= dist->count; i++)
        dist->weights[i] /= total;
    return finish(dist);
}

bg_dist *bg_dist_mixture(bg_dist *const *parts, const double *weights, size_t count) {
    bg_dist *dist = g_new0(bg_dist, 1);
    dist->family = BG_MIXTURE;
    dist->parts = g_new(bg_dist *, count);
    dist->weights = g_new(double, count);
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += weights ? weights[i] : 1;
    for (size_t i = 0; i < count; i++) {
        if (weights && weights[i] == 0) {
            bg_dist_free(parts[i]);
            continue;
        }
        dist->parts[dist->count] = parts[i];
        dist->weights[dist->count++] = (weights ? weights[i] : 1) / total;
    }
    return finish(dist);
}

void bg_dist_free(bg_dist *dist) {
    if (!dist)
        return;
    for (size_t i = 0; dist->parts && i < dist->count; i++)
        bg_dist_free(dist->parts[i]);
    g_free(dist->parts);
    g_free(dist->values);
    g_free(dist->weights);
    g_free(dist);
}

// Differences are taken between the smaller tails, so a cut far from the middle loses no digits.
static double untruncated_tail(const bg_dist *dist, double x, bg_side side) {
    if (dist->family != BG_MIXTURE)
        return bg_family_tail(dist, x, side);
    double low = 0, high = 0, sum = 0;
    bg_family_support(dist, &low, &high);
    if (x < low || x >= high)
        return side == (x < low ? BG_UPPER : BG_LOWER);
    for (size_t i = 0; i < dist->count; i++)
        sum += dist->weights[i] * bg_dist_tail(dist->parts[i], x, side);
    return sum;
}

static double mass_of(const bg_dist *dist) {
    return dist->under_low > 0.5 ? dist->over_low - dist->over_high
                                 : dist->under_high - dist->under_low;
}

double bg_dist_outside(const bg_dist *dist, double low, double high) {
    return bg_dist_tail(dist, nextafter(low, -INFINITY), BG_LOWER) +
           bg_dist_tail(dist, high, BG_UPPER);
}

bool bg_dist_truncate(bg_dist *dist, double low, double high) {
    bg_dist cut = *dist;
    if (low > dist->low) {
        cut.low = low;
        cut.under_low = untruncated_tail(dist, nextafter(low, -INFINITY), BG_LOWER);
        cut.over_low = untruncated_tail(dist, nextafter(low, -INFINITY), BG_UPPER);
    }
    if (high < dist->high) {
        cut.high = high;
        cut.under_high = untruncated_tail(dist, high, BG_LOWER);
        cut.over_high = untruncated_tail(dist, high, BG_UPPER);
    }
    bool has_room = cut.low < cut.high || (cut.low == cut.high && dist->count > 0);
    if (!(has_room && mass_of(&cut) > LEAST_MASS))
        return false;
    // A quantile is clamped to the ends, so they must be values that can be drawn.
    for (size_t i = dist->count; dist->values && i-- > 0 && dist->values[i] >= low;)
        cut.low = fmax(dist->low, dist->values[i]);
    for (size_t i = 0; dist->values && i < dist->count && dist->values[i] <= high; i++)
        cut.high = fmin(dist->high, dist->values[i]);
    *dist = cut;
    return true;
}

double bg_dist_tail(const bg_dist *dist, double x, bg_side side) {
    if (x >= dist->high)
        return side == BG_LOWER;
    if (x < dist->low)
        return side == BG_UPPER;
    double mass = 0;
    if (side == BG_LOWER)
        mass = dist->under_low > 0.5 ? dist->over_low - untruncated_tail(dist, x, BG_UPPER)
                                     : untruncated_tail(dist, x, BG_LOWER) - dist->under_low;
    else
        mass = dist->over_high > 0.5 ? dist->under_high - untruncated_tail(dist, x, BG_LOWER)
                                     : untruncated_tail(dist, x, BG_UPPER) - dist->over_high;
    return CLAMP(mass / mass_of(dist), 0, 1);
}

static double closed_form_quantile(const bg_dist *dist, double p, bg_side side) {
    double mass = p * mass_of(dist);
    if (side == BG_LOWER)
        return dist->under_low > 0.5 ? bg_family_quantile(dist, dist->over_low - mass, BG_UPPER)
                                     : bg_family_quantile(dist, dist->under_low + mass, BG_LOWER);
    return dist->over_high > 0.5 ? bg_family_quantile(dist, dist->under_high - mass, BG_LOWER)
                                 : bg_family_quantile(dist, dist->over_high + mass, BG_UPPER);
}

typedef struct {
    const bg_dist *dist;
    double p;
    bg_side side;
    double nearest, least_gap;
} search;

// Rises through zero at the quantile. It acts like a log ratio there, but stays bounded.
static double tail_gap(double x, void *context) {
    search *wanted = context;
    double tail = bg_dist_tail(wanted->dist, x, wanted->side);
    double gap = (tail - wanted->p) / (tail + wanted->p);
    if (fabs(gap) <= wanted->least_gap) {
        wanted->least_gap = fabs(gap);
        wanted->nearest = x;
    }
    return wanted->side == BG_LOWER ? gap : -gap;
}

double bg_dist_tail_quantile(const bg_dist *dist, double p, bg_side side, double from, double to) {
    double x = closed_form_quantile(dist, p, side);
    if (!isnan(x))
        return CLAMP(x, dist->low, dist->high);
    // A mixture's tail can be flat, and then only the first x to reach p will do.
    bool may_be_flat = dist->family == BG_MIXTURE;
    search wanted = {dist, p, side, NAN, INFINITY};
    x = bg_root_rising(tail_gap, &wanted, fmax(from, -DBL_MAX), fmin(to, DBL_MAX),
                       may_be_flat ? -1 : SEARCH_TOLERANCE);
    return may_be_flat ? x : wanted.nearest;
}

double bg_dist_quantile(const bg_dist *dist, double u) {
    return bg_dist_tail_quantile(dist, u <= 0.5 ? u : 1 - u, u <= 0.5 ? BG_LOWER : BG_UPPER,
                                 dist->low, dist->high);
}

double bg_dist_midrank(const bg_dist *dist, double x) {
    return (bg_dist_tail(dist, nextafter(x, -INFINITY), BG_LOWER) +
            bg_dist_tail(dist, x, BG_LOWER)) /
           2;
}

static void gather(const bg_dist *dist, double low, double high, bool with_ends, GArray *found) {
    double ends[] = {fmax(low, dist->low), fmin(high, dist->high)};
    if (with_ends && ends[0] < ends[1])
        g_array_append_vals(found, ends, 2);
    for (size_t i = 0; i < dist->count; i++) {
        if (dist->parts)
            gather(dist->parts[i], ends[0], ends[1], with_ends, found);
        else if (dist->values[i] >= ends[0] && dist->values[i] <= ends[1])
            g_array_append_val(found, dist->values[i]);
    }
}

static double *sorted_marks(const bg_dist *dist, bool with_ends, size_t *count) {
    GArray *found = g_array_new(FALSE, FALSE, sizeof(double));
    gather(dist, dist->low, dist->high, with_ends, found);
    size_t gathered = found->len;
    double *values = (void *)g_array_free(found, FALSE);
    gsl_sort(values, 1, gathered);
    *count = 0;
    for (size_t i = 0; i < gathered; i++)
        if (*count == 0 || values[*count - 1] != values[i])
            values[(*count)++] = values[i];
    return values;
}

double *bg_dist_atoms(const bg_dist *dist, size_t *count) {
    return sorted_marks(dist, false, count);
}

double *bg_dist_breaks(const bg_dist *dist, size_t *count) {
    return sorted_marks(dist, true, count);
}
