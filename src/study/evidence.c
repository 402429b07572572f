#include "study/evidence.h"

#include "study/parameter.h"
#include "study/tie.h"
#include "tco/usage.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

// The figures of a kind err together. Peak speeds and memory are the makers' facts.
enum { RENTS, NODE_PRICES, NODE_POWER, EQUIVALENTS, KINDS };

static int kind_of(const bg_value *value) {
    if (value->origin != BG_FROM_CATALOG || value->form != BG_FIXED)
        return -1;
    switch (value->field) {
    case BG_F_RENT_PRICE:
    case BG_F_RESERVED_PRICE:
    case BG_F_ON_DEMAND:
    case BG_F_RESERVED:
    case BG_F_THREE_YEARS:
        return RENTS;
    case BG_F_NODE_PRICE:
        return NODE_PRICES;
    case BG_F_NODE_KW:
        return NODE_POWER;
    case BG_F_H100_EQUIVALENT:
        return value->number == 1 ? -1 : EQUIVALENTS;
    default:
        return -1;
    }
}

// The classes whose speeds decide how much of one's work the other does.
static void mark_equivalents(const bg_option *option, size_t a, size_t b, bool *counts) {
    counts[option->classes[a].fields.at[BG_F_H100_EQUIVALENT]] |= a != b;
    counts[option->classes[b].fields.at[BG_F_H100_EQUIVALENT]] |= a != b;
}

// Those of its values that may be the catalog's, and that its cost depends on.
static void mark_figures(const bg_scenario *scenario, const bg_option *option, bool *counts) {
    for (const bg_row *row = option->rows; row < option->rows + option->row_count; row++) {
        counts[row->price] = true;
        counts[row->reserved_price] |= !row->owned && row->term == BG_RESERVED;
        mark_equivalents(option, row->written_class, row->gpu_class, counts);
    }
    for (const bg_holding *it = option->holdings; it < option->holdings + option->holding_count;
         it++) {
        if (!it->held)
            continue;
        counts[it->price] = counts[it->fields.at[BG_F_NODE_PRICE]] = true;
        counts[option->classes[it->gpu_class].fields.at[BG_F_NODE_KW]] |=
            it->kind != BG_CONTRACT && bg_pays_for_power(scenario, option);
        mark_equivalents(option, it->gpu_class, it->serves, counts);
    }
}

static void find_sources(bg_study *study, bg_evidence *found) {
    const bg_scenario *scenario = study->scenario;
    g_autofree bool *counts = g_new0(bool, scenario->value_count),
                    *used = bg_values_in_use(scenario, NULL);
    mark_figures(scenario, bg_candidate(scenario), counts);
    for (size_t rival = 0; rival < scenario->gate.rival_count; rival++)
        mark_figures(scenario, &scenario->options[scenario->gate.rivals[rival]], counts);
    found->weak = bg_pool_new(study->pool, size_t, scenario->space.count + 1);
    found->figures = bg_pool_new(study->pool, bg_ref, scenario->value_count);
    for (bg_ref ref = 0; (size_t)ref < scenario->value_count; ref++) {
        const bg_value *value = &scenario->values[ref];
        if (counts[ref] && kind_of(value) >= 0)
            found->figures[found->figure_count++] = ref;
        if (used[ref] && value->form == BG_DRAWN && scenario->provenance[value->input].weak)
            found->weak[found->weak_count++] = value->input;
    }
}

// The effects' errors are not independent, so they add up at worst.
static bg_estimate weak_share(const bg_study *study, const bg_shapley *shapley) {
    const bg_space *space = &study->scenario->space;
    bg_estimate sum = {.value = shapley->finding == BG_FOUND && shapley->count > 0 ? 0 : NAN};
    for (size_t i = 0; !isnan(sum.value) && i < shapley->count; i++) {
        const bg_estimate share = shapley->drivers[i].share;
        if (study->scenario->provenance[bg_driver_at(space, i).first].weak)
            sum = (bg_estimate){sum.value + share.value, sum.se + share.se, sum.low + share.low,
                                sum.high + share.high};
    }
    return sum;
}

// No value goes more than halfway to the end of its field's range.
static bg_dist *widened(const bg_dist *dist, const bg_parameter *range) {
    enum { POINTS = 256 };
    const double median = bg_dist_quantile(dist, 0.5);
    double values[POINTS];
    for (int i = 0; i < POINTS; i++) {
        const double x = bg_dist_quantile(dist, (i + 0.5) / POINTS);
        values[i] =
            CLAMP(median + BG_WIDENING * (x - median), (x + range->min) / 2, (x + range->max) / 2);
    }
    return bg_dist_discrete(values, NULL, POINTS);
}

