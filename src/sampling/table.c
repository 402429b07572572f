#include "sampling/table.h"

#include "base/isa.h"

#include <glib.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sort_double.h>
#include <math.h>
#include <string.h>

// Far more than any number of kinks needs: reaching it means the distribution function is noise.
enum { MOST_SPLITS = 50000 };

// Chebyshev-Lobatto points, -cos(k pi / 7). They include the ends, so neighbours meet.
static const double NODES[BG_PIECE_TERMS] = {-1,
                                             -0.9009688679024191,
                                             -0.6234898018587335,
                                             -0.2225209339563144,
                                             0.2225209339563144,
                                             0.6234898018587335,
                                             0.9009688679024191,
                                             1};

static double point_in(double from, double to, double t) {
    return from + (to - from) * ((t + 1) / 2);
}

static double evaluate(const bg_terms terms, double t) {
    double value = terms[BG_PIECE_TERMS - 1];
    for (int k = BG_PIECE_TERMS - 2; k >= 0; k--)
        value = value * t + terms[k];
    return value;
}

// Newton's divided differences, multiplied out.
static void interpolate(const double values[BG_PIECE_TERMS], bg_terms terms) {
    double differences[BG_PIECE_TERMS], middle = values[BG_PIECE_TERMS / 2];
    for (int k = 0; k < BG_PIECE_TERMS; k++)
        differences[k] = values[k] - middle;
    for (int order = 1; order < BG_PIECE_TERMS; order++)
        for (int k = BG_PIECE_TERMS - 1; k >= order; k--)
            differences[k] = (differences[k] - differences[k - 1]) / (NODES[k] - NODES[k - order]);
    memset(terms, 0, sizeof(bg_terms));
    for (int k = BG_PIECE_TERMS - 1; k >= 0; k--)
        for (int power = BG_PIECE_TERMS - 1; power >= 0; power--)
            terms[power] =
                (power > 0 ? terms[power - 1] : differences[k]) - NODES[k] * terms[power];
    terms[0] += middle;
}

typedef struct {
    const bg_dist *dist;
    bg_side side;
    double *atoms;
    size_t atom_count;
    double *steps; // the tails on both sides of each break, sorted
    size_t step_count, next_step;
    double reached; // the last value fitted, which bounds the search for the next
    GArray *fine;
    size_t splits;
} builder;

static double value_between(const builder *build, double p, double a, double b) {
    return bg_dist_tail_quantile(build->dist, p, build->side, fmin(a, b), fmax(a, b));
}

static double value_at(const builder *build, double p) {
    return value_between(build, p, build->reached,
                         build->side == BG_LOWER ? build->dist->high : build->dist->low);
}

static double nudged(double x, double direction) {
    double moved = nextafter(nextafter(x, direction), direction);
    return fabs(moved - x) < BG_TABLE_FINEST ? x + copysign(BG_TABLE_FINEST, direction) : moved;
}

