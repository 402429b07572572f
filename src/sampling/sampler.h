// Draws blocks of plans from a space. A draw depends on the seed, the plan's number and the input,
// and on nothing else, so any block can be drawn alone, in any order.
#pragma once

#include "sampling/draw.h"
#include "sampling/space.h"

typedef enum { BG_SOBOL, BG_LHS, BG_RANDOM, BG_METHOD_COUNT } bg_method;
extern const char *const BG_METHOD_NAMES[BG_METHOD_COUNT];

// Each replicate has 2^32 Sobol points.
#define BG_MOST_PLANS ((uint64_t)BG_REPLICATES << BG_SOBOL_BITS)

typedef struct {
    bg_method method;
    uint64_t seed;
    bg_isa isa;
    bool paired;              // draw a second, independent set of inputs for each plan
    bool path_ranks;          // fill in the ranks of the path's steps, which models do not need
    const size_t *dimensions; // from bg_common_dimensions, and not when paired; or NULL
} bg_sampling;

// Sobol's dimensions go to inputs by position. With these instead, one for each input and for
// g_free(), an input has the draws that the input of its name has in `other`.
size_t *bg_common_dimensions(const bg_space *space, const bg_space *other);

// Column i of each array starts at i * BG_BLOCK. A second set follows the first.
typedef struct {
    double *values;
    double *ranks; // from 0 to 1
    double *scratch;
    bg_sobol_cursor *cursors; // these tie the draws to the first sampler that fills them
} bg_draws;

typedef struct bg_sampler bg_sampler;

// The space must be tabulated. Both return NULL when memory runs out.
bg_sampler *bg_sampler_create(const bg_space *space, bg_sampling sampling);
bg_draws *bg_draws_create(const bg_space *space, bool paired);
void bg_sampler_free(bg_sampler *sampler);
void bg_draws_free(bg_draws *draws);

void bg_sampler_draw(const bg_sampler *sampler, uint64_t block, bg_draws *draws);
