"""Choosing the sizes of growth-open.yaml, beside SciPy's differential evolution."""
import itertools
import json

from agreement import check_base
from measure import (GROWTH_OPEN, SHRINK, SPREAD, Result, against, buygate, in_turn,
                     instruction_sets, median, python_peer, ratios, seconds, table, trial)

PLANS = max(4096 // SHRINK, 256)  # buygate chooses on 4,096


def choose() -> Result:
    """Reading and building the tables take as long where the sizes are stated."""
    taken = trial(scenario=GROWTH_OPEN, plans=1)["set_up"] - trial(plans=1)["set_up"]
    return {"seconds": taken, "near": taken}


def main() -> None:
    ours, isa, seeds = buygate("cost", GROWTH_OPEN), instruction_sets()[0], itertools.count(1)
    found = in_turn({"buygate": choose, "SciPy": lambda: python_peer(
        "scipy", PLANS, isa, json.dumps(ours["chosen"]), seed=next(seeds))})
    check_base("SciPy", found["SciPy"][0]["base"], ours["outcomes"])
    table("Choosing sizes", "Those of `rent` and `own` in `growth-open.yaml`, on one thread, "
          f"without set-up. {SPREAD} SciPy has a new seed in each, and is stopped once its sizes "
          f"cost no more than buygate's on its own {PLANS:,} plans, after a median of "
          f"{median(found['SciPy'], 'candidates'):,.0f} candidates.",
          "SciPy reaches|SciPy, s|buygate, s|Ratio|Target|",
          ([name, seconds(found["SciPy"], key), seconds(found["buygate"], key),
            *against(ratios(found["SciPy"], found["buygate"], key), 100)]
           for name, key in (("The same cost", "seconds"), ("Within 0.01% of it", "near"))))


if __name__ == "__main__":
    main()
