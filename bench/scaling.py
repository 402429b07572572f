"""Whole runs at ten times the rows, holdings, months and options."""
from functools import partial

from measure import DEFAULT_PLANS, SPREAD, in_turn, longer, table, whole_run
from scenarios import growth

PLANS = DEFAULT_PLANS // 10
SMALL = {"rows": 3, "holdings": 4, "months": 24, "options": 3}


def compare(what: str, small: int) -> list[str]:
    large, usual = in_turn({
        size: partial(whole_run, growth(**{what: size}), "--threads", 1, plans=PLANS)
        for size in (10 * small, small)}).values()
    return [f"{small} to {10 * small} {what}", *longer(large, usual, 11)]


def main() -> None:
    table("Ten times the size", f"Whole runs of {PLANS:,} plans on one thread, report included, "
          f"of scenarios made from `growth.yaml`. {SPREAD}",
          "From and to|After, s|Before, s|Ratio|Target|", map(compare, SMALL, SMALL.values()))


if __name__ == "__main__":
    main()
