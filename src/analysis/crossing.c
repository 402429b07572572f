#include "analysis/crossing.h"

#include <math.h>
#include <string.h>

typedef struct {
    bg_function *margin;
    void *context;
    bool holds_above;
} oriented;

// Negative below the crossing and positive above it, whichever way the test turns.
static double rising(double x, void *context) {
    const oriented *self = context;
    double margin = self->margin(x, self->context);
    double size = isfinite(margin) && margin != 0 ? fabs(margin) : 1e-300;
    return (margin >= 0) == self->holds_above ? size : -size;
}

static void add(bg_crossings *found, double at, bool holds_above, double near) {
    if (!(fabs(at - near) >= fabs(found->nearest - near))) {
        found->nearest = at;
        found->nearest_holds_above = holds_above;
    }
    if (found->count == BG_MOST_CROSSINGS) {
        if (fabs(at - near) >= fabs(found->list[0].at - near))
            return;
        memmove(found->list, found->list + 1, --found->count * sizeof *found->list);
    }
    found->list[found->count].at = at;
    found->list[found->count++].holds_above = holds_above;
}

bg_crossings bg_crossings_find(bg_function *margin, void *context, const double *grid, size_t count,
                               double near, bool refine) {
    bg_crossings found = {.nearest = NAN, .holds_at_start = margin(grid[0], context) >= 0};
    bool held = found.holds_at_start;
    for (size_t i = 1; i < count; i++) {
        oriented self = {margin, context, margin(grid[i], context) >= 0};
        if (self.holds_above != held)
            add(&found,
                refine ? bg_root_rising(rising, &self, grid[i - 1], grid[i], -1) : grid[i - held],
                self.holds_above, near);
        held = self.holds_above;
    }
    return found;
}
