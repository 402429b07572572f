// Runs over plans that each have two independent sets of inputs, A and B, for the analyses that
// cost mixtures of the two.
//
// Such a plan takes as long as dozens of ordinary ones, so the work is shared out by the block,
// and not by the engine's much longer chunk. Sums are kept by replicate, for the errors of ratios.
#pragma once

#include "analysis/finding.h"

typedef enum { BG_SET_A, BG_SET_B, BG_SET_COUNT } bg_set;

typedef double bg_replicate_sums[BG_REPLICATES];

typedef struct {
    bg_finding finding;
    bg_census census;
    uint64_t plans;
    double size; // of the largest outcome
    bg_replicate_sums variance;
    bg_replicate_sums *terms;
} bg_paired_sums;

// One thread's block of plans.
typedef struct {
    const bg_subject *subject;
    uint64_t block;
    size_t count;
    bg_columns values[BG_SET_COUNT], ranks[BG_SET_COUNT];
    bg_probe *probe; // its inputs are the mixture
    void *scratch;
    bg_paired_sums *sums;
} bg_paired_block;

typedef struct {
    const void *self;
    size_t term_count, scratch_bytes;
    // Must add to the variance once.
    void (*visit)(const void *self, bg_paired_block *block);
} bg_paired_job;

bg_status bg_paired_run(const bg_subject *subject, const bg_paired_job *job, uint64_t plans,
                        bg_paired_sums *sums, bg_diag *diag);
void bg_paired_sums_clear(bg_paired_sums *sums);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(bg_paired_sums, bg_paired_sums_clear)

// Copies inputs into the mixture.
void bg_paired_take_all(bg_paired_block *block, bg_set set);
void bg_paired_take(bg_paired_block *block, bg_set set, const size_t *inputs, size_t count);

// Costs the mixture. Places beyond the block's plans are set to 0, so that they add to no term.
void bg_paired_evaluate(bg_paired_block *block, double outcomes[BG_BLOCK]);

void bg_paired_add(bg_paired_block *block, size_t term, const double values[BG_BLOCK]);
void bg_paired_add_variance(bg_paired_block *block, const double a[BG_BLOCK],
                            const double b[BG_BLOCK]);

// Estimates the variance that is explained by taking more of the mixture from B, which moved the
// outcome from `before` to `after`. It is the fall in half the squared distance from B's outcome.
static inline double bg_explained(double before, double after, double b) {
    return (after - before) * ((b - before) + (b - after)) / 2;
}

// These are 0 unless the finding is BG_FOUND.
bg_estimate bg_paired_variance(const bg_paired_sums *sums);
bg_estimate bg_paired_share(const bg_paired_sums *sums, size_t term);

// True if moves of this many standard deviations can be rounding alone.
bool bg_paired_is_rounding(const bg_subject *subject, const bg_paired_sums *sums,
                           double deviations);
