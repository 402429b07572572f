// The standard normal quantile, for kernels. It is asked for more often than any other, and two
// quotients of polynomials take half the instructions of a table. fit_score.py fits them for the
// least worst error: 2e-12 in u, and 1e-13 in z in the tails. These digits stay, as stored runs
// need them.
#pragma once

#include "base/lanes_math.h"
#include "sampling/table.h"

// Numerators and denominators. The middle's give z / (u - 1/2) from u (1 - u), and the tails' give
// |z| from the root of -ln p, for p = min(u, 1 - u) under 2^-10.
enum { MIDDLE_TERMS = 11, TAIL_TERMS = 6 };
static const double MIDDLE[2][MIDDLE_TERMS] = {
    {8.163021953680664, 77617.40586955876, 135592517.74820995, 71407419808.5952, 13639066930356.078,
     1022375181754454.0, 3.0714283448046908e+16, 3.593058517155059e+17, 1.4847273268822825e+18,
     1.7005737912997181e+18, 2.457933220064215e+17},
    {1.0, 11089.94631128626, 21762638.721200883, 12806671352.484818, 2751175687652.037,
     235497908298601.72, 8286069429290582.0, 1.1826855795691602e+17, 6.401863507242916e+17,
     1.1133837129223837e+18, 4.004885523943393e+17}};
static const double TAIL[2][TAIL_TERMS] = {
    {-3.140499866014898, -10.2734168049605, 5.1192966020173, 11.458024327940228, 3.049403483015793,
     0.1703596412869921},
    {1.0, 7.226719497944627, 8.409265836441486, 2.157864876547353, 0.1204423407935479,
     1.8697300654232162e-07}};
#define MIDDLE_EDGE (0x1p-10 * (1 - 0x1p-10))

LANES_INLINE lanes tail_score(lanes u) {
    const lanes root = square_root(-logarithm(most(least(u, 1 - u), all(BG_LEAST_TAIL))));
    const lanes size = series(TAIL[0], TAIL_TERMS, root) / series(TAIL[1], TAIL_TERMS, root);
    return choose(below(u, all(0.5)), -size, size);
}

// u (1 - u). Rounding u squared first would lose digits near 1.
LANES_INLINE lanes times_its_rest(lanes u) {
    return LANES_FUSE ? fused(-u, u, u) : u * (1 - u);
}

// Several vectors go through each step together, so that no step waits for the one before.
enum { SCORED_AT_ONCE = 4 };

LANES_INLINE void find_scores(const double *ranks, double *restrict scores) {
    lanes products[SCORED_AT_ONCE], top[SCORED_AT_ONCE], bottom[SCORED_AT_ONCE], lowest = all(1);
    for (size_t v = 0; v < SCORED_AT_ONCE; v++) {
        const lanes u = load(ranks + v * LANES);
        products[v] = times_its_rest(u);
        top[v] = all(MIDDLE[0][MIDDLE_TERMS - 1]);
        bottom[v] = all(MIDDLE[1][MIDDLE_TERMS - 1]);
        lowest = least(lowest, products[v]);
    }
#pragma GCC unroll 10
    for (int k = MIDDLE_TERMS - 2; k >= 0; k--) {
        for (size_t v = 0; v < SCORED_AT_ONCE; v++) {
            top[v] = fused(top[v], products[v], all(MIDDLE[0][k]));
            bottom[v] = fused(bottom[v], products[v], all(MIDDLE[1][k]));
        }
    }
    for (size_t v = 0; v < SCORED_AT_ONCE; v++)
        store(scores + v * LANES, (load(ranks + v * LANES) - 0.5) * top[v] / bottom[v]);
    if (!any(below(lowest, all(MIDDLE_EDGE))))
        return;
    for (size_t i = 0; i < (size_t)SCORED_AT_ONCE * LANES; i += LANES) {
        const lanes u = load(ranks + i);
        const lane_test in_tail = below(times_its_rest(u), all(MIDDLE_EDGE));
        if (any(in_tail))
            store(scores + i, choose(in_tail, tail_score(u), load(scores + i)));
    }
}
