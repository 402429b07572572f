// The vectorised steps of drawing. Each fills one column of a block of plans.
#pragma once

#include "base/isa.h"
#include "sampling/sobol.h"
#include "sampling/table.h"

#include <Random123/threefry.h>

// Plans are drawn in blocks of this many, and numbered from the block's number.
enum { BG_BLOCK = 256 };

// Each replicate runs through Latin hypercubes of 2^7 points.
enum { BG_HYPERCUBE_BITS = 7 };

typedef struct {
    // Matousek's (1998) random linear scramble with a digital shift.
    void (*scramble)(const uint64_t directions[BG_SOBOL_BITS], const uint64_t key[4],
                     bg_sobol_dimension *scrambled);

    // Uniforms strictly between 0 and 1.
    void (*sobol)(const bg_sobol_dimension *dimension, bg_sobol_cursor *cursor, uint64_t block,
                  double *ranks);
    void (*latin)(const uint64_t key[4], uint64_t block, double *ranks);
    void (*random)(const uint64_t key[4], uint64_t block, double *ranks);

    void (*quantile)(const bg_table *table, const double *ranks, double *values);
    void (*normal_score)(const double *ranks, double *scores);
    void (*normal_rank)(const bg_normal_table *table, const double *scores, double *ranks);
    // The weighted sum of `count` columns that follow each other.
    void (*mix)(const double *weights, const double *columns, size_t count, double *sum);
} bg_draw_kernel;

BG_DECLARE_KERNEL(bg_draw_kernel, bg_draw);

// Threefry4x64-20 (Salmon, Moraes, Dror and Shaw, 2011).
static inline __attribute__((always_inline)) void
bg_threefry(const uint64_t counter[4], const uint64_t key[4], uint64_t random[4]) {
    threefry4x64_ctr_t words = {{counter[0], counter[1], counter[2], counter[3]}};
    threefry4x64_key_t own_key = {{key[0], key[1], key[2], key[3]}};
    words = threefry4x64_R(20, words, own_key);
    for (int i = 0; i < 4; i++)
        random[i] = words.v[i];
}
