#include "study/trial.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>
#include <string.h>

enum {
    CURVE_POINTS = 25,
    MAP_SIDE = 16,
    CERTAIN_MAP_SIDE = 46,
    NEAR_POINTS = 128,
    DECISION_POINTS = 64,
    REFINING_POINTS = 8
};
// The search for a crossing gives up this many times the parameter's size away from its base.
static const double FARTHEST = 1000;

typedef struct {
    double low, high;
} range;

// How far the parameter plausibly moves.
static double size_of(const bg_parameter *parameter) {
    double size = fmax(fabs(parameter->base), parameter->likely[1] - parameter->likely[0]);
    return size > 0                              ? size
           : bg_unit_is_percent(parameter->unit) ? 0.25
           : strchr(parameter->unit, '$')        ? 1e4
                                                 : 12;
}

static range within(const bg_parameter *parameter, double low, double high) {
    return (range){fmax(low, parameter->min), fmin(high, parameter->max)};
}

static void add_evenly(GArray *grid, range span, size_t count, bool whole) {
    for (size_t i = 0; i < count; i++) {
        double x = i + 1 == count
                       ? span.high
                       : span.low + (span.high - span.low) * (double)i / (double)(count - 1);
        x = whole ? round(x) : x;
        g_array_append_val(grid, x);
    }
}

static double *sorted_without_repeats(GArray *grid) {
    double *x = (void *)grid->data;
    guint kept = 0;
    gsl_sort(x, 1, grid->len);
    for (guint i = 0; i < grid->len; i++)
        if (kept == 0 || x[i] > x[kept - 1])
            x[kept++] = x[i];
    return (void *)g_array_set_size(grid, kept)->data;
}

// Fine near the base, then ever coarser.
static GArray *search_grid(const bg_parameter *parameter) {
    GArray *grid = g_array_new(FALSE, FALSE, sizeof(double));
    double size = size_of(parameter), reach = parameter->whole ? fmax(3 * size, 48) : 3 * size;
    range near = parameter->max <= 1
                     ? within(parameter, -1, 1)
                     : within(parameter, parameter->base - reach, parameter->base + reach);
    size_t points = parameter->whole ? (size_t)fmin(near.high - near.low + 1, 4 * DECISION_POINTS)
                    : parameter->is_decision ? DECISION_POINTS
                                             : NEAR_POINTS;
    add_evenly(grid, near, MAX(points, 2), parameter->whole);
    g_array_append_val(grid, parameter->base);
    for (int step = 1; !parameter->is_decision && reach * pow(1.2, step) < FARTHEST * size; step++)
        add_evenly(grid,
                   within(parameter, parameter->base - reach * pow(1.2, step),
                          parameter->base + reach * pow(1.2, step)),
                   2, false);
    sorted_without_repeats(grid);
    return grid;
}

// The model costs many plans in the time of one, so the grid's are all found beforehand.
typedef struct {
    bg_trial *trial;
    const double *grid;
    bg_trial_base *plans;
    size_t count;
} scan;

static bg_trial_base plan_at(const scan *self, double value) {
    for (size_t i = 0; i < self->count; i++)
        if (self->grid[i] == value)
            return self->plans[i];
    return bg_trial_base_plan(self->trial, value, BG_NO_OUTPUT);
}

static double saving_at(double value, void *context) {
    return plan_at(context, value).saving;
}

static double ratio_margin_at(double value, void *context) {
    return plan_at(context, value).ratio_margin;
}

static double passing_at(double value, void *context) {
    return plan_at(context, value).passes ? 1 : -1;
}

// With no demand, or no fleet, both sides cost the same. That is a tie, not a break-even, so the
// search starts past it, and past values that make no scenario at all.
static bg_flips find_flips(bg_trial *trial) {
    const bg_parameter *parameter = trial->parameters;
    g_autoptr(GArray) grid = search_grid(parameter);
    const double *x = (void *)grid->data;
    size_t count = grid->len;
    g_autofree bg_trial_base *plans = g_new(bg_trial_base, count);
    bg_trial_base_plans(trial, x, count, BG_NO_OUTPUT, plans);
    scan self = {trial, x, plans, count};
    bool only_ties = true, has_no_ratio = true;
    for (size_t i = 0; i < count; i++) {
        only_ties &= !(fabs(plans[i].saving) > 0);
        has_no_ratio &= isnan(plans[i].ratio_margin);
    }
    for (; count > 2 && !(fabs(saving_at(x[0], &self)) > 0); count--)
        x++;
    while (count > 2 && !(fabs(saving_at(x[count - 1], &self)) > 0))
        count--;
    return (bg_flips){
        bg_crossings_find(saving_at, &self, x, count, parameter->base, !parameter->whole),
        bg_crossings_find(ratio_margin_at, &self, x, count, parameter->base, !parameter->whole),
        bg_crossings_find(passing_at, &self, x, count, parameter->base, !parameter->whole),
        only_ties, has_no_ratio};
}

