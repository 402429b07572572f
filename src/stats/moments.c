#include "stats/moments.h"

#include <glib.h>
#include <math.h>

typedef struct {
    double count, mean, squares;
} part;

static part part_of(const bg_moments *moments, size_t replicate) {
    return (part){moments->count[replicate], moments->mean[replicate], moments->squares[replicate]};
}

// Chan, Golub and LeVeque's update, which never subtracts large sums.
static part joined(part a, part b) {
    double count = a.count + b.count;
    double weight = count > 0 ? b.count / count : 0;
    double gap = b.mean - a.mean;
    return (part){count, a.mean + gap * weight,
                  a.squares + b.squares + gap * (gap * (a.count * weight))};
}

void bg_moments_merge(bg_moments *into, const bg_moments *other) {
    for (size_t r = 0; r < BG_REPLICATES; r++) {
        part both = joined(part_of(into, r), part_of(other, r));
        into->count[r] = both.count;
        into->mean[r] = both.mean;
        into->squares[r] = both.squares;
    }
    into->undefined += other->undefined;
    into->infinite += other->infinite;
}

static part pooled(const bg_moments *moments) {
    part whole = {0};
    for (size_t r = 0; r < BG_REPLICATES; r++)
        whole = joined(whole, part_of(moments, r));
    return whole;
}

static double replicates_used(const bg_moments *moments) {
    double used = 0;
    for (size_t r = 0; r < BG_REPLICATES; r++)
        used += moments->count[r] > 0;
    return used;
}

double bg_moments_count(const bg_moments *moments) {
    return pooled(moments).count;
}

bg_estimate bg_moments_mean(const bg_moments *moments, bool independent) {
    part whole = pooled(moments);
    double mean = whole.count > 0 ? whole.mean : NAN;
    if (independent)
        return bg_estimate_of(mean, sqrt(whole.squares / (whole.count - 1) / whole.count),
                              whole.count);
    return bg_estimate_of(mean, bg_replicate_error(moments->count, moments->mean),
                          replicates_used(moments));
}

bg_estimate bg_moments_probability(const bg_moments *moments, bool independent) {
    bg_estimate share = bg_moments_mean(moments, independent);
    double count = bg_moments_count(moments);
    // Merging leaves a whole number of plans a rounding error away from whole.
    double plans = share.value * count;
    if (fabs(plans - round(plans)) < 1e-3)
        share.value = round(plans) / count;
    return bg_probability_of(share.value, share.se, independent ? count : replicates_used(moments),
                             count);
}

bg_estimate bg_moments_sd(const bg_moments *moments) {
    part whole = pooled(moments);
    double variances[BG_REPLICATES];
    for (size_t r = 0; r < BG_REPLICATES; r++) {
        double gap = moments->mean[r] - whole.mean;
        variances[r] = moments->squares[r] / fmax(moments->count[r], 1) + gap * gap;
    }
    double sd = whole.count > 1 ? sqrt(whole.squares / (whole.count - 1)) : NAN;
    double se = sd == 0 ? 0 : bg_replicate_error(moments->count, variances) / (2 * sd);
    return bg_estimate_of(sd, se, replicates_used(moments));
}

static void add_node(bg_moment_tree *tree, const struct bg_moment_node *node) {
    if (tree->count == tree->capacity)
        tree->nodes = g_renew(struct bg_moment_node, tree->nodes, ++tree->capacity);
    tree->nodes[tree->count++] = *node;
    for (; tree->count > 1; tree->count--) {
        struct bg_moment_node *left = &tree->nodes[tree->count - 2], *right = left + 1;
        if (left->size != right->size || left->first % (2 * left->size) != 0)
            break;
        bg_moments_merge(&left->moments, &right->moments);
        left->size *= 2;
    }
}

void bg_moment_tree_add(bg_moment_tree *tree, uint64_t chunk, const bg_moments *moments) {
    add_node(tree, &(struct bg_moment_node){*moments, chunk, 1});
}

void bg_moment_tree_join(bg_moment_tree *tree, const bg_moment_tree *next) {
    for (size_t i = 0; i < next->count; i++)
        add_node(tree, &next->nodes[i]);
}

bg_moments bg_moment_tree_total(const bg_moment_tree *tree) {
    bg_moments total = {0};
    for (size_t i = 0; i < tree->count; i++)
        bg_moments_merge(&total, &tree->nodes[i].moments);
    return total;
}

void bg_moment_tree_clear(bg_moment_tree *tree) {
    g_free(tree->nodes);
    *tree = (bg_moment_tree){0};
}
