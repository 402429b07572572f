// a * b + c, rounded once where the processor can. Kernels ask for it by name, so the bits do not
// hang on what a compiler chooses to fuse. Other processors round twice, and agree to rounding.
#pragma once

#include "base/lanes.h"

#include <math.h>

#if defined(__aarch64__)
#include <arm_neon.h>
#endif

#if LANES_X86 == 8 || defined(__aarch64__) || defined(__FP_FAST_FMA) || defined(__FMA__)
#define LANES_FUSE 1
#else
#define LANES_FUSE 0
#endif

LANES_INLINE lanes fused(lanes a, lanes b, lanes c) {
#if !LANES_FUSE
    return a * b + c;
#elif LANES_X86 == 8
    return _mm512_fmadd_pd(a, b, c);
#elif LANES_X86 == 4
    return _mm256_fmadd_pd(a, b, c);
#elif defined(__aarch64__)
    return (lanes)vfmaq_f64((float64x2_t)c, (float64x2_t)a, (float64x2_t)b);
#else
    return (lanes){fma(a[0], b[0], c[0]), fma(a[1], b[1], c[1])};
#endif
}
