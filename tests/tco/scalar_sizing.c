// How many nodes each holding gets.
#include "scalar_plan.h"

static double marked_width_at(const scalar_plan *planned, const char *gpu, span service,
                              double instant) {
    double width = 0;
    EACH_ROW(row, planned) {
        span window = common(row->window, service);
        if (row->marked && same(row->gpu, gpu) && window.start <= instant &&
            window.end - instant >= SLACK)
            width += row->nodes;
    }
    return width;
}

double scalar_peak_size(const scalar_plan *planned, const char *gpu, json_t *order) {
    span service = scalar_order_window(planned, order);
    double peak = 0;
    EACH_ROW(row, planned) {
        double start = common(row->window, service).start;
        peak = fmax(peak, marked_width_at(planned, gpu, service, start));
    }
    return ceil(peak * (1 - number_or(section(planned, "own"), "burst_share", 0)) - SLACK);
}

static int last_mark(const scalar_holding *holding) {
    return holding->month - holding->month % MONTHS_BETWEEN_MARKS;
}

// D(m) or B(m) if `continuous`, and otherwise C(m).
static double counted_load(const scalar_plan *plan, const scalar_holding *holding, bool continuous,
                           int month) {
    double load = 0;
    EACH_ROW(row, plan) {
        if (same(row->gpu, holding->serves) && row->continuous == continuous &&
            (holding->kind == ORDER ? row->owned : row->pooled))
            load += scalar_row_load(plan, row, month);
    }
    return load;
}

static double drift_before(const scalar_plan *plan, const scalar_holding *holding) {
    double seen = 0, foreseen = 0;
    for (int month = MAX(0, last_mark(holding) - 3); month < last_mark(holding); month++) {
        seen += counted_load(plan, holding, true, month);
        foreseen += counted_load(plan->planned, holding, true, month);
    }
    return foreseen <= SLACK ? 1 : fmin(4, seen / foreseen);
}

static double size_by_rule(const scalar_plan *plan, size_t index) {
    const scalar_holding *holding = &plan->holdings[index], *planned = plan->planned->holdings;
    span window = planned[index].window;
    span first_year = {window.start, fmin(window.end, window.start + 12)};
    double months = length_of(first_year);
    if (months <= 0)
        return 0;
    double drift = drift_before(plan, holding), expected = 0, held = 0;
    for (int month = (int)first_year.start; month < first_year.end; month++)
        expected += (drift * counted_load(plan->planned, holding, true, month) +
                     counted_load(plan->planned, holding, false, month)) *
                    overlap(first_year, month) / months;
    for (size_t i = 0; i < index; i++)
        if (same(plan->holdings[i].serves, holding->serves))
            held += plan->holdings[i].nodes * planned[i].worth *
                    length_of(common(planned[i].window, first_year)) / months;
    double wanted = fmax(0, number_or(holding->fields, "cover", 0) * expected - held);
    return fmin(number_or(holding->fields, "max_nodes", INFINITY),
                floor(wanted / planned[index].worth + 0.5 + SLACK));
}

static bool is_called_off(const scalar_plan *plan, const scalar_holding *holding) {
    return holding->kind != EXISTING && !holding->running &&
           (holding->month >= plan->exit || scalar_rent_index(plan, last_mark(holding)) <
                                                number_or(holding->fields, "if_rent_above", 0));
}

void scalar_sign_holdings(scalar_plan *plan) {
    for (size_t i = 0; i < plan->holding_count; i++) {
        scalar_holding *holding = &plan->holdings[i];
        json_t *nodes = json_object_get(holding->fields, "nodes");
        REQUIRE(nodes || json_object_get(holding->fields, "cover"));
        holding->nodes = is_called_off(plan, holding) ? 0
                         : nodes                      ? json_number_value(nodes)
                                                      : size_by_rule(plan, i);
    }
}
