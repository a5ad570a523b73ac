"""What the harness adds to a run of many small instances, and to a repeated call from Python."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import cpcompare
from benchmarks.figure import ROOT, Figure, side_by_side

# The time of each of some searches, one after another, in a fresh interpreter.
_BARE = """
import json, sys, time
from handwritten import queens, sudoku
def timed(search):
    start = time.perf_counter()
    for _ in search(): pass
    return time.perf_counter() - start
print(json.dumps([timed(search) for search in {}]))
"""
_SUDOKUS = (
    "[lambda g=tuple(map(int, l.strip())): sudoku.stack(g, (3, 3)) for l in open(sys.argv[1])]"
)
# What the parent has allocated after a run, and at its peak.
_MEMORY = """
import gc, tracemalloc, cpcompare
cpcompare.compare("sat", n=20, seed=[0, 1], mode="first", solvers="dpll")
tracemalloc.start()
report = cpcompare.compare("sat", n=20, seed=range({}), mode="first", solvers="dpll")
gc.collect()
print(*tracemalloc.get_traced_memory())
"""


def figures() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        puzzles = Path(folder, "sudokus.txt")
        puzzles.write_text("\n".join(map(_easy_sudoku, range(2000))))
        yield from _many_sudokus(str(puzzles))
    yield from _repeated_calls()
    (kept, peak), (more_kept, more_peak) = _memory(1000), _memory(10_000)
    yield Figure("rows kept, 1,000 and 10,000 formulas", f"{kept:.1f} and {more_kept:.1f} MB")
    beyond, more_beyond = peak - kept, more_peak - more_kept
    measured = f"{beyond:.1f} and {more_beyond:.1f} MB"
    yield Figure("peak memory beyond those rows", measured, "within 2 MB", more_beyond < beyond + 2)


def _easy_sudoku(seed: int) -> str:
    """A full grid, shuffled, with 35 cells blanked."""
    random = Random(seed)
    rows, columns = (
        [
            3 * band + line
            for band in random.sample(range(3), 3)
            for line in random.sample(range(3), 3)
        ]
        for _ in "rc"
    )
    digits, blanks = random.sample("123456789", 9), random.sample(range(81), 35)
    cells = [digits[(3 * row + row // 3 + column) % 9] for row in rows for column in columns]
    return "".join("0" if at in blanks else digit for at, digit in enumerate(cells))


def _python(*arguments: str) -> str:
    return subprocess.check_output([sys.executable, *arguments], cwd=ROOT, encoding="utf-8")


def _many_sudokus(path: str) -> Iterator[Figure]:
    command = ["compare.py", "--problem", "sudoku", "--input", path, "--solvers", "recursive,stack"]
    wholes, solving, fidelity = [], [], []
    for _ in range(5):
        start = perf_counter()
        _python(*command)
        wholes.append(perf_counter() - start)
        rows = json.loads(_python(*command, "--format", "json"))["summaries"][0]["solvers"]
        solving.append(sum(row["seconds"]["total"] for row in rows))
        bare = sum(json.loads(_python("-c", _BARE.format(_SUDOKUS), path)))
        fidelity.append(rows[1]["seconds"]["total"] / bare)
    whole, spent = median(wholes), median(solving)
    measured = f"{whole / spent:.1f}x ({whole:.2f} s against {spent:.2f} s)"
    yield Figure("whole command over solving, 2,000 sudokus", measured, "<= 5x", whole <= 5 * spent)
    yield _fidelity("those sudokus", median(fidelity))


def _fidelity(what: str, ratio: float) -> Figure:
    met = abs(ratio - 1) <= 0.15
    return Figure(f"reported time over bare time, {what}", f"{ratio:.2f}", "0.85 to 1.15", met)


def _own_queens(n: int, placed: tuple[int, ...] = ()) -> Iterator[tuple[int, ...]]:
    if (row := len(placed)) == n:
        yield placed
    for column in range(n):
        if all(column != c and abs(column - c) != row - r for r, c in enumerate(placed)):
            yield from _own_queens(n, (*placed, column))


def _network(n: int = 4) -> Any:
    return dict.fromkeys(range(n), range(3)), [(v - 1, v, lambda a, b: a != b) for v in range(1, n)]


def _repeated_calls() -> Iterator[Figure]:
    small: dict[str, Callable[[], object]] = {
        "6 queens, 2 solvers": lambda: cpcompare.compare("queens", n=6, solvers="recursive,stack"),
        "5 queens, with a function": lambda: cpcompare.compare(
            "queens", n=5, solvers=["stack", _own_queens]
        ),
        "a network's function, 2 solvers": lambda: cpcompare.compare(_network, solvers="bt,fc-mrv"),
    }
    for what, seconds in zip(small, side_by_side(*small.values(), rounds=31), strict=True):
        yield Figure(
            f"repeated call, {what}", f"{1000 * seconds:.1f} ms", "<= 20 ms", seconds <= 0.02
        )
    larger: dict[str, Callable[[], object]] = {
        "8 queens, 2 solvers": lambda: cpcompare.compare("queens", n=8, solvers="recursive,stack"),
        "4 queens, the 7 default solvers": lambda: cpcompare.compare("queens", n=4),
    }
    for what, seconds in zip(larger, side_by_side(*larger.values(), rounds=31), strict=True):
        yield Figure(f"repeated call, {what}", f"{1000 * seconds:.1f} ms")
    for n in (6, 8):
        yield _fidelity(
            f"{n} queens in a kept worker", median(_kept_over_bare(n) for _ in range(15))
        )


def _kept_over_bare(n: int) -> float:
    bare = median(json.loads(_python("-c", _BARE.format(f"[lambda: queens.stack({n})] * 15"))))
    reported: float = cpcompare.compare("queens", n=n, solvers="stack").rows()[0]["seconds"]
    return float(reported / bare)


def _memory(instances: int) -> tuple[float, float]:
    kept, peak = (int(size) / 2**20 for size in _python("-c", _MEMORY.format(instances)).split())
    return kept, peak
