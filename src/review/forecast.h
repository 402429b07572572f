// What a run's plans foresaw for each month, and where the actuals fell among them.
#pragma once

#include "review/actuals.h"
#include "study/study.h"

enum { BG_REVIEW_PLANS = 4096, BG_MOST_SUSPECTS = 3 };

typedef enum {
    BG_NOT_GIVEN,
    BG_HOLDS,    // from P10 to P90
    BG_DOUBTFUL, // outside those, but from P5 to P95
    BG_BROKEN,
} bg_standing;

typedef struct {
    double actual; // NaN if it was not given
    bg_estimate p10, p50, p90;
    bg_estimate rank; // the share of plans below it, with half of those that tie
    bg_standing standing;
    bool certain; // all plans agree
} bg_placing;

// An input that moves a figure, and what it was in the plans that came closest to the actual one.
typedef struct {
    const bg_input *input;
    const bg_path *walk; // if the input is a step of one
    double low, high;    // P10 and P90
} bg_suspect;

typedef struct {
    bg_placing *months; // to the horizon

    // Judged together: the latest three months' hours, all the cash, and the latest price.
    int first, last; // -1 if none was given
    bg_placing overall;
    size_t suspect_count;
    bg_suspect suspects[BG_MOST_SUSPECTS];
} bg_track;

typedef struct {
    const bg_scenario *scenario;
    double *inputs; // plan after plan
    bg_track tracks[BG_ACTUAL_COUNT];
} bg_forecast;

// `priced` is the row whose on-demand price the actuals give. The study owns the result.
bg_status bg_forecast_find(const bg_study *study, const bg_option *option, const bg_row *priced,
                           const bg_actuals *actuals, bg_forecast *forecast, bg_diag *diag);

// One of the scenario's values, in one of those plans.
double bg_forecast_value(const bg_forecast *forecast, bg_ref ref, size_t plan);
