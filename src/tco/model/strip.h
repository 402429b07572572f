// The numbers that the cost model works on, and the fields that it reads them from.
#pragma once

#include "base/lanes_math.h"
#include "tco/costing.h"

#include <math.h>

// The copy of the model that keeps a ledger follows the plan in its first lane.
#ifndef BG_ITEMIZE
#define BG_ITEMIZE 0
#endif

// A strip holds one number for each of the plans in hand, as a few vectors. Whatever is the same
// for all plans, such as finding a field or choosing a formula, is then done once for the strip.
// Within EACH, the formulas read as they do in docs/model.md.
enum { VECTORS = BG_ITEMIZE ? 1 : 4 };
typedef lanes strip[VECTORS];
#define EACH(v) _Pragma("GCC unroll 4") for (int v = 0; v < VECTORS; v++)

LANES_INLINE void fill(strip numbers, double with) {
    EACH (v)
        numbers[v] = all(with);
}

LANES_INLINE lanes at_least_0(lanes x) {
    return most(x, all(0));
}

LANES_INLINE lane_test is_positive(lanes x) {
    return below(all(0), x);
}

LANES_INLINE bool any_above(const strip numbers, double limit) {
    lane_test some = below(all(limit), numbers[0]);
    for (int v = 1; v < VECTORS; v++)
        some |= below(all(limit), numbers[v]);
    return any(some);
}

// The number in the plan that the ledger follows.
LANES_INLINE double followed(const strip numbers) {
    return numbers[0][0];
}

// One option's fields, in the plans in hand.
typedef struct {
    const bg_scenario *scenario;
    const bg_option *option;
    strip *values; // by bg_ref
} fields;

LANES_INLINE const lanes *field(const fields *in, const bg_record *record, bg_field_id id) {
    return in->values[record->at[id]];
}

LANES_INLINE const lanes *term(const fields *in, bg_field_id id) {
    return field(in, &in->option->terms, id);
}

LANES_INLINE const lanes *of_class(const fields *in, size_t gpu_class, bg_field_id id) {
    return field(in, &in->option->classes[gpu_class].fields, id);
}

// A field that is the same in every plan.
LANES_INLINE int setting(const fields *in, const bg_record *record, bg_field_id id) {
    return bg_choice(in->scenario, record, id);
}

// G · 730
LANES_INLINE lanes node_hours(const fields *in, size_t gpu_class, int v) {
    return of_class(in, gpu_class, BG_F_GPUS_PER_NODE)[v] * BG_HOURS_PER_MONTH;
}

// How many nodes of class `to` one node of class `from` counts as.
LANES_INLINE lanes worth_in(const fields *in, size_t from, size_t to, int v) {
    if (from == to)
        return all(1);
    return of_class(in, from, BG_F_GPUS_PER_NODE)[v] * of_class(in, from, BG_F_H100_EQUIVALENT)[v] /
           (of_class(in, to, BG_F_GPUS_PER_NODE)[v] * of_class(in, to, BG_F_H100_EQUIVALENT)[v]);
}
