"""The reference scenario compiled into Numba, to buygate's design.

Plans go in blocks, with an array for each quantity, and quantile functions are tables.
Usage: numba_peer.py PLANS SEED
"""
import math

import reference as ref
from numba_math import BLOCK, exp, fill_uniforms, kernel, look_up, make_normal, table
from reference import Array

import numpy as np
from numpy.typing import NDArray
from scipy import stats

# A block's quantities lie at fixed places in one array, so LLVM can see that they do not overlap.
# First come the inputs: those read from TABLES, the other normal ones, and the uniform ones. The
# rest are worked out from them, and end with ref.OUTCOMES.
(MFU, RESEARCH, RENDERING, AVAILABILITY, LIFE, DRIFT, LOG_RESIDUAL, NODE_PRICE,
 CORPUS, HOSTING, PRICE, SHOCK) = range(0, 12 * BLOCK, BLOCK)
NORMALS_END = SHOCK + (ref.SHOCKS + 1) * BLOCK  # they are made in pairs
(RENDERING_END, LEAD, LABOR, SUPPORT, COST_OF_CAPITAL,
 PRETRAIN, RETIREMENT, HARDWARE, CAPEX, RUNNING, WARRANTY_CREDIT, GROWTH, AHEAD,
 RENT, RENT_HOURLY, OWN, OWN_CASH, RESALE, OWN_HOURLY, UTILIZATION, SAVING, RATIO, PAYBACK,
 SIZE) = range(NORMALS_END, NORMALS_END + 24 * BLOCK, BLOCK)
DRAWS_END = PRETRAIN

TABLES = np.array([
    table(ref.MFU), table(ref.RESEARCH_USE), table(ref.RENDERING_USE), table(ref.AVAILABILITY),
    table(ref.LIFE), table(ref.TREND, lambda trend: np.log1p(trend) / 12),
    table(ref.RESIDUAL, np.log), table(stats.uniform())])
BINS = 4096


@kernel
def triangular(u: float, shape: tuple[float, float, float]) -> float:
    low, mode, high = shape
    rising = u * (high - low) < mode - low
    root = math.sqrt((high - low) * (u * (mode - low) if rising else (1 - u) * (high - mode)))
    return low + root if rising else high - root


@kernel
def uniform(u: float, ends: tuple[float, float]) -> float:
    return ends[0] + (ends[1] - ends[0]) * u


@kernel
def lognormal(z: float, logarithm: tuple[float, float]) -> float:
    return exp(logarithm[0] + logarithm[1] * z)


@kernel
def share_before(time: float, month: float) -> float:
    return min(max(time - month, 0.0), 1.0)


@kernel
def draw(state: NDArray[np.uint64], w: Array, plans: int) -> None:
    for first in range(0, DRAWS_END, BLOCK):
        fill_uniforms(state, w[first:], plans)
    for first in range(0, NORMALS_END, 2 * BLOCK):
        make_normal(w[first:], plans)
    for i in range(plans):
        w[NODE_PRICE + i] = ref.PRICE_LINK[0] * w[PRICE + i] + ref.PRICE_LINK[1] * w[NODE_PRICE + i]
        w[LOG_RESIDUAL + i] = (ref.RESIDUAL_LINK[0] * w[DRIFT + i]
                               + ref.RESIDUAL_LINK[1] * w[LOG_RESIDUAL + i])
    for k in range(len(TABLES)):
        look_up(TABLES[k], w[k * BLOCK:], plans)


