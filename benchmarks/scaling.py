"""How much faster a long count is with two workers than with one, start-up included."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from statistics import median
from time import perf_counter

from benchmarks.figure import ROOT, Figure, side_by_side, speedup

# Each is long enough that starting a process counts for little.
_CASES = (("compiled", 19), ("template", 13))


def figures() -> Iterator[Figure]:
    if (os.cpu_count() or 1) < 2:
        yield Figure("two workers against one", "not measured: this machine has one core")
        return
    for solver, n in _CASES:
        _count(solver, 8, 1, [])  # compiles, if need be
        busy: dict[int, list[float]] = {1: [], 2: []}
        one, two = side_by_side(*(partial(_count, solver, n, k, busy[k]) for k in busy), rounds=5)
        yield speedup(f"{n} queens, {solver} parts, two workers against one", one, two, 1.8)
        # What we lose shows here. What is lost besides is the cores' slowing each other.
        yield Figure("  cores kept busy by two workers", f"{median(busy[2]):.2f}")


def _count(solver: str, n: int, workers: int, busy: list[float]) -> None:
    """Add to `busy` the CPU time over the wall time, which Windows gives as 0."""
    options = f"--problem queens --n {n} --solvers {solver} --workers {workers} --format json"
    command = [sys.executable, str(ROOT / "compare.py"), "count", *options.split()]
    cpu, start = sum(os.times()[2:4]), perf_counter()
    report = json.loads(subprocess.check_output(command))
    busy.append((sum(os.times()[2:4]) - cpu) / (perf_counter() - start))
    if report["verdict"] != "agree":
        raise RuntimeError(f"{options} gave {report['count']}, which is not the published count")
