// Slurm's ways of writing resources and lengths of time.
#pragma once

#include <stdbool.h>

typedef struct {
    double gpus;   // with MIG slices as their share of a GPU; NaN if the list cannot be read
    double shards; // or MPS shares, where the job has no GPU of its own
    bool sliced;
    bool unsized; // it has a MIG slice whose name does not give its size
} bg_tres;

// `gres/gpu=4,gres/gpu:a100=4` is four GPUs, told twice.
bg_tres bg_tres_parse(const char *list);

// [DD-[HH:]]MM:SS, in hours. NaN for UNLIMITED and the like.
double bg_slurm_hours(const char *text);