bg_status bg_study_flips(bg_study *study, const bg_parameter *parameter, bg_flips *flips,
                         bg_diag *diag) {
    g_auto(bg_trial) trial = {0};
    bg_status status = bg_trial_start(&trial, study, parameter, 1, diag);
    if (status == BG_OK)
        *flips = find_flips(&trial);
    return status;
}

// Wide enough for the likely values and for any crossing that is not absurdly far.
static range shown_range(const bg_parameter *parameter, const bg_flips *flips) {
    double size = size_of(parameter),
           pad = fmax(parameter->likely[1] - parameter->likely[0], size) / 2;
    range span = {fmin(parameter->likely[0], parameter->base - pad),
                  fmax(parameter->likely[1], parameter->base + pad)};
    if (parameter->max == 1)
        span.high = span.high > 0.6 ? 1 : span.high;
    const double marks[] = {flips->even.nearest, flips->ratio_line.nearest};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        if (fabs(marks[i] - parameter->base) < (parameter->base == 0 ? FARTHEST : 6) * size)
            span = (range){fmin(span.low, marks[i]), fmax(span.high, marks[i])};
    double margin = (span.high - span.low) / 10;
    span = within(parameter, span.low - margin, span.high + margin);
    return parameter->whole ? (range){floor(span.low), ceil(span.high)} : span;
}

// How far the odds are above the confidence required, which may itself be what the parameter moves.
static double surplus_at(const bg_trial *trial, const bg_curve_point *point) {
    const bg_scenario *scenario = trial->study->scenario;
    bool is_moved = g_str_equal(trial->parameters->name, "gate.confidence");
    return point->passes.value -
           (is_moved ? point->value : bg_base(scenario, &scenario->gate.fields, BG_F_CONFIDENCE));
}

// A value to negotiate for must pass on other draws too, so it has to clear the sampling error.
static bool is_confident(const bg_trial *trial, const bg_curve_point *point) {
    double allowance = trial->parameters->is_chosen ? 2 * fmax(point->passes.se, 0) : 0;
    return surplus_at(trial, point) >= allowance;
}

// The pair of neighbours nearest to the base between which the odds reach the confidence; or -1.
static int find_bracket(const bg_trial *trial, const bg_curve_point *points, size_t count) {
    double base = trial->parameters->base;
    int best = -1;
    for (size_t i = 0; i + 1 < count; i++) {
        bool turns = is_confident(trial, &points[i]) != is_confident(trial, &points[i + 1]);
        if (turns && (best < 0 || fabs(points[i].value + points[i + 1].value - 2 * base) <
                                      fabs(points[best].value + points[best + 1].value - 2 * base)))
            best = (int)i;
    }
    return best;
}

static bg_status simulate_points(bg_trial *trial, GArray *grid, int output, uint64_t plans,
                                 bg_curve_point **points, bg_diag *diag) {
    const double *values = sorted_without_repeats(grid);
    *points = bg_pool_new(trial->study->pool, bg_curve_point, grid->len);
    for (size_t i = 0; i < grid->len; i++)
        (*points)[i] =
            (bg_curve_point){.value = values[i],
                             .base_outcome = bg_trial_base_plan(trial, values[i], output).outcome};
    return bg_trial_simulate(trial, values, grid->len, output, plans, *points, diag);
}

// Beyond the curve's own range, a few far points are tried before giving up.
static bg_status bracket_confidence(bg_trial *trial, const bg_curve *curve, bg_curve_point pair[2],
                                    bool *found, bg_diag *diag) {
    const bg_parameter *parameter = trial->parameters;
    bg_curve_point *points = curve->points;
    int at = find_bracket(trial, points, curve->count);
    if (at < 0 && !parameter->is_decision) {
        g_autoptr(GArray) grid = g_array_new(FALSE, FALSE, sizeof(double));
        range span = {points[0].value, points[curve->count - 1].value};
        for (int step = 0; step < 5; step++) {
            double reach = (span.high - span.low) * (pow(2, step) - 1) / 2;
            add_evenly(grid, within(parameter, span.low - reach, span.high + reach), 2, false);
        }
        if (simulate_points(trial, grid, BG_NO_OUTPUT, curve->plans, &points, diag) != BG_OK)
            return BG_FAILED;
        at = find_bracket(trial, points, grid->len);
    }
    *found = at >= 0;
    for (int i = 0; *found && i < 2; i++)
        pair[i] = points[at + i];
    return BG_OK;
}

