// Who serves what in a month: owned nodes first, and then contracts.
#include "scalar_plan.h"

static double next_edge(span window, double after) {
    return window.start > after ? window.start : window.end > after ? window.end : INFINITY;
}

static bool holds_instant(span window, double time) {
    return window.start <= time && time < window.end;
}

double scalar_union_length(const span *windows, size_t count, span within) {
    double length = 0;
    for (double time = within.start; time < within.end;) {
        double next = within.end;
        bool covered = false;
        for (size_t i = 0; i < count; i++) {
            next = fmin(next, next_edge(windows[i], time));
            covered |= holds_instant(windows[i], time);
        }
        length += covered ? next - time : 0;
        time = next;
    }
    return length;
}

// A part of a month in which a pool does not change.
typedef struct {
    const char *gpu;
    int month;
    span window;
    double owned, contracted; // A, R
} pool_slice;

// A holding with an empty window neither starts nor ends.
static bool is_in_pool(const scalar_holding *holding, const char *gpu) {
    return holding->nodes > 0 && same(holding->serves, gpu) && length_of(holding->window) > 0;
}

static pool_slice slice_from(const scalar_plan *plan, const char *gpu, int month, double start) {
    pool_slice slice = {.gpu = gpu, .month = month, .window = {start, month + 1}};
    EACH_HOLDING(holding, plan) {
        if (!is_in_pool(holding, gpu))
            continue;
        slice.window.end = fmin(slice.window.end, next_edge(holding->window, start));
        if (holds_instant(holding->window, start))
            *(holding->kind == CONTRACT ? &slice.contracted : &slice.owned) +=
                holding->nodes * holding->worth;
    }
    return slice;
}

static void take_turns(double asked[MOST_ROWS], double capacity) {
    double total = 0;
    for (size_t i = 0; i < MOST_ROWS; i++)
        total += asked[i];
    if (total > capacity)
        for (size_t i = 0; i < MOST_ROWS; i++)
            asked[i] *= capacity / total;
}

// Returns the node-months that the owned nodes worked in this band.
static double serve_band(const scalar_plan *plan, pool_slice slice, int band, scalar_work *work) {
    double width[MOST_ROWS] = {0}, months[MOST_ROWS] = {0};
    double took[MOST_ROWS] = {0}, hired[MOST_ROWS] = {0};
    for (size_t i = 0; i < plan->row_count; i++) {
        const scalar_row *row = &plan->rows[i];
        if (!row->pooled || !same(row->gpu, slice.gpu))
            continue;
        width[i] = row->nodes * scalar_row_growth(plan, row, slice.month) * row->bands[band];
        months[i] =
            row->utilization * length_of(common(scalar_row_window(plan, row), slice.window));
        took[i] = row->owned ? fmin(width[i], slice.owned) * months[i] : 0;
    }
    take_turns(took, slice.owned * length_of(slice.window));
    for (size_t i = 0; i < plan->row_count; i++) {
        double reach = slice.contracted + (plan->rows[i].owned ? slice.owned : 0);
        hired[i] = fmin(width[i], reach) * months[i] - took[i];
    }
    take_turns(hired, slice.contracted * length_of(slice.window));

    double availability = number_or(section(plan, "own"), "availability", 0.96);
    double hours = node_month_hours(plan, slice.gpu), worked = 0;
    for (size_t i = 0; i < plan->row_count; i++) {
        work->served[i] += took[i] * availability * hours / BANDS;
        work->contracted[i] += hired[i] * hours / BANDS;
        worked += took[i] * availability / BANDS;
    }
    return worked;
}

static void serve_slice(const scalar_plan *plan, pool_slice slice, scalar_work *work) {
    double worked = 0;
    for (int band = 0; band < BANDS; band++)
        worked += serve_band(plan, slice, band, work);
    EACH_HOLDING(holding, plan) {
        if (holding->kind != CONTRACT && is_in_pool(holding, slice.gpu) &&
            holds_instant(holding->window, slice.window.start))
            work->busy[holding - plan->holdings] += holding->nodes * worked / slice.owned;
    }
}

void scalar_dispatch(const scalar_plan *plan, int month, scalar_work *work) {
    const char *gpu = NULL;
    json_t *class = NULL;
    json_object_foreach(section(plan, "gpus"), gpu, class) {
        for (double time = month; time < month + 1;) {
            pool_slice slice = slice_from(plan, gpu, month, time);
            if (slice.owned + slice.contracted > 0)
                serve_slice(plan, slice, work);
            time = slice.window.end;
        }
    }
}
