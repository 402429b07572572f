#include "tco/choosing.h"

#include "engine/engine.h"
#include "tco/costing.h"
#include "tco/sizing.h"

#include <math.h>

uint64_t bg_screening_plans(uint64_t plans) {
    return MIN(plans, BG_BLOCK);
}

bg_scenario *bg_variant_at(const bg_freedom *freedom, bg_point *const *points, size_t count,
                           size_t most_rivals, bg_pool *pool) {
    bg_strategy *strategies = bg_pool_new(pool, bg_strategy, count);
    for (size_t i = 0; i < count; i++)
        strategies[i] = bg_freedom_strategy(freedom, points[i]->values, pool);
    return bg_variant_following_each(freedom->scenario, freedom->option, strategies, count,
                                     most_rivals, pool);
}

bool bg_score_by_cost(const bg_freedom *freedom, bg_point *const *points, size_t count,
                      bg_sampling sampling, uint64_t plans) {
    g_autoptr(bg_pool) pool = bg_pool_create();
    const bg_scenario *variant = bg_variant_at(freedom, points, count, 0, pool);
    if (!variant)
        return false;
    g_autoptr(bg_costing) costing = bg_costing_create(variant, NULL, 0);
    bg_costing_ignore_timing(costing);
    bg_tally_kind *kinds = bg_pool_new(pool, bg_tally_kind, costing->outputs.count);
    bg_summary *found = bg_pool_new(pool, bg_summary, costing->outputs.count);
    for (size_t i = 0; i < count; i++) {
        const int *column = costing->outputs.of_option[i];
        kinds[column[BG_COST]] = BG_TALLY_MEAN;
        if (column[BG_NODES_BOUGHT] != BG_NO_OUTPUT)
            kinds[column[BG_NODES_BOUGHT]] = BG_TALLY_MEAN;
    }
    const bg_job job = {&variant->space, bg_costing_model(costing), kinds, sampling, plans,
                        .threads = 1};
    g_autoptr(bg_diag) diag = bg_diag_create();
    if (bg_engine_run(&job, found, NULL, diag) != BG_OK)
        return false;
    for (size_t i = 0; i < count; i++) {
        const int *column = costing->outputs.of_option[i], bought = column[BG_NODES_BOUGHT];
        points[i]->score = (bg_score){bought != BG_NO_OUTPUT && found[bought].mean.value == 0,
                                      found[column[BG_COST]].mean.value};
    }
    return true;
}

static bool score(void *context, bg_point *const *points, size_t count, bool in_full) {
    const bg_freedom *freedom = context;
    // Users' seeds are below 2^63, so this one is nobody's.
    const bg_sampling own_draws = {.method = BG_SOBOL, .seed = UINT64_MAX, .isa = bg_isa_best()};
    const uint64_t plans = freedom->scenario->space.count > 0 ? BG_CHOOSING_PLANS : 1;
    return bg_score_by_cost(freedom, points, count, own_draws,
                            in_full ? plans : bg_screening_plans(plans));
}

static bool tidy(void *freedom, double *values) {
    return bg_freedom_tidy(freedom, values);
}

// Replaces `cheapest` if the search finds a strategy that beats `least`.
static bg_status try_for_less(const bg_freedom *freedom, int threads, bg_strategy *cheapest,
                              bg_score *least, bg_pool *pool, bg_diag *diag) {
    g_autoptr(bg_pool) scratch = bg_pool_create();
    bg_search_problem problem = {freedom->count, freedom->variables, .context = (void *)freedom,
                                 .tidy = tidy,   .score = score,     .threads = threads};
    problem.starts = bg_freedom_starts(freedom, &problem.start_count, scratch);
    bg_search_result found;
    if (!bg_search(&problem, &found, scratch))
        return bg_fail(diag, "out of memory. Try fewer --threads.");
    if (found.best && bg_score_beats(found.best->score, *least)) {
        *least = found.best->score;
        *cheapest = bg_freedom_strategy(freedom, found.best->values, pool);
    }
    return BG_OK;
}

bg_status bg_cheapest_strategy(const bg_freedom *freedom, int threads, bg_strategy *cheapest,
                               bg_pool *pool, bg_diag *diag) {
    *cheapest = freedom->from;
    return try_for_less(freedom, threads, cheapest, &(bg_score){INFINITY, 0}, pool, diag);
}

// The contracts alone come first, so that buying nothing wins a tie, and then has the very sizes
// that renting has.
static bg_status choose_for(bg_scenario *scenario, bg_option *option, int threads, bg_diag *diag) {
    g_autoptr(bg_pool) pool = bg_pool_create();
    const bg_strategy none = bg_strategy_of(scenario, option, pool);
    const unsigned contracts = BG_ONLY_OPEN_SIZES | BG_FREE_CONTRACT_SIZES;
    const bg_freedom renting = bg_freedom_of(scenario, option, none, contracts, 0, pool);
    bg_freedom buying =
        bg_freedom_of(scenario, option, none, contracts | BG_FREE_ORDER_SIZES, 0, pool);
    buying.must_order = BG_MUST_ORDER;
    bg_strategy best = none;
    bg_score least = {INFINITY, 0};
    bg_status status =
        buying.count > 0 ? bg_engine_tabulate(&scenario->space, threads, diag) : BG_OK;
    if (status == BG_OK && buying.count > 0)
        status = try_for_less(&renting, threads, &best, &least, pool, diag);
    if (status == BG_OK && buying.count > renting.count)
        status = try_for_less(&buying, threads, &best, &least, pool, diag);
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
