"""Writes quantiles.jsonl from SciPy: python3 quantiles.py > quantiles.jsonl

Each line has a distribution and, for each level u, the least and greatest value that a draw may
have: the quantiles at u - 1e-10 and u + 1e-10, or 1% of the tail away from u where that is nearer.
"""

import json
import math
from typing import Any, Callable

import numpy as np
from scipy import stats  # type: ignore

Spec = dict[str, Any]
# From a tail probability, and whether the tail is the upper one.
Quantile = Callable[[float, bool], float]

TAILS = [2.0**-53, 2.0**-40, 1e-9, 3e-6, 1e-3, 0.0317, 0.1, 0.29, 0.4999]


def frozen(family: str, p: list[float]) -> Any:
    makers: dict[str, Callable[[], Any]] = {
        "uniform": lambda: stats.uniform(p[0], p[1] - p[0]),
        "loguniform": lambda: stats.loguniform(p[0], p[1]),
        "triangular": lambda: stats.triang((p[2] - p[0]) / (p[1] - p[0]), p[0], p[1] - p[0]),
        "normal": lambda: stats.norm(p[0], p[1]),
        "lognormal": lambda: stats.lognorm(p[1], scale=math.exp(p[0])),
        "gamma": lambda: stats.gamma(p[0], scale=p[1]),
        "weibull": lambda: stats.weibull_min(p[0], scale=p[1]),
        "beta": lambda: stats.beta(p[2], p[3], p[0], p[1] - p[0]),
    }
    return makers[family]()


def tail(spec: Spec, x: Any, upper: bool) -> Any:
    if "parts" in spec:
        return sum(w * tail(part, x, upper) for part, w in zip(spec["parts"], spec["weights"]))
    if spec["family"] == "triangular" and upper:  # SciPy's sf is only 1 - cdf here
        least, greatest, mode = spec["parameters"]
        return frozen("triangular", [-greatest, -least, -mode]).cdf(-x)
    dist = frozen(spec["family"], spec["parameters"])
    if "cut" not in spec:
        return dist.sf(x) if upper else dist.cdf(x)
    low, high = spec["cut"]
    x = np.clip(x, low, high)
    side = dist.sf if dist.cdf(low) > 0.5 else dist.cdf
    return abs((side(x) - side(high if upper else low)) / (side(high) - side(low)))


def searched(spec: Spec) -> Quantile:
    """Searches the doubles in order, so that only distribution functions are relied on."""

    def doubles(ordinals: list[int]) -> Any:
        whole = np.array(ordinals, dtype=np.int64)
        return np.sign(whole) * np.abs(whole).view(np.float64)

    def quantile(p: float, upper: bool) -> float:
        low, high = -0x7000 << 48, 0x7000 << 48
        while high - low > 1:
            grid = [low + (high - low) * k // 256 for k in range(257)]
            tails = tail(spec, doubles(grid), upper)
            first = int(np.argmax(tails <= p if upper else tails >= p))
            low, high = grid[first - 1], grid[first]
        return float(doubles([high])[0])

    return quantile


def metalog(spec: Spec) -> Quantile:
    """Keelin's terms in his order, through every point."""
    low, high, count = spec.get("min"), spec.get("max"), len(spec["levels"])

    def terms(p: float, upper: bool) -> list[float]:
        sign = -1 if upper else 1
        odds, mid = sign * math.log(p / (1 - p)), sign * (p - 0.5)
        return [1, odds, mid * odds, mid, mid**2, mid**2 * odds][:count]

    def unbound(x: float) -> float:
        if low is None:
            return x if high is None else -math.log(high - x)
        return math.log(x - low if high is None else (x - low) / (high - x))

    weights = np.linalg.solve([terms(p, False) for p in spec["levels"]],
                              [unbound(x) for x in spec["values"]])

    def quantile(p: float, upper: bool) -> float:
        m = float(np.dot(weights, terms(p, upper)))
        if low is None:
            return m if high is None else high - math.exp(-m)
        return low + (math.exp(m) if high is None else (high - low) / (1 + math.exp(-m)))

    return quantile


def of(family: str, *parameters: float, **more: Any) -> Spec:
    return {"family": family, "parameters": parameters, **more}


THREE = {"levels": [0.1, 0.5, 0.9], "values": [2.1, 2.8, 4.1]}
CASES: list[Spec] = [
    of("uniform", -3.17, 18), of("loguniform", 0.003, 4.1e7),
    of("triangular", 230e3, 320e3, 260e3), of("triangular", 1, 6, 1), of("triangular", -6, -1, -1),
    of("normal", -0.1, 0.37), of("normal", 0, 1, cut=[10, 11]), of("normal", 0, 1, cut=[-11, -10]),
    of("normal", -0.1, 0.1, cut=[-0.5, 0.3]), of("normal", 3.17e6, 1e-4),
    of("lognormal", 1.3, 0.17), of("lognormal", 12, 3.1), of("lognormal", 1.3, 0.9, cut=[2, 9]),
    of("gamma", 0.1, 1), of("gamma", 2.7, 31), of("gamma", 156, 0.03), of("gamma", 1e4, 2),
    of("gamma", 1e5, 0.7), of("gamma", 2.7, 1, cut=[40, 45]),
    of("weibull", 0.3, 7), of("weibull", 2.4, 48), of("weibull", 900, 3.17),
    of("beta", 0, 1, 3, 0.1), of("beta", 0, 1, 2, 1000), of("beta", 0, 1, 0.5, 0.5),
    of("beta", 0.45, 0.95, 3.8, 2.2), of("beta", 0, 1, 1e5, 1e5), of("beta", 0, 1, 1e5, 3),
    of("beta", 0, 1, 0.1, 1e5), of("beta", 0, 1, 3e4, 1e5), of("beta", 0, 1, 2, 5, cut=[0.3, 0.6]),
    THREE, {**THREE, "min": 1.5}, {**THREE, "max": 7}, {**THREE, "min": 1.5, "max": 7},
    {"levels": [0.05, 0.25, 0.5, 0.75, 0.9, 0.99], "values": [8, 14, 20, 29, 41, 75], "min": 0},
    {"parts": [of("normal", 3, 0.4), of("lognormal", 2.3, 0.2)], "weights": [0.7, 0.3]},
    {"parts": [of("uniform", 6, 18), of("beta", 30, 40, 3, 2)], "weights": [0.15, 0.85]},
]


def main() -> None:
    np.seterr(all="ignore")
    for spec in CASES:
        quantile = metalog(spec) if "levels" in spec else searched(spec)
        rows = []
        for u in TAILS + [1 - p for p in reversed(TAILS)]:
            p = min(u, 1 - u)
            # Next to a cut, a tail is the difference of two larger ones and has fewer digits.
            slack = min(1e-10, max(p / 100, 1e-13 if "cut" in spec else 0))
            ends = [quantile(max(p - slack, 1e-300), u > 0.5), quantile(p + slack, u > 0.5)]
            rows.append([u, *sorted(ends)])
        print(json.dumps({"dist": spec, "rows": rows}, separators=(",", ":")))


if __name__ == "__main__":
    main()
