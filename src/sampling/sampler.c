#include "sampling/sampler.h"

#include "base/pool.h"
#include "sampling/matrix.h"

#include <string.h>

const char *const BG_METHOD_NAMES[BG_METHOD_COUNT] = {"sobol", "lhs", "random"};

// Sobol's first dimensions are its most even. The paths' leading components take them.
enum { LEADING_COMPONENTS = 2 };

_Static_assert(2 * BG_MOST_INPUTS_AND_STEPS <= BG_SOBOL_DIMENSIONS,
               "paired draws need two dimensions for each input");

// Replaces the normal scores of some inputs with weighted sums of them.
typedef struct {
    size_t size;
    const size_t *members;
    double *weights;
} mixing;

struct bg_sampler {
    const bg_space *space;
    bg_sampling sampling;
    const bg_draw_kernel *kernel;
    bg_pool *pool;
    size_t sets;
    uint64_t (*keys)[4];
    bg_sobol_dimension *dimensions;
    bool *mixed;
    size_t mixing_count;
    mixing *mixings;
};

// FNV-1a. Keying by name leaves an input's draws alone when others are added.
static uint64_t hash_of(const char *name) {
    uint64_t hash = 0xCBF29CE484222325;
    for (; *name; name++)
        hash = (hash ^ (unsigned char)*name) * 0x100000001B3;
    return hash;
}

static size_t dimension_of(const bg_space *space, size_t input) {
    size_t taken = 0, overtaking = 0;
    for (const bg_path *path = space->paths; path < space->paths + space->path_count; path++) {
        size_t leading = MIN(path->count, (size_t)LEADING_COMPONENTS);
        if (input >= path->first && input < path->first + leading)
            return taken + input - path->first;
        taken += leading;
        overtaking += input < path->first ? leading : 0;
    }
    return input + overtaking;
}

size_t *bg_common_dimensions(const bg_space *space, const bg_space *other) {
    size_t *dimensions = g_new0(size_t, space->count + 1), unused = other->count;
    for (size_t i = 0; i < space->count; i++) {
        const int twin = bg_space_find(other, space->inputs[i].name);
        dimensions[i] = twin >= 0 ? dimension_of(other, (size_t)twin) : unused++;
    }
    return dimensions;
}

static bool scramble(bg_sampler *sampler) {
    size_t count = sampler->space->count, columns = sampler->sets * count;
    sampler->dimensions = bg_aligned_alloc(columns, sizeof(bg_sobol_dimension));
    if (!sampler->dimensions)
        return false;
    const size_t *given = sampler->sampling.dimensions;
    size_t needed = columns;
    for (size_t i = 0; given && i < count; i++)
        needed = MAX(needed, given[i] + 1);
    uint64_t(*directions)[BG_SOBOL_BITS] = g_malloc_n(needed, sizeof *directions);
    bg_sobol_directions(needed, directions);
    for (size_t set = 0; set < columns; set += count)
        for (size_t i = 0; i < count; i++)
            sampler->kernel->scramble(
                directions[given ? given[i] : set + dimension_of(sampler->space, i)],
                sampler->keys[set + i], &sampler->dimensions[set + i]);
    g_free(directions);
    return true;
}

static double *add_mixing(bg_sampler *sampler, const size_t *members, size_t size) {
    for (size_t i = 0; i < size; i++)
        sampler->mixed[members[i]] = true;
    double *weights = bg_pool_new(sampler->pool, double, size *size);
    sampler->mixings[sampler->mixing_count++] = (mixing){size, members, weights};
    return weights;
}

static void plan_rotation(bg_sampler *sampler, const bg_path *path) {
    size_t steps = path->count, *members = bg_pool_new(sampler->pool, size_t, steps);
    for (size_t step = 0; step < steps; step++)
        members[step] = path->first + step;
    double *rotation = add_mixing(sampler, members, steps);
    for (size_t step = 0; step < steps; step++)
        for (size_t component = 0; component < steps; component++)
            rotation[step * steps + component] = bg_path_loading(path, step, component);
}

static void plan_mixings(bg_sampler *sampler) {
    const bg_space *space = sampler->space;
    sampler->mixed = bg_pool_new(sampler->pool, bool, space->count);
    sampler->mixings = bg_pool_new(sampler->pool, mixing, space->cluster_count + space->path_count);
    for (size_t i = 0; i < space->path_count; i++)
        plan_rotation(sampler, &space->paths[i]);
    for (size_t i = 0; i < space->cluster_count; i++) {
        const bg_cluster *cluster = &space->clusters[i];
        bg_correlations_factor(cluster->normal, cluster->size,
                               add_mixing(sampler, cluster->members, cluster->size));
    }
}

