// What the engine runs: any function from a block of inputs to a block of outputs.
#pragma once

#include "sampling/sampler.h"
#include "stats/tally.h"

// Column i starts at data + i * stride.
typedef struct {
    double *data;
    size_t stride;
} bg_columns;

static inline double *bg_column(bg_columns columns, size_t index) {
    return columns.data + index * columns.stride;
}

enum { BG_PLANS_AT_ONCE = 4 * BG_WIDEST_LANES };

// Up to BG_BLOCK plans. Every column has room up to the next multiple of BG_PLANS_AT_ONCE, and a
// model may read and write that far.
typedef struct {
    size_t count;
    bg_columns values;
    bg_columns ranks; // only where the plans were drawn
} bg_block;

typedef struct {
    const void *self;
    size_t output_count;
    // Each thread has its own workspace. Both may be NULL for a model that needs none.
    void *(*workspace_create)(const void *self, bg_isa isa);
    void (*workspace_free)(void *workspace);
    // A plan's outputs must depend on that plan's inputs alone.
    void (*evaluate)(const void *self, void *workspace, const bg_block *block, bg_columns outputs);
} bg_model;

// Evaluates a model at chosen points, on the calling thread.
typedef struct {
    bg_model model;
    void *workspace;
    bg_columns inputs, outputs; // BG_BLOCK long
} bg_probe;

// NULL when memory runs out.
bg_probe *bg_probe_create(bg_model model, size_t input_count, bg_isa isa);
void bg_probe_free(bg_probe *probe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(bg_probe, bg_probe_free)

// Sets the first `count` plans to the base values of the space's inputs.
void bg_probe_reset(bg_probe *probe, const bg_space *space, size_t count);
void bg_probe_evaluate(bg_probe *probe, size_t count);
