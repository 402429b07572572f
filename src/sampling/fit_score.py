#!/usr/bin/env python3
"""Fits the coefficients of score.h, and prints them as C.

With --check it compares the header's with a fresh fit instead, and fails unless both are within the
stated error. The header's digits are fixed, since every stored run rests on their bits. A fresh fit
gives them to within 1%, and the same curves to 3e-14: the best fit lies in a long, flat valley.
"""

import math
import re
import sys
from dataclasses import dataclass
from decimal import Decimal, getcontext
from pathlib import Path
from statistics import NormalDist
from typing import Callable

getcontext().prec = 90
PI = Decimal("3.1415926535897932384626433832795028841971693993751058209749445923078164062862090")
FITTED_POINTS, CHECKED_POINTS, ROUNDS = 200, 2000, 150

Quotient = tuple[list[Decimal], list[Decimal]]


@dataclass(frozen=True)
class Point:
    x: Decimal
    y: Decimal
    weight: Decimal  # turns an error in y into the error that matters


def density(z: Decimal) -> Decimal:
    return (-z * z / 2).exp() / (2 * PI).sqrt()


def above_half(z: Decimal) -> Decimal:
    """Phi(z) - 1/2, as the density times z + z^3 / 3 + z^5 / 15 + ..."""
    total, term, odd = Decimal(0), z, 1
    while total + term != total:
        total += term
        odd += 2
        term *= z * z / odd
    return density(z) * total


def in_the_middle(z: Decimal) -> Point:
    half = above_half(z)
    return Point(Decimal("0.25") - half * half, z / half, density(z) * half)


def in_the_tail(z: Decimal) -> Point:
    return Point((-(Decimal("0.5") - above_half(z)).ln()).sqrt(), z, Decimal(1))


@dataclass(frozen=True)
class Piece:
    name: str
    terms: int
    tails: tuple[float, float]  # the probabilities beyond its ends
    point: Callable[[Decimal], Point]
    tolerance: float

    def points(self, count: int) -> list[Point]:
        """At Chebyshev's nodes in z, so that no quantile has to be found."""
        low, high = (-NormalDist().inv_cdf(tail) for tail in self.tails)
        shares = ((1 - math.cos(math.pi * (i + 0.5) / count)) / 2 for i in range(count))
        return [self.point(Decimal(low + (high - low) * share)) for share in shares]


PIECES = [Piece("MIDDLE", 11, (0.5, 2**-10), in_the_middle, 2e-12),
          Piece("TAIL", 6, (2**-10, 2**-53), in_the_tail, 1e-13)]


def polynomial(terms: list[Decimal], x: Decimal) -> Decimal:
    return sum((term * x**k for k, term in enumerate(terms)), Decimal(0))


def error(quotient: Quotient, at: Point) -> Decimal:
    return at.weight * (polynomial(quotient[0], at.x) / polynomial(quotient[1], at.x) - at.y)


def least_squares(rows: list[list[Decimal]]) -> list[Decimal]:
    """The last column is the target. There are digits enough for the normal equations."""
    count = len(rows[0]) - 1
    system = [[sum((row[i] * row[j] for row in rows), Decimal(0)) for j in range(count + 1)]
              for i in range(count)]
    for i in range(count):
        pivot = system[i] = [value / system[i][i] for value in system[i]]
        for k in range(count):
            if k != i:
                system[k] = [a - system[k][i] * b for a, b in zip(system[k], pivot)]
    return [row[count] for row in system]


def fit(piece: Piece) -> Quotient:
    """Solves P - y Q = 0, divided by the last round's Q (Sanathanan and Koerner), and stresses the
    points in proportion to their errors, which leads to the least worst error (Lawson)."""
    points, terms = piece.points(FITTED_POINTS), piece.terms
    stress = [Decimal(1)] * len(points)
    quotient: Quotient = ([Decimal(0)], [Decimal(1)])
    for done in range(ROUNDS):
        rows = []
        for at, share in zip(points, stress):
            scale = at.weight * share.sqrt() / polynomial(quotient[1], at.x)
            powers = [scale * at.x**k for k in range(terms)]
            rows.append(powers + [-at.y * power for power in powers[1:]] + [at.y * scale])
        found = least_squares(rows)
        quotient = (found[:terms], [Decimal(1)] + found[terms:])
        if done >= 10:  # once Q has settled
            stress = [share * abs(error(quotient, at)) for at, share in zip(points, stress)]
    return ([Decimal(float(term)) for term in quotient[0]],
            [Decimal(float(term)) for term in quotient[1]])


def in_the_header(piece: Piece) -> Quotient:
    header = Path(__file__).with_name("score.h").read_text()
    table = header.split(f"{piece.name}[2][{piece.name}_TERMS] =")[1].split(";")[0]
    numbers = [Decimal(float(text)) for text in re.findall(r"[-+.e\d]+", table)]
    return numbers[:piece.terms], numbers[piece.terms:]


def check(piece: Piece) -> bool:
    kept, fresh, points = in_the_header(piece), fit(piece), piece.points(CHECKED_POINTS)
    worst = [float(max(abs(error(quotient, at)) for at in points)) for quotient in (kept, fresh)]
    apart = max(abs(error(kept, at) - error(fresh, at)) for at in points)
    moved = max(abs(b / a - 1) for a, b in zip(kept[0] + kept[1], fresh[0] + fresh[1]))
    print(f"{piece.name}: worst error {worst[0]:.2e} in the header and {worst[1]:.2e} afresh. "
          f"The curves are within {apart:.1e}, and the coefficients within {moved:.2%}.")
    return max(worst) <= piece.tolerance


def main() -> None:
    if sys.argv[1:] == ["--check"]:
        sys.exit(not all([check(piece) for piece in PIECES]))
    if sys.argv[1:]:
        sys.exit("usage: fit_score.py [--check]")
    for piece in PIECES:
        rows = ",\n".join("    {" + ", ".join(repr(float(term)) for term in terms) + "}"
                          for terms in fit(piece))
        print(f"static const double {piece.name}[2][{piece.name}_TERMS] = {{\n{rows}}};")


if __name__ == "__main__":
    main()
