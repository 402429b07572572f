"""Two threads beside one."""
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Callable

from measure import (DEFAULT_PLANS, GROWTH, PLANS, REFERENCE, SPREAD, Result, against, in_turn,
                     ratios, spread, table, trial)


def two_processes(one: Callable[[], Result]) -> Result:
    """The time that they would take for one's plans, at their combined rate."""
    with ThreadPoolExecutor(2) as pool:
        both = [pool.submit(one) for _ in range(2)]
    return {"seconds": 1 / sum(1 / each.result()["seconds"] for each in both)}


def compare(scenario: Path, plans: int) -> list[str]:
    run = partial(trial, scenario=scenario, plans=plans)
    one, two, apart = in_turn({"one": run, "two": partial(run, threads=2),
                               "apart": partial(two_processes, run)}).values()
    return [f"`{scenario.name}`", f"{plans:,}", spread(ratios(one, apart)),
            *against(ratios(one, two), 1.8)]


def main() -> None:
    table("Two threads", f"Speed against one thread. {SPREAD} Two separate processes share "
          "nothing, so they show what the machine allows.",
          "Scenario|Plans|Two processes|Two threads|Target|",
          map(compare, (GROWTH, REFERENCE), (DEFAULT_PLANS, PLANS)))


if __name__ == "__main__":
    main()
