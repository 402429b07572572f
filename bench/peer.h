// The reference scenario in plain GSL and OpenMP, a plan at a time. It shares no code with buygate.
#pragma once

#include <stddef.h>

typedef enum {
    PEER_RENT,
    PEER_RENT_CASH,
    PEER_RENT_HOURLY,
    PEER_OWN,
    PEER_OWN_CASH,
    PEER_RESALE,
    PEER_OWN_HOURLY,
    PEER_UTILIZATION,
    PEER_SAVING,
    PEER_RATIO,
    PEER_PAYBACK,
    PEER_CHEAPER, // events, which have no percentiles, start here
    PEER_GATE,
    PEER_FIGURES
} peer_figure;

enum { PEER_OUTCOMES = PEER_CHEAPER, PEER_PERCENTILES = 6 };

typedef struct {
    double mean[PEER_FIGURES], se[PEER_FIGURES];
    double percentiles[PEER_OUTCOMES][PEER_PERCENTILES]; // P5, P10, P50, P80, P90 and P95
} peer_result;

peer_result peer_run(size_t plans, int threads);
