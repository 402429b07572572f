#include "tco/freedom.h"

#include "tco/sizing.h"

#include <math.h>

// A trigger at its low end stands for none.
static const bg_variable TRIGGER = {0.45, 1.5, 2, .step = 0.05}, COVER = {0, 1.5, 10, .step = 0.01};

bool bg_can_sign(const bg_scenario *scenario, const bg_option *option, const bg_holding *holding) {
    bool wanted = false;
    for (size_t i = 0; i < option->row_count; i++)
        wanted |= bg_could_serve(holding, &option->rows[i]);
    if (holding->kind != BG_ORDER)
        return wanted && !bg_is_sunk(holding);
    return wanted && holding->fields.at[BG_F_NODE_PRICE] &&
           (option->classes[holding->gpu_class].fields.at[BG_F_NODE_KW] ||
            !bg_pays_for_power(scenario, option));
}

// An order must serve for a year, or for half of a short horizon. One that comes later is mostly a
// bet on its resale value.
int bg_last_month_for(const bg_scenario *scenario, const bg_holding *holding, bg_payment payment) {
    const bg_record *f = &holding->fields;
    if (holding->kind == BG_CONTRACT)
        return scenario->months - bg_choice(scenario, f, BG_F_CONTRACT_MONTHS);
    const double end = f->at[BG_F_SELL_MONTH]
                           ? fmin(scenario->months, bg_base(scenario, f, BG_F_SELL_MONTH))
                           : scenario->months;
    const double lead = bg_base(scenario, f, BG_F_LEAD_MONTHS), last = end - fmin(12, end / 2);
    const double lease = payment == BG_LEASED ? bg_base(scenario, f, BG_F_FINANCE_MONTHS) : 0;
    return (int)fmax(-1, floor(fmin(last, scenario->months - lease) - lead + BG_SLACK));
}

// A capital charge cannot compare cash with debt, whose interest replaces it.
bool bg_can_pay(const bg_scenario *scenario, const bg_option *option, const bg_holding *order,
                const bg_decision *decision) {
    const bg_record *f = &order->fields;
    if (decision->payment == bg_payment_of(scenario, order))
        return true;
    if (bg_matters(scenario, &option->terms, BG_F_COST_OF_CAPITAL))
        return false;
    if (decision->payment == BG_LEASED)
        return f->at[BG_F_LEASE_RATE] &&
               decision->month + bg_choice(scenario, f, BG_F_FINANCE_MONTHS) <= scenario->months;
    return decision->payment == BG_CASH || f->at[BG_F_APR];
}

static bool has_other_payments(const bg_freedom *self, const bg_holding *order) {
    int ways = 0;
    for (bg_payment payment = BG_CASH; payment <= BG_LEASED; payment++)
        ways += bg_can_pay(self->scenario, self->option, order, &(bg_decision){.payment = payment});
    return ways > 1;
}

// How many times its planned width a row comes to be, in its busiest band, by the month `end`.
static double swelling(const bg_scenario *scenario, const bg_row *row, double end) {
    const bg_value *profile = bg_value_of(scenario, &row->fields, BG_F_PROFILE);
    const double years = fmax(0, fmin(end, row->planned_end) - row->planned_start) / 12;
    return fmax(1, pow(1 + bg_base(scenario, &row->fields, BG_F_GROWTH), years)) *
           (profile->numbers ? profile->numbers[profile->count - 1] : 1);
}

// The search looks first as far as the base plan's peak of the first year. Demand can be far above
// that, and so is the limit.
static bg_variable nodes_for(const bg_freedom *self, const bg_holding *holding, double now) {
    double width = 0, swollen = 0;
    for (const bg_row *row = self->option->rows; row < self->option->rows + self->option->row_count;
         row++) {
        if (!bg_could_serve(holding, row))
            continue;
        width += row->width;
        swollen += row->width * swelling(self->scenario, row, holding->planned_start + 12);
    }
    const double peak = width > 0 ? bg_peak_width(self->option, holding) * (swollen / width) /
                                        holding->planned_worth
                                  : 0;
    const double most =
        fmin(BG_GREATEST_NUMBER,
             holding->size_from != BG_SIZE_STATED ? floor(holding->max_nodes) : INFINITY);
    const double high = fmin(most, ceil(1.25 * fmax(now, peak)) + 1);
    return (bg_variable){0, high, fmin(most, BG_FARTHEST_SIZE * high), 1, .lumpy = true};
}

static void add(bg_freedom *self, bg_meaning meaning, bg_variable variable) {
    if (variable.limit < variable.low + variable.step)
        return;
    self->meanings[self->count] = meaning;
    self->variables[self->count++] = variable;
}

