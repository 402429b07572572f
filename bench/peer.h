// The reference scenario in plain GSL and OpenMP, a plan at a time. It shares no code with buygate.
#pragma once

#include <stddef.h>

typedef enum {
    PEER_RENT,
    PEER_OWN,
    PEER_SAVING,
    PEER_CHEAPER,
    PEER_GATE,
    PEER_OUTCOMES
} peer_outcome;

typedef struct {
    double mean[PEER_OUTCOMES], se[PEER_OUTCOMES];
    double p10, p50, p90; // of the saving
} peer_result;

peer_result peer_run(size_t plans, int threads);