@kernel
def start(w: Array, plans: int) -> None:
    """Work is in node-months, and AHEAD is the cash that owning has saved so far."""
    for i in range(plans):
        w[PRETRAIN + i] = ref.PRETRAIN_WIDTH * lognormal(w[CORPUS + i], ref.CORPUS) / w[MFU + i]
        w[RESEARCH + i] *= ref.RESEARCH_NODES
        w[RENDERING + i] *= ref.RENDERING_NODES
        w[RENDERING_END + i] = uniform(w[RENDERING_END + i], ref.RENDERING_END)
        w[PRICE + i] = ref.NODE_HOURS * lognormal(w[PRICE + i], ref.RENT_PRICE)
    for i in range(plans):
        w[LEAD + i] = triangular(w[LEAD + i], ref.LEAD)
        w[RETIREMENT + i] = min(w[LEAD + i] + w[LIFE + i], ref.MONTHS)
        w[HARDWARE + i] = ref.FLEET * (triangular(w[NODE_PRICE + i], ref.NODE_PRICE) + ref.FABRIC)
        capex = w[CAPEX + i] = w[HARDWARE + i] * (1 + ref.SALES_TAX) + ref.SETUP
        w[RUNNING + i] = (ref.FLEET * ref.NODE_KW * lognormal(w[HOSTING + i], ref.HOSTING)
                          + triangular(w[LABOR + i], ref.LABOR) + ref.FIXED_RUNNING
                          + capex * ref.LATE_SUPPORT / 12)
        w[WARRANTY_CREDIT + i] = capex / 12 * (ref.LATE_SUPPORT
                                               - uniform(w[SUPPORT + i], ref.SUPPORT))
        w[AHEAD + i] = -ref.BUILDOUT - capex
        w[RENT + i], w[UTILIZATION + i], w[PAYBACK + i] = 0, 0, 1


@kernel
def book(w: Array, i: int, month: int, work: float, asked: float, serving: float,
         covered: float) -> None:
    served = min(asked, ref.FLEET * serving) * w[AVAILABILITY + i]
    rate = w[PRICE + i] + ref.EGRESS_PER_NODE_MONTH
    w[UTILIZATION + i] += served
    w[RENT + i] += work * rate
    w[AHEAD + i] += served * rate - w[RUNNING + i] * serving + w[WARRANTY_CREDIT + i] * covered
    w[PAYBACK + i] = max(w[PAYBACK + i], month + 2.0 if w[AHEAD + i] < 0 else 0.0)
    w[PRICE + i] *= w[GROWTH + i]


@kernel
def cost_steady_month(w: Array, month: int, plans: int) -> None:
    """In every plan the fleet serves under warranty, and rendering runs."""
    pretraining = ref.PRETRAINING[month]
    for i in range(plans):
        work, pretrain = w[RESEARCH + i] + w[RENDERING + i], w[PRETRAIN + i]
        book(w, i, month, work + pretrain * pretraining,
             work + min(pretrain, ref.FLEET) * pretraining, 1.0, 1.0)


@kernel
def cost_changing_month(w: Array, month: int, plans: int) -> None:
    rendering_begun = 1.0 if month >= ref.RENDERING_START else 0.0
    for i in range(plans):
        waiting = share_before(w[LEAD + i], month)
        kept = share_before(w[RETIREMENT + i], month)
        rendered = share_before(w[RENDERING_END + i], month)
        research, rendering = w[RESEARCH + i], w[RENDERING + i] * rendering_begun
        book(w, i, month, research + rendering * rendered,
             research * (kept - waiting) + rendering * (min(kept, rendered) - waiting),
             kept - waiting, share_before(w[LEAD + i], month - ref.WARRANTY) - waiting)


@kernel
def finish(w: Array, plans: int) -> None:
    for i in range(plans):
        age, rent = w[RETIREMENT + i] - w[LEAD + i], w[RENT + i]
        hours = ref.NODE_HOURS * (
            w[RESEARCH + i] * ref.MONTHS + w[PRETRAIN + i] * ref.PRETRAIN_MONTHS
            + w[RENDERING + i] * (w[RENDERING_END + i] - ref.RENDERING_START))
        w[RESALE + i] = w[HARDWARE + i] * exp(w[LOG_RESIDUAL + i] * age / w[LIFE + i])
        capital = w[CAPEX + i] * uniform(w[COST_OF_CAPITAL + i], ref.COST_OF_CAPITAL) / 12
        w[SAVING + i] = w[AHEAD + i] + w[RESALE + i] - capital * w[RETIREMENT + i]
        own = rent - w[SAVING + i]
        w[RENT + i], w[OWN + i] = rent + ref.STORAGE, own + ref.STORAGE
        w[OWN_CASH + i] = rent - w[AHEAD + i] + ref.STORAGE
        w[RENT_HOURLY + i], w[OWN_HOURLY + i], w[RATIO + i] = rent / hours, own / hours, rent / own
        w[UTILIZATION + i] /= ref.FLEET * age


