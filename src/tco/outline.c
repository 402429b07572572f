#include "tco/outline.h"

#include <math.h>

// A plan's world is its work, its market and its discounting: the fields of these sections, less
// those that the table marks as of supply.
static bool same_in_world(const bg_record *a, const bg_record *b) {
    for (bg_field_id id = 1; id < BG_FIELD_COUNT; id++) {
        const bg_section section = BG_FIELDS[id].section;
        if (a->at[id] != b->at[id] && !BG_FIELDS[id].of_supply &&
            (section == BG_IN_TOP || section == BG_IN_GPU || section == BG_IN_ROW ||
             section == BG_IN_RENT))
            return false;
    }
    return true;
}

static bool same_class(const bg_option *a, size_t ours, const bg_option *b, size_t theirs) {
    return ours == theirs && same_in_world(&a->classes[ours].fields, &b->classes[ours].fields);
}

static bool same_world(const bg_option *a, const bg_option *b) {
    bool same = a->row_count == b->row_count && same_in_world(&a->terms, &b->terms);
    for (size_t i = 0; same && i < a->row_count; i++) {
        const bg_row *ours = &a->rows[i], *theirs = &b->rows[i];
        same = ours->kind == theirs->kind && ours->earlier_hours == theirs->earlier_hours &&
               ours->earlier_post_hours == theirs->earlier_post_hours &&
               same_in_world(&ours->fields, &theirs->fields) &&
               same_class(a, ours->written_class, b, theirs->written_class) &&
               same_class(a, ours->gpu_class, b, theirs->gpu_class);
    }
    return same;
}

static bg_pool_outline pool_of(const bg_option *option, size_t gpu_class, bg_pool *memory) {
    bg_pool_outline self = {.gpu_class = gpu_class, .bands = 1};
    self.holdings = bg_pool_new(memory, size_t, option->holding_count);
    for (size_t i = 0; i < option->holding_count; i++) {
        const bg_holding *holding = &option->holdings[i];
        if (!holding->held || holding->serves != gpu_class)
            continue;
        self.holdings[self.holding_count++] = i;
        self.has_owned_nodes |= holding->kind != BG_CONTRACT;
        self.has_contracts |= holding->kind == BG_CONTRACT;
        self.has_rules |= holding->by_cover;
    }
    if (self.holding_count == 0)
        return self;
    self.rows = bg_pool_new(memory, size_t, option->row_count);
    for (int owned = 1; owned >= 0; owned--) {
        for (size_t i = 0; i < option->row_count; i++) {
            const bg_row *row = &option->rows[i];
            if (!row->pooled || row->gpu_class != gpu_class || row->owned != owned)
                continue;
            self.rows[self.row_count++] = i;
            self.owned_count += row->owned;
            self.bands = row->fields.at[BG_F_PROFILE] ? BG_BANDS : self.bands;
        }
    }
    return self;
}

static double planned_load_between(const bg_row *row, double from, double to) {
    double sum = 0;
    for (int m = (int)from; m < to; m++)
        sum += row->planned_load[m] * (fmin(to, m + 1) - fmax(from, m));
    return sum;
}

static void foresee(const bg_option *option, const bg_pool_outline *pool, bg_signing *self) {
    enum { MONTHS_FORESEEN = 12 };
    const double a = self->start, b = self->foreseen_end = fmin(self->end, a + MONTHS_FORESEEN);
    const int mark = self->month - self->month % BG_MONTHS_PER_SHOCK;
    const bool orders = option->holdings[self->holding].kind == BG_ORDER;
    for (size_t i = 0; b > a && i < (orders ? pool->owned_count : pool->row_count); i++) {
        const bg_row *row = &option->rows[pool->rows[i]];
        *(bg_is_lasting(row) ? &self->lasting_load : &self->other_load) +=
            planned_load_between(row, a, b) / (b - a);
        if (bg_is_lasting(row))
            self->recent_load +=
                planned_load_between(row, MAX(0, mark - BG_MONTHS_LOOKED_BACK), mark);
    }
}

static int in_order_of_signing(const void *a, const void *b) {
    const bg_signing *ours = a, *theirs = b;
    return ours->month != theirs->month ? ours->month - theirs->month
                                        : (int)ours->holding - (int)theirs->holding;
}

