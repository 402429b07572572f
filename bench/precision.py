"""The time to reach an error, beside NumPy, and to find Sobol indices, beside SALib."""
import os
import statistics
from functools import partial
from typing import Iterator

from agreement import check_indices, simulate
from measure import (SHRINK, SPREAD, Result, against, figure, in_turn, instruction_sets,
                     python_peer, ratios, seconds, table, trial)

SOBOL_PLANS, SEEDS = (1 << 16) // SHRINK, 30


def time_to_error(plans: int, isa: str) -> list[str]:
    runs = [simulate(plans, seed=seed)["outcomes"]["saving"] for seed in range(SEEDS)]
    error = statistics.stdev(saving["mean"] for saving in runs)

    def numpy() -> Result:
        taken = python_peer("numpy", plans, isa)["seconds_without_percentiles"]
        return {"seconds": (runs[0]["sd"] / error)**2 * taken / plans}

    ours, theirs = in_turn({"buygate": partial(trial, plans=plans), "NumPy": numpy}).values()
    return [f"The mean saving to ${figure(error)} ({plans:,} plans), against NumPy",
            seconds(ours, "seconds"), seconds(theirs, "seconds"),
            *against(ratios(theirs, ours), 5000)]


def rows(isa: str) -> Iterator[list[str]]:
    if python := os.environ.get("SALIB_PYTHON"):
        ours, theirs = in_turn({
            "buygate": partial(trial, "sobol", plans=SOBOL_PLANS),
            "SALib": partial(python_peer, "salib", SOBOL_PLANS, isa, python=python)}).values()
        yield [f"Sobol indices on {SOBOL_PLANS:,} plans, against SALib (largest gap "
               f"{check_indices(theirs[0], SOBOL_PLANS)})", seconds(ours, "seconds"),
               seconds(theirs, "seconds"), *against(ratios(theirs, ours), 50)]
    for power in (16, 20):
        yield time_to_error((1 << power) // SHRINK, isa)


def main() -> None:
    table("Precision", f"`growth.yaml` on one thread. {SPREAD} An error is the standard deviation "
          f"over {SEEDS} seeds, and NumPy's time to reach it follows from the square-root law. "
          "SALib runs if `SALIB_PYTHON` names a Python that has it.",
          "Job|buygate, s|Peer, s|Ratio|Target|", rows(instruction_sets()[0]))


if __name__ == "__main__":
    main()
