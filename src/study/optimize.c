#include "study/optimize.h"

#include "study/course.h"

#include <math.h>
#include <stdatomic.h>

enum { CONFIRMING_FACTOR = 8, EXHAUSTIVE_UP_TO = 1500 };
enum {
    OF_ORDERS = BG_FREE_ORDER_SIZES | BG_FREE_ORDER_MONTHS | BG_FREE_TRIGGERS | BG_FREE_PAYMENTS,
    QUICK = BG_FREE_ORDER_SIZES | BG_FREE_ORDER_MONTHS | BG_FREE_CONTRACT_SIZES | BG_FREE_TERMS,
    THOROUGH = QUICK | OF_ORDERS | BG_FREE_CONTRACT_MONTHS,
};

typedef struct {
    bg_study *study;
    const bg_option *candidate;
    bg_optimization *found;
    bg_strategy written, from; // where searches start
    unsigned free;
    GArray *tried;
    size_t costed; // how many of them
    atomic_bool failed;
} optimizer;

static bg_choice_tried *tried_at(const optimizer *self, size_t index) {
    return &g_array_index(self->tried, bg_choice_tried, index);
}

// Returns its place among those tried.
static size_t keep(optimizer *self, bg_choice_tried choice) {
    for (guint i = 0; !choice.rental && i < self->tried->len; i++)
        if (!tried_at(self, i)->rental &&
            bg_same_strategy(self->candidate, tried_at(self, i)->strategy, choice.strategy))
            return i;
    return g_array_append_val(self->tried, choice)->len - 1;
}

static void propose(optimizer *self, bg_strategy strategy) {
    keep(self, (bg_choice_tried){.strategy = strategy,
                                 .nodes = bg_pool_new(self->study->pool, double,
                                                      self->candidate->holding_count + 1)});
}

static void cost_proposal(void *context, size_t index) {
    optimizer *self = context;
    if (!bg_choice_cost(self->study, tried_at(self, self->costed + index), self->found->plans))
        self->failed = true;
}

static void cost_proposals(optimizer *self) {
    bg_engine_each(self->tried->len - self->costed, self->study->threads, cost_proposal, self);
    self->costed = self->tried->len;
}

static bg_choices search(optimizer *self, bg_choice_search asked) {
    bg_choices choices = {0};
    asked.plans = self->found->plans;
    if (!self->failed && !bg_choices_search(self->study, asked, &choices))
        self->failed = true;
    return choices;
}

// Returns the place of the best.
static size_t keep_all(optimizer *self, bg_choices choices) {
    size_t best = 0;
    for (size_t i = choices.count; i-- > 0;)
        best = choices.tried[i].never_orders ? 0 : keep(self, choices.tried[i]);
    self->costed = self->tried->len;
    return best;
}

// The proposal with its orders `scale` times as large, and `wait` months later.
static bg_strategy with_orders(const optimizer *self, double scale, int wait) {
    bg_strategy strategy = bg_strategy_copy(self->candidate, self->from, self->study->pool);
    for (size_t i = 0; i < self->candidate->holding_count; i++) {
        bg_decision *order = &strategy.decisions[i];
        const double units = order->by_cover ? 100 : 1;
        if (self->candidate->holdings[i].kind != BG_ORDER)
            continue;
        order->size = scale == 1 ? order->size : round(order->size * scale * units) / units;
        order->month += wait;
    }
    return strategy;
}

// "Why not fewer, or later?" is asked of the proposal, wherever the search goes from it.
static void propose_neighbours(optimizer *self) {
    static const double scales[] = {0.5, 0.75, 1.25};
    for (size_t i = 0; i < G_N_ELEMENTS(scales); i++)
        propose(self, with_orders(self, scales[i], 0));
    for (int wait = 6; wait <= 12; wait += 6) {
        const bg_strategy later = with_orders(self, 1, wait);
        if (bg_is_allowed(self->study->scenario, self->candidate, later))
            propose(self, later);
    }
}

static size_t best_of(const optimizer *self, bool rentals, bg_objective objective) {
    size_t best = self->tried->len;
    for (size_t i = 0; i < self->tried->len; i++)
        if ((tried_at(self, i)->rental != NULL) == rentals &&
            (best == self->tried->len ||
             bg_score_beats(bg_choice_score(self->study, tried_at(self, i), objective),
                            bg_choice_score(self->study, tried_at(self, best), objective))))
            best = i;
    return best;
}

// An implied order can be written only in nodes.
static bg_strategy as_it_can_be_written(const optimizer *self) {
    bg_strategy strategy = bg_strategy_copy(self->candidate, self->written, self->study->pool);
    for (size_t i = 0; i < self->candidate->holding_count; i++) {
        if (self->candidate->holdings[i].implied) {
            strategy.decisions[i].by_cover = false;
            strategy.decisions[i].size = tried_at(self, 0)->nodes[i];
        }
    }
    return strategy;
}

