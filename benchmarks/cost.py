"""What the harness adds: to a reported time, to a whole command, and to memory."""

import subprocess
import sys
from collections.abc import Iterator
from statistics import median

import cpcompare
from benchmarks.figure import ROOT, Figure, side_by_side
from cpcompare.comparing.passes import Passes
from cpcompare.core.selection import select
from cpcompare.core.settings import Settings
from cpcompare.core.values import Mode
from cpcompare.problems import load
from cpcompare.problems.solvers import choose
from cpcompare.workers.worker import Worker

# Each prints the median of three bare timings, taken in a fresh interpreter.
_BARE = """
import statistics, timeit
{setup}
print(statistics.median(timeit.repeat(job, "import gc; gc.enable()", number=1, repeat=4)[1:]))
"""
_DRAIN = "def job():\n    for _ in {}: pass"
_CPSAT = """
from ortools.sat.python import cp_model
from models.cpsat.queens import model
class Counter(cp_model.CpSolverSolutionCallback):
    count = 0
    def on_solution_callback(self): self.count += 1
def job():
    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1
    solver.solve(model({n})[0], Counter())
"""
_SETUPS = {
    ("recursive", 11): "from handwritten.queens import *\n" + _DRAIN.format("recursive(11)"),
    ("stack", 11): "from handwritten.queens import *\n" + _DRAIN.format("stack(11)"),
    ("template", 10): "from handwritten.queens import *\nfrom handwritten.template import *\n"
    + _DRAIN.format("depth_first(Queens(10))"),
    ("cpsat", 9): _CPSAT.format(n=9),
    ("python-constraint", 10): "from models.python_constraint.queens import model\n"
    + _DRAIN.format("model(10)[0].getSolutionIter()"),
}


def figures() -> Iterator[Figure]:
    for (solver, n), setup in _SETUPS.items():
        ratio = median(_reported(solver, n) / _bare(setup) for _ in range(15))
        what = f"reported time over bare time, {solver}, {n} queens"
        yield Figure(what, f"{ratio:.2f}", "0.85 to 1.15", abs(ratio - 1) <= 0.15)
    cpcompare.compare("queens", n=4, solvers="compiled")  # so that the kernel is in the cache
    yield from map(_whole_command, (8, 10))
    for solver in ("recursive", "stack", "template"):
        small, large = (_checked_peak_mb(solver, n) for n in (13, 16))
        what = f"peak memory with checking, {solver}, 114,243 and 1,607,521 walks"
        yield Figure(what, f"{small:.1f} and {large:.1f} MB", "within 10%", large <= 1.1 * small)


def _python(*arguments: str) -> str:
    return subprocess.check_output([sys.executable, *arguments], cwd=ROOT, encoding="utf-8")


def _bare(setup: str) -> float:
    return float(_python("-c", _BARE.format(setup=setup)))


def _reported(solver: str, n: int) -> float:
    seconds = cpcompare.compare("queens", n=n, solvers=solver).comparisons[0].results[0].seconds
    assert seconds
    return seconds


def _whole_command(n: int) -> Figure:
    ours, script = side_by_side(
        lambda: _python("compare.py", "--problem", "queens", "--n", str(n)),
        lambda: _python("-c", _CPSAT.format(n=n) + "job()"),
    )
    what = f"default command over a bare CP-SAT script, {n} queens"
    measured = f"{ours / script:.1f}x ({ours:.2f} s against {script:.2f} s)"
    return Figure(what, measured, "<= 7x", ours <= 7 * script)


def _checked_peak_mb(solver: str, n: int) -> float:
    """A worker's peak over the pass that checks and hashes every solution."""
    problem = load("gridwalk")
    [chosen] = choose(problem, solver, Mode.COUNT)
    with Worker(Settings().memory) as worker:
        worker.hold(Passes, problem.name, chosen, Mode.COUNT, 1, seconds=60)
        worker.call(Passes.begin, select(problem, {"n": n}).instances[0], seconds=60)
        assert worker.call(Passes.audit, 0, 600, seconds=600)
        return worker.call(Passes.peak_mb, seconds=60)
