"""This tree beside the release that had no portfolios, on scenarios that both can read."""
import subprocess
import sys
from functools import partial
from pathlib import Path

from measure import (BUILD, REFERENCE, REPEATS, ROOT, against, figure, in_turn, nanoseconds, run,
                     table, trial)

RELEASE, PLANS, TARGET = "a2c3d7a", 1 << 22, 1.3


def build_release() -> Path:
    source = BUILD / f"release-{RELEASE}"
    source.mkdir(exist_ok=True)
    archive = subprocess.run(["git", "-C", ROOT, "archive", RELEASE], check=True,
                             stdout=subprocess.PIPE).stdout
    subprocess.run(["tar", "-x", "-C", source], input=archive, check=True)
    for words in (["-S", ".", "-B", "build", "-DCMAKE_BUILD_TYPE=Release"],
                  ["--build", "build", "--target", "bench_trial", "--parallel", "2"]):
        subprocess.run(["cmake", *words], cwd=source, check=True, stdout=sys.stderr)
    return source


def compare(source: Path, name: Path) -> list[str]:
    scenario = source / name
    found = in_turn({
        "release": partial(run, source / "build/bench/trial", "all", scenario, PLANS, 1, "sobol"),
        "now": partial(trial, scenario=scenario, plans=PLANS)})
    before, now = nanoseconds(found["release"]), nanoseconds(found["now"])
    judged = (against(now / before, TARGET, at_most=True) if ROOT / name == REFERENCE else
              [figure(now / before), "", ""])
    return [f"`{name}`", figure(before), figure(now), *judged]


def main() -> None:
    source = build_release()
    names = [REFERENCE.relative_to(ROOT),
             *(path.relative_to(source) for path in sorted(source.glob("runs/*.yaml")))]
    table("Against the release", f"Medians of {REPEATS} runs on one thread, of {PLANS:,} plans, in "
          f"ns a plan. Commit {RELEASE} models one order and no contracts, growth or tax.",
          f"Scenario|{RELEASE}|Now|Ratio|Target|", (compare(source, name) for name in names))


if __name__ == "__main__":
    main()
