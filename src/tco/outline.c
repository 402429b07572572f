#include "tco/outline.h"

#include <string.h>

static bool same_row(const bg_option *a, const bg_option *b, size_t index) {
    static const bg_field_id of_class[] = {BG_F_GPUS_PER_NODE, BG_F_PEAK_TFLOPS,
                                           BG_F_H100_EQUIVALENT};
    const bg_row *ours = &a->rows[index], *theirs = &b->rows[index];
    bool same = ours->kind == theirs->kind && ours->price == theirs->price &&
                ours->earlier_hours == theirs->earlier_hours &&
                ours->earlier_post_hours == theirs->earlier_post_hours &&
                ours->written_class == theirs->written_class &&
                ours->gpu_class == theirs->gpu_class &&
                memcmp(&ours->fields, &theirs->fields, sizeof ours->fields) == 0;
    for (size_t i = 0; same && i < G_N_ELEMENTS(of_class); i++)
        same = a->classes[ours->gpu_class].fields.at[of_class[i]] ==
                   b->classes[ours->gpu_class].fields.at[of_class[i]] &&
               a->classes[ours->written_class].fields.at[of_class[i]] ==
                   b->classes[ours->written_class].fields.at[of_class[i]];
    return same;
}

// The fields of owning, and those of the terms that only change an on-demand bill, may differ.
static bool same_work(const bg_option *a, const bg_option *b) {
    bool same = a->row_count == b->row_count && a->usual_hours == b->usual_hours;
    for (bg_field_id id = 1; same && id < BG_FIELD_COUNT; id++) {
        bool of_terms = id == BG_F_TERM || id == BG_F_RESERVED_DISCOUNT ||
                        id == BG_F_REPRICE_MONTHS || id == BG_F_SPOT_DISCOUNT ||
                        id == BG_F_SPOT_WASTE;
        same = a->terms.at[id] == b->terms.at[id] || of_terms || BG_FIELDS[id].section == BG_IN_OWN;
    }
    for (size_t i = 0; same && i < a->row_count; i++)
        same = same_row(a, b, i);
    return same;
}

static bg_owned_class owned_class(const bg_option *option, size_t gpu_class, bg_pool *pool) {
    bg_owned_class self = {.gpu_class = gpu_class};
    if (option->classes[gpu_class].nodes > 0)
        self.rows = bg_pool_new(pool, size_t, option->row_count);
    for (size_t i = 0; self.rows && i < option->row_count; i++) {
        const bg_row *row = &option->rows[i];
        if (!row->owned || row->gpu_class != gpu_class)
            continue;
        self.price = self.row_count == 0 || self.price == row->price ? row->price : BG_ABSENT;
        self.rows[self.row_count++] = i;
    }
    return self;
}

// False only if the field is 0 in every plan.
static bool in_play(const bg_scenario *scenario, const bool *varies, bg_ref ref) {
    return varies[ref] || scenario->values[ref].number != 0;
}

static const bg_field_id SHARED_FIELDS[] = {BG_F_EXIT_MONTH, BG_F_DISCOUNT_RATE, BG_F_HOT_TB,
                                            BG_F_HOT_PRICE,  BG_F_OBJECT_TB,     BG_F_OBJECT_PRICE};

static bool has_cpu_bill(const bg_option *option) {
    for (size_t i = 0; i < option->row_count; i++)
        if (option->rows[i].kind == BG_PREPROCESSING)
            return true;
    return false;
}

static bool same_steady_shared(const bg_option *a, const bg_option *b, const bool *varies) {
    bool same = true;
    for (size_t i = 0; i < G_N_ELEMENTS(SHARED_FIELDS); i++) {
        bg_ref ref = a->terms.at[SHARED_FIELDS[i]];
        same &= !varies[ref] && ref == b->terms.at[SHARED_FIELDS[i]];
    }
    return same && !has_cpu_bill(a) && !has_cpu_bill(b);
}

static const bg_option *first_with_steady_shared(const bg_scenario *scenario,
                                                 const bg_option *option, const bool *varies) {
    for (const bg_option *other = scenario->options; other <= option; other++)
        if (same_steady_shared(option, other, varies))
            return other;
    return NULL;
}

static bg_outline outline_of(const bg_scenario *scenario, const bg_option *option,
                             const bool *varies, bg_pool *pool) {
    const bg_ref *terms = option->terms.at;
    bg_outline self = {
        .repeats_work = option > scenario->options && same_work(option, option - 1),
        .discounted = in_play(scenario, varies, terms[BG_F_DISCOUNT_RATE]),
        .metered = in_play(scenario, varies, terms[BG_F_ELECTRICITY]),
        .inflated = in_play(scenario, varies, terms[BG_F_INFLATION]),
        .steady_shared = first_with_steady_shared(scenario, option, varies),
        .price = option->rows[0].price,
        .owned = bg_pool_new(pool, bg_owned_class, option->class_count),
    };
    for (const bg_row *row = option->rows; row < option->rows + option->row_count; row++) {
        self.some_rented |= !row->owned;
        self.some_terms |= bg_has_term(row);
        self.price = row->price == self.price ? row->price : BG_ABSENT;
    }
    self.only_on_demand = !self.some_terms && !option->has_fleet;
    for (size_t i = 0; i < option->extra_count; i++) {
        bg_ref amount = option->extras[i].fields.at[BG_F_EXTRA_AMOUNT];
        if (!bg_extra_applies(&option->extras[i], option))
            continue;
        self.only_on_demand = false;
        self.credited |= varies[amount] || scenario->values[amount].number < 0;
    }
    for (size_t i = 0; i < option->class_count; i++) {
        self.owned[self.owned_count] = owned_class(option, i, pool);
        self.owned_count += self.owned[self.owned_count].row_count > 0;
    }
    return self;
}

// Payback compares two positions, and work that is the same in both cancels.
static void find_who_follows_work(const bg_scenario *scenario, bg_outline *outlines) {
    const bg_gate *gate = &scenario->gate;
    bool work_differs = false;
    outlines[gate->candidate].in_contest = true;
    for (size_t i = 0; i < gate->rival_count; i++) {
        outlines[gate->rivals[i]].in_contest = true;
        work_differs |= !same_work(bg_candidate(scenario), &scenario->options[gate->rivals[i]]);
    }
    bool repeated_and_followed = false;
    for (size_t i = scenario->option_count; i-- > 0;) {
        bg_outline *self = &outlines[i];
        self->counts_work = scenario->has_company || (self->in_contest && work_differs);
        self->follows_work = self->counts_work || self->credited || repeated_and_followed;
        repeated_and_followed = self->repeats_work && self->follows_work;
    }
}

bg_outline *bg_outlines_create(const bg_scenario *scenario, const bool *varies, bg_pool *pool) {
    bg_outline *outlines = bg_pool_new(pool, bg_outline, scenario->option_count);
    for (size_t i = 0; i < scenario->option_count; i++)
        outlines[i] = outline_of(scenario, &scenario->options[i], varies, pool);
    find_who_follows_work(scenario, outlines);
    return outlines;
}
