#include "analysis/chain.h"

#include <string.h>

// A score with less variance than this left is fixed by those already taken.
static const double NO_VARIANCE = 1e-9;

// A cluster, and where its state begins among the doubles of the scratch.
typedef struct {
    const bg_cluster *cluster;
    size_t scores;      // a column for each member, as they stand
    size_t targets;     // the same for B
    size_t covariances; // for each replicate, of the scores given those taken
} cluster_state;

typedef struct {
    bg_driver driver;
    const cluster_state *state; // NULL for a driver that stands alone
    size_t member;
} driver_place;

struct bg_chain {
    const bg_space *space;
    const bg_draw_kernel *kernel;
    cluster_state *states;
    driver_place *places;
    size_t doubles;
};

bg_chain *bg_chain_create(const bg_subject *subject, bg_pool *pool) {
    const bg_space *space = subject->space;
    bg_chain *chain = bg_pool_new(pool, bg_chain, 1);
    *chain = (bg_chain){space, BG_PICK_KERNEL(bg_draw, subject->sampling.isa),
                        bg_pool_new(pool, cluster_state, space->cluster_count),
                        bg_pool_new(pool, driver_place, bg_driver_count(space)), 0};
    g_autofree driver_place *of_input = g_new0(driver_place, space->count);
    for (size_t c = 0; c < space->cluster_count; c++) {
        const bg_cluster *cluster = &space->clusters[c];
        size_t start = chain->doubles, columns = cluster->size * BG_BLOCK;
        chain->states[c] = (cluster_state){cluster, start, start + columns, start + 2 * columns};
        chain->doubles += 2 * columns + BG_REPLICATES * cluster->size * cluster->size;
        for (size_t i = 0; i < cluster->size; i++)
            of_input[cluster->members[i]] = (driver_place){.state = &chain->states[c], .member = i};
    }
    for (size_t i = 0; i < bg_driver_count(space); i++) {
        bg_driver driver = bg_driver_at(space, i);
        chain->places[i] = of_input[driver.first];
        chain->places[i].driver = driver;
    }
    return chain;
}

size_t bg_chain_scratch_bytes(const bg_chain *chain) {
    return chain->doubles * sizeof(double);
}

static void set_values(const bg_chain *chain, const cluster_state *state, bg_paired_block *block) {
    const double *scores = (const double *)block->scratch + state->scores;
    double ranks[BG_BLOCK];
    for (size_t i = 0; i < state->cluster->size; i++) {
        size_t input = state->cluster->members[i];
        chain->kernel->normal_rank(chain->space->ranks, scores + i * BG_BLOCK, ranks);
        chain->kernel->quantile(chain->space->inputs[input].table, ranks,
                                bg_column(block->probe->inputs, input));
    }
}

void bg_chain_start(const bg_chain *chain, bg_paired_block *block) {
    double *scratch = block->scratch;
    bg_paired_take_all(block, BG_SET_A);
    for (size_t c = 0; c < chain->space->cluster_count; c++) {
        const cluster_state *state = &chain->states[c];
        size_t size = state->cluster->size;
        for (size_t i = 0; i < size; i++) {
            size_t input = state->cluster->members[i];
            chain->kernel->quantile(chain->space->scores, bg_column(block->ranks[BG_SET_A], input),
                                    scratch + state->scores + i * BG_BLOCK);
            chain->kernel->quantile(chain->space->scores, bg_column(block->ranks[BG_SET_B], input),
                                    scratch + state->targets + i * BG_BLOCK);
        }
        for (size_t r = 0; r < BG_REPLICATES; r++)
            memcpy(scratch + state->covariances + r * size * size, state->cluster->normal,
                   size * size * sizeof(double));
        // The way from rank to score and back rounds. Taking it now keeps that out of the steps.
        set_values(chain, state, block);
    }
}

static void take_member(const driver_place *place, size_t replicate, double *scratch) {
    size_t size = place->state->cluster->size, taken = place->member;
    double *scores = scratch + place->state->scores, *own = scores + taken * BG_BLOCK;
    const double *target = scratch + place->state->targets + taken * BG_BLOCK;
    double *covariances = scratch + place->state->covariances + replicate * size * size;
    double *own_row = covariances + taken * size;
    for (size_t i = 0; i < size && own_row[taken] > NO_VARIANCE; i++) {
        double *row = covariances + i * size, slope = row[taken] / own_row[taken];
        if (i == taken || slope == 0)
            continue;
        for (size_t plan = replicate; plan < BG_BLOCK; plan += BG_REPLICATES)
            scores[i * BG_BLOCK + plan] += slope * (target[plan] - own[plan]);
        for (size_t j = 0; j < size; j++)
            row[j] -= slope * own_row[j];
    }
    memset(own_row, 0, size * sizeof(double));
    for (size_t plan = replicate; plan < BG_BLOCK; plan += BG_REPLICATES)
        own[plan] = target[plan];
}

static void take_alone(bg_driver driver, size_t replicate, bg_paired_block *block) {
    for (size_t input = driver.first; input < driver.first + driver.count; input++) {
        double *to = bg_column(block->probe->inputs, input);
        const double *from = bg_column(block->values[BG_SET_B], input);
        for (size_t plan = replicate; plan < BG_BLOCK; plan += BG_REPLICATES)
            to[plan] = from[plan];
    }
}

void bg_chain_step(const bg_chain *chain, bg_paired_block *block,
                   const size_t drivers[BG_REPLICATES]) {
    const cluster_state *moved[BG_REPLICATES];
    size_t moved_count = 0;
    for (size_t r = 0; r < BG_REPLICATES; r++) {
        const driver_place *place = &chain->places[drivers[r]];
        if (!place->state) {
            take_alone(place->driver, r, block);
            continue;
        }
        take_member(place, r, block->scratch);
        size_t seen = 0;
        while (seen < moved_count && moved[seen] != place->state)
            seen++;
        if (seen == moved_count)
            moved[moved_count++] = place->state;
    }
    for (size_t i = 0; i < moved_count; i++)
        set_values(chain, moved[i], block);
}
