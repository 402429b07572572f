// exp and log from the basic operations alone, because libm's last bits differ between processors.
// Both are right to a few units in the last place.
#pragma once

#include "base/lanes.h"

// ln 2 in two parts, the first short enough that its multiples are exact.
#define LN2_HIGH 0x1.62e42fee00000p-1
#define LN2_LOW 0x1.a39ef35793c76p-33
// Adding this leaves a number's nearest integer in the low bits.
#define ROUNDER 0x1.8p52

// exp(r) for |r| up to ln(2) / 2.
LANES_INLINE lanes exp_series(lanes r) {
    lanes r2 = r * r, r4 = r2 * r2;
    lanes low = (1.0 / 2 + r * (1.0 / 6)) + r2 * (1.0 / 24 + r * (1.0 / 120));
    lanes middle = (1.0 / 720 + r * (1.0 / 5040)) + r2 * (1.0 / 40320 + r * (1.0 / 362880));
    lanes high = (1.0 / 3628800 + r * (1.0 / 39916800)) + r2 * (1.0 / 479001600);
    return 1 + (r + r2 * (low + r4 * (middle + r4 * high)));
}

// Saturates beyond ±708, where the result would leave the range of a double.
LANES_INLINE lanes exponential(lanes x) {
    x = least(all(708), most(all(-708), x));
    lanes shifted = x * 0x1.71547652b82fep0 + ROUNDER;
    lanes k = shifted - ROUNDER;
    lanes series = exp_series((x - k * LN2_HIGH) - k * LN2_LOW);
    return (lanes)((lane_bits)series + ((lane_bits)shifted << 52));
}

// The same bits, and quicker where x is usually near 0.
LANES_INLINE lanes exponential_of_small(lanes x) {
    return failing(below(magnitude(x), all(0.34))) ? exponential(x) : exp_series(x);
}

// ln((1 + s) / (1 - s)) for |s| up to 0.172.
LANES_INLINE lanes log_series(lanes s) {
    lanes z = s * s, z2 = z * z, z4 = z2 * z2;
    lanes low = (2.0 / 3 + z * (2.0 / 5)) + z2 * (2.0 / 7 + z * (2.0 / 9));
    lanes high = (2.0 / 11 + z * (2.0 / 13)) + z2 * (2.0 / 15 + z * (2.0 / 17));
    return 2 * s + s * z * (low + z4 * (high + z4 * (2.0 / 19)));
}

// For x > 0. Gives about -709 for 0.
LANES_INLINE lanes logarithm(lanes x) {
    // Splits x into 2^k times a fraction between sqrt(1/2) and sqrt(2).
    const uint64_t one = 0x3FF0000000000000, root_half = 0x3FE6A09E667F3BCD;
    lane_bits biased = ((lane_bits)x + (one - root_half)) >> 52;
    lanes fraction = (lanes)((lane_bits)x - (biased << 52) + one);
    lanes k = (lanes)(biased | (lane_bits)all(0x1p52)) - (0x1p52 + 1023);
    return k * LN2_HIGH + (log_series((fraction - 1) / (fraction + 1)) + k * LN2_LOW);
}
