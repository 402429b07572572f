"""The time for a plan of growth.yaml by step, instruction set and sampler."""
import collections
import re
import subprocess
from functools import partial

from measure import (BUILD, DEFAULT_PLANS, GROWTH, REPEATS, figure, in_turn, instruction_sets,
                     median, nanoseconds, table, trial)


def show_limit(seconds_a_plan: float) -> None:
    program = BUILD / "bench/limit"
    traced = subprocess.run([program, GROWTH], capture_output=True, text=True)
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
    table("Steps", f"One thread, {DEFAULT_PLANS:,} plans, by difference.", "Step|ns a plan",
          ([name, figure(after - before)] for name, before, after in zip(
              ("Sobol points", "Quantiles and the copula", "Cost model", "Statistics"),
              so_far, so_far[1:])))
    show_limit(so_far[3] / 1e9)


def show_variations() -> None:
    programs = {f"`BUYGATE_ISA={isa}`": partial(trial, BUYGATE_ISA=isa)
                for isa in instruction_sets()}
    programs |= {f"`--sampler {name}`": partial(trial, sampler=name) for name in ("lhs", "random")}
    table("Instruction sets and samplers",
          f"Medians of {REPEATS} runs on one thread. Set-up is reading and building the tables.",
          "Variation|ns a plan|Set-up, ms",
          ([name, figure(nanoseconds(results)), figure(1e3 * median(results, "set_up"))]
           for name, results in in_turn(programs).items()))


def main() -> None:
    show_steps()
    show_variations()


if __name__ == "__main__":
    main()
