#include "study/choice.h"

#include "tco/choosing.h"
#include "tco/variant.h"

#include <math.h>

const char *const BG_OBJECTIVE_NAMES[BG_OBJECTIVE_COUNT + 1] = {"expected", "worst-tenth", "gate",
                                                                NULL};

double *bg_choice_fleet(const bg_study *study, const bg_choice_tried *choice) {
    const bg_option *candidate = bg_candidate(study->scenario);
    double *nodes = g_new0(double, candidate->class_count);
    for (size_t i = 0; bg_choice_buys(choice) && i < candidate->holding_count; i++)
        if (candidate->holdings[i].kind == BG_ORDER)
            nodes[candidate->holdings[i].gpu_class] += choice->nodes[i];
    return nodes;
}

// More than any odds can lack.
static const double NO_PURCHASE = 2;

bg_score bg_choice_score(const bg_study *study, const bg_choice_tried *choice,
                         bg_objective objective) {
    const bg_scenario *scenario = study->scenario;
    bg_score score = {0,
                      (objective == BG_BY_WORST_TENTH ? choice->worst_tenth : choice->cost).value};
    if (objective == BG_BY_GATE && !choice->rental)
        score.shortfall = !bg_choice_buys(choice)
                              ? NO_PURCHASE
                              : fmax(0, bg_base(scenario, &scenario->gate.fields, BG_F_CONFIDENCE) -
                                            choice->passes.value);
    score.shortfall += choice->never_orders ? NO_PURCHASE : 0;
    return score;
}

// With the gate's rivals, and after them the candidate under `other`, if that is given.
static bg_scenario *variant_for(const bg_scenario *scenario, const bg_choice_tried *choice,
                                const bg_strategy *other, bg_pool *pool) {
    const bg_option *candidate = bg_candidate(scenario);
    const bg_gate *gate = &scenario->gate;
    // A variant may add values, so the second is made from the first.
    const bg_scenario *first =
        other ? bg_variant_following(scenario, candidate, *other, 0, pool) : scenario;
    bg_scenario *variant =
        !first ? NULL
        : choice->rental
            ? bg_variant_of(first, choice->rental, gate->rival_count + 1, pool)
            : bg_variant_following(first, candidate, choice->strategy, gate->rival_count + 1, pool);
    for (size_t rival = 0; variant && rival < gate->rival_count; rival++)
        bg_variant_add_rival(variant, &scenario->options[gate->rivals[rival]]);
    if (variant && other)
        bg_variant_add_rival(variant, bg_candidate(first));
    return variant;
}

static bool count_nodes(const bg_costing *costing, bg_choice_tried *choice) {
    const bg_option *option = bg_candidate(costing->scenario);
    bool has_rules = false;
    for (size_t i = 0; i < option->holding_count; i++) {
        choice->nodes[i] = option->holdings[i].by_cover ? 0 : choice->strategy.decisions[i].size;
        has_rules |= option->holdings[i].by_cover;
    }
    g_autoptr(bg_itemizer) itemizer = has_rules ? bg_itemizer_create(costing) : NULL;
    if (!itemizer)
        return !has_rules;
    const bg_account *account = bg_itemize_accounts(itemizer, NULL)->accounts;
    for (const bg_holding_account *it = account->holdings;
         it < account->holdings + account->holding_count; it++)
        if (it->holding->by_cover && it->month == it->holding->month)
            choice->nodes[it->holding - option->holdings] = it->nodes;
    return true;
}

static bool cost_choice(const bg_study *study, bg_choice_tried *choice, const bg_strategy *other,
                        uint64_t plans, bg_estimate *gain) {
    enum { COST, BOUGHT, GAIN, RIVALS };
    g_autoptr(bg_pool) pool = bg_pool_create();
    g_autoptr(bg_diag) diag = bg_diag_create();
    const bg_scenario *variant = variant_for(study->scenario, choice, other, pool);
    if (!variant)
        return false;
    g_autoptr(bg_costing) costing = bg_costing_create(variant, NULL, 0);
    const size_t rivals = study->scenario->gate.rival_count;
    const bg_contest *against = costing->outputs.against;
    const int cost = costing->outputs.of_option[0][BG_COST],
              bought = costing->outputs.of_option[0][BG_NODES_BOUGHT];
    int outputs[RIVALS + BG_MOST_OPTIONS] = {[COST] = cost,
                                             [BOUGHT] = bought == BG_NO_OUTPUT ? cost : bought,
                                             [GAIN] = other ? against[rivals].saving : cost};
    for (size_t rival = 0; rival < rivals; rival++)
        outputs[RIVALS + rival] = against[rival].all_hold;
    bg_summary *found = bg_pool_new(pool, bg_summary, RIVALS + rivals);
    const bg_wanted wanted = {outputs,
                              RIVALS + rivals,
                              plans,
                              .threads = other ? study->threads : 1,
                              .fresh = other,
                              .means_only = true,
                              .turns_first = true};
    if (bg_study_summarise(study, costing, wanted, found, diag) != BG_OK)
        return false;
    choice->cost = bg_negated(found[COST].mean);
    choice->worst_tenth = bg_negated(found[COST].tail_means[BG_P10]);
    choice->never_orders = bought != BG_NO_OUTPUT && found[BOUGHT].mean.value == 0;
    choice->order_month =
        bg_candidate(variant)->has_fleet ? bg_candidate(variant)->order_month : -1;
    choice->passes = found[RIVALS].mean;
    for (size_t rival = 1; rival < rivals; rival++)
        if (found[RIVALS + rival].mean.value < choice->passes.value)
            choice->passes = found[RIVALS + rival].mean;
    if (gain)
        *gain = found[GAIN].mean;
    return !choice->nodes || count_nodes(costing, choice);
}

