// Turns a block of plans from set A into set B, one driver at a time, each replicate in an order of
// its own. At every step the drivers still to come are drawn given those already taken from B.
//
// They move as in condition.h, but the regressions are updated a step at a time: the sets of given
// inputs are too many to be worked out beforehand. A discrete driver is given by its value alone.
#pragma once

#include "analysis/paired.h"
#include "base/pool.h"

typedef struct bg_chain bg_chain;

// The pool owns it. Threads may share it, since its state is in each block's scratch. The drivers
// marked `pooled` must stand alone, and are all taken with any one of them.
bg_chain *bg_chain_create(const bg_subject *subject, const bool *pooled, bg_pool *pool);
size_t bg_chain_scratch_bytes(const bg_chain *chain);

// Sets the block's mixture to A. The chain uses the start of the block's scratch.
void bg_chain_start(const bg_chain *chain, bg_paired_block *block);

// Takes one more driver from B in each replicate.
void bg_chain_step(const bg_chain *chain, bg_paired_block *block,
                   const size_t drivers[BG_REPLICATES]);
