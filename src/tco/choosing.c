#include "tco/choosing.h"

#include "engine/engine.h"
#include "tco/costing.h"
#include "tco/sizing.h"

#include <string.h>

uint64_t bg_screening_plans(uint64_t plans) {
    return MIN(plans, BG_BLOCK);
}

bool bg_score_variant(const bg_scenario *variant, bg_sampling sampling, uint64_t plans,
                      bg_score *score) {
    g_autoptr(bg_costing) costing = bg_costing_create(variant, NULL, 0);
    const int cost = costing->outputs.of_option[0][BG_COST],
              bought = costing->outputs.of_option[0][BG_NODES_BOUGHT];
    g_autofree bg_tally_kind *kinds = g_new0(bg_tally_kind, costing->outputs.count);
    g_autofree bg_summary *found = g_new0(bg_summary, costing->outputs.count);
    kinds[cost] = kinds[bought == BG_NO_OUTPUT ? cost : bought] = BG_TALLY_MEAN;
    const bg_job job = {&variant->space, bg_costing_model(costing), kinds, sampling, plans,
                        .threads = 1};
    g_autoptr(bg_diag) diag = bg_diag_create();
    if (bg_engine_run(&job, found, NULL, diag) != BG_OK)
        return false;
    *score =
        (bg_score){bought != BG_NO_OUTPUT && found[bought].mean.value == 0, found[cost].mean.value};
    return true;
}

static bool score(void *context, bg_point *point, bool in_full) {
    const bg_freedom *freedom = context;
    // Users' seeds are below 2^63, so this one is nobody's.
    const bg_sampling own_draws = {.method = BG_SOBOL, .seed = UINT64_MAX, .isa = bg_isa_best()};
    const uint64_t plans = freedom->scenario->space.count > 0 ? BG_CHOOSING_PLANS : 1;
    g_autoptr(bg_pool) pool = bg_pool_create();
    const bg_scenario *variant =
        bg_variant_following(freedom->scenario, freedom->option,
                             bg_freedom_strategy(freedom, point->values, pool), 0, pool);
    return variant && bg_score_variant(variant, own_draws,
                                       in_full ? plans : bg_screening_plans(plans), &point->score);
}

// It starts from nothing, which wins ties, and from the strategy that it is given.
bg_status bg_cheapest_strategy(const bg_freedom *freedom, int threads, bg_strategy *cheapest,
                               bg_pool *pool, bg_diag *diag) {
    g_autoptr(bg_pool) scratch = bg_pool_create();
    double *starts = bg_pool_new(scratch, double, 2 * freedom->count + 1);
    bg_freedom_values(freedom, freedom->from, starts + freedom->count);
    const bg_search_problem problem = {
        freedom->count, freedom->variables, 2, starts, (void *)freedom,
        .score = score, .threads = threads};
    bg_search_result found;
    if (!bg_search(&problem, &found, scratch))
        return bg_fail(diag, "out of memory. Try fewer --threads.");
    *cheapest = bg_freedom_strategy(freedom, found.best->values, pool);
    return BG_OK;
}

// No orders, and the contracts as `rent` has them. So buying is never chosen, or refused, merely
// because two searches for the same contracts ended apart.
static bg_strategy start_for(const bg_scenario *scenario, const bg_option *option, bg_pool *pool) {
    const bg_option *rent = &scenario->options[BG_LIKE_RENT];
    bg_strategy start = bg_strategy_of(scenario, option, pool);
    for (size_t i = 0; i < option->holding_count; i++) {
        const bg_holding *open = &option->holdings[i];
        if (open->size_from != BG_SIZE_OPEN)
            continue;
        start.decisions[i].size = 0;
        for (size_t k = 0; option != rent && k < rent->holding_count; k++)
            if (strcmp(rent->holdings[k].path, open->path) == 0 &&
                rent->holdings[k].by_cover == open->by_cover)
                start.decisions[i].size = bg_size_of(&rent->holdings[k]);
    }
    return start;
}

static bg_status choose_for(bg_scenario *scenario, bg_option *option, int threads, bg_diag *diag) {
    g_autoptr(bg_pool) pool = bg_pool_create();
    const bg_freedom freedom = bg_freedom_of(scenario, option, start_for(scenario, option, pool),
                                             BG_FREE_OPEN_SIZES, 0, pool);
    bg_strategy best = freedom.from;
    bg_status status = freedom.count ? bg_engine_tabulate(&scenario->space, threads, diag) : BG_OK;
    if (status == BG_OK && freedom.count > 0)
        status = bg_cheapest_strategy(&freedom, threads, &best, pool, diag);
    for (size_t i = 0; status == BG_OK && i < option->holding_count; i++) {
        bg_holding *open = &option->holdings[i];
        if (open->size_from == BG_SIZE_OPEN && bg_can_sign(scenario, option, open))
            bg_choose_size(open, open->by_cover, best.decisions[i].size);
    }
    bg_option_commit(option);
    return status;
}

bg_status bg_scenario_choose(bg_scenario *scenario, int threads, bg_diag *diag) {
    bg_status status = BG_OK;
    for (size_t i = 0; status == BG_OK && i < scenario->option_count; i++)
        status = choose_for(scenario, &scenario->options[i], threads, diag);
    return status;
}
