#include "sampling/copula.h"

#include "base/format.h"
#include "sampling/matrix.h"
#include "sampling/spearman.h"

#include <math.h>

// A rank correlation met this closely is met.
static const double NOTICEABLE = 0.02;

static size_t leader_of(size_t *leaders, size_t input) {
    while (leaders[input] != input)
        input = leaders[input] = leaders[leaders[input]];
    return input;
}

static size_t position_in(const bg_cluster *cluster, size_t input) {
    size_t position = 0;
    while (position < cluster->size && cluster->members[position] != input)
        position++;
    return position;
}

static double *identity(size_t size) {
    double *matrix = g_new0(double, size *size);
    for (size_t i = 0; i < size; i++)
        matrix[i * size + i] = 1;
    return matrix;
}

// The nearest possible correlations that are still possible when written with two decimals.
static double *nearest_written(const bg_cluster *cluster) {
    size_t size = cluster->size;
    g_autofree double *nearest = g_memdup2(cluster->asked, size * size * sizeof(double));
    bg_correlations_repair(nearest, size);
    double *written = identity(size);
    for (int percent = 100; percent >= 0; percent--) {
        for (size_t i = 0; i < size * size; i++)
            written[i] = i % (size + 1) == 0 ? 1 : round(nearest[i] * percent) / 100 + 0.0;
        if (bg_correlations_possible(written, size))
            break;
    }
    return written;
}

static bg_status refuse_contradiction(const bg_space *space, const bg_cluster *cluster,
                                      bg_place place, bg_diag *diag) {
    enum { MOST_LISTED = 12 };
    g_autofree double *nearest = nearest_written(cluster);
    g_autoptr(GString) list = g_string_new(NULL);
    size_t listed = 0;
    for (size_t i = 0; i < cluster->size; i++) {
        for (size_t j = i + 1; j < cluster->size; j++) {
            size_t at = i * cluster->size + j;
            if (fabs(nearest[at] - cluster->asked[at]) < 0.005 || ++listed > MOST_LISTED)
                continue;
            g_string_append_printf(list, "%s[%s, %s, %s]", listed > 1 ? ", " : "",
                                   space->inputs[cluster->members[i]].name,
                                   space->inputs[cluster->members[j]].name,
                                   bg_plain(nearest[at]).s);
        }
    }
    return bg_refuse(diag, place, "correlations",
                     "these contradict each other: no inputs can have them all (a pair left out "
                     "counts as 0). The nearest valid values are %s%s.",
                     list->str, listed > MOST_LISTED ? " and more" : "");
}

static void calibrate(const bg_space *space, bg_cluster *cluster) {
    size_t size = cluster->size;
    bg_rank_curve *curves[BG_LARGEST_CLUSTER];
    for (size_t i = 0; i < size; i++)
        curves[i] = bg_rank_curve_create(space->inputs[cluster->members[i]].dist);
    cluster->normal = identity(size);
    cluster->achieved = identity(size);
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0; j < i; j++)
            cluster->normal[i * size + j] = cluster->normal[j * size + i] =
                bg_normal_from_spearman(curves[i], curves[j], cluster->asked[i * size + j]);
    if (!bg_correlations_possible(cluster->normal, size))
        bg_correlations_repair(cluster->normal, size);
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0; j < i; j++)
            cluster->achieved[i * size + j] = cluster->achieved[j * size + i] =
                bg_spearman_from_normal(curves[i], curves[j], cluster->normal[i * size + j]);
    for (size_t i = 0; i < size; i++)
        bg_rank_curve_free(curves[i]);
}

static void warn_of_misses(const bg_space *space, const bg_cluster *cluster, bg_place place,
                           bg_diag *diag) {
    for (size_t i = 0; i < cluster->size; i++) {
        for (size_t j = i + 1; j < cluster->size; j++) {
            size_t at = i * cluster->size + j;
            if (fabs(cluster->achieved[at] - cluster->asked[at]) > NOTICEABLE)
                bg_warn(diag, place, "correlations",
                        "%s and %s get a rank correlation of %s, the nearest to the %s asked for "
                        "that their tied values and other correlations allow.",
                        space->inputs[cluster->members[i]].name,
                        space->inputs[cluster->members[j]].name,
                        bg_fixed(cluster->achieved[at], 2, BG_PLAIN, "").s,
                        bg_plain(cluster->asked[at]).s);
        }
    }
}

static bg_status settle(const bg_space *space, bg_cluster *cluster, const bg_correlation *pairs,
                        size_t count, bg_diag *diag) {
    size_t size = cluster->size;
    bg_place place = BG_NOWHERE;
    cluster->asked = identity(size);
    for (size_t k = count; k-- > 0;) {
        size_t i = position_in(cluster, pairs[k].a), j = position_in(cluster, pairs[k].b);
        if (i < size && j < size) {
            cluster->asked[i * size + j] = cluster->asked[j * size + i] = pairs[k].spearman;
            place = pairs[k].place;
        }
    }
    if (size > BG_LARGEST_CLUSTER)
        return bg_refuse(diag, place, "correlations",
                         "%zu inputs are joined by correlations, and the limit is %d. Let them "
                         "share one input through 'use' instead.",
                         size, BG_LARGEST_CLUSTER);
    if (!bg_correlations_possible(cluster->asked, size))
        return refuse_contradiction(space, cluster, place, diag);
    calibrate(space, cluster);
    warn_of_misses(space, cluster, place, diag);
    return BG_OK;
}

bg_status bg_space_correlate(bg_space *space, const bg_correlation *pairs, size_t count,
                             bg_diag *diag) {
    g_autofree size_t *leaders = g_new(size_t, space->count);
    for (size_t i = 0; i < space->count; i++)
        leaders[i] = i;
    for (size_t k = 0; k < count; k++) {
        size_t a = leader_of(leaders, pairs[k].a), b = leader_of(leaders, pairs[k].b);
        if (pairs[k].spearman != 0)
            leaders[MAX(a, b)] = MIN(a, b);
    }
    bg_status status = BG_OK;
    for (size_t leader = 0; leader < space->count; leader++) {
        bg_cluster cluster = {.members = g_new(size_t, space->count - leader)};
        for (size_t i = leader; i < space->count; i++)
            if (leader_of(leaders, i) == leader)
                cluster.members[cluster.size++] = i;
        if (cluster.size < 2) {
            g_free(cluster.members);
            continue;
        }
        if (settle(space, &cluster, pairs, count, diag) != BG_OK)
            status = BG_BAD_INPUT;
        space->clusters = g_renew(bg_cluster, space->clusters, space->cluster_count + 1);
        space->clusters[space->cluster_count++] = cluster;
    }
    return status;
}
