"""A whole default run of growth-open.yaml, beside NumPy simulating as many plans."""
from functools import partial

from measure import (DEFAULT_PLANS, GROWTH_OPEN, SPREAD, Result, in_turn, instruction_sets, longer,
                     python_peer, table, whole_run)


def simulate(isa: str) -> Result:
    return {"wall": python_peer("numpy", DEFAULT_PLANS, isa)["seconds"]}


def main() -> None:
    found = in_turn({"buygate": partial(whole_run, GROWTH_OPEN),
                     "NumPy": partial(simulate, instruction_sets()[0])})
    table("A whole run", f"buygate chooses the sizes, stores {DEFAULT_PLANS:,} plans and writes "
          "the report, on all cores. NumPy costs and summarises as many plans of `growth.yaml`, on "
          f"one thread and without set-up. {SPREAD}", "Scenario|buygate, s|NumPy, s|Ratio|Target|",
          [["`growth-open.yaml`", *longer(found["buygate"], found["NumPy"], 1)]])


if __name__ == "__main__":
    main()
