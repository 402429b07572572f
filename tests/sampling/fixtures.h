// Distributions, spaces and draws for the tests.
#pragma once

#include "sampling/copula.h"
#include "sampling/elicit.h"
#include "sampling/sampler.h"
#include "support/suite.h"

#define DIST(family, ...)                                                                          \
    bg_dist_create(family, (double[]){__VA_ARGS__}, G_N_ELEMENTS(((double[]){__VA_ARGS__})))

#define FOR_EACH_ISA(isa) for (bg_isa isa = 0; isa < BG_ISA_COUNT && bg_isa_supported(isa); isa++)

// From here on, what is returned belongs to the running test.
bg_dist *owned(bg_dist *dist);
double *numbers(size_t count);
const bg_table *table_of(const bg_dist *dist);

// One draw through the vectorised kernel.
double drawn_at(const bg_table *table, double u, bg_isa isa);

// Takes over the distributions.
bg_space *space_of(bg_dist *const *dists, size_t count);
// The values of the first plans, an input after another. `plans` is a multiple of BG_BLOCK.
double *draw_plans(bg_space *space, bg_sampling sampling, size_t plans);
