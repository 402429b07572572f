"""This tree beside the release that had no portfolios, on scenarios that both can read."""
import subprocess
import sys
from functools import partial
from pathlib import Path

from measure import (BUILD, PLANS, REFERENCE, ROOT, SPREAD, against, figure, finished, in_turn,
                     nanoseconds, ratios, table, trial)

RELEASE = "a2c3d7a"


def build_release() -> Path:
    source = BUILD / f"release-{RELEASE}"
    if (source / "build/bench/trial").exists():
        return source
    source.mkdir(exist_ok=True)
    archive = subprocess.run(["git", "-C", ROOT, "archive", RELEASE], check=True,
                             stdout=subprocess.PIPE).stdout
    subprocess.run(["tar", "-x", "-C", source], input=archive, check=True)
    for words in (["-S", ".", "-B", "build", "-DCMAKE_BUILD_TYPE=Release"],
                  ["--build", "build", "--target", "bench_trial", "--parallel", "2"]):
        subprocess.run(["cmake", *words], cwd=source, check=True, stdout=sys.stderr)
    return source


def compare(source: Path, name: Path) -> list[str]:
    scenario, plans = source / name, PLANS if ROOT / name == REFERENCE else PLANS // 4
    before, now = in_turn({
        "then": partial(finished, source / "build/bench/trial", "all", scenario, plans, 1, "sobol"),
        "now": partial(trial, scenario=scenario, plans=plans)}).values()
    return [f"`{name}`", f"{plans:,}", figure(nanoseconds(before)), figure(nanoseconds(now)),
            *against(ratios(now, before), 1, at_most=True)]


def main() -> None:
    source = build_release()
    names = [REFERENCE.relative_to(ROOT),
             *(path.relative_to(source) for path in sorted(source.glob("runs/*.yaml")))]
    table("Against the release", f"One thread, in ns a plan. {SPREAD} Commit {RELEASE} models one "
          "order and no contracts, growth or tax.",
          f"Scenario|Plans|{RELEASE}|Now|Ratio|Target|", (compare(source, name) for name in names))


if __name__ == "__main__":
    main()
