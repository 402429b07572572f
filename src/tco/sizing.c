#include "tco/sizing.h"

#include "tco/costing.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>

static double whole_nodes(double width) {
    return fmax(0, ceil(width - BG_SLACK)) + 0.0;
}

void bg_option_service(const bg_scenario *scenario, const bg_option *option, double *start,
                       double *end) {
    const bg_record *terms = &option->terms;
    *start =
        bg_base(scenario, terms, BG_F_ORDER_MONTH) + bg_base(scenario, terms, BG_F_LEAD_MONTHS);
    *end = scenario->months;
    if (bg_choice(scenario, terms, BG_F_END_OF_LIFE) == BG_RETIRE)
        *end = fmin(*end, *start + bg_base(scenario, terms, BG_F_USEFUL_LIFE));
}

double bg_option_peak(const bg_scenario *scenario, const bg_option *option, size_t gpu_class) {
    double service_start = 0, service_end = 0;
    bg_option_service(scenario, option, &service_start, &service_end);
    g_autofree double *times = g_new(double, 2 * option->row_count);
    g_autofree double *changes = g_new(double, 2 * option->row_count);
    size_t count = 0;
    for (const bg_row *row = option->rows; row < option->rows + option->row_count; row++) {
        // Ending each window a little early keeps rows that merely touch from adding up.
        double start = fmax(row->planned_start, service_start);
        double end = fmin(row->planned_end, service_end) - BG_SLACK;
        if (!row->to_own || row->gpu_class != gpu_class || end <= start)
            continue;
        times[count] = start;
        changes[count++] = row->width;
        times[count] = end;
        changes[count++] = -row->width;
    }
    gsl_sort2(times, 1, changes, 1, count);
    double peak = 0, wanted = 0;
    for (size_t i = 0; i < count; i++) {
        wanted += changes[i];
        if (i + 1 == count || times[i + 1] > times[i])
            peak = fmax(peak, wanted);
    }
    return peak;
}

// The months within the horizon in which some row is open.
static double months_with_rows(const bg_option *option, double horizon) {
    g_autofree double *starts = g_new(double, option->row_count);
    g_autofree double *ends = g_new(double, option->row_count);
    for (size_t i = 0; i < option->row_count; i++) {
        starts[i] = option->rows[i].planned_start;
        ends[i] = fmin(option->rows[i].planned_end, horizon);
    }
    gsl_sort2(starts, 1, ends, 1, option->row_count);
    double covered = 0, reached = 0;
    for (size_t i = 0; i < option->row_count; i++) {
        covered += fmax(0, ends[i] - fmax(starts[i], reached));
        reached = fmax(reached, ends[i]);
    }
    return covered;
}

static void plan_rows(bg_option *option, const bg_row_account *shapes, double horizon) {
    double hours = 0;
    for (size_t i = 0; i < option->row_count; i++) {
        bg_row *row = &option->rows[i];
        row->width = shapes[i].width;
        row->planned_nodes = whole_nodes(row->width);
        row->planned_start = shapes[i].start;
        row->planned_end = shapes[i].end;
        row->gpu_hours = shapes[i].gpu_hours;
        double length = row->planned_end - row->planned_start;
        double within = CLAMP(horizon - row->planned_start, 0, length);
        if (length > 0)
            hours += row->gpu_hours * within / length;
    }
    option->usual_hours = hours > 0 ? hours / months_with_rows(option, horizon) : 0;
}

static void size_fleet(const bg_scenario *scenario, bg_option *option) {
    g_autofree bool *wanted = g_new0(bool, option->class_count);
    for (size_t i = 0; i < option->row_count; i++)
        wanted[option->rows[i].gpu_class] |= option->rows[i].to_own;
    double kept_share = 1 - bg_base(scenario, &option->terms, BG_F_BURST_SHARE);
    for (size_t i = 0; i < option->class_count; i++) {
        bg_class *gpu = &option->classes[i];
        if (!wanted[i])
            gpu->nodes = 0;
        else if (gpu->fields.at[BG_F_FLEET])
            gpu->nodes = bg_base(scenario, &gpu->fields, BG_F_FLEET);
        else
            gpu->nodes = whole_nodes(bg_option_peak(scenario, option, i) * kept_share);
    }
    bg_option_commit(option);
}

void bg_option_commit(bg_option *option) {
    option->has_fleet = false;
    for (bg_row *row = option->rows; row < option->rows + option->row_count; row++) {
        row->owned = row->to_own && option->classes[row->gpu_class].nodes > 0;
        option->has_fleet |= row->owned;
    }
}

bool bg_scenario_size(bg_scenario *scenario) {
    g_autoptr(bg_costing) costing = bg_costing_create(scenario, NULL, 0);
    g_autoptr(bg_itemizer) itemizer = bg_itemizer_create(costing);
    for (size_t i = 0; itemizer && i < scenario->option_count; i++) {
        bg_option *option = &scenario->options[i];
        g_autofree bg_row_account *shapes = g_new0(bg_row_account, option->row_count);
        bg_itemizer_shape(itemizer, option, shapes);
        plan_rows(option, shapes, scenario->months);
        size_fleet(scenario, option);
    }
    return itemizer != NULL;
}

bool bg_scenario_rank_rivals(bg_scenario *scenario) {
    bg_gate *gate = &scenario->gate;
    gate->rival_count = 0;
    g_autoptr(bg_costing) costing = bg_costing_create(scenario, NULL, 0);
    g_autoptr(bg_itemizer) itemizer = bg_itemizer_create(costing);
    if (!itemizer)
        return false;
    const double *outputs = bg_itemize(itemizer, NULL)->outputs;
    double least = INFINITY;
    size_t cheapest = 0;
    for (size_t i = 0; i < scenario->option_count; i++) {
        if (i == gate->candidate || scenario->options[i].has_fleet)
            continue;
        // Costs that differ by rounding alone are a tie, which the earlier option wins.
        double cost = outputs[costing->outputs.of_option[i][BG_COST]];
        if (cost + BG_ROUNDING * fabs(cost) < least) {
            least = cost;
            cheapest = gate->rival_count;
        }
        gate->rivals[gate->rival_count++] = i;
    }
    for (; cheapest > 0; cheapest--) {
        size_t moved = gate->rivals[cheapest];
        gate->rivals[cheapest] = gate->rivals[cheapest - 1];
        gate->rivals[cheapest - 1] = moved;
    }
    return true;
}
