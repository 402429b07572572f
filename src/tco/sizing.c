#include "tco/sizing.h"

#include "tco/costing.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>

static double whole_nodes(double width) {
    return fmax(0, ceil(width - BG_SLACK)) + 0.0;
}

bool bg_could_serve(const bg_holding *holding, const bg_row *row) {
    return row->gpu_class == holding->serves &&
           (row->marked || (holding->kind == BG_CONTRACT && row->term == BG_ON_DEMAND));
}

static bool is_open(const bg_scenario *scenario, const bg_option *option,
                    const bg_holding *holding) {
    if (!holding->implied)
        return holding->kind != BG_EXISTING && !holding->fields.at[BG_F_SIZE] &&
               !holding->fields.at[BG_F_COVER];
    bool moves = false;
    for (const bg_row *row = option->rows; row < option->rows + option->row_count; row++)
        moves |= bg_could_serve(holding, row) &&
                 (row->fields.at[BG_F_PROFILE] || bg_matters(scenario, &row->fields, BG_F_GROWTH) ||
                  bg_matters(scenario, &row->fields, BG_F_VOLATILITY));
    return moves && !option->classes[holding->serves].fields.at[BG_F_FLEET];
}

void bg_find_open_sizes(const bg_scenario *scenario, bg_option *option) {
    for (bg_holding *it = option->holdings; it < option->holdings + option->holding_count; it++) {
        if (is_open(scenario, option, it)) {
            it->size_from = BG_SIZE_OPEN;
            it->by_cover = it->month > 0 || bg_next_signing(scenario, it, 0) >= 0;
        }
    }
}

void bg_choose_size(bg_holding *holding, bool by_cover, double size) {
    holding->size_from = BG_SIZE_CHOSEN;
    holding->by_cover = by_cover;
    holding->nodes = by_cover ? 0 : size;
    holding->cover = by_cover ? size : 0;
}

