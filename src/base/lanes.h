// Vectors of doubles, a plan in each lane, as wide as the instruction set being compiled for.
// Arithmetic is written with the ordinary operators. Every intrinsic in the project is here or in
// lanes_fused.h, each beside a portable form. Those here give the same bits.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(__AVX512F__)
#define LANES 8
#elif defined(__AVX2__)
#define LANES 4
#else
#define LANES 2
#endif

#if LANES > 2 || (defined(__SSE2__) && !defined(BG_NO_INTRINSICS))
#include <immintrin.h>
#define LANES_X86 LANES
#else
#define LANES_X86 0
#endif

#define LANES_INLINE static inline __attribute__((always_inline))

typedef double lanes __attribute__((vector_size(8 * LANES)));
typedef uint64_t lane_bits __attribute__((vector_size(8 * LANES)));

LANES_INLINE lanes all(double x) {
    return x - (lanes){0};
}

LANES_INLINE lanes load(const double *from) {
    lanes x;
    memcpy(&x, from, sizeof x);
    return x;
}

LANES_INLINE void store(double *to, lanes x) {
    memcpy(to, &x, sizeof x);
}

// A test holds or fails in each lane. Tests combine with & | ^ ~, and none holds for a NaN.
#if LANES == 8
typedef __mmask8 lane_test;

LANES_INLINE lane_test below(lanes a, lanes b) {
    return _mm512_cmp_pd_mask(a, b, _CMP_LT_OQ);
}
LANES_INLINE lane_test at_most(lanes a, lanes b) {
    return _mm512_cmp_pd_mask(a, b, _CMP_LE_OQ);
}
LANES_INLINE lane_test equal(lanes a, lanes b) {
    return _mm512_cmp_pd_mask(a, b, _CMP_EQ_OQ);
}
LANES_INLINE lanes choose(lane_test test, lanes yes, lanes no) {
    return _mm512_mask_blend_pd(test, no, yes);
}
LANES_INLINE lanes when(lane_test test, lanes x) {
    return _mm512_maskz_mov_pd(test, x);
}
LANES_INLINE lanes add_when(lane_test test, lanes sum, lanes x) {
    return _mm512_mask_add_pd(sum, test, sum, x);
}
LANES_INLINE lane_bits count_when(lane_test test, lane_bits count) {
    return (lane_bits)_mm512_mask_add_epi64((__m512i)count, test, (__m512i)count,
                                            _mm512_set1_epi64(1));
}
LANES_INLINE unsigned passing(lane_test test) {
    return test;
}
#else
typedef lane_bits lane_test;

LANES_INLINE lane_test below(lanes a, lanes b) {
    return (lane_test)(a < b);
}
LANES_INLINE lane_test at_most(lanes a, lanes b) {
    return (lane_test)(a <= b);
}
LANES_INLINE lane_test equal(lanes a, lanes b) {
    return (lane_test)(a == b);
}
LANES_INLINE lanes choose(lane_test test, lanes yes, lanes no) {
    return (lanes)((test & (lane_bits)yes) | (~test & (lane_bits)no));
}
LANES_INLINE lanes when(lane_test test, lanes x) {
    return (lanes)(test & (lane_bits)x);
}
LANES_INLINE lanes add_when(lane_test test, lanes sum, lanes x) {
    return sum + when(test, x);
}
LANES_INLINE lane_bits count_when(lane_test test, lane_bits count) {
    return count - test;
}
// One bit for each lane in which the test holds.
LANES_INLINE unsigned passing(lane_test test) {
#if LANES_X86 == 4
    return (unsigned)_mm256_movemask_pd((lanes)test);
#elif LANES_X86 == 2
    return (unsigned)_mm_movemask_pd((lanes)test);
#else
    return (unsigned)((test[0] & 1) | (test[1] & 2));
#endif
}
#endif

LANES_INLINE bool any(lane_test test) {
    return passing(test) != 0;
}

LANES_INLINE unsigned failing(lane_test test) {
    return passing(test) ^ ((1U << LANES) - 1);
}

// Both give b when either is a NaN.
LANES_INLINE lanes least(lanes a, lanes b) {
#if LANES_X86 == 8
    return _mm512_min_pd(a, b);
#elif LANES_X86 == 4
    return _mm256_min_pd(a, b);
#elif LANES_X86 == 2
    return _mm_min_pd(a, b);
#else
    return choose(below(a, b), a, b);
#endif
}

