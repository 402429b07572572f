"""buygate beside its peers on growth.yaml, under each instruction set that they share."""
import os
import tempfile
from functools import partial

from agreement import check_simulation
from measure import (BUILD, DEFAULT_PLANS, ISAS, SPREAD, against, figure, finished, in_turn,
                     instruction_sets, nanoseconds, python_peer, ratios, table, trial)

TARGETS = {"GSL": 50, "NumPy": 15, "Numba": 1.5}


def compare(isa: str) -> list[list[str]]:
    gsl = BUILD / "bench" / ("gsl_peer_avx2" if isa == "avx2" else "gsl_peer")
    found = in_turn({"GSL": partial(finished, gsl, DEFAULT_PLANS, 1),
                     "NumPy": partial(python_peer, "numpy", DEFAULT_PLANS, isa),
                     "buygate": partial(trial, **ISAS[isa]),
                     "Numba": partial(python_peer, "numba", DEFAULT_PLANS, isa)})
    return [[f"{name}, {isa}", check_simulation(name, found[name][0]),
             figure(nanoseconds(found[name])), figure(nanoseconds(found["buygate"])),
             *against(ratios(found[name], found["buygate"]), target)]
            for name, target in TARGETS.items()]


def main() -> None:
    with tempfile.TemporaryDirectory() as os.environ["NUMBA_CACHE_DIR"]:
        table("Against the peers", f"{DEFAULT_PLANS:,} plans of `growth.yaml` on one thread, "
              f"without set-up, in ns a plan. {SPREAD} Base plans agree to 1e-9, and the gap is "
              "the largest between the sampled figures, in standard errors.",
              "Peer|Gap|Peer|buygate|Ratio|Target|",
              (row for isa in instruction_sets()[:-1] or ["portable"] for row in compare(isa)))


if __name__ == "__main__":
    main()
