#include "explore/influence.h"

#include "analysis/tornado.h"
#include "base/text.h"
#include "tco/usage.h"

#include <math.h>
#include <string.h>

static const double NUDGE = 0.1;

static double end_of(const bg_scenario *scenario, const bg_value *value, bg_side side) {
    const bg_field *field = &BG_FIELDS[value->field];
    if (value->form == BG_DRAWN)
        return bg_dist_quantile(scenario->space.inputs[value->input].dist,
                                side == BG_LOWER ? 0.1 : 0.9);
    const double moved = value->number * (side == BG_LOWER ? 1 - NUDGE : 1 + NUDGE);
    return CLAMP(moved, field->min, field->max);
}

static bool can_move(const bg_value *value) {
    const bg_field *field = &BG_FIELDS[value->field];
    return value->form == BG_DRAWN ||
           (value->form == BG_FIXED && value->field && field->type == BG_NUMBER_FIELD &&
            !field->decided && value->number != 0 && value->origin != BG_DEFAULTED);
}

static GArray *overrides_for(const bg_scenario *scenario, bg_pool *pool) {
    static double whole = 1;
    g_autofree bool *used = bg_values_in_use(scenario, NULL);
    GArray *overrides = g_array_new(FALSE, FALSE, sizeof(bg_override));
    bg_ref *refs = bg_pool_new(pool, bg_ref, scenario->value_count);
    for (bg_ref ref = 0; (size_t)ref < scenario->value_count; ref++) {
        refs[ref] = ref;
        if (used[ref] && can_move(&scenario->values[ref]))
            g_array_append_vals(overrides, &(bg_override){1, &refs[ref], &whole}, 1);
    }
    return overrides;
}

// A volatility leaves the base plan alone, and counts for as much as the path that it widens.
static void add_volatilities(bg_study *study, GHashTable *swings) {
    const bg_scenario *scenario = study->scenario;
    const bg_subject saving =
        bg_study_subject(study, study->costing, study->costing->outputs.saving);
    g_autoptr(bg_diag) unheard = bg_diag_create();
    bg_tornado tornado;
    bg_tornado_find(&saving, &tornado, unheard);
    for (const bg_tornado_bar *bar = tornado.bars; bar < tornado.bars + tornado.count; bar++) {
        const bg_field_id widens =
            bar->driver.first == scenario->price_walk.first && scenario->price_walk.count
                ? BG_F_PRICE_VOLATILITY
                : BG_F_VOLATILITY;
        for (size_t ref = 0; bar->driver.path && ref < scenario->value_count; ref++) {
            const bg_value *value = &scenario->values[ref];
            double *swing =
                value->field == widens ? g_hash_table_lookup(swings, value->path) : NULL;
            if (swing)
                *swing = bg_tornado_swing(&tornado, bar);
        }
    }
    bg_tornado_clear(&tornado);
}

GHashTable *bg_influence_find(bg_study *study) {
    const bg_scenario *scenario = study->scenario;
    GHashTable *swings = bg_word_table();
    g_autoptr(GArray) overrides = overrides_for(scenario, study->pool);
    const bg_override *all = (void *)overrides->data;
    g_autoptr(bg_costing) costing = bg_costing_create(scenario, all, overrides->len);
    g_autoptr(bg_probe) probe =
        bg_probe_create(bg_costing_model(costing), costing->input_count, bg_isa_best());
    for (size_t moved = 0; probe && moved < overrides->len && bg_watch_costed(2); moved++) {
        bg_probe_reset(probe, &scenario->space, 2);
        for (size_t i = 0; i < overrides->len; i++) {
            const bg_value *value = &scenario->values[*all[i].targets];
            for (bg_side side = BG_LOWER; side <= BG_UPPER; side++)
                bg_column(probe->inputs, scenario->space.count + i)[side] =
                    i == moved ? end_of(scenario, value, side) : value->number;
        }
        bg_probe_evaluate(probe, 2);
        const double *savings = bg_column(probe->outputs, (size_t)costing->outputs.saving);
        double *swing = bg_pool_new(study->pool, double, 1);
        *swing = fmax(0, fabs(savings[BG_UPPER] - savings[BG_LOWER]));
        g_hash_table_insert(swings, (char *)scenario->values[*all[moved].targets].path, swing);
    }
    add_volatilities(study, swings);
    return swings;
}

double bg_influence_of(GHashTable *swings, const bg_value *value) {
    const double *swing = g_hash_table_lookup(swings, value->path);
    const char *quote = value->field == BG_F_ON_DEMAND ? g_strrstr(value->path, ".prices.") : NULL;
    if (!swing && quote) { // a vendor's price takes the place of its class's
        const char *gpu = quote + strlen(".prices.");
        g_autofree char *replaced =
            g_strdup_printf("gpus.%.*s.rent_price", (int)(strrchr(gpu, '.') - gpu), gpu);
        swing = g_hash_table_lookup(swings, replaced);
    }
    return swing ? *swing : 0;
}
