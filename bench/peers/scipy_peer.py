"""The sizes of growth-open.yaml, by SciPy's differential evolution over the NumPy peer's model.

Every candidate is costed on the same Sobol points, whose demand and rents are worked out once, and
none is costed twice. The model is vectorised over the plans, so candidates go one at a time, which
lets the search use its best at once. It stops on matching the cost of the sizes that it is given.
Usage: scipy_peer.py PLANS SEED SIZES, where SIZES is `chosen` of `buygate cost --json`
"""
import functools
import json
import sys
import time
from contextlib import suppress

import growth as g
from numpy_model import BASE_PLAN, Option, Sizes, World
from numpy_peer import COSTED, NORMALS, UNIFORMS, inputs_at

import numpy as np
from scipy.optimize import differential_evolution
from scipy.special import ndtri
from scipy.stats.qmc import Sobol

# For each of Sizes: its field, the steps in one of it, and its range in steps.
OPEN = (("rent.contracts.two years.cover", 100, (0, 150)),
        ("rent.contracts.half a year.cover", 100, (0, 150)),
        ("own.orders.first.nodes", 1, (1, 20)), ("own.orders.second.cover", 100, (0, 200)))
VARIABLES = {"rent": OPEN[:2], "own": OPEN}
NEAR, SAME, MOST_STARTS = 1 + 1e-4, 1 + 1e-12, 20


class Reached(Exception):
    """Ends a search within a generation."""


def expected_cost(worlds: list[World], sizes: Sizes) -> float:
    return float(np.mean(np.concatenate([Option(world, sizes).cost for world in worlds])))


def search(worlds: list[World], option: str, goal: float, seed: int) -> tuple[float, float, int]:
    """The seconds to come near the goal and to reach it, and the candidates costed."""
    _, steps, bounds = zip(*VARIABLES[option])
    start, times, generator = time.perf_counter(), list[float](), np.random.default_rng(seed)

    @functools.cache
    def cost(point: tuple[float, ...]) -> float:
        found = expected_cost(worlds, Sizes(*np.divide(point, steps)))
        if found <= goal * NEAR:
            times.append(time.perf_counter() - start)
        if found <= goal * SAME:
            raise Reached
        return found

    for _ in range(MOST_STARTS):
        with suppress(Reached):
            differential_evolution(lambda point: cost(tuple(point)), bounds, tol=1e-6, polish=False,
                                   integrality=[True] * len(bounds), seed=generator)
            continue
        return times[0], times[-1], cost.cache_info().misses
    sys.exit(f"In {MOST_STARTS} starts, the search never reached the cost of {option}.")


def main() -> None:
    chosen = json.loads(sys.argv.pop())
    plans, seed = g.arguments("the number of plans, a power of two")
    sequence = Sobol(UNIFORMS + NORMALS, seed=seed)
    start = time.perf_counter()
    points = np.maximum(sequence.random(plans).T.copy(), 2.0**-40)
    inputs = inputs_at(points[:UNIFORMS], ndtri(points[UNIFORMS:]))
    worlds = [World(inputs[:, first:first + COSTED]) for first in range(0, plans, COSTED)]
    drawing = time.perf_counter() - start
    given = {option: Sizes(*(chosen[option].get(field, 0) for field, _, _ in variables))
             for option, variables in VARIABLES.items()}
    near, same, costed = map(sum, zip(*(search(worlds, option, expected_cost(worlds, sizes), seed)
                                        for option, sizes in given.items())))
    print(json.dumps({"seconds": drawing + same, "near": drawing + near, "candidates": costed,
                      "base": {f"{option}.cost": expected_cost([World(BASE_PLAN)], sizes)
                               for option, sizes in given.items()}}))


if __name__ == "__main__":
    main()
