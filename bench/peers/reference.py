"""What the Python peers share: the figures of tests/data/reference.yaml, and the form of a result.

Importing this before NumPy keeps its libraries to one thread.
"""
import argparse
import json
import math
import os
import time
from typing import Any, Callable

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", NUMBA_NUM_THREADS="1")
# LLVM's straight-line vectoriser would spoil the loops for its loop vectoriser.
os.environ.update(NUMBA_SLP_VECTORIZE="0")

import numpy as np  # noqa: E402
from numpy.typing import NDArray  # noqa: E402
from scipy import stats  # noqa: E402

Array = NDArray[np.float64]


def pert(low: float, mode: float, high: float) -> Any:
    alpha = 1 + 4 * (mode - low) / (high - low)
    return stats.beta(alpha, 6 - alpha, low, high - low)


def beta(mean: float, sd: float) -> Any:
    size = mean * (1 - mean) / sd**2 - 1
    return stats.beta(mean * size, (1 - mean) * size)


def lognormal(p10: float, p90: float) -> tuple[float, float]:
    """The mean and sd of the logarithm."""
    return math.log(p10 * p90) / 2, math.log(p90 / p10) / (2 * stats.norm.ppf(0.9))


def link(rank_correlation: float) -> tuple[float, float]:
    """The weights of its partner's normal score and of its own, in a correlated input."""
    correlation = 2 * math.sin(math.pi * rank_correlation / 6)
    return correlation, math.sqrt(1 - correlation**2)


MFU = pert(0.25, 0.4, 0.5)
RESEARCH_USE = pert(0.45, 0.8, 0.95)
RENDERING_USE = beta(0.65, 0.12)
AVAILABILITY = pert(0.88, 0.96, 0.99)
LIFE = pert(30, 48, 72)
RESIDUAL = pert(0.05, 0.25, 0.5)
TREND = stats.truncnorm(-4, 4, -0.1, 0.1)
CORPUS, RENT_PRICE, HOSTING = lognormal(3e5, 7e5), lognormal(3.0, 4.6), lognormal(150, 240)
NODE_PRICE, LEAD, LABOR = (230e3, 260e3, 320e3), (1.0, 2.0, 6.0), (6e3, 8e3, 16e3)  # triangular
RENDERING_END, SUPPORT, COST_OF_CAPITAL = (21.0, 36.0), (0.02, 0.05), (0.04, 0.1)  # uniform
PRICE_LINK, RESIDUAL_LINK = link(0.4), link(0.6)

MONTHS, SHOCKS = 36, 6
SHOCK_PER_MONTH = 0.2 * math.sqrt(0.5) / 6
FLEET, NODE_HOURS, NODE_KW = 8.0, 8 * 730.0, 10.2
RESEARCH_NODES, RENDERING_NODES, RENDERING_START = 8.0, 2.0, 3.0
PRETRAIN_START, PRETRAIN_MONTHS = 9, 120 * 24 / 730
# The pretraining row's nodes, for one hour of corpus at an MFU of 1.
PRETRAIN_WIDTH = (6 * 7e9 * (3600 * 5 * 256) * 2 * 1.2 / (989e12 * 3600)
                  / (PRETRAIN_MONTHS * NODE_HOURS))
PRETRAINING = np.clip(PRETRAIN_START + PRETRAIN_MONTHS - np.arange(MONTHS), 0, 1)  # of each month
PRETRAINING[:PRETRAIN_START] = 0

FABRIC, SALES_TAX, SETUP, BUILDOUT = 25e3, 0.08, FLEET * 1500 + 40e3, 20e3
FIXED_RUNNING = FLEET * 200 + 1500 + 600
WARRANTY, LATE_SUPPORT = 24.0, 0.08
STORAGE = MONTHS * (100 * 70.0 + 800 * 15)
BASE_NODE_MONTHS = (RESEARCH_NODES * 0.8 * MONTHS + RENDERING_NODES * RENDERING_USE.median() * 25.5
                    + PRETRAIN_WIDTH * math.exp(CORPUS[0]) / 0.4 * PRETRAIN_MONTHS)
