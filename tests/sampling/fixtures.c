#include "sampling/fixtures.h"

bg_dist *owned(bg_dist *dist) {
    REQUIRE(dist);
    return until_test_ends(dist, (GDestroyNotify)bg_dist_free);
}

double *numbers(size_t count) {
    return until_test_ends(g_new0(double, count), g_free);
}

const bg_table *table_of(const bg_dist *dist) {
    bg_table *table = bg_table_create(dist);
    REQUIRE(table);
    return until_test_ends(table, (GDestroyNotify)bg_table_free);
}

double drawn_at(const bg_table *table, double u, bg_isa isa) {
    double ranks[BG_BLOCK], values[BG_BLOCK];
    // The neighbours differ, so that a mix-up of lanes would show.
    for (size_t i = 0; i < BG_BLOCK; i++)
        ranks[i] = ((double)i + 0.5) / BG_BLOCK;
    size_t place = g_double_hash(&u) % (BG_BLOCK - 1);
    ranks[place] = u;
    BG_PICK_KERNEL(bg_draw, isa)->quantile(table, ranks, values);
    return values[place];
}

static void space_free(void *space) {
    bg_space_clear(space);
    g_free(space);
}

bg_space *space_of(bg_dist *const *dists, size_t count) {
    bg_space *space = until_test_ends(g_new0(bg_space, 1), space_free);
    for (size_t i = 0; i < count; i++)
        bg_space_add(space, (bg_input){.name = text_of("x%zu", i), .dist = dists[i]});
    return space;
}

double *draw_plans(bg_space *space, bg_sampling sampling, size_t plans) {
    for (size_t part = 0; part < bg_space_table_count(space); part++)
        bg_space_tabulate(space, part);
    bg_diag *diag = until_test_ends(bg_diag_create(), (GDestroyNotify)bg_diag_free);
    REQUIRE(bg_space_check_tables(space, diag) == BG_OK);
    size_t columns = (sampling.paired ? 2 : 1) * space->count;
    double *values = numbers(columns * plans);
    bg_sampler *sampler = bg_sampler_create(space, sampling);
    bg_draws *draws = bg_draws_create(space, sampling.paired);
    for (size_t first = 0; first < plans; first += BG_BLOCK) {
        bg_sampler_draw(sampler, first / BG_BLOCK, draws);
        for (size_t i = 0; i < columns; i++)
            memcpy(values + i * plans + first, draws->values + i * BG_BLOCK,
                   BG_BLOCK * sizeof(double));
    }
    bg_draws_free(draws);
    bg_sampler_free(sampler);
    return values;
}
