#include "tco/review.h"

#include <math.h>

static bool is_covered_elsewhere(const bg_scenario *scenario, const bg_record *terms,
                                 bg_field_id id) {
    if (id == BG_F_ELECTRICITY)
        return bg_matters(scenario, terms, BG_F_HOSTING) &&
               bg_choice(scenario, terms, BG_F_HOSTING_COVERS) != BG_SPACE_ONLY;
    return id == BG_F_COST_OF_CAPITAL && bg_matters(scenario, terms, BG_F_DISCOUNT_RATE);
}

// By `own`, and by some order that could have stated it.
static bool is_left_out(const bg_scenario *scenario, const bg_option *owner, bg_field_id id) {
    bool left_out = false;
    for (const bg_holding *order = owner->holdings; order < owner->holdings + owner->holding_count;
         order++)
        left_out |=
            order->held && order->kind == BG_ORDER && !bg_written(scenario, &order->fields, id);
    return left_out && !bg_written(scenario, &owner->terms, id);
}

GPtrArray *bg_costs_left_at_zero(const bg_scenario *scenario) {
    const bg_option *owner = bg_candidate(scenario);
    for (size_t i = 0; !owner->has_fleet && i < scenario->option_count; i++)
        owner = &scenario->options[i];
    GPtrArray *paths = g_ptr_array_new();
    for (bg_field_id id = 1; owner->has_fleet && id < BG_FIELD_COUNT; id++)
        if (BG_FIELDS[id].owning_cost && is_left_out(scenario, owner, id) &&
            !is_covered_elsewhere(scenario, &owner->terms, id))
            g_ptr_array_add(paths, (char *)bg_value_of(scenario, &owner->terms, id)->path);
    return paths;
}

double bg_gpus_to_hold(const bg_scenario *scenario, const bg_option *option, const bg_row *row) {
    double memory = bg_base(scenario, &option->classes[row->gpu_class].fields, BG_F_MEMORY_GB);
    double state = bg_base(scenario, &row->fields, BG_F_PARAMS_B) *
                   bg_base(scenario, &row->fields, BG_F_BYTES_PER_PARAM);
    return memory > 0 && state > 0 ? ceil(state / memory - BG_SLACK) : 0;
}

// So many months from a row's start, each as heavy as the row has grown.
static double grown_months(const bg_scenario *scenario, const bg_row *row, double months) {
    const double factor = pow(1 + bg_base(scenario, &row->fields, BG_F_GROWTH), 1.0 / 12);
    return factor == 1 ? months : (pow(factor, months) - 1) / (factor - 1);
}

bg_left_out bg_work_left_out(const bg_scenario *scenario, const bg_row *row) {
    const double length = row->planned_end - row->planned_start;
    const double within = fmax(scenario->months - row->planned_start, 0);
    if (length - within <= BG_SLACK)
        return (bg_left_out){0, 0};
    const double whole = grown_months(scenario, row, length),
                 counted = grown_months(scenario, row, within);
    return (bg_left_out){row->gpu_hours / length * (whole - counted), 1 - counted / whole};
}

// In GPU-hours of the class that each row was written for, so that classes compare.
static double hours_left_out(const bg_scenario *scenario, const bg_option *option) {
    double hours = 0;
    for (const bg_row *row = option->rows; row < option->rows + option->row_count; row++) {
        double worth =
            row->gpu_class == row->written_class
                ? 1
                : bg_base(scenario, &option->classes[row->gpu_class].fields, BG_F_H100_EQUIVALENT) /
                      bg_base(scenario, &option->classes[row->written_class].fields,
                              BG_F_H100_EQUIVALENT);
        const double late = bg_work_left_out(scenario, row).gpu_hours;
        if (late > 0)
            hours += worth * late;
    }
    return hours;
}

char *bg_unequal_work(const bg_scenario *scenario, const bg_option *a, const bg_option *b) {
    double from_a = hours_left_out(scenario, a), from_b = hours_left_out(scenario, b);
    if (fabs(from_a - from_b) <= 1e-6 * (from_a + from_b))
        return NULL;
    return g_strdup_printf("'%s' and '%s' do unequal work: the horizon leaves out %s GPU-hours of "
                           "the first and %s of the second, "
                           "which makes '%s' look cheaper than it is.",
                           a->name, b->name, bg_count(from_a).s, bg_count(from_b).s,
                           from_a > from_b ? a->name : b->name);
}
