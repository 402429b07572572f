"""buygate beside its peers, on the reference scenario."""
import os
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Callable

from agreement import check_indices, check_simulation, simulate
from measure import (BUILD, DEFAULT_PLANS, PLANS, REFERENCE, REPEATS, Result, against, buygate,
                     figure, in_turn, median, nanoseconds, python_peer, run, table, trial)

GSL_PLANS, SOBOL_PLANS, SEEDS = 1 << 20, 1 << 16, 30
SALIB_PYTHON = os.environ.get("SALIB_PYTHON", sys.executable)


def whole_run() -> Result:
    with tempfile.TemporaryDirectory() as folder:
        return buygate("run", REFERENCE, "-o", folder)


def each_time(results: list[Result]) -> list[float]:
    return [nanoseconds([result]) for result in results]


def spread_of(results: list[Result]) -> str:
    return f"{figure(min(each_time(results)))} to {figure(max(each_time(results)))}"


def compare_simulation() -> None:
    targets = {"GSL and OpenMP": 50, "NumPy and SciPy": 15, "Numba": 1.5}
    repeats = 2 * REPEATS + 1
    found = in_turn({
        "buygate": trial,
        "GSL and OpenMP": partial(run, BUILD / "bench/gsl_peer", GSL_PLANS, 1, OMP_NUM_THREADS="1"),
        "NumPy and SciPy": partial(python_peer, "numpy", PLANS),
        "Numba": partial(python_peer, "numba", PLANS),
    }, repeats)
    ours, our_best = nanoseconds(found["buygate"]), min(each_time(found["buygate"]))
    rows = [["buygate", figure(ours), spread_of(found["buygate"]), "", "", "", "", ""]]
    for name, target in targets.items():
        rows.append([name, figure(nanoseconds(found[name])), spread_of(found[name]),
                     check_simulation(name, found[name][0]),
                     figure(min(each_time(found[name])) / our_best),
                     *against(nanoseconds(found[name]) / ours, target)])
    table("Against the peers", f"Medians of {repeats} runs on one thread, of {PLANS:,} plans "
          f"({GSL_PLANS:,} for GSL), without set-up. The gap is the largest between the peer's "
          "figures and buygate's, in standard errors. The fastest runs are the least disturbed, "
          "but the medians decide.",
          "Program|ns a plan|Range|Gap|Ratio of the fastest|Ratio|Target|", rows)


def two_processes() -> Result:
    """The time that they would take for one's plans, at their combined rate."""
    with ThreadPoolExecutor(2) as pool:
        both = [pool.submit(trial) for _ in range(2)]
    return {"seconds": 1 / sum(1 / each.result()["seconds"] for each in both)}


def compare_threads() -> None:
    repeats = 3 * REPEATS
    found = in_turn({"one": trial, "two": partial(trial, threads=2), "apart": two_processes},
                    repeats)
    one = median(found["one"])
    table("Two threads", f"Medians of {repeats} runs of {PLANS:,} plans. Two separate processes "
          "share nothing, so they show what the machine allows.",
          "Against one thread|Ratio|Target|",
          [["Two threads", *against(one / median(found["two"]), 1.8)],
           ["Two processes", figure(one / median(found["apart"])), "", ""]])


def time_to_error(plans: int, ours: float, numpy_per_plan: float) -> list[str]:
    runs = [simulate(plans, seed=seed)["outcomes"]["saving"] for seed in range(SEEDS)]
    error = statistics.stdev(saving["mean"] for saving in runs)
    theirs = (runs[0]["sd"] / error)**2 * numpy_per_plan
    return [f"The mean saving to ${figure(error)} ({plans:,} plans), against NumPy", figure(ours),
            figure(theirs), *against(theirs / ours, 5000)]


def compare_jobs() -> None:
    programs: dict[str, Callable[[], Result]] = {
        "run": whole_run, "numpy": partial(python_peer, "numpy", DEFAULT_PLANS),
        "short": partial(trial, plans=1 << 16), "long": partial(trial, plans=1 << 20),
        "sobol": partial(trial, "sobol", plans=SOBOL_PLANS)}
    if subprocess.run([SALIB_PYTHON, "-c", "import SALib"], capture_output=True).returncode == 0:
        programs["salib"] = partial(python_peer, "salib", SOBOL_PLANS, SALIB_PYTHON)
    found = in_turn(programs)
    per_plan = nanoseconds(found["numpy"], "seconds_without_percentiles") / 1e9
    rows = [time_to_error(found[key][0]["plans"], median(found[key]), per_plan)
            for key in ("short", "long")]
    note = "SALib is not installed: set `SALIB_PYTHON` to a Python that has it."
    if "salib" in found:
        ours, theirs = median(found["sobol"]), median(found["salib"])
        rows.append([f"Sobol indices on {SOBOL_PLANS:,} plans, against SALib", figure(ours),
                     figure(theirs), *against(theirs / ours, 50)])
        note = f"The largest gap to SALib is {check_indices(found['salib'][0], SOBOL_PLANS)}."
    ours, theirs = median(found["run"], "wall"), median(found["numpy"])
    rows.append(["A whole `buygate run` on all cores, against NumPy's simulation alone",
                 figure(ours), figure(theirs), *against(theirs / ours, 1)])
    table("Whole jobs", f"Medians of {REPEATS} runs. An error is the standard deviation over "
          f"{SEEDS} seeds, and NumPy's time to reach it follows from the square-root law. {note}",
          "Job|buygate, s|Peer, s|Ratio|Target|", rows)


def main() -> None:
    compare_simulation()
    compare_threads()
    compare_jobs()


if __name__ == "__main__":
    main()
