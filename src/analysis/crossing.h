// Where, along one number, a test stops or starts to hold.
#pragma once

#include "base/root.h"

#include <stdbool.h>
#include <stddef.h>

enum { BG_MOST_CROSSINGS = 8 };

typedef struct {
    size_t count;
    struct {
        double at;
        bool holds_above;
    } list[BG_MOST_CROSSINGS]; // rising; the ones nearest to `near`, if there are more
    bool holds_at_start;       // and so everywhere, if there is no crossing
    double nearest;            // NaN if there is none
    bool nearest_holds_above;
} bg_crossings;

// The test holds where margin(x) >= 0, so a NaN fails it. `grid` is rising, and two crossings
// between the same neighbours go unseen. With `refine`, each is then found to the last bit;
// without, it is the grid point on the side where the test holds.
bg_crossings bg_crossings_find(bg_function *margin, void *context, const double *grid, size_t count,
                               double near, bool refine);
