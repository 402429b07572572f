#include "history/load.h"

#include "csv/sheet.h"

#include <gsl/gsl_statistics_int.h>

void bg_load_clear(bg_load *load) {
    g_free(load->used);
    g_free(load->asked);
    g_free(load->queue);
    g_free(load->quota);
}

int bg_month_of_hour(int hour) {
    return bg_month_of_day(bg_day_of_hour(hour));
}

int bg_first_hour_of(int month) {
    return BG_HOURS_PER_DAY * (int)bg_first_day_of(month);
}

double bg_known_mean(const double *values, int from, int to, int *known) {
    double sum = 0;
    int count = 0;
    for (int i = from; i < to; i++) {
        if (!isnan(values[i])) {
            sum += values[i];
            count++;
        }
    }
    if (known)
        *known = count;
    return count > 0 ? sum / count : NAN;
}

// A reading, and the hours that it stands for. All count from the load's first hour.
typedef struct {
    int at, from, to;
} reading;

static void hold(double **series, const reading *readings, size_t count) {
    if (!*series)
        return;
    g_autofree double *read = *series;
    int first = readings[0].from, hours = readings[count - 1].to - first;
    *series = g_new(double, hours);
    for (int h = 0; h < hours; h++)
        (*series)[h] = NAN;
    for (const reading *one = readings; one < readings + count; one++)
        for (int h = one->from; h < one->to; h++)
            (*series)[h - first] = read[one->at];
}

void bg_load_hold_readings(bg_load *load) {
    g_autofree reading *readings = g_new(reading, load->count);
    g_autofree int *gaps = g_new(int, load->count);
    size_t count = 0;
    for (int h = 0; h < load->count; h++)
        if (!isnan(load->used[h]))
            readings[count++].at = h;
    for (size_t i = 1; i < count; i++)
        gaps[i - 1] = readings[i].at - readings[i - 1].at;
    load->step = count > 1 ? (int)gsl_stats_int_median(gaps, 1, count - 1) : 1;
    if (count < 2 || load->step == 1)
        return;
    for (reading *one = readings; one < readings + count; one++) {
        int month = bg_month_of_hour(load->first + one->at);
        bool on_time = one + 1 < readings + count && 2 * (one[1].at - one->at) <= 3 * load->step;
        *one = bg_load_is_monthly(load)
                   ? (reading){one->at, bg_first_hour_of(month) - load->first,
                               bg_first_hour_of(month + 1) - load->first}
                   : (reading){one->at, one->at, on_time ? one[1].at : one->at + load->step};
    }
    hold(&load->used, readings, count);
    hold(&load->queue, readings, count);
    hold(&load->quota, readings, count);
    load->first += readings[0].from;
    load->count = readings[count - 1].to - readings[0].from;
}

bg_spans bg_spans_over(int first, int end) {
    return (bg_spans){first, end - first, g_new0(double, end - first + 2)};
}

static void change(bg_spans *spans, double hour, double gpus) {
    double at = CLAMP(hour - spans->first, 0, spans->count), late = at - floor(at);
    spans->changes[(int)at] += gpus * (1 - late);
    spans->changes[(int)at + 1] += gpus * late;
}

void bg_spans_add(bg_spans *spans, double from, double to, double gpus) {
    if (to > from) {
        change(spans, from, gpus);
        change(spans, to, -gpus);
    }
}

double *bg_spans_hourly(const bg_spans *spans, int first, int count) {
    // What is left when everything that was added has been taken away again.
    const double ROUNDING = 1e-7;
    double *hourly = g_new0(double, count), held = 0;
    for (int h = spans->first; h < MIN(first + count, spans->first + spans->count); h++) {
        held += spans->changes[h - spans->first];
        if (h >= first && held > ROUNDING)
            hourly[h - first] = held;
    }
    return hourly;
}

void bg_spans_clear(bg_spans *spans) {
    g_free(spans->changes);
}
