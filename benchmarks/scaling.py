"""How much faster a long count is with two workers than with one, start-up included."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial

from benchmarks.figure import ROOT, Figure, side_by_side, speedup

# Each is long enough that starting a process counts for little.
_CASES = (("compiled", 19), ("template", 13))


def figures() -> Iterator[Figure]:
    if (os.cpu_count() or 1) < 2:
        yield Figure("two workers against one", "not measured: this machine has one core")
        return
    for solver, n in _CASES:
        _count(solver, 8, 1)  # compiles, if need be
        one, two = side_by_side(*(partial(_count, solver, n, k) for k in (1, 2)), rounds=5)
        yield speedup(f"{n} queens, {solver} parts, two workers against one", one, two, 1.8)


def _count(solver: str, n: int, workers: int) -> None:
    options = f"--problem queens --n {n} --solvers {solver} --workers {workers} --format json"
    command = [sys.executable, str(ROOT / "compare.py"), "count", *options.split()]
    report = json.loads(subprocess.check_output(command))
    if report["verdict"] != "agree":
        raise RuntimeError(f"{options} gave {report['count']}, which is not the published count")
