"""Sobol indices of the reference scenario's saving, by SALib over the NumPy peer's model.

Usage: salib_peer.py N SEED, where N is the base sample size, a power of two
"""
import json
import time

import reference as ref
from numpy_peer import BATCH, NORMALS, UNIFORMS, cost

import numpy as np
from SALib.analyze.sobol import analyze
from SALib.sample.sobol import sample
from scipy.special import ndtri

# buygate's group for each of the model's uniforms, and then for each of its normal scores.
GROUPS = [
    "mfu", "demand.research.utilization", "demand.rendering.utilization", "demand.rendering.months",
    "own.lead_months", "own.availability", "own.ops_labor_per_month", "own.support",
    "own.cost_of_capital", "own.depreciation_months", "corpus_hours", "own.hosting_per_kw_month",
    *2 * ["gpus.H100.node_price + gpus.H100.rent_price"],
    *2 * ["rent.price_trend + own.residual_value"],
    *ref.SHOCKS * ["rent.price_shock"],
]
INPUTS = UNIFORMS + NORMALS
PROBLEM = {"num_vars": INPUTS, "names": [f"x{i}" for i in range(INPUTS)], "groups": GROUPS,
           "bounds": INPUTS * [[2.0**-40, 1]]}  # a point at 0 would have no normal score


def savings(points: ref.Array) -> ref.Array:
    values = np.empty(len(points))
    for first in range(0, len(points), BATCH):
        batch = np.ascontiguousarray(points[first:first + BATCH].T)
        outcomes = cost(batch[:UNIFORMS], ndtri(batch[UNIFORMS:]))
        values[first:first + BATCH] = outcomes[ref.OUTCOMES.index("saving")]
    return values


def main() -> None:
    size, seed = ref.arguments("the base sample size, a power of two")
    savings(sample(PROBLEM, 64, calc_second_order=False, seed=seed))  # loads Sobol's tables
    start = time.perf_counter()
    points = sample(PROBLEM, size, calc_second_order=False, seed=seed)
    sampled = time.perf_counter()
    values = savings(points)
    costed = time.perf_counter()
    found = analyze(PROBLEM, values, calc_second_order=False, seed=seed)
    end = time.perf_counter()
    indices = {
        group: {"first": first, "first_ci": [first - first_reach, first + first_reach],
                "total": total, "total_ci": [total - total_reach, total + total_reach]}
        for group, first, first_reach, total, total_reach in zip(
            dict.fromkeys(GROUPS), found["S1"], found["S1_conf"], found["ST"], found["ST_conf"])}
    print(json.dumps({"seconds": end - start, "seconds_sampling": sampled - start,
                      "seconds_costing": costed - sampled, "seconds_analysing": end - costed,
                      "evaluations": len(values), "sobol": indices}))


if __name__ == "__main__":
    main()
