#include "analysis/subject.h"

#include <math.h>

size_t bg_driver_count(const bg_space *space) {
    size_t count = space->count;
    for (size_t i = 0; i < space->path_count; i++)
        count -= space->paths[i].count - 1;
    return count;
}

bg_driver bg_driver_at(const bg_space *space, size_t index) {
    size_t input = index;
    for (const bg_path *path = space->paths; path < space->paths + space->path_count; path++) {
        if (input == path->first)
            return (bg_driver){path->name, path->label, "#", path->first, path->count, path};
        input += input > path->first ? path->count - 1 : 0;
    }
    const bg_input *about = &space->inputs[input];
    return (bg_driver){about->name, about->label, about->unit, input, 1, NULL};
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