bg_sampler *bg_sampler_create(const bg_space *space, bg_sampling sampling) {
    bg_sampler *sampler = g_new(bg_sampler, 1);
    *sampler = (bg_sampler){.space = space,
                            .sampling = sampling,
                            .kernel = BG_PICK_KERNEL(bg_draw, sampling.isa),
                            .pool = bg_pool_create(),
                            .sets = sampling.paired ? 2 : 1};
    size_t columns = sampler->sets * space->count;
    sampler->keys = bg_pool_adopt(sampler->pool, g_malloc_n(columns, sizeof *sampler->keys));
    for (size_t column = 0; column < columns; column++) {
        uint64_t key[4] = {sampling.seed, hash_of(space->inputs[column % space->count].name),
                           column / space->count, sampling.method};
        memcpy(sampler->keys[column], key, sizeof key);
    }
    plan_mixings(sampler);
    if (sampling.method == BG_SOBOL && !scramble(sampler))
        g_clear_pointer(&sampler, bg_sampler_free);
    return sampler;
}

void bg_sampler_free(bg_sampler *sampler) {
    if (!sampler)
        return;
    free(sampler->dimensions);
    bg_pool_free(sampler->pool);
    g_free(sampler);
}

bg_draws *bg_draws_create(const bg_space *space, bool paired) {
    size_t columns = (paired ? 2 : 1) * space->count, size = columns * BG_BLOCK;
    size_t most_mixed = 0;
    for (size_t i = 0; i < space->path_count; i++)
        most_mixed = MAX(most_mixed, space->paths[i].count);
    for (size_t i = 0; i < space->cluster_count; i++)
        most_mixed = MAX(most_mixed, space->clusters[i].size);
    double *memory = bg_aligned_alloc(2 * size + most_mixed * BG_BLOCK, sizeof(double));
    bg_draws *draws = g_new(bg_draws, 1);
    *draws =
        (bg_draws){.values = memory, .cursors = bg_aligned_alloc(columns, sizeof(bg_sobol_cursor))};
    if (!memory || !draws->cursors) {
        bg_draws_free(draws);
        return NULL;
    }
    draws->ranks = memory + size;
    draws->scratch = memory + 2 * size;
    return draws;
}

void bg_draws_free(bg_draws *draws) {
    if (!draws)
        return;
    free(draws->values);
    free(draws->cursors);
    g_free(draws);
}

// One set of inputs for one block.
typedef struct {
    const bg_sampler *sampler;
    bg_draws *draws;
    uint64_t block;
    size_t first_column;
} drawing;

static double *values_of(const drawing *self, size_t input) {
    return self->draws->values + (self->first_column + input) * BG_BLOCK;
}

static double *ranks_of(const drawing *self, size_t input) {
    return self->draws->ranks + (self->first_column + input) * BG_BLOCK;
}

static const double *draw_uniforms(const drawing *self, size_t input) {
    const bg_sampler *sampler = self->sampler;
    size_t column = self->first_column + input;
    double *ranks = ranks_of(self, input);
    if (sampler->sampling.method == BG_SOBOL)
        sampler->kernel->sobol(&sampler->dimensions[column], &self->draws->cursors[column],
                               self->block, ranks);
    else if (sampler->sampling.method == BG_LHS)
        sampler->kernel->latin(sampler->keys[column], self->block, ranks);
    else
        sampler->kernel->random(sampler->keys[column], self->block, ranks);
    return ranks;
}

static void find_values(const drawing *self, size_t input) {
    self->sampler->kernel->quantile(self->sampler->space->inputs[input].table,
                                    ranks_of(self, input), values_of(self, input));
}

// A cluster's first member keeps its own score, and so its own rank.
static bool is_unmoved(const drawing *self, const mixing *step, size_t member) {
    return step->weights[member * step->size + member] == 1 &&
           !bg_space_path_of(self->sampler->space, step->members[member]);
}

static void draw_mixed(const drawing *self, const mixing *step) {
    const bg_space *space = self->sampler->space;
    const bg_draw_kernel *kernel = self->sampler->kernel;
    double *scores = self->draws->scratch;
    for (size_t i = 0; i < step->size; i++) {
        kernel->normal_score(draw_uniforms(self, step->members[i]), scores + i * BG_BLOCK);
        if (is_unmoved(self, step, i))
            find_values(self, step->members[i]);
    }
    for (size_t i = 0; i < step->size; i++) {
        if (is_unmoved(self, step, i))
            continue;
        size_t input = step->members[i];
        bool on_path = bg_space_path_of(space, input);
        kernel->mix(step->weights + i * step->size, scores, step->size, values_of(self, input));
        if (!on_path || self->sampler->sampling.path_ranks)
            kernel->normal_rank(space->ranks, values_of(self, input), ranks_of(self, input));
        if (!on_path)
            find_values(self, input);
    }
}

static void draw_set(const drawing *self) {
    const bg_sampler *sampler = self->sampler;
    for (size_t i = 0; i < sampler->mixing_count; i++)
        draw_mixed(self, &sampler->mixings[i]);
    for (size_t input = 0; input < sampler->space->count; input++) {
        if (sampler->mixed[input])
            continue;
        draw_uniforms(self, input);
        find_values(self, input);
    }
}

void bg_sampler_draw(const bg_sampler *sampler, uint64_t block, bg_draws *draws) {
    for (size_t set = 0; set < sampler->sets; set++)
        draw_set(&(drawing){sampler, draws, block, set * sampler->space->count});
}
