#include "tco/stress.h"

#include "tco/variant.h"

#include <math.h>

// H100 one-year contracts: the middle of SemiAnalysis's survey range, from April 2023 and from
// October 2025. Half-years and quarters stand at their middles.
static const bg_rent_level FALL[] = {{6, 2.98 / 3.05},  {10, 2.80 / 3.05}, {13, 2.35 / 3.05},
                                     {19, 2.00 / 3.05}, {25, 1.95 / 3.05}, {30, 1.70 / 3.05}},
                           RISE[] = {{3, 1.84 / 1.70}, {5, 2.35 / 1.70}, {10, 2.80 / 1.70}};

const bg_stress BG_STRESSES[BG_BUILT_IN_STRESSES] = {
    {"Rents repeat 2023 to 2025", 1, 1, .rent_count = G_N_ELEMENTS(FALL), .rents = FALL},
    {"Rents repeat 2025 to 2026", 1, 1, .rent_count = G_N_ELEMENTS(RISE), .rents = RISE},
    {"Demand halves", .demand = 0.5, .resale = 1},
    {"Delivery slips six months", 1, 1, .delay = 6},
    [BG_WITHOUT_RESALE] = {"Resale is nothing", .demand = 1, .resale = 0},
};

double bg_stressed_rents(const bg_stress *stress, double month) {
    bg_rent_level from = {0, 1};
    const bg_rent_level *to = stress->rents, *end = to + stress->rent_count;
    while (to < end && to->month <= month)
        from = *to++;
    return to == end ? from.share
                     : from.share * pow(to->share / from.share,
                                        (month - from.month) / (to->month - from.month));
}

static const double *index_through(const bg_stress *stress, int months, bg_pool *pool) {
    double *index = bg_pool_new(pool, double, (size_t)months + 1);
    for (int m = 0; m <= months; m++)
        index[m] = bg_stressed_rents(stress, m);
    return index;
}

// Makes a field `times` itself and `plus` more. Options that shared its value share the new one.
typedef struct {
    bg_scenario *variant;
    bg_ref times, plus;
    GHashTable *made;
} shift;

static shift shift_by(bg_scenario *variant, double times, double plus) {
    return (shift){variant, bg_variant_constant(variant, times), bg_variant_constant(variant, plus),
                   g_hash_table_new(NULL, NULL)};
}

static void apply(const shift *self, bg_record *record, bg_field_id field) {
    const bg_ref source = record->at[field];
    bg_ref made = GPOINTER_TO_INT(g_hash_table_lookup(self->made, GINT_TO_POINTER(source)));
    if (!made) {
        made = bg_variant_derived(self->variant, source, self->times, self->plus);
        g_hash_table_insert(self->made, GINT_TO_POINTER(source), GINT_TO_POINTER(made));
    }
    record->at[field] = made;
}

static void scale_demand(const shift *by, bg_row *row) {
    // A row has those of these that its work is in proportion to.
    static const bg_field_id sizes[] = {BG_F_NODES,  BG_F_TOKENS_PER_DAY, BG_F_GPU_HOURS,
                                        BG_F_EPOCHS, BG_F_POST_EPOCHS,    BG_F_PASSES};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        if (row->fields.at[sizes[i]])
            apply(by, &row->fields, sizes[i]);
}

static void pin_values(bg_scenario *variant, const bg_stress *stress) {
    for (size_t i = 0; i < stress->fixed_count; i++) {
        const bg_fixed_value *it = &stress->fixed[i];
        variant->values[it->ref].form = BG_FIXED;
        variant->values[it->ref].number = it->number;
    }
    for (bg_value *value = variant->values; value < variant->values + variant->value_count; value++)
        if (value->form == BG_DERIVED)
            value->number = bg_derived_number(variant, value);
}

bg_scenario *bg_variant_stressed(const bg_scenario *scenario, const bg_stress *stress,
                                 bg_pool *pool) {
    bg_scenario *variant = bg_variant_with_rivals(scenario, 0, pool);
    shift demand = shift_by(variant, stress->demand, 0),
          delay = shift_by(variant, 1, stress->delay),
          resale = shift_by(variant, stress->resale, 1 - stress->resale);
    const bg_ref exit = bg_variant_constant(variant, stress->exit_month);
    pin_values(variant, stress);
    variant->latest_exit = stress->exit_month;
    if (stress->rent_count > 0)
        variant->fixed_index = index_through(stress, scenario->months, pool);
    for (bg_option *option = variant->options; option < variant->options + variant->option_count;
         option++) {
        for (size_t i = 0; stress->demand != 1 && i < option->row_count; i++)
            scale_demand(&demand, &option->rows[i]);
        for (size_t i = 0; stress->delay > 0 && i < option->holding_count; i++)
            if (option->holdings[i].kind == BG_ORDER)
                apply(&delay, &option->holdings[i].fields, BG_F_LEAD_MONTHS);
        if (stress->resale != 1)
            apply(&resale, &option->terms, BG_F_SELLING_COST);
        if (stress->exit_month > 0 && !option->terms.at[BG_F_EXIT_MONTH])
            option->terms.at[BG_F_EXIT_MONTH] = exit;
    }
    g_hash_table_unref(demand.made);
    g_hash_table_unref(delay.made);
    g_hash_table_unref(resale.made);
    return variant;
}