static void search_strategies(optimizer *self) {
    bg_optimization *found = self->found;
    const size_t budget = found->thorough ? EXHAUSTIVE_UP_TO : 0;
    const bg_choices renting = search(
        self, (bg_choice_search){
                  with_orders(self, 0, 0), self->free & ~(unsigned)OF_ORDERS, 0, BG_NEED_NOT_ORDER,
                  found->objective == BG_BY_GATE ? BG_BY_EXPECTED_COST : found->objective,
                  .exhaustive_up_to = budget});
    found->without_nodes = keep_all(self, renting);
    bg_choice_search buying = {self->from,    self->free,       0,
                               BG_MUST_ORDER, found->objective, .exhaustive_up_to = budget};
    const bg_choices fleets = search(self, buying);
    keep_all(self, fleets);
    found->exhaustive = renting.exhaustive && fleets.exhaustive;
    // A run's advice names an order that passes, if there is one.
    if (found->thorough || self->failed || fleets.count == 0)
        return;
    const bg_choice_tried *nearest = tried_at(self, best_of(self, false, BG_BY_GATE));
    buying.objective = BG_BY_GATE;
    buying.from = nearest->strategy;
    buying.free &= ~(unsigned)BG_FREE_ORDER_MONTHS;
    if (bg_choice_score(self->study, nearest, BG_BY_GATE).shortfall > 0 &&
        nearest->passes.value > 0)
        keep_all(self, search(self, buying));
}

// Every order by a rule, in that month or as near to it as the horizon allows.
static bg_strategy all_later(const optimizer *self, int month) {
    bg_strategy strategy = bg_strategy_copy(
        self->candidate, tried_at(self, self->found->without_nodes)->strategy, self->study->pool);
    strategy.drops_terms = false;
    for (size_t i = 0; i < self->candidate->holding_count; i++) {
        const bg_holding *order = &self->candidate->holdings[i];
        bg_decision *it = &strategy.decisions[i];
        const int last = bg_last_month_for(self->study->scenario, order, it->payment);
        if (order->kind != BG_ORDER)
            continue;
        it->by_cover = true;
        it->month = MAX(BG_MONTHS_PER_SHOCK, MIN(MAX(it->month, month), last));
        it->size = last >= it->month && bg_can_sign(self->study->scenario, self->candidate, order)
                       ? 0.75
                       : 0;
    }
    return strategy;
}

const bg_choice_tried *bg_cheapest_today(const bg_optimization *search) {
    const bg_choice_tried *best = NULL;
    for (const bg_choice_tried *it = search->tried; it < search->tried + search->count; it++)
        if (it->order_month == 0 && (!best || it->cost.value < best->cost.value))
            best = it;
    return best;
}

// From the cheapest choice so far, with its first orders moved to today.
static void search_today(optimizer *self) {
    const size_t best = best_of(self, false, BG_BY_EXPECTED_COST);
    const bg_choice_tried *cheapest = tried_at(self, best);
    if (cheapest->order_month == 0 && self->found->objective == BG_BY_EXPECTED_COST)
        return;
    bg_strategy from = bg_strategy_copy(
        self->candidate, best > 0 && bg_choice_buys(cheapest) ? cheapest->strategy : self->from,
        self->study->pool);
    const int first = bg_first_order_month(self->candidate, from);
    for (size_t i = 0; i < self->candidate->holding_count; i++) {
        bg_decision *it = &from.decisions[i];
        if (self->candidate->holdings[i].kind == BG_ORDER && (first < 0 || it->month == first))
            *it = (bg_decision){it->size, 0, 0, it->payment, it->by_cover};
    }
    keep_all(self,
             search(self, (bg_choice_search){from, self->free, .must_order = BG_MUST_ORDER_TODAY}));
}

// An implied order has no rule to write, so one with a rule is not among the choices tried.
static const bg_choice_tried *search_later(optimizer *self) {
    const bg_choices later =
        search(self, (bg_choice_search){all_later(self, 12), self->free | BG_FREE_TRIGGERS,
                                        BG_MONTHS_PER_SHOCK, .must_order = BG_MUST_ORDER});
    if (later.count == 0 || later.tried->never_orders)
        return NULL;
    if (self->candidate->lists_orders)
        keep_all(self, later);
    // Orders by a rule may do well earlier too, or by another objective.
    if (self->candidate->lists_orders && self->found->thorough)
        keep_all(self, search(self, (bg_choice_search){later.tried->strategy, self->free, 0,
                                                       BG_MUST_ORDER,
                                                       .objective = self->found->objective}));
    return later.tried;
}