double bg_peak_width(const bg_option *option, const bg_holding *holding) {
    g_autofree double *times = g_new(double, 2 * option->row_count);
    g_autofree double *changes = g_new(double, 2 * option->row_count);
    size_t count = 0;
    for (const bg_row *row = option->rows; row < option->rows + option->row_count; row++) {
        // Ending each window a little early keeps rows that merely touch from adding up.
        double start = fmax(row->planned_start, holding->planned_start);
        double end = fmin(row->planned_end, holding->planned_end) - BG_SLACK;
        if (!bg_could_serve(holding, row) || end <= start)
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

double bg_months_with_rows(const bg_option *option, double from, double horizon) {
    g_autofree double *starts = g_new(double, option->row_count);
    g_autofree double *ends = g_new(double, option->row_count);
    for (size_t i = 0; i < option->row_count; i++) {
        starts[i] = option->rows[i].planned_start;
        ends[i] = fmin(option->rows[i].planned_end, horizon);
    }
    gsl_sort2(starts, 1, ends, 1, option->row_count);
    double covered = 0, reached = from;
    for (size_t i = 0; i < option->row_count; i++) {
        covered += fmax(0, ends[i] - fmax(starts[i], reached));
        reached = fmax(reached, ends[i]);
    }
    return covered;
}

static void take_survey(const bg_scenario *scenario, bg_option *option, const bg_survey *found) {
    const size_t months = (size_t)scenario->months;
    bool has_rules = false;
    for (size_t i = 0; i < option->holding_count; i++) {
        bg_holding *holding = &option->holdings[i];
        holding->planned_start = found->holdings[i].start;
        holding->planned_end = found->holdings[i].end;
        holding->planned_worth = found->holdings[i].worth;
        has_rules |= holding->by_cover;
    }
    const double *loads =
        has_rules
            ? bg_pool_adopt(scenario->pool,
                            g_memdup2(found->loads, option->row_count * months * sizeof *loads))
            : NULL;
    double hours = 0;
    for (size_t i = 0; i < option->row_count; i++) {
        bg_row *row = &option->rows[i];
        row->width = found->rows[i].width;
        row->planned_nodes = whole_nodes(row->width);
        row->planned_start = found->rows[i].start;
        row->planned_end = found->rows[i].end;
        row->gpu_hours = found->rows[i].gpu_hours;
        row->planned_load = loads ? loads + i * months : NULL;
        hours += found->rows[i].used_hours;
    }
    option->usual_trend = bg_base(scenario, &option->terms, BG_F_PRICE_TREND);
    option->usual_hours = hours > 0 ? hours / bg_months_with_rows(option, 0, scenario->months) : 0;
}

// While no holding is held, the model needs nothing that the survey is about to find.
static bool survey_options(bg_scenario *scenario) {
    for (bg_option *option = scenario->options; option < scenario->options + scenario->option_count;
         option++)
        for (size_t i = 0; i < option->holding_count; i++)
            option->holdings[i].held = false;
    g_autoptr(bg_costing) costing = bg_costing_create(scenario, NULL, 0);
    g_autoptr(bg_itemizer) itemizer = bg_itemizer_create(costing);
    for (size_t i = 0; itemizer && i < scenario->option_count; i++) {
        bg_option *option = &scenario->options[i];
        g_autoptr(bg_pool) pool = bg_pool_create();
        const bg_survey found = {
            bg_pool_new(pool, bg_row_account, option->row_count),
            bg_pool_new(pool, double, option->row_count *(size_t)scenario->months),
            bg_pool_new(pool, bg_planned_holding, option->holding_count)};
        bg_itemizer_survey(itemizer, i, &found);
        take_survey(scenario, option, &found);
    }
    return itemizer != NULL;
}

static void size_implied_orders(const bg_scenario *scenario, bg_option *option) {
    const double kept_share = 1 - bg_base(scenario, &option->terms, BG_F_BURST_SHARE);
    for (bg_holding *order = option->holdings; order < option->holdings + option->holding_count;
         order++) {
        const bg_record *gpu = &option->classes[order->serves].fields;
        if (order->implied && order->size_from == BG_SIZE_STATED)
            order->nodes = gpu->at[BG_F_FLEET]
                               ? bg_base(scenario, gpu, BG_F_FLEET)
                               : whole_nodes(bg_peak_width(option, order) * kept_share);
    }
}

// What one class has in an option.
typedef struct {
    bool marked, pooled, holds[BG_HOLDING_KINDS];
} class_facts;

static void find_held(bg_option *option, bg_holding_kind kind, class_facts *classes) {
    option->holds[kind] = false;
    for (bg_holding *holding = option->holdings; holding < option->holdings + option->holding_count;
         holding++) {
        class_facts *served = &classes[holding->serves];
        if (holding->kind != kind)
            continue;
        const bool has_size =
            holding->by_cover || holding->nodes > 0 || holding->size_from == BG_SIZE_OPEN;
        holding->held = !bg_is_left_out(holding) &&
                        (kind == BG_CONTRACT ? served->pooled || holding->running
                                             : has_size && (kind == BG_EXISTING || served->marked));
        if (holding->held && kind == BG_ORDER &&
            (!option->holds[kind] || holding->month < option->order_month))
            option->order_month = holding->month;
        served->holds[kind] |= holding->held;
        option->holds[kind] |= holding->held;
    }
}

void bg_option_commit(bg_option *option) {
    g_autofree class_facts *classes = g_new0(class_facts, option->class_count);
    for (size_t i = 0; i < option->row_count; i++)
        classes[option->rows[i].gpu_class].marked |= option->rows[i].marked;
    option->order_month = 0;
    find_held(option, BG_EXISTING, classes);
    find_held(option, BG_ORDER, classes);
    for (bg_row *row = option->rows; row < option->rows + option->row_count; row++) {
        class_facts *gpu = &classes[row->gpu_class];
        const bool on_demand = row->term == BG_ON_DEMAND;
        row->owned = (row->marked && gpu->holds[BG_ORDER]) ||
                     (gpu->holds[BG_EXISTING] && (row->marked || on_demand));
        gpu->pooled |= row->pooled = row->owned || on_demand;
    }
    find_held(option, BG_CONTRACT, classes);
    option->has_fleet = option->holds[BG_ORDER];
}

bool bg_scenario_size(bg_scenario *scenario) {
    if (!survey_options(scenario))
        return false;
    for (size_t i = 0; i < scenario->option_count; i++) {
        size_implied_orders(scenario, &scenario->options[i]);
        bg_option_commit(&scenario->options[i]);
    }
    return true;
}

bool bg_scenario_commit(bg_scenario *scenario) {
    if (!survey_options(scenario))
        return false;
    for (size_t i = 0; i < scenario->option_count; i++)
        bg_option_commit(&scenario->options[i]);
    return true;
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
