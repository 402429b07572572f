"""The reference scenario in vectorised NumPy, with plain random draws and SciPy's PINV tables.

Usage: numpy_peer.py PLANS SEED
"""
from typing import Any, Union

import reference as ref
from reference import Array

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr
from scipy.stats.sampling import NumericalInversePolynomial

BATCH = 8192  # a month's arrays stay in the level 2 cache
UNIFORMS, NORMALS = 10, 6 + ref.SHOCKS
BINS = 4096

# Once it has freed a block this large, glibc keeps NumPy's temporaries instead of faulting their
# pages in again for every batch.
np.empty(30 << 20, np.uint8)


def quantiles_of(dist: Any) -> Any:
    return NumericalInversePolynomial(dist, center=dist.median(), domain=dist.support()).ppf


mfu_at, research_use_at, rendering_use_at, availability_at, life_at, residual_at, trend_at = map(
    quantiles_of, (ref.MFU, ref.RESEARCH_USE, ref.RENDERING_USE, ref.AVAILABILITY, ref.LIFE,
                   ref.RESIDUAL, ref.TREND))


def triangular(u: Array, low: float, mode: float, high: float) -> Array:
    # Each side's term stops at the mode, which spares a slow np.where.
    peak = (mode - low) / (high - low)
    rising = np.sqrt(np.minimum(u, peak) * ((high - low) * (mode - low)))
    falling = np.sqrt(np.minimum(1 - u, 1 - peak) * ((high - low) * (high - mode)))
    value: Array = rising - falling + (low + high - mode)
    return value


def uniform(u: Array, low: float, high: float) -> Array:
    return low + (high - low) * u


def lognormal(z: Array, mean: float, sd: float) -> Array:
    value: Array = np.exp(mean + sd * z)
    return value


class Edge:
    """A moment in each plan. Months outside its range cost no array operation."""

    def __init__(self, times: Array):
        self.times, self.first, self.last = times, times.min(), times.max()

    def share_before(self, month: int) -> Union[Array, float]:
        if self.last <= month or self.first >= month + 1:
            return float(self.last > month)
        share = self.times - month
        return np.minimum(np.maximum(share, 0, out=share), 1, out=share)  # np.clip is slower


