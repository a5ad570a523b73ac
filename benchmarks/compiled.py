"""The compiled counts against C, on one thread, and the local search on a million queens.

Every time is CPU seconds. Ours include setting up the parts; neither side includes compiling.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.figure import ROOT, Figure, speedup

_ROUNDS = 5

# A slower path is also compiled for a CPU that would choose it, or LLVM would use this one's
# wider vectors everywhere else in the kernel. "generic" on x86-64 has SSE2 and no POPCNT.
_OLDER_CPU = {
    "avx2": {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2"},
    "portable": {"NUMBA_CPU_NAME": "generic"},
}

_TIME_OURS = """
import time
from cpcompare.handwritten.compiled import {stem} as solver
start = time.process_time()
solver.warm_up()
print(0, time.process_time() - start)
for _ in range({rounds}):
    start = time.process_time()
    print(solver.compiled(*{args!r}), time.process_time() - start)
"""


@dataclass(frozen=True)
class _Run:
    count: int
    seconds: float


def figures() -> Iterator[Figure]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        (cold,) = _ours(folder, "queens", (), rounds=0)
        yield Figure("compiling queens", f"{cold.seconds:.1f} s", "< 10 s", cold.seconds < 10)
        if shutil.which("gcc"):
            yield from _queens(folder)
            yield from _walks(folder)
        else:
            yield Figure("against C", "skipped: gcc is not installed")
    yield _million_queens()


def _queens(folder: Path) -> Iterator[Figure]:
    paths = import_module("cpcompare.handwritten.compiled.cpu").PATHS
    for n in (16, 17):
        baseline: list[_Run] = []
        ours: dict[str, list[_Run]] = {path: [] for path in paths}
        for _ in range(_ROUNDS):  # in turns, so that a noisy moment falls on all alike
            baseline += _baseline(folder, "queens", n, 1)
            for path, runs in ours.items():
                older = _OLDER_CPU[path] if path != paths[0] else {}
                runs += _ours(folder, "queens", (n,), 3, {"CPCOMPARE_KERNEL": path} | older)[1:]
        for path, runs in ours.items():
            # 23 is ten times NQueensFAF, the fastest public CPU solver that we know of, which
            # ran 2.3 times as fast as such a baseline in one trial. It is not run here.
            target = 5 if path == "portable" else 23
            yield _against(f"{n} queens, {path} path, against C", baseline, runs, target)
    _, run = _ours(folder, "queens", (19,), rounds=1)
    yield Figure("19 queens", f"{run.count:,} in {run.seconds:.3g} s")


def _walks(folder: Path) -> Iterator[Figure]:
    for moves in ("ENW", "ENSW"):
        baseline = _baseline(folder, "gridwalk", 20, 3, f"-DSOUTH={int('S' in moves)}")
        _, *runs = _ours(folder, "gridwalk", (20, moves))
        yield _against(f"walks of 20 steps, moves {moves}, against C", baseline, runs, 1)


def _million_queens() -> Figure:
    problem = import_module("cpcompare.problems.queens").PROBLEM
    (instance,) = problem.instances({"n": 1_000_000}, problem.modes[1])
    search = import_module("cpcompare.handwritten.queens_local").local_search
    start = process_time()
    (solution,) = search(**instance.args, seed=0)
    seconds = process_time() - start
    if fault := problem.check(solution, instance):
        raise RuntimeError(f"the local search is wrong: {fault}")
    return Figure("local search, 1,000,000 queens", f"{seconds:.2f} s", "< 10 s", seconds < 10)


def _against(what: str, baseline: list[_Run], ours: list[_Run], target: float) -> Figure:
    if len(counts := {run.count for run in baseline + ours}) != 1:
        raise RuntimeError(f"{what}: the counts differ: {sorted(counts)}")
    slow, fast = (median(run.seconds for run in runs) for runs in (baseline, ours))
    return speedup(what, slow, fast, target)


def _baseline(folder: Path, stem: str, n: int, rounds: int, *flags: str) -> list[_Run]:
    source, program = ROOT / "benchmarks" / "baselines" / f"{stem}.c", folder / f"{stem}.exe"
    subprocess.run(["gcc", "-O3", "-march=native", *flags, source, "-o", program], check=True)
    return [run for _ in range(rounds) for run in _runs([str(program), str(n)], {})]


def _ours(
    folder: Path,
    stem: str,
    args: tuple[object, ...],
    rounds: int = _ROUNDS,
    variables: Mapping[str, str] | None = None,
) -> list[_Run]:
    """The warm-up and then each round, in a new process, since the path is fixed on import."""
    code = _TIME_OURS.format(stem=stem, args=args, rounds=rounds)
    cache = {"NUMBA_CACHE_DIR": str(folder)}
    return _runs([sys.executable, "-c", code], {**cache, **(variables or {})})


def _runs(command: list[str], variables: Mapping[str, str]) -> list[_Run]:
    output = subprocess.check_output(command, cwd=ROOT, env={**os.environ, **variables}, text=True)
    lines = map(str.split, output.splitlines())
    return [_Run(int(count), float(seconds)) for count, seconds in lines]