bool bg_choice_cost(const bg_study *study, bg_choice_tried *choice, uint64_t plans) {
    return cost_choice(study, choice, NULL, plans, NULL);
}

bool bg_choice_confirm(const bg_study *study, bg_choice_tried *choice, bg_strategy other,
                       uint64_t plans, bg_estimate *gain) {
    return cost_choice(study, choice, &other, plans, gain);
}

typedef struct {
    const bg_study *study;
    bg_choice_search asked;
    bg_freedom freedom;
} searcher;

typedef struct {
    bg_choice_tried choice;
    double nodes[];
} record;

static bool tidy(void *context, double *values) {
    return bg_freedom_tidy(&((const searcher *)context)->freedom, values);
}

// To screen by expected cost takes no rivals.
static bool score(void *context, bg_point *point, bool in_full) {
    const searcher *self = context;
    const bg_study *study = self->study;
    const uint64_t plans = in_full ? self->asked.plans : bg_screening_plans(self->asked.plans);
    g_autoptr(bg_pool) pool = bg_pool_create();
    record *kept = point->record;
    bg_choice_tried choice = {.strategy = bg_freedom_strategy(&self->freedom, point->values, pool),
                              .nodes = kept ? kept->nodes : NULL};
    if (!in_full && self->asked.objective == BG_BY_EXPECTED_COST) {
        const bg_scenario *variant =
            bg_variant_following(study->scenario, self->freedom.option, choice.strategy, 0, pool);
        return variant &&
               bg_score_variant(variant, bg_study_subject(study, study->costing, 0).sampling, plans,
                                &point->score);
    }
    if (!bg_choice_cost(study, &choice, plans))
        return false;
    point->score = bg_choice_score(study, &choice, self->asked.objective);
    if (kept)
        kept->choice = choice;
    return true;
}

// Before the first half-year mark a rule gives the same nodes in every plan, and they say more.
static void state_early_orders_in_nodes(const bg_option *candidate, bg_choice_tried *choice) {
    for (size_t i = 0; i < candidate->holding_count; i++) {
        const bg_holding *order = &candidate->holdings[i];
        bg_decision *it = &choice->strategy.decisions[i];
        if (order->kind == BG_ORDER && it->by_cover && it->month < BG_MONTHS_PER_SHOCK &&
            choice->nodes[i] > 0 && (!order->by_cover || order->month != it->month)) {
            it->by_cover = false;
            it->size = choice->nodes[i];
        }
    }
}

bool bg_choices_search(bg_study *study, bg_choice_search search, bg_choices *found) {
    const bg_option *candidate = bg_candidate(study->scenario);
    searcher self = {study, search,
                     bg_freedom_of(study->scenario, candidate, search.from, search.free,
                                   search.earliest_order, study->pool)};
    self.freedom.must_order = search.must_order;
    size_t start_count = 0;
    const double *starts = bg_freedom_starts(&self.freedom, &start_count, study->pool);
    const bg_search_problem problem = {self.freedom.count,
                                       self.freedom.variables,
                                       start_count,
                                       starts,
                                       &self,
                                       tidy,
                                       score,
                                       sizeof(record) + candidate->holding_count * sizeof(double),
                                       search.exhaustive_up_to,
                                       study->threads};
    bg_search_result result;
    if (!bg_search(&problem, &result, study->pool))
        return false;
    *found = (bg_choices){result.count, bg_pool_new(study->pool, bg_choice_tried, result.count + 1),
                          result.exhaustive};
    for (size_t i = 0, next = 1; i < result.count; i++) {
        const bg_point *point = result.tried[i];
        bg_choice_tried *choice = &found->tried[point == result.best ? 0 : next++];
        *choice = ((const record *)point->record)->choice;
        choice->strategy = bg_freedom_strategy(&self.freedom, point->values, study->pool);
        state_early_orders_in_nodes(candidate, choice);
    }
    return true;
}
