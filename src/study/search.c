#include "study/search.h"

#include "tco/sizing.h"
#include "tco/variant.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

const char *const BG_OBJECTIVE_NAMES[BG_OBJECTIVE_COUNT + 1] = {"expected", "worst-tenth", "gate",
                                                                NULL};

enum { POINTS_PER_LINE = 13, CONFIRMING_FACTOR = 8, MOST_ROUNDS = 12 };

typedef struct {
    const bg_study *study;
    bg_search *search;
    GArray *tried;
    size_t costed; // how many of them
    double most_nodes[BG_MOST_SEARCHED_ORDERS];
    bool left_orders_out;
    atomic_bool failed;
} searcher;

double bg_choice_nodes(const bg_choice_tried *choice) {
    double nodes = 0;
    for (size_t i = 0; i < BG_MOST_SEARCHED_ORDERS; i++)
        nodes += choice->nodes[i];
    return nodes;
}

double *bg_choice_fleet(const bg_study *study, const bg_search *search,
                        const bg_choice_tried *choice) {
    const bg_option *candidate = bg_candidate(study->scenario);
    double *nodes = g_new0(double, candidate->class_count);
    for (size_t i = 0; i < search->order_count; i++)
        nodes[candidate->holdings[search->orders[i]].gpu_class] += choice->nodes[i];
    return nodes;
}

static bg_choice_tried *tried_at(const searcher *self, size_t index) {
    return &g_array_index(self->tried, bg_choice_tried, index);
}

// The candidate as written is added as a last rival, for the gain over it. The gate ignores it.
// NULL when memory runs out.
static bg_scenario *variant_for(const searcher *self, const bg_choice_tried *choice,
                                bool with_written, bg_pool *pool) {
    const bg_scenario *scenario = self->study->scenario;
    bg_scenario *variant = bg_variant_with_rivals(scenario, 1, pool);
    if (with_written)
        bg_variant_add_rival(variant, bg_candidate(scenario));
    bg_option *option = &variant->options[0];
    if (choice->rental) {
        *option = *choice->rental;
        return variant;
    }
    for (size_t i = 0; i < self->search->order_count; i++) {
        bg_holding *order = &option->holdings[self->search->orders[i]];
        order->month = choice->order_month;
        order->nodes = choice->nodes[i];
        order->by_cover = false;
    }
    return bg_scenario_commit(variant) ? variant : NULL;
}

static bg_estimate negated(bg_estimate x) {
    return (bg_estimate){-x.value, x.se, -x.high, -x.low};
}

// With `gain`, the draws are fresh and more.
static bool cost_choice(const searcher *self, bg_choice_tried *choice, bg_estimate *gain) {
    g_autoptr(bg_pool) pool = bg_pool_create();
    g_autoptr(bg_diag) diag = bg_diag_create();
    const bg_scenario *variant = variant_for(self, choice, gain != NULL, pool);
    if (!variant)
        return false;
    g_autoptr(bg_costing) costing = bg_costing_create(variant, NULL, 0);
    size_t rivals = self->study->scenario->gate.rival_count;
    int outputs[BG_MOST_OPTIONS + 2] = {costing->outputs.of_option[0][BG_COST]};
    for (size_t rival = 0; rival < rivals; rival++)
        outputs[1 + rival] = costing->outputs.against[rival].all_hold;
    if (gain)
        outputs[1 + rivals] = costing->outputs.against[rivals].saving;
    bg_summary *found = bg_pool_new(pool, bg_summary, rivals + 2);
    bg_wanted wanted = {outputs,
                        1 + rivals + (gain != NULL),
                        gain ? self->search->confirming_plans : self->search->plans,
                        gain ? self->study->threads : 1,
                        .fresh = gain != NULL,
                        .turns_first = true};
    bool costed = bg_study_summarise(self->study, costing, wanted, found, diag) == BG_OK;
    choice->cost = negated(found[0].mean);
    choice->worst_tenth = negated(found[0].tail_means[BG_P10]);
    choice->passes = found[1].mean;
    for (size_t rival = 1; rival < rivals; rival++)
        if (found[1 + rival].mean.value < choice->passes.value)
            choice->passes = found[1 + rival].mean;
    if (gain)
        *gain = found[1 + rivals].mean;
    return costed;
}

static void cost_waiting(void *context, size_t index) {
    searcher *self = context;
    if (!cost_choice(self, tried_at(self, self->costed + index), NULL))
        self->failed = true;
}

static void propose(searcher *self, bg_choice_tried choice) {
    // With no nodes there is no order to time.
    if (!choice.rental && bg_choice_nodes(&choice) == 0 && self->tried->len > 0)
        choice.order_month = tried_at(self, 0)->order_month;
    for (guint i = 0; !choice.rental && i < self->tried->len; i++) {
        const bg_choice_tried *other = tried_at(self, i);
        bool same = !other->rental && other->order_month == choice.order_month;
        for (size_t k = 0; same && k < self->search->order_count; k++)
            same = other->nodes[k] == choice.nodes[k];
        if (same)
            return;
    }
    g_array_append_val(self->tried, choice);
}