// The study's space with an input more for each kind of figure. It owns the inputs in `made`.
typedef struct {
    bg_space space;
    GArray *made;
} wider_space;

static void put_input(wider_space *self, size_t index, bg_dist *dist) {
    self->space.inputs[index].dist = dist;
    self->space.inputs[index].table = NULL;
    g_array_append_val(self->made, index);
}

static void wider_space_clear(wider_space *self) {
    for (guint i = 0; i < self->made->len; i++) {
        const bg_input *input = &self->space.inputs[g_array_index(self->made, size_t, i)];
        bg_dist_free(input->dist);
        bg_table_free(input->table);
    }
    g_array_unref(self->made);
    g_free(self->space.inputs);
}

static size_t doubt_figures(const bg_scenario *scenario, const bg_evidence *found, bg_pool *pool,
                            bg_override overrides[KINDS], wider_space *wider) {
    size_t count = 0;
    for (int kind = 0; kind < KINDS && wider->space.count < BG_MOST_INPUTS_AND_STEPS; kind++) {
        bg_override *override = &overrides[count];
        *override = (bg_override){0, bg_pool_new(pool, bg_ref, found->figure_count + 1),
                                  bg_pool_new(pool, double, found->figure_count + 1)};
        for (const bg_ref *ref = found->figures; ref < found->figures + found->figure_count;
             ref++) {
            override->targets[override->count] = *ref;
            override->factors[override->count] = scenario->values[*ref].number;
            override->count += kind_of(&scenario->values[*ref]) == kind;
        }
        if (override->count == 0)
            continue;
        const double shape[] = {0, log(BG_CATALOG_DOUBT) / gsl_cdf_ugaussian_Pinv(0.9)};
        put_input(wider, bg_space_add(&wider->space, (bg_input){.name = "catalog", .base = 1}),
                  bg_dist_create(BG_LOGNORMAL, shape, G_N_ELEMENTS(shape)));
        count++;
    }
    return count;
}

static bg_estimate variance_added(bg_estimate before, bg_estimate after) {
    if (bg_is_tie(after.value))
        return (bg_estimate){0};
    const double ratio = before.value / after.value, share = 1 - ratio * ratio,
                 se = 2 * ratio * hypot(before.se, ratio * after.se) / after.value;
    return (bg_estimate){share, se, share - 2 * se, share + 2 * se};
}

static bg_status retry_on(const bg_study *study, const bg_costing *costing, bg_space *space,
                          uint64_t plans, bg_retrial *found, bg_diag *diag) {
    const bg_status status = bg_engine_tabulate(space, study->threads, diag);
    return status == BG_OK ? bg_study_retry(study, costing, space, plans, found, diag) : status;
}

bg_status bg_study_evidence(bg_study *study, const bg_retrial *usual, const bg_shapley *shapley,
                            bg_evidence *found, bg_diag *diag) {
    const bg_scenario *scenario = study->scenario;
    *found = (bg_evidence){.weak_share = weak_share(study, shapley)};
    find_sources(study, found);
    g_autoptr(bg_pool) pool = bg_pool_create();
    wider_space wider = {scenario->space, g_array_new(FALSE, FALSE, sizeof(size_t))};
    wider.space.inputs = g_memdup2(wider.space.inputs, wider.space.count * sizeof(bg_input));
    bg_override overrides[KINDS];
    g_autoptr(bg_costing) costing = bg_costing_create(
        scenario, overrides, doubt_figures(scenario, found, pool, overrides, &wider));
    const uint64_t plans = bg_study_is_uncertain(study) ? usual->plans : BG_RETRIAL_PLANS;
    bg_status status = BG_OK;
    if (found->figure_count > 0) {
        status = retry_on(study, costing, &wider.space, plans, &found->widened, diag);
        found->catalog_share = variance_added(usual->saving.sd, found->widened.saving.sd);
    }
    for (const size_t *input = found->weak; input < found->weak + found->weak_count; input++) {
        bg_parameter range;
        if (bg_parameter_of_input(study, *input, &range))
            put_input(&wider, *input, widened(scenario->space.inputs[*input].dist, &range));
    }
    if (status == BG_OK && found->weak_count > 0)
        status = retry_on(study, costing, &wider.space, plans, &found->widened, diag);
    wider_space_clear(&wider);
    return status;
}