LANES_INLINE lanes most(lanes a, lanes b) {
#if LANES_X86 == 8
    return _mm512_max_pd(a, b);
#elif LANES_X86 == 4
    return _mm256_max_pd(a, b);
#elif LANES_X86 == 2
    return _mm_max_pd(a, b);
#else
    return choose(below(b, a), a, b);
#endif
}

// The same where neither is a NaN and at least one is positive or +0. Compared as integers, they
// leave a processor's adders free.
LANES_INLINE lanes least_unsigned(lanes a, lanes b) {
#if LANES_X86 == 8
    return (lanes)_mm512_min_epi64((__m512i)a, (__m512i)b);
#else
    return least(a, b);
#endif
}

LANES_INLINE lanes most_unsigned(lanes a, lanes b) {
#if LANES_X86 == 8
    return (lanes)_mm512_max_epi64((__m512i)a, (__m512i)b);
#else
    return most(a, b);
#endif
}

LANES_INLINE lanes square_root(lanes x) {
#if LANES_X86 == 8
    return _mm512_sqrt_pd(x);
#elif LANES_X86 == 4
    return _mm256_sqrt_pd(x);
#elif LANES_X86 == 2
    return _mm_sqrt_pd(x);
#else
    return (lanes){__builtin_sqrt(x[0]), __builtin_sqrt(x[1])};
#endif
}

LANES_INLINE lanes magnitude(lanes x) {
    return (lanes)((lane_bits)x & (UINT64_MAX >> 1));
}

LANES_INLINE double least_lane(lanes x) {
#if LANES_X86 == 8
    return _mm512_reduce_min_pd(x);
#elif LANES_X86 == 4
    const __m128d half = _mm_min_pd(_mm256_castpd256_pd128(x), _mm256_extractf128_pd(x, 1));
    return _mm_min_sd(half, _mm_unpackhi_pd(half, half))[0];
#else
    double result = x[0];
    for (int lane = 1; lane < LANES; lane++)
        result = x[lane] < result ? x[lane] : result;
    return result;
#endif
}

LANES_INLINE double greatest_lane(lanes x) {
    return -least_lane(-x);
}

// Reads a row of eight doubles for each lane into eight vectors. Loading and transposing is
// several times faster than hardware gathers.
LANES_INLINE void load_rows(const double *table, const uint64_t offsets[LANES], lanes columns[8]) {
#if LANES_X86 == 8
#pragma GCC unroll 2
    for (int half = 0; half < 8; half += 4) {
        lanes pairs[4];
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            int low = (i & 1) + 4 * (i >> 1);
            __m256d first = _mm256_loadu_pd(table + offsets[low] + half);
            __m256d second = _mm256_loadu_pd(table + offsets[low + 2] + half);
            pairs[i] = _mm512_insertf64x4(_mm512_castpd256_pd512(first), second, 1);
        }
        lanes even_low = _mm512_unpacklo_pd(pairs[0], pairs[1]);
        lanes odd_low = _mm512_unpackhi_pd(pairs[0], pairs[1]);
        lanes even_high = _mm512_unpacklo_pd(pairs[2], pairs[3]);
        lanes odd_high = _mm512_unpackhi_pd(pairs[2], pairs[3]);
        columns[half + 0] = _mm512_shuffle_f64x2(even_low, even_high, 0x88);
        columns[half + 1] = _mm512_shuffle_f64x2(odd_low, odd_high, 0x88);
        columns[half + 2] = _mm512_shuffle_f64x2(even_low, even_high, 0xDD);
        columns[half + 3] = _mm512_shuffle_f64x2(odd_low, odd_high, 0xDD);
    }
#elif LANES_X86 == 4
#pragma GCC unroll 4
    for (int k = 0; k < 8; k += 2) {
        lanes even = _mm256_loadu2_m128d(table + offsets[2] + k, table + offsets[0] + k);
        lanes odd = _mm256_loadu2_m128d(table + offsets[3] + k, table + offsets[1] + k);
        columns[k] = _mm256_unpacklo_pd(even, odd);
        columns[k + 1] = _mm256_unpackhi_pd(even, odd);
    }
#else
#pragma GCC unroll 8
    for (int k = 0; k < 8; k++)
        columns[k] = (lanes){table[offsets[0] + k], table[offsets[1] + k]};
#endif
}
