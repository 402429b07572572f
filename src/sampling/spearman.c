#include "sampling/spearman.h"

#include "base/root.h"

#include <glib.h>
#include <gsl/gsl_cdf.h>
#include <math.h>

// The rank is sampled on a grid of scores and expanded in Hermite polynomials. By Mehler's
// formula, the correlation of two such expansions is the sum of a_k b_k r^k.
enum { GRID = 16384, TERMS = 256 };
static const double REACH = 6;

struct bg_rank_curve {
    const bg_dist *dist;
    bool has_ties;
    double *ranks; // centred, and scaled so that products sum to a correlation
    double terms[TERMS];
};

bg_rank_curve *bg_rank_curve_create(const bg_dist *dist) {
    bg_rank_curve *curve = g_new0(bg_rank_curve, 1);
    size_t atom_count = 0;
    g_free(bg_dist_atoms(dist, &atom_count));
    curve->dist = dist;
    curve->has_ties = atom_count > 0;
    return curve;
}

void bg_rank_curve_free(bg_rank_curve *curve) {
    if (curve)
        g_free(curve->ranks);
    g_free(curve);
}

static double score_at(size_t point) {
    return REACH * ((2 * (double)point + 1) / GRID - 1);
}

static double root_weight_at(size_t point) {
    double z = score_at(point);
    return sqrt(exp(-z * z / 2) / sqrt(2 * G_PI) * (2 * REACH / GRID));
}

static void sample_ranks(bg_rank_curve *curve) {
    size_t atom_count = 0, next = 0;
    g_autofree double *atoms = bg_dist_atoms(curve->dist, &atom_count);
    double top = 0, middle = 0, squares = 0;
    curve->ranks = g_new(double, GRID);
    for (size_t point = 0; point < GRID; point++) {
        double u = gsl_cdf_ugaussian_P(score_at(point));
        for (; top < u && next < atom_count; next++) {
            top = bg_dist_tail(curve->dist, atoms[next], BG_LOWER);
            middle = bg_dist_midrank(curve->dist, atoms[next]);
        }
        bool tied = u <= top && u > 2 * middle - top;
        curve->ranks[point] = ((tied ? middle : u) - 0.5) * root_weight_at(point);
        squares += curve->ranks[point] * curve->ranks[point];
    }
    for (size_t point = 0; squares > 0 && point < GRID; point++)
        curve->ranks[point] /= sqrt(squares);
}

static void expand(bg_rank_curve *curve) {
    if (curve->ranks)
        return;
    sample_ranks(curve);
    double roots[TERMS + 1];
    for (size_t k = 0; k <= TERMS; k++)
        roots[k] = sqrt((double)k);
    for (size_t point = 0; point < GRID; point++) {
        double z = score_at(point), previous = 0, hermite = root_weight_at(point);
        for (size_t k = 0; k < TERMS; k++) {
            curve->terms[k] += curve->ranks[point] * hermite;
            double following = (z * hermite - roots[k] * previous) / roots[k + 1];
            previous = hermite;
            hermite = following;
        }
    }
}

double bg_spearman_from_normal(bg_rank_curve *a, bg_rank_curve *b, double normal) {
    if (normal == 0 || (!a->has_ties && !b->has_ties))
        return fabs(normal) == 1 ? normal : 6 / G_PI * asin(normal / 2);
    expand(a);
    expand(b);
    double sign = normal < 0 ? -1 : 1, sum = 0, sum_at_end = 0, exact_at_end = 0;
    for (size_t k = TERMS - 1; k > 0; k--) {
        sum = (sum + a->terms[k] * b->terms[k]) * normal;
        sum_at_end = (sum_at_end + a->terms[k] * b->terms[k]) * sign;
    }
    // Steps make the series slow near r = 1, where the answer can be summed directly. What the
    // series lacks there fades like the tail of a sum of k^-1.5 r^k.
    double decay = -TERMS * log(fabs(normal));
    double fading = exp(-decay) - sqrt(G_PI * decay) * erfc(sqrt(decay));
    if (fading < DBL_EPSILON)
        return sum;
    for (size_t point = 0; point < GRID; point++)
        exact_at_end += a->ranks[point] * b->ranks[normal < 0 ? GRID - 1 - point : point];
    return sum + (exact_at_end - sum_at_end) * fading;
}

typedef struct {
    bg_rank_curve *a, *b;
    double spearman;
} goal;

static double shortfall(double normal, void *context) {
    const goal *wanted = context;
    return bg_spearman_from_normal(wanted->a, wanted->b, normal) - wanted->spearman;
}

double bg_normal_from_spearman(bg_rank_curve *a, bg_rank_curve *b, double spearman) {
    if (spearman == 0 || fabs(spearman) == 1)
        return spearman;
    if (!a->has_ties && !b->has_ties)
        return 2 * sin(G_PI * spearman / 6);
    goal wanted = {a, b, spearman};
    return bg_root_rising(shortfall, &wanted, -1, 1, 1e-9);
}
