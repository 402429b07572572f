// From the rank correlations that a user states to the clusters of a space.
#pragma once

#include "sampling/space.h"

typedef struct {
    size_t a, b; // two different inputs; no pair twice
    double spearman;
    bg_place place;
} bg_correlation;

// Pairs that are not stated are uncorrelated. Refuses correlations that contradict each other, and
// warns of any that cannot be met.
bg_status bg_space_correlate(bg_space *space, const bg_correlation *pairs, size_t count,
                             bg_diag *diag);