EGRESS_PER_NODE_MONTH = float(40 * 50 * MONTHS / BASE_NODE_MONTHS)
MIN_RATIO, MIN_UTILIZATION = 1.2, 0.4

# Of buygate's 13 outcomes, two are always 0 here and rent.cash_out is rent.cost, so a peer works
# out ten. The last is NEVER in a plan that does not pay back.
OUTCOMES = ("rent.cost", "rent.cost_per_gpu_hour", "own.cost", "own.cash_out", "own.resale",
            "own.cost_per_gpu_hour", "own.fleet_utilization", "saving", "ratio", "payback_month")
OUTCOME_COUNT, NEVER = len(OUTCOMES), MONTHS + 1.0
EVENTS = ("p_candidate_cheaper", "min_ratio", "min_utilization", "max_payback_months", "p_all")
PERCENTILES = (5, 10, 50, 80, 90, 95)


def arguments(size: str) -> tuple[int, int]:
    parser = argparse.ArgumentParser()
    parser.add_argument("size", type=int, help=size)
    parser.add_argument("seed", type=int)
    given = parser.parse_args()
    if given.size < 64 or given.seed < 0:
        parser.error("the size is at least 64, and the seed at least 0")
    return given.size, given.seed


def summarise(plans: int, sums: Array, squares: Array, events: Array,
              percentiles: list[Array]) -> dict[str, Any]:
    """Payback's mean and sd are of the plans that pay back, as in buygate."""
    outcomes = {}
    for name, total, square, values in zip(OUTCOMES, sums, squares, percentiles):
        never = plans - events[EVENTS.index("max_payback_months")] if name == OUTCOMES[-1] else 0
        count = plans - never
        mean = (total - never * NEVER) / count
        sd = math.sqrt((square - never * NEVER**2 - count * mean**2) / (count - 1))
        outcomes[name] = {"mean": mean, "se": sd / math.sqrt(count), "sd": sd}
        for level, value in zip(PERCENTILES, values):
            outcomes[name][f"p{level}"] = None if never and value > MONTHS else value
    outcomes["rent.cash_out"] = outcomes["rent.cost"]
    outcomes["rent.resale"] = dict.fromkeys(outcomes["saving"], 0.0)
    outcomes["rent.fleet_utilization"] = outcomes["rent.resale"]
    odds = {name: {"value": share, "se": math.sqrt(share * (1 - share) / plans)}
            for name, share in zip(EVENTS, events / plans)}
    return {"plans": plans, "outcomes": outcomes, **odds}


def time_and_print(simulate: Callable[[Array, int], tuple[Array, Array, Array]],
                   select: Callable[[Array, NDArray[np.int64]], Array]) -> None:
    """Runs a peer as the command line asks.

    `simulate` fills a row for each outcome from a seed, and returns the rows' sums, their sums of
    squares and the counts of EVENTS. `select` returns the values that have the given ranks in a
    row. Neither compiling nor the first touch of memory is timed.
    """
    plans, seed = arguments("the number of plans")
    warm = np.empty((OUTCOME_COUNT, 1 << 14))
    simulate(warm, seed)
    select(warm[0], np.arange(1))
    outcomes = np.ones((OUTCOME_COUNT, plans))
    ranks = np.array([level * (plans - 1) // 100 for level in PERCENTILES])

    start = time.perf_counter()
    sums, squares, events = simulate(outcomes, seed)
    simulated = time.perf_counter()
    percentiles = [select(row, ranks) for row in outcomes[:-1]]
    paybacks = sum(np.bincount(part.astype(np.intp), minlength=MONTHS + 2)  # few values: count them
                   for part in np.array_split(outcomes[-1], 1 + plans // 32768))
    percentiles.append(np.searchsorted(np.cumsum(paybacks), ranks, side="right").astype(float))
    end = time.perf_counter()
    print(json.dumps({"seconds": end - start, "seconds_without_percentiles": simulated - start,
                      **summarise(plans, sums, squares, events, percentiles)}))
