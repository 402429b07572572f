// A scenario with other options but the same inputs, for trying what the file did not ask.
// It lives in `pool` and borrows from the original, so it is never passed to bg_scenario_free.
#pragma once

#include "tco/scenario.h"

// Its candidate is a copy of one of the original's options, and it has no rivals yet.
bg_scenario *bg_variant_of(const bg_scenario *original, const bg_option *candidate,
                           size_t most_rivals, bg_pool *pool);

static inline bg_scenario *bg_variant_create(const bg_scenario *original, size_t most_rivals,
                                             bg_pool *pool) {
    return bg_variant_of(original, bg_candidate(original), most_rivals, pool);
}

// The same with a copy of the baseline as its one rival.
bg_scenario *bg_variant_with_baseline(const bg_scenario *original, bg_pool *pool);
// Or with copies of the original's rivals, and room for `more`.
bg_scenario *bg_variant_with_rivals(const bg_scenario *original, size_t more, bg_pool *pool);

// These return the copy, whose rows, holdings and terms may be changed. An alternative takes a
// rival's room, and comes before any rival.
bg_option *bg_variant_add_alternative(bg_scenario *variant, const bg_option *option);
bg_option *bg_variant_add_rival(bg_scenario *variant, const bg_option *option);

// After either, the variant's values are its own, to be changed.
bg_ref bg_variant_constant(bg_scenario *variant, double number);
bg_ref bg_variant_derived(bg_scenario *variant, bg_ref source, bg_ref times, bg_ref plus);
