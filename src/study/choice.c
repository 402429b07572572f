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

// The variant's options are the choices, in their order.
static bool count_nodes(const bg_costing *costing, bg_choice_tried *choices, size_t count) {
    g_autoptr(bg_itemizer) itemizer = NULL;
    const bg_account *accounts = NULL;
    for (size_t k = 0; k < count; k++) {
        const bg_option *option = &costing->scenario->options[k];
        bool has_rules = false;
        for (size_t i = 0; choices[k].nodes && i < option->holding_count; i++) {
            choices[k].nodes[i] =
                option->holdings[i].by_cover ? 0 : choices[k].strategy.decisions[i].size;
            has_rules |= option->holdings[i].by_cover;
        }
        if (!has_rules)
            continue;
        if (!itemizer && !(itemizer = bg_itemizer_create(costing)))
            return false;
        accounts = accounts ? accounts : bg_itemize_accounts(itemizer, NULL)->accounts;
        for (const bg_holding_account *it = accounts[k].holdings;
             it < accounts[k].holdings + accounts[k].holding_count; it++)
            if (it->holding->by_cover && it->month == it->holding->month)
                choices[k].nodes[it->holding - option->holdings] = it->nodes;
    }
    return true;
}

// What is asked of each choice. The outputs go by figure, and then by choice.
enum { COST, BOUGHT, GAIN, RIVALS };

static const int *figures_of(const bg_costing *costing, size_t count, size_t rivals,
                             bg_pool *pool) {
    const size_t contests = costing->scenario->gate.rival_count;
    int *outputs = bg_pool_new(pool, int, (RIVALS + rivals) * count);
    for (size_t k = 0; k < count; k++) {
        const int *own = costing->outputs.of_option[k];
        const bg_contest *against = costing->outputs.against + k * contests;
        outputs[COST * count + k] = own[BG_COST];
        outputs[BOUGHT * count + k] =
            own[BG_NODES_BOUGHT] == BG_NO_OUTPUT ? own[BG_COST] : own[BG_NODES_BOUGHT];
        outputs[GAIN * count + k] = contests > rivals ? against[rivals].saving : own[BG_COST];
        for (size_t rival = 0; rival < rivals; rival++)
            outputs[(RIVALS + rival) * count + k] = against[rival].all_hold;
    }
    return outputs;
}

// The variant has the choices as its candidate and alternatives, and room for the gate's rivals and
// for `other`. With that, it runs on fresh draws and all threads, and finds the first's gain.
static bool cost_choices(const bg_study *study, bg_scenario *variant, bg_choice_tried *choices,
                         const bg_option *other, uint64_t plans, bg_estimate *gain) {
    if (!variant)
        return false;
    const bg_gate *gate = &study->scenario->gate;
    const size_t count = variant->option_count, rivals = gate->rival_count;
    for (size_t rival = 0; rival < rivals; rival++)
        bg_variant_add_rival(variant, &study->scenario->options[gate->rivals[rival]]);
    if (other)
        bg_variant_add_rival(variant, other);
    g_autoptr(bg_diag) diag = bg_diag_create();
    g_autoptr(bg_costing) costing = bg_costing_create(variant, NULL, 0);
    bg_summary *found = bg_pool_new(variant->pool, bg_summary, (RIVALS + rivals) * count);
    const bg_wanted wanted = {figures_of(costing, count, rivals, variant->pool),
                              (RIVALS + rivals) * count,
                              plans,
                              .threads = other ? study->threads : 1,
                              .fresh = other,
                              .means_only = true,
                              .turned = count};
    if (bg_study_summarise(study, costing, wanted, found, diag) != BG_OK)
        return false;
    for (size_t k = 0; k < count; k++) {
        bg_choice_tried *choice = &choices[k];
        choice->cost = bg_negated(found[COST * count + k].mean);
        choice->worst_tenth = bg_negated(found[COST * count + k].tail_means[BG_P10]);
        choice->never_orders = costing->outputs.of_option[k][BG_NODES_BOUGHT] != BG_NO_OUTPUT &&
                               found[BOUGHT * count + k].mean.value == 0;
        choice->order_month = variant->options[k].has_fleet ? variant->options[k].order_month : -1;
        choice->passes = found[RIVALS * count + k].mean;
        for (size_t rival = 1; rival < rivals; rival++)
            if (found[(RIVALS + rival) * count + k].mean.value < choice->passes.value)
                choice->passes = found[(RIVALS + rival) * count + k].mean;
    }
    if (gain)
        *gain = found[GAIN * count].mean;
    return count_nodes(costing, choices, count);
}

static bg_scenario *variant_for(const bg_scenario *scenario, const bg_option *candidate,
                                const bg_choice_tried *choice, size_t most_rivals, bg_pool *pool) {
    return choice->rental
               ? bg_variant_of(scenario, choice->rental, most_rivals, pool)
               : bg_variant_following(scenario, candidate, choice->strategy, most_rivals, pool);
}

bool bg_choice_cost(const bg_study *study, bg_choice_tried *choice, uint64_t plans) {
    const bg_scenario *scenario = study->scenario;
    g_autoptr(bg_pool) pool = bg_pool_create();
    return cost_choices(
        study,
        variant_for(scenario, bg_candidate(scenario), choice, scenario->gate.rival_count, pool),
        choice, NULL, plans, NULL);
}

bool bg_choice_confirm(const bg_study *study, bg_choice_tried *choice, bg_strategy other,
                       uint64_t plans, bg_estimate *gain) {
    const bg_option *candidate = bg_candidate(study->scenario);
    g_autoptr(bg_pool) pool = bg_pool_create();
    // A variant may add values, so the second is made from the first.
    const bg_scenario *first = bg_variant_following(study->scenario, candidate, other, 0, pool);
    return first && cost_choices(study,
                                 variant_for(first, candidate, choice,
                                             study->scenario->gate.rival_count + 1, pool),
                                 choice, bg_candidate(first), plans, gain);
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
static bool score(void *context, bg_point *const *points, size_t count, bool in_full) {
    const searcher *self = context;
    const bg_study *study = self->study;
    const uint64_t plans = in_full ? self->asked.plans : bg_screening_plans(self->asked.plans);
    if (!in_full && self->asked.objective == BG_BY_EXPECTED_COST)
        return bg_score_by_cost(&self->freedom, points, count,
                                bg_study_subject(study, study->costing, 0).sampling, plans);
    g_autoptr(bg_pool) pool = bg_pool_create();
    bg_choice_tried *choices = bg_pool_new(pool, bg_choice_tried, count);
    for (size_t i = 0; i < count; i++) {
        choices[i].strategy = bg_freedom_strategy(&self->freedom, points[i]->values, pool);
        choices[i].nodes = in_full ? ((record *)points[i]->record)->nodes : NULL;
    }
    if (!cost_choices(
            study,
            bg_variant_at(&self->freedom, points, count, study->scenario->gate.rival_count, pool),
            choices, NULL, plans, NULL))
        return false;
    for (size_t i = 0; i < count; i++) {
        points[i]->score = bg_choice_score(study, &choices[i], self->asked.objective);
        if (in_full)
            ((record *)points[i]->record)->choice = choices[i];
    }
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
