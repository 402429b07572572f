// What an analysis studies: one output of any model, over the space of its inputs.
#pragma once

#include "engine/engine.h"

typedef struct {
    const bg_space *space; // tabulated
    bg_model model;
    size_t output;
    bg_sampling sampling;
    int threads; // 0 for all
    // Where the output is a difference, such as a saving, the size of what was subtracted. Without
    // it, rounding errors around 0 cannot be told from a true spread. 0 if there is none.
    double scale;
} bg_subject;

// A job that runs `model`, which is usually a wrapper around the subject's own.
static inline bg_job bg_subject_job(const bg_subject *subject, bg_model model, uint64_t plans) {
    return (bg_job){.space = subject->space,
                    .model = model,
                    .sampling = subject->sampling,
                    .plans = plans,
                    .threads = subject->threads};
}

// What analyses rank. Each input is a driver, except that the steps of a path make one together.
typedef struct {
    const char *name, *label, *unit;
    size_t first, count; // its inputs
    const bg_path *path; // if it is one
} bg_driver;

size_t bg_driver_count(const bg_space *space);
bg_driver bg_driver_at(const bg_space *space, size_t index);

// True if a spread this small, among values of this size, can be rounding alone.
bool bg_is_rounding(double spread, double size);

// The largest power of two from `least` to `most` whose plans, at `cost` each, fit the budget.
// Sobol points are at their most even in such numbers.
uint64_t bg_plans_within(uint64_t budget, size_t cost, uint64_t least, uint64_t most);
