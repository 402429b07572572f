"""The time for a plan by step, instruction set and sampler, and what stays serial."""
import collections
import re
import subprocess
import tempfile
from functools import partial

from measure import (BUILD, DEFAULT_PLANS, PLANS, REFERENCE, REPEATS, ROOT, Result, against,
                     buygate, figure, in_turn, median, nanoseconds, run, table, trial)

ISAS = ("portable", "avx2", "avx512")
LONG_RUN = 100_000_000
PORTFOLIO = "tests/data/growth.yaml"


def show_limit(seconds_a_plan: float) -> None:
    program = BUILD / "bench/limit"
    traced = subprocess.run([program, REFERENCE], capture_output=True, text=True)
    if traced.returncode != 0:
        print("\nOperations are counted only on x86-64 with AVX2, where ptrace is allowed.")
        return
    peak, plans, *addresses = traced.stdout.split()
    listing = subprocess.run(["objdump", "-d", "--no-show-raw-insn", program], check=True,
                             capture_output=True, text=True).stdout
    names = dict(re.findall(r"^ *([0-9a-f]+):\s+(\S+)", listing, re.MULTILINE))
    counts = collections.Counter(
        "other" if not name.startswith("v") else
        "move" if re.match("vmov|vp?broadcast|vzero", name) else "operation"
        for name in (names.get(address, "") for address in addresses))
    per_plan = {kind: count / int(plans) for kind, count in counts.items()}
    table("The processor's limit", "Instructions for drawing and costing, counted by stepping "
          "through a block. A fused multiply-add counts once. The peak is of independent "
          "multiplications and additions.",
          "Figure|Value", [
              ["Vector operations a plan", figure(per_plan["operation"])],
              ["Vector loads, stores and copies a plan", figure(per_plan["move"])],
              ["Other instructions a plan", figure(per_plan["other"])],
              ["Peak, in billion vector operations a second", figure(float(peak) / 1e9)],
              ["Share of the peak reached (the aim is 50%)",
               f"{per_plan['operation'] / seconds_a_plan / float(peak):.0%}"]])


def show_steps() -> None:
    found = in_turn({step: partial(trial, step) for step in ("uniforms", "inputs", "model", "all")})
    so_far = [0.0, *map(nanoseconds, found.values())]
    table("Steps", f"One thread, {PLANS:,} plans, by difference.", "Step|ns a plan",
          ([name, figure(after - before)] for name, before, after in zip(
              ("Sobol points", "Quantiles and the copula", "Cost model", "Statistics"),
              so_far, so_far[1:])))
    show_limit(so_far[3] / 1e9)


def show_variations() -> None:
    best = trial(plans=1)["isa"]
    programs = {f"`BUYGATE_ISA={isa}`": partial(trial, BUYGATE_ISA=isa)
                for isa in ISAS[:ISAS.index(best) + 1]}
    programs |= {f"`--sampler {name}`": partial(trial, sampler=name) for name in ("lhs", "random")}
    programs[f"The default {DEFAULT_PLANS:,} plans"] = partial(trial, plans=DEFAULT_PLANS)
    programs[f"`{PORTFOLIO}`"] = partial(trial, scenario=ROOT / PORTFOLIO, plans=DEFAULT_PLANS)
    table("Instruction sets, samplers and a portfolio",
          f"Medians of {REPEATS} runs on one thread. Set-up is reading and building the tables.",
          "Variation|ns a plan|Set-up, ms",
          ([name, figure(nanoseconds(results)), figure(1e3 * median(results, "set_up"))]
           for name, results in in_turn(programs).items()))


def one_plan() -> Result:
    with tempfile.TemporaryDirectory() as folder:
        return buygate("run", REFERENCE, "-n", 1, "--no-report", "--threads", 1, "-o", folder)


def long_run() -> Result:
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        result = run(BUILD / "bench/span", REFERENCE, LONG_RUN, folder)
    return {**result, "serial": result["wall"] - result["shareable"]}


def show_serial_share() -> None:
    start_up, runs = median(in_turn({0: one_plan})[0], "wall"), in_turn({0: long_run}, 3)[0]
    serial, whole = median(runs, "serial"), median(runs, "wall")
    table("Start-up and the serial share", "Start-up is a whole process that costs one plan and "
          f"writes its results. The serial share is of a whole process that costs {LONG_RUN:,} "
          "plans and stores none, in the rounds of a 128-thread run: all that lies outside the "
          "parallel steps, and the longest task within each.",
          "Start-up, ms|Serial, ms|In all, s|Share, %|Target|",
          [[figure(1e3 * start_up), figure(1e3 * serial), figure(whole),
            *against(100 * serial / whole, 1, at_most=True)]])


def main() -> None:
    show_steps()
    show_variations()
    show_serial_share()


if __name__ == "__main__":
    main()
