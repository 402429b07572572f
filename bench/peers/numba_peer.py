"""growth.yaml compiled into Numba, to buygate's design.

Plans go in blocks, with an array for each quantity, and quantile functions are tables.
Usage: numba_peer.py PLANS SEED
"""
import math

import growth as g
from growth import Array
from numba_math import (BLOCK, entry, exp, fill_uniforms, inlined, kernel, log, look_up,
                        make_normal, table)

import numpy as np
from numpy.typing import NDArray
from scipy import stats

# A block's quantities lie at fixed places in one array, so LLVM can see that they do not overlap.
# First come the inputs of g.BASE: those read from TABLES, the lognormal ones, and after a spare
# normal score the uniform ones. The walks' steps and what is worked out follow, and last g.FIGURES.
(RESEARCH_DRIFT, PRODUCT_DRIFT, RENT_DRIFT, RESEARCH_USE, THROUGHPUT, MFU, SPEED, AVAILABILITY,
 LIFE, LOG_RESIDUAL, H200_PRICE, RENT_PRICE, HOSTING, DAILY_TOKENS, TRAINING_TOKENS, SPARE,
 B300_PRICE, LEAD, LABOR, TAX_MONTH, RENT_SHOCKS) = range(0, 21 * BLOCK, BLOCK)
DEMAND_SHOCKS = RENT_SHOCKS + g.HALVES * BLOCK
DRAWS_END = DEMAND_SHOCKS + g.HALVES * BLOCK
(RESEARCH, PRODUCT, PRETRAIN, PRICE, RESEARCH_STEP, PRODUCT_STEP, PRICE_STEP, DRIFT, FIRST_RELIEF,
 RENT_LONG, RENT_LONG_BILL, RENT_NODES, RENT_BILL, OWN_LONG, OWN_LONG_BILL, OWN_NODES, OWN_BILL,
 FIRST_CAPEX, FIRST_RUNNING, LATER_HARDWARE,
 # These start at 0.
 SECOND, ADDED, SECOND_CAPEX, SECOND_RUNNING, SECOND_BOOKED, RECENT, HOURS, STAKE, WRITTEN_OFF,
 RENT_SIGNED, OWN_SIGNED, OTHER_PAYBACK,
 RENT, RENT_CASH, RENT_HOURLY, RENT_HIRED, OWN, OWN_CASH, OWN_HOURLY, OWN_HIRED, RESALE, SERVED,
 ON_DEMAND, ON_DEMAND_CASH, ON_DEMAND_HOURLY, SAVING, RATIO, BOUGHT, PAYBACK, OTHER_SAVING,
 SIZE) = range(DRAWS_END, DRAWS_END + 51 * BLOCK, BLOCK)

TABLES = np.array([
    *(table(dist, lambda rate: np.log1p(rate) / 12)
      for dist in (g.RESEARCH_GROWTH, g.PRODUCT_GROWTH, g.TREND)),
    *map(table, (g.RESEARCH_USE, g.THROUGHPUT, g.MFU, g.SPEED, g.AVAILABILITY, g.LIFE)),
    table(g.RESIDUAL, np.log), table(stats.uniform())])
LOGNORMALS = np.array([g.RENT_PRICE, g.HOSTING, g.DAILY_TOKENS, g.TRAINING_TOKENS])
BASE_RENT_DRIFT, LOG_DISCOUNT = g.BASE["rent_drift"], math.log(g.DISCOUNT[1])
BINS = 4096


@kernel
def triangular(u: float, shape: tuple[float, float, float]) -> float:
    low, mode, high = shape
    rising = u * (high - low) < mode - low
    root = math.sqrt((high - low) * (u * (mode - low) if rising else (1 - u) * (high - mode)))
    return low + root if rising else high - root


