#include "analysis/subject.h"

#include <math.h>

size_t bg_driver_count(const bg_space *space) {
    return space->count - space->path.count + (space->path.count > 0);
}

bg_driver bg_driver_at(const bg_space *space, size_t index) {
    const bg_path *path = &space->path;
    if (path->count > 0 && index == path->first)
        return (bg_driver){path->name, path->label, "#", path->first, path->count, true};
    size_t input = path->count > 0 && index > path->first ? index + path->count - 1 : index;
    const bg_input *about = &space->inputs[input];
    return (bg_driver){about->name, about->label, about->unit, input, 1, false};
}

bool bg_is_rounding(double spread, double size) {
    return fabs(spread) <= 1e-13 * fabs(size);
}

uint64_t bg_plans_within(uint64_t budget, size_t cost, uint64_t least, uint64_t most) {
    uint64_t plans = most;
    while (plans > least && plans * cost > budget)
        plans /= 2;
    return plans;
}
