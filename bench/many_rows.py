"""What the report adds to a run of many uncertain rows."""
from functools import partial

from measure import DEFAULT_PLANS, SPREAD, in_turn, longer, table, whole_run
from scenarios import uncertain_rows


def compare(count: int) -> list[str]:
    run = partial(whole_run, uncertain_rows(count))
    found = in_turn({"whole": run, "bare": partial(run, "--no-report")})
    return [f"{count:,}", *longer(found["whole"], found["bare"], 3)]


def main() -> None:
    table("Many uncertain rows", f"Whole runs of {DEFAULT_PLANS:,} plans on all cores. {SPREAD}",
          "Rows|With the report, s|`--no-report`, s|Ratio|Target|", map(compare, (200, 1000)))


if __name__ == "__main__":
    main()
