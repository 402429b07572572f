#include "analysis/shapley.h"

#include "analysis/chain.h"

#include <math.h>

// Keeps the orders' random numbers apart from the inputs'.
static const uint64_t ORDERS_KEY = UINT64_MAX;

typedef double block_outcomes[BG_BLOCK];
typedef size_t step_drivers[BG_REPLICATES];

typedef struct {
    const bg_chain *chain;
    size_t count;
    size_t *drivers; // one stands for all the pooled ones
} walk;

// Fisher and Yates's shuffle, for each replicate. Orders shared between replicates would hide
// their own noise from the errors.
static void shuffle(const walk *self, const bg_paired_block *block, step_drivers *steps) {
    const uint64_t key[4] = {block->subject->sampling.seed, 0, ORDERS_KEY};
    uint64_t random[4];
    for (size_t step = 0; step < self->count; step++) {
        for (size_t r = 0; r < BG_REPLICATES; r++) {
            if (r % 4 == 0)
                bg_threefry((uint64_t[4]){block->block, step, r}, key, random);
            size_t other = (size_t)(random[r % 4] % (step + 1));
            steps[step][r] = steps[other][r];
            steps[other][r] = self->drivers[step];
        }
    }
}

// Credits each driver with what its step explained. The credits add up to the variance.
static void walk_once(const walk *self, bg_paired_block *block, step_drivers *steps, bool backwards,
                      block_outcomes *outcomes) {
    bg_chain_start(self->chain, block);
    bg_paired_evaluate(block, outcomes[0]);
    for (size_t i = 0; i < self->count; i++) {
        bg_chain_step(self->chain, block, steps[backwards ? self->count - 1 - i : i]);
        bg_paired_evaluate(block, outcomes[i + 1]);
    }
    for (size_t i = 0; i < self->count; i++) {
        const size_t *drivers = steps[backwards ? self->count - 1 - i : i];
        for (size_t plan = 0; plan < BG_BLOCK; plan++) {
            size_t r = plan % BG_REPLICATES;
            double explained =
                bg_explained(outcomes[i][plan], outcomes[i + 1][plan], outcomes[self->count][plan]);
            block->sums->terms[drivers[r]][r] += explained / 2;
        }
    }
}

// Walking each order both ways puts every driver once before and once after every other, which
// cancels most of the order's noise.
static void visit(const void *context, bg_paired_block *block) {
    const walk *self = context;
    block_outcomes *outcomes =
        (block_outcomes *)((char *)block->scratch + bg_chain_scratch_bytes(self->chain));
    step_drivers *steps = (step_drivers *)(outcomes + self->count + 1);
    shuffle(self, block, steps);
    walk_once(self, block, steps, false, outcomes);
    walk_once(self, block, steps, true, outcomes);
    bg_paired_add_variance(block, outcomes[0], outcomes[self->count]);
}

uint64_t bg_shapley_default_plans(size_t driver_count) {
    return bg_plans_within(1 << 20, 2 * driver_count + 2, 1 << 11, 1 << 17);
}

static const bg_sobol_index *index_of(const bg_sobol_indices *screened, size_t driver) {
    return &screened->groups[screened->group_of[driver]];
}

static bg_estimate part_of(bg_estimate whole, bg_estimate weight, double all_weights) {
    const double part = all_weights > 0 ? weight.value / all_weights : 0,
                 part_se = all_weights > 0 ? weight.se / all_weights : 0;
    return bg_estimate_of(part * whole.value, hypot(part * whole.se, part_se * whole.value),
                          BG_REPLICATES);
}

bg_status bg_shapley_find(const bg_subject *subject, const bg_sobol_indices *screened,
                          uint64_t plans, bg_shapley *shapley, bg_diag *diag) {
    g_autoptr(bg_pool) pool = bg_pool_create();
    const size_t count = bg_driver_count(subject->space);
    bool *pooled = bg_pool_new(pool, bool, count);
    walk self = {.drivers = bg_pool_new(pool, size_t, count)};
    size_t pooled_count = 0, first_pooled = 0;
    double all_weights = 0;
    for (size_t i = 0; i < count; i++) {
        pooled[i] = screened && index_of(screened, i)->screened_out &&
                    index_of(screened, i)->group.driver_count == 1;
        all_weights += pooled[i] ? index_of(screened, i)->total.value : 0;
        if (pooled[i] && pooled_count++ > 0)
            continue;
        first_pooled = pooled[i] ? i : first_pooled;
        self.drivers[self.count++] = i;
    }
    self.chain = bg_chain_create(subject, pooled, pool);
    bg_paired_job job = {&self, count,
                         bg_chain_scratch_bytes(self.chain) +
                             (self.count + 1) * sizeof(block_outcomes) +
                             self.count * sizeof(step_drivers),
                         visit};
    g_auto(bg_paired_sums) sums = {0};
    bg_status status = bg_paired_run(subject, &job, plans, &sums, diag);
    *shapley = (bg_shapley){sums.finding,
                            sums.census,
                            plans,
                            bg_paired_variance(&sums),
                            count,
                            pooled_count,
                            g_new0(bg_shapley_effect, count)};
    for (size_t i = 0; i < count; i++) {
        const bg_estimate share = pooled[i] ? part_of(bg_paired_share(&sums, first_pooled),
                                                      index_of(screened, i)->total, all_weights)
                                            : bg_paired_share(&sums, i);
        shapley->drivers[i] = (bg_shapley_effect){
            share, !(share.low > 0) || bg_paired_is_rounding(subject, &sums, share.value),
            pooled[i]};
    }
    return status;
}

void bg_shapley_clear(bg_shapley *shapley) {
    g_free(shapley->drivers);
    *shapley = (bg_shapley){0};
}
