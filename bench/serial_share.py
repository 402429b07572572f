"""What more threads could not shorten in a long run."""
import tempfile

from measure import (BUILD, DEFAULT_PLANS, REFERENCE, SPREAD, Result, against, figure, finished,
                     in_turn, median, seconds, table, whole_run)

PLANS = 100 * DEFAULT_PLANS


def long_run() -> Result:
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        result = finished(BUILD / "bench/span", REFERENCE, PLANS, folder)
    return {**result, "serial": result["wall"] - result["shareable"]}


def main() -> None:
    short, long = in_turn({
        "short": lambda: whole_run(REFERENCE, "--no-report", "--threads", 1, plans=1),
        "long": long_run}).values()
    table("Start-up and the serial share", "Start-up is a whole process that costs one plan of "
          "`reference.yaml` and writes its results. The serial share is of a whole process that "
          f"costs {PLANS:,} and stores none, in the rounds of a 128-thread run: all that lies "
          f"outside the parallel steps, and the longest task within each. {SPREAD}",
          "Start-up, ms|Serial, ms|In all, s|Share, %|Target|",
          [[figure(1e3 * median(short, "wall")), figure(1e3 * median(long, "serial")),
            seconds(long),
            *against([100 * run["serial"] / run["wall"] for run in long], 1, at_most=True)]])


if __name__ == "__main__":
    main()
