"""growth.yaml in vectorised NumPy, with plain random draws and SciPy's PINV tables.

Usage: numpy_peer.py PLANS SEED
"""
import math
from types import SimpleNamespace
from typing import Any

import growth as g
from growth import Array
from numpy_model import BASE_PLAN, cost

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr
from scipy.stats.sampling import NumericalInversePolynomial

# Plans at a time. Fewer would spend longer in Python, and more would leave the cache.
DRAWN, COSTED = 8192, 2048
UNIFORMS, NORMALS = 12, 7 + 2 * g.HALVES
BINS = 4096


def quantiles_of(dist: Any) -> Any:
    """The table is built from a bare density, since a frozen distribution's is very slow."""
    (low, high), (a, b) = dist.support(), dist.args[:2]
    shape = SimpleNamespace(pdf=lambda x: x**(a - 1) * (1 - x)**(b - 1) if dist.dist.name == "beta"
                            else math.exp(-(a + (b - a) * x)**2 / 2))
    # On the whole domain, SciPy 1.10 never finishes the table of the availability.
    share_at = NumericalInversePolynomial(shape, center=0.5, domain=(0, 1 - 1e-7)).ppf
    return lambda u: low + (high - low) * share_at(u)


research_growth_at, product_growth_at, trend_at, residual_at, *PERTS_AT = map(quantiles_of, (
    g.RESEARCH_GROWTH, g.PRODUCT_GROWTH, g.TREND, g.RESIDUAL,
    g.RESEARCH_USE, g.THROUGHPUT, g.MFU, g.SPEED, g.AVAILABILITY, g.LIFE))


def triangular(u: Array, low: float, mode: float, high: float) -> Array:
    # Each side's term stops at the mode, which spares a slow np.where.
    peak = (mode - low) / (high - low)
    rising = np.sqrt(np.minimum(u, peak) * ((high - low) * (mode - low)))
    falling = np.sqrt(np.minimum(1 - u, 1 - peak) * ((high - low) * (high - mode)))
    value: Array = rising - falling + (low + high - mode)
    return value


def inputs_at(u: Array, z: Array) -> Array:
    """Those of g.BASE and the walks' steps, from a row of uniforms or normal scores for each."""
    yearly = (research_growth_at(ndtr(z[0])),
              product_growth_at(ndtr(np.dot(g.GROWTH_LINK, z[:2]))), trend_at(u[0]))
    lognormals = g.RENT_PRICE, g.HOSTING, g.DAILY_TOKENS, g.TRAINING_TOKENS
    return np.array([
        *(np.log1p(rate) / 12 for rate in yearly), *(at(row) for at, row in zip(PERTS_AT, u[1:7])),
        np.log(residual_at(u[7])), triangular(ndtr(np.dot(g.PRICE_LINK, z[3:1:-1])), *g.H200_PRICE),
        *(np.exp(mean + sd * row) for (mean, sd), row in zip(lognormals, z[3:7])),
        triangular(u[8], *g.B300_PRICE), triangular(u[9], *g.LEAD), triangular(u[10], *g.LABOR),
        g.LATEST_TAX_MONTH * u[11], *z[7:]])


def simulate(rows: Array, seed: int) -> tuple[Array, Array, Array]:
    generator = np.random.Generator(np.random.SFC64(seed))
    sums, squares = np.zeros((2, g.FIGURE_COUNT))
    counts = np.zeros(g.EVENT_COUNT)
    for first in range(0, rows.shape[1], DRAWN):
        batch = rows[:, first:first + DRAWN]
        size = batch.shape[1]
        inputs = inputs_at(generator.random((UNIFORMS, size)),
                           generator.standard_normal((NORMALS, size)))
        for at in range(0, size, COSTED):
            batch[:, at:at + COSTED], events = cost(inputs[:, at:at + COSTED])
            counts += [np.count_nonzero(held) for held in events]
        sums += batch.sum(axis=1)
        squares += np.einsum("ij,ij->i", batch, batch)
    return sums, squares, counts


def select(values: Array, ranks: NDArray[np.int64]) -> Array:
    """Sorts only the bins of a histogram that hold the ranks, which beats np.quantile."""
    low = values[:DRAWN].min()
    scale = BINS / (values[:DRAWN].max() - low)
    parts = np.array_split(values, 1 + len(values) // (4 * DRAWN))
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
    g.time_and_print(simulate, select, np.concatenate(cost(BASE_PLAN)[0]))
