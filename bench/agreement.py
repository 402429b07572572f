"""Checks that a peer's answers are buygate's: exactly in the base plan, or else within error."""
import functools
import math
import sys

from measure import GROWTH, Result, buygate, whole_run

MOST_ERRORS_APART, H200_SPEED = 4.5, 1.1
STATISTICS = ("mean", "p5", "p10", "p50", "p80", "p90", "p95", "worst_5", "worst_10")


@functools.cache
def simulate(plans: int, sampler: str = "sobol", seed: int = 1) -> Result:
    return whole_run(GROWTH, "--sampler", sampler, "--seed", seed, "--store", "none", "--no-report",
                     plans=plans)


def check_base(name: str, theirs: Result, ours: Result) -> None:
    for outcome in theirs.keys() & ours.keys():
        if not math.isclose(theirs[outcome], ours[outcome], rel_tol=1e-9):
            sys.exit(f"In the base plan, {outcome} is {theirs[outcome]} for {name} and "
                     f"{ours[outcome]} for buygate.")


def furthest(name: str, gaps: dict[str, float]) -> str:
    worst = max(gaps, key=lambda key: gaps[key])
    if not all(gap < MOST_ERRORS_APART for gap in gaps.values()):
        sys.exit(f"{name} and buygate disagree on {worst}, by {gaps[worst]:.1f} standard errors.")
    return f"{gaps[worst]:.1f} of {len(gaps)}"


def figures(run: Result) -> Result:
    """A run's, under the names that the peers give them."""
    means = {"p_no_payback": run["p_no_payback"]}
    for option, about in run["options"].items():
        means[f"{option}.p_cheapest"] = about["p_cheapest"]
    for rival, contest in run["gate"]["against"].items():
        means |= {f"{rival}.{key}": value for key, value in (contest | contest["lines"]).items()
                  if key != "lines"}
    del means["rent.saving"], means["on-demand.min_utilization"]  # each is another figure
    return {**run["outcomes"],
            **{key: {"mean": it["value"], "se": it["se"]} for key, it in means.items()}}


def check_simulation(name: str, peer: Result) -> str:
    """The largest gap, in standard errors, and the number of figures compared."""
    run = simulate(peer["plans"])
    check_base(name, peer["base"], run["base"]["outcomes"])
    # Plain sampling of as many plans tells the error of the peer's figures.
    plain, gaps = figures(simulate(peer["plans"], "random")), {}
    for outcome, ours in figures(run).items():
        if ours.get("sd") == 0 and ours["mean"] == 0:
            continue
        scale = H200_SPEED if "h100" in outcome else 1
        theirs = peer["figures"][outcome.replace("h100", "gpu")]
        for key in filter(lambda key: ours.get(key) is not None or key in theirs, STATISTICS):
            error = "se" if key == "mean" else f"{key}_se"
            apart = (math.inf if ours[key] is None or key not in theirs else
                     abs(ours[key] - theirs[key] / scale))
            both = math.hypot(ours[error], max(plain[outcome][error], theirs.get(error, 0) / scale))
            gaps[f"{outcome}, {key}"] = apart and (apart / both if both else math.inf)
    return furthest(name, gaps)


def check_indices(peer: Result, size: int) -> str:
    ours = {" + ".join(sorted(group.split(" + "))): found
            for group, found in buygate("sensitivity", GROWTH, "-n", size)["sobol"].items()}
    gaps = {}
    for group in ours.keys() & peer["sobol"].keys():
        theirs = peer["sobol"][group]
        for key in ("first", "total"):
            errors = [(high - low) / 3.92
                      for low, high in (ours[group][key + "_ci"], theirs[key + "_ci"])]
            gaps[f"{group}, {key}"] = abs(ours[group][key] - theirs[key]) / math.hypot(*errors)
    return furthest("SALib", gaps)