@kernel
def draw(state: NDArray[np.uint64], w: Array, plans: int) -> None:
    for first in range(0, DRAWS_END, BLOCK):
        fill_uniforms(state, w[first:], plans)
    for first in range(0, DRAWS_END, 2 * BLOCK):
        if not B300_PRICE <= first < RENT_SHOCKS:
            make_normal(w[first:], plans)
    for i in range(plans):
        w[H200_PRICE + i] = (g.PRICE_LINK[0] * w[RENT_PRICE + i]
                             + g.PRICE_LINK[1] * w[H200_PRICE + i])
        w[PRODUCT_DRIFT + i] = (g.GROWTH_LINK[0] * w[RESEARCH_DRIFT + i]
                                + g.GROWTH_LINK[1] * w[PRODUCT_DRIFT + i])
    for k in range(len(TABLES)):
        look_up(TABLES[k], w[k * BLOCK:], plans)
    for k in range(len(LOGNORMALS)):
        scores, mean, sd = w[RENT_PRICE + k * BLOCK:], LOGNORMALS[k, 0], LOGNORMALS[k, 1]
        for i in range(plans):
            scores[i] = exp(mean + sd * scores[i])
    for i in range(plans):
        w[H200_PRICE + i] = triangular(w[H200_PRICE + i], g.H200_PRICE)
        w[B300_PRICE + i] = triangular(w[B300_PRICE + i], g.B300_PRICE)
        w[LEAD + i] = triangular(w[LEAD + i], g.LEAD)
        w[LABOR + i] = triangular(w[LABOR + i], g.LABOR)
        w[TAX_MONTH + i] *= g.LATEST_TAX_MONTH


@kernel
def start(w: Array, plans: int) -> None:
    w[SECOND:SIZE] = 0
    for i in range(plans):
        w[RESEARCH + i] = g.RESEARCH_NODES * w[RESEARCH_USE + i]
        w[PRODUCT + i] = g.PRODUCT_WIDTH * w[DAILY_TOKENS + i] / w[THROUGHPUT + i]
        w[PRETRAIN + i] = g.PRETRAIN_WIDTH * w[TRAINING_TOKENS + i] / w[MFU + i]
        w[RENT_PRICE + i] *= g.NODE_HOURS
        w[PRICE + i], w[DRIFT + i] = w[RENT_PRICE + i], 1
    for i in range(plans):
        w[TAX_MONTH + i] = np.ceil(w[TAX_MONTH + i] - 1e-9)
        w[FIRST_RELIEF + i] = g.TAX * exp(LOG_DISCOUNT * (w[TAX_MONTH + i] + 1))
        capex = w[FIRST_CAPEX + i] = g.SITE_SETUP + g.FIRST_NODES * (
            (w[H200_PRICE + i] + g.FABRIC) * (1 + g.SALES_TAX) + g.SETUP)
        w[FIRST_RUNNING + i] = (g.FIRST_NODES * (g.H200_KW * w[HOSTING + i] + g.NETWORK)
                                + w[LABOR + i] + g.SITE_RUNNING + g.SUPPORT * capex)
        w[STAKE + i] = capex + g.BUILDOUT * (1 - w[FIRST_RELIEF + i])
        w[OWN_CASH + i] = g.BUILDOUT


@kernel
def whole(nodes: float) -> float:
    return float(np.floor(max(nodes, 0.0) + (0.5 + 1e-9)))


@kernel
def market(index: float, month: int) -> float:
    """The logarithm of the factor by which hardware prices have followed rents."""
    return g.MARKET_LINK * (log(index) - BASE_RENT_DRIFT * month)


