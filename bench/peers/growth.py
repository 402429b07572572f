"""What the Python peers share: the figures of tests/data/growth.yaml, and the form of a result.

Loads are in nodes, and times in months. Every row is rented at one price, so only their sum counts:
a month's load within a capacity is the mean over its bands of min(width, capacity).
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


def normal(mean: float, sd: float, low: float, high: float) -> Any:
    return stats.truncnorm((low - mean) / sd, (high - mean) / sd, mean, sd)


def lognormal(p10: float, p90: float) -> tuple[float, float]:
    """The mean and sd of the logarithm."""
    return math.log(p10 * p90) / 2, math.log(p90 / p10) / (2 * stats.norm.ppf(0.9))


def link(rank_correlation: float) -> tuple[float, float]:
    """The weights of its partner's normal score and of its own, in a correlated input."""
    correlation = 2 * math.sin(math.pi * rank_correlation / 6)
    return correlation, math.sqrt(1 - correlation**2)


RESEARCH_GROWTH, PRODUCT_GROWTH = normal(0.25, 0.2, -0.4, 1), normal(0.45, 0.3, -0.5, 1.5)
TREND = normal(-0.1, 0.1, -0.5, 0.3)
RESEARCH_USE, THROUGHPUT, MFU = pert(0.55, 0.78, 0.92), pert(1500, 2200, 2800), pert(0.25, 0.4, 0.5)
SPEED, AVAILABILITY = pert(1.9, 2.5, 2.8), pert(0.9, 0.97, 0.99)
LIFE, RESIDUAL = pert(36, 48, 72), pert(0.05, 0.22, 0.45)
RENT_PRICE, HOSTING = lognormal(3.9, 5.2), lognormal(220, 360)
DAILY_TOKENS, TRAINING_TOKENS = lognormal(3e9, 6e9), lognormal(1e12, 2.5e12)
H200_PRICE, B300_PRICE = (260e3, 280e3, 330e3), (430e3, 465e3, 560e3)  # triangular
LEAD, LABOR = (2.0, 3.0, 7.0), (6e3, 8e3, 16e3)  # triangular
LATEST_TAX_MONTH = 36.0  # uniform from 0
PRICE_LINK, GROWTH_LINK = link(0.4), link(0.5)

# The base plan, in the order in which the peers keep their inputs. The steps of the two walks
# follow. A drift is the logarithm of a month's growth.
BASE = {
    "research_drift": math.log1p(RESEARCH_GROWTH.median()) / 12,
    "product_drift": math.log1p(PRODUCT_GROWTH.median()) / 12, "rent_drift": math.log(0.9) / 12,
    "research_use": 0.78, "throughput": 2200.0, "mfu": 0.4, "speed": 2.5, "availability": 0.97,
    "life": 48.0, "log_residual": math.log(0.22), "h200_price": H200_PRICE[1],
    "rent_price": math.exp(RENT_PRICE[0]), "hosting": math.exp(HOSTING[0]),
    "daily_tokens": math.exp(DAILY_TOKENS[0]), "training_tokens": math.exp(TRAINING_TOKENS[0]),
    "b300_price": B300_PRICE[1], "lead": LEAD[1], "labor": LABOR[1], "tax_month": 18.0}

MONTHS, HALVES, NODE_HOURS = 48, 8, 8 * 730.0
RESEARCH_SHOCK, PRODUCT_SHOCK, RENT_SHOCK = (each * math.sqrt(0.5) / 6 for each in (0.2, 0.3, 0.2))
BANDS = np.array([[0.45, 0.65, 0.78, 0.88, 0.97, 1.05, 1.13, 1.22, 1.34, 1.53],
                  [0.3, 0.3, 0.4, 0.6, 0.9, 1.2, 1.4, 1.5, 1.6, 1.8]]).T.copy()
RESEARCH_NODES, PRODUCT_WIDTH = 8.0, 1 / (86400 * 8)
PRETRAIN_WIDTH = 6 * 13e9 / (989e12 * 3600) / (120 * 24 * 8)  # for one token at an MFU of 1
PRETRAINING = np.clip(9 + 120 * 24 / 730 - np.arange(MONTHS), 0, 1) * (np.arange(MONTHS) >= 9)

BASE_LASTING = (
    RESEARCH_NODES * BASE["research_use"] * np.exp(BASE["research_drift"] * np.arange(MONTHS))
    + PRODUCT_WIDTH * BASE["daily_tokens"] / BASE["throughput"]
    * np.exp(BASE["product_drift"] * np.arange(MONTHS)))
BASE_OTHER = PRETRAIN_WIDTH * BASE["training_tokens"] / BASE["mfu"] * PRETRAINING
EGRESS = float(40 * 50 / np.mean(BASE_LASTING + BASE_OTHER))  # for a node-month that is not owned
SOLD_OUT, TAX = 1 + 0.1 * 0.5, 0.21
DISCOUNT = 1.1 ** (-np.arange(MONTHS + 1) / 12)

LONG_TERM, LONG_PRICE, LONG_COVER, SHORT_PRICE, SHORT_COVER = 24, 0.7, 0.7, 0.85, 0.9
# What prepaying adds to the cost of a term that is signed at time 0, in months of its bill.
PREPAYING = float(0.25 * (LONG_TERM - DISCOUNT[1:LONG_TERM + 1].sum()))
FIRST_NODES, SECOND_MONTH, SECOND_COVER, SECOND_TRIGGER = 7.0, 18, 0.7, 0.6
H200_SPEED, H200_KW, B300_KW = 1.1, 10.2, 14.5
PLANNED_WORTH, PLANNED_LEAD = BASE["speed"] / H200_SPEED, int(BASE["lead"])
FABRIC, SALES_TAX, SETUP, SITE_SETUP, BUILDOUT = 25e3, 0.08, 1500.0, 40e3, 20e3
NETWORK, SITE_RUNNING = 200.0, 1500.0 + 600
SUPPORT, LATE_SUPPORT, WARRANTY = 0.03 / 12, 0.08 / 12, 36
SALE_KEPT, NODE_PRICE_DRIFT, MARKET_LINK = 0.9, math.log(0.9) / 12, 0.6
MACRS = np.array([0, 0.2, 0.32, 0.192, 0.1152]) / 12  # monthly: before service, then in each year
MIN_RATIO, MIN_UTILIZATION, MAX_PAYBACK, NEVER = 1.2, 0.4, 36, MONTHS + 1.0


