// exp and log from the basic operations alone, because libm's last bits differ between processors.
// Both are right to a few units in the last place.
#pragma once

#include "base/lanes_fused.h"

// ln 2 in two parts, the first short enough that its multiples are exact.
#define LN2_HIGH 0x1.62e42fee00000p-1
#define LN2_LOW 0x1.a39ef35793c76p-33
// Adding this leaves a number's nearest integer in the low bits.
#define ROUNDER 0x1.8p52

// floor(x). From 2^51 on, a double has no fraction worth the name.
LANES_INLINE lanes rounded_down(lanes x) {
    const lanes nearest = (x + ROUNDER) - ROUNDER;
    return choose(below(magnitude(x), all(0x1p51)), nearest - when(below(x, nearest), all(1)), x);
}

LANES_INLINE lanes rounded_up(lanes x) {
    return -rounded_down(-x);
}

// terms[0] + terms[1] * x + ..., as two chains that do not wait for each other. `count` is even.
LANES_INLINE lanes series(const double *terms, int count, lanes x) {
    const lanes square = x * x;
    lanes even = all(terms[count - 2]), odd = all(terms[count - 1]);
#pragma GCC unroll 8
    for (int k = count - 4; k >= 0; k -= 2) {
        even = fused(even, square, all(terms[k]));
        odd = fused(odd, square, all(terms[k + 1]));
    }
    return fused(odd, x, even);
}

// exp(r) for |r| up to ln(2) / 2, which is a little more than this.
#define EXP_SERIES_REACH 0.34
LANES_INLINE lanes exp_series(lanes r) {
    static const double terms[] = {
        1,          1.0 / 2,     1.0 / 6,      1.0 / 24,      1.0 / 120,      1.0 / 720,
        1.0 / 5040, 1.0 / 40320, 1.0 / 362880, 1.0 / 3628800, 1.0 / 39916800, 1.0 / 479001600};
    return fused(r, series(terms, 12, r), all(1));
}

// Saturates beyond ±708, where the result would leave the range of a double.
LANES_INLINE lanes exponential(lanes x) {
    x = least(all(708), most(all(-708), x));
    lanes shifted = fused(x, all(0x1.71547652b82fep0), all(ROUNDER));
    lanes k = shifted - ROUNDER;
    lanes near_one = exp_series(fused(k, all(-LN2_LOW), fused(k, all(-LN2_HIGH), x)));
    return (lanes)((lane_bits)near_one + ((lane_bits)shifted << 52));
}

// ln((1 + s) / (1 - s)) for |s| up to 0.172.
LANES_INLINE lanes log_series(lanes s) {
    static const double terms[] = {2.0 / 3,  2.0 / 5,  2.0 / 7,  2.0 / 9,  2.0 / 11,
                                   2.0 / 13, 2.0 / 15, 2.0 / 17, 2.0 / 19, 2.0 / 21};
    const lanes square = s * s;
    return fused(s * square, series(terms, 10, square), 2 * s);
}

// For x > 0. Gives about -709 for 0.
LANES_INLINE lanes logarithm(lanes x) {
    // Splits x into 2^k times a fraction between sqrt(1/2) and sqrt(2).
    const uint64_t one = 0x3FF0000000000000, root_half = 0x3FE6A09E667F3BCD;
    lane_bits biased = ((lane_bits)x + (one - root_half)) >> 52;
    lanes fraction = (lanes)((lane_bits)x - (biased << 52) + one);
    lanes k = (lanes)(biased | (lane_bits)all(0x1p52)) - (0x1p52 + 1023);
    return fused(k, all(LN2_HIGH),
                 fused(k, all(LN2_LOW), log_series((fraction - 1) / (fraction + 1))));
}
