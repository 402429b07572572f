"""The kernels for any processor, beside those for AVX2."""
from functools import partial
from pathlib import Path

from measure import (DEFAULT_PLANS, GROWTH, ISAS, REFERENCE, SPREAD, against, figure, in_turn,
                     instruction_sets, nanoseconds, ratios, table, trial)

PLANS = DEFAULT_PLANS // 4


def compare(scenario: Path) -> list[str]:
    portable, avx2 = in_turn({isa: partial(trial, scenario=scenario, plans=PLANS, **ISAS[isa])
                              for isa in ("portable", "avx2")}).values()
    return [f"`{scenario.name}`", figure(nanoseconds(portable)), figure(nanoseconds(avx2)),
            *against(ratios(portable, avx2), 4, at_most=True)]


def main() -> None:
    if "avx2" not in instruction_sets():
        print("\nThis machine has no AVX2 to compare the portable kernels with.")
        return
    table("Without AVX2", f"{PLANS:,} plans on one thread, in ns a plan. {SPREAD}",
          "Scenario|Portable|AVX2|Ratio|Target|", map(compare, (GROWTH, REFERENCE)))


if __name__ == "__main__":
    main()
