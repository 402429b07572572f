"""Checks that a peer's answers are buygate's, within sampling error."""
import math
import sys
import tempfile

from measure import REFERENCE, Result, buygate

MOST_ERRORS_APART = 4.5


def simulate(plans: int, sampler: str = "sobol", seed: int = 1) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        return buygate("run", REFERENCE, "-n", plans, "--sampler", sampler, "--seed", seed,
                       "--store", "none", "--no-report", "-o", folder)


def furthest(name: str, gaps: dict[str, float]) -> str:
    worst = max(gaps, key=lambda key: gaps[key])
    if not all(gap < MOST_ERRORS_APART for gap in gaps.values()):
        sys.exit(f"{name} and buygate disagree on {worst}, by {gaps[worst]:.1f} standard errors.")
    return f"{gaps[worst]:.1f} of {len(gaps)}"


def check_simulation(name: str, peer: Result) -> str:
    """The largest gap, in standard errors, and the number of figures compared."""
    # Plain sampling of as many plans tells the error of the peer's percentiles.
    ours, plain = simulate(peer["plans"]), simulate(peer["plans"], "random")
    gaps = {key: abs(odds["value"] - peer[key]["value"]) / math.hypot(odds["se"], peer[key]["se"])
            for key, odds in (("p_all", ours["gate"]["p_all"]),
                              ("p_candidate_cheaper", ours["p_candidate_cheaper"]))}
    for outcome, theirs in peer["outcomes"].items():
        for key, error in (("mean", "se"), ("p10", "p10_se"), ("p50", "p50_se"), ("p90", "p90_se")):
            found = ours["outcomes"][outcome]
            if found[key] is None and theirs.get(key) is None:
                continue
            apart = abs(found[key] - theirs[key])
            both = math.hypot(found[error], plain["outcomes"][outcome][error])
            gaps[f"{outcome}, {key}"] = apart and (apart / both if both else math.inf)
    return furthest(name, gaps)


def check_indices(peer: Result, size: int) -> str:
    ours = buygate("sensitivity", REFERENCE, "-n", size)["sobol"]
    gaps = {}
    for group, theirs in peer["sobol"].items():
        for key in ("first", "total"):
            errors = [(high - low) / 3.92
                      for low, high in (ours[group][key + "_ci"], theirs[key + "_ci"])]
            gaps[f"{group}, {key}"] = abs(ours[group][key] - theirs[key]) / math.hypot(*errors)
    return furthest("SALib", gaps)