static bool is_better(const searcher *self, const bg_choice_tried *a, const bg_choice_tried *b) {
    const bg_scenario *scenario = self->study->scenario;
    if (self->search->objective == BG_BY_GATE && !a->rental) {
        double confidence = bg_base(scenario, &scenario->gate.fields, BG_F_CONFIDENCE);
        double a_odds = bg_choice_nodes(a) > 0 ? fmin(a->passes.value, confidence) : -1;
        double b_odds = bg_choice_nodes(b) > 0 ? fmin(b->passes.value, confidence) : -1;
        if (a_odds != b_odds)
            return a_odds > b_odds;
    }
    bool by_risk = self->search->objective == BG_BY_WORST_TENTH;
    double ours = (by_risk ? a->worst_tenth : a->cost).value,
           theirs = (by_risk ? b->worst_tenth : b->cost).value;
    return ours < theirs && !bg_is_rounding(ours - theirs, ours);
}

static size_t best_of(const searcher *self, bool rentals, bool with_nodes) {
    size_t best = self->tried->len;
    for (size_t i = 0; i < self->tried->len; i++) {
        const bg_choice_tried *choice = tried_at(self, i);
        if ((choice->rental != NULL) == rentals && (!with_nodes || bg_choice_nodes(choice) > 0) &&
            (best == self->tried->len || is_better(self, choice, tried_at(self, best))))
            best = i;
    }
    return best;
}

// Returns the best choice so far that buys something: from no nodes, no single move shows the way.
static bg_choice_tried cost_proposals(searcher *self) {
    bg_engine_each(self->tried->len - self->costed, self->study->threads, cost_waiting, self);
    self->costed = self->tried->len;
    size_t best = best_of(self, false, true);
    return *tried_at(self, best < self->tried->len ? best : 0);
}

// Decision `which` is an order's nodes or, after those, the order month.
static double decision_of(const searcher *self, const bg_choice_tried *choice, size_t which) {
    return which < self->search->order_count ? choice->nodes[which] : choice->order_month;
}

static double limit_of(const searcher *self, size_t which) {
    return which < self->search->order_count ? self->most_nodes[which] : self->search->last_month;
}

static bg_choice_tried with_decision(const searcher *self, bg_choice_tried choice, size_t which,
                                     double value) {
    if (which < self->search->order_count)
        choice.nodes[which] = value;
    else
        choice.order_month = (int)value;
    return choice;
}

static void propose_all(searcher *self, bg_choice_tried choice, size_t which) {
    if (which > self->search->order_count) {
        propose(self, choice);
        return;
    }
    for (int value = 0; value <= limit_of(self, which); value++)
        propose_all(self, with_decision(self, choice, which, value), which + 1);
}

// A coarse look along the whole line, then ever finer ones around the best point.
static bg_choice_tried search_line(searcher *self, bg_choice_tried from, size_t which) {
    double low = 0, high = limit_of(self, which);
    for (;;) {
        double step = fmax(1, ceil((high - low) / (POINTS_PER_LINE - 1)));
        for (int i = 0; low + (i - 1) * step < high; i++)
            propose(self, with_decision(self, from, which, fmin(low + i * step, high)));
        from = cost_proposals(self);
        if (step == 1)
            return from;
        low = fmax(0, floor(decision_of(self, &from, which)) - step + 1);
        high = fmin(limit_of(self, which), low + 2 * step - 1);
    }
}

static void descend(searcher *self) {
    bg_choice_tried best = cost_proposals(self);
    guint before = 0;
    for (int round = 0; round < MOST_ROUNDS && self->tried->len > before; round++) {
        before = self->tried->len;
        for (size_t which = 0; which <= self->search->order_count; which++) {
            // Demand can be far above its base, so a best fleet at the limit moves the limit.
            if (which < self->search->order_count && best.nodes[which] >= self->most_nodes[which])
                self->most_nodes[which] *= 2;
            best = search_line(self, best, which);
        }
    }
}

// The first orders, and those of no nodes that could be among them.
static bool can_vary(const bg_scenario *scenario, const bg_option *candidate,
                     const bg_holding *order) {
    bool wanted = false;
    for (size_t row = 0; row < candidate->row_count; row++)
        wanted |= candidate->rows[row].marked && candidate->rows[row].gpu_class == order->serves;
    if (!order->held)
        return wanted && order->fields.at[BG_F_NODE_PRICE] &&
               (candidate->classes[order->gpu_class].fields.at[BG_F_NODE_KW] ||
                !bg_pays_for_power(scenario, candidate)) &&
               (order->implied || order->month == candidate->order_month);
    return bg_is_first_order(candidate, order);
}

static double nodes_as_written(const bg_study *study, const bg_holding *order) {
    const bg_account *account = &study->base->accounts[study->scenario->gate.candidate];
    for (size_t i = 0; order->by_cover && i < account->holding_count; i++)
        if (account->holdings[i].holding == order)
            return account->holdings[i].nodes;
    return order->nodes;
}

