// Kernels that round alike give the same bits, and the others agree to rounding.
#pragma once

#include "base/isa.h"

#include <math.h>

static inline bool round_alike(bg_isa a, bg_isa b) {
    return bg_isa_fuses(a) == bg_isa_fuses(b);
}

// The narrowest instruction set that must give the bits of this one.
static inline bg_isa narrowest_like(bg_isa isa) {
    return round_alike(isa, BG_ISA_PORTABLE) ? BG_ISA_PORTABLE : BG_ISA_AVX2;
}

// `margin` is for results of kernels that do not round alike.
static inline bool kernels_agree(double a, bg_isa a_from, double b, bg_isa b_from, double margin) {
    if (isnan(a))
        return isnan(b);
    return round_alike(a_from, b_from) ? a == b && signbit(a) == signbit(b)
                                       : a == b || fabs(a - b) <= margin;
}
