// Brings every kind of row down to a width, a utilization and a window.
#include "scalar_plan.h"

#include <stdlib.h>

static double required(json_t *fields, const char *key) {
    return number_or(fields, key, NAN);
}

static int ascending(const void *a, const void *b) {
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

static void divide_by_mean(double bands[BANDS]) {
    double mean = 0;
    for (int q = 0; q < BANDS; q++)
        mean += bands[q] / BANDS;
    for (int q = 0; q < BANDS; q++)
        bands[q] /= mean;
}

static void read_bands(json_t *fields, double bands[BANDS]) {
    json_t *profile = json_object_get(fields, "profile");
    size_t count = profile ? json_array_size(profile) : 1;
    g_autofree double *steps = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        steps[i] = profile ? json_number_value(json_array_get(profile, i)) : 1;
    qsort(steps, count, sizeof *steps, ascending);
    for (int q = 0; q < BANDS; q++) {
        span tenth = {(double)count * q / BANDS, (double)count * (q + 1) / BANDS};
        bands[q] = 0;
        for (size_t i = 0; i < count; i++)
            bands[q] += steps[i] * overlap(tenth, (int)i);
    }
    divide_by_mean(bands);
    for (int q = 0; q < BANDS; q++)
        bands[q] = fmax(0, 1 + number_or(fields, "swing", 1) * (bands[q] - 1));
    divide_by_mean(bands);
}

static void read_prices(const scalar_plan *plan, json_t *fields, scalar_row *row) {
    json_t *quoted = plan->moved_to ? NULL : fields, *class = gpu_class(plan, row->gpu);
    row->price = number_or(quoted, "price", required(class, "rent_price"));
    double discounted = row->price * (1 - number_or(section(plan, "rent"), "reserved_discount", 0));
    bool own_price = json_object_get(quoted, "price");
    row->reserved_price =
        number_or(quoted, "reserved_price",
                  own_price ? discounted : number_or(class, "reserved_price", discounted));
}

// With no `start`, the row follows the one above it.
static scalar_row *add_row(scalar_plan *plan, json_t *fields, json_t *start, double months,
                           double nodes) {
    REQUIRE(plan->row_count < MOST_ROWS);
    scalar_row *row = &plan->rows[plan->row_count++];
    const char *written_gpu = word_or(fields, "gpu", NULL);
    row->gpu = plan->moved_to ? plan->moved_to : written_gpu;
    row->nodes = nodes * scalar_node_worth(plan, written_gpu, row->gpu);
    row->utilization = 1;
    row->window.start = start              ? json_number_value(start)
                        : row > plan->rows ? row[-1].window.end
                                           : 0;
    row->window.end = row->window.start + months;
    row->growth = number_or(fields, "growth", 0);
    row->volatility = number_or(fields, "volatility", 0);
    read_bands(fields, row->bands);
    read_prices(plan, fields, row);
    row->term = word_or(fields, "term", word_or(section(plan, "rent"), "term", "on-demand"));
    if (same(row->term, "api") && !json_object_get(fields, "api_price"))
        row->term = "on-demand";
    const char *sourcing =
        same(plan->like, "mixed") ? word_or(fields, "sourcing", "rent") : plan->like;
    row->marked = same(sourcing, "own") && !flag(gpu_class(plan, row->gpu), "rent_only");
    return row;
}

static json_t *start_of(json_t *fields) {
    return json_object_get(fields, "start_month");
}

static void add_period(scalar_plan *plan, json_t *fields) {
    scalar_row *row = add_row(plan, fields, start_of(fields), required(fields, "months"),
                              required(fields, "nodes"));
    row->continuous = true;
    if (flag(fields, "flexible") || json_object_get(fields, "profile"))
        row->nodes *= required(fields, "utilization");
    else
        row->utilization = required(fields, "utilization");
}

static void add_serving(scalar_plan *plan, json_t *fields) {
    double tokens_a_day = required(fields, "tokens_per_day");
    double gpus = tokens_a_day / (86400 * required(fields, "tokens_per_gpu_second"));
    scalar_row *row = add_row(plan, fields, start_of(fields), required(fields, "months"),
                              gpus / gpus_per_node(plan, word_or(fields, "gpu", NULL)));
    row->continuous = true;
    row->api_bill_a_month =
        tokens_a_day * HOURS_A_MONTH / 24 * number_or(fields, "api_price", 0) / 1e6;
}

static scalar_row *add_job(scalar_plan *plan, json_t *fields, json_t *start, double days,
                           double gpu_hours) {
    return add_row(plan, fields, start, days * 24 / HOURS_A_MONTH,
                   gpu_hours / (days * 24 * gpus_per_node(plan, word_or(fields, "gpu", NULL))));
}

static double hours_for_tokens(const scalar_plan *plan, json_t *fields, double tokens,
                               double flop_per_parameter, double usual_mfu) {
    double flop = flop_per_parameter * required(fields, "params_b") * 1e9 * tokens;
    double peak = required(gpu_class(plan, word_or(fields, "gpu", NULL)), "peak_tflops") * 1e12;
    return flop / (peak * number_or(fields, "mfu", usual_mfu) * 3600);
}

static double training_hours(const scalar_plan *plan, json_t *fields, double tokens) {
    return hours_for_tokens(plan, fields, tokens * (1 + number_or(fields, "overhead", 0)), 6, 0.4);
}

static double frames_of(json_t *fields) {
    return required(fields, "hours") * 3600 * number_or(fields, "cameras", 1) *
           number_or(fields, "fps", 1);
}

static void add_training(scalar_plan *plan, json_t *fields) {
    double tokens =
        number_or(fields, "tokens", frames_of(fields) * required(fields, "tokens_per_frame"));
    add_job(plan, fields, start_of(fields), required(fields, "days"),
            training_hours(plan, fields, tokens * number_or(fields, "epochs", 1)));
}

static double new_hours(json_t *run, json_t *resumed, const char *key) {
    return fmax(0, number_or(run, key, 0) - number_or(resumed, key, 0));
}

static void add_scaling(scalar_plan *plan, json_t *fields) {
    json_t *run = NULL, *resumed = NULL;
    size_t i = 0;
    json_array_foreach(json_object_get(fields, "runs"), i, run) {
        double hours = new_hours(run, resumed, "hours") * number_or(fields, "cameras", 1) *
                           number_or(run, "epochs", 1) +
                       new_hours(run, resumed, "post_hours") *
                           number_or(fields, "post_cameras", 2) * number_or(run, "post_epochs", 1);
        double tokens =
            hours * 3600 * required(fields, "fps") * required(fields, "tokens_per_frame");
        json_t *start = start_of(i == 0 && !start_of(run) ? fields : run);
        add_job(plan, fields, start, required(run, "days"), training_hours(plan, fields, tokens));
        resumed = flag(fields, "resume") ? run : NULL;
    }
}

// Preprocessing and annotation both run a model over every frame.
static scalar_row *add_inference(scalar_plan *plan, json_t *fields) {
    double per_frame = required(fields, "tokens_per_frame") + number_or(fields, "output_tokens", 0);
    double tokens = frames_of(fields) * per_frame * number_or(fields, "passes", 1);
    return add_job(plan, fields, start_of(fields), number_or(fields, "days", 30),
                   hours_for_tokens(plan, fields, tokens, 2, 0.3));
}

static double cpu_bill(json_t *fields) {
    return required(fields, "hours") * number_or(fields, "cameras", 1) *
           number_or(fields, "core_hours_per_hour", 0.3) * number_or(fields, "passes", 1) *
           number_or(fields, "price_per_core_hour", 0.05);
}

void scalar_read_rows(scalar_plan *plan) {
    json_t *fields = NULL;
    size_t i = 0;
    json_array_foreach(section(plan, "demand"), i, fields) {
        const char *kind = word_or(fields, "kind", "period");
        if (same(kind, "period"))
            add_period(plan, fields);
        else if (same(kind, "serving"))
            add_serving(plan, fields);
        else if (same(kind, "job"))
            add_job(plan, fields, start_of(fields), required(fields, "days"),
                    required(fields, "gpu_hours"));
        else if (same(kind, "training"))
            add_training(plan, fields);
        else if (same(kind, "scaling"))
            add_scaling(plan, fields);
        else if (same(kind, "preprocessing"))
            add_inference(plan, fields)->cpu_bill = cpu_bill(fields);
        else
            add_inference(plan, fields);
    }
}

span scalar_row_window(const scalar_plan *plan, const scalar_row *row) {
    return (span){row->window.start, fmin(row->window.end, plan->exit)};
}

// n(m) / n
double scalar_row_growth(const scalar_plan *plan, const scalar_row *row, int month) {
    double walk = row->volatility > 0 ? scalar_walk(plan, "demand_shock", month) : 0;
    return compounded(row->growth, fmax(0, month - row->window.start)) *
           exp(row->volatility * walk);
}

// In node-months.
double scalar_row_load(const scalar_plan *plan, const scalar_row *row, int month) {
    return row->nodes * scalar_row_growth(plan, row, month) * row->utilization *
           overlap(scalar_row_window(plan, row), month);
}
