#include "sampling/sampler.h"

#include "base/pool.h"
#include "sampling/matrix.h"

#include <string.h>

const char *const BG_METHOD_NAMES[BG_METHOD_COUNT] = {"sobol", "lhs", "random"};

// Sobol's first dimensions are its most even. The path's leading components take them.
enum { LEADING_COMPONENTS = 2 };

_Static_assert(2 * (BG_MOST_INPUTS + BG_MOST_PATH_STEPS) <= BG_SOBOL_DIMENSIONS,
               "paired draws need two dimensions for each input");
_Static_assert((int)BG_LARGEST_CLUSTER >= (int)BG_MOST_PATH_STEPS, "scratch is sized by clusters");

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

static size_t dimension_of(const bg_path *path, size_t input) {
    size_t leading = MIN(path->count, (size_t)LEADING_COMPONENTS);
    if (input < path->first)
        return input + leading;
    return input < path->first + leading ? input - path->first : input;
}

static bool scramble(bg_sampler *sampler) {
    size_t count = sampler->space->count, columns = sampler->sets * count;
    sampler->dimensions = bg_aligned_alloc(columns, sizeof(bg_sobol_dimension));
    if (!sampler->dimensions)
        return false;
    uint64_t(*directions)[BG_SOBOL_BITS] = g_malloc_n(columns, sizeof *directions);
    bg_sobol_directions(columns, directions);
    for (size_t set = 0; set < columns; set += count)
        for (size_t i = 0; i < count; i++)
            bg_sobol_scramble(directions[set + dimension_of(&sampler->space->path, i)],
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

static void plan_mixings(bg_sampler *sampler) {
    const bg_space *space = sampler->space;
    sampler->mixed = bg_pool_new(sampler->pool, bool, space->count);
    sampler->mixings = bg_pool_new(sampler->pool, mixing, space->cluster_count + 1);
    size_t steps = space->path.count, *members = bg_pool_new(sampler->pool, size_t, steps);
    for (size_t step = 0; step < steps; step++)
        members[step] = space->path.first + step;
    double *rotation = add_mixing(sampler, members, steps);
    for (size_t step = 0; step < steps; step++)
        for (size_t component = 0; component < steps; component++)
            rotation[step * steps + component] = bg_path_loading(&space->path, step, component);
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
    size_t size = (paired ? 2 : 1) * space->count * BG_BLOCK;
    double *memory =
        bg_aligned_alloc(2 * size + (size_t)BG_LARGEST_CLUSTER * BG_BLOCK, sizeof(double));
    if (!memory)
        return NULL;
    bg_draws *draws = g_new(bg_draws, 1);
    *draws = (bg_draws){memory, memory + size, memory + 2 * size};
    return draws;
}

void bg_draws_free(bg_draws *draws) {
    if (draws)
        free(draws->values);
    g_free(draws);
}

static void draw_uniforms(const bg_sampler *sampler, size_t column, uint64_t block, double *ranks) {
    if (sampler->sampling.method == BG_SOBOL)
        sampler->kernel->sobol(&sampler->dimensions[column], block, ranks);
    else if (sampler->sampling.method == BG_LHS)
        sampler->kernel->latin(sampler->keys[column], block, ranks);
    else
        sampler->kernel->random(sampler->keys[column], block, ranks);
}

static void mix(const bg_draw_kernel *kernel, const mixing *step, double *scores, double *scratch) {
    for (size_t i = 0; i < step->size; i++)
        memcpy(scratch + i * BG_BLOCK, scores + step->members[i] * BG_BLOCK,
               BG_BLOCK * sizeof(double));
    for (size_t i = 0; i < step->size; i++)
        kernel->mix(step->weights + i * step->size, scratch, step->size,
                    scores + step->members[i] * BG_BLOCK);
}

// The value columns of mixed inputs hold their normal scores until the last step.
static void draw_set(const bg_sampler *sampler, size_t first_column, uint64_t block,
                     bg_draws *draws) {
    const bg_space *space = sampler->space;
    const bg_draw_kernel *kernel = sampler->kernel;
    double *values = draws->values + first_column * BG_BLOCK;
    double *ranks = draws->ranks + first_column * BG_BLOCK;
    for (size_t i = 0; i < space->count; i++) {
        draw_uniforms(sampler, first_column + i, block, ranks + i * BG_BLOCK);
        kernel->quantile(sampler->mixed[i] ? space->scores : space->inputs[i].table,
                         ranks + i * BG_BLOCK, values + i * BG_BLOCK);
    }
    for (size_t i = 0; i < sampler->mixing_count; i++)
        mix(kernel, &sampler->mixings[i], values, draws->scratch);
    for (size_t i = 0; i < space->count; i++) {
        bool on_path = bg_space_on_path(space, i);
        if (sampler->mixed[i] && (!on_path || sampler->sampling.path_ranks))
            kernel->normal_rank(space->ranks, values + i * BG_BLOCK, ranks + i * BG_BLOCK);
        if (sampler->mixed[i] && !on_path)
            kernel->quantile(space->inputs[i].table, ranks + i * BG_BLOCK, values + i * BG_BLOCK);
    }
}

void bg_sampler_draw(const bg_sampler *sampler, uint64_t block, bg_draws *draws) {
    for (size_t set = 0; set < sampler->sets; set++)
        draw_set(sampler, set * sampler->space->count, block, draws);
}