@kernel
def sign_long(w: Array, month: int, plans: int) -> None:
    lasting, other, first, second = g.LONG_OUTLOOK[month // g.LONG_TERM]
    prepaying = g.PREPAYING * g.DISCOUNT[month]
    for i in range(plans):
        wanted, price = g.LONG_COVER * (w[DRIFT + i] * lasting + other), g.LONG_PRICE * w[PRICE + i]
        rent, own = whole(wanted), whole(wanted - first * g.FIRST_NODES - second * w[SECOND + i])
        w[RENT_LONG + i], w[RENT_LONG_BILL + i] = rent, rent * price
        w[OWN_LONG + i], w[OWN_LONG_BILL + i] = own, own * price
        w[RENT + i] += prepaying * rent * price
        w[OWN + i] += prepaying * own * price


@kernel
def sign_second_order(w: Array, plans: int) -> None:
    lasting, other = g.SECOND_OUTLOOK[:2]
    for i in range(plans):
        index = w[PRICE + i] / w[RENT_PRICE + i]
        wanted = (g.SECOND_COVER * (w[DRIFT + i] * lasting + other) - g.FIRST_NODES
                  - g.LONG_BESIDE_SECOND * w[OWN_LONG + i])
        nodes = w[SECOND + i] = whole(wanted / g.PLANNED_WORTH if index >= g.SECOND_TRIGGER else 0)
        moved = exp(market(index, g.SECOND_MONTH))
        hardware = nodes * (w[B300_PRICE + i] * math.exp(g.NODE_PRICE_DRIFT * g.SECOND_MONTH)
                            * moved + g.FABRIC)
        capex = w[SECOND_CAPEX + i] = hardware * (1 + g.SALES_TAX) + nodes * g.SETUP
        w[LATER_HARDWARE + i], w[SECOND_BOOKED + i] = hardware / moved, capex / w[LIFE + i]
        w[SECOND_RUNNING + i] = nodes * (g.B300_KW * w[HOSTING + i] + g.NETWORK) + g.SUPPORT * capex
        w[ADDED + i] = nodes * w[SPEED + i] / g.H200_SPEED
        w[STAKE + i] += g.DISCOUNT[g.SECOND_MONTH] * capex


@kernel
def sign_short(w: Array, half: int, plans: int) -> None:
    lasting, other, first, second = g.SHORT_OUTLOOK[half]
    for i in range(plans):
        wanted = g.SHORT_COVER * (w[DRIFT + i] * lasting + other)
        rent = whole(wanted - w[RENT_LONG + i])
        own = whole(wanted - w[OWN_LONG + i] - first * g.FIRST_NODES - second * w[SECOND + i])
        w[RENT_NODES + i], w[OWN_NODES + i] = w[RENT_LONG + i] + rent, w[OWN_LONG + i] + own
        w[RENT_BILL + i] = w[RENT_LONG_BILL + i] + rent * g.SHORT_PRICE * w[PRICE + i]
        w[OWN_BILL + i] = w[OWN_LONG_BILL + i] + own * g.SHORT_PRICE * w[PRICE + i]
        w[RENT_SIGNED + i] += 6 * w[RENT_NODES + i]
        w[OWN_SIGNED + i] += 6 * w[OWN_NODES + i]


@kernel
def find_step(step: Array, drift: Array, size: float, shocks: Array, plans: int) -> None:
    for i in range(plans):
        step[i] = exp(drift[i] + size * shocks[i])


@inlined
def within(research: float, product: float, pretrain: float, share: float, nodes: float) -> float:
    """The load that so many nodes can take."""
    taken, total = share * min(pretrain, nodes), 0.0
    for band in range(10):
        total += min(g.BANDS[band, 0] * research + g.BANDS[band, 1] * product, nodes - taken)
    return taken + total / 10


@kernel
def share_after(time: float, month: int) -> float:
    return min(max(month + 1 - time, 0.0), 1.0)


@inlined
def cost_month(w: Array, month: int, arriving: bool, plans: int) -> None:
    """`arriving` is a constant, so that the other months are compiled without a second slice."""
    later = max(month - g.SECOND_MONTH, 0)
    age = month if month < g.SECOND_MONTH else later
    first, second = g.FIRST_NODES * (month >= g.LEAD[2]), 1.0 * (later >= g.LEAD[2])
    share, discount, recent = g.PRETRAINING[month], g.DISCOUNT[month + 1], 1.0 * (month % 6 >= 3)
    first_before, first_after = g.MACRS[month // 12], g.MACRS[month // 12 + 1]
    second_before, second_after = g.MACRS[later // 12], g.MACRS[later // 12 + 1]
    late_support = (g.LATE_SUPPORT - g.SUPPORT) * (month >= g.WARRANTY)
    first_year, second_year = 1.0 * (month < 12), 1.0 * (later < 12)
    for i in range(plans):
        research, product, pretrain = w[RESEARCH + i], w[PRODUCT + i], w[PRETRAIN + i]
        lead, fleet = w[LEAD + i], first + second * w[ADDED + i]
        hired = within(research, product, pretrain, share, w[RENT_NODES + i])
        owned = within(research, product, pretrain, share, fleet)
        pooled = within(research, product, pretrain, share, fleet + w[OWN_NODES + i])
        if arriving:
            fleet, after = g.FIRST_NODES + w[ADDED + i], share_after(lead, age)
            owned += after * (within(research, product, pretrain, share, fleet) - owned)
            pooled += after * (within(research, product, pretrain, share, fleet + w[OWN_NODES + i])
                               - pooled)
        served, load = owned * w[AVAILABILITY + i], research + product + share * pretrain
        w[RENT_HIRED + i] += hired
        w[OWN_HIRED + i] += pooled - owned
        w[SERVED + i] += served
        w[HOURS + i] += discount * load
        w[RECENT + i] += recent * (research + product)

        # The share of the month that follows the day on which each order arrived, in any year.
        first_on, second_on = share_after(lead, month % 12), share_after(lead, later % 12)
        running = (w[FIRST_RUNNING + i] * (1 - first_year * (1 - first_on))
                   + w[SECOND_RUNNING + i] * (1 - second_year * (1 - second_on))
                   + w[FIRST_CAPEX + i] * late_support * first_on)
        depreciation = (
            w[FIRST_CAPEX + i] * (first_before + (first_after - first_before) * first_on)
            + w[SECOND_CAPEX + i] * (second_before + (second_after - second_before) * second_on))
        price, relief = g.SOLD_OUT * w[PRICE + i], min(g.TAX * discount, w[FIRST_RELIEF + i])
        on_demand = load * (price + g.EGRESS)
        rent = on_demand - hired * price + w[RENT_BILL + i]
        own = on_demand - (pooled - owned) * price - served * (price + g.EGRESS) + w[OWN_BILL + i]
        w[ON_DEMAND + i] += on_demand * (discount - relief)
        w[RENT + i] += rent * (discount - relief)
        w[OWN + i] += own * (discount - relief)
        w[STAKE + i] += running * (discount - relief) - depreciation * relief
        w[ON_DEMAND_CASH + i] += on_demand
        w[RENT_CASH + i] += rent
        w[OWN_CASH + i] += own + running
        w[WRITTEN_OFF + i] += depreciation

        refunded = g.TAX if month >= w[TAX_MONTH + i] else 0.0
        position = (w[OWN_CASH + i] * (1 - refunded) - refunded * w[WRITTEN_OFF + i]
                    + w[FIRST_CAPEX + i] + w[SECOND_BOOKED + i] * max(later + 1 - lead, 0.0))
        behind = position > w[RENT_CASH + i] * (1 - refunded)
        w[PAYBACK + i] = max(w[PAYBACK + i], month + 2.0 if behind else 1.0)
        behind = position > w[ON_DEMAND_CASH + i] * (1 - refunded)
        w[OTHER_PAYBACK + i] = max(w[OTHER_PAYBACK + i], month + 2.0 if behind else 1.0)
        w[RESEARCH + i] *= w[RESEARCH_STEP + i]
        w[PRODUCT + i] *= w[PRODUCT_STEP + i]
        w[PRICE + i] *= w[PRICE_STEP + i]


@kernel
def cost_steady_month(w: Array, month: int, plans: int) -> None:
    cost_month(w, month, False, plans)


@kernel
def cost_month_of_arrival(w: Array, month: int, plans: int) -> None:
    cost_month(w, month, True, plans)


@kernel
def finish(w: Array, plans: int) -> None:
    for i in range(plans):
        age, decay = g.MONTHS - w[LEAD + i], w[LOG_RESIDUAL + i] / w[LIFE + i]
        proceeds = (g.SALE_KEPT
                    * exp(decay * age + market(w[PRICE + i] / w[RENT_PRICE + i], g.MONTHS))
                    * (g.FIRST_NODES * (w[H200_PRICE + i] + g.FABRIC)
                       + w[LATER_HARDWARE + i] * exp(-decay * g.SECOND_MONTH)))
        capex = w[FIRST_CAPEX + i] + w[SECOND_CAPEX + i]
        gain = proceeds - (capex - w[WRITTEN_OFF + i])
        w[RESALE + i] = g.DISCOUNT[g.MONTHS] * (proceeds - g.TAX * gain)
        w[OWN_CASH + i] = (1 - g.TAX) * w[OWN_CASH + i] + capex - g.TAX * w[WRITTEN_OFF + i]
        w[SERVED + i] /= g.FIRST_NODES * age + w[ADDED + i] * (age - g.SECOND_MONTH)
    for i in range(plans):
        w[STAKE + i] -= w[RESALE + i]
        w[OWN + i] += w[STAKE + i]
        w[SAVING + i], w[OTHER_SAVING + i] = w[RENT + i] - w[OWN + i], w[ON_DEMAND + i] - w[OWN + i]
        w[RATIO + i] = 1 + w[SAVING + i] / w[STAKE + i]
        w[BOUGHT + i] = g.FIRST_NODES + w[SECOND + i]
        each = 1 / (g.NODE_HOURS * w[HOURS + i])
        w[RENT_HOURLY + i], w[OWN_HOURLY + i] = w[RENT + i] * each, w[OWN + i] * each
        w[ON_DEMAND_HOURLY + i] = w[ON_DEMAND + i] * each
        w[RENT_CASH + i] *= 1 - g.TAX
        w[ON_DEMAND_CASH + i] *= 1 - g.TAX
        w[RENT_HIRED + i] /= max(w[RENT_SIGNED + i], 1.0)
        w[OWN_HIRED + i] /= max(w[OWN_SIGNED + i], 1.0)


@entry
def cost(w: Array, plans: int) -> None:
    start(w, plans)
    for half in range(g.HALVES):
        if half > 0:
            scale = 1 / g.BASE_RECENT[half]
            for i in range(plans):
                w[DRIFT + i], w[RECENT + i] = min(w[RECENT + i] * scale, 4.0), 0
        if 6 * half % g.LONG_TERM == 0:
            sign_long(w, 6 * half, plans)
        if 6 * half == g.SECOND_MONTH:
            sign_second_order(w, plans)
        sign_short(w, half, plans)
        demand, rents = w[DEMAND_SHOCKS + half * BLOCK:], w[RENT_SHOCKS + half * BLOCK:]
        find_step(w[RESEARCH_STEP:], w[RESEARCH_DRIFT:], g.RESEARCH_SHOCK, demand, plans)
        find_step(w[PRODUCT_STEP:], w[PRODUCT_DRIFT:], g.PRODUCT_SHOCK, demand, plans)
        find_step(w[PRICE_STEP:], w[RENT_DRIFT:], g.RENT_SHOCK, rents, plans)
        for month in range(6 * half, 6 * half + 6):
            if g.LEAD[0] <= month < g.LEAD[2] or g.LEAD[0] <= month - g.SECOND_MONTH < g.LEAD[2]:
                cost_month_of_arrival(w, month, plans)
            else:
                cost_steady_month(w, month, plans)
    finish(w, plans)


@kernel
def count_contest(saving: Array, payback: Array, w: Array, plans: int, counts: Array) -> None:
    cheaper = ratios = repaid = passed = 0
    for i in range(plans):
        worthwhile = saving[i] >= (g.MIN_RATIO - 1) * w[STAKE + i]
        soon, busy = payback[i] <= g.MAX_PAYBACK, w[SERVED + i] >= g.MIN_UTILIZATION
        cheaper, ratios, repaid = cheaper + (saving[i] > 0), ratios + worthwhile, repaid + soon
        passed += worthwhile & soon & busy
    for k, count in enumerate((cheaper, ratios, repaid, passed)):
        counts[k] += count


@kernel
def count_events(w: Array, plans: int, counts: Array) -> None:
    count_contest(w[SAVING:], w[PAYBACK:], w, plans, counts)
    count_contest(w[OTHER_SAVING:], w[OTHER_PAYBACK:], w, plans, counts[4:])
    busy = never = rent = own = 0
    for i in range(plans):
        least = min(w[RENT + i], w[OWN + i], w[ON_DEMAND + i])
        busy += w[SERVED + i] >= g.MIN_UTILIZATION
        never += w[PAYBACK + i] == g.NEVER
        rent, own = rent + (w[RENT + i] == least), own + (w[OWN + i] == least)
    for k, count in enumerate((busy, never, rent, own, plans - rent - own)):
        counts[8 + k] += count


@entry
def run_blocks(rows: Array, state: NDArray[np.uint64], w: Array) -> tuple[Array, Array, Array]:
    sums, squares = np.zeros(g.FIGURE_COUNT), np.zeros(g.FIGURE_COUNT)
    counts = np.zeros(g.EVENT_COUNT)
    for first in range(0, rows.shape[1], BLOCK):
        plans = min(BLOCK, rows.shape[1] - first)
        draw(state, w, plans)
        cost(w, plans)
        count_events(w, plans, counts)
        for k in range(g.FIGURE_COUNT):
            values, kept = w[RENT + k * BLOCK:], rows[k, first:]
            total = square = 0.0
            for i in range(plans):
                total += values[i]
                square += values[i] * values[i]
                kept[i] = values[i]
            sums[k] += total
            squares[k] += square
    return sums, squares, counts


def aligned(size: int) -> Array:
    """On a cache line, so that no vector straddles two."""
    room = np.zeros(size + 8)
    return room[-room.ctypes.data % 64 // 8:][:size]


def simulate(rows: Array, seed: int) -> tuple[Array, Array, Array]:
    state = aligned(4 * BLOCK).view(np.uint64)
    state[:] = np.random.SeedSequence(seed).generate_state(4 * BLOCK, np.uint64)
    return run_blocks(rows, state, aligned(SIZE))


@kernel
def bin_of(value: float, low: float, scale: float) -> np.uint32:
    return np.uint32(min(max((value - low) * scale, 0.0), BINS - 1.0))


@entry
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


def base_plan() -> Array:
    w = aligned(SIZE)
    w[:RENT_SHOCKS:BLOCK] = np.insert(list(g.BASE.values()), SPARE // BLOCK, 0)
    cost(w, 1)
    return w[RENT::BLOCK]


if __name__ == "__main__":
    g.time_and_print(simulate, select, base_plan())
