// The tallies of every output over a stretch of plans. They can be put away, taken up again and
// joined, and still give the bits of one unbroken run.
#pragma once

#include "base/diag.h"
#include "base/pack.h"
#include "stats/tally.h"

typedef struct {
    uint64_t first_plan, end_plan;
    size_t count;
    bg_tally *outputs;
} bg_tallies;

// Empty, at a plan that starts a chunk. NULL kinds tally nothing.
bg_tallies *bg_tallies_create(const bg_tally_kind *kinds, size_t count, uint64_t first_plan);
void bg_tallies_empty(bg_tallies *tallies);
void bg_tallies_free(bg_tallies *tallies);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(bg_tallies, bg_tallies_free)

// Moves into `whole` the plans of `next`, which must start where it ends.
void bg_tallies_join(bg_tallies *whole, bg_tallies *next, int threads);

// Makes the packed bytes independent of how the plans were shared among threads.
void bg_tallies_sort(bg_tallies *tallies, int threads);

// Packs them, or unpacks into empty ones of the same kinds and first plan.
void bg_tallies_pack(bg_tallies *tallies, bg_pack *pack);

// `independent` says that the plans are.
bg_estimate bg_tallies_probability(const bg_tallies *tallies, size_t output, bool independent);
// Fills one summary for each output.
bg_status bg_tallies_summarise(const bg_tallies *tallies, bool independent, int threads,
                               bg_summary *summaries, bg_diag *diag);
