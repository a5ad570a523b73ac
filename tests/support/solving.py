"""Run a solver in this process, through the same driver that a worker uses."""

from cpcompare.backends.ladder import Ladder
from cpcompare.core.values import Mode
from cpcompare.problems import load
from cpcompare.problems.solvers import available, choose
from tests.support.libraries import require, usable


def solver_names(problem_name, mode):
    """Every complete solver that runs here, but the ladder's, which have tests of their own."""
    return [
        solver.name
        for solver in filter(usable, available(load(problem_name)))
        if Mode(mode) in solver.modes and solver.backend is not Ladder and not solver.backend.seeded
    ]


def _start(problem_name, solver_name, mode, args, counting):
    problem, mode = load(problem_name), Mode(mode)
    [solver] = choose(problem, solver_name, mode)
    require(solver.backend.package)
    return problem.prepare(solver, mode).start(args, counting=counting)


def solutions(problem_name, solver_name, mode, **args):
    """The stream as a list (at most one item in `first`), or the int of a solver that counts."""
    driver = _start(problem_name, solver_name, mode, args, counting=False)
    if not driver.lists:
        return driver.count()
    found = []
    driver.each(lambda solution: found.append(solution) or mode == "first")
    return found


def nodes(problem_name, solver_name, mode, **args):
    driver = _start(problem_name, solver_name, mode, args, counting=True)
    driver.each(lambda _: mode == "first")
    return driver.counters()["nodes"]
