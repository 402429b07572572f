#include "tco/outline.h"

#include <math.h>
#include <string.h>

// A plan's world is its work, its market, its discounting and its tax: the fields of these
// sections, less those that the table marks as of supply.
static bool same_in_world(const bg_record *a, const bg_record *b) {
    for (bg_field_id id = 1; id < BG_FIELD_COUNT; id++) {
        const bg_section section = BG_FIELDS[id].section;
        if (a->at[id] != b->at[id] && !BG_FIELDS[id].of_supply &&
            (section == BG_IN_TOP || section == BG_IN_GPU || section == BG_IN_ROW ||
             section == BG_IN_RENT || section == BG_IN_TAX))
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

static int in_order_of_serving(const void *a, const void *b, void *option) {
    const bg_row *rows = ((const bg_option *)option)->rows;
    const bg_row *ours = &rows[*(const size_t *)a], *theirs = &rows[*(const size_t *)b];
    if (ours->owned != theirs->owned)
        return theirs->owned - ours->owned;
    if (ours->price != theirs->price)
        return ours->price - theirs->price;
    return !ours->fields.at[BG_F_PROFILE] - !theirs->fields.at[BG_F_PROFILE];
}

static bg_pool_outline pool_of(const bg_option *option, size_t gpu_class, bg_pool *memory) {
    bg_pool_outline self = {.gpu_class = gpu_class, .bands = 1};
    GArray *rows = g_array_sized_new(FALSE, FALSE, sizeof(size_t), 1);
    for (size_t i = 0; i < option->row_count; i++) {
        const bg_row *row = &option->rows[i];
        if (!row->pooled || row->gpu_class != gpu_class)
            continue;
        g_array_append_val(rows, i);
        self.owned_count += row->owned;
        self.bands = row->fields.at[BG_F_PROFILE] ? BG_BANDS : self.bands;
    }
    g_array_sort_with_data(rows, in_order_of_serving, (void *)option);
    self.row_count = rows->len;
    self.rows = bg_pool_adopt(memory, g_array_free(rows, FALSE));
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

static void add_signings(const bg_scenario *scenario, const bg_option *option, bg_outline *outline,
                         GArray *signings) {
    bg_pool_outline *pool = &outline->pools[outline->pool_count];
    for (size_t i = 0; i < option->holding_count; i++) {
        const bg_holding *holding = &option->holdings[i];
        const int term = bg_choice(scenario, &holding->fields, BG_F_CONTRACT_MONTHS);
        if (!holding->held || holding->serves != pool->gpu_class)
            continue;
        pool->has_contracts |= holding->kind == BG_CONTRACT;
        for (int m = -1; (m = bg_next_signing(scenario, holding, m)) >= 0; pool->signing_count++) {
            bg_signing signing = {
                i, outline->pool_count, m, .start = term ? m : holding->planned_start,
                .end = term ? MIN(scenario->months, m + term) : holding->planned_end};
            if (holding->by_cover)
                foresee(option, pool, &signing);
            g_array_append_val(signings, signing);
        }
    }
}

static void lay_out_pools(const bg_scenario *scenario, const bg_option *option, bg_outline *self,
                          bg_pool *memory) {
    GArray *signings = g_array_sized_new(FALSE, FALSE, sizeof(bg_signing), 1);
    self->pools = bg_pool_new(memory, bg_pool_outline, option->class_count + 1);
    for (size_t i = 0; i < option->class_count; i++) {
        bg_pool_outline *pool = &self->pools[self->pool_count];
        *pool = pool_of(option, i, memory);
        add_signings(scenario, option, self, signings);
        pool->signings = bg_pool_new(memory, size_t, pool->signing_count);
        self->pool_count += pool->row_count + pool->signing_count > 0;
        pool->signing_count = 0;
    }
    g_array_sort(signings, in_order_of_signing);
    self->signing_count = signings->len;
    self->signings = bg_pool_adopt(memory, g_array_free(signings, FALSE));
    for (size_t i = 0; i < self->signing_count; i++) {
        bg_pool_outline *pool = &self->pools[self->signings[i].pool];
        pool->signings[pool->signing_count++] = i;
    }
}

static void find_stages(const bg_scenario *scenario, const bg_option *option, const bool *varies,
                        bg_outline *self) {
    const bg_ref *terms = option->terms.at;
    const bool owns = option->has_fleet || option->holds[BG_EXISTING];
    self->discounted = bg_in_play(scenario, varies, terms[BG_F_DISCOUNT_RATE]);
    self->taxed = bg_in_play(scenario, varies, terms[BG_F_TAX_RATE]);
    self->metered = owns && bg_in_play(scenario, varies, terms[BG_F_ELECTRICITY]);
    self->inflated = owns && bg_in_play(scenario, varies, terms[BG_F_INFLATION]);
    self->linked = bg_in_play(scenario, varies, terms[BG_F_MARKET_LINK]);
    self->has_overhead = bg_in_play(scenario, varies, terms[BG_F_EGRESS_PRICE]) ||
                         bg_in_play(scenario, varies, terms[BG_F_RENT_LABOR]);
    self->has_storage = bg_in_play(scenario, varies, terms[BG_F_HOT_PRICE]) ||
                        bg_in_play(scenario, varies, terms[BG_F_OBJECT_PRICE]);
    self->charges_capital = bg_in_play(scenario, varies, terms[BG_F_COST_OF_CAPITAL]);
    for (bg_signing *it = self->signings; it < self->signings + self->signing_count; it++) {
        const bg_holding *holding = &option->holdings[it->holding];
        it->prepays = bg_in_play(scenario, varies, holding->fields.at[BG_F_PREPAY]);
        self->defers |= it->prepays || bg_payment_of(scenario, holding) != BG_CASH ||
                        (holding->kind == BG_ORDER && holding->month > option->order_month);
    }
    for (const bg_extra *extra = option->extras; extra < option->extras + option->extra_count;
         extra++) {
        const bg_ref amount = extra->fields.at[BG_F_EXTRA_AMOUNT];
        self->credited |= bg_extra_applies(extra, option) &&
                          (varies[amount] || scenario->values[amount].number < 0);
    }
}

static bool same_storage(const bg_option *a, const bg_option *b) {
    for (bg_field_id id = 1; id < BG_FIELD_COUNT; id++)
        if (BG_FIELDS[id].section == BG_IN_STORAGE && a->terms.at[id] != b->terms.at[id])
            return false;
    return true;
}

static bool same_obligations(const bg_option *a, const bg_option *b) {
    bool same = a->extra_count == b->extra_count;
    for (size_t i = 0; same && i < a->extra_count; i++)
        same = (a->extras[i].payer != BG_FOR_ALL && b->extras[i].payer != BG_FOR_ALL) ||
               memcmp(&a->extras[i].fields, &b->extras[i].fields, sizeof(bg_record)) == 0;
    return same;
}

static void find_who_follows_cash(const bg_scenario *scenario, bg_outline *outlines) {
    const bg_gate *gate = &scenario->gate;
    bool shared_differs = false;
    for (const size_t *rival = gate->rivals; rival < gate->rivals + gate->rival_count; rival++) {
        outlines[*rival].follows_cash = true;
        for (size_t i = 0; i <= gate->alternatives; i++)
            outlines[gate->candidate + i].follows_cash = true;
        shared_differs |= outlines[*rival].world != outlines[gate->candidate].world ||
                          !same_storage(bg_candidate(scenario), &scenario->options[*rival]) ||
                          !same_obligations(bg_candidate(scenario), &scenario->options[*rival]);
    }
    for (size_t i = 0; i < scenario->option_count; i++) {
        outlines[i].follows_cash |= scenario->has_company;
        outlines[i].follows_shared = scenario->has_company || shared_differs;
    }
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
        lay_out_pools(scenario, option, &outlines[i], pool);
        find_stages(scenario, option, varies, &outlines[i]);
    }
    find_who_follows_cash(scenario, outlines);
    return outlines;
}
