"""Runs programs in turn, and prints what they took as Markdown."""
import json
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import Any, Callable, Iterable, Mapping, TypeVar

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
GROWTH, GROWTH_OPEN, REFERENCE = (ROOT / f"tests/data/{name}.yaml"
                                  for name in ("growth", "growth-open", "reference"))
REPEATS, SHRINK = int(os.environ.get("REPEATS", 3)), int(os.environ.get("SHRINK", 1))
PATIENCE = float(os.environ.get("PATIENCE", 150))
PLANS, DEFAULT_PLANS = (1 << 22) // SHRINK, 1_000_000 // SHRINK
SPREAD = f"Times are medians of {REPEATS} runs. A ratio is the median and range over those rounds."

# What holds each program to an instruction set, and lets it use all of it.
ISAS = {
    "portable": {"BUYGATE_ISA": "portable"},
    "avx2": {"BUYGATE_ISA": "avx2", "OPENBLAS_CORETYPE": "Haswell",
             "NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "",
             "NPY_DISABLE_CPU_FEATURES": "AVX512F AVX512CD AVX512_SKX AVX512_CLX AVX512_CNL "
                                         "AVX512_ICL"},
    "avx512": {"BUYGATE_ISA": "avx512", "OPENBLAS_CORETYPE": "SkylakeX",
               "NUMBA_CPU_NAME": "skylake-avx512", "NUMBA_CPU_FEATURES": "-prefer-256-bit"}}

Result = dict[str, Any]
Key = TypeVar("Key")


def run(*command: object, **environment: str) -> Result:
    """The JSON that it prints, with the whole process's `wall` seconds and peak `mebibytes`.

    One that outlasts PATIENCE is ended, and has only its `wall` and `stopped`.
    """
    start = time.perf_counter()
    with subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL, env={**os.environ, **environment}) as child:
        assert child.stdout
        timer = threading.Timer(PATIENCE, child.kill)
        timer.daemon = True
        timer.start()
        text = child.stdout.read()
        timer.cancel()
        _, status, usage = os.wait4(child.pid, 0)
    wall = time.perf_counter() - start
    if status != 0 and wall >= PATIENCE:
        return {"wall": wall, "stopped": True}
    if status != 0:
        sys.exit("This failed: " + " ".join(map(str, command)))
    return {**json.loads(text), "wall": wall, "mebibytes": usage.ru_maxrss / 1024}


def finished(*command: object, **environment: str) -> Result:
    result = run(*command, **environment)
    if "stopped" in result:
        sys.exit(f"This outlasted PATIENCE, {PATIENCE:g} s: " + " ".join(map(str, command)))
    return result


def buygate(*words: object) -> Result:
    return finished(BUILD / "buygate", *words, "--json")


def whole_run(scenario: Path, *words: object, plans: int = DEFAULT_PLANS) -> Result:
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        return run(BUILD / "buygate", "run", scenario, "-n", plans, "-o", folder, *words, "--json")


def trial(step: str = "all", scenario: Path = GROWTH, plans: int = DEFAULT_PLANS, threads: int = 1,
          sampler: str = "sobol", **environment: str) -> Result:
    return finished(BUILD / "bench/trial", step, scenario, plans, threads, sampler, **environment)


def instruction_sets() -> list[str]:
    """Those that this machine has, the widest first."""
    return list(ISAS)[list(ISAS).index(trial(plans=1)["isa"])::-1]


def python_peer(name: str, size: int, isa: str, *words: str, seed: int = 1,
                python: str = sys.executable) -> Result:
    return finished(python, ROOT / f"bench/peers/{name}_peer.py", size, seed, *words, **ISAS[isa])


def in_turn(programs: Mapping[Key, Callable[[], Result]],
            repeats: int = REPEATS) -> dict[Key, list[Result]]:
    """Each runs once in every round, so that a slow spell of the machine falls on them all."""
    results: dict[Key, list[Result]] = {key: [] for key in programs}
    for _ in range(repeats):
        for key, program in programs.items():
            results[key].append(program())
        if any("stopped" in each[-1] for each in results.values()):
            break
    return results


def median(results: list[Result], key: str = "seconds") -> float:
    return statistics.median(float(result[key]) for result in results)


def nanoseconds(results: list[Result], key: str = "seconds") -> float:
    return 1e9 * median(results, key) / float(results[0]["plans"])


def figure(value: float) -> str:
    """To three digits."""
    return f"{float(f'{value:.3g}'):,.0f}" if value >= 99.95 else f"{value:#.3g}"


def seconds(results: list[Result], key: str = "wall") -> str:
    return "over " * ("stopped" in results[-1]) + figure(median(results, key))


def ratios(above: list[Result], below: list[Result], key: str = "seconds") -> list[float]:
    """One for each round."""
    return [first[key] / second[key] for first, second in zip(above, below)]


def spread(values: list[float]) -> str:
    return f"{figure(statistics.median(values))} ({figure(min(values))} to {figure(max(values))})"


def against(values: list[float], target: float, at_most: bool = False) -> list[str]:
    value = statistics.median(values)
    met = value <= target if at_most else value >= target
    return [spread(values), f"{'at most ' * at_most}{target:,g}", "met" if met else "**missed**"]


def longer(above: list[Result], below: list[Result], target: float) -> list[str]:
    """Two whole processes' times, and how many times as long the first takes."""
    judged = against(ratios(above, below, "wall"), target, at_most=True)
    if "stopped" in above[-1] or "stopped" in below[-1]:
        judged = ["unknown", judged[1], "**not finished**"]
    return [seconds(above), seconds(below), *judged]


def table(title: str, method: str, header: str, rows: Iterable[Iterable[str]]) -> None:
    columns = header.split("|")
    print(f"\n## {title}\n\n{method}\n\n| {' | '.join(columns)} |")
    print("|---|" + "--:|" * (len(columns) - 1))
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
