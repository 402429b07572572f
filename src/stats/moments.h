// The mean and spread of a column of values, by replicate, in a form that merges.
#pragma once

#include "stats/estimate.h"

#include <stdint.h>

typedef struct {
    // Of the finite values. `squares` sums squared distances from the mean.
    double count[BG_REPLICATES];
    double mean[BG_REPLICATES];
    double squares[BG_REPLICATES];
    double undefined, infinite;
} bg_moments;

void bg_moments_merge(bg_moments *into, const bg_moments *other);

double bg_moments_count(const bg_moments *moments);

// `independent` says that the plans themselves are, which gives a steadier error.
bg_estimate bg_moments_mean(const bg_moments *moments, bool independent);
bg_estimate bg_moments_probability(const bg_moments *moments, bool independent);
bg_estimate bg_moments_sd(const bg_moments *moments);

// Merges numbered chunks along one fixed binary tree, so that rounding does not depend on how
// the work was shared out. Chunks must be added in order.
typedef struct {
    struct bg_moment_node {
        bg_moments moments;
        uint64_t first, size;
    } * nodes;
    size_t count, capacity;
} bg_moment_tree;

void bg_moment_tree_add(bg_moment_tree *tree, uint64_t chunk, const bg_moments *moments);
// `next` holds the chunks that follow.
void bg_moment_tree_join(bg_moment_tree *tree, const bg_moment_tree *next);
bg_moments bg_moment_tree_total(const bg_moment_tree *tree);
void bg_moment_tree_clear(bg_moment_tree *tree);
