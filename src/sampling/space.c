#include "sampling/space.h"

#include "base/isa.h"

#include <math.h>
#include <string.h>

size_t bg_space_add(bg_space *space, bg_input input) {
    space->inputs = g_renew(bg_input, space->inputs, space->count + 1);
    space->inputs[space->count] = input;
    return space->count++;
}

void bg_space_clear(bg_space *space) {
    for (size_t i = 0; i < space->count; i++) {
        bg_dist_free(space->inputs[i].dist);
        bg_table_free(space->inputs[i].table);
    }
    for (size_t i = 0; i < space->cluster_count; i++) {
        g_free(space->clusters[i].members);
        g_free(space->clusters[i].asked);
        g_free(space->clusters[i].achieved);
        g_free(space->clusters[i].normal);
    }
    g_free(space->inputs);
    g_free(space->clusters);
    free(space->ranks);
    *space = (bg_space){0};
}

int bg_space_find(const bg_space *space, const char *name) {
    for (size_t i = 0; i < space->count; i++)
        if (strcmp(space->inputs[i].name, name) == 0)
            return (int)i;
    return -1;
}

const bg_path *bg_space_path_of(const bg_space *space, size_t input) {
    for (const bg_path *path = space->paths; path < space->paths + space->path_count; path++)
        if (input >= path->first && input < path->first + path->count)
            return path;
    return NULL;
}

double bg_path_loading(const bg_path *path, size_t step, size_t component) {
    double span = 2 * (double)path->count + 1;
    return 2 / sqrt(span) *
           cos((2 * (double)step + 1) * (2 * (double)component + 1) * G_PI / (2 * span));
}

size_t bg_space_table_count(const bg_space *space) {
    return space->count + 1;
}

void bg_space_tabulate(bg_space *space, size_t part) {
    if (part < space->count) {
        if (!space->inputs[part].table)
            space->inputs[part].table = bg_table_create(space->inputs[part].dist);
    } else if (!space->ranks) {
        space->ranks = bg_aligned_alloc(1, sizeof *space->ranks);
        if (space->ranks)
            bg_normal_table_fill(space->ranks);
    }
}

bg_status bg_space_check_tables(const bg_space *space, bg_diag *diag) {
    if (!space->ranks)
        return bg_fail(diag, "out of memory.");
    bg_status status = BG_OK;
    for (size_t i = 0; i < space->count; i++)
        if (!space->inputs[i].table)
            status = bg_refuse(diag, space->inputs[i].place, space->inputs[i].name,
                               "this distribution is too narrow or too extreme to draw from "
                               "accurately. Widen it, or write a plain number.");
    return status;
}
