#include "analysis/paired.h"

#include "analysis/ratio.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

// The blocks are cut into this many parts whatever the threads, and the parts are added in order.
enum { MOST_PARTS = 128 };

typedef struct {
    const bg_subject *subject;
    const bg_paired_job *job;
    const bg_sampler *sampler;
    uint64_t plans, blocks;
    size_t part_count;
    bg_paired_sums parts[MOST_PARTS];
    atomic_size_t next_part;
} run;

static void work_through_parts(run *self, bg_draws *draws, bg_paired_block *block) {
    for (size_t set = 0; set < BG_SET_COUNT; set++) {
        size_t offset = set * self->subject->space->count * BG_BLOCK;
        block->values[set] = (bg_columns){draws->values + offset, BG_BLOCK};
        block->ranks[set] = (bg_columns){draws->ranks + offset, BG_BLOCK};
    }
    for (size_t part = self->next_part++; part < self->part_count; part = self->next_part++) {
        block->sums = &self->parts[part];
        for (block->block = part; block->block < self->blocks; block->block += self->part_count) {
            block->count = (size_t)MIN(self->plans - block->block * BG_BLOCK, (uint64_t)BG_BLOCK);
            if (bg_stop_asked())
                return;
            bg_sampler_draw(self->sampler, block->block, draws);
            self->job->visit(self->job->self, block);
        }
    }
}

// A worker that finds no memory leaves the parts to the others.
static void work(void *context, size_t worker) {
    (void)worker;
    run *self = context;
    const bg_subject *subject = self->subject;
    bg_draws *draws = bg_draws_create(subject->space, true);
    g_autoptr(bg_probe) probe =
        bg_probe_create(subject->model, subject->space->count, subject->sampling.isa);
    bg_paired_block block = {.subject = subject,
                             .probe = probe,
                             .scratch = bg_aligned_alloc(self->job->scratch_bytes, 1)};
    if (draws && probe && block.scratch)
        work_through_parts(self, draws, &block);
    free(block.scratch);
    bg_draws_free(draws);
}

static void add_sums(bg_replicate_sums into, const bg_replicate_sums more) {
    for (size_t r = 0; r < BG_REPLICATES; r++)
        into[r] += more[r];
}

static bg_finding finding_of(const bg_subject *subject, const bg_paired_sums *sums) {
    double variance = bg_sum_of(sums->variance) / (double)sums->plans;
    if (sums->plans < 2)
        return BG_TOO_FEW_PLANS;
    if (sums->census.infinite + sums->census.undefined > 0 || !isfinite(variance))
        return BG_NOT_FINITE;
    return bg_subject_is_rounding(subject, sqrt(variance), sums->size) ? BG_CONSTANT : BG_FOUND;
}

bg_status bg_paired_run(const bg_subject *subject, const bg_paired_job *job, uint64_t plans,
                        bg_paired_sums *sums, bg_diag *diag) {
    *sums = (bg_paired_sums){.plans = plans, .terms = g_new0(bg_replicate_sums, job->term_count)};
    bg_sampling sampling = subject->sampling;
    sampling.paired = true;
    bg_sampler *sampler = bg_sampler_create(subject->space, sampling);
    uint64_t blocks = (plans + BG_BLOCK - 1) / BG_BLOCK;
    size_t part_count = (size_t)MIN(blocks, (uint64_t)MOST_PARTS);
    g_autofree run *self = g_new(run, 1);
    *self = (run){subject, job, sampler, plans, blocks, part_count, .next_part = 0};
    for (size_t part = 0; part < part_count; part++)
        self->parts[part].terms = g_new0(bg_replicate_sums, job->term_count);
    if (sampler)
        bg_engine_each(MIN((size_t)bg_engine_threads(subject->threads), part_count),
                       subject->threads, work, self);
    bg_sampler_free(sampler);

    for (bg_paired_sums *part = self->parts; part < self->parts + part_count; part++) {
        bg_census_add(&sums->census, part->census);
        sums->size = fmax(sums->size, part->size);
        add_sums(sums->variance, part->variance);
        for (size_t term = 0; term < job->term_count; term++)
            add_sums(sums->terms[term], part->terms[term]);
        bg_paired_sums_clear(part);
    }
    sums->finding = finding_of(subject, sums);
    return self->next_part >= part_count && !bg_stop_asked()
               ? BG_OK
               : bg_fail(diag, "out of memory. Try fewer --threads.");
}

void bg_paired_sums_clear(bg_paired_sums *sums) {
    g_free(sums->terms);
    *sums = (bg_paired_sums){0};
}

static void take_input(bg_paired_block *block, bg_set set, size_t input) {
    memcpy(bg_column(block->probe->inputs, input), bg_column(block->values[set], input),
           BG_BLOCK * sizeof(double));
}

void bg_paired_take_all(bg_paired_block *block, bg_set set) {
    for (size_t input = 0; input < block->subject->space->count; input++)
        take_input(block, set, input);
}

void bg_paired_take(bg_paired_block *block, bg_set set, const size_t *inputs, size_t count) {
    for (size_t i = 0; i < count; i++)
        take_input(block, set, inputs[i]);
}

void bg_paired_evaluate(bg_paired_block *block, double outcomes[BG_BLOCK]) {
    if (bg_watch_costed(block->count))
        bg_probe_evaluate(block->probe, block->count);
    const double *results = bg_column(block->probe->outputs, block->subject->output);
    double size = block->sums->size;
    for (size_t plan = 0; plan < BG_BLOCK; plan++) {
        outcomes[plan] = plan < block->count ? results[plan] : 0;
        size = MAX(fabs(outcomes[plan]), size);
    }
    block->sums->size = size;
    bg_census_add(&block->sums->census, bg_census_of(results, block->count));
}

static void add_block(bg_replicate_sums sums, const double values[BG_BLOCK]) {
    for (size_t plan = 0; plan < BG_BLOCK; plan += BG_REPLICATES)
        add_sums(sums, values + plan);
}

void bg_paired_add(bg_paired_block *block, size_t term, const double values[BG_BLOCK]) {
    add_block(block->sums->terms[term], values);
}

// Every term is made of differences between outcomes, so a large mean cancels at once.
void bg_paired_add_variance(bg_paired_block *block, const double a[BG_BLOCK],
                            const double b[BG_BLOCK]) {
    double halves[BG_BLOCK];
    for (size_t plan = 0; plan < BG_BLOCK; plan++)
        halves[plan] = (b[plan] - a[plan]) * (b[plan] - a[plan]) / 2;
    add_block(block->sums->variance, halves);
}

bg_estimate bg_paired_variance(const bg_paired_sums *sums) {
    return sums->finding == BG_FOUND ? bg_mean_of(sums->variance, sums->plans) : (bg_estimate){0};
}

bg_estimate bg_paired_share(const bg_paired_sums *sums, size_t term) {
    return sums->finding == BG_FOUND ? bg_ratio_of(sums->terms[term], sums->variance, sums->plans)
                                     : (bg_estimate){0};
}

bool bg_paired_is_rounding(const bg_subject *subject, const bg_paired_sums *sums,
                           double deviations) {
    double sd = sqrt(bg_sum_of(sums->variance) / (double)sums->plans);
    return sums->finding != BG_FOUND ||
           bg_subject_is_rounding(subject, deviations * sd, sums->size);
}
