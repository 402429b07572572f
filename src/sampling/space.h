// The uncertain inputs of a model, and how they move together.
#pragma once

#include "base/diag.h"
#include "sampling/table.h"

enum {
    BG_MOST_INPUTS = 1000,
    BG_MOST_PATHS = 2,
    BG_MOST_PATH_STEPS = 40,
    BG_LARGEST_CLUSTER = 100
};
enum { BG_MOST_INPUTS_AND_STEPS = BG_MOST_INPUTS + BG_MOST_PATHS * BG_MOST_PATH_STEPS };

// The strings are borrowed.
typedef struct {
    const char *name, *label, *unit;
    bg_place place;
    bg_dist *dist;
    double base;
    bg_table *table; // NULL until tabulated
} bg_input;

// Inputs joined by correlations, through a Gaussian copula. Matrices are size by size.
typedef struct {
    size_t size;
    size_t *members;
    double *asked, *achieved; // Spearman's
    double *normal;           // of the normal scores
} bg_cluster;

// Standard normal inputs that are the steps of one random walk.
typedef struct {
    const char *name, *label;
    size_t first, count;
    const char *subject; // what wanders: "rents"
} bg_path;

typedef struct {
    size_t count;
    bg_input *inputs;
    size_t path_count;
    bg_path paths[BG_MOST_PATHS]; // in the order of their inputs
    size_t cluster_count;
    bg_cluster *clusters;

    bg_normal_table *ranks; // normal score to rank; NULL until tabulated
} bg_space;

// Takes over the input's distribution, and returns the input's number.
size_t bg_space_add(bg_space *space, bg_input input);
void bg_space_clear(bg_space *space);

// -1 if there is none.
int bg_space_find(const bg_space *space, const char *name);

// NULL if the input is no step of a path.
const bg_path *bg_space_path_of(const bg_space *space, size_t input);

// The weight of the path's `component` in its `step`. Components are the principal ones:
// independent standard normals, the first of which carries most of the walk's variance.
double bg_path_loading(const bg_path *path, size_t step, size_t component);

// Tables take time to build, so it is done apart, and only before sampling. Parts may be built
// side by side.
size_t bg_space_table_count(const bg_space *space);
void bg_space_tabulate(bg_space *space, size_t part);
bg_status bg_space_check_tables(const bg_space *space, bg_diag *diag);
