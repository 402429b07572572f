// Numbers as people write them, whatever the locale.
#pragma once

#include <stdbool.h>

typedef struct {
    double value;
    bool percent;         // written with %, and already divided by 100
    int magnitude;        // 3, 6, 9 or 12 if written with k, M, B or T, and already multiplied
    const char *currency; // the sign written with it, or NULL
} bg_number;

// Reads `$40,000`, `40k`, `1.2M`, `40_000`, `4e4`, `8 %` and the like. Returns NULL, or a static
// sentence on why the text cannot be read.
const char *bg_number_parse(const char *text, bg_number *number);