static bool close_enough(const builder *build, double p, double x) {
    if (fabs(bg_dist_tail(build->dist, x, build->side) - p) <= BG_TABLE_TOLERANCE)
        return true;
    double before = bg_dist_tail(build->dist, nudged(x, -INFINITY), build->side);
    double after = bg_dist_tail(build->dist, nudged(x, INFINITY), build->side);
    return p >= fmin(before, after) - BG_TABLE_TOLERANCE &&
           p <= fmax(before, after) + BG_TABLE_TOLERANCE;
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static bool fit_constant(double value, bg_fine_piece *piece) {
    *piece = (bg_fine_piece){piece->from, piece->to, value, value, {value}};
    return true;
}

// The span has no step inside it.
static bool fit(builder *build, bg_fine_piece *piece) {
    const double from = piece->from, to = piece->to;
    double values[BG_PIECE_TERMS];
    if (build->atom_count > 0) {
        double middle = value_at(build, point_in(from, to, 0));
        if (bsearch(&middle, build->atoms, build->atom_count, sizeof middle, compare_doubles))
            return fit_constant(middle, piece);
    }
    // A mixture can jump right at an end, so its ends are read from just inside.
    double inset = build->dist->family == BG_MIXTURE ? fmin(1e-13 * to, (to - from) / 64) : 0;
    double last = values[BG_PIECE_TERMS - 1] = value_at(build, to - inset);
    values[0] = value_between(build, from + inset, build->reached, last);
    for (int k = 1; k < BG_PIECE_TERMS - 1; k++)
        values[k] = value_between(build, point_in(from, to, NODES[k]), values[k - 1], last);
    interpolate(values, piece->terms);
    piece->least = fmin(values[0], last);
    piece->greatest = fmax(values[0], last);

    for (int k = 0; k + 1 < BG_PIECE_TERMS; k++) {
        double t = (NODES[k] + NODES[k + 1]) / 2, x = evaluate(piece->terms, t);
        // Staying between the neighbouring nodes keeps draws out of a gap between two humps.
        double slack = fmax(4 * DBL_EPSILON * fabs(x), BG_TABLE_FINEST);
        bool between = x >= fmin(values[k], values[k + 1]) - slack &&
                       x <= fmax(values[k], values[k + 1]) + slack;
        if (!between || !close_enough(build, point_in(from, to, t), x))
            return to - from < BG_TABLE_TOLERANCE / 16 &&
                   fit_constant(values[BG_PIECE_TERMS / 2], piece);
    }
    build->reached = last;
    return true;
}

static bool refine(builder *build, double from, double to) {
    bg_fine_piece piece = {.from = from, .to = to};
    if (fit(build, &piece)) {
        g_array_append_val(build->fine, piece);
        return true;
    }
    double middle = point_in(from, to, 0);
    return ++build->splits < MOST_SPLITS && refine(build, from, middle) &&
           refine(build, middle, to);
}

// Spans are visited in rising order. Returns the first step after `from`, or infinity.
static double step_after(builder *build, double from) {
    while (build->next_step < build->step_count && build->steps[build->next_step] <= from)
        build->next_step++;
    return build->next_step < build->step_count ? build->steps[build->next_step] : INFINITY;
}

static bool fill_row(builder *build, double from, double to, bg_terms row) {
    bg_fine_piece whole = {.from = from, .to = to};
    if (to <= 2 * from && step_after(build, from) >= to && fit(build, &whole)) {
        memcpy(row, whole.terms, sizeof whole.terms);
        return true;
    }
    row[0] = NAN;
    row[1] = build->fine->len;
    while (from < to) {
        double next = fmin(fmin(to, 2 * from), step_after(build, from));
        if (!refine(build, from, next))
            return false;
        from = next;
    }
    row[2] = build->fine->len;
    return true;
}

static void start_side(builder *build, bg_side side) {
    size_t count = 0;
    g_autofree double *breaks = bg_dist_breaks(build->dist, &count);
    build->side = side;
    build->reached = side == BG_LOWER ? build->dist->low : build->dist->high;
    build->step_count = 2 * count;
    build->next_step = 0;
    build->steps = g_renew(double, build->steps, build->step_count);
    for (size_t i = 0; i < count; i++) {
        build->steps[2 * i] = bg_dist_tail(build->dist, nextafter(breaks[i], -INFINITY), side);
        build->steps[2 * i + 1] = bg_dist_tail(build->dist, breaks[i], side);
    }
    gsl_sort(build->steps, 1, build->step_count);
}

static bool fill_side(builder *build, bg_side side, bg_table *table) {
    start_side(build, side);
    const int per_octave = 1 << BG_OCTAVE_BITS;
    double from = BG_LEAST_TAIL;
    for (int piece = BG_TABLE_PIECES - 1; piece >= 0; piece--) {
        double to = ldexp(2 - (double)(piece % per_octave) / per_octave, -2 - piece / per_octave);
        if (!fill_row(build, from, to, table->rows[piece][build->side]))
            return false;
        from = to;
    }
    return true;
}

bg_table *bg_table_create(const bg_dist *dist) {
    if (!isfinite(bg_dist_quantile(dist, 1 - BG_LEAST_TAIL) -
                  bg_dist_quantile(dist, BG_LEAST_TAIL)))
        return NULL;
    bg_table *table = bg_aligned_alloc(1, sizeof *table);
    if (!table)
        return NULL;
    table->low = dist->low;
    table->high = dist->high;
    table->peak = dist->parameters[2];
    bool uncut = dist->low == dist->parameters[0] && dist->high == dist->parameters[1];
    table->form = dist->family == BG_UNIFORM               ? BG_STRAIGHT
                  : dist->family == BG_TRIANGULAR && uncut ? BG_PEAKED
                                                           : BG_TABULATED;
    if (table->form != BG_TABULATED)
        return table;
    builder build = {.dist = dist, .fine = g_array_new(FALSE, FALSE, sizeof(bg_fine_piece))};
    build.atoms = bg_dist_atoms(dist, &build.atom_count);
    bool filled = fill_side(&build, BG_LOWER, table) && fill_side(&build, BG_UPPER, table);

    table->fine = (void *)g_array_free(build.fine, FALSE);
    g_free(build.atoms);
    g_free(build.steps);
    if (!filled)
        g_clear_pointer(&table, bg_table_free);
    return table;
}

void bg_table_free(bg_table *table) {
    if (table)
        g_free(table->fine);
    free(table);
}

double bg_table_fine_value(const bg_table *table, const double *row, double p) {
    const bg_fine_piece *piece = table->fine + (size_t)row[1];
    for (size_t count = (size_t)(row[2] - row[1]); count > 1; count -= count / 2)
        piece += piece[count / 2].from <= p ? count / 2 : 0;
    double x = evaluate(piece->terms, 2 * (p - piece->from) / (piece->to - piece->from) - 1);
    return CLAMP(x, piece->least, piece->greatest);
}

void bg_normal_table_fill(bg_normal_table *table) {
    for (int piece = 0; piece < BG_NORMAL_PIECES; piece++) {
        double values[BG_PIECE_TERMS];
        for (int k = 0; k < BG_PIECE_TERMS; k++)
            values[k] = gsl_cdf_ugaussian_Q((piece + NODES[k] / 2) / BG_NORMAL_PIECES_PER_UNIT);
        interpolate(values, table->rows[piece]);
    }
}