def outlook(start: int, months: int) -> tuple[float, float, float, float]:
    """The base plan's means over the time ahead: its two loads, and its two orders' service."""
    ahead = np.arange(start, start + months)
    return (BASE_LASTING[ahead].mean(), BASE_OTHER[ahead].mean(), (ahead >= PLANNED_LEAD).mean(),
            PLANNED_WORTH * (ahead >= SECOND_MONTH + PLANNED_LEAD).mean())


# What the rules see at each half-year's mark.
BASE_RECENT = np.array([BASE_LASTING[6 * half - 3:6 * half].sum() for half in range(HALVES)])
SHORT_OUTLOOK = np.array([outlook(6 * half, 6) for half in range(HALVES)])
LONG_OUTLOOK = np.array([outlook(month, 12) for month in (0, LONG_TERM)])
SECOND_OUTLOOK = np.array(outlook(SECOND_MONTH + PLANNED_LEAD, 12))
LONG_BESIDE_SECOND = (LONG_TERM - SECOND_MONTH - PLANNED_LEAD) / 12

# buygate's other outcomes are 0 here, or a fixed multiple of one of these. The whole numbers have
# few values, and the last figure needs no percentiles.
SMOOTH = ("rent.cost", "rent.cash_out", "rent.cost_per_gpu_hour", "rent.contract_utilization",
          "own.cost", "own.cash_out", "own.cost_per_gpu_hour", "own.contract_utilization",
          "own.resale", "own.fleet_utilization", "on-demand.cost", "on-demand.cash_out",
          "on-demand.cost_per_gpu_hour", "saving", "ratio")
WHOLE = ("own.nodes_bought", "payback_month")
FIGURES = (*SMOOTH, *WHOLE, "on-demand.saving")
EVENTS = (*(f"{rival}.{event}" for rival in ("rent", "on-demand")
            for event in ("p_candidate_cheaper", "min_ratio", "max_payback_months", "p_all")),
          "rent.min_utilization", "p_no_payback",
          "rent.p_cheapest", "own.p_cheapest", "on-demand.p_cheapest")
FIGURE_COUNT, EVENT_COUNT = len(FIGURES), len(EVENTS)
PERCENTILES = (5, 10, 50, 80, 90, 95)


def arguments(size: str) -> tuple[int, int]:
    parser = argparse.ArgumentParser()
    parser.add_argument("size", type=int, help=size)
    parser.add_argument("seed", type=int)
    given = parser.parse_args()
    if given.size < 64 or given.seed < 0:
        parser.error("the size is at least 64, and the seed at least 0")
    return given.size, given.seed


def moments(plans: int, sums: Array, squares: Array, events: Array) -> dict[str, dict[str, float]]:
    """Payback's are of the plans that pay back, as in buygate."""
    found = {name: {"mean": share, "se": math.sqrt(share * (1 - share) / plans)}
             for name, share in zip(EVENTS, events / plans)}
    for name, total, square in zip(FIGURES, sums, squares):
        never = events[EVENTS.index("p_no_payback")] if name == "payback_month" else 0
        count = plans - never
        mean = (total - never * NEVER) / count
        variance = (square - never * NEVER**2 - count * mean**2) / (count - 1)
        found[name] = {"mean": mean, "se": math.sqrt(variance / count)}
    return found


def time_and_print(simulate: Callable[[Array, int], tuple[Array, Array, Array]],
                   select: Callable[[Array, NDArray[np.int64]], Array], base: Array) -> None:
    """Runs a peer as the command line asks.

    `simulate` fills a row for each of FIGURES from a seed, and returns the rows' sums, their sums
    of squares and the counts of EVENTS. `select` returns the values that have the given ranks in a
    row. `base` has the base plan's figures. Neither compiling nor the first touch of memory is
    timed.
    """
    plans, seed = arguments("the number of plans")
    warm = np.empty((FIGURE_COUNT, 1 << 13))
    simulate(warm, seed)
    select(warm[0], np.arange(1))
    rows = np.ones((FIGURE_COUNT, plans))
    ranks = np.array([level * (plans - 1) // 100 for level in PERCENTILES])

    start = time.perf_counter()
    found = moments(plans, *simulate(rows, seed))
    simulated = time.perf_counter()
    for name, row in zip(SMOOTH + WHOLE, rows):
        values = (select(row, ranks) if name in SMOOTH else
                  np.searchsorted(np.bincount(row.astype(np.intp)).cumsum(), ranks, side="right"))
        found[name] |= {f"p{level}": float(value) for level, value in zip(PERCENTILES, values)
                        if name != "payback_month" or value < NEVER}
    savings = rows[FIGURES.index("saving")]
    worst = savings[savings <= found["saving"]["p10"]]
    found["saving"] |= {"worst_10": worst.mean(),
                        "worst_5": worst[worst <= found["saving"]["p5"]].mean()}
    print(json.dumps({"seconds": time.perf_counter() - start, "plans": plans,
                      "seconds_without_percentiles": simulated - start,
                      "base": dict(zip(FIGURES, base)), "figures": found}))
