"""Runs programs in turn, and prints what they took as Markdown."""
import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, Callable, Iterable, Mapping, TypeVar

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
REFERENCE = ROOT / "tests/data/reference.yaml"
REPEATS = int(os.environ.get("REPEATS", 7))
PLANS, DEFAULT_PLANS = 1 << 23, 1_000_000

Result = dict[str, Any]
Key = TypeVar("Key")


def run(*command: object, **environment: str) -> Result:
    """The JSON that it prints, with the whole process's `wall` seconds and peak `mebibytes`."""
    start = time.perf_counter()
    with subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL, env={**os.environ, **environment}) as child:
        assert child.stdout
        text = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    wall = time.perf_counter() - start
    if status != 0:
        sys.exit("This failed: " + " ".join(map(str, command)))
    return {**json.loads(text), "wall": wall, "mebibytes": usage.ru_maxrss / 1024}


def buygate(*words: object) -> Result:
    return run(BUILD / "buygate", *words, "--json")


def trial(step: str = "all", scenario: Path = REFERENCE, plans: int = PLANS, threads: int = 1,
          sampler: str = "sobol", **environment: str) -> Result:
    return run(BUILD / "bench/trial", step, scenario, plans, threads, sampler, **environment)


def python_peer(name: str, size: int, python: str = sys.executable) -> Result:
    return run(python, ROOT / f"bench/peers/{name}_peer.py", size, 1)


def in_turn(programs: Mapping[Key, Callable[[], Result]],
            repeats: int = REPEATS) -> dict[Key, list[Result]]:
    """Each runs once in every repeat, so that a slow spell of the machine falls on them all."""
    results: dict[Key, list[Result]] = {key: [] for key in programs}
    for _ in range(repeats):
        for key, program in programs.items():
            results[key].append(program())
    return results


def median(results: list[Result], key: str = "seconds") -> float:
    return statistics.median(float(result[key]) for result in results)


def nanoseconds(results: list[Result], key: str = "seconds") -> float:
    return 1e9 * median(results, key) / float(results[0]["plans"])


def figure(value: float) -> str:
    """To three digits."""
    return f"{float(f'{value:.3g}'):,.0f}" if value >= 99.95 else f"{value:#.3g}"


def against(value: float, target: float, at_most: bool = False) -> list[str]:
    met = value <= target if at_most else value >= target
    return [figure(value), f"{'at most ' * at_most}{target:,g}", "met" if met else "**missed**"]


def table(title: str, method: str, header: str, rows: Iterable[Iterable[str]]) -> None:
    columns = header.split("|")
    print(f"\n## {title}\n\n{method}\n\n| {' | '.join(columns)} |")
    print("|---|" + "--:|" * (len(columns) - 1))
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
