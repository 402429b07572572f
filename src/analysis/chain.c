#include "analysis/chain.h"

#include "analysis/atoms.h"

#include <math.h>
#include <string.h>

// A score with less variance than this left is fixed by those already taken.
static const double NO_VARIANCE = 1e-9;

// Gibbs sweeps over a cluster's atoms. With one member that has any, a single sweep is exact.
enum { SWEEPS = 8 };
// Keeps the sweeps' random numbers apart from the inputs' and the orders'.
static const uint64_t SWEEPS_KEY = UINT64_MAX - 1;

// A cluster, and where its state begins among the doubles of the scratch.
typedef struct {
    const bg_cluster *cluster;
    size_t scores;  // a column for each member, as they stand
    size_t targets; // the same for B
    // For each replicate, the covariances swept on the members taken: among the rest, their
    // covariances given those; between the two, the slopes; among the taken, minus their precision.
    size_t covariances;
    bg_atoms *atoms; // for each member
    size_t members_with_atoms;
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
    const bool *pooled;
    size_t doubles;
};

bg_chain *bg_chain_create(const bg_subject *subject, const bool *pooled, bg_pool *pool) {
    const bg_space *space = subject->space;
    bg_chain *chain = bg_pool_new(pool, bg_chain, 1);
    *chain = (bg_chain){space,
                        BG_PICK_KERNEL(bg_draw, subject->sampling.isa),
                        bg_pool_new(pool, cluster_state, space->cluster_count),
                        bg_pool_new(pool, driver_place, bg_driver_count(space)),
                        pooled,
                        0};
    g_autofree driver_place *of_input = g_new0(driver_place, space->count);
    for (size_t c = 0; c < space->cluster_count; c++) {
        const bg_cluster *cluster = &space->clusters[c];
        size_t start = chain->doubles, columns = cluster->size * BG_BLOCK;
        chain->states[c] = (cluster_state){cluster,
                                           start,
                                           start + columns,
                                           start + 2 * columns,
                                           bg_pool_new(pool, bg_atoms, cluster->size),
                                           0};
        chain->doubles += 2 * columns + BG_REPLICATES * cluster->size * cluster->size;
        for (size_t i = 0; i < cluster->size; i++) {
            cluster_state *state = &chain->states[c];
            of_input[cluster->members[i]] = (driver_place){.state = state, .member = i};
            state->atoms[i] = bg_atoms_of(space->inputs[cluster->members[i]].dist, pool);
            state->members_with_atoms += state->atoms[i].count > 0;
        }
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
            chain->kernel->normal_score(bg_column(block->ranks[BG_SET_A], input),
                                        scratch + state->scores + i * BG_BLOCK);
            chain->kernel->normal_score(bg_column(block->ranks[BG_SET_B], input),
                                        scratch + state->targets + i * BG_BLOCK);
        }
        for (size_t r = 0; r < BG_REPLICATES; r++)
            memcpy(scratch + state->covariances + r * size * size, state->cluster->normal,
                   size * size * sizeof(double));
        // The way from rank to score and back rounds. Taking it now keeps that out of the steps.
        set_values(chain, state, block);
    }
}

// One replicate's part of a cluster's state.
typedef struct {
    size_t size, replicate;
    double *scores, *matrix;
    const double *targets;
} view;

static view view_of(const cluster_state *state, size_t replicate, double *scratch) {
    size_t size = state->cluster->size;
    return (view){size, replicate, scratch + state->scores,
                  scratch + state->covariances + replicate * size * size, scratch + state->targets};
}

// A precision is at least 1, so rounding in a variance of 0 cannot pass for one.
static bool is_taken(view self, size_t member) {
    return self.matrix[member * self.size + member] < -0.5;
}

static void sweep_on(view self, size_t member) {
    double *own_row = self.matrix + member * self.size, variance = own_row[member];
    for (size_t i = 0; i < self.size; i++) {
        double *row = self.matrix + i * self.size, slope = row[member] / variance;
        for (size_t j = 0; i != member && j < self.size; j++)
            row[j] = j == member ? slope : row[j] - slope * own_row[j];
    }
    for (size_t j = 0; j < self.size; j++)
        own_row[j] = j == member ? -1 / variance : own_row[j] / variance;
}

// Moves a taken member's score, and the members still to come with it.
static void move_to(view self, size_t member, size_t plan, double score) {
    double move = score - self.scores[member * BG_BLOCK + plan];
    for (size_t i = 0; is_taken(self, member) && i < self.size; i++)
        if (!is_taken(self, i))
            self.scores[i * BG_BLOCK + plan] += self.matrix[i * self.size + member] * move;
    self.scores[member * BG_BLOCK + plan] = score;
}

// A value that is an atom says only which stretch of scores it came from. So its score is drawn
// again within that stretch, given the other members taken.
static void redraw(view self, size_t member, const bg_atoms *atoms, const uint64_t *random) {
    const double *row = self.matrix + member * self.size;
    for (size_t plan = self.replicate; plan < BG_BLOCK; plan += BG_REPLICATES) {
        double pull = 0;
        for (size_t i = 0; i < self.size; i++)
            pull +=
                i != member && is_taken(self, i) ? row[i] * self.scores[i * BG_BLOCK + plan] : 0;
        move_to(self, member, plan,
                bg_atoms_redraw(atoms, self.targets[member * BG_BLOCK + plan], pull / -row[member],
                                sqrt(-1 / row[member]), random[plan / BG_REPLICATES]));
    }
}

static void take_member(const driver_place *place, size_t replicate, const bg_paired_block *block) {
    const cluster_state *state = place->state;
    view self = view_of(state, replicate, block->scratch);
    size_t member = place->member;
    if (self.matrix[member * self.size + member] > NO_VARIANCE)
        sweep_on(self, member);
    for (size_t plan = replicate; plan < BG_BLOCK; plan += BG_REPLICATES)
        move_to(self, member, plan, self.targets[member * BG_BLOCK + plan]);
    const uint64_t key[4] = {block->subject->sampling.seed, 0, SWEEPS_KEY};
    size_t sweeps = state->members_with_atoms > 1 ? SWEEPS : state->members_with_atoms;
    for (size_t at = 0; at < sweeps * self.size; at++) {
        size_t i = at % self.size;
        if (state->atoms[i].count == 0 || !is_taken(self, i))
            continue;
        uint64_t random[BG_BLOCK / BG_REPLICATES];
        for (size_t k = 0; k < G_N_ELEMENTS(random); k += 4)
            bg_threefry((uint64_t[4]){block->block, state->cluster->members[i], at / self.size,
                                      replicate * BG_BLOCK + k},
                        key, random + k);
        redraw(self, i, &state->atoms[i], random);
    }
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
    const size_t count = bg_driver_count(chain->space);
    size_t moved_count = 0;
    for (size_t r = 0; r < BG_REPLICATES; r++) {
        const driver_place *place = &chain->places[drivers[r]];
        if (!place->state) {
            take_alone(place->driver, r, block);
            for (size_t i = 0; chain->pooled[drivers[r]] && i < count; i++)
                if (chain->pooled[i])
                    take_alone(chain->places[i].driver, r, block);
            continue;
        }
        take_member(place, r, block);
        size_t seen = 0;
        while (seen < moved_count && moved[seen] != place->state)
            seen++;
        if (seen == moved_count)
            moved[moved_count++] = place->state;
    }
    for (size_t i = 0; i < moved_count; i++)
        set_values(chain, moved[i], block);
}
