"""How `--baseline --max-slowdown 1.5` behaves: its false alarms, and a real slowdown."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figure import ROOT, Figure

_RUNS = 20
_SLOWED_RUNS = 10
_PROBLEM = """
PARAMETERS = {{"n": 9}}
def check(solution, n): return None
def published(n): return 352, "OEIS A000170"
def search(n):
    from cpcompare.handwritten.queens import recursive
    for _ in range({times}):
        found = list(recursive(n))
    return found
SOLVERS = [search]
"""


def figures() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        saved, problem = str(Path(folder, "run.json")), Path(folder, "slowed.py")
        again = ("--baseline", saved, "--max-slowdown", "1.5")

        alarms = 0
        for run in range(_RUNS):
            if run % 5 == 0:  # a baseline can be the unlucky run too
                _compare("--problem", "queens", "--n", "9", "--output", saved)
            alarms += _compare(*again) != 0
        yield Figure("false alarms, 9 queens unchanged", f"{alarms} of {_RUNS}", "0", alarms == 0)

        caught = 0
        for _ in range(_SLOWED_RUNS):
            problem.write_text(_PROBLEM.format(times=1))
            _compare("--problem", str(problem), "--output", saved)
            problem.write_text(_PROBLEM.format(times=2))
            caught += _compare(*again) == 1
        what = "caught, when a solver does its search twice"
        yield Figure(what, f"{caught} of {_SLOWED_RUNS}", "all", caught == _SLOWED_RUNS)


def _compare(*arguments: str) -> int:
    command = [sys.executable, str(ROOT / "compare.py"), *arguments]
    return subprocess.run(command, capture_output=True).returncode