static void weigh_waiting(optimizer *self, const bg_choice_tried *later) {
    bg_optimization *found = self->found;
    const bg_choice_tried *today = bg_cheapest_today(found);
    if (!today || !later)
        return;
    const uint64_t plans = found->thorough ? found->confirming_plans : found->plans;
    bg_waiting *waiting = &found->waiting;
    *waiting = (bg_waiting){true, *today, .later = *later};
    if (!bg_choice_confirm(self->study, &waiting->later,
                           found->tried[found->without_nodes].strategy, plans, &waiting->gain) ||
        !bg_choice_confirm(self->study, &waiting->today, later->strategy, plans, &waiting->worth))
        self->failed = true;
    waiting->worth = bg_negated(waiting->worth);
}

static void weigh_review(optimizer *self) {
    const int month = bg_review_month(self->study);
    if (month < BG_MONTHS_PER_SHOCK || !self->found->waiting.found)
        return;
    const bg_choices then = search(
        self, (bg_choice_search){all_later(self, month),
                                 BG_FREE_ORDER_SIZES | BG_FREE_CONTRACT_SIZES | BG_FREE_TRIGGERS,
                                 .must_order = BG_MUST_ORDER});
    if (then.count > 0 && then.tried->order_month == month && !then.tried->never_orders &&
        then.tried->cost.value + 1 <= tried_at(self, self->found->without_nodes)->cost.value)
        self->found->at_review = then.tried;
}

static void mark_frontier(bg_optimization *found) {
    for (bg_choice_tried *choice = found->tried; choice < found->tried + found->count; choice++) {
        choice->on_frontier = true;
        for (const bg_choice_tried *other = found->tried; other < found->tried + found->count;
             other++)
            if (other->cost.value <= choice->cost.value &&
                other->worst_tenth.value <= choice->worst_tenth.value &&
                other->cost.value + other->worst_tenth.value <
                    choice->cost.value + choice->worst_tenth.value)
                choice->on_frontier = false;
    }
}

static void optimize(optimizer *self) {
    const bg_scenario *scenario = self->study->scenario;
    bg_optimization *found = self->found;
    propose(self, self->written);
    cost_proposals(self);
    self->from = as_it_can_be_written(self);
    if (self->candidate->has_fleet)
        propose_neighbours(self);
    found->neighbours = self->tried->len;
    for (size_t i = 0; i < scenario->option_count; i++)
        if (!scenario->options[i].has_fleet && i != scenario->gate.candidate)
            keep(self, (bg_choice_tried){.rental = &scenario->options[i], .order_month = -1});
    cost_proposals(self);
    search_strategies(self);
    const bg_choice_tried *later = search_later(self);
    search_today(self);
    found->count = self->tried->len;
    found->tried = tried_at(self, 0);
    weigh_waiting(self, later);
    if (!found->thorough)
        weigh_review(self);
    found->best = best_of(self, false, found->objective);
    found->best_rental = best_of(self, true, found->objective);
    found->confirmed = *tried_at(self, found->best);
    if (!self->failed && !bg_choice_confirm(self->study, &found->confirmed, self->written,
                                            found->confirming_plans, &found->gain))
        self->failed = true;
}

bg_status bg_study_optimize(bg_study *study, bg_objective objective, uint64_t plans, bool thorough,
                            bg_diag *diag) {
    bg_optimization *found = bg_pool_new(study->pool, bg_optimization, 1);
    *found = (bg_optimization){objective, plans, MIN(CONFIRMING_FACTOR * plans, BG_MOST_PLANS),
                               .thorough = thorough};
    const bg_option *candidate = bg_candidate(study->scenario);
    optimizer self = {study,
                      candidate,
                      found,
                      bg_strategy_of(study->scenario, candidate, study->pool),
                      .free = thorough ? THOROUGH : QUICK,
                      .failed = false};
    const bg_freedom freedom =
        bg_freedom_of(study->scenario, candidate, self.written, self.free, 0, study->pool);
    for (size_t i = 0; i < freedom.count; i++)
        found->varied |= 1U << freedom.meanings[i].what;
    if (!(found->varied & 1U << BG_ITS_SIZE))
        return BG_OK;
    self.tried = g_array_new(FALSE, FALSE, sizeof(bg_choice_tried));
    optimize(&self);
    bg_pool_adopt(study->pool, g_array_free(self.tried, FALSE));
    mark_frontier(found);
    study->search = found;
    return self.failed ? bg_fail(diag, "out of memory. Try fewer --threads.") : BG_OK;
}
