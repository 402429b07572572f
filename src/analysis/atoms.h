// The values of a distribution that have a probability of their own, as stretches of normal scores.
#pragma once

#include "base/pool.h"
#include "sampling/dist.h"

#include <stdint.h>

typedef struct {
    size_t count;
    double *from, *to; // in rising order
} bg_atoms;

bg_atoms bg_atoms_of(const bg_dist *dist, bg_pool *pool);

// A score that gives the same value as `score`, drawn from a normal with this mean and sd.
double bg_atoms_redraw(const bg_atoms *atoms, double score, double mean, double sd,
                       uint64_t random);
