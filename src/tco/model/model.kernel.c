// The cost model of docs/model.md. The headers beside this file hold its parts.
#include "tco/model/option.h"
#include "tco/model/outcomes.h"

// A row has at most so many windows: for its hours, its CPU bill, and its term or else its request.
// An option has as many of its own: for storage, service and the warranty.
enum { WINDOWS_PER_ROW = 3 };
// One freak plan should not lengthen the loops of all that follow.
enum { PLANS_BETWEEN_RESETS = 16384 };

// The desk and its arrays are one allocation. With no memory yet, this only measures them.
static size_t lay_out(desk *d, strip *memory) {
    const bg_scenario *scenario = d->scenario;
    size_t rows = 0, used = 0, months = (size_t)d->months + BG_MONTHS_PER_SHOCK;
    d->reach_count = 0;
    for (const bg_option *option = scenario->options;
         option < scenario->options + scenario->option_count; option++) {
        rows = MAX(rows, option->row_count);
        d->reach_count += WINDOWS_PER_ROW * (option->row_count + 1) + option->extra_count;
    }
    strip **by_month[] = {&d->discount.at, &d->inflation.at,   &d->index.at,    &d->work.hours,
                          &d->work.priced, &d->work.shared,    &d->rent_change, &d->owed,
                          &d->spare,       &d->spare_position, &d->weighted,    &d->nothing};
    for (size_t i = 0; i < G_N_ELEMENTS(by_month); i++, used += months)
        *by_month[i] = memory ? memory + used : NULL;
    d->month = memory ? memory[used] : NULL;
    used += months / VECTORS + 1;
    d->work.shapes = memory ? (shape *)(memory + used) : NULL;
    used += rows * sizeof(shape) / sizeof(strip);
    d->totals = memory ? (totals *)(memory + used) : NULL;
    used += scenario->option_count * sizeof(totals) / sizeof(strip) + 1;
    for (size_t i = 0; memory && i < scenario->option_count; i++) {
        d->totals[i].work_paid = memory + used + 2 * i * months;
        d->totals[i].own_position = d->totals[i].work_paid + months;
    }
    used += 2 * scenario->option_count * months;
    d->reaches = memory ? (reach *)(memory + used) : NULL;
    used += d->reach_count * sizeof(reach) / sizeof(strip) + 1;
    d->value = memory ? memory + used : NULL;
    return used + scenario->value_count;
}

static void reset_reaches(desk *d) {
    d->plans_since_reset = 0;
    for (size_t i = 0; i < d->reach_count; i++)
        d->reaches[i] = (reach){.earliest_start = INFINITY, .earliest_end = INFINITY};
}

static void reset_values(desk *d) {
    for (size_t ref = 0; ref < d->scenario->value_count; ref++)
        EACH (v)
            d->value[ref][v] = all(d->scenario->values[ref].number);
}

static void *desk_create(const bg_costing *costing, bg_ledger *ledger) {
    const bg_scenario *scenario = costing->scenario;
    desk layout = {
        .costing = costing, .scenario = scenario, .months = scenario->months, .ledger = ledger};
    size_t head = sizeof(desk) / sizeof(strip) + 1;
    strip *memory = bg_aligned_alloc(head + lay_out(&layout, NULL), sizeof(strip));
    if (!memory)
        return NULL;
    lay_out(&layout, memory + head);
    for (int m = 0; m <= layout.months; m++)
        layout.month[m] = all(m);
    reset_values(&layout);
    reset_reaches(&layout);
    return memcpy(memory, &layout, sizeof layout);
}

LANES_INLINE void take(const double *input, double factor, strip value) {
    strip taken;
    EACH (v)
        taken[v] = load(input + (size_t)v * LANES);
    EACH (v)
        value[v] = factor * taken[v];
}

// Draws keep a field in its range, but an analysis that holds one of its inputs far out may not.
LANES_INLINE void derive(const desk *d, bg_ref ref) {
    const bg_value *about = &d->scenario->values[ref];
    const double low = about->field ? BG_FIELDS[about->field].min : -INFINITY;
    const double high = about->field ? BG_FIELDS[about->field].max : INFINITY;
    strip *value = d->value;
    EACH (v) {
        lanes x = value[about->source][v] * value[about->times][v] + value[about->plus][v];
        value[ref][v] = least(all(high), most(all(low), x));
    }
}

LANES_INLINE void take_inputs(desk *d, bg_columns inputs) {
    const bg_path path = d->scenario->space.path;
    strip *value = d->value;
    d->shocks = path.count > 0 ? (bg_columns){bg_column(inputs, path.first), inputs.stride}
                               : (bg_columns){(double *)d->nothing, 0};
    const bg_step *steps = d->costing->steps, *end = steps + d->costing->step_count;
    for (const bg_step *step = steps; step < end; step++)
        take(bg_column(inputs, step->input), step->factor, value[step->target]);
    for (size_t i = 0; i < d->costing->derived_count; i++)
        derive(d, d->costing->derived[i]);
}

static void evaluate(void *workspace, const bg_block *block, bg_columns outputs) {
    _Static_assert(BG_ITEMIZE || BG_PLANS_AT_ONCE % (VECTORS * LANES) == 0, "a strip needs room");
    desk *d = workspace;
    for (size_t plan = 0; plan < block->count; plan += (size_t)VECTORS * LANES) {
        const bg_columns to = {outputs.data + plan, outputs.stride};
        take_inputs(d, (bg_columns){block->values.data + plan, block->values.stride});
        forget_curves(d);
        d->next_reach = d->reaches;
        for (size_t option = 0; option < d->scenario->option_count; option++)
            cost_option(d, option);
        put_options(d, to);
        for (size_t rival = 0; rival < d->scenario->gate.rival_count; rival++)
            put_contest(d, rival, to);
    }
    d->plans_since_reset += block->count;
    if (d->plans_since_reset >= PLANS_BETWEEN_RESETS)
        reset_reaches(d);
}

static void shape_base_plan(void *workspace, const bg_option *option, bg_row_account *rows) {
    desk *d = workspace;
    reset_values(d);
    d->option = option;
    shape_rows(d);
    note_shapes(d, rows);
}

const bg_cost_kernel BG_KERNEL(bg_cost) = {desk_create, evaluate, shape_base_plan};