static void add_order(searcher *self, size_t index, bg_choice_tried *written) {
    const bg_scenario *scenario = self->study->scenario;
    const bg_holding *order = &bg_candidate(scenario)->holdings[index];
    bg_search *search = self->search;
    const double nodes = written->nodes[search->order_count] = nodes_as_written(self->study, order);
    written->order_month = order->month;
    self->most_nodes[search->order_count] =
        ceil(1.25 *
             fmax(nodes, bg_peak_width(bg_candidate(scenario), order) / order->planned_worth)) +
        1;
    search->orders[search->order_count++] = index;
    // The horizon must not come to hide a lease's payments.
    if (bg_choice(scenario, &order->fields, BG_F_PAYMENT) == BG_LEASED)
        self->search->last_month =
            MIN(self->search->last_month,
                scenario->months - bg_choice(scenario, &order->fields, BG_F_FINANCE_MONTHS));
    if (order->fields.at[BG_F_SELL_MONTH])
        self->search->last_month =
            MIN(self->search->last_month, bg_choice(scenario, &order->fields, BG_F_SELL_MONTH) - 1);
}

// Returns the number of choices within the first limits.
static double lay_out(searcher *self) {
    const bg_scenario *scenario = self->study->scenario;
    const bg_option *candidate = bg_candidate(scenario);
    bg_search *search = self->search;
    bg_choice_tried written = {0};
    self->search->last_month = scenario->months - 1;
    for (size_t i = 0; i < candidate->holding_count; i++) {
        const bg_holding *order = &candidate->holdings[i];
        const bool varies = order->kind == BG_ORDER && can_vary(scenario, candidate, order);
        self->left_orders_out |= varies && search->order_count == BG_MOST_SEARCHED_ORDERS;
        if (varies && search->order_count < BG_MOST_SEARCHED_ORDERS) {
            add_order(self, i, &written);
        } else if (order->kind == BG_ORDER && order->held) {
            search->has_other_orders = true;
            self->search->last_month =
                varies ? self->search->last_month : MIN(self->search->last_month, order->month - 1);
        }
    }
    self->search->last_month = MAX(self->search->last_month, written.order_month);
    double choices = self->search->last_month + 1;
    for (size_t i = 0; i < search->order_count; i++)
        choices *= self->most_nodes[i] + 1;
    propose(self, written);
    propose(self, (bg_choice_tried){0});
    // "Why not later?" is asked of the proposal, wherever the search goes from it.
    for (int wait = 6; wait <= 12 && written.order_month + wait <= self->search->last_month;
         wait += 6)
        propose(self,
                with_decision(self, written, search->order_count, written.order_month + wait));
    for (size_t i = 0; i < scenario->option_count; i++)
        if (!scenario->options[i].has_fleet && i != scenario->gate.candidate)
            propose(self, (bg_choice_tried){.rental = &scenario->options[i]});
    return choices;
}

static void mark_frontier(bg_search *search) {
    for (bg_choice_tried *choice = search->tried; choice < search->tried + search->count;
         choice++) {
        choice->on_frontier = true;
        for (const bg_choice_tried *other = search->tried; other < search->tried + search->count;
             other++)
            if (other->cost.value <= choice->cost.value &&
                other->worst_tenth.value <= choice->worst_tenth.value &&
                other->cost.value + other->worst_tenth.value <
                    choice->cost.value + choice->worst_tenth.value)
                choice->on_frontier = false;
    }
}

bg_status bg_study_search(bg_study *study, bg_objective objective, uint64_t plans, size_t budget,
                          bg_search *search, bg_diag *diag) {
    *search = (bg_search){objective, plans, MIN(CONFIRMING_FACTOR * plans, BG_MOST_PLANS),
                          .exhaustive = false};
    searcher self = {study, search, g_array_new(FALSE, FALSE, sizeof(bg_choice_tried)),
                     .failed = false};
    search->exhaustive = lay_out(&self) <= (double)budget;
    if (search->order_count == 0) {
        g_array_unref(self.tried);
        return BG_OK;
    }
    if (self.left_orders_out)
        bg_warn(diag, BG_NOWHERE, NULL,
                "the search for the best fleet varies only the first %d orders. The others "
                "stay as sized in every fleet tried, and keep their month.",
                BG_MOST_SEARCHED_ORDERS);
    if (search->exhaustive)
        propose_all(&self, (bg_choice_tried){0}, 0);
    descend(&self);
    search->best = best_of(&self, false, false);
    search->best_rental = best_of(&self, true, false);
    search->confirmed = *tried_at(&self, search->best);
    bool confirmed = cost_choice(&self, &search->confirmed, &search->gain);
    search->count = self.tried->len;
    search->tried = bg_pool_adopt(study->pool, g_array_free(self.tried, FALSE));
    mark_frontier(search);
    return confirmed && !self.failed ? BG_OK : bg_fail(diag, "out of memory. Try fewer --threads.");
}