@kernel
def cost(w: Array, plans: int) -> None:
    start(w, plans)
    for step in range(ref.SHOCKS):
        shocks = w[SHOCK + step * BLOCK:]
        for i in range(plans):
            w[GROWTH + i] = exp(w[DRIFT + i] + ref.SHOCK_PER_MONTH * shocks[i])
        for month in range(6 * step, 6 * step + 6):
            if ref.LEAD[2] <= month < ref.RENDERING_END[0]:
                cost_steady_month(w, month, plans)
            else:
                cost_changing_month(w, month, plans)
    finish(w, plans)


@kernel
def count_events(w: Array, plans: int, events: Array) -> None:
    cheaper = ratios = used = repaid = passed = 0
    for i in range(plans):
        ratio, use = w[RATIO + i] >= ref.MIN_RATIO, w[UTILIZATION + i] >= ref.MIN_UTILIZATION
        payback = w[PAYBACK + i] < ref.NEVER
        cheaper += w[SAVING + i] > 0
        ratios, used, repaid = ratios + ratio, used + use, repaid + payback
        passed += ratio & use & payback
    for k, count in enumerate((cheaper, ratios, used, repaid, passed)):
        events[k] += count


@kernel
def run_blocks(outcomes: Array, state: NDArray[np.uint64], w: Array) -> tuple[Array, Array, Array]:
    sums, squares = np.zeros(ref.OUTCOME_COUNT), np.zeros(ref.OUTCOME_COUNT)
    events = np.zeros(len(ref.EVENTS))
    for first in range(0, outcomes.shape[1], BLOCK):
        plans = min(BLOCK, outcomes.shape[1] - first)
        draw(state, w, plans)
        cost(w, plans)
        count_events(w, plans, events)
        for k in range(ref.OUTCOME_COUNT):
            values, kept = w[RENT + k * BLOCK:], outcomes[k, first:]
            total = square = 0.0
            for i in range(plans):
                total += values[i]
                square += values[i] * values[i]
                kept[i] = values[i]
            sums[k] += total
            squares[k] += square
    return sums, squares, events


def aligned(size: int) -> Array:
    """On a cache line, so that no vector straddles two."""
    room = np.zeros(size + 8)
    return room[-room.ctypes.data % 64 // 8:][:size]


def simulate(outcomes: Array, seed: int) -> tuple[Array, Array, Array]:
    state = aligned(4 * BLOCK).view(np.uint64)
    state[:] = np.random.SeedSequence(seed).generate_state(4 * BLOCK, np.uint64)
    return run_blocks(outcomes, state, aligned(SIZE))


@kernel
def bin_of(value: float, low: float, scale: float) -> np.uint32:
    return np.uint32(min(max((value - low) * scale, 0.0), BINS - 1.0))


@kernel
def select(values: Array, ranks: NDArray[np.int64]) -> Array:
    """Exact, in two passes: a histogram, and then the values in the bins that hold the ranks."""
    low = values[:BINS].min()
    scale = BINS / (values[:BINS].max() - low)
    counts = np.zeros(BINS, np.int64)
    for i in range(len(values)):
        counts[bin_of(values[i], low, scale)] += 1
    bins = np.searchsorted(counts.cumsum(), ranks, side="right")
    wanted = np.zeros(BINS, np.uint8)
    wanted[bins] = 1
    kept, count = np.empty((counts * wanted).sum() + 1), np.uint64(0)
    for i in range(len(values)):
        kept[count] = values[i]
        count += wanted[bin_of(values[i], low, scale)]
    places = ranks - (counts * (1 - wanted)).cumsum()[bins]
    found: Array = np.sort(kept[:-1])[places]
    return found


if __name__ == "__main__":
    ref.time_and_print(simulate, select)