static bool rents_are_uncertain(const bg_freedom *self) {
    const bg_record *terms = &self->option->terms;
    return bg_matters(self->scenario, terms, BG_F_PRICE_VOLATILITY) ||
           bg_is_uncertain(self->scenario, terms->at[BG_F_PRICE_TREND]);
}

static void add_terms(bg_freedom *self, size_t index, unsigned free, int earliest_order) {
    const bg_holding *holding = &self->option->holdings[index];
    const bool orders = holding->kind == BG_ORDER;
    const int last = MAX(bg_last_month_for(self->scenario, holding, BG_CASH), holding->month);
    if (free & (orders ? BG_FREE_ORDER_MONTHS : BG_FREE_CONTRACT_MONTHS))
        add(self, (bg_meaning){index, BG_ITS_MONTH},
            (bg_variable){orders ? earliest_order : 0, last, last, .step = 1});
    if (orders && free & BG_FREE_TRIGGERS && last >= BG_MONTHS_PER_SHOCK &&
        rents_are_uncertain(self))
        add(self, (bg_meaning){index, BG_ITS_TRIGGER}, TRIGGER);
    if (orders && free & BG_FREE_PAYMENTS && has_other_payments(self, holding))
        add(self, (bg_meaning){index, BG_ITS_PAYMENT},
            (bg_variable){BG_CASH, BG_LEASED, BG_LEASED, .step = 1});
}

// Whether some marked row on a term of its own gets no order.
static bool has_terms_to_drop(const bg_option *option, const bg_decision *decisions) {
    for (const bg_row *row = option->rows; row < option->rows + option->row_count; row++) {
        bool owned = false;
        for (size_t i = 0; i < option->holding_count; i++)
            owned |= option->holdings[i].kind != BG_CONTRACT &&
                     option->holdings[i].serves == row->gpu_class && decisions &&
                     decisions[i].size > 0;
        if (row->marked && row->term != BG_ON_DEMAND && !owned)
            return true;
    }
    return false;
}

bg_freedom bg_freedom_of(const bg_scenario *scenario, const bg_option *option, bg_strategy from,
                         unsigned free, int earliest_order, bg_pool *pool) {
    const size_t room = BG_THE_TERMS * option->holding_count + 1;
    bg_freedom self = {scenario,
                       option,
                       from,
                       0,
                       bg_pool_new(pool, bg_variable, room),
                       bg_pool_new(pool, bg_meaning, room),
                       BG_NEED_NOT_ORDER};
    bool implied_seen = false;
    for (size_t i = 0; i < option->holding_count; i++) {
        const bg_holding *holding = &option->holdings[i];
        const bg_decision *now = &from.decisions[i];
        if (!bg_can_sign(scenario, option, holding))
            continue;
        if (free & (holding->kind == BG_ORDER ? BG_FREE_ORDER_SIZES : BG_FREE_CONTRACT_SIZES) &&
            (holding->size_from == BG_SIZE_OPEN || !(free & BG_ONLY_OPEN_SIZES)))
            add(&self, (bg_meaning){i, BG_ITS_SIZE},
                now->by_cover ? COVER : nodes_for(&self, holding, now->size));
        if (!holding->implied || !implied_seen)
            add_terms(&self, i, free, earliest_order);
        implied_seen |= holding->implied;
    }
    if (free & BG_FREE_TERMS && has_terms_to_drop(option, NULL))
        add(&self, (bg_meaning){0, BG_THE_TERMS}, (bg_variable){0, 1, 1, .step = 1});
    return self;
}

static void set(bg_decision *decision, bg_meaning meaning, double value) {
    if (meaning.what == BG_ITS_SIZE)
        decision->size = value;
    else if (meaning.what == BG_ITS_MONTH)
        decision->month = (int)value;
    else if (meaning.what == BG_ITS_TRIGGER)
        decision->if_rent_above = value > TRIGGER.low ? value : 0;
    else
        decision->payment = (bg_payment)value;
}

static bool governs(const bg_freedom *self, bg_meaning meaning, size_t holding) {
    const bg_holding *all = self->option->holdings;
    return meaning.what != BG_THE_TERMS &&
           (holding == meaning.holding ||
            (meaning.what != BG_ITS_SIZE && all[holding].implied && all[meaning.holding].implied));
}

bg_strategy bg_freedom_strategy(const bg_freedom *freedom, const double *values, bg_pool *pool) {
    bg_strategy strategy = bg_strategy_copy(freedom->option, freedom->from, pool);
    for (size_t k = 0; k < freedom->count; k++) {
        const bg_meaning meaning = freedom->meanings[k];
        if (meaning.what == BG_THE_TERMS)
            strategy.drops_terms = values[k] > 0;
        for (size_t i = 0; i < freedom->option->holding_count; i++)
            if (governs(freedom, meaning, i))
                set(&strategy.decisions[i], meaning, values[k]);
    }
    return strategy;
}

