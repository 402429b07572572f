"""The cost model of growth.yaml in NumPy. An array's last axis is the plans.

Its first, where it has more, is the months or the half-years.
"""
from typing import NamedTuple, Union

import growth as g
from growth import Array

import numpy as np
from numpy.typing import NDArray

BASE_PLAN = np.array([*g.BASE.values(), *np.zeros(2 * g.HALVES)])[:, None]
BAND_SHARES, MONTH_ENDS = np.full(10, 0.1), np.arange(1.0, g.MONTHS + 1)[:, None]
SECOND_HALF, SECOND_MONTHS = g.SECOND_MONTH // 6, g.MONTHS - g.SECOND_MONTH

# Once it has freed a block this large, glibc keeps NumPy's temporaries instead of faulting their
# pages in again for every batch.
np.empty(31 << 20, np.uint8)
# Rows shorter than this buffer are copied through it when they are broadcast.
np.setbufsize(1024)


def dot(first: Array, second: Array) -> Array:
    """For each plan, over the months."""
    total: Array = np.einsum("mp,mp->p", first, second)
    return total


def accumulate(monthly: Array) -> Array:
    """In place. np.cumsum would go through one plan at a time."""
    for before, row in zip(monthly, monthly[1:]):
        row += before
    return monthly


class World:
    """What no size changes, which the options and a search's candidates share."""

    def __init__(self, inputs: Array):
        x = self.inputs = dict(zip(g.BASE, inputs))
        rent_shocks, demand_shocks = np.split(inputs[len(g.BASE):], 2)
        steps = np.exp(inputs[:3] + np.stack([g.RESEARCH_SHOCK * demand_shocks,
                                              g.PRODUCT_SHOCK * demand_shocks,
                                              g.RENT_SHOCK * rent_shocks], axis=1))
        paths = np.empty((g.MONTHS + 1, *steps.shape[1:]))
        paths[0] = (g.RESEARCH_NODES * x["research_use"],
                    g.PRODUCT_WIDTH * x["daily_tokens"] / x["throughput"],
                    g.NODE_HOURS * x["rent_price"])
        for month in range(g.MONTHS):
            np.multiply(paths[month], steps[month // 6], out=paths[month + 1])
        self.bands, self.price = g.BANDS @ paths[:-1, :2], paths[:, 2]
        self.scratch = np.empty_like(self.bands[0])

        load = paths[:-1, 0] + paths[:-1, 1]
        recent = (load[3::6] + load[4::6] + load[5::6])[:-1] / g.BASE_RECENT[1:, None]
        self.drift = [1.0, *np.minimum(recent, 4)]
        self.pretrain = g.PRETRAIN_WIDTH * x["training_tokens"] / x["mfu"]
        for month in np.flatnonzero(g.PRETRAINING):
            load[month] += g.PRETRAINING[month] * self.pretrain
        self.hours = g.NODE_HOURS * (g.DISCOUNT[1:] @ load)
        self.rent = g.SOLD_OUT * self.price[:-1]
        self.rent_and_egress = self.rent + g.EGRESS
        self.on_demand = load * self.rent_and_egress

        # What a deduction saves, and what an expense then costs, in today's money.
        self.tax_month = np.ceil(x["tax_month"] - 1e-9).astype(np.intp)
        self.relief = np.minimum(g.TAX * g.DISCOUNT[1:, None],
                                 g.TAX * g.DISCOUNT[self.tax_month + 1])
        self.weight = g.DISCOUNT[1:, None] - self.relief

        # These are by the months since an order was signed. Every order arrives within a year.
        self.serving = np.ones_like(load)
        self.serving[:12] = np.minimum(np.maximum(MONTH_ENDS[:12] - x["lead"], 0), 1)
        self.writing_off = (np.diff(g.MACRS)[:, None, None] * self.serving[:12]).reshape(load.shape)
        self.writing_off += g.MACRS[:-1].repeat(12)[:, None]

    def within(self, month: int, capacity: Union[Array, float]) -> Array:
        """The load that so many nodes can take."""
        share = g.PRETRAINING[month]
        if share:
            pretrain = share * np.minimum(self.pretrain, capacity)
            capacity = capacity - pretrain
        load: Array = BAND_SHARES @ np.minimum(self.bands[month], capacity, out=self.scratch)
        if share:
            load += pretrain
        return load

    def market(self, month: int) -> Array:
        """The logarithm of the factor by which hardware prices have followed rents."""
        index: Array = np.log(self.price[month] / self.price[0])
        return g.MARKET_LINK * (index - g.BASE["rent_drift"] * month)


class Sizes(NamedTuple):
    long_cover: float = g.LONG_COVER
    short_cover: float = g.SHORT_COVER
    first_nodes: float = 0  # with none, nothing is bought
    second_cover: float = 0


def whole(nodes: Array) -> Array:
    rounded: Array = np.floor(np.maximum(nodes, 0) + (0.5 + 1e-9))
    return rounded


class Option:
    def __init__(self, world: World, sizes: Sizes):
        self.world, self.sizes = world, sizes
        self.sign()
        self.hired = np.empty_like(world.rent)
        if sizes.first_nodes:
            self.dispatch()
        else:
            for month in range(g.MONTHS):
                self.hired[month] = world.within(month, self.contracted[month // 6])
        # All that is paid monthly, with a prepayment spread over its term.
        self.expenses = world.on_demand - self.hired * world.rent
        self.expenses.reshape(g.HALVES, 6, -1)[:] += self.bills[:, None]
        if sizes.first_nodes:
            self.expenses -= self.served * world.rent_and_egress
        self.cost = dot(self.expenses, world.weight) + self.prepaying
        if sizes.first_nodes:
            self.buy()
            self.cost += self.stake

    def sign(self) -> None:
        world, sizes = self.world, self.sizes
        self.second, self.prepaying = np.zeros((2, len(world.hours)))
        self.contracted, self.bills = np.empty((2, g.HALVES, len(world.hours)))

        def lacking(cover: float, outlook: Array) -> Array:
            lasting, other, first, second = outlook
            nodes: Array = (cover * lasting * world.drift[half] - second * self.second
                            + (cover * other - first * sizes.first_nodes))
            return nodes

        for half, price in enumerate(world.price[:-1:6]):
            if 6 * half % g.LONG_TERM == 0:
                long = whole(lacking(sizes.long_cover, g.LONG_OUTLOOK[6 * half // g.LONG_TERM]))
                long_bill = g.LONG_PRICE * long * price
                self.prepaying += g.PREPAYING * g.DISCOUNT[6 * half] * long_bill
            if half == SECOND_HALF and sizes.first_nodes:
                wanted = lacking(sizes.second_cover, g.SECOND_OUTLOOK) - g.LONG_BESIDE_SECOND * long
                self.second = (whole(wanted / g.PLANNED_WORTH)
                               * (price >= g.SECOND_TRIGGER * world.price[0]))
            short = whole(lacking(sizes.short_cover, g.SHORT_OUTLOOK[half]) - long)
            self.contracted[half] = long + short
            self.bills[half] = long_bill + g.SHORT_PRICE * short * price

    def dispatch(self) -> None:
        world, first = self.world, self.sizes.first_nodes
        self.added = self.second * world.inputs["speed"] / g.H200_SPEED
        fleets = np.zeros_like(self.added), np.full_like(self.added, first), first + self.added
        self.served = np.empty_like(self.hired)

        def share_out(month: int, fleet: int) -> tuple[Union[Array, float], Array]:
            return (world.within(month, fleets[fleet]) if fleet else 0.0,
                    world.within(month, fleets[fleet] + self.contracted[month // 6]))

        for month in range(g.MONTHS):
            order = int(month >= g.SECOND_MONTH)
            age = month - order * g.SECOND_MONTH
            owned, pooled = share_out(month, order + (age >= g.LEAD[2]))
            if g.LEAD[0] <= age < g.LEAD[2]:  # it may arrive within this month
                owned_after, pooled_after = share_out(month, order + 1)
                owned = owned + world.serving[age] * (owned_after - owned)
                pooled += world.serving[age] * (pooled_after - pooled)
            np.subtract(pooled, owned, out=self.hired[month])
            np.multiply(owned, world.inputs["availability"], out=self.served[month])

    def buy(self) -> None:
        world, x, first = self.world, self.world.inputs, self.sizes.first_nodes
        market, last_market = world.market(g.SECOND_MONTH), world.market(g.MONTHS)
        b300_price = x["b300_price"] * np.exp(g.NODE_PRICE_DRIFT * g.SECOND_MONTH + market)
        hardware = first * (x["h200_price"] + g.FABRIC), self.second * (b300_price + g.FABRIC)
        self.capex = (hardware[0] * (1 + g.SALES_TAX) + (first * g.SETUP + g.SITE_SETUP),
                      hardware[1] * (1 + g.SALES_TAX) + self.second * g.SETUP)

        self.running = world.serving * (first * (g.H200_KW * x["hosting"] + g.NETWORK) + x["labor"]
                                        + g.SITE_RUNNING + g.SUPPORT * self.capex[0])
        self.running[g.WARRANTY:] += (world.serving[:-g.WARRANTY]
                                      * ((g.LATE_SUPPORT - g.SUPPORT) * self.capex[0]))
        self.running[g.SECOND_MONTH:] += world.serving[:SECOND_MONTHS] * (
            self.second * (g.B300_KW * x["hosting"] + g.NETWORK) + g.SUPPORT * self.capex[1])
        self.depreciation = world.writing_off * self.capex[0]
        self.depreciation[g.SECOND_MONTH:] += world.writing_off[:SECOND_MONTHS] * self.capex[1]

        decay = x["log_residual"] / x["life"]
        proceeds = g.SALE_KEPT * (
            hardware[0] * np.exp(decay * (g.MONTHS - x["lead"]) + last_market)
            + hardware[1] * np.exp(decay * (SECOND_MONTHS - x["lead"]) + last_market - market))
        self.written_off = self.depreciation.sum(axis=0)
        gain = proceeds - (self.capex[0] + self.capex[1] - self.written_off)
        self.resale = g.DISCOUNT[-1] * (proceeds - g.TAX * gain)
        self.stake = (self.capex[0] + g.DISCOUNT[g.SECOND_MONTH] * self.capex[1] - self.resale
                      + g.BUILDOUT * (1 - world.relief[0]) + dot(self.running, world.weight)
                      - dot(self.depreciation, world.relief))

    def contract_utilization(self) -> Array:
        share: Array = self.hired.sum(axis=0) / np.maximum(6 * self.contracted.sum(axis=0), 1)
        return share


def options(world: World) -> tuple[Option, Option]:
    """`rent` and `own`, as growth.yaml sizes them."""
    return (Option(world, Sizes()),
            Option(world, Sizes(first_nodes=g.FIRST_NODES, second_cover=g.SECOND_COVER)))


def cost(inputs: Array) -> tuple[tuple[Array, ...], tuple[NDArray[np.bool_], ...]]:
    """g.FIGURES and g.EVENTS."""
    world = World(inputs)
    x, (rent, own) = world.inputs, options(world)
    on_demand = dot(world.on_demand, world.weight)
    own.expenses += own.running
    own.expenses[0] += g.BUILDOUT
    rent_spent, own_spent, on_demand_spent = map(
        accumulate, (rent.expenses, own.expenses, world.on_demand))

    # A rival's position is what it has spent, less tax once that is paid.
    refunded = g.TAX * (MONTH_ENDS > world.tax_month)
    fixed = own.capex[0] - refunded * accumulate(own.depreciation)
    fixed[g.SECOND_MONTH:] += (np.maximum(MONTH_ENDS[:SECOND_MONTHS] - x["lead"], 0)
                               * (own.capex[1] / x["life"]))
    break_even = own_spent + fixed / (1 - refunded)
    paybacks = [((spent < break_even).view(np.uint8) * MONTH_ENDS.astype(np.uint8)).max(axis=0)
                + 1.0 for spent in (rent_spent, on_demand_spent)]

    utilization = own.served.sum(axis=0) / (g.FIRST_NODES * (g.MONTHS - x["lead"])
                                            + own.added * (SECOND_MONTHS - x["lead"]))
    savings, busy = (rent.cost - own.cost, on_demand - own.cost), utilization >= g.MIN_UTILIZATION
    ratios = [1 + saving / own.stake for saving in savings]
    events = []
    for saving, ratio, payback in zip(savings, ratios, paybacks):
        worthwhile, soon = ratio >= g.MIN_RATIO, payback <= g.MAX_PAYBACK
        events += [saving > 0, worthwhile, soon, worthwhile & soon & busy]
    least = np.minimum(np.minimum(rent.cost, own.cost), on_demand)
    own_cash = (1 - g.TAX) * own_spent[-1] + own.capex[0] + own.capex[1] - g.TAX * own.written_off
    return ((rent.cost, (1 - g.TAX) * rent_spent[-1], rent.cost / world.hours,
             rent.contract_utilization(), own.cost, own_cash, own.cost / world.hours,
             own.contract_utilization(), own.resale, utilization,
             on_demand, (1 - g.TAX) * on_demand_spent[-1], on_demand / world.hours,
             savings[0], ratios[0], g.FIRST_NODES + own.second, paybacks[0], savings[1]),
            (*events, busy, paybacks[0] == g.NEVER,
             rent.cost == least, own.cost == least, on_demand == least))
