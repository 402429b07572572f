// A demand row, fitted to a load.
#pragma once

#include "history/load.h"
#include "sampling/fit_walk.h"
#include "tco/fields.h"

// Growth and volatility take this many weeks.
enum { BG_WEEKS_FOR_GROWTH = 26 };
// A profile's errors come from this many stretches of time.
enum { BG_PROFILE_PARTS = 8 };

typedef struct {
    const char *gpu; // the class; NULL if the records name none, or several
    double price;    // of a GPU-hour lately, in a bill; else 0
    bg_load load;
    int known_hours;
    double gpu_hours;

    // Errors are NaN where the load is too short to show them.
    bg_estimate mean_nodes; // its error is NaN too if the load grows, and so has no lasting mean
    bg_estimate nodes;      // with growth, as the load ends; otherwise the mean
    double nodes_p10, nodes_p90;

    enum { BG_GROWS, BG_TOO_SHORT, BG_TOO_ERRATIC } growth;
    bg_walk walk; // of the load's logarithm, if it grows

    bool has_profile;
    double bands[BG_BANDS], band_errors[BG_BANDS]; // of the load as asked for, if that is known
    double bands_as_run[BG_BANDS];

    double quota;    // GPUs, on average; or else the peak
    double at_quota; // the share of the time
} bg_demand;

// Takes over the load. NULL if it is known for less than a day, or is 0 throughout.
bg_demand *bg_demand_fit(bg_load load, double gpus_per_node);
void bg_demand_free(bg_demand *demand);

// Use within this share of a quota is at it: the last few GPUs seldom fit a job.
#define BG_NEAR_QUOTA 0.95

// The known values in falling order, for the caller to free.
double *bg_duration_curve(const double *values, int count, int *known);
