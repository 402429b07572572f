"""Random numbers and functions for the Numba peer, written so that LLVM vectorises their callers.

Numba's own exp, log and generators are calls to scalar code unless Intel's SVML is installed.
Loops run to `plans`, at most BLOCK, because Numba 0.56 does not vectorise one of constant length.
"""
import math
import os
from typing import Any, Callable, TypeVar, cast

from growth import Array

import numba
import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr

Function = TypeVar("Function", bound=Callable[..., Any])
BLOCK = 288  # not a power of two, so that a block's arrays do not compete for the same cache sets


def kernel(function: Function, **options: object) -> Function:
    return cast(Function, numba.njit(function, fastmath=True, error_model="numpy", **options))


def inlined(function: Function) -> Function:
    return kernel(function, forceinline=True)


def entry(function: Function) -> Function:
    """Called from Python, and compiled only once for all the runs that share a NUMBA_CACHE_DIR."""
    return kernel(function, cache="NUMBA_CACHE_DIR" in os.environ)


def series(coefficients: list[float]) -> Callable[[float], float]:
    """A polynomial with its coefficients compiled in, the constant first."""
    constant = coefficients[0]
    if len(coefficients) == 1:
        return kernel(lambda x: constant)
    rest = series(coefficients[1:])
    return kernel(lambda x: constant + x * rest(x))


exp_series = series([1 / math.factorial(k) for k in range(13)])
atanh_series = series([1 / k for k in range(1, 20, 2)])
sin_series = series([(-1)**k / math.factorial(2 * k + 1) for k in range(10)])
cos_series = series([(-1)**k / math.factorial(2 * k) for k in range(11)])
LN2, ONE_BITS, ROOT_HALF_BITS = math.log(2), 0x3FF << 52, 0x3FE6A09E667F3BCD


@kernel
def exp(x: float) -> float:
    twos = np.floor(x / LN2 + 0.5)
    scale: float = np.int64((np.int64(np.int32(twos)) + 1023) << 52).view(np.float64).item()
    return scale * exp_series(x - twos * LN2)


@kernel
def log(x: float) -> float:
    bits = np.float64(x).view(np.int64)
    twos = (bits - ROOT_HALF_BITS) >> 52
    near_one: float = np.int64(bits - (twos << 52)).view(np.float64).item()
    ratio = (near_one - 1) / (near_one + 1)
    return float(np.int32(twos)) * LN2 + 2 * ratio * atanh_series(ratio * ratio)


@kernel
def fill_uniforms(state: NDArray[np.uint64], out: Array, plans: int) -> None:
    """xoshiro256+, with a stream for each plan of a block. No value is 0 or 1."""
    for i in range(plans):
        a, b, c, d = state[i], state[BLOCK + i], state[2 * BLOCK + i], state[3 * BLOCK + i]
        bits = (a + d) >> np.uint64(12) | np.uint64(ONE_BITS | 1)
        c, d = c ^ a, d ^ b
        state[i], state[BLOCK + i] = a ^ d, b ^ c
        state[2 * BLOCK + i] = c ^ b << np.uint64(17)
        state[3 * BLOCK + i] = d << np.uint64(45) | d >> np.uint64(19)
        out[i] = np.uint64(bits).view(np.float64) - 1


@kernel
def make_normal(pair: Array, plans: int) -> None:
    """Box and Muller's transform, on two blocks of uniforms."""
    for i in range(plans):
        radius, half_angle = math.sqrt(-2 * log(pair[i])), math.pi * (pair[BLOCK + i] - 0.5)
        sine = half_angle * sin_series(half_angle * half_angle)
        cosine = cos_series(half_angle * half_angle)
        pair[i], pair[BLOCK + i] = radius * 2 * sine * cosine, radius * (1 - 2 * sine * sine)


# A table has polynomials of degree 5 in the normal score, which no draw takes beyond REACH.
REACH, PIECES_PER_UNIT, TERMS = 12.5, 8, 6


def table(dist: Any, then: Callable[[Array], Array] = np.positive) -> Array:
    """From a normal score to `then` of the value of `dist` that has the same rank."""
    within = (1 + np.cos(np.pi * (np.arange(TERMS) + 0.5) / TERMS)) / 2  # Chebyshev's points
    scores = (np.arange(2 * REACH * PIECES_PER_UNIT) + within[:, None]) / PIECES_PER_UNIT - REACH
    values = then(dist.ppf(np.clip(ndtr(scores), 1e-17, 1)))
    pieces: Array = np.linalg.solve(np.vander(within, increasing=True), values)
    return pieces.T.flatten()


@kernel
def look_up(pieces: Array, scores: Array, plans: int) -> None:
    for i in range(plans):
        place = (scores[i] + REACH) * PIECES_PER_UNIT
        piece = np.int32(place)
        x, at = place - piece, np.uint64(piece * TERMS)
        value = pieces[at + np.uint64(TERMS - 1)]
        for term in range(TERMS - 2, -1, -1):
            value = value * x + pieces[at + np.uint64(term)]
        scores[i] = value
