"""Time and memory at ten times the plans, rows, months and options of the reference scenario."""
import copy
import json
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import yaml  # type: ignore[import]
from measure import (DEFAULT_PLANS, REFERENCE, REPEATS, against, buygate, figure, in_turn, median,
                     table, trial)

PLANS = 2 * DEFAULT_PLANS


def scenario(copies: int = 1, months: int = 36, options: int = 2) -> dict[str, Any]:
    """Each copy of the rows has inputs of its own, and each further option another fleet."""
    plan: dict[str, Any] = yaml.safe_load(REFERENCE.read_text())
    plan["horizon_months"] = plan["demand"][0]["months"] = months
    plan["demand"] = [{**copy.deepcopy(row), "name": f"{row['name']} {number}"}
                      for number in range(copies) for row in plan["demand"]]
    plan["own"]["nodes"]["H100"] *= copies
    if options > 2:
        plan["options"] = {f"fleet {nodes}": {"like": "own", "set": {"own.nodes.H100": nodes}}
                           for nodes in range(1, options - 1)}
    return plan


def show_time(folder: Path) -> None:
    sizes = {
        "2 to 20 million plans": [(scenario(), PLANS), (scenario(), 10 * PLANS)],
        "3 to 30 rows": [(scenario(), PLANS), (scenario(copies=10), PLANS)],
        "30 to 300 rows": [(scenario(copies=10), PLANS // 4), (scenario(copies=100), PLANS // 4)],
        "24 to 240 months": [(scenario(months=24), PLANS), (scenario(months=240), PLANS)],
        "6 to 60 options": [(scenario(options=6), PLANS), (scenario(options=60), PLANS)],
    }
    rows = []
    for name, pair in sizes.items():
        programs = {}
        for number, (plan, plans) in enumerate(pair):
            path = folder / f"{number}.json"
            path.write_text(json.dumps(plan))
            programs[number] = partial(trial, scenario=path, plans=plans)
        small, large = (median(results) + median(results, "set_up")
                        for results in in_turn(programs).values())
        rows.append([name, figure(small), figure(large), *against(large / small, 11, at_most=True)])
    table("Ten times the size", f"Medians of {REPEATS} runs on one thread, with set-up.",
          "From and to|Before, s|After, s|Ratio|Target|", rows)


def show_memory(folder: Path) -> None:
    rows = []
    for millions, threads in ((1, 2), (10, 2), (100, 2), (100, 16), (100, 64), (100, 128)):
        result = buygate("run", REFERENCE, "-n", f"{millions}M", "--threads", threads,
                         "--store", "none", "-o", folder, "--force")
        rows.append([str(millions), str(threads), figure(result["mebibytes"])])
    table("Memory", "The peak of a whole run with its report, storing no plans.",
          "Million plans|Threads|Resident MiB", rows)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        show_time(Path(folder))
        show_memory(Path(folder, "run"))


if __name__ == "__main__":
    main()
