// The GPUs that a log's or a bill's words stand for.
#pragma once

#include <stdbool.h>

// The class that the text names, as the catalog spells it; or NULL. The same class is always the
// same pointer.
const char *bg_gpu_class_in(const char *text);

typedef struct {
    const char *gpu; // NULL if no class is named
    double gpus;     // in what is billed by the hour: 0 for a part of a machine, NaN if unknown
    bool is_gpu;     // false for a charge that has nothing to do with GPUs
} bg_billed_item;

bg_billed_item bg_billed_item_in(const char *text);
