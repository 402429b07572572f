// Sobol's sequence, scrambled independently for each replicate.
#pragma once

#include "stats/estimate.h"

#include <stdint.h>

enum { BG_SOBOL_DIMENSIONS = 2200, BG_SOBOL_BITS = 32 };

// Direction numbers of the first `dimensions`, as fractions of 2^64.
void bg_sobol_directions(size_t dimensions, uint64_t (*directions)[BG_SOBOL_BITS]);

// One dimension. A point is the shift, XOR the directions picked by the Gray code of its number.
typedef struct {
    _Alignas(64) uint64_t directions[BG_SOBOL_BITS][BG_REPLICATES];
    uint64_t shift[BG_REPLICATES];
} bg_sobol_dimension;

// The point last drawn in one dimension, from which the next is a step or two. Start it zeroed.
typedef struct {
    _Alignas(64) uint64_t point[BG_REPLICATES];
    uint64_t number;
} bg_sobol_cursor;