def cost(u: Array, z: Array) -> tuple[Array, ...]:
    """ref.OUTCOMES, from a row of uniforms or of normal scores for each input."""
    pretrain = ref.PRETRAIN_WIDTH * lognormal(z[0], *ref.CORPUS) / mfu_at(u[0])
    research = ref.RESEARCH_NODES * research_use_at(u[1])
    rendering = ref.RENDERING_NODES * rendering_use_at(u[2])
    rendering_end = Edge(uniform(u[3], *ref.RENDERING_END))
    lead = Edge(triangular(u[4], *ref.LEAD))
    availability = availability_at(u[5])
    running = (ref.FLEET * ref.NODE_KW * lognormal(z[1], *ref.HOSTING)
               + triangular(u[6], *ref.LABOR) + ref.FIXED_RUNNING)
    support, cost_of_capital = uniform(u[7], *ref.SUPPORT), uniform(u[8], *ref.COST_OF_CAPITAL)
    life = life_at(u[9])
    price = ref.NODE_HOURS * lognormal(z[2], *ref.RENT_PRICE)
    node_price = triangular(ndtr(np.dot(ref.PRICE_LINK, z[2:4])), *ref.NODE_PRICE)
    drift = np.log1p(trend_at(ndtr(z[4]))) / 12
    residual = residual_at(ndtr(np.dot(ref.RESIDUAL_LINK, z[4:6])))
    growth = np.exp(drift + ref.SHOCK_PER_MONTH * z[6:])

    retirement = Edge(np.minimum(lead.times + life, ref.MONTHS))
    warranty_end = Edge(lead.times + ref.WARRANTY)  # before any retirement
    rendering_served_until = Edge(np.minimum(rendering_end.times, retirement.times))
    pretrain_asked = np.minimum(pretrain, ref.FLEET)
    hardware = ref.FLEET * (node_price + ref.FABRIC)
    capex = hardware * (1 + ref.SALES_TAX) + ref.SETUP
    running += capex * (ref.LATE_SUPPORT / 12)
    warranty_credit = capex / 12 * (ref.LATE_SUPPORT - support)
    running_covered = running - warranty_credit

    # Work is in node-months, and `ahead` is the cash that owning has saved so far.
    rent, owned, ahead = np.zeros_like(capex), np.zeros_like(capex), -ref.BUILDOUT - capex
    last_behind = np.zeros(len(capex), np.uint8)
    for month in range(ref.MONTHS):
        waiting = lead.share_before(month)
        serving = retirement.share_before(month) - waiting
        always = isinstance(serving, float) and serving == 1
        work = research
        if month >= ref.RENDERING_START:
            work = work + rendering * rendering_end.share_before(month)
        asked = work
        if not always:
            asked = research * serving
            if month >= ref.RENDERING_START:
                asked += rendering * (rendering_served_until.share_before(month) - waiting)
        if ref.PRETRAINING[month]:  # always within the fleet's service
            work = work + pretrain * ref.PRETRAINING[month]
            asked = asked + pretrain_asked * ref.PRETRAINING[month]
        served = np.minimum(asked, ref.FLEET * serving)
        served *= availability
        owned += served
        rate = price + ref.EGRESS_PER_NODE_MONTH
        rent += work * rate
        served *= rate
        ahead += served
        if month + 1 <= warranty_end.first:
            ahead -= running_covered if always else running_covered * serving
        else:
            ahead -= running if always else running * serving
            if month < warranty_end.last:
                ahead += warranty_credit * warranty_end.share_before(month)
        np.maximum(last_behind, (ahead < 0).view(np.uint8) * np.uint8(month + 1), out=last_behind)
        price *= growth[month // 6]

    age = retirement.times - lead.times
    hours = ref.NODE_HOURS * (research * ref.MONTHS + pretrain * ref.PRETRAIN_MONTHS
                              + rendering * (rendering_end.times - ref.RENDERING_START))
    resale = hardware * residual ** (age / life)
    saving = ahead + resale - capex * cost_of_capital * retirement.times / 12
    own = rent - saving
    return (rent + ref.STORAGE, rent / hours, own + ref.STORAGE, rent - ahead + ref.STORAGE, resale,
            own / hours, owned / (ref.FLEET * age), saving, rent / own, last_behind + 1.0)


def simulate(outcomes: Array, seed: int) -> tuple[Array, Array, Array]:
    generator = np.random.Generator(np.random.SFC64(seed))
    sums, squares = np.zeros((2, ref.OUTCOME_COUNT))
    events = np.zeros(len(ref.EVENTS))
    for first in range(0, outcomes.shape[1], BATCH):
        batch = outcomes[:, first:first + BATCH]
        size = batch.shape[1]
        batch[:] = cost(generator.random((UNIFORMS, size)),
                        generator.standard_normal((NORMALS, size)))
        sums += batch.sum(axis=1)
        squares += np.einsum("ij,ij->i", batch, batch)
        utilization, saving, ratio, payback = batch[-4:]
        lines = ratio >= ref.MIN_RATIO, utilization >= ref.MIN_UTILIZATION, payback < ref.NEVER
        events += [np.count_nonzero(held)
                   for held in (saving > 0, *lines, lines[0] & lines[1] & lines[2])]
    return sums, squares, events


def select(values: Array, ranks: NDArray[np.int64]) -> Array:
    """Sorts only the bins of a histogram that hold the ranks, which beats np.quantile."""
    low = values[:BATCH].min()
    scale = BINS / (values[:BATCH].max() - low)
    parts = np.array_split(values, 1 + len(values) // (4 * BATCH))
    counts, binned = np.zeros(BINS, np.int64), []
    for part in parts:
        bins = ((part - low) * scale).clip(0, BINS - 1).astype(np.intp)
        counts += np.bincount(bins, minlength=BINS)
        binned.append(bins.astype(np.uint16))
    chosen = np.searchsorted(counts.cumsum(), ranks, side="right")
    wanted = np.isin(np.arange(BINS), chosen)
    kept = np.concatenate([part[wanted.take(bins)] for part, bins in zip(parts, binned)])
    found: Array = np.sort(kept)[ranks - (counts * ~wanted).cumsum()[chosen]]
    return found


if __name__ == "__main__":
    ref.time_and_print(simulate, select)
