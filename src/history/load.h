// The GPUs in use, hour by hour.
#pragma once

#include <glib.h>
#include <math.h>
#include <stdbool.h>

enum { BG_HOURS_PER_DAY = 24, BG_HOURS_PER_WEEK = 168, BG_SECONDS_PER_HOUR = 3600 };
enum { BG_SHORTEST_MONTH = 28 * BG_HOURS_PER_DAY, BG_LONGEST_MONTH = 31 * BG_HOURS_PER_DAY };

// Hours count from the same moment as the days of base/calendar.h.
typedef struct {
    int first, count;
    int step;      // the hours from one reading to the next
    double *used;  // NaN where it is unknown
    double *asked; // had no job waited; may be NULL
    double *queue; // the GPUs that jobs were waiting for; may be NULL
    double *quota; // the most that could be used; may be NULL
} bg_load;

void bg_load_clear(bg_load *load);

static inline bool bg_load_is_monthly(const bg_load *load) {
    return load->step >= BG_SHORTEST_MONTH && load->step <= BG_LONGEST_MONTH;
}

// Sets the step, and lets each reading stand until the next one is due, or for its month.
void bg_load_hold_readings(bg_load *load);

// To the second, so that a time on the hour is never rounded into the hour before.
static inline double bg_hour_of_day(double day) {
    return round(day * BG_HOURS_PER_DAY * BG_SECONDS_PER_HOUR) / BG_SECONDS_PER_HOUR;
}

static inline double bg_day_of_hour(double hour) {
    return hour / BG_HOURS_PER_DAY;
}

int bg_month_of_hour(int hour);
int bg_first_hour_of(int month);

// Of the numbers among `values[from]` to `values[to - 1]`; NaN if there are none. `known` may be
// NULL.
double bg_known_mean(const double *values, int from, int to, int *known);

// Adds up stretches of time in which some GPUs are held, each in constant time.
typedef struct {
    int first, count;
    double *changes;
} bg_spans;

bg_spans bg_spans_over(int first, int end);
// What lies outside the hours is left out.
void bg_spans_add(bg_spans *spans, double from, double to, double gpus);
// The mean in each hour from `first`, for the caller to free.
double *bg_spans_hourly(const bg_spans *spans, int first, int count);
void bg_spans_clear(bg_spans *spans);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(bg_spans, bg_spans_clear)