static void add_signings(const bg_scenario *scenario, const bg_option *option,
                         const bg_outline *outline, size_t pool, GArray *signings) {
    for (size_t i = 0; i < outline->pools[pool].holding_count; i++) {
        const size_t index = outline->pools[pool].holdings[i];
        const bg_holding *holding = &option->holdings[index];
        const int term = bg_choice(scenario, &holding->fields, BG_F_CONTRACT_MONTHS);
        for (int m = -1; (m = bg_next_signing(scenario, holding, m)) >= 0;) {
            bg_signing signing = {index, pool, m, .start = term ? m : holding->planned_start,
                                  .end = term ? MIN(scenario->months, m + term)
                                              : holding->planned_end};
            if (holding->by_cover)
                foresee(option, &outline->pools[pool], &signing);
            g_array_append_val(signings, signing);
        }
    }
}

static void lay_out_holdings(const bg_scenario *scenario, const bg_option *option, bg_outline *self,
                             bg_pool *memory) {
    GArray *signings = g_array_sized_new(FALSE, FALSE, sizeof(bg_signing), 1);
    self->pools = bg_pool_new(memory, bg_pool_outline, option->class_count + 1);
    for (size_t i = 0; i < option->class_count; i++) {
        self->pools[self->pool_count] = pool_of(option, i, memory);
        if (self->pools[self->pool_count].holding_count > 0)
            add_signings(scenario, option, self, self->pool_count++, signings);
    }
    g_array_sort(signings, in_order_of_signing);
    self->signing_count = signings->len;
    self->signings = bg_pool_adopt(memory, g_array_free(signings, FALSE));
}

// False only if the field is 0 in every plan.
static bool in_play(const bg_scenario *scenario, const bool *varies, const bg_record *record,
                    bg_field_id id) {
    return varies[record->at[id]] || bg_base(scenario, record, id) != 0;
}

static void find_stages(const bg_scenario *scenario, const bg_option *option, const bool *varies,
                        bg_outline *self) {
    const bg_record *terms = &option->terms;
    const bool owns = option->has_fleet || option->holds[BG_EXISTING];
    self->discounted = in_play(scenario, varies, terms, BG_F_DISCOUNT_RATE);
    self->taxed = in_play(scenario, varies, terms, BG_F_TAX_RATE);
    self->metered = owns && in_play(scenario, varies, terms, BG_F_ELECTRICITY);
    self->inflated = owns && in_play(scenario, varies, terms, BG_F_INFLATION);
    self->linked = in_play(scenario, varies, terms, BG_F_MARKET_LINK);
    self->charges_capital = in_play(scenario, varies, terms, BG_F_COST_OF_CAPITAL);
    for (const bg_row *row = option->rows; row < option->rows + option->row_count; row++) {
        self->has_owned_rows |= row->owned;
        self->has_rented_rows |= row->pooled && !row->owned;
        self->has_terms |= !row->pooled;
        self->has_cpu_bills |= row->kind == BG_PREPROCESSING;
    }
    bool surely_orders = false, orders_later = false, owners_pay = false;
    for (const bg_holding *holding = option->holdings;
         holding < option->holdings + option->holding_count; holding++) {
        const bool orders = holding->held && holding->kind == BG_ORDER,
                   later = holding->month > option->order_month;
        surely_orders |= orders && !later && !holding->by_cover && holding->if_rent_above == 0;
        orders_later |= orders && later;
        self->defers |= bg_choice(scenario, &holding->fields, BG_F_PAYMENT) != BG_CASH ||
                        in_play(scenario, varies, &holding->fields, BG_F_PREPAY);
    }
    self->defers |= orders_later;
    for (const bg_extra *extra = option->extras; extra < option->extras + option->extra_count;
         extra++) {
        const bg_ref amount = extra->fields.at[BG_F_EXTRA_AMOUNT];
        owners_pay |= extra->payer == BG_FOR_OWNERS;
        self->credited |= bg_extra_applies(extra, option) &&
                          (varies[amount] || scenario->values[amount].number < 0);
    }
    self->looks_ahead = owners_pay && orders_later && !surely_orders;
}

bg_outline *bg_outlines_create(const bg_scenario *scenario, const bool *varies, bg_pool *pool) {
    bg_outline *outlines = bg_pool_new(pool, bg_outline, scenario->option_count);
    for (size_t i = 0; i < scenario->option_count; i++) {
        const bg_option *option = &scenario->options[i];
        size_t world = 0;
        while (world < i &&
               (outlines[world].world != world || !same_world(&scenario->options[world], option)))
            world++;
        outlines[i].world = world;
        lay_out_holdings(scenario, option, &outlines[i], pool);
        find_stages(scenario, option, varies, &outlines[i]);
    }
    return outlines;
}
