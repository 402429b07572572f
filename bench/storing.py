"""Storing outcomes, beside not storing them and beside a plain write of as many bytes."""
import os
import tempfile
import time
from functools import partial
from pathlib import Path

from measure import (BUILD, PLANS, REFERENCE, REPEATS, Result, against, buygate, figure, in_turn,
                     median, table)


def store(what: str, threads: int) -> Result:
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        result = buygate("run", REFERENCE, "-n", PLANS, "--no-report", "--store", what,
                         "--threads", threads, "-o", folder)
        return {**result, "bytes": Path(folder, "results.h5").stat().st_size}


def write(size: int) -> Result:
    block = os.urandom(1 << 20)
    with tempfile.TemporaryFile(dir=BUILD, buffering=0) as file:
        start = time.perf_counter()
        for _ in range(size // len(block)):
            file.write(block)
        written = time.perf_counter()
        os.fsync(file.fileno())
        return {"written": written - start, "synced": time.perf_counter() - start}


def main() -> None:
    size, rows = store("outcomes", 1)["bytes"], []
    for threads in sorted({1, len(os.sched_getaffinity(0))}):
        found = in_turn({"outcomes": partial(store, "outcomes", threads),
                         "none": partial(store, "none", threads), "plain": partial(write, size)})
        stored, unstored = median(found["outcomes"], "wall"), median(found["none"], "wall")
        written, synced = median(found["plain"], "written"), median(found["plain"], "synced")
        ratios = [kept["wall"] / max(bare["wall"], plain["synced"])
                  for kept, bare, plain in zip(*found.values())]
        rows.append([str(threads), *map(figure, (stored, unstored, written, synced)),
                     *against(ratios, 1.25, at_most=True)])
    table("Storing", f"Medians of {REPEATS} runs of {PLANS:,} plans, which make {size / 1e6:,.0f} "
          "MB, in seconds. A run ends with its file on the disk, so the ratio is to the slower of "
          "not storing and a `write()` with `fsync()`.",
          "Threads|Storing|Not storing|`write()`|With `fsync()`|Ratio|Target|", rows)


if __name__ == "__main__":
    main()
