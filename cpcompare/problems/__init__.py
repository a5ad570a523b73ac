"""The problems. Each folder here, except `common`, defines `PROBLEM`; nothing else registers it."""

import pkgutil
from functools import cache
from importlib import import_module

from cpcompare.core.cells import Cell
from cpcompare.core.errors import unknown
from cpcompare.core.problem import Problem


def builtin() -> list[Problem]:
    """Every problem that comes with the program."""
    return [_import(stem) for stem in _stems()]


def load(name: str) -> Problem:
    """Find a problem by its name, or read a user's own problem file."""
    if isinstance(name, Cell) or name.lower().endswith(".py"):
        from cpcompare.problems.user_file import read_problem

        return read_problem(name)
    wanted = name.strip().lower().replace("_", "-")
    if (stem := wanted.replace("-", "_")) in _stems():
        return _import(stem)
    problems = builtin()
    for problem in problems:
        if wanted in problem.aliases:
            return problem
    raise unknown("problem", name, (problem.name for problem in problems))


@cache
def _stems() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__) if _is_problem(module)]


def _import(stem: str) -> Problem:
    problem: Problem = import_module(f"{__name__}.{stem}").PROBLEM
    return problem


def _is_problem(module: pkgutil.ModuleInfo) -> bool:
    return module.ispkg and module.name != "common"
