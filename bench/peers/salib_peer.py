"""Sobol indices of growth.yaml's saving, by SALib over the NumPy peer's model.

Usage: salib_peer.py N SEED, where N is the base sample size, a power of two
"""
import json
import time

import growth as g
from numpy_model import World, options
from numpy_peer import COSTED, NORMALS, UNIFORMS, inputs_at

import numpy as np
from SALib.analyze.sobol import analyze
from SALib.sample.sobol import sample
from scipy.special import ndtri

# buygate's group for each of the model's uniforms, and then for each of its normal scores.
GROUPS = [
    "rent.price_trend", "demand.research.utilization", "demand.product.tokens_per_gpu_second",
    "demand.pretrain.mfu", "gpus.B300.h100_equivalent", "own.availability",
    "own.depreciation_months", "own.residual_value", "gpus.B300.node_price", "own.lead_months",
    "own.ops_labor_per_month", "tax.from_month",
    *2 * ["demand.product.growth + demand.research.growth"],
    *2 * ["gpus.H200.node_price + gpus.H200.rent_price"],
    "own.hosting_per_kw_month", "demand.product.tokens_per_day", "demand.pretrain.tokens",
    *g.HALVES * ["rent.price_shock"], *g.HALVES * ["demand_shock"],
]
INPUTS = UNIFORMS + NORMALS
PROBLEM = {"num_vars": INPUTS, "names": [f"x{i}" for i in range(INPUTS)], "groups": GROUPS,
           "bounds": INPUTS * [[2.0**-40, 1]]}  # a point at 0 would have no normal score


def savings(points: g.Array) -> g.Array:
    values = np.empty(len(points))
    for first in range(0, len(points), COSTED):
        batch = np.ascontiguousarray(points[first:first + COSTED].T)
        rent, own = options(World(inputs_at(batch[:UNIFORMS], ndtri(batch[UNIFORMS:]))))
        values[first:first + COSTED] = rent.cost - own.cost
    return values


def main() -> None:
    size, seed = g.arguments("the base sample size, a power of two")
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
