#include "analysis/atoms.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

// Scores keep this far inside their stretch, where the tables cannot round them out of it, and no
// farther out than any draw.
static const double INSET = 1e-6, FARTHEST = 8;

static double score_of(double rank) {
    return CLAMP(gsl_cdf_ugaussian_Pinv(CLAMP(rank, 0, 1)), -FARTHEST, FARTHEST);
}

bg_atoms bg_atoms_of(const bg_dist *dist, bg_pool *pool) {
    bg_atoms atoms = {0};
    g_autofree double *values = bg_dist_atoms(dist, &atoms.count);
    atoms.from = bg_pool_new(pool, double, atoms.count);
    atoms.to = bg_pool_new(pool, double, atoms.count);
    for (size_t i = 0; i < atoms.count; i++) {
        atoms.from[i] =
            score_of(bg_dist_tail(dist, nextafter(values[i], -INFINITY), BG_LOWER)) + INSET;
        atoms.to[i] = score_of(bg_dist_tail(dist, values[i], BG_LOWER)) - INSET;
    }
    return atoms;
}

static double truncated_normal(double from, double to, double u) {
    // The lower tail keeps its precision.
    if (from > 0)
        return -truncated_normal(-to, -from, 1 - u);
    double low = gsl_cdf_ugaussian_P(from), high = gsl_cdf_ugaussian_P(to);
    double drawn = high > low ? gsl_cdf_ugaussian_Pinv(low + u * (high - low)) : to;
    return CLAMP(drawn, from, to);
}

double bg_atoms_redraw(const bg_atoms *atoms, double score, double mean, double sd,
                       uint64_t random) {
    size_t low = 0, high = atoms->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (atoms->to[middle] < score)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == atoms->count || score < atoms->from[low])
        return score;
    double u = ((double)(random >> 12) + 0.5) * 0x1p-52;
    return mean +
           sd * truncated_normal((atoms->from[low] - mean) / sd, (atoms->to[low] - mean) / sd, u);
}