static bg_status find_confident(bg_trial *trial, bg_curve *curve, bg_diag *diag) {
    const bg_parameter *parameter = trial->parameters;
    bg_curve_point pair[2];
    bool found = false;
    curve->confident = (bg_estimate){NAN, NAN, NAN, NAN};
    bg_status status = bracket_confidence(trial, curve, pair, &found, diag);
    double slope = found ? (surplus_at(trial, &pair[1]) - surplus_at(trial, &pair[0])) /
                               (pair[1].value - pair[0].value)
                         : NAN;
    for (int round = 0;
         found && round < 2 && !(parameter->whole && pair[1].value - pair[0].value <= 1); round++) {
        g_autoptr(GArray) grid = g_array_new(FALSE, FALSE, sizeof(double));
        bg_curve_point *points = NULL;
        add_evenly(grid, (range){pair[0].value, pair[1].value}, REFINING_POINTS, parameter->whole);
        if (simulate_points(trial, grid, BG_NO_OUTPUT, curve->plans, &points, diag) != BG_OK)
            return BG_FAILED;
        int at = MAX(find_bracket(trial, points, grid->len), 0);
        pair[0] = points[at];
        pair[1] = points[at + 1];
    }
    if (!found)
        return status;
    // The answer is the end at which the gate does pass, so it is safe to negotiate with.
    curve->confident_above = is_confident(trial, &pair[1]);
    const bg_curve_point *passing = &pair[curve->confident_above];
    double se = parameter->whole
                    ? 0
                    : hypot(passing->passes.se / slope, (pair[1].value - pair[0].value) / 2);
    curve->confident = bg_estimate_of(passing->value, se, BG_REPLICATES);
    return status;
}

bg_status bg_study_curve(bg_study *study, const bg_parameter *parameter, int output, uint64_t plans,
                         bg_curve *curve, bg_diag *diag) {
    g_auto(bg_trial) trial = {0};
    if (bg_trial_start(&trial, study, parameter, 1, diag) != BG_OK)
        return BG_FAILED;
    *curve = (bg_curve){*parameter, output, find_flips(&trial), plans, .count = 0};
    g_autoptr(GArray) grid = g_array_new(FALSE, FALSE, sizeof(double));
    add_evenly(grid, shown_range(parameter, &curve->flips),
               output == BG_NO_OUTPUT ? REFINING_POINTS : CURVE_POINTS, parameter->whole);
    bg_status status = simulate_points(&trial, grid, output, plans, &curve->points, diag);
    for (size_t i = 0; i < grid->len; i++)
        if (!isnan(curve->points[i].passes.value))
            curve->points[curve->count++] = curve->points[i];
    return status == BG_OK ? find_confident(&trial, curve, diag) : status;
}

bg_status bg_study_map(bg_study *study, const bg_parameter parameters[2], uint64_t plans,
                       bg_map *map, bg_diag *diag) {
    // With nothing uncertain the odds are all or none, and only a fine grid shows the edge.
    size_t side = bg_study_is_uncertain(study) ? MAP_SIDE : CERTAIN_MAP_SIDE, cells = side * side;
    *map = (bg_map){{parameters[0], parameters[1]},
                    plans,
                    side,
                    .passes = bg_pool_new(study->pool, bg_estimate, cells),
                    .cheaper = bg_pool_new(study->pool, bg_estimate, cells),
                    .winners = bg_pool_new(study->pool, bg_winner, cells)};
    for (size_t axis = 0; axis < 2; axis++) {
        bg_flips flips;
        if (parameters[axis].is_decision)
            return bg_refuse(diag, BG_NOWHERE, parameters[axis].name,
                             "is a decision, and a map holds the decisions fixed. Try it alone, or "
                             "use `buygate optimize`.");
        if (bg_study_flips(study, &parameters[axis], &flips, diag) != BG_OK)
            return BG_FAILED;
        GArray *grid = g_array_new(FALSE, FALSE, sizeof(double));
        add_evenly(grid, shown_range(&parameters[axis], &flips), side, false);
        map->values[axis] = bg_pool_adopt(study->pool, g_array_free(grid, FALSE));
    }
    // The base values are a last point, because the nearest cell may lie across a border.
    g_autofree double *values = g_new(double, 2 * (cells + 1));
    for (size_t cell = 0; cell < cells; cell++) {
        values[2 * cell] = map->values[0][cell % side];
        values[2 * cell + 1] = map->values[1][cell / side];
    }
    for (size_t axis = 0; axis < 2; axis++)
        values[2 * cells + axis] = parameters[axis].base;
    g_autofree bg_curve_point *points = g_new0(bg_curve_point, cells + 1);
    g_auto(bg_trial) trial = {0};
    if (bg_trial_start(&trial, study, parameters, 2, diag) != BG_OK)
        return BG_FAILED;
    trial.finds_winners = true;
    if (bg_trial_simulate(&trial, values, cells + 1, BG_NO_OUTPUT, plans, points, diag) != BG_OK)
        return BG_FAILED;
    for (size_t cell = 0; cell < cells; cell++) {
        map->passes[cell] = points[cell].passes;
        map->cheaper[cell] = points[cell].cheaper;
        map->winners[cell] = points[cell].winner;
    }
    map->at_base = points[cells].winner;
    return BG_OK;
}