static double value_in(bg_strategy strategy, bg_meaning meaning) {
    const bg_decision *it = &strategy.decisions[meaning.holding];
    const double values[] = {[BG_ITS_SIZE] = it->size,
                             [BG_ITS_MONTH] = it->month,
                             [BG_ITS_TRIGGER] = fmax(TRIGGER.low, it->if_rent_above),
                             [BG_ITS_PAYMENT] = it->payment,
                             [BG_THE_TERMS] = strategy.drops_terms};
    return values[meaning.what];
}

static bool is_of_order(const bg_freedom *freedom, size_t i, int what) {
    const bg_meaning meaning = freedom->meanings[i];
    return (int)meaning.what == what && freedom->option->holdings[meaning.holding].kind == BG_ORDER;
}

// One order alone, as early as it may be. No small move leads to that from no nodes, or from
// another order in its place.
static void start_with_one(const bg_freedom *freedom, size_t size, double *values) {
    for (size_t i = 0; i < freedom->count; i++) {
        if (is_of_order(freedom, i, BG_ITS_SIZE))
            values[i] = i == size ? freedom->variables[i].high / 2 : 0;
        if (is_of_order(freedom, i, BG_ITS_MONTH))
            values[i] = freedom->variables[i].low;
    }
}

double *bg_freedom_starts(const bg_freedom *freedom, size_t *count, bg_pool *pool) {
    enum { MOST_STARTS = 5 };
    const size_t width = freedom->count;
    double *starts = bg_pool_new(pool, double, MOST_STARTS *width + 1);
    for (size_t at = 0; at < MOST_STARTS * width; at++)
        starts[at] = value_in(freedom->from, freedom->meanings[at % width]);
    *count = 1;
    for (size_t i = 0; i < width && *count < MOST_STARTS; i++)
        if (is_of_order(freedom, i, BG_ITS_SIZE))
            start_with_one(freedom, i, starts + width * (*count)++);
    return starts;
}

// The months of a renewed contract's last term that lie past the horizon. They are never paid for,
// though the term has its discount.
static int months_cut(const bg_scenario *scenario, const bg_holding *holding, int month) {
    const int term = bg_choice(scenario, &holding->fields, BG_F_CONTRACT_MONTHS);
    return bg_choice(scenario, &holding->fields, BG_F_RENEW)
               ? (term - (scenario->months - month) % term) % term
               : 0;
}

static bool can_move(const bg_scenario *scenario, const bg_holding *holding,
                     const bg_decision *it) {
    return it->month == holding->month ||
           (it->month <= bg_last_month_for(scenario, holding, it->payment) &&
            months_cut(scenario, holding, it->month) <=
                months_cut(scenario, holding, holding->month));
}

bool bg_is_allowed(const bg_scenario *scenario, const bg_option *option, bg_strategy strategy) {
    for (size_t i = 0; i < option->holding_count; i++) {
        const bg_holding *holding = &option->holdings[i];
        const bg_decision *it = &strategy.decisions[i];
        if (it->size > 0 &&
            !(bg_can_pay(scenario, option, holding, it) && can_move(scenario, holding, it)))
            return false;
    }
    return true;
}

bool bg_freedom_tidy(const bg_freedom *freedom, double *values) {
    g_autoptr(bg_pool) pool = bg_pool_create();
    const bg_option *option = freedom->option;
    const bg_strategy strategy = bg_freedom_strategy(freedom, values, pool);
    for (size_t k = 0; k < freedom->count; k++) {
        const bg_meaning meaning = freedom->meanings[k];
        const bg_holding *holding = &option->holdings[meaning.holding];
        bg_decision *it = &strategy.decisions[meaning.holding];
        // Only some months suit a contract, and a search would seldom hit on them.
        while (meaning.what == BG_ITS_MONTH && holding->kind == BG_CONTRACT && it->month > 0 &&
               !can_move(freedom->scenario, holding, it))
            values[k] = --it->month;
        bool signs = false;
        for (size_t i = 0; i < option->holding_count; i++)
            signs |= governs(freedom, meaning, i) && strategy.decisions[i].size > 0;
        if (meaning.what == BG_THE_TERMS)
            values[k] *= has_terms_to_drop(option, strategy.decisions);
        else if (meaning.what != BG_ITS_SIZE && !signs)
            values[k] = value_in(freedom->from, meaning);
        // Before the first mark, an order sees only today's rents.
        else if (meaning.what == BG_ITS_TRIGGER && it->month < BG_MONTHS_PER_SHOCK)
            values[k] = TRIGGER.low;
    }
    const int first = bg_first_order_month(option, strategy);
    return bg_is_allowed(freedom->scenario, option, strategy) &&
           (freedom->must_order == BG_NEED_NOT_ORDER ||
            (freedom->must_order == BG_MUST_ORDER ? first >= 0 : first == 0));
}
