// a * b + c, rounded once. Kernels ask for it by name, so the bits do not hang on what a compiler
// chooses to fuse. Processors without the instruction get the same bits the long way.
#pragma once

#include "base/lanes.h"

#include <math.h>

#if defined(__aarch64__)
#include <arm_neon.h>
#endif

// A result, and what its rounding left out.
typedef struct {
    lanes rounded, rest;
} exact_result;

// Knuth's two-sum.
LANES_INLINE exact_result exact_sum(lanes a, lanes b) {
    const lanes sum = a + b, from_b = sum - a;
    return (exact_result){sum, (a - (sum - from_b)) + (b - from_b)};
}

// Veltkamp's split, into halves whose products are exact.
LANES_INLINE exact_result halves_of(lanes x) {
    const lanes scaled = x * (0x1p27 + 1), high = scaled - (scaled - x);
    return (exact_result){high, x - high};
}

// Dekker's product.
LANES_INLINE exact_result exact_product(lanes a, lanes b) {
    const exact_result x = halves_of(a), y = halves_of(b);
    const lanes product = a * b;
    return (exact_result){
        product, (((x.rounded * y.rounded - product) + x.rounded * y.rest) + x.rest * y.rounded) +
                     x.rest * y.rest};
}

// Of the two numbers around an inexact sum, the one whose last bit is set. Rounding that again
// cannot meet a false tie.
LANES_INLINE lanes rounded_to_odd(exact_result sum) {
    const lane_bits bits = (lane_bits)sum.rounded;
    const lane_bits overshot = (bits ^ (lane_bits)sum.rest) >> 63;
    return choose(equal(sum.rest, all(0)), sum.rounded, (lanes)((bits - overshot) | 1));
}

// Boldo and Melquiond (2008). Near overflow or underflow their steps are not exact, and libm, which
// is many times slower, takes over.
static inline lanes fused_the_long_way(lanes a, lanes b, lanes c) {
    const exact_result product = exact_product(a, b), sum = exact_sum(c, product.rounded);
    const exact_result rest = exact_sum(sum.rest, product.rest);
    lanes result = sum.rounded - (0 - rounded_to_odd(rest)); // keeps the sign of a zero
    const lane_test no_underflow =
        below(all(0x1p-900), magnitude(product.rounded)) | equal(a, all(0)) | equal(b, all(0));
    if (failing(no_underflow & below(magnitude(rest.rounded), all(INFINITY))))
        for (int lane = 0; lane < LANES; lane++)
            result[lane] = fma(a[lane], b[lane], c[lane]);
    return result;
}

LANES_INLINE lanes fused(lanes a, lanes b, lanes c) {
#if LANES_X86 == 8
    return _mm512_fmadd_pd(a, b, c);
#elif LANES_X86 == 4 && defined(__FMA__)
    return _mm256_fmadd_pd(a, b, c);
#elif defined(__aarch64__)
    return (lanes)vfmaq_f64((float64x2_t)c, (float64x2_t)a, (float64x2_t)b);
#elif defined(__FP_FAST_FMA) || defined(__FMA__)
    return (lanes){fma(a[0], b[0], c[0]), fma(a[1], b[1], c[1])};
#else
    return fused_the_long_way(a, b, c);
#endif
}
